"""The rounds and the scores of `play`, as text and as a plot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..model.phrases import aligned, counted, label_text, printable
from ..online.game import Guarantee, Number
from ..online.results import Play

MAX_ROUNDS_SHOWN = 300
MAX_LABEL_WIDTH = 40


def number(value: Number) -> str:
    """A fraction as it is while it is short, and otherwise a decimal."""
    if isinstance(value, float):
        return f"{value:.3f}".rstrip("0").rstrip(".")
    return str(value) if value.denominator < 10**12 else f"about {float(value):.6f}"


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
