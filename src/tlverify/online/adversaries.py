"""The built-in adversaries: those of the transductive game, then those that draw points from smooth distributions."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, permutations, product, repeat
from random import Random
from typing import Any

from ..checker.measures.trees import LevelLittlestone
from ..estimates.distributions import base_measure, concentrated, smooth_distribution
from ..proving.prover import Prover
from ..proving.results import result_of
from ..proving.schedule import settle
from ..runtime.errors import InputError
from ..tables import Column, label_key
from .experts import codes_of, distances_from
from .game import Game, Guarantee, Number, Setting
from .values import GameValues
from .version_spaces import Position, game_on, padded
from .work import Wanted

MAX_K = 1000


class BuiltInAdversary:
    """An `Adversary` that may know what it forces from every learner."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    def column(self, point: str) -> Column:
        return self.setting.table.columns[self.setting.table.point(point)]

    def forces(self) -> Guarantee | None:
        return None


class Tree(BuiltInAdversary):
    """Plays a witness of B_T, and at each branching goes where the learner stands to lose most."""

    randomized = False

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.chosen: tuple[str, ...] | None = None
        self.studied: tuple[str, ...] | None = None

    def start(self, game: Game, random: Random) -> Sequence[str]:
        setting = self.setting
        if game.sequence is None and self.chosen is None:
            self.chosen = self._worst_sequence()
        sequence = game.sequence or self.chosen or ()
        if sequence != self.studied:
            self.root = game_on(setting.table, list(map(setting.table.point, sequence)), setting.budget.tick)
            self.studied = sequence
        self.node, self.round, self.random, self.hedged = self.root, 0, random, False
        return sequence

    def _worst_sequence(self) -> tuple[str, ...]:
        setting = self.setting
        optimum = GameValues(setting.source, [setting.horizon], Wanted(self.randomized), "auto", certify=False)
        optimum.solve(setting.budget.within(setting.budget.remaining / 2), for_bounds=False)
        (result,) = optimum.results("the time limit was reached")
        if (result.randomized if self.randomized else result.deterministic) is None:
            setting.caveat = "the search for the worst sequence ran out of time, so a worse one may exist"
        return tuple(result.randomized_sequence if self.randomized else result.sequence)

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        column, code = self.column(point), self.column(point).code(self.node.concept)
        if self.node.round == self.round:
            self.hedged |= len(prediction) > 1
            code = self.choose({code: 1 - prediction.get(column.labels[code], 0) for code in self.node.children})
            self.node = self.node.children[code]
        self.round += 1
        return column.labels[code]

    def choose(self, costs: dict[int, Number]) -> int:
        children = self.node.children
        return max(costs, key=lambda code: (costs[code] + self.worth(children[code]), costs[code]))

    def worth(self, node: Position) -> Number:
        return node.rank

    def forces(self) -> Guarantee | None:
        if self.hedged:
            return Guarantee("mistakes", Fraction(self.root.rank, 2), "b(C, sequence) / 2")
        return Guarantee("mistakes", self.root.rank, "b(C, sequence)")


class Coins(Tree):
    """Plays the same witness by fair coins, without looking at the learner."""

    def choose(self, costs: dict[int, Number]) -> int:
        children = self.node.children
        first, second = sorted(children, key=lambda code: -children[code].rank)[:2]
        return first if children[first].rank > children[second].rank else self.random.choice([first, second])

    def forces(self) -> Guarantee | None:
        return Guarantee("mistakes", Fraction(self.root.rank, 2), "b(C, sequence) / 2", on_average=True)


class Optimal(Tree):
    """The adversary that forces M* expected mistakes from every learner."""

    randomized = True

    def worth(self, node: Position) -> Number:
        return node.expected

    def forces(self) -> Guarantee | None:
        return Guarantee("mistakes", self.root.expected, "M*(C, sequence)")


class Target(BuiltInAdversary):
    """Labels by one concept, the user's or a random one. Noise puts another label in place of its own."""

    def start(self, game: Game, random: Random) -> Sequence[str] | None:
        setting, self.random = self.setting, random
        self.concept = random.randrange(setting.table.size) if setting.concept is None else setting.concept
        return game.sequence or self.points(game)

    def points(self, game: Game) -> Sequence[str] | None:
        return None

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        column = self.column(point)
        labels, code = column.labels, column.code(self.concept)
        if not self.setting.noise or self.random.random() >= self.setting.noise:
            return labels[code]
        if len(labels) > 1:
            return labels[(code + self.random.randrange(1, len(labels))) % len(labels)]
        others = [y for y in self.setting.source.labels if label_key(y) != label_key(labels[code])]
        return self.random.choice(others or labels)


class Shuffled(Target):
    """Like `Target`, but it passes through the points in random orders."""

    def points(self, game: Game) -> Sequence[str]:
        sequence: list[str] = []
        while len(sequence) < game.horizon:
            sequence += self.random.sample(game.points, min(len(game.points), game.horizon - len(sequence)))
        return sequence


class Blocks(BuiltInAdversary):
    """Repeats each point of a D witness with labels by fair coins, and descends by each block's majority."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        if setting.sequence is not None or setting.sigma is not None:
            raise InputError("the adversary blocks chooses its own points; give it only a horizon")
        prover, measure = Prover(setting.source, "auto", certify=False), LevelLittlestone()
        settle(prover, [measure], setting.budget.within(setting.budget.remaining / 2))
        if prover.lower(measure) < min(prover.upper(measure), setting.horizon):
            setting.caveat = "the search for D ran out of time, so longer witnesses may force more regret"
        self.witness = result_of(prover, measure, None).witness["root"]
        self.depth = min(prover.lower(measure), setting.horizon)
        self.length = (setting.horizon // self.depth - 1) | 1 if self.depth else 0  # the largest odd one that fits

    def start(self, game: Game, random: Random) -> Sequence[str]:
        self.labels: list[Any] = []
        node, sequence = self.witness, []
        for _ in range(self.depth):
            coins = [random.randrange(2) for _ in range(self.length)]
            sequence += [self.setting.table.point(node["point"])] * self.length
            self.labels += [node["children"][coin]["label"] for coin in coins]
            node = node["children"][2 * sum(coins) > self.length]
        while "children" in node:
            node = node["children"][0]
        self.concept, self.game = node["concept"], game
        self.labels.reverse()
        return self.setting.named(padded(self.setting.table, sequence, game.horizon))

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        return self.labels.pop() if self.labels else self.game.label(self.concept, point)

    def forces(self) -> Guarantee | None:
        reason = f"d sqrt(k / 8) with d = {self.depth} blocks of k = {self.length}"
        return Guarantee("regret", self.depth * math.sqrt(self.length / 8), reason, on_average=True)


class Script:
    """Gives labels that were settled beforehand."""

    def __init__(self, labels: Sequence[Any]) -> None:
        self.labels = labels

    def start(self, game: Game, random: Random) -> None:
        self.round = 0

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        self.round += 1
        return self.labels[self.round - 1]


class PointSampler:
    def __init__(self, points: Sequence[str], masses: Sequence[Fraction]) -> None:
        self.support = [point for point, mass in zip(points, masses) if mass]
        self.totals = list(accumulate(float(mass) for mass in masses if mass))

    def draw(self, random: Random) -> str:
        return random.choices(self.support, cum_weights=self.totals)[0]


def samplers(setting: Setting, distribution: Any) -> list[PointSampler]:
    """A sampler for each round, from the user's distributions. The default is the class's own measure."""
    if distribution is None:
        return [PointSampler(setting.points, base_measure(setting.source))] * setting.horizon
    if isinstance(distribution, Iterable) and not isinstance(distribution, str | Mapping):
        distribution = list(distribution)
    first = distribution[0] if isinstance(distribution, list) and distribution else None
    if isinstance(first, str) or not isinstance(first, Iterable):
        masses = smooth_distribution(setting.source, distribution, setting.sigma)
        return [PointSampler(setting.points, masses)] * setting.horizon
    if len(distribution) != setting.horizon:
        raise InputError(
            f"there are {len(distribution)} distributions for {setting.horizon} rounds; give one, or one for each round"
        )
    made = []
    for t, nu in enumerate(distribution, 1):
        try:
            made.append(PointSampler(setting.points, smooth_distribution(setting.source, nu, setting.sigma)))
        except InputError as error:
            raise InputError(f"round {t}: {error}") from None
    return made


class Concentrated(Target):
    """Draws as few points as sigma allows: those that separate its concept from the concepts nearest to it."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._last: tuple[int, PointSampler] | None = None

    def points(self, game: Game) -> Sequence[str]:
        if self._last is None or self._last[0] != self.concept:
            masses = concentrated(self.setting.source, game.sigma, self._hardest_first(), self.setting.budget.tick)
            self._last = self.concept, PointSampler(game.points, masses)
        return [self._last[1].draw(self.random) for _ in range(game.horizon)]

    def _hardest_first(self) -> list[int]:
        distances, nearest = distances_from(self.setting, self.concept), []
        for column in self.setting.table.columns:
            codes = codes_of(column)
            nearest.append(distances[codes != codes[self.concept]].min(initial=math.inf))
        return sorted(range(len(nearest)), key=nearest.__getitem__)


class Hard(BuiltInAdversary):
    """Draws uniformly, and labels by the concept of smoothed(k) whose sequence is the first k draws, with random bits.

    It works out that concept's labels itself, so it needs no table.
    """

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.k = math.isqrt(len(setting.points))
        if setting.concept_class is not None:
            self._require_every_concept()
            smooth_distribution(setting.concept_class, [1] * len(setting.points), setting.sigma)
        if setting.horizon < self.k:
            raise InputError(f"the adversary hard needs at least k = {self.k} rounds; raise the horizon")

    def _require_every_concept(self) -> None:
        """Its bound needs each concept that it may pick to be in the class."""
        table, k = self.setting.table, self.k
        if k and k * k == len(table.columns) and table.size >= math.perm(k * k, k) << k:
            rows = {tuple(map(label_key, row)) for row in self.setting.source.rows}
            picks = product(permutations(range(k * k), k), map("".join, product("01", repeat=k)))
            if all(tuple(map(_labels(*pick).get, range(k * k), repeat("*"))) in rows for pick in picks):
                return
        raise InputError("the adversary hard plays only on the family smoothed; give that, or k in place of a class")

    def start(self, game: Game, random: Random) -> Sequence[str]:
        drawn = [random.randrange(self.k**2) for _ in range(game.horizon)]
        sequence = drawn[: self.k] if len(set(drawn[: self.k])) == self.k else range(self.k)
        labels = _labels(sequence, f"{random.getrandbits(self.k):0{self.k}b}")
        self.labels = {game.points[x]: label for x, label in labels.items()}
        return self.setting.named(drawn)

    def label(self, point: str, prediction: Mapping[Any, Any]) -> Any:
        return self.labels.get(point, "*")

    def forces(self) -> Guarantee | None:
        distinct = math.prod(1 - i / self.k**2 for i in range(self.k))
        reason = f"k / 2 times the chance of k = {self.k} distinct draws"
        return Guarantee("regret", distinct * self.k / 2, reason, on_average=True)


def _labels(sequence: Sequence[int], bits: str) -> dict[int, str]:
    """The labels other than * that the concept with this sequence and these bits gives."""
    name = ",".join(map(str, sequence))
    return {x: f"{name}:{bits[:t]}" for t, x in enumerate(sequence, 1)}
