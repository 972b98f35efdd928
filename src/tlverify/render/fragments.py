"""The pieces of HTML that the report and the notebook displays share."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Sequence
from typing import Any

from ..concept_class import ConceptClass
from ..results import DimensionResult, counted, span
from .drawing import WITNESS_NAMES
from .escaping import markup
from .naming import Names

CELL_WIDTH = 260  # pixels
RESULT_HEADING = ("dimension", "value", "status", "lower bound", "upper bound")


def data_address(content: str | bytes, media_type: str) -> str:
    data = content.encode() if isinstance(content, str) else content
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def html_table(heading: Sequence[str], rows: Iterable[Sequence[str]], cell_style: str = "") -> str:
    """Cells are HTML already. The first of each row heads it."""
    style = f' style="{cell_style}"' if cell_style else ""
    top = "".join(f'<th scope="col"{style}>{cell}</th>' for cell in heading)
    body = "\n".join(
        f'<tr><th scope="row"{style}>{first}</th>{"".join(f"<td{style}>{cell}</td>" for cell in others)}</tr>'
        for first, *others in rows
    )
    return f"<table>{f'<thead><tr>{top}</tr></thead>' if top else ''}<tbody>\n{body}</tbody></table>"


def status_of(result: Any) -> str:
    """Of any result with two bounds."""
    if result.lower < result.upper:
        return "open"
    return "certified" if result.certified else "not certified"


def result_row(result: DimensionResult) -> list[str]:
    lower = WITNESS_NAMES[result.witness["kind"]] if result.lower else "trivial"
    return [markup(cell) for cell in (result.dimension, span(result), status_of(result), lower, result.upper_proof)]


def sizes_of(concept_class: ConceptClass) -> str:
    summary = concept_class._summary()
    sizes = ", ".join(counted(summary[f"{noun}s"], noun) for noun in ("concept", "point", "label"))
    return sizes + f" ({counted(concept_class.duplicates, 'duplicate row')} dropped)" * (concept_class.duplicates > 0)


def class_table(concept_class: ConceptClass, max_rows: int, max_columns: int) -> tuple[str, str]:
    """The top left corner of the table, and a sentence on what is left out of it, if anything."""
    table = concept_class._table
    names = Names(table, width=CELL_WIDTH)
    concepts, points = range(min(table.size, max_rows)), range(min(len(table.points), max_columns))
    heading = ["", *map(names.point, points)]
    rows = [[names.concept(concept), *(names.cell(concept, x) for x in points)] for concept in concepts]
    if table.weights is not None:
        rows.insert(0, ["(weight)", *(names.fit(str(table.weights[x])) for x in points)])
    full_names = names.full_names

    def cell(text: str) -> str:
        return f'<span title="{markup(full_names[text])}">{markup(text)}</span>' if text in full_names else markup(text)

    parts = [
        f"the first {len(shown):,} of {total:,} {noun}"
        for shown, total, noun in ((concepts, table.size, "concepts"), (points, len(table.points), "points"))
        if len(shown) < total
    ]
    html = html_table([cell(text) for text in heading], ([cell(text) for text in row] for row in rows))
    return html, f"Shown: {' and '.join(parts)}." if parts else ""
