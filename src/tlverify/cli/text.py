"""Dimensions and witnesses as text for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ..model.wording import RESULT_HEADING, WITNESS_NAMES, printable, result_cells
from ..proving.results import DimensionResult, Dimensions
from ..runtime.files import to_json
from .output import table, warn

MAX_WITNESS_LINES = 80


def dimension_table(results: Iterable[DimensionResult]) -> str:
    return table([RESULT_HEADING, *map(result_cells, results)])


def warn_of_unfinished(results: Dimensions) -> bool:
    """Says why the work on some dimensions stopped, and returns whether any did."""
    unfinished = {name: result.stopped for name, result in results.items() if result.stopped}
    for reason in dict.fromkeys(unfinished.values()):
        warn(f"{', '.join(name for name in unfinished if unfinished[name] == reason)} unfinished: {reason}")
    return bool(unfinished)


def label_text(label: Any) -> str:
    return label if isinstance(label, str) and label.strip() else to_json(label)


def witness_text(result: DimensionResult) -> str:
    witness = result.witness
    lines = _tree(witness["root"], "") if "root" in witness else _patterns(result)
    shown = [f"  {printable(line)}" for line in islice(lines, MAX_WITNESS_LINES + 1)]
    if len(shown) > MAX_WITNESS_LINES:
        shown[-1] = "  ... (--json prints it whole)"
    return "\n".join([f"{result.dimension} >= {result.lower}, by this {WITNESS_NAMES[witness['kind']]}:", *shown])


def _tree(node: dict[str, Any], indent: str) -> Iterator[str]:
    if "agree" in node:
        edges = [("=", node["label"], node["agree"]), ("!=", node["label"], node["differ"])]
    else:
        edges = [("=", child["label"], child) for child in node.get("children", ())]
    for sign, label, child in edges:
        concept = f"  ->  {child['concept']}" if "concept" in child else ""
        yield f"{indent}{node['point']} {sign} {label_text(label)}{concept}"
        yield from _tree(child, indent + "    ")


def _patterns(result: DimensionResult) -> Iterator[str]:
    witness, source = result.witness, result.concept_class._table
    points = witness["sequence" if "sequence" in witness else "points"]
    columns = [source.columns[source.point(name)] for name in points]
    rows = [["", *points]]
    if witness["kind"] == "graph-cube":
        rows.append(["(f)", *map(label_text, witness["labels"])])
    elif "labels" in witness and "concepts" not in witness:
        rows += [[name, *(label_text(pair[i]) for pair in witness["labels"])] for i, name in enumerate(["(f)", "(g)"])]
    for name in witness.get("concepts", ())[: MAX_WITNESS_LINES + 1]:
        rows.append([name, *(label_text(column.labels[column.code(source.concept(name))]) for column in columns)])
    yield from table(rows).split("\n")
