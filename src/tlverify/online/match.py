"""One call of `play`: it reads the players, the options and any labelled stream, and then runs the trials."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Callable, Iterable
from fractions import Fraction
from random import Random
from typing import Any

from ..checker.measures.transductive import MAX_HORIZON
from ..estimates.distributions import smoothness
from ..model.arguments import exact_fraction, sequence_of
from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget
from ..runtime.errors import InputError, Rejected, Unreadable, as_input_error, brief, suggestion
from ..runtime.files import PathLike, parse_json, read_file
from ..tables import Column, Table, label_key
from ..tables.labels import plain_label
from . import adversaries, experts, learners, minimax
from .game import Adversary, Learner, Setting, Trial, require_length, require_points, whole_number
from .referee import WorstCase, run_game
from .results import Play, Scoreboard
from .version_spaces import padded

LEARNERS: dict[str, Callable[[Setting], Learner]] = {
    "branching": learners.Branching, "shattering": learners.Shattering, "conservative": learners.Conservative,
    "randomized": learners.Randomized, "halving": learners.Halving, "soa": learners.StandardOptimal,
    "agnostic": experts.Agnostic, "minimax": minimax.MinimaxLearner, "cover": experts.Cover,
}  # fmt: skip
OPPONENTS: dict[str, Callable[[Setting], Adversary]] = {
    "tree": adversaries.Tree, "coins": adversaries.Coins, "optimal": adversaries.Optimal,
    "concept": adversaries.Target, "random": adversaries.Shuffled, "blocks": adversaries.Blocks,
    "minimax": minimax.MinimaxAdversary, "stream": lambda setting: adversaries.Script(setting.labels or ()),
    "concentrated": adversaries.Concentrated, "hard": adversaries.Hard,
}  # fmt: skip
SEARCHES = ("worst", "worst-agnostic")
ADVERSARIES = (*OPPONENTS, *SEARCHES)
DRAW_THEIR_OWN = ("concentrated", "hard")
# The options that only some players read, and those that some players cannot do without.
READ_BY = {
    "concept": ("concept", "concentrated"), "noise": ("concept", "random", "concentrated"), "stream": ("stream",),
    "k": ("hard",), "eps": ("cover",),
}  # fmt: skip
NEEDED_BY = {"concept": "concept", "stream": "stream", "concentrated": "sigma"}


def read_stream(table: Table, stream: Any) -> tuple[list[int], list[Any]]:
    """The points and the labels. A label need not be one that any concept gives."""
    from_file = isinstance(stream, str | os.PathLike)
    points, labels, names = [], [], set(table.points)
    for place, name, label in _lines(stream) if from_file else _pairs(stream):
        try:
            points.append(table.point(name if name in names else name.strip()))
        except Rejected as error:
            raise InputError(f"{place}: {error}; {suggestion(name, table.points)}") from None
        with as_input_error(place):
            labels.append(_label(table.columns[points[-1]], label) if from_file else plain_label(label))
    if not points:
        raise InputError("the stream has no rounds; give a point and a label for each")
    return points, labels


def _pairs(stream: Any) -> Iterable[tuple[str, str, Any]]:
    if not isinstance(stream, Iterable):
        raise InputError(f"a stream is the path of a CSV file or a list of (point, label) pairs, not {brief(stream)}")
    for t, pair in enumerate(stream, 1):
        if isinstance(pair, str) or not isinstance(pair, Iterable) or len(cells := list(pair)) != 2:
            raise InputError(f"round {t} of the stream must be a pair (point, label), not {brief(pair)}")
        yield f"round {t} of the stream", str(cells[0]), cells[1]


def _lines(path: PathLike) -> Iterable[tuple[str, str, Any]]:
    try:
        text = read_file(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as a UTF-8 CSV file") from None
    first_line = text.lstrip().partition("\n")[0]
    delimiter = next((mark for mark in "\t,;" if mark in first_line), ",")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, row) for row in reader if any(map(str.strip, row))]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}; check its quotes") from None
    heading = [cell.strip().lower() for cell in rows[0][1]] if rows else []
    if headed := "point" in heading and "label" in heading:
        width, point, label = len(heading), heading.index("point"), heading.index("label")
    else:
        width, point, label = 2, 0, 1
    for line, row in rows[headed:]:
        if len(row) != width or not row[label].strip():
            wanted = f"{width} cells with a label" if headed else "a point and a label, or a heading that names them"
            raise InputError(f"{path}, line {line}: found {brief(row)}; give {wanted}")
        yield f"{path}, line {line}", row[point], row[label]


def _label(column: Column, cell: str) -> Any:
    """The label at this point that the cell spells; else what it would be in JSON; else the text."""
    text = cell.strip()
    for spelling in (cell, text):
        if label_key(spelling) in column.code_of:
            return spelling
    try:
        return plain_label(parse_json(text.lower() if text.lower() in ("true", "false") else text))
    except (Rejected, Unreadable):
        return text


def seated(player: Any, role: str, names: Iterable[str], protocol: type) -> Any:
    if isinstance(player, str):
        if player.lower() not in names:
            raise InputError(f"{brief(player)} is not a built-in {role}; {suggestion(player, names)}")
        return player.lower()
    methods = [name for name in vars(protocol) if not name.startswith("_")]
    if missing := [name for name in methods if not callable(getattr(player, name, None))]:
        raise InputError(f"the {role} {brief(player)} has no method {missing[0]}; it needs {', '.join(methods)}")
    return player() if isinstance(player, type) else player


def require_fitting(given: dict[str, Any], learner: Any, adversary: Any) -> None:
    name = adversary if isinstance(adversary, str) else None
    for option, readers in READ_BY.items():
        role, player = ("learner", learner) if option == "eps" else ("adversary", adversary)
        if option in given and not (isinstance(player, str) and player in readers):
            raise InputError(f"the option {option} is for the {role} {' or '.join(readers)}; choose that, or drop it")
    if name in NEEDED_BY and NEEDED_BY[name] not in given:
        raise InputError(f"the adversary {name} needs the option {NEEDED_BY[name]}; give it")
    if "distribution" in given and "sigma" not in given:
        raise InputError("a distribution is for a smoothed game; give sigma too")
    drawn = "distribution" if name in DRAW_THEIR_OWN else "sigma"
    sources = [f"the option {option}" for option in ("sequence", "stream", drawn) if option in given]
    sources += [f"the adversary {name}"] * (name in DRAW_THEIR_OWN)
    if len(sources) > 1:
        raise InputError(f"{sources[0]} and {sources[1]} both settle the points; drop one")


def setting_of(
    source: ConceptClass | None, adversary: Any, horizon: int | None, given: dict[str, Any], budget: Budget
) -> Setting:
    if (source is None) != ("k" in given):
        raise InputError("give a class; or, for the adversary hard alone, k in place of a class")
    if source is None:
        k = whole_number(given["k"], "k", 1, adversaries.MAX_K)
        setting = Setting(None, [f"x{i}" for i in range(k * k)], k * k, None, budget)
    else:
        setting = Setting(source, source.points, len(source.points), None, budget)
    if "sequence" in given:
        setting.sequence = setting.named(list(sequence_of(setting.table, given["sequence"])))
    if horizon is not None:
        setting.horizon = whole_number(horizon, "the horizon", 0, MAX_HORIZON)
    if "stream" in given:
        points, setting.labels = read_stream(setting.table, given["stream"])
        setting.sequence = setting.named(points[:horizon])
    if setting.sequence is not None:
        require_length(len(setting.sequence), horizon)
        setting.horizon = len(setting.sequence)
    require_points(setting.points, setting.horizon)
    if "sigma" in given or adversary == "hard":
        setting.sigma = smoothness(given.get("sigma", 1))
        require_points(setting.points, 1)
    if "concept" in given:
        try:
            setting.concept = setting.table.concept(str(given["concept"]))
        except Rejected as error:
            raise InputError(f"{error}; {suggestion(given['concept'], setting.table.concepts)}") from None
    setting.noise = exact_fraction(given.get("noise", Fraction(0)), "the noise")
    if setting.noise > 1:
        raise InputError(f"the noise is a probability, from 0 to 1, not {given['noise']}")
    setting.eps = exact_fraction(given["eps"], "eps") if "eps" in given else None
    return setting


class Match:
    """All the trials of one call."""

    def __init__(self, setting: Setting, learner: Any, adversary: Any, seed: int) -> None:
        self.setting, self.learner, self.adversary, self.seed = setting, learner, adversary, seed
        self.board, self.current = Scoreboard(), Trial()
        self.worst: WorstCase | None = None

    def run(self, trials: int, distribution: Any, every_sequence: bool) -> None:
        setting, name = self.setting, self.adversary if isinstance(self.adversary, str) else None
        drawn = setting.sigma is not None and name not in DRAW_THEIR_OWN
        samplers = adversaries.samplers(setting, distribution) if drawn else []
        adversary = OPPONENTS[name](setting) if name in OPPONENTS else self.adversary
        learner = LEARNERS[self.learner](setting) if isinstance(self.learner, str) else self.learner
        sequence = setting.sequence
        if name in SEARCHES:
            self.worst = WorstCase(setting, learner, any_labels=name == "worst-agnostic")
            if sequence is None and not every_sequence:
                sequence = setting.named(padded(setting.table, (), setting.horizon))
        for number in range(trials):
            setting.budget.tick()
            setting.budget.report(f"game {number + 1:,} of {trials:,}")
            seed, self.current = f"{self.seed}/{number}", Trial()
            if drawn:
                random = Random(f"{seed}/points")
                sequence = tuple(sampler.draw(random) for sampler in samplers)
            if self.worst and (drawn or number == 0):
                sequence, adversary = self.worst.search(sequence)
            run_game(setting, learner, adversary, sequence, seed, self.current)
            self.board.add(self.current)

    def outcome(self, stopped: str | None) -> Play:
        shown = self.board.first or (self.worst and self.worst.found) or self.current
        exact = self.worst is not None and self.board.trials > 0 and self.setting.sigma is None
        return Play(
            learner=self.learner if isinstance(self.learner, str) else type(self.learner).__name__,
            adversary=self.adversary if isinstance(self.adversary, str) else type(self.adversary).__name__,
            horizon=self.setting.horizon,
            sigma=self.setting.sigma,
            seed=self.seed,
            trials=self.board.trials,
            mistakes=shown.mistakes,
            expected_mistakes=shown.expected_mistakes,
            best_concept=shown.best_concept,
            best_mistakes=shown.best_mistakes,
            worst_case=shown.expected_regret if exact else None,
            means=self.board.means(),
            bound=self.board.bound or shown.bound,
            forced=self.board.forced,
            stopped=stopped,
            rounds=shown.rounds,
            curves=self.board.curves(),
            concept_class=self.setting.concept_class,
        )
