"""Classes, dimensions, decisions, verdicts and pictures in a notebook."""

from __future__ import annotations

from collections.abc import Iterable

from ...model.concept_class import ConceptClass
from ...proving.results import RESULT_HEADING, Decision, DimensionResult, Dimensions, Verdict
from ..fragments import class_table, data_address, html_table, result_row
from ..growth import Growth
from ..pictures import Picture, picture_of
from ..tables import dimension_rows
from .pieces import LEFT, bullets, class_headline, display, headline, paragraph, table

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
