"""The parts that displays are made of. Each takes plain values, escapes them and cuts them short."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import singledispatch
from typing import Any

from ...figures.escaping import markup
from ...model.concept_class import ConceptClass
from ...model.wording import sizes_of
from ..fragments import html_table

MAX_ROWS, MAX_ITEMS, MAX_TEXT = 30, 20, 300
LEFT = "text-align:left"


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
