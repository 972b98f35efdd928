"""The values of the transductive game, as a table and as a plot."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ..model.phrases import aligned
from ..online.game import Number
from ..online.results import Mistakes
from .play_text import number

MAX_POINTS_SHOWN = 16

Lines = list[Sequence[object]]


def _between(low: Any, high: Any) -> str:
    if low == high:
        return number(low)
    if max(Fraction(end).denominator for end in (low, high)) > 1000:
        low, high = math.floor(low * 1000) / 1000, math.ceil(high * 1000) / 1000
    return f"{number(low)}..{number(high)}"


def _points(sequence: list[str] | None) -> str:
    points = sequence or []
    return ",".join(points[:MAX_POINTS_SHOWN]) + (",..." if len(points) > MAX_POINTS_SHOWN else "")


def _cells(low: Any, high: Any, certified: bool) -> tuple[str, str]:
    """The value and its status."""
    return _between(low, high), "certified" if certified else "open" if low < high else "not certified"


def _deterministic(row: Mistakes) -> tuple[str, str]:
    return _cells(row.lower, row.upper, row.certified)


def _randomized(row: Mistakes) -> tuple[str, str]:
    return _cells(row.randomized_lower, row.randomized_upper, row.randomized_certified)


def _regret(row: Mistakes) -> tuple[str, str]:
    return _cells(row.regret_lower, row.regret_upper, row.regret_certified)


def _paper_range(lower: Number | None, upper: Number) -> str:
    most = number(math.ceil(upper * 100) / 100)
    if lower is None:
        return f"at most {most}"
    return f"{number(math.floor(lower * 100) / 100) if isinstance(lower, float) else lower} to {most}"


def _paper_regret(row: Mistakes) -> str:
    return _paper_range(row.bounds["regret_lower"], row.bounds["regret_upper"])


def mistakes_text(rows: list[Mistakes]) -> str:
    first = rows[0]
    d, b = (_between(*first.bounds[name]) for name in ("D", "B"))
    if first.list_size > 1 or first.bandit:
        k = first.list_size
        lines: Lines = [("T", "deterministic", "status", "sequence")]
        lines += [(row.horizon, *_deterministic(row), _points(row.sequence)) for row in rows]
        note = f"The learner answers with {k} labels. D@{k} = {d} and B@{k} = {b}."
        if first.bandit:
            note = f"The learner hears only whether each guess was right. D = {d} and B = {b}."
        return f"{aligned(lines)}\n\n{note}"
    note = f"The paper's bounds rest on D = {d} and B = {b}."
    if len(rows) == 1:
        return f"{aligned(_one_horizon(first))}\n\nT = {first.horizon}. {note}"
    tables = [_realizable_table(rows), *([_regret_table(rows)] if first.regret_lower is not None else [])]
    return "\n\n".join([*map(aligned, tables), note])


def _one_horizon(row: Mistakes) -> Lines:
    lower, upper = row.bounds["lower"], row.bounds["upper"]
    halved = None if lower is None else Fraction(lower, 2)
    lines: Lines = [
        ("learner", "mistakes", "status", "paper's bounds", "sequence" if row.fixed_sequence else "worst sequence"),
        ("deterministic", *_deterministic(row), _paper_range(lower, upper), _points(row.sequence)),
        ("randomized", *_randomized(row), _paper_range(halved, upper), _points(row.randomized_sequence)),
    ]
    if row.regret_lower is not None:
        lines.append(("agnostic (regret)", *_regret(row), _paper_regret(row), _points(row.regret_sequence)))
    return lines


def _realizable_table(rows: list[Mistakes]) -> Lines:
    lines: Lines = [("T", "deterministic", "status", "paper's bounds", "randomized", "status", "sequence")]
    for row in rows:
        paper = _paper_range(row.bounds["lower"], row.bounds["upper"])
        lines.append((row.horizon, *_deterministic(row), paper, *_randomized(row), _points(row.sequence)))
    return lines


def _regret_table(rows: list[Mistakes]) -> Lines:
    lines: Lines = [("T", "regret", "status", "paper's bounds", "sequence")]
    return lines + [(row.horizon, *_regret(row), _paper_regret(row), _points(row.regret_sequence)) for row in rows]


def plot_mistakes(path: str, rows: list[Mistakes], title: str) -> None:
    from ..figures.plots import line_plot

    is_agnostic = rows[0].regret_lower is not None
    values, horizons = (_regret_curves if is_agnostic else _mistake_curves)(rows), [row.horizon for row in rows]
    series = {label: (horizons, ys) for label, ys in values.items() if any(y is not None for y in ys)}
    line_plot(path, series, "horizon T", "expected regret" if is_agnostic else "optimal mistakes", title)


def _mistake_curves(rows: list[Mistakes]) -> dict[str, list[Any]]:
    first, is_plain = rows[0], rows[0].list_size == 1 and not rows[0].bandit
    variant = "" if is_plain else ", bandit feedback" if first.bandit else f", lists of {first.list_size}"
    curves: dict[str, list[Any]] = {f"deterministic{variant}": [row.deterministic for row in rows]}
    if is_plain:
        curves["randomized, expected"] = [row.randomized for row in rows]
        curves["paper's upper bound"] = [row.bounds["upper"] for row in rows]
        curves["paper's lower bound, deterministic"] = [row.bounds["lower"] for row in rows]
    if any(row.deterministic is None for row in rows):
        curves["deterministic: lower bound reached"] = [row.lower for row in rows]
    if is_plain and any(row.randomized is None for row in rows):
        curves["randomized: lower bound reached"] = [row.randomized_lower for row in rows]
    return curves


def _regret_curves(rows: list[Mistakes]) -> dict[str, list[Any]]:
    curves: dict[str, list[Any]] = {
        "minimax regret": [row.regret for row in rows],
        "realizable, expected mistakes": [row.randomized for row in rows],
        "paper's upper bound": [row.bounds["regret_upper"] for row in rows],
        "paper's lower bound": [row.bounds["regret_lower"] for row in rows],
    }
    if any(row.regret is None for row in rows):
        curves["regret: lower bound reached"] = [row.regret_lower for row in rows]
    return curves
