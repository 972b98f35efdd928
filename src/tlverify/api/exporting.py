"""One question for another solver, and that solver's model read back as a witness."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..checker.core.definition import Definition, implies
from ..checker.measures.compress import CompressionSize
from ..checker.measures.cover import CoveringNumber
from ..checker.measures.pack import PackingNumber
from ..measures import method_of
from ..measures.method import Witness
from ..model.arguments import exact_fraction
from ..model.loading import as_class
from ..runtime.errors import InputError, Rejected, as_input_error
from ..runtime.files import PathLike, write_file
from ..solvers.assignment import Assignment
from ..solvers.cpsat import Objective
from ..solvers.exchange import formula_text, read_model
from ..tables import Table
from .claims import measures_of, read_claim, witness_asked

# Claims cannot name these, so `encode` reads a bound on one by itself.
PROGRAMS = {definition.name: definition for definition in (CoveringNumber, PackingNumber, CompressionSize)}


@dataclass
class Encoding:
    """A formula as text. `variables` says what each numbered variable means; any beyond them only count."""

    format: str
    text: str = field(repr=False)
    variables: dict[int, str] = field(repr=False)

    def save(self, path: PathLike) -> None:
        write_file(path, self.text)


def encode(
    concept_class: Any,
    claim: str,
    format: str = "dimacs",
    *,
    depth: int | None = None,
    sequence: str | Iterable[Any] | None = None,
    eps: Any = None,
) -> Encoding:
    """A formula in "dimacs", "opb", "lp" or "cpsat" form that is satisfiable exactly when a claim "X>=k" holds.

    So too for "compress<=k" and, with `eps`, "cover<=k" and "pack>=k". A bare "cover" or "pack" has an objective.
    """
    if isinstance(claim, str) and re.search(rf"(?i)\b({'|'.join(PROGRAMS)})", claim):
        if depth is not None or sequence is not None:
            raise InputError("a depth or a sequence limits only D or B; drop it")
        return _encoding(as_class(concept_class)._table, *_program_asked(claim, eps), format)
    if eps is not None:
        raise InputError("eps is only for cover and pack; drop it")
    parsed, table = read_claim(claim), as_class(concept_class)._table
    return _encoding(table, *witness_asked(parsed, measures_of(table, parsed, depth, sequence), "an encoding"), format)


def _program_asked(claim: str, eps: Any) -> tuple[Definition, int | None]:
    """The measure, and the size of witness unless the claim is a bare name."""
    text = "".join(claim.lower().split()).replace("≤", "<=").replace("≥", ">=")
    match = re.fullmatch(r"(cover|pack)|(cover(?=<)|compress(?=<)|pack(?=>))([<>]=?)([0-9]{1,9})", text)
    if match is None or text.endswith("<0"):
        raise InputError(f'cannot encode "{claim}"; write "cover<=7", "pack>=4", "compress<=2", "cover" or "pack"')
    bare, bounded, relation, number = match.groups()
    definition = PROGRAMS[bare or bounded]
    if (eps is None) == ("eps" in definition.parameters):
        name = definition.name
        raise InputError(f"{name} needs a radius; give eps" if eps is None else f"{name} has no radius; drop eps")
    measure = definition() if eps is None else definition(eps=exact_fraction(eps, "eps"))
    if bare:
        return measure, None
    return measure, int(number) if relation.endswith("=") else measure.size_beyond(int(number))


def _encoding(table: Table, measure: Definition, size: int | None, format: str) -> Encoding:
    method, objective = method_of(measure), None
    with as_input_error():
        if size is None:
            formula, counted_variables = method.program(table)
            objective = Objective(counted_variables, maximise=measure.witness_side == ">=")
            title = f"the optimum is {measure.name}"
        else:
            formula = method.formula(table, size, lambda: None)
            title = f"satisfiable exactly when {measure.name} {measure.witness_side} {size}"
        if "eps" in measure.arguments:
            title += f" at eps = {measure.arguments['eps']}"
        variables = {number: method.variable_meaning(table, name) for name, number in formula.variables.items()}
        comments = [f"tlverify encoding {measure.encoding_version}: {title}"]
        comments += [f"x{number} {meaning}" for number, meaning in variables.items()]
        return Encoding(format, formula_text(formula, format, comments, objective), variables)


def witness_from_model(table: Table, measure: Definition, size: int, model: str | Iterable[int]) -> Witness:
    """Raises Rejected if the model is not one."""
    true = read_model(model) if isinstance(model, str) else {int(literal) for literal in model if literal > 0}
    if true is None:
        raise InputError("the solver reports no model, which is only its word; run `decide` without it for a proof")
    method = method_of(measure)
    trivial = method.trivial_witness(table)
    if implies(measure.witness_side, trivial.size, size):
        return method.write_witness(table, trivial)
    with as_input_error():
        formula = method.formula(table, size, lambda: None)
    if [] in formula.clauses:
        raise Rejected("the formula for this claim has no model")
    try:
        return method.write_witness(table, method.decode(table, size, Assignment(formula, true)))
    except LookupError:
        raise Rejected("the model does not satisfy the formula for this class and claim") from None
