"""Writes a witness in the user's own names: the one form that certificates, results and pictures share."""

from __future__ import annotations

from typing import Any

from ..search.questions import Found
from ..tables import Table

EMPTY = Found(0, [], [0])


def readable(table: Table, dimension: str, found: Found) -> dict[str, Any]:
    size, points, concepts = found

    def label(concept: int, x: int) -> Any:
        return table.columns[x].labels[table.columns[x].code(concept)]

    def subtree(node: int) -> dict[str, Any]:
        level = node.bit_length() - 1
        if level == size:
            return {"concept": table.concepts[concepts[node - (1 << size)]]}
        x = points[level if dimension == "D" else node - 1]
        left, right = (
            label(concepts[(child << size - level - 1) - (1 << size)], x) for child in (2 * node, 2 * node + 1)
        )
        if dimension == "SG":
            return {
                "point": table.points[x],
                "label": left,
                "agree": subtree(2 * node),
                "differ": subtree(2 * node + 1),
            }
        children = [{"label": left, **subtree(2 * node)}, {"label": right, **subtree(2 * node + 1)}]
        return {"point": table.points[x], "children": children}

    if dimension in ("D", "L", "SG"):
        return {"kind": "loss-tree" if dimension == "SG" else "tree", "root": subtree(1)}
    point_names, names = [table.points[x] for x in points], [table.concepts[c] for c in concepts]
    if dimension == "B":
        return {"kind": "branching", "sequence": point_names, "concepts": names}
    if dimension == "DS":
        return {"kind": "pseudo-cube", "points": point_names, "concepts": names}
    first, last = concepts[0], concepts[-1]
    if dimension == "G":
        kind, labels = "graph-cube", [label(first, x) for x in points]
    elif dimension == "NT":
        kind, labels = "chain", [[label(last, x), label(first, x)] for x in points]
    else:
        kind, labels = "cube", [[label(first, x), label(last, x)] for x in points]
    return {"kind": kind, "points": point_names, "labels": labels, "concepts": names}
