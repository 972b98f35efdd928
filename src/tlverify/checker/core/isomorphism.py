"""A canonical form for a table, up to the order of its rows and columns and the names of each column's labels.

An order of the concepts settles the rest: number each point's labels as they appear, and sort the points. The form is
the least table that any of certain orders gives. Those come from individualisation and refinement, as in McKay and
Piperno, "Practical graph isomorphism, II": colour the concepts by what tells them apart, and where some stay alike, try
each as the first. No step looks at a name or a position, so isomorphic tables try the same orders.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from .base import Tick

Labels = Sequence[Hashable]  # a row or a column; None is an undefined cell
Form = tuple[tuple[int, ...], ...]  # the columns, in which UNDEFINED stands for None
Colours = list[int]  # for each concept

UNDEFINED = -1


def canonical_form(rows: Sequence[Labels], tick: Tick) -> Form:
    """Two tables of distinct rows, with at least one column, are isomorphic exactly when their forms are equal."""
    columns = list(zip(*rows))
    parts = list(map(_telling_parts, columns))
    reached: dict[Form, tuple[list[int], list[int]]] = {}  # with the choices and the order that first gave it
    symmetries: list[dict[int, int]] = []
    stack = [(_refined([0] * len(rows), parts, tick), list[int]())]  # colours, and the concepts tried under them
    while stack:
        (colours, tried), choices = stack[-1], [earlier[-1] for _, earlier in stack[:-1]]
        if alike := _first_alike(colours):
            known = _orbits(tried, (each for each in symmetries if all(each[c] == c for c in choices)))
            if (chosen := next((c for c in alike if c not in known), None)) is None:
                stack.pop()
                continue
            tried.append(chosen)
            stack.append((_refined(_ranks((colour, c != chosen) for c, colour in enumerate(colours)), parts, tick), []))
            continue
        stack.pop()
        order = sorted(range(len(rows)), key=colours.__getitem__)
        form = tuple(sorted(numbered(column[c] for c in order) for column in columns))
        first_choices, first_order = reached.setdefault(form, (choices, order))
        if first_order != order:  # a symmetry maps a branch that is done onto this one, so leave it
            symmetries.append(dict(zip(first_order, order)))
            fork = next(depth for depth, (a, b) in enumerate(zip(first_choices, choices)) if a != b)
            del stack[fork + 1 :]
    return min(reached)


def numbered(column: Iterable[Hashable]) -> tuple[int, ...]:
    """The labels, renamed to 0, 1, and so on as they appear."""
    numbers: dict[Hashable, int] = {None: UNDEFINED}
    return tuple(numbers.setdefault(label, len(numbers) - 1) for label in column)


def _telling_parts(column: Labels) -> list[list[int]]:
    """For each label, its concepts. A label that most concepts have is left out, which keeps sparse tables quick."""
    parts: dict[Hashable, list[int]] = {}
    for c, label in enumerate(column):
        parts.setdefault(label, []).append(c)
    return [part for label, part in parts.items() if label is not None and 2 * len(part) <= len(column)]


def _refined(colours: Colours, parts: list[list[list[int]]], tick: Tick) -> Colours:
    """Splits the colours, and keeps their order, until concepts of one colour meet the same colours at like points."""
    while True:
        tick()
        contents = [[tuple(sorted(colours[c] for c in part)) for part in point] for point in parts]
        kinds = _ranks(tuple(sorted(point)) for point in contents)
        marks = _ranks((kind, content) for kind, point in zip(kinds, contents) for content in point)
        met: list[list[int]] = [[] for _ in colours]
        for mark, part in zip(marks, (part for point in parts for part in point)):
            for c in part:
                met[c].append(mark)
        finer = _ranks((colour, *sorted(own)) for colour, own in zip(colours, met))
        if finer == colours:
            return colours
        colours = finer


def _ranks(keys: Iterable[Any]) -> list[int]:
    listed = list(keys)
    rank = {key: number for number, key in enumerate(sorted(set(listed)))}
    return [rank[key] for key in listed]


def _first_alike(colours: Colours) -> list[int]:
    """The concepts of the least colour that several have."""
    least = min((colour for colour, count in Counter(colours).items() if count > 1), default=None)
    return [c for c, colour in enumerate(colours) if colour == least]


def _orbits(concepts: list[int], symmetries: Iterable[dict[int, int]]) -> set[int]:
    """All that the symmetries, one after another, can make of these concepts."""
    found, fresh, moves = set(concepts), set(concepts), list(symmetries) if concepts else []
    while fresh := {move[c] for move in moves for c in fresh} - found:
        found |= fresh
    return found
