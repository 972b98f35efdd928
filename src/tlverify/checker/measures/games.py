"""The measures that are values of games: SD, BL, MQ, EQ, and a game that a user defined."""

from __future__ import annotations

from typing import Any

from ..core.base import Runner, Tick, require
from ..core.definition import UNBOUNDED, Definition, Domain, Reduction, by_counting
from ..core.rules import ADVERSARY, LEARNER, ChosenLabel, RoundSketch, Rules, read_rules
from ..core.table import Table
from ..games.strategies import by_learner, forced_by
from .dimension import ALL_BUT_AGREEMENT, halving_bound


def _by_counting_if_finite(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    require(measure.counting_bounds(table)[1] < UNBOUNDED, "counting does not show that this game has a value")
    by_counting(measure, table, bound, evidence, runner)


class GameValue(Definition):
    """The cost that the adversary can force, and that the learner can keep to."""

    rules: Rules
    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_proves = ">="
    witness_kinds = ("adversary",)
    refuters = {"counting": _by_counting_if_finite, "learner": by_learner}

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return forced_by(self, table, witness, tick)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, table.size - 1 if self.rules.always_has_value else UNBOUNDED


class DefinedGame(GameValue):
    name = "a defined game"
    is_built_in = False

    def __init__(self, name: str, rules: Rules) -> None:
        super().__init__()
        self.name, self.rules = name, rules
        if not rules.ignores_constant_points:
            self.ignores = ALL_BUT_AGREEMENT - {Reduction.TWINS}


def game_in(claim: dict[str, Any]) -> DefinedGame:
    return DefinedGame(claim["dimension"], read_rules(claim["game"]))


class BuiltInGame(GameValue):
    takes_lower_relations = True

    def __init_subclass__(cls) -> None:
        if "sketch" in vars(cls):
            cls.sketch(g := RoundSketch())
            cls.rules = read_rules(g.written)

    @staticmethod
    def sketch(g: RoundSketch) -> None:
        """Describes one round, as a user's function would."""


class SelfDirected(BuiltInGame):
    name = "SD"

    @staticmethod
    def sketch(g: RoundSketch) -> None:
        x = g.point(by=LEARNER)
        guess, truth = g.label(x, by=LEARNER), g.label(x, by=ADVERSARY)
        g.reply(gives=[truth, guess], cost=0)
        g.reply(gives=[truth], avoids=[guess], cost=1)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, halving_bound(table)


class BanditLittlestone(BuiltInGame):
    name = "BL"

    @staticmethod
    def sketch(g: RoundSketch) -> None:
        guess = g.label(g.point(by=ADVERSARY), by=LEARNER)
        g.reply(gives=[guess], cost=0)
        g.reply(avoids=[guess], cost=1)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        """If the learner guesses the most common label, each mistake removes at least its share of the concepts."""
        left, mistakes = table.size, 0
        while left > 1:
            left, mistakes = left * (table.most_labels - 1) // table.most_labels, mistakes + 1
        return 0, mistakes


class QueryGame(BuiltInGame):
    """Each costly round removes a concept, and settles the label of a further point."""

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(table.size - 1, len(table.essential))


class MembershipQueries(QueryGame):
    name = "MQ"

    @staticmethod
    def sketch(g: RoundSketch) -> None:
        truth = g.label(g.point(by=LEARNER), by=ADVERSARY)
        g.reply(gives=[truth], cost=1)


class EquivalenceQueries(QueryGame):
    name = "EQ"

    @staticmethod
    def sketch(g: RoundSketch) -> None:
        h, x = g.concept(by=LEARNER), g.point(by=ADVERSARY)
        truth = g.label(x, by=ADVERSARY)
        g.reply(gives=[truth], avoids=[ChosenLabel(h, x)], cost=1)
