"""One question for another solver, and that solver's model read back as a witness."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..checker import encodings
from ..checker.core.formula import Formula, Name
from ..checker.encodings.tree import slots_of
from ..checker.theorems import Measure, counting_bound
from ..measures.decoding import decode
from ..measures.writing import EMPTY, readable
from ..model.loading import as_class
from ..proving.prover import Prover
from ..runtime.errors import InputError, Rejected, as_input_error
from ..runtime.files import PathLike, to_json, write_file
from ..search.questions import Question
from ..solvers.exchange import Objective, formula_text, read_model
from ..tables import Table
from .deciding import lower_bound_asked, measures_of, read_claim


@dataclass
class Encoding:
    """A formula as text. `variables` says what each numbered variable means; any beyond them only count."""

    format: str
    text: str = field(repr=False)
    variables: dict[int, str] = field(repr=False)

    def save(self, path: PathLike) -> None:
        write_file(path, self.text)


def encoding_of(
    formula: Formula, format: str, title: str, variables: dict[int, str], objective: Objective | None = None
) -> Encoding:
    comments = [title, *(f"x{number} {meaning}" for number, meaning in variables.items())]
    with as_input_error():
        return Encoding(format, formula_text(formula, format, comments, objective), variables)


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
    if isinstance(claim, str) and re.search(r"(?i)\b(cover|pack|compress)", claim):
        from ..metric.encoding import program

        if depth is not None or sequence is not None:
            raise InputError("a depth or a sequence limits only D or B; drop it")
        formula, title, variables, objective = program(as_class(concept_class)._table, claim, eps)
        return encoding_of(formula, format, title, variables, objective)
    if eps is not None:
        raise InputError("eps is only for cover and pack; drop it")
    parsed, prover = read_claim(claim), Prover(as_class(concept_class), "sat", False)
    prover.require_defined(parsed.dimensions)
    table = prover.table
    measure, size = lower_bound_asked(parsed, measures_of(table, parsed, depth, sequence), "an encoding")
    with as_input_error():
        formula = encodings.encode(table, measure, size)
    variables = {number: _meaning(table, measure, name) for name, number in formula.variables.items()}
    title = f"tlverify encoding {encodings.VERSION}: satisfiable exactly when {measure.name} >= {size}"
    return encoding_of(formula, format, title, variables)


def _meaning(table: Table, measure: Measure, name: Name) -> str:
    """A variable's name, with its slots, codes and concepts in the user's words."""
    parts: list[Any] = list(name)
    slots, group = slots_of(table, measure), name[0]
    if group in ("label", "fixed"):
        x = slots[parts[-2]]
        parts[-2:] = json.dumps(table.points[x]), to_json(table.columns[x].labels[parts[-1]])
    for i in {"before": (-2, -1)}.get(str(group), (-1,) if group in ("point", "used", "earlier", "chosen") else ()):
        parts[i] = json.dumps(table.points[slots[parts[i]]])
    if group in ("alive", "gives", "kept", "linked", "head", "tail", "step"):
        for i in (-2, -1) if group == "linked" else (-1,):
            parts[i] = json.dumps(table.concepts[parts[i]])
    return " ".join(map(str, parts))


def witness_from_model(table: Table, measure: Measure, size: int, model: str | Iterable[int]) -> dict[str, Any]:
    true = read_model(model) if isinstance(model, str) else {int(literal) for literal in model if literal > 0}
    if true is None:
        raise InputError("the solver reports no model, which is only its word; run `decide` without it for a proof")
    if size > counting_bound(table, measure):
        raise Rejected("the formula for this claim has no model")
    if size == 0:
        return readable(table, measure.dimension, EMPTY)
    with as_input_error():
        formula = encodings.encode(table, measure, size)
    try:
        return readable(table, measure.dimension, decode(formula, true, Question(table, measure, size)))
    except LookupError:
        raise Rejected("the model does not satisfy the formula for this class and claim") from None
