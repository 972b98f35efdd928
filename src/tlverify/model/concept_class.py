"""The concept class as users hold it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from ..checker.core.base import never_stop
from ..checker.same_class import Pairing
from ..formats.instances import table_of
from ..formats.options import Reading
from ..formats.rows import name_of_object
from ..formats.undefined import NO_MARK, Mark
from ..runtime.errors import InputError, as_input_error
from ..runtime.files import PathLike, RawJson, collection_paused, json_pieces, write_file, write_json
from ..tables import MAX_CELLS, SparseColumn, Table, label_key
from ..tables.construction import members_of
from ..tables.json_rows import rows_as_json, written_labels
from .shown import Shown

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_DENSE_CELLS = 100_000  # a set system with more is written in the sparse form


class _Array(Protocol):
    """Also a data frame."""

    def __array__(self) -> Any: ...


class _Graph(Protocol):
    def is_directed(self) -> bool: ...


Concepts: TypeAlias = Iterable[Iterable[Any]] | Mapping[Any, Any] | _Array | _Graph


class ConceptClass(Shown):
    """A finite table with a row for each concept and a column for each point. Equal rows count once.

    Every cell is taken as a label. To read a table that has a header or a column of names, use `load`.

    Args:
        concepts: A sequence of rows, a mapping from names to rows, a two-dimensional array, a data frame or a graph.
        points: The names of the points. The default is x0, x1 and so on.
        concept_names: The names of the rows. The default is c0, c1 and so on.
        weights: The mass of each point, for covers and packings. The default is uniform.
        name: What outputs call the class.
        undefined: The mark of a cell that has no label, which makes the class partial. None also stands for NaN.

    Raises:
        InputError: There is no row, the rows differ in length, or a name is repeated.

    Examples:
        >>> pets = tv.ConceptClass([["cat", "dog"], ["cat", "cat"], ["cat", "dog"]], points=["Tom", "Rex"])
        >>> len(pets), pets.labels, pets.duplicates
        (2, ['cat', 'dog'], 1)
    """

    name: str | None
    _table: Table
    _read_as: str | None = None  # the format of its file, and the decisions taken in reading it
    _reading_seconds = 0.0  # of the processor, so not those spent waiting for a pipe

    def __init__(
        self,
        concepts: Concepts,
        points: Iterable[Any] | None = None,
        *,
        concept_names: Iterable[Any] | None = None,
        weights: Iterable[Any] | None = None,
        name: str | None = None,
        undefined: Any = NO_MARK,
    ) -> None:
        reading = Reading(literal=True)
        if undefined is not NO_MARK:
            reading.take_mark(Mark.exactly(undefined))
        with as_input_error(), collection_paused():
            self._table = table_of(concepts, points, concept_names, weights, reading)
        self.name = name

    @classmethod
    def _of(cls, table: Table, name: str | None = None) -> ConceptClass:
        made = cls.__new__(cls)
        made._table, made.name = table, name
        return made

    @classmethod
    def from_functions(
        cls,
        functions: Iterable[Callable[[Any], Any]] | Mapping[Any, Callable[[Any], Any]],
        points: Iterable[Any],
        *,
        undefined: Any = NO_MARK,
    ) -> ConceptClass:
        """One concept a function; a mapping also names them."""
        points = list(points)
        if isinstance(functions, Mapping):
            rows = {name: [f(x) for x in points] for name, f in functions.items()}
            return cls(rows, points, **_if_given(undefined))
        return cls([[f(x) for x in points] for f in functions], points, **_if_given(undefined))

    @classmethod
    def from_rule(
        cls,
        rule: Callable[[Any, Any], Any],
        concepts: Iterable[Any],
        points: Iterable[Any],
        *,
        undefined: Any = NO_MARK,
    ) -> ConceptClass:
        """Concept c gives point x the label `rule(c, x)`."""
        concepts, points = list(concepts), list(points)
        names = list(map(name_of_object, concepts))
        rows = [[rule(c, x) for x in points] for c in concepts]
        return cls(rows, points, concept_names=names if len(set(names)) == len(names) else None, **_if_given(undefined))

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
        from ..formats.set_systems import table_of_sets

        with as_input_error(), collection_paused():
            return cls._of(table_of_sets(sets, points, concept_names, weights, Reading()), name)

    def __len__(self) -> int:
        return self._table.size

    def __iter__(self) -> Iterator[list[Any]]:
        return iter(self.rows)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        """The distinct concepts by the points. Labels that NumPy would change or merge stay Python objects."""
        from ..tables.arrays import array_of

        if copy is False:
            raise ValueError("a class holds no array, so one must be made; leave out copy=False")
        self._require_dense()
        return array_of(self._table) if dtype is None else array_of(self._table).astype(dtype)

    def __eq__(self, other: object) -> bool:
        """The same concepts on the same named points, with the same shares of the weight, all in any order."""
        if not isinstance(other, ConceptClass):
            return NotImplemented
        if self is other:
            return True
        if len(self) != len(other) or set(self.points) != set(other.points):
            return False
        pairing = Pairing.by_name(self._table, other._table)
        return not pairing.in_rows(never_stop) and not pairing.in_weights()

    def __hash__(self) -> int:
        label_counts = (tuple(sorted(column.counts)) for column in self._table.columns)
        return hash(frozenset(zip(self.points, label_counts)))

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
        """The distinct concepts, as a new table. An undefined cell holds the mark."""
        self._require_dense()
        columns, size = self._table.columns, len(self)
        with collection_paused():
            if columns and all(type(y) is int and 0 <= y < 256 for column in columns for y in column.labels):
                flat = bytearray(size * len(columns))
                for x, column in enumerate(columns):
                    flat[x :: len(columns)] = bytes(column.codes).translate(bytes(column.labels).ljust(256))
                table: list[Any] = memoryview(flat).cast("B", (size, len(columns))).tolist()
                return table
            cells = [map(written_labels(self._table, column).__getitem__, column.codes) for column in columns]
            return list(map(list, zip(*cells))) if columns else [[]]

    def _require_dense(self) -> None:
        if len(self) * len(self.points) > MAX_CELLS:
            raise InputError(f"as a table this class has more than the limit of {MAX_CELLS:,} cells; use to_dict()")

    @property
    def labels(self) -> list[Any]:
        """Every label that occurs anywhere."""
        labels = list(chain.from_iterable(map(attrgetter("labels"), self._table.columns)))
        if set(map(type, labels)) == {int}:  # each is its own key
            return list(dict.fromkeys(labels))
        return list({label_key(label): label for label in labels if label is not None}.values())

    @property
    def weights(self) -> list[Fraction] | None:
        return self._table.weights

    @property
    def is_binary(self) -> bool:
        """Whether each point has at most two labels."""
        return self._table.binary

    @property
    def is_partial(self) -> bool:
        """Whether some cell is undefined."""
        return self._table.partial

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
        """Writes a JSON instance, or CSV if the name ends in .csv. A further .gz packs it."""
        if os.fspath(path).lower().removesuffix(".gz").endswith(".csv"):
            from ..formats.csv_export import csv_lines

            write_file(path, csv_lines(self._table))
        else:
            write_json(path, self.to_dict())

    def _summary(self) -> dict[str, Any]:
        sizes = {"name": self.name, "concepts": len(self), "points": len(self.points), "labels": self._label_count}
        return sizes | {"undefined_cells": self._undefined_cells} if self.is_partial else sizes

    @cached_property
    def _undefined_cells(self) -> int:
        return sum(c.codes.count(c.undefined) for c in self._table.columns if c.undefined is not None)

    def _for_certificate(self, only_to_save: bool = False) -> dict[str, Any]:
        """With `only_to_save`, the rows are JSON text already."""
        table = self._table
        data: dict[str, Any] = {} if self.name is None else {"name": str(self.name)}
        if self._is_sparse or not _numbered(table.points, "x"):
            data["points"] = list(table.points)
        if table.given_names and not _numbered(table.given_names, "c"):
            data["concept_names"] = list(table.row_names)
        if table.weights is not None:
            data["weights"] = [int(w) if w.denominator == 1 else str(w) for w in table.weights]
        if table.partial:
            data["undefined"] = table.mark
        return data | {"sets" if self._is_sparse else "concepts": self._rows_text if only_to_save else self._all_rows()}

    @property
    def _is_sparse(self) -> bool:
        columns = self._table.columns
        return len(self) * len(columns) > MAX_DENSE_CELLS and isinstance(columns[0], SparseColumn)

    def _all_rows(self) -> list[list[Any]]:
        """Or sets; repeats included."""
        rows = members_of(self._table) if self._is_sparse else self.rows
        return [rows[concept].copy() for concept in self._table.row_concepts] if self.duplicates else rows

    @cached_property
    def _rows_text(self) -> RawJson:
        quick = None if self._is_sparse else rows_as_json(self._table)
        with collection_paused():
            return quick or RawJson(b"".join(json_pieces(self._all_rows())))

    def _get_ready(self, to_save: bool = False) -> None:
        """Works out what even the least result needs, which in a large class is too slow for when time is up."""
        table = self._table
        _ = table.concepts, table.essential, table.domain, self._label_count, to_save and self._rows_text

    @cached_property
    def _label_count(self) -> int:
        columns = self._table.columns
        if columns and isinstance(columns[0], SparseColumn) and len(self) > 1:  # two sets differ at some point
            return 2
        return len(self.labels)


ClassLike: TypeAlias = ConceptClass | PathLike | Concepts  # whatever `load` takes


def _if_given(undefined: Any) -> dict[str, Any]:
    """The constructor of a user's subclass need not take a mark."""
    return {} if undefined is NO_MARK else {"undefined": undefined}


def _numbered(names: Sequence[str], prefix: str) -> bool:
    return all(name == f"{prefix}{i}" for i, name in enumerate(names))
