"""The words in which the terminal, the report and notebooks describe a class and its results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..runtime.files import to_json

if TYPE_CHECKING:
    from .concept_class import ConceptClass


def printable(text: object) -> str:
    """A user's name or label with its control characters spelt out, so that it cannot steer what shows it."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))


def span(result: Any) -> str:
    """A value, or the bounds on it."""
    return str(result.lower) if result.lower == result.upper else f"{result.lower}..{result.upper}"


def describe_proof(evidence: dict[str, Any]) -> str:
    """How a bound is proved, in a few words."""
    kind = evidence["kind"]
    if kind == "relation":
        return f"from the bound on {evidence['from']}"
    if kind == "strategy":
        return f"learner's strategy, {counted(len(evidence['states']) + 1, 'state')}"
    if kind == "rank":
        return f"rank modulo {evidence['prime']}"
    if kind == "neighbourhoods":
        return "search of each neighbourhood"
    if kind == "chain-states":
        return "recursion"
    if kind == "lrat":
        return f"LRAT refutation, {counted(sum(len(case['proof']) for case in evidence['cases']), 'step')}"
    if kind == "cases":
        symmetries = len(evidence.get("symmetries", ()))
        return "case analysis" + (f", {counted(symmetries, 'symmetry', 'symmetries')}" if symmetries else "")
    return str(kind)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def status_of(result: Any) -> str:
    """Of any result with two bounds."""
    if result.lower < result.upper:
        return "open"
    return "certified" if result.certified else "not certified"


def sizes_of(concept_class: ConceptClass) -> str:
    summary = concept_class._summary()
    sizes = ", ".join(counted(summary[f"{noun}s"], noun) for noun in ("concept", "point", "label"))
    if concept_class.is_partial:
        sizes += f", {counted(summary['undefined_cells'], 'undefined cell')}"
    return sizes + f" ({counted(concept_class.duplicates, 'duplicate row')} dropped)" * (concept_class.duplicates > 0)


def aligned(rows: Iterable[Sequence[object]]) -> str:
    """Left-aligned columns; the first row is the heading."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def label_text(label: Any) -> str:
    return label if isinstance(label, str) and label.strip() else to_json(label)
