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
    """Each lemma of a case also says "or an assumption is false". The splits are then resolved away."""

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
        """The lemma that these literals are not all true. Every case starts with them."""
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
        """An assumption is left out of the hints, and so is a lemma that one makes true."""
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
        """Keeps the hints that force a literal, and the first that is false."""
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
