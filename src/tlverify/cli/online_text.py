"""Optimal mistakes and games, as text and as plots."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..model.phrases import aligned, counted, label_text, printable
from ..online.game import Guarantee, Number
from ..online.results import Mistakes, Play

MAX_ROUNDS_SHOWN = 300
MAX_POINTS_SHOWN = 16
MAX_LABEL_WIDTH = 40


def number(value: Number) -> str:
    """A fraction as it is while it is short, and otherwise a decimal."""
    if isinstance(value, float):
        return f"{value:.3f}".rstrip("0").rstrip(".")
    return str(value) if value.denominator < 10**12 else f"about {float(value):.6f}"


def _between(low: Number, high: Number) -> str:
    if low == high:
        return number(low)
    if max(Fraction(end).denominator for end in (low, high)) > 1000:
        low, high = math.floor(low * 1000) / 1000, math.ceil(high * 1000) / 1000
    return f"{number(low)}..{number(high)}"


def _points(sequence: list[str]) -> str:
    return ",".join(sequence[:MAX_POINTS_SHOWN]) + (",..." if len(sequence) > MAX_POINTS_SHOWN else "")


def _status(row: Mistakes) -> str:
    return "certified" if row.certified else "open" if row.deterministic is None else "not certified"


def _paper_upper(row: Mistakes) -> str:
    return number(math.ceil(row.bounds["upper"] * 100) / 100)


def _list_mistakes_text(rows: list[Mistakes]) -> str:
    lines: list[Sequence[object]] = [("T", "deterministic", "status", "sequence")]
    lines += [(row.horizon, _between(row.lower, row.upper), _status(row), _points(row.sequence)) for row in rows]
    k, bounds = rows[0].list_size, rows[0].bounds
    dimensions = f"D@{k} = {_between(*bounds['D'])} and B@{k} = {_between(*bounds['B'])}"
    return f"{aligned(lines)}\n\nThe learner answers with {k} labels. {dimensions}."


def mistakes_text(rows: list[Mistakes]) -> str:
    if rows[0].list_size > 1:
        return _list_mistakes_text(rows)
    bounds = rows[0].bounds
    dimensions = f"The paper's bounds rest on D = {_between(*bounds['D'])} and B = {_between(*bounds['B'])}."
    if len(rows) > 1:
        lines: list[Sequence[object]] = [("T", "deterministic", "status", "paper's bounds", "randomized", "sequence")]
        for row in rows:
            paper = f"{row.bounds['lower']} to {_paper_upper(row)}"
            expected = _between(row.randomized_lower, row.randomized_upper)
            value = _between(row.lower, row.upper)
            lines.append((row.horizon, value, _status(row), paper, expected, _points(row.sequence)))
        return f"{aligned(lines)}\n\n{dimensions}"
    (row,) = rows
    lower, upper = bounds["lower"], _paper_upper(row)
    paper, halved = [f"at most {upper}" if lower is None else f"{Fraction(lower, by)} to {upper}" for by in (1, 2)]
    expected, status = (
        _between(row.randomized_lower, row.randomized_upper),
        "open" if row.randomized is None else "exact",
    )
    lines = [
        ("learner", "mistakes", "status", "paper's bounds", "sequence" if row.fixed_sequence else "worst sequence"),
        ("deterministic", _between(row.lower, row.upper), _status(row), paper, _points(row.sequence)),
        ("randomized", expected, status, halved, _points(row.randomized_sequence)),
    ]
    return f"{aligned(lines)}\n\nT = {row.horizon}. {dimensions}"


def play_text(result: Play) -> str:
    smoothed = "" if result.sigma is None else f", smoothed with sigma = {result.sigma}"
    heading = printable(f"{result.learner} against {result.adversary}, {counted(result.horizon, 'round')}{smoothed}")
    parts = [heading, _transcript(result) if result.rounds else "", _scores(result), _means(result), _proved(result)]
    return "\n\n".join(filter(None, parts))


def _short(label: Any) -> str:
    text = label_text(label)
    half = MAX_LABEL_WIDTH // 2
    return text if len(text) <= MAX_LABEL_WIDTH else f"{text[: half - 3]}...{text[-half:]}"


def _randomizes(result: Play) -> bool:
    in_other_games = result.means.get("mistakes") != result.means.get("expected_mistakes")
    return in_other_games or any(played.chance != played.mistake for played in result.rounds)


def _transcript(result: Play) -> str:
    width = 6 if _randomizes(result) else 5
    lines: list[Sequence[object]] = [("round", "point", "prediction", "label", "mistake", "chance")[:width]]
    for t, played in enumerate(result.rounds[:MAX_ROUNDS_SHOWN], 1):
        labels = _short(played.prediction), _short(played.label)
        lines.append((t, played.point, *labels, "yes" if played.mistake else "", number(played.chance))[:width])
    hidden = len(result.rounds) - MAX_ROUNDS_SHOWN
    return aligned(lines) + (
        f"\n... and {counted(hidden, 'more round')} (--json prints them all)" if hidden > 0 else ""
    )


def _scores(result: Play) -> str:
    def expected(value: Number) -> str:
        return f" (expected: {number(value)})" if _randomizes(result) else ""

    lines = [("mistakes", f"{result.mistakes}{expected(result.expected_mistakes)}")]
    if result.best_concept is not None:
        lines.append(("best concept", f"{result.best_concept}, with {counted(result.best_mistakes, 'mistake')}"))
    if result.best_mistakes or any(proved and proved.quantity == "regret" for proved in (result.bound, result.forced)):
        lines.append(("regret", f"{result.regret}{expected(result.expected_regret)}"))
    if result.worst_case is not None:
        lines.append(("worst case", f"{number(result.worst_case)}, and no game is worse"))
    if not result.trials:
        whole = len(result.rounds) == result.horizon
        lines.append(("unfinished", "the worst game so far" if whole else f"{len(result.rounds)} rounds were played"))
    return aligned(lines)


def _means(result: Play) -> str:
    if not result.means:
        return ""
    lines = [(f"over {counted(result.trials, 'game')}", "mean", "95% interval")]
    first_names = {mean: name for name, mean in reversed(result.means.items())}  # equal rows say nothing new
    for name, mean in result.means.items():
        if first_names[mean] == name:
            lines.append((name.replace("_", " "), f"{mean.mean:.3f}", f"{mean.low:.3f} to {mean.high:.3f}"))
    return aligned(lines)


def _proved(result: Play) -> str:
    def line(owner: str, sign: str, proved: Guarantee) -> tuple[str, str]:
        quantity = f"{'expected ' * (proved.on_average or _randomizes(result))}{proved.quantity}"
        average = " on average over its coins" * proved.on_average
        return owner, f"{quantity} {sign} {number(proved.value)}{average}: {proved.reason}"

    sides = [("learner's bound", "<=", result.bound), ("adversary forces", ">=", result.forced)]
    return aligned([line(owner, sign, proved) for owner, sign, proved in sides if proved])


def plot_mistakes(path: str, rows: list[Mistakes], title: str) -> None:
    from ..figures.plots import line_plot

    values: dict[str, list[Any]] = {
        "deterministic": [row.deterministic for row in rows],
        "randomized, expected": [row.randomized for row in rows],
        "paper's upper bound": [row.bounds["upper"] for row in rows],
        "paper's lower bound, deterministic": [row.bounds["lower"] for row in rows],
    }
    if rows[0].list_size > 1:
        values = {f"deterministic, lists of {rows[0].list_size}": values["deterministic"]}
    if any(row.deterministic is None for row in rows):
        values["deterministic: lower bound reached"] = [row.lower for row in rows]
    if rows[0].list_size == 1 and any(row.randomized is None for row in rows):
        values["randomized: lower bound reached"] = [row.randomized_lower for row in rows]
    horizons = [row.horizon for row in rows]
    series = {label: (horizons, ys) for label, ys in values.items() if any(y is not None for y in ys)}
    line_plot(path, series, "horizon T", "optimal mistakes", title)


def plot_play(path: str, result: Play, title: str) -> None:
    from ..figures.plots import line_plot

    rounds = range(result.horizon + 1)
    learner, best = ([0.0, *result.curves[name]] for name in ("learner", "best concept"))
    series: dict[str, tuple[Sequence[Any], Sequence[Any]]] = {"learner's mistakes": (rounds, learner)}
    if any(best):
        series["best concept's mistakes"] = rounds, best
        series["regret"] = rounds, [mine - its for mine, its in zip(learner, best)]
    tight = result.bound and result.forced and result.bound[:2] == result.forced[:2]
    sides = [("upper and lower", result.bound)] if tight else [("upper", result.bound), ("lower", result.forced)]
    for side, proved in sides:
        if proved:
            sense = "expected" if proved.on_average or _randomizes(result) else "final"
            label = f"{side} bound on {sense} {proved.quantity}"
            series[label] = (0, result.horizon), (proved.value, proved.value)
    ylabel = "total so far" + (f", mean of {result.trials:,} games" if result.trials > 1 else "")
    line_plot(path, series, "round", ylabel, f"{result.learner} against {result.adversary} on {title.split(': ')[0]}")
