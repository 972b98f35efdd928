"""Results and witnesses as text for people."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable
from itertools import islice

from ..measures import method_of
from ..measures.names import Listing, catalogue, classes_in_words
from ..measures.text import MAX_WITNESS_LINES
from ..measures.user_definitions import Glossary
from ..model.phrases import aligned, printable
from ..proving.results import RESULT_HEADING, DimensionResult, Dimensions, OptimumResult, result_cells
from ..runtime.files import to_json
from .output import warn

MAX_SHOWN = 40  # members of a cover, or rows of a scheme


def dimension_table(results: Iterable[DimensionResult]) -> str:
    return aligned([RESULT_HEADING, *map(result_cells, results)])


def measures_text(glossary: Glossary, style: str | None) -> str:
    """Every measure, a user's own included. `style` is "json", "latex", "markdown" or None for text."""
    own = [
        Listing(each.name, "Your own", classes_in_words(each._measure.domain), " ".join((each.__doc__ or "").split()))
        for each in glossary
    ]
    entries = [*catalogue(), *own]
    if style == "json":
        return to_json({entry.name: dict(zip(entry._fields[1:], entry[1:])) for entry in entries})
    if style:
        from ..render.tables import format_table

        return format_table([Listing._fields, *entries], style)
    lines = []
    for entry in entries:
        lines.append(printable(f"{entry.name}: {entry.title} ({entry.classes})"))
        lines += textwrap.wrap(printable(entry.definition), 100, initial_indent="    ", subsequent_indent="    ")
    return "\n".join(lines)


def warn_of_unfinished(results: Dimensions) -> bool:
    """Says why the work on some dimensions stopped, and returns whether any did."""
    unfinished = {name: result.stopped for name, result in results.items() if result.stopped}
    for reason in dict.fromkeys(unfinished.values()):
        warn(f"{', '.join(name for name in unfinished if unfinished[name] == reason)} unfinished: {reason}")
    return bool(unfinished)


def witness_text(result: DimensionResult) -> str:
    """Empty where there is nothing to show, as for a size."""
    measure, method = result._measure, method_of(result._measure)
    lines = method.witness_lines(result.concept_class._table, result.witness)
    shown = [f"  {printable(line)}" for line in islice(lines, MAX_WITNESS_LINES + 1)]
    if len(shown) > MAX_WITNESS_LINES:
        shown[-1] = "  ... (--json prints it whole)"
    name = result.dimension if "(" in result.dimension else measure.name
    bound = f"{name} {measure.witness_side} {result._witness_size}"
    return "\n".join([f"{bound}, by this {method.describe(result.witness)}:", *shown]) if shown else ""


def optimum_text(result: OptimumResult) -> str:
    name = result.dimension
    if result.value is None:
        head = f"{name} is from {result.lower} to {result.upper}"
    else:
        head = f"{name} = {result.value} ({'certified' if result.certified else 'not certified'})"
    rows = [
        ("  certified", f">= {result.certified_lower}", result.lower_proof),
        ("  certified", f"<= {result.certified_upper}", result.upper_proof),
    ]
    rows += [("  claimed", f">= {result.lower}", "the solver's word")] * (not result.lower_certified)
    rows += [("  claimed", f"<= {result.upper}", "the solver's word")] * (not result.upper_certified)
    return f"{head}\n{aligned(rows)}"
