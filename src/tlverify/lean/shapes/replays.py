"""A certificate's `lrat` evidence for a shape, as a `Shapes.Refutation`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from ...checker.core.base import never_stop
from ...checker.core.definition import Definition
from ...checker.core.shape import Shape
from ...checker.shapes.plan import ordered_choices
from ..numbering import Numbering
from .hints import clashing
from .lemmas import CaseJoiner
from .reasons import ReasonedEncoder, digits

COUNTER = "at least"


class RefutationWriter:
    """Writes a certificate's LRAT evidence for a shape as a `Shapes.Refutation`.

    Only the clauses that the proof uses are written. Their variables are renumbered, with the counters of cardinality
    constraints after the others, which are called atoms.
    """

    def __init__(self, measure: Definition, shape: Shape, evidence: Any, numbering: Numbering) -> None:
        self.shape = shape
        self.encoder = ReasonedEncoder(numbering, measure.points(numbering.table), shape)
        self.encoder.encode(ordered_choices(shape, evidence["automorphisms"], never_stop))
        self.formula = self.encoder.formula
        self.formula.add_counters()
        self.proof = CaseJoiner(self.formula.clauses).joined(evidence["cases"])
        self.names: dict[int, Any] = {variable: name for name, variable in self.formula.variables.items()}

        used = {abs(literal) for position in self.proof.inputs for literal in self.formula.clauses[position]}
        self.counters = sorted(variable for variable in used if self.names[variable][0] == COUNTER)
        counted = {abs(literal) for counter in self.counters for literal in self._counted(counter)}
        self.atoms = sorted((used | counted).difference(self.counters))
        in_lemmas = {abs(literal) for _, literals, _ in self.proof.lemmas for literal in literals}
        variables = [*self.atoms, *self.counters, *sorted(in_lemmas - used - counted)]
        self.numbers = {variable: number for number, variable in enumerate(variables, 1)}

    def definition(self, name: str) -> str:
        givers = [0] * self.shape.points + [clashing(self.shape, conditions) for conditions in self.shape.givers]
        texts: dict[str, Iterable[str]] = {
            "givers": map(digits, givers),
            "atoms": (self.encoder.atom(self.names[variable]) for variable in self.atoms),
            "counters": (_line(self.names[v][-1], *self._renumbered(self._counted(v))) for v in self.counters),
            "clauses": self._clauses(),
            "proof": self._lemmas(),
        }
        fields = (f'  {key} := "' + "".join(f"{line}\n" for line in lines) + '"' for key, lines in texts.items())
        return "\n".join([f"def {name}_refutation : Shapes.Refutation where", *fields])

    def _counted(self, counter: int) -> list[int]:
        _, number, start, stop, _ = self.names[counter]
        literals: list[int] = self.formula.cardinalities[number].literals
        return literals[start:stop]

    def _renumbered(self, literals: Iterable[int]) -> list[int]:
        return [self.numbers[literal] if literal > 0 else -self.numbers[-literal] for literal in literals]

    def _clauses(self) -> list[str]:
        """The input clauses, each with its reason.

        Lean's LRAT checker accepts no variable above the largest in the inputs, yet a lemma may use one. So the first
        clause is repeated at the end, weakened by a new largest variable.
        """
        lines = [
            _line(self.encoder.reason(position), *self._renumbered(dict.fromkeys(self.formula.clauses[position])))
            for position in self.proof.inputs
        ]
        return [*lines, _line(lines[0], len(self.numbers) + 1)]

    def _lemmas(self) -> Iterator[str]:
        """The lines of the proof, renumbered, because Lean's checker identifies a clause by its position."""
        numbers = {position: number for number, position in enumerate(self.proof.inputs, 1)}
        for number, (name, literals, hints) in enumerate(self.proof.lemmas, len(numbers) + 2):
            numbers[name] = number
            yield _line(number, *self._renumbered(literals), 0, *(numbers[hint] for hint in hints), 0)


def _line(*words: object) -> str:
    return " ".join(map(str, words))
