"""Turns a certificate's LRAT evidence that a shape does not occur into a refutation that Lean can replay.

Lean does not trust our encoding. So it is told what each variable means and why each clause holds, and confirms that
before it checks the proof. The proofs of the separate cubes are first joined into one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import Any, NamedTuple

from ...checker.core.base import Rejected, never_stop
from ...checker.core.definition import Definition
from ...checker.core.formula import Formula
from ...checker.core.shape import Condition, Shape
from ...checker.encodings.shape import Options, ShapeEncoder
from ...checker.refuters.lrat import Clauses, ProofCase, refutation_cases
from ...checker.shapes.plan import NO_DEMAND, ordered_choices, plan_of
from ..notation import Numbering
from .literals import clashing

COUNTER = "at least"


class JoinedProof(NamedTuple):
    """Clauses are named by position: first those of the formula, then the lemmas."""

    inputs: list[int]  # those of the formula that it uses
    lemmas: list[tuple[int, Sequence[int], list[int]]]  # each with its name, its literals and its hints


class CaseJoiner:
    """Joins the LRAT proofs of the cubes of a cube-and-conquer refutation into one proof.

    Each lemma of a cube is weakened by the negations of the cube's literals, so it holds without assuming them. The
    cube's empty clause thus becomes "not this cube", and those clauses are resolved along the decision tree.
    """

    def __init__(self, clauses: Clauses) -> None:
        self.inputs = len(clauses)
        self.clauses = list(clauses)
        self.hints: dict[int, list[int]] = {}

    def joined(self, refutation: Any) -> JoinedProof:
        needed = {self._refute(refutation_cases(refutation), [])}
        for name in reversed(self.hints):
            if name in needed:
                needed.update(self.hints[name])
        return JoinedProof(
            sorted(name for name in needed if name < self.inputs),
            [(name, self.clauses[name], hints) for name, hints in self.hints.items() if name in needed],
        )

    def _refute(self, cases: list[ProofCase], path: list[int]) -> int:
        """Derives the clause that the literals of `path` are not all true. Each of the cases starts with that path."""
        for assumed, lines in cases:
            if len(assumed) == len(path):
                return self._replay(assumed, lines)
        split = cases[0][0][len(path)]
        sides = [
            self._refute([case for case in cases if case[0][len(path)] == side], [*path, side])
            for side in (split, -split)
            if -side not in path
        ]
        return self._derive([-literal for literal in path], sides)

    def _replay(self, assumed: list[int], lines: list[str]) -> int:
        """Adds the weakened lemmas of one cube, and returns the name of the last.

        Hints that cite an assumption are dropped, and so are lemmas that the weakening makes tautologies.
        """
        names = {number: number - 1 for number in range(1, self.inputs + 1)}
        for line in lines:
            number, *rest = map(int, line.split())
            end = rest.index(0)
            lemma = {*rest[:end], *(-literal for literal in assumed)}
            if all(-literal not in lemma for literal in lemma):
                hints = [names[hint] for hint in rest[end + 1 : -1] if hint in names]
                names[number] = self._derive(sorted(lemma, key=abs), hints)
            if end == 0:
                return names[number]
        raise Rejected("a proof does not reach the empty clause")

    def _derive(self, lemma: list[int], hints: list[int]) -> int:
        """Adds a lemma. Of its hints it keeps those that propagate a literal, and the first that is in conflict."""
        false, kept = set(lemma), list[int]()
        for hint in hints:
            left = [literal for literal in self.clauses[hint] if literal not in false]
            if not left:
                self.hints[len(self.clauses)] = [*kept, hint]
                self.clauses.append(list(dict.fromkeys(lemma)))
                return len(self.clauses) - 1
            if -left[0] not in false:
                kept.append(hint)
                false.add(-left[0])
        raise Rejected("a proof line does not follow from its hints")


def digits(number: int) -> str:
    """The number in decimal. `str` would refuse an integer of over 4,300 digits."""
    return format(Decimal(number), "f")


def written_demand(demand: Condition) -> str:
    return " ".join(digits(sum(1 << y for y in labels)) for labels in demand)


class ReasonedFormula(Formula):
    """A formula that records why each clause holds: the current `reason`, in the words of `Shapes.readClause`."""

    def __init__(self) -> None:
        super().__init__()
        self.reason = ""
        self.reasons: list[str] = []
        self._cardinality_reasons: list[str] = []

    def add(self, *clause: int) -> None:
        super().add(*clause)
        self.reasons.append(self.reason)

    def at_least(self, literals: Iterable[int], count: int, guard: int = 0) -> None:
        super().at_least(literals, count, guard)
        if len(self._cardinality_reasons) < len(self.cardinalities):
            self._cardinality_reasons.append(self.reason)

    def add_counters(self) -> None:
        """Adds the clauses that `cnf` makes of the cardinality constraints, but keeps the names of their variables.

        Guards are ignored, since the encoding of a shape has none.
        """
        for number, ((literals, count, _), reason) in enumerate(zip(self.cardinalities, self._cardinality_reasons)):
            self.reason = "halves"
            enough = self._counter(number, literals, 0, len(literals), count)
            self.reason = reason
            self.add(enough)


class ReasonedEncoder(ShapeEncoder):
    """The checker's encoder, with a reason set before each group of clauses. It adds no clause of its own."""

    formula: ReasonedFormula

    def __init__(self, numbering: Numbering, points: Sequence[int], shape: Shape) -> None:
        self.numbering = numbering
        self._demands: dict[int, Condition] = {}  # what the concept meets if a variable `alive` is true
        super().__init__(ReasonedFormula(), numbering.table, points, shape)
        self.formula.reason = ""  # the clauses for labels that differ come next, from no method of their own
        self._labels_using: dict[int, list[int]] = {}
        for y, options in enumerate(self.options):
            for variable in options.values():
                self._labels_using.setdefault(variable, []).append(y)

    def reason(self, position: int) -> str:
        if self.formula.reasons[position]:
            return self.formula.reasons[position]
        pairs = product(*(self._labels_using[-literal] for literal in self.formula.clauses[position]))
        a, b = next(pair for pair in pairs if pair in self.shape.differ)
        return f"choices {self.shape.points + a} {self.shape.points + b}"

    def atom(self, name: Any) -> str:
        """What a variable that is no counter means, in the words of `Shapes.readAtom`."""
        match name:
            case ("point", i, x):
                return f"point {i} {x}"
            case ("label", y, x, code):
                return f"label {y} {x} {self.numbering.at(x, self.table.columns[x].labels[code])}"
            case ("gives", y, c):
                return f"meets {digits(1 << y)} 0 {c}"
        return f"meets {written_demand(self._demands[self.formula.variables[name]])} {name[-1]}"

    def _about(self, u: int, v: int | None = None) -> None:
        self.formula.reason = f"choices {u} {u if v is None else v}"

    def _choose_point(self, i: int) -> dict[int, int]:
        self._about(i)
        return super()._choose_point(i)

    def _choose_label(self, y: int) -> Options:
        self._about(self.shape.points + y)
        return super()._choose_label(y)

    def _define_giving(self, y: int) -> list[int]:
        self._about(self.shape.points + y)
        return super()._define_giving(y)

    def _keep_order(self, a: int, b: int) -> None:
        self._about(b, a)
        super()._keep_order(a, b)

    def _narrowed(self, name: tuple[int, int], cell: list[int] | None, point: int, demand: Condition) -> list[int]:
        before = NO_DEMAND if cell is None else self._demands[cell[0]]
        whole = Condition(before.gives | demand.gives, before.avoids | demand.avoids)
        self.formula.reason = "concept"
        narrowed = super()._narrowed(name, cell, point, demand)
        self._demands.update(dict.fromkeys(narrowed, whole))
        step, group = name
        conditions = clashing(self.shape, plan_of(self.shape, never_stop)[step].groups[group].conditions)
        self.formula.reason = f"need {written_demand(whole)} {digits(conditions)}"  # for the count that follows
        return narrowed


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
