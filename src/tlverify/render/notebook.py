"""How results show themselves in Jupyter. Styles are inline and set no colour, so that any theme will do."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import singledispatch
from itertools import islice
from typing import Any

from ..concept_class import ConceptClass
from ..results import Decision, DimensionResult, Dimensions, Verdict
from .drawing import Picture, picture_of
from .escaping import markup
from .fragments import RESULT_HEADING, class_table, data_address, html_table, result_row, sizes_of

MAX_ROWS, MAX_COLUMNS, MAX_TEXT = 20, 16, 200
LEFT = "text-align:left"


def html_for(result: Any) -> str:
    # The classes keep MathJax from reading a name with dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{_display(result)}</div>'


@singledispatch
def _display(result: Any) -> str:
    return _headline(type(result).__name__) + _value(result.to_dict())


def _headline(strong: str, rest: str = "") -> str:
    return f"<p><b>{_text(strong)}</b>{f' {_text(rest)}' if rest else ''}</p>"


def _text(value: object) -> str:
    text = str(value)
    return markup(text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…")


def _value(value: Any) -> str:
    """Any JSON value, cut short where it is long."""
    if isinstance(value, Mapping):
        rows = ([_text(str(key).replace("_", " ")), _value(item)] for key, item in islice(value.items(), 2 * MAX_ROWS))
        return html_table([], rows, LEFT) + _more(len(value) - 2 * MAX_ROWS)
    if isinstance(value, list | tuple):
        if value and all(isinstance(item, Mapping) for item in value):
            return _records(value)
        parts = [*map(_value, value[:MAX_ROWS]), *[f"… ({len(value):,} in all)"] * (len(value) > MAX_ROWS)]
        return f"[{', '.join(parts)}]"
    return "–" if value is None else ("yes" if value else "no") if isinstance(value, bool) else _text(value)


def _records(records: Sequence[Mapping[str, Any]], most: int = MAX_ROWS) -> str:
    keys = list(dict.fromkeys(key for record in records[:most] for key in record))
    rows = ([_value(record.get(key)) for key in keys] or [""] for record in records[:most])
    return html_table([_text(key.replace("_", " ")) for key in keys], rows, LEFT) + _more(len(records) - most)


def _more(count: int) -> str:
    return f"<p>… and {count:,} more</p>" if count > 0 else ""


@_display.register
def _picture(picture: Picture) -> str:
    # An image, as a notebook that is not trusted drops inline SVG.
    address, title = data_address(picture.svg, "image/svg+xml"), f"{picture.dimension} ≥ {picture.size}"
    return f'<img src="{address}" alt="The witness for {title}" style="max-width:100%">'


@_display.register
def _class(concept_class: ConceptClass) -> str:
    table, left_out = class_table(concept_class, MAX_ROWS, MAX_COLUMNS)
    return _class_headline(concept_class) + table + (f"<p>{left_out}</p>" if left_out else "")


def _class_headline(concept_class: ConceptClass) -> str:
    return _headline(f"{concept_class.name or 'Concept class'}:", sizes_of(concept_class))


def _bounds(results: Iterable[DimensionResult], unfolded: bool) -> str:
    """The table of some results, and their witnesses to click open."""
    results = list(results)
    parts = [html_table(RESULT_HEADING, map(result_row, results), LEFT)]
    parts += [f"<p>{r.dimension} is unfinished: {_text(r.stopped)}.</p>" for r in results if r.stopped]
    parts += [
        f"<details{' open' * unfolded}><summary>The witness for {r.dimension} ≥ {r.lower}</summary>"
        f"{_picture(picture_of(r))}</details>"
        for r in results
        if r.lower
    ]
    return "".join(parts)


@_display.register
def _dimension(result: DimensionResult) -> str:
    return _class_headline(result.concept_class) + _bounds([result], True)


@_display.register
def _dimensions(results: Dimensions) -> str:
    return _class_headline(results.concept_class) + _bounds(results.values(), len(results) == 1)


@_display.register
def _decision(decision: Decision) -> str:
    answer = {True: "holds", False: "does not hold", None: "is undecided"}[decision.answer]
    status = "" if decision.answer is None else "(certified)" if decision.certified else "(not certified)"
    if decision.answer is False and decision.reason and not any(r.stopped for r in decision.dimensions.values()):
        answer, status = "is not proved by the given witness", ""  # which leaves open whether it holds
    reason = f"<p>{markup(decision.reason)}</p>" if decision.reason else ""
    return _headline(f"{decision.claim} {answer}", status) + reason + _bounds(decision.dimensions.values(), True)


@_display.register
def _verdict(verdict: Verdict) -> str:
    word = {True: "Verified", False: "Rejected:", None: "No verdict:"}[verdict.verified]
    claims = "".join(f"<li>{markup(claim)}</li>" for claim in verdict.claims)
    return _headline(word, verdict.reason or "") + (f"<ul>{claims}</ul>" if claims else "")
