"""How results show themselves in Jupyter. Styles are inline and set no colour, so that any theme will do.

The helpers, such as `cell` and `table`, take plain values, escape them and cut them short.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import singledispatch
from typing import Any

from ..compression.verification import SchemeVerdict
from ..estimates.means import Estimate
from ..figures.escapes import markup
from ..figures.figure import bare, literal
from ..model.concept_class import ConceptClass
from ..model.phrases import counted, sizes_of, span, status_of
from ..online.game import Guarantee
from ..online.results import Mistakes, MistakesTable, Play
from ..proving.entropy import EntropyTable
from ..proving.results import (
    RESULT_HEADING,
    Decision,
    DimensionResult,
    Dimensions,
    MetricResult,
    OptimumResult,
    Verdict,
)
from ..synthesis.results import ENUMERATED, Finding
from ..synthesis.separations import Atlas
from .finding_table import FindingTable
from .fragments import class_table, data_address, html_table, result_row
from .pictures import Picture, picture_of
from .tables import Growth, dimension_rows

MAX_ROWS, MAX_ITEMS, MAX_TEXT = 30, 20, 300
LEFT = "text-align:left"

MAX_CONCEPTS, MAX_POINTS = 20, 16


def html_for(result: Any) -> str:
    # The classes keep MathJax from reading a name with dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{display(result)}</div>'


@singledispatch
def display(result: Any) -> str:
    """A result with no display of its own shows its `to_dict()`."""
    return headline(type(result).__name__) + cell(result.to_dict())


def cell(value: Any) -> str:
    """Any JSON value."""
    if isinstance(value, Mapping):
        return table([], list(value.items()))
    if isinstance(value, list | tuple):
        parts = [*map(cell, value[:MAX_ITEMS]), *[f"… ({len(value):,} in all)"] * (len(value) > MAX_ITEMS)]
        return ", ".join(parts)
    text = "–" if value is None else str(value)
    return markup(text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…")


def table(heading: Sequence[str], rows: Sequence[Sequence[Any]], most: int = MAX_ROWS) -> str:
    shown = html_table([cell(text) for text in heading], ([cell(item) for item in row] for row in rows[:most]), LEFT)
    return shown + paragraph(f"… and {len(rows) - most:,} more" if len(rows) > most else None)


def facts(*pairs: tuple[str, Any]) -> str:
    """Those of the named values that are not None."""
    return table([], [pair for pair in pairs if pair[1] is not None])


def headline(strong: str, rest: str | None = None) -> str:
    return f"<p><b>{cell(strong)}</b>{f' {cell(rest)}' if rest else ''}</p>"


def class_headline(concept_class: ConceptClass) -> str:
    return headline(f"{concept_class.name or 'Concept class'}:", sizes_of(concept_class))


def paragraph(text: str | None) -> str:
    return f"<p>{cell(text)}</p>" if text else ""


def unfinished(reason: str | None) -> str:
    return paragraph(reason and f"Unfinished: {reason}.")


def bullets(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{cell(line)}</li>" for line in lines)
    return items and f"<ul>{items}</ul>"


@display.register
def _picture(picture: Picture) -> str:
    # An image, as a notebook that is not trusted drops inline SVG.
    address, title = data_address(picture.svg, "image/svg+xml"), picture._bound
    return f'<img src="{address}" alt="The witness for {title}" style="max-width:100%">'


@display.register
def _class(concept_class: ConceptClass) -> str:
    cells, left_out = class_table(concept_class, MAX_CONCEPTS, MAX_POINTS)
    return class_headline(concept_class) + cells + paragraph(left_out)


def bounds(results: Iterable[DimensionResult], unfolded: bool) -> str:
    """The table of some results, and their witnesses to click open."""
    results = list(results)
    parts = [html_table(RESULT_HEADING, map(result_row, results), LEFT)]
    parts += [paragraph(f"{r.dimension} is unfinished: {r.stopped}.") for r in results if r.stopped]
    parts += [
        f"<details{' open' * unfolded}><summary>The witness for {picture._bound}</summary>{_picture(picture)}</details>"
        for picture in filter(None, map(picture_of, results))
    ]
    return "".join(parts)


@display.register
def _dimension(result: DimensionResult) -> str:
    return class_headline(result.concept_class) + bounds([result], True)


@display.register
def _dimensions(results: Dimensions) -> str:
    return class_headline(results.concept_class) + bounds(results.values(), len(results) == 1)


@display.register
def _growth(growth: Growth) -> str:
    heading, *rows = dimension_rows(growth._records())
    return headline(f"The growth of {growth.name}") + table(heading, rows)


@display.register
def _decision(decision: Decision) -> str:
    answer = {True: "holds", False: "does not hold", None: "is undecided"}[decision.answer]
    status = None if decision.answer is None else "(certified)" if decision.certified else "(not certified)"
    if decision.answer is False and decision.reason and not any(r.stopped for r in decision.dimensions.values()):
        answer, status = "is not proved by the given witness", None  # which leaves open whether it holds
    top = headline(f"{decision.claim} {answer}", status)
    return top + paragraph(decision.reason) + bounds(decision.dimensions.values(), True)


@display.register
def _verdict(verdict: Verdict) -> str:
    word = {True: "Verified", False: "Rejected:", None: "No verdict:"}[verdict.verified]
    return headline(word, verdict.reason) + bullets(verdict.claims)


@display.register
def _optimum(result: OptimumResult) -> str:
    name, concepts = "compression size", None
    if isinstance(result, MetricResult):
        name, concepts = result.dimension, result.concepts or None
    return (
        class_headline(result.concept_class)
        + headline(f"{name} = {span(result)}", f"({status_of(result)})")
        + unfinished(result.stopped)
        + facts(("lower bound", result.lower_proof), ("upper bound", result.upper_proof), ("concepts", concepts))
    )


@display.register
def _entropy(entropy: EntropyTable) -> str:
    heading = [
        "eps",
        entropy.quantity,
        "status",
        f"at least {entropy.neighbours[0]}",
        f"at most {entropy.neighbours[1]}",
    ]
    rows = []
    for row in entropy.rows:
        values = row.to_dict()
        beside = [values["at_least"], values["at_most"], *[row.dimension_bound] * bool(entropy.formula)]
        rows.append([row.result.eps, span(row.result), status_of(row.result), *beside])
    heading += [f"at most {entropy.formula}"] * bool(entropy.formula)
    return class_headline(entropy.concept_class) + table(heading, rows) + unfinished(entropy.stopped)


@display.register
def _estimate(estimate: Estimate) -> str:
    value, how = "unknown", None
    if estimate.exact is not None:
        value, how = str(estimate.exact), "(exact)"
    elif estimate.mean is not None:
        value = f"about {estimate.mean:.4g}"
        interval = f"{estimate.low:.4g} to {estimate.high:.4g}"
        how = f"(an estimate from {counted(estimate.trials, 'trial')}; 95% interval {interval})"
    return (
        class_headline(estimate.concept_class)
        + headline(f"{estimate.quantity}: {value}", how)
        + unfinished(estimate.stopped)
        + facts(*((name.replace("_", " "), setting) for name, setting in estimate.settings.items()))
    )


@display.register
def _scheme_verdict(verdict: SchemeVerdict) -> str:
    word = {True: "The scheme is right on every sample", False: "The scheme fails:", None: "No verdict:"}
    return (
        class_headline(verdict.concept_class)
        + headline(word[verdict.verified], verdict.reason)
        + facts(
            ("samples tried", verdict.samples),
            ("most examples kept", verdict.size),
            ("failing sample", verdict.failing_sample),
        )
    )


def _number(value: Any) -> str:
    """A fraction while it is short, and otherwise a decimal."""
    return f"{float(value):.3f}" if isinstance(value, float) or Fraction(value).denominator > 10**6 else str(value)


def _horizons(rows: Sequence[Mistakes]) -> str:
    def fraction(row: Mistakes, name: str) -> str:
        lower, upper, certified = (getattr(row, f"{name}_{key}") for key in ("lower", "upper", "certified"))
        return f"{lower}..{upper}" if lower < upper else f"{lower}{' (not certified)' * (not certified)}"

    def line(row: Mistakes) -> list[Any]:
        paper = f"{row.bounds['lower'] or 0} to {_number(row.bounds['upper'])}"
        return [row.horizon, span(row), status_of(row), paper, *(fraction(row, name) for name in names), row.sequence]

    first = rows[0]
    names = ["randomized", *["regret"] * (first.regret_lower is not None)]
    sequence = "sequence" if first.fixed_sequence else "worst sequence"
    which = (
        f" who answer with {first.list_size} labels" * (first.list_size > 1) + " with bandit feedback" * first.bandit
    )
    bounds = "bounds" if which else "paper's bounds"
    return (
        class_headline(first.concept_class)
        + table(["T", "deterministic mistakes", "status", bounds, *names, sequence], [*map(line, rows)])
        + paragraph(f"The status, the bounds and the sequence are about deterministic learners{which}.")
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


@display.register
def _finding(finding: Finding) -> str:
    subject = f"A counterexample to {finding.claim}" if finding.refute else finding.claim
    outcome = finding._outcome()
    if finding.answer == "none":
        limits = [
            f"{most} {what}" for what in ("concepts", "points", "labels") if (most := (finding.scope or {}).get(what))
        ]
        outcome += " among all classes" if finding.all_classes else f" with at most {', '.join(limits)}" * bool(limits)
        if order := (finding.scope or {}).get("cyclic"):
            outcome += f", under a cyclic symmetry of order {order}"
        scope = finding.scope or {}
        outcome += ", closed under rotation" * ("rotation" in scope) + ", among disambiguations" * ("extends" in scope)
    status = None if finding.answer == "unknown" else "(certified)" if finding.certified else "(not certified)"
    reasons = [*finding.statements, *(f"by the relation {relation}" for relation in finding.relations)]
    reasons += [ENUMERATED] * finding.enumerated + [f"it breaks {part}" for part in finding.breaks]
    parts = [headline(f"{subject}: {outcome}", status), unfinished(finding.reason), bullets(reasons)]
    if finding.concept_class is not None:
        parts.append(display(finding.concept_class))
    if finding.dimensions is not None:
        parts.append(bounds(finding.dimensions.values(), False))
    return "".join(parts)


@display.register
def _finding_table(findings: FindingTable) -> str:
    heading, *rows = findings.rows()
    reason = next((finding.reason for finding in findings if finding.reason), None)
    return headline(findings[0]._subject()) + unfinished(reason) + table(heading, rows, len(rows))


@display.register
def _atlas(atlas: Atlas) -> str:
    heading, *rows = atlas.rows()
    reason = next((finding.reason for finding in atlas.values() if finding.reason), None)
    return headline("Atlas of the dimensions") + unfinished(reason) + table(heading, rows, len(rows))
