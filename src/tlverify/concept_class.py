"""The concept class as users hold it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any

from .checker.base import Rejected, brief
from .checker.column import MAX_LABEL_NESTING, SparseColumn, label_key
from .checker.table import Table
from .errors import InputError, as_input_error
from .files import PathLike, write_json


class ConceptClass:
    """A finite table of concepts (rows) by points (columns). Equal rows count once.

    `concepts` is a sequence of rows, a mapping from names to rows, or a two-dimensional array.
    """

    name: str | None
    _table: Table

    def __init__(
        self,
        concepts: Any,
        points: Iterable[Any] | None = None,
        *,
        concept_names: Iterable[Any] | None = None,
        weights: Iterable[Any] | None = None,
        name: str | None = None,
    ) -> None:
        if isinstance(concepts, Mapping):
            concept_names, concepts = list(concepts), list(concepts.values())
        rows = _plain_rows(concepts)
        with as_input_error():
            self._table = Table.of_rows(rows, _strings(concept_names), _strings(points), _plain_weights(weights))
        self.name = name

    @classmethod
    def _of(cls, table: Table, name: str | None = None) -> ConceptClass:
        made = cls.__new__(cls)
        made._table, made.name = table, name
        return made

    @classmethod
    def from_functions(
        cls, functions: Iterable[Callable[[Any], Any]] | Mapping[Any, Callable[[Any], Any]], points: Iterable[Any]
    ) -> ConceptClass:
        """One concept a function; a mapping also names them."""
        points = list(points)
        if isinstance(functions, Mapping):
            return cls({name: [f(x) for x in points] for name, f in functions.items()}, points)
        return cls([[f(x) for x in points] for f in functions], points)

    @classmethod
    def from_rule(cls, rule: Callable[[Any, Any], Any], concepts: Iterable[Any], points: Iterable[Any]) -> ConceptClass:
        """Concept c gives point x the label `rule(c, x)`."""
        concepts, points = list(concepts), list(points)
        names = [str(c) for c in concepts]
        rows = [[rule(c, x) for x in points] for c in concepts]
        return cls(rows, points, concept_names=names if len(set(names)) == len(names) else None)

    @classmethod
    def from_sets(
        cls,
        sets: Iterable[Iterable[Any]] | Mapping[Any, Iterable[Any]],
        points: Iterable[Any] | None = None,
        *,
        concept_names: Iterable[Any] | None = None,
        weights: Iterable[Any] | None = None,
        name: str | None = None,
    ) -> ConceptClass:
        """A set system, kept sparse: each concept labels its members 1 and the other points 0."""
        if isinstance(sets, Mapping):
            concept_names, sets = list(sets), sets.values()
        rows = [list(members) for members in sets]
        universe = list(dict.fromkeys(chain.from_iterable(rows)) if points is None else points)
        position = {x: i for i, x in enumerate(universe)}
        try:
            numbered = [[position[x] for x in row] for row in rows]
        except KeyError as error:
            raise InputError(f"a set holds {brief(error.args[0])}, which is not among the points; add it") from None
        with as_input_error():
            names = _strings(concept_names), _strings(universe)
            return cls._of(Table.of_sets(numbered, len(universe), *names, _plain_weights(weights)), name)

    def __len__(self) -> int:
        return self._table.size

    def __repr__(self) -> str:
        return f"<ConceptClass {self.name or ''}{': ' if self.name else ''}{len(self)} x {len(self.points)}>"

    @property
    def points(self) -> list[str]:
        return self._table.points

    @property
    def concept_names(self) -> list[str]:
        """One name a distinct concept: that of its first row."""
        return self._table.concepts

    @property
    def rows(self) -> list[list[Any]]:
        """The distinct concepts, as a new table."""
        columns = [map(column.labels.__getitem__, column.codes) for column in self._table.columns]
        return list(map(list, zip(*columns))) if columns else [[]]

    @property
    def labels(self) -> list[Any]:
        """Every label that occurs anywhere."""
        return list({label_key(y): y for column in self._table.columns for y in column.labels}.values())

    @property
    def weights(self) -> list[Fraction] | None:
        return self._table.weights

    @property
    def is_binary(self) -> bool:
        """Whether each point has at most two labels."""
        return self._table.binary

    @property
    def duplicates(self) -> int:
        """How many rows repeated an earlier one."""
        return len(self._table.row_concepts) - len(self)

    def to_dict(self) -> dict[str, Any]:
        """The class as a JSON instance, repeated rows included."""
        data = self._for_certificate()
        if "sets" in data:
            data["sets"] = [[self.points[x] for x in members] for members in data["sets"]]
        return data

    def save(self, path: PathLike) -> None:
        write_json(path, self.to_dict())

    def _summary(self) -> dict[str, Any]:
        return {"name": self.name, "concepts": len(self), "points": len(self.points), "labels": len(self.labels)}

    def _for_certificate(self) -> dict[str, Any]:
        table = self._table
        data: dict[str, Any] = {} if self.name is None else {"name": str(self.name)}
        columns = [column for column in table.columns if isinstance(column, SparseColumn)]
        sparse = bool(columns) and table.size * len(columns) > MAX_DENSE_CELLS
        if sparse or not _numbered(table.points, "x"):
            data["points"] = list(table.points)
        if not _numbered(table.row_names, "c"):
            data["concept_names"] = list(table.row_names)
        if table.weights is not None:
            data["weights"] = [int(w) if w.denominator == 1 else str(w) for w in table.weights]
        rows: list[list[Any]] = [[] for _ in range(table.size)] if sparse else self.rows
        for x, column in enumerate(columns if sparse else ()):
            for concept in column.ones:
                rows[concept].append(x)
        return data | {"sets" if sparse else "concepts": [rows[concept] for concept in table.row_concepts]}


MAX_DENSE_CELLS = 100_000  # a set system with more is written in the sparse form


def as_class(value: Any) -> ConceptClass:
    """Lets public calls take rows, an array or a path in place of a class."""
    if isinstance(value, ConceptClass):
        return value
    from .formats import load

    return load(value)


def _numbered(names: Sequence[str], prefix: str) -> bool:
    return all(name == f"{prefix}{i}" for i, name in enumerate(names))


def _strings(names: Iterable[Any] | None) -> list[str] | None:
    return None if names is None else [str(name) for name in names]


def _plain_weights(weights: Iterable[Any] | None) -> list[Any] | None:
    return None if weights is None else [str(w) if isinstance(w, Fraction) else _item(w) for w in weights]


def _item(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def plain_label(label: Any, nesting: int = 0) -> Any:
    """A Python or NumPy value as the JSON value that stands for it."""
    label = _item(label)
    if isinstance(label, list | tuple) and nesting < MAX_LABEL_NESTING:
        return [plain_label(part, nesting + 1) for part in label]
    if isinstance(label, float) and abs(label) >= 2**53 and label.is_integer():
        return int(label)
    if isinstance(label, Fraction):
        return int(label) if label.denominator == 1 else _decimal(label)
    label_key(label)
    return label


def _decimal(label: Fraction) -> Decimal:
    places = label.denominator.bit_length()
    if 10**places % label.denominator:
        raise Rejected(f"the fraction {label} has no exact JSON form; write it as a string")
    return Decimal(f"{label * 10**places}e-{places}")


def _plain_rows(concepts: Any) -> list[list[Any]]:
    concepts = _item(concepts)
    if isinstance(concepts, str | bytes) or not isinstance(concepts, Iterable):
        raise InputError(f"the concepts must be a list of rows, not {brief(concepts)}; use tv.load for a file")
    rows = []
    for number, row in enumerate(concepts, 1):
        if type(row) is not list:
            row = _item(row)
            if isinstance(row, str | bytes | Mapping | set | frozenset) or not isinstance(row, Iterable):
                raise InputError(f"row {number} must be a list of labels, not {brief(row)}")
            row = list(row)
        rows.append(row)
    if set(map(type, chain.from_iterable(rows))) <= {int, str}:
        return rows
    return [[_cell(label, r, c) for c, label in enumerate(row, 1)] for r, row in enumerate(rows, 1)]


def _cell(label: Any, row: int, column: int) -> Any:
    try:
        return plain_label(label)
    except Rejected as error:
        raise InputError(f"row {row}, column {column}: {error}") from None
