"""Witnesses, and the variables of their formulas, in the user's names."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import Any

from ..checker.core.formula import Name
from ..model.phrases import aligned, label_text
from ..runtime.files import to_json
from ..tables import Table

MAX_WITNESS_LINES = 80

# For each group of variables, how many of the last entries of a name are slots, or concepts.
SLOT_ENTRIES = {"point": 1, "used": 1, "earlier": 1, "chosen": 1, "before": 2}
CONCEPT_ENTRIES = {"alive": 1, "gives": 1, "kept": 1, "head": 1, "tail": 1, "step": 1, "member": 1, "linked": 2}
LABEL_GROUPS = ("label", "fixed")  # their names end in a slot and a code


def variable_in_words(table: Table, offered: Sequence[int], name: Name) -> str:
    parts: list[Any] = list(name)
    group = str(name[0])
    if group in LABEL_GROUPS:
        x, code = offered[parts[-2]], parts[-1]
        parts[-2:] = json.dumps(table.points[x]), to_json(table.columns[x].labels[code])
    for i in range(-SLOT_ENTRIES.get(group, 0), 0):
        parts[i] = json.dumps(table.points[offered[parts[i]]])
    for i in range(-CONCEPT_ENTRIES.get(group, 0), 0):
        parts[i] = json.dumps(table.concepts[parts[i]])
    return " ".join(map(str, parts))


def tree_lines(node: dict[str, Any], indent: str = "") -> Iterator[str]:
    if "agree" in node:
        edges = [("=", node["label"], node["agree"]), ("!=", node["label"], node["differ"])]
    else:
        edges = [("=", child["label"], child) for child in node.get("children", ())]
    for sign, label, child in edges:
        concept = f"  ->  {child['concept']}" if "concept" in child else ""
        yield f"{indent}{node['point']} {sign} {label_text(label)}{concept}"
        yield from tree_lines(child, indent + "    ")


def pattern_lines(table: Table, witness: dict[str, Any]) -> list[str]:
    """The witness's concepts on its points."""
    points = witness["sequence" if "sequence" in witness else "points"]
    columns = [table.columns[table.point(name)] for name in points]
    rows = [["", *points]]
    if witness["kind"] == "graph-cube":
        rows.append(["(f)", *map(label_text, witness["labels"])])
    elif "labels" in witness and "concepts" not in witness:
        titles = chain(["(f)", "(g)"], repeat(""))
        rows += [[title, *map(label_text, labels)] for title, labels in zip(titles, zip(*witness["labels"]))]
    for name in witness.get("concepts", ())[: MAX_WITNESS_LINES + 1]:
        rows.append([name, *(label_text(column.label(table.concept(name))) for column in columns)])
    return aligned(rows).split("\n")
