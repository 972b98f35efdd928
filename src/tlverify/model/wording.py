"""The words in which the terminal, the report and notebooks describe a class and its results."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..proving.results import DimensionResult
    from .concept_class import ConceptClass

WITNESS_NAMES = {
    "cube": "shattered cube", "graph-cube": "shattered set", "pseudo-cube": "pseudo-cube", "tree": "shattered tree",
    "loss-tree": "loss tree", "branching": "branching tree", "chain": "threshold chain",
}  # fmt: skip
RESULT_HEADING = ("dimension", "value", "status", "lower bound", "upper bound")


def printable(text: object) -> str:
    """A user's name or label with its control characters spelt out, so that it cannot steer what shows it."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in str(text))


def span(result: Any) -> str:
    """A value, or the bounds on it."""
    return str(result.lower) if result.lower == result.upper else f"{result.lower}..{result.upper}"


def describe_proof(evidence: dict[str, Any]) -> str:
    """How an upper bound on a dimension is proved, in a few words."""
    kind = evidence["kind"]
    if kind == "relation":
        return f"from the bound on {evidence['from']}"
    if kind == "strategy":
        return f"learner's strategy, {counted(len(evidence['states']) + 1, 'state')}"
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
    return sizes + f" ({counted(concept_class.duplicates, 'duplicate row')} dropped)" * (concept_class.duplicates > 0)


def result_cells(result: DimensionResult) -> list[str]:
    lower = WITNESS_NAMES[result.witness["kind"]] if result.lower else "trivial"
    return [result.dimension, span(result), status_of(result), lower, result.upper_proof]
