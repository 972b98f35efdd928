"""Classes, and the results about one class, in a notebook."""

from __future__ import annotations

from collections.abc import Iterable

from ...compression.verification import SchemeVerdict
from ...estimates.means import Estimate
from ...model.concept_class import ConceptClass
from ...model.wording import counted, span, status_of
from ...proving.entropy import EntropyTable
from ...proving.results import (
    RESULT_HEADING,
    Decision,
    DimensionResult,
    Dimensions,
    MetricResult,
    OptimumResult,
    Verdict,
)
from ..fragments import class_table, data_address, html_table, result_row
from ..growth import Growth
from ..pictures import Picture, picture_of
from ..tables import dimension_rows
from .pieces import LEFT, bullets, class_headline, display, facts, headline, paragraph, table, unfinished

MAX_CONCEPTS, MAX_POINTS = 20, 16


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
        name, concepts = f"{result.quantity}({result.eps})", result.concepts or None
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
