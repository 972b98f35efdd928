"""The choice of a point and of labels there, shared by the tree and chain encodings."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ..core.column import Column
from ..core.formula import Formula


def choose_point(formula: Formula, slots: int, owner: Hashable) -> list[int]:
    picks = [formula.new("point", owner, slot) for slot in range(slots)]
    formula.exactly_one(picks)
    return picks


def choose_label(
    formula: Formula, columns: Sequence[Column], picks: list[int], least: int, concepts: int, *owner: Hashable
) -> tuple[list[dict[int, int]], list[int]]:
    """Chooses a label that `least` concepts give the picked point.

    Returns the label variables, by slot and code, and for each concept the variable "it gives that label".
    """
    labels = []
    for slot, column in enumerate(columns):
        labels.append({code: formula.new("label", *owner, slot, code) for code in column.heavy(least)})
        formula.define_or(picks[slot], list(labels[slot].values()))
        formula.at_most(list(labels[slot].values()), 1)
    gives = []
    for c in range(concepts):
        gives.append(formula.new("gives", *owner, c))
        own = [labels[slot].get(column.code(c), 0) for slot, column in enumerate(columns)]
        formula.define_or(gives[c], [label for label in own if label])
        for pick, label in zip(picks, own):
            formula.add(-gives[c], -pick, *([label] if label else []))
    return labels, gives


def rising(formula: Formula, first: dict[int, int], second: dict[int, int]) -> None:
    """Of two choices of at most one key each, the second must have the larger key."""
    for key, literal in first.items():
        formula.add(-literal, *(other for larger, other in second.items() if larger > key))
    for key, literal in second.items():
        formula.add(-literal, *(other for smaller, other in first.items() if smaller < key))


def different(formula: Formula, first: dict[int, int], second: dict[int, int]) -> None:
    """Two such choices that must differ, and that a symmetry of the witness exchanges. So one order is enough."""
    if not formula.plain:
        return rising(formula, first, second)
    for key in sorted(first.keys() & second.keys()):
        formula.add(-first[key], -second[key])
