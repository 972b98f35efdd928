"""The values of the transductive game under bandit feedback, for a randomized learner, and against any labels.

Each has two forms: on exactly one sequence, and on the worst sequence of a given length, the horizon.
With full feedback and a deterministic learner, those are b_seq and B_T in trees.py.
"""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from typing import Any, ClassVar

from ..core.base import Rejected, Runner, Tick, TooLarge, brief, fields, integer, require
from ..core.definition import Definition, Domain, Value, by_counting
from ..core.table import Table
from ..refuters.sequences import (
    BanditWalk,
    RandomizedWalk,
    RegretWalk,
    SequenceWalk,
    expected_by_counting,
    require_no_better,
)
from ..witnesses.trees import read_sequence
from .dimension import ALL_BUT_AGREEMENT
from .trees import ALL_BUT_THE_POINTS, BranchingAtDepth

MAX_HORIZON = 1_000_000
MAX_DIGITS = 40_000


def quotient(text: Any) -> Fraction:
    """Reads what `value_text` wrote."""
    parts = re.fullmatch(r"([0-9]+)(?:/([1-9][0-9]*))?", text) if isinstance(text, str) else None
    if parts is None:
        raise Rejected(f'the bound must be a fraction in quotes, such as "19/16" or "2", not {brief(text)}')
    if len(text) > MAX_DIGITS:
        raise TooLarge(f"a bound has more than the limit of {MAX_DIGITS:,} digits")
    return Fraction(int(Decimal(parts[1])), int(Decimal(parts[2] or 1)))


class TransductiveValue(Definition):
    """A sequence is a witness of what the game on it is worth."""

    domain = Domain.TOTAL
    witness_proves = ">="
    witness_kinds = ("sequence",)
    walk_kind: ClassVar[type[SequenceWalk]]

    @property
    def horizon(self) -> int:
        return len(self.arguments["sequence"]) if "sequence" in self.arguments else int(self.arguments["horizon"])

    def read_bound(self, written: Any) -> Value:
        return quotient(written) if self.takes_fractions else super().read_bound(written)

    def walk(self, table: Table, bound: Value = 0) -> SequenceWalk:
        return self.walk_kind(table, self, self.horizon, bound)


class _Bandit(TransductiveValue):
    """The fewest mistakes that a deterministic learner can promise, if it hears only whether each guess was right."""

    walk_kind = BanditWalk

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(self.horizon, table.size - 1)


class _Randomized(TransductiveValue):
    """M*: the fewest expected mistakes that a randomized learner can promise."""

    walk_kind = RandomizedWalk
    takes_fractions = True

    def counting_bounds(self, table: Table) -> tuple[Value, Value]:
        return Fraction(0), expected_by_counting(table.size, min(self.horizon, len(table.essential)), table.most_labels)


class _Regret(TransductiveValue):
    """R_T: the least expected regret that a randomized learner can promise, against labels that the class gives."""

    walk_kind = RegretWalk
    takes_fractions = True

    def counting_bounds(self, table: Table) -> tuple[Value, Value]:
        """The regret of guessing at random, and that of exponential weights over the concepts (Lemma 9)."""
        by_guessing = self.horizon * (1 - Fraction(1, max(1, table.most_labels)))
        by_weights = Fraction(isqrt(35 * self.horizon * (table.size - 1).bit_length()) + 1, 10)
        return Fraction(0), min(by_guessing, by_weights)


def _by_cases(measure: Any, table: Table, bound: Value, evidence: Any, runner: Runner) -> None:
    require_no_better(measure.walk(table, bound), evidence, runner)


def _read_horizon(table: Table, value: Any) -> int:
    return integer(value, "the horizon", 0, MAX_HORIZON)


class AtHorizon(TransductiveValue):
    parameters = {"horizon": _read_horizon}
    ignores = ALL_BUT_AGREEMENT
    refuters = {"counting": by_counting, "cases": _by_cases}

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> Value:
        sequence = read_sequence(table, fields(witness, "the witness", ["kind", "sequence"])["sequence"])
        require(len(sequence) <= self.horizon, f"the witness has {len(sequence)} rounds, more than {self.horizon}")
        return self.walk(table).value(sequence, tick)

    def qualifier(self, table: Table) -> str:
        return f" at horizon {self.horizon}"


def _by_induction(measure: Any, table: Table, bound: Value, evidence: Any, runner: Runner) -> None:
    fields(evidence, "the evidence", ["kind"])
    value = measure.walk(table).value(measure.arguments["sequence"], runner.tick)
    require(value <= bound, "the game on this sequence is worth more than the bound")


class OnSequence(TransductiveValue):
    """A witness may stop early, as a further round never lowers the value."""

    parameters = {"sequence": read_sequence}
    ignores = ALL_BUT_THE_POINTS
    refuters = {"counting": by_counting, "induction": _by_induction}

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> Value:
        sequence = read_sequence(table, fields(witness, "the witness", ["kind", "sequence"])["sequence"])
        require(self.arguments["sequence"][: len(sequence)] == sequence, "the witness does not begin the sequence")
        return self.walk(table).value(sequence, tick)

    def qualifier(self, table: Table) -> str:
        return f" on exactly the sequence {[table.points[x] for x in self.arguments['sequence']]}"


class BanditAtHorizon(_Bandit, AtHorizon):
    """With two labels a point, a wrong guess gives the label away. The measure is then B_T, and has its evidence."""

    name = "bandit"

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        if table.binary:
            return BranchingAtDepth(depth=self.horizon).counting_bounds(table)
        return super().counting_bounds(table)

    def refute(self, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        if table.binary:
            BranchingAtDepth(depth=self.horizon).refute(table, bound, evidence, runner)
        else:
            super().refute(table, bound, evidence, runner)


class RandomizedAtHorizon(_Randomized, AtHorizon):
    name = "randomized"


class RegretAtHorizon(_Regret, AtHorizon):
    name = "regret"


class BanditOnSequence(_Bandit, OnSequence):
    name = "bandit_seq"


class RandomizedOnSequence(_Randomized, OnSequence):
    name = "randomized_seq"


class RegretOnSequence(_Regret, OnSequence):
    name = "regret_seq"
