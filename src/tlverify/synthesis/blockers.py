"""The refinement step of CEGAR: given a table that breaks a bound, choose the clauses that rule it out.

There is one blocker for each of the two formulas, and they have the same methods.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from random import Random
from typing import Any

from ..checker.absence.members import TRUE
from ..checker.absence.possible_concepts import MAX_IMAGES, LemmaClauses, PossibleConcepts, is_stated
from ..checker.absence.unknown_table import BlockingClauses, UnknownTable, constraints_of
from ..checker.claims.logic import Claim, Comparison
from ..runtime.budget import Budget, Tick
from ..search.random_witnesses import BlockedWitness, WitnessSampler
from .tables import Rows, claims_that_settle, greedy_subset, meets, quickly_meets, random_witness, sampler_of

DRAWN = 40  # witnesses drawn from each table, for each upper bound
KEPT = 15  # the strongest so many of those are blocked
FEWEST_COLUMNS = 4  # in the first part of a table that is searched for witnesses
MAX_BLOCKED_IMAGES = 200_000  # more would slow the solver and fill the memory
SAMPLED_FOR_SPLITTING = 2000

Lemma = dict[str, Any]

LITERALS_PER_LEMMA = 150_000


class WitnessBlocker:
    """For a table of witnesses: blocks the witnesses that break an upper bound, and their symmetric images.

    An entry of the table is a *free cell* if no lower bound fixes it.
    A witness that depends on few free cells occurs in many tables, so blocking it is a strong step.
    """

    effort_per_table = 60  # looking through one table takes about as long as so many conflicts

    def __init__(self, table: UnknownTable, seed: int, tick: Tick) -> None:
        self.table, self.random, self.tick = table, Random(seed), tick
        self._blocking = BlockingClauses(table)
        self.blocked: list[BlockedWitness] = []
        self._clauses: set[frozenset[int]] = set()
        self._seen: set[tuple[object, ...]] = set()
        self._awaiting_images: list[tuple[int, int, BlockedWitness]] = []  # a heap, by the number of free cells
        self._arrivals = count()
        self._cells: dict[tuple[tuple[int, int, bool], ...], list[int]] = {}

    def rows(self, model: list[int]) -> Rows:
        """The table of a model. A row's label in a column is the number of the first row that agrees with it there."""
        table, true = self.table, set(model[: self.table.named_variables])
        return [[[same in true for same in agree[a]].index(True) for agree in table.agree] for a in range(table.rows)]

    def block(self, witness: BlockedWitness, cost: int | None = None) -> list[list[int]]:
        """The clauses against a witness. There are none if it was blocked already, under any order of its concepts."""
        self._seen.add(_key(witness))
        clauses = self._blocking.against(witness)
        if frozenset(clauses[-1]) in self._clauses:
            return []
        self._clauses.add(frozenset(clauses[-1]))
        self.blocked.append(witness)
        if self.table.row_symmetries:
            cost = len(self._free_cells(witness)) if cost is None else cost
            heappush(self._awaiting_images, (cost, next(self._arrivals), witness))
        return clauses

    def block_table(self, rows: Rows) -> list[list[int]]:
        """Clauses that this table breaks; none if it keeps every upper bound.

        Witnesses within its first few columns come first, so that the solver settles those before the others.
        """
        for width in [*range(FEWEST_COLUMNS, min(len(rows[0]), 4 * FEWEST_COLUMNS)), len(rows[0])]:
            sampler = sampler_of([row[:width] for row in rows], self.random, self.tick)
            witnesses = [
                w for name, bound in self.table.subclaim.upper.items() for w in self._best(sampler, name, bound + 1)
            ]
            if witnesses:
                return [clause for witness in witnesses for clause in self.block(witness)]
        return []

    def _best(self, sampler: WitnessSampler, dimension: str, size: int) -> list[BlockedWitness]:
        """Draws random witnesses until they mostly repeat, and returns the strongest."""
        drawn: dict[frozenset[int], BlockedWitness] = {}
        for tries in range(DRAWN):
            witness = random_witness(sampler, dimension, size, self.table.subclaim.defined)
            if witness is None or tries > 2 * len(drawn) + 2:
                break
            drawn[frozenset(witness["concepts"])] = witness
        return sorted(drawn.values(), key=lambda witness: len(self._free_cells(witness)))[:KEPT]

    def block_images(self, total: int) -> Iterator[list[int]]:
        """Blocks images under the table's symmetries, the strongest first, until so many witnesses are blocked."""
        while self._awaiting_images and len(self.blocked) < min(total, MAX_BLOCKED_IMAGES):
            self.tick()
            cost, _, witness = heappop(self._awaiting_images)
            for images in self.table.row_symmetries:
                image = witness | {"concepts": [images[c] for c in witness["concepts"]]}
                if "neighbours" in witness:
                    image["neighbours"] = [[images[c] for c in named] for named in witness["neighbours"]]
                if _key(image) not in self._seen:
                    yield from self.block(image, cost)

    def split_candidates(self, assumed: list[int]) -> list[int]:
        """The variables of the free cells, for cube-and-conquer. Those that most witnesses depend on come first."""
        sample = self.random.sample(self.blocked, min(len(self.blocked), SAMPLED_FOR_SPLITTING))
        uses = Counter(variable for witness in sample for variable in self._free_cells(witness))
        cells = {abs(literal) for agree in self.table.agree for row in agree for literal in row}
        return sorted(cells - {TRUE, *map(abs, assumed)}, key=lambda variable: (-uses[variable], variable))

    def _free_cells(self, witness: BlockedWitness) -> list[int]:
        """The variables on which the witness depends, if each of its points takes the column that needs the fewest."""
        table, variables = self.table, list[int]()
        for constraint in map(tuple, constraints_of(witness, table.subclaim, table.rows)):
            if constraint not in self._cells:
                by_column = ({x[a][b] if same else -x[a][b] for a, b, same in constraint} - {TRUE} for x in table.agree)
                best = min((literals for literals in by_column if -TRUE not in literals), key=len, default=set[int]())
                self._cells[constraint] = list(map(abs, best))
            variables += self._cells[constraint]
        return variables


def _key(witness: BlockedWitness) -> tuple[object, ...]:
    return witness["dimension"], *witness["concepts"], *witness.get("levels", ())


class LemmaBlocker:
    """For the formula of possible concepts: blocks the classes that break a bound which has no circuit."""

    effort_per_table = 600

    def __init__(self, formula: PossibleConcepts, seed: int, certify: bool, budget: Budget) -> None:
        self.members, self.random, self.certify, self.budget = formula.members, Random(seed), certify, budget
        self._clauses = LemmaClauses(formula, budget.tick)
        self.blocked: list[Lemma] = []
        subclaim = formula.subclaim
        breaches = [Comparison(name, ">", bound) for name, bound in subclaim.upper.items()]
        breaches += [Comparison(name, "<", bound) for name, bound in subclaim.lower.items()]
        self._breaches = [breach for breach in breaches if not is_stated(subclaim.measure(breach.left))]

    def rows(self, model: list[int]) -> Rows:
        true = set(model)
        return [list(row) for row, literal in zip(self.members.rows, self.members.literals) if literal in true]

    def block(self, lemma: Lemma) -> list[list[int]]:
        self.blocked.append(lemma)
        return list(self._clauses.against(lemma))

    def block_table(self, rows: Rows) -> list[list[int]]:
        """Clauses that this table breaks; none if it meets the subclaim."""
        for breach in self._breaches:
            if meets(rows, Claim((breach,)), (), self.budget):
                return self.block(self._lemma([self.members.number[tuple(row)] for row in rows], breach))
        return []

    def _lemma(self, concepts: list[int], breach: Comparison) -> Lemma:
        """Generalises a class that breaks a bound, so that its lemma rules out more.

        If its value is too large, concepts are dropped while it stays so. If it is too small, concepts are added.
        """
        claim, is_too_large = Claim((breach,)), breach.relation == ">"
        start = set(concepts)
        movable = [c for c in range(len(self.members.rows)) if (c in start) == is_too_large]
        self.random.shuffle(movable)

        def still_breaks(moved: list[int]) -> bool:
            changed = start.symmetric_difference(moved)
            return bool(changed) and quickly_meets(self._rows_of(sorted(changed)), claim, (), self.budget)

        concepts = sorted(start.symmetric_difference(greedy_subset(movable, still_breaks)))
        width = len(concepts) if is_too_large else len(self.members.rows) - len(concepts)
        claims = claims_that_settle(self._rows_of(concepts), claim, self.budget) if self.certify else []
        return {
            "measure": breach.left,
            "value": "too large" if is_too_large else "too small",
            "concepts": concepts,
            "images": max(1, min(MAX_IMAGES, LITERALS_PER_LEMMA // max(1, width))),
            "claims": [each for each in claims if (each["relation"] == ">=") == is_too_large],
        }

    def _rows_of(self, concepts: list[int]) -> Rows:
        return [list(self.members.rows[c]) for c in concepts]

    def block_images(self, total: int) -> Iterator[list[int]]:
        """There is nothing to add, since a lemma's clauses include its symmetric images."""
        return iter(())

    def split_candidates(self, assumed: list[int]) -> list[int]:
        """The variables in order, for cube-and-conquer. Symmetry breaking constrains the first ones most."""
        return [variable for variable in dict.fromkeys(self.members.literals) if variable not in map(abs, assumed)]
