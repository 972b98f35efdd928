"""A refutation in cases, made into one LRAT proof that holds only what its empty clause needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...checker.core.base import Rejected
from ...checker.refuters.lrat import Clauses, ProofCase, refutation_cases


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
