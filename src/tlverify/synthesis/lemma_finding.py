"""Blocks the classes that break a bound which the formula of possible concepts does not state."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

from ..checker.absence.lemmas import MAX_IMAGES, LemmaClauses
from ..checker.absence.possible_concepts import PossibleConcepts, is_stated
from ..checker.claims import Claim, Comparison
from ..runtime.budget import Budget
from .judging import as_many_as_allowed, claims_that_settle, meets, plainly_meets
from .tables import Rows

Lemma = dict[str, Any]

LITERALS_A_LEMMA = 150_000


class LemmaFinder:
    """It has the methods of a Blocker."""

    effort_a_table = 600

    def __init__(self, formula: PossibleConcepts, seed: int, certify: bool, budget: Budget) -> None:
        self.members, self.random, self.certify, self.budget = formula.members, Random(seed), certify, budget
        self._clauses = LemmaClauses(formula, budget.tick)
        self.blocked: list[Lemma] = []
        box = formula.box
        breaches = [Comparison(name, ">", bound) for name, bound in box.upper.items()]
        breaches += [Comparison(name, "<", bound) for name, bound in box.lower.items()]
        self._breaches = [breach for breach in breaches if not is_stated(box.measure(breach.left))]

    def rows(self, model: list[int]) -> Rows:
        true = set(model)
        return [list(row) for row, literal in zip(self.members.rows, self.members.literals) if literal in true]

    def block(self, lemma: Lemma) -> list[list[int]]:
        self.blocked.append(lemma)
        return list(self._clauses.against(lemma))

    def block_table(self, rows: Rows) -> list[list[int]]:
        """Clauses that this table breaks; none if it lies in the box."""
        for breach in self._breaches:
            if meets(rows, Claim((breach,)), (), self.budget):
                return self.block(self._lemma([self.members.number[tuple(row)] for row in rows], breach))
        return []

    def _lemma(self, concepts: list[int], breach: Comparison) -> Lemma:
        """The smaller a class whose value is too large, the more it rules out; and the other way round."""
        claim, is_too_large = Claim((breach,)), breach.relation == ">"
        start = set(concepts)
        movable = [c for c in range(len(self.members.rows)) if (c in start) == is_too_large]
        self.random.shuffle(movable)

        def still_breaks(moved: list[int]) -> bool:
            changed = start.symmetric_difference(moved)
            return bool(changed) and plainly_meets(self._rows_of(sorted(changed)), claim, (), self.budget)

        concepts = sorted(start.symmetric_difference(as_many_as_allowed(movable, still_breaks)))
        width = len(concepts) if is_too_large else len(self.members.rows) - len(concepts)
        claims = claims_that_settle(self._rows_of(concepts), claim, self.budget) if self.certify else []
        return {
            "measure": breach.left,
            "value": "too large" if is_too_large else "too small",
            "concepts": concepts,
            "images": max(1, min(MAX_IMAGES, LITERALS_A_LEMMA // max(1, width))),
            "claims": [each for each in claims if (each["relation"] == ">=") == is_too_large],
        }

    def _rows_of(self, concepts: list[int]) -> Rows:
        return [list(self.members.rows[c]) for c in concepts]

    def block_images(self, total: int) -> Iterator[list[int]]:
        """A lemma brings its images with it."""
        return iter(())

    def busiest(self, assumed: list[int]) -> list[int]:
        """The first concepts, which the order of the symmetries weighs most."""
        return [variable for variable in dict.fromkeys(self.members.literals) if variable not in map(abs, assumed)]
