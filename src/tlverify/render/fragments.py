"""The pieces of HTML that the report and the notebook displays share."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Sequence

from ..figures.escapes import markup
from ..figures.figure import UNDEFINED, Names
from ..model.concept_class import ConceptClass
from ..proving.results import DimensionResult, result_cells

CELL_WIDTH = 260  # pixels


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


def result_row(result: DimensionResult) -> list[str]:
    return [markup(cell) for cell in result_cells(result)]


def class_table(concept_class: ConceptClass, max_rows: int, max_columns: int) -> tuple[str, str]:
    """The top left corner of the table, and a note on what is left out of it and on undefined cells, if any."""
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
    notes = [f"Shown: {' and '.join(parts)}."] * bool(parts) + [f"{UNDEFINED} marks an undefined cell."] * table.partial
    return html, " ".join(notes)
