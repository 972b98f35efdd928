"""The results of `mistakes` and `play` in a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ...figures.naming import bare, literal
from ...model.wording import counted, span, status_of
from ...online.game import Guarantee
from ...online.outcomes import Mistakes, MistakesTable, Play
from .pieces import class_headline, display, facts, headline, paragraph, table, unfinished


def _number(value: Any) -> str:
    """A fraction while it is short, and otherwise a decimal."""
    return f"{float(value):.3f}" if isinstance(value, float) or Fraction(value).denominator > 10**6 else str(value)


def _horizons(rows: Sequence[Mistakes]) -> str:
    def line(row: Mistakes) -> list[Any]:
        randomized = f"{row.randomized_lower}..{row.randomized_upper}" if row.randomized is None else row.randomized
        paper = f"{row.bounds['lower'] or 0} to {_number(row.bounds['upper'])}"
        return [row.horizon, span(row), status_of(row), paper, randomized, row.sequence]

    sequence = "sequence" if rows[0].fixed_sequence else "worst sequence"
    lists = f" who answer with {rows[0].list_size} labels" * (rows[0].list_size > 1)
    bounds = "bounds" if lists else "paper's bounds"
    return (
        class_headline(rows[0].concept_class)
        + table(["T", "deterministic mistakes", "status", bounds, "randomized", sequence], [*map(line, rows)])
        + paragraph(f"The status, the bounds and the sequence are about deterministic learners{lists}.")
        + unfinished(next((row.stopped for row in rows if row.stopped), None))
    )


display.register(Mistakes, lambda result: _horizons([result]))
display.register(MistakesTable, _horizons)


@display.register
def _play(play: Play) -> str:
    def label(value: Any) -> str:
        return bare(value) if isinstance(value, str) else literal(value)

    def proved(bound: Guarantee | None, sign: str) -> str | None:
        if bound is None:
            return None
        average = " on average over its coins" * bound.on_average
        return f"expected {bound.quantity} {sign} {_number(bound.value)}{average}: {bound.reason}"

    rounds = [
        [t, played.point, label(played.prediction), label(played.label), "yes" * played.mistake, _number(played.chance)]
        for t, played in enumerate(play.rounds, 1)
    ]
    means = [
        (name.replace("_", " "), f"{mean.mean:.3f}", f"{mean.low:.3f} to {mean.high:.3f}")
        for name, mean in play.means.items()
    ]
    smoothed = "" if play.sigma is None else f", smoothed with σ = {play.sigma}"
    return (
        headline(f"{play.learner} against {play.adversary},", counted(play.horizon, "round") + smoothed)
        + unfinished(play.stopped)
        + table(["round", "point", "prediction", "label", "mistake", "chance of one"], rounds)
        + facts(
            ("mistakes", f"{play.mistakes} (expected: {_number(play.expected_mistakes)})"),
            (
                "best concept",
                play.best_concept and f"{play.best_concept}, with {counted(play.best_mistakes, 'mistake')}",
            ),
            ("regret", f"{play.regret} (expected: {_number(play.expected_regret)})" if play.best_mistakes else None),
            ("worst case", None if play.worst_case is None else _number(play.worst_case)),
            ("learner's bound", proved(play.bound, "≤")),
            ("adversary forces", proved(play.forced, "≥")),
        )
        + (table([f"over {counted(play.trials, 'game')}", "mean", "95% interval"], means) if means else "")
    )
