"""`encode`: one question as a file for another solver."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

from ..checker.claims.names import without_argument
from ..checker.core.base import never_stop
from ..checker.core.definition import Definition, Reduction
from ..checker.core.formula import Formula
from ..checker.measures import DEFINITIONS
from ..measures import METHODS, method_of
from ..measures.claims import measures_of, parse_users_claim, witness_asked
from ..measures.user_definitions import Definitions, Glossary
from ..model.arguments import exact_fraction
from ..model.concept_class import ClassLike
from ..model.sources import as_class
from ..runtime.errors import InputError, as_input_error
from ..runtime.files import PathLike, to_json, write_file
from ..solvers.cpsat import Objective
from ..solvers.exchange import formula_text
from ..tables import Table
from ..tables.construction import with_every_point
from ..tables.labels import item

REDUCED = (
    "It breaks symmetries, and leaves out constant points and twins ({dropped} here). So some witnesses are no model,",
    "and a constraint of your own may give a false UNSAT: for that, encode with --plain.",
)
PLAIN = ("It is plain: it breaks no symmetry and keeps every point. Read its model back with --plain.",)


@dataclass
class Encoding:
    """A formula for another solver.

    Unless it was made with `plain=True`, some witnesses are not models, so add no constraint of your own.

    Attributes:
        format: "dimacs", "opb", "lp" or "cpsat".
        text: The formula in that format.
        variables: What each numbered variable means. Any variables beyond these only count others.

    Examples:
        >>> encoding = tv.encode(tv.families.hexagon(), "D>=2", plain=True)
        >>> root_is_x1 = encoding.variable("point", 1, "x1")
        >>> encoding.variables[root_is_x1]
        'point 1 "x1"'
    """

    format: str
    text: str = field(repr=False)
    variables: dict[int, str] = field(repr=False)
    _formula = Formula()  # no field, as it is no JSON

    def save(self, path: PathLike) -> None:
        write_file(path, self.text)

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The constraints in CNF, as in DIMACS, whatever the format."""
        with as_input_error():
            return self._formula.cnf()

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {meaning: number for number, meaning in self.variables.items()}

    def variable(self, *meaning: Any) -> int:
        """A variable's number from its entry in `variables`, whole or word by word: `variable("point", 1, "a")`."""
        for words in product(*map(_spellings, meaning)):
            if " ".join(words) in self._numbers:
                return self._numbers[" ".join(words)]
        wanted = " ".join(map(str, meaning))
        group = [known for known in self._numbers if known.split()[0] == wanted.partition(" ")[0]]
        near = difflib.get_close_matches(wanted, (group or list(self._numbers))[:5000], 1, 0)
        raise InputError(
            f"no variable means {wanted!r}{f'; the nearest is {near[0]!r}' if near else ''}. A label that is too rare "
            "for a witness has none, and without plain=True nor has a twin or a constant point"
        )


def _spellings(word: Any) -> list[str]:
    """As it is, as a name, and as a label or a sample."""
    spellings = [str(word), to_json(str(word))]
    try:
        return [*spellings, to_json(item(word)), to_json(item(word), compact=True)]
    except (TypeError, ValueError):
        return spellings


def encode(
    concept_class: ClassLike,
    claim: str,
    format: str = "dimacs",
    *,
    depth: int | None = None,
    sequence: str | Iterable[Any] | None = None,
    eps: Any = None,
    plain: bool = False,
    define: Definitions = (),
) -> Encoding:
    """Writes one question as a formula for another solver. The formula is satisfiable exactly when the claim holds.

    Args:
        concept_class: A class, or anything that `load` reads.
        claim: A bound that a witness proves, such as "D>=3", "compress<=2" or "cover<=7". A bare "cover" or "pack"
            gives the optimisation problem with its objective, in any format but "dimacs".
        format: "dimacs", "opb", "lp" or "cpsat".
        eps: The radius, for a cover or a packing.
        plain: Breaks no symmetry and keeps twin points, so that every witness is a model. You need this to add
            constraints of your own.
        depth, sequence, define: As in `decide`.

    Returns:
        An `Encoding`. `decide` reads a solver's model of it back.

    Raises:
        InputError: The class cannot be read, or the claim is not one bound of that kind.

    Examples:
        >>> "p cnf" in tv.encode(tv.families.hexagon(), "D>=2").text
        True
    """
    table, glossary = as_class(concept_class, partial=True)._table, Glossary.of(define)
    bare = isinstance(claim, str) and without_argument(claim).strip().lower() in _with_objective()
    bare = bare and not set(claim).intersection("<=>≤≥")
    parsed = parse_users_claim(f"{claim}=0" if bare else claim, glossary.names)
    parsed = parsed.renamed({name: _with_radius(name, eps) for name in parsed.dimensions})
    measures = measures_of(table, parsed, depth, sequence, glossary)
    for measure in measures.values():
        method_of(measure).require_formula()
    if bare:
        return _encoding(table, measures[parsed.dimensions[0]], None, format, plain)
    return _encoding(table, *witness_asked(parsed, measures, "an encoding"), format, plain)


def _with_objective() -> list[str]:
    return [name for name, method in METHODS.items() if method.offers("program")]


def _with_radius(name: str, eps: Any) -> str:
    """The radius may stand in the claim, as in "cover(1/5)", or beside it."""
    lacks_one = name in DEFINITIONS and "eps" in DEFINITIONS[name].parameters
    if lacks_one and eps is None:
        raise InputError(f"{name} needs a radius; give eps")
    if not lacks_one and eps is not None:
        raise InputError(f"eps is only for a cover or pack that has no radius yet, not for {name}; drop it")
    return f"{name}({exact_fraction(eps, 'eps')})" if lacks_one else name


def _encoding(table: Table, measure: Definition, size: int | None, format: str, plain: bool) -> Encoding:
    method, objective = method_of(measure), None
    table = with_every_point(table) if plain else table
    with as_input_error():
        if size is None:
            formula, counted_variables = method.program(table)
            objective = Objective(counted_variables, maximise=measure.witness_side == ">=")
            title = f"the optimum is {measure.name}"
        else:
            method.require_one_size_decides(table, size)
            formula = method.formula(table, size, never_stop, plain)
            title = f"satisfiable exactly when {measure.name} {measure.witness_side} {size}"
        if "eps" in measure.arguments:
            title += f" at eps = {measure.arguments['eps']}"
        variables = {number: method.variable_meaning(table, name) for name, number in formula.variables.items()}
        comments = [f"tlverify encoding {formula.version}: {title}", *_caveats(table, measure, formula)]
        comments += [f"x{number} {meaning}" for number, meaning in variables.items()]
        encoding = Encoding(format, formula_text(formula, format, comments, objective), variables)
    encoding._formula = formula
    return encoding


def _caveats(table: Table, measure: Definition, formula: Formula) -> list[str]:
    if method_of(measure).always_plain:
        return []
    if formula.plain:
        return list(PLAIN)
    dropped = len(table.columns) - len(table.essential) if Reduction.TWINS in measure.ignores else 0
    return [line.format(dropped=dropped) for line in REDUCED]
