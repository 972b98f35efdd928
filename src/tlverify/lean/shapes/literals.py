"""Shapes as Lean terms, and the hints about a shape that a refutation uses.

Lean confirms every hint, so a wrong one can only make a proof fail.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...checker.core.base import bitset, members, never_stop
from ...checker.core.definition import Definition
from ...checker.core.shape import Shape
from ...checker.core.table import Table
from ...checker.shapes.plan import choice_order, ordered_choices
from ..notation import Numbering, listed, one_a_line, wrapped


def packed(numbers: Sequence[int]) -> str:
    """The numbers as one numeral, 16 bits each, since Lean is slow to read a long list. `Shapes.entry` unpacks it."""
    return "0x" + ("".join(f"{number:04x}" for number in reversed(numbers)) or "0")


def slot(shape: Shape, label: int) -> str:
    return f"({shape.labels[label].point}, {label})"


def shape_literal(shape: Shape, numbering: Numbering) -> str:
    """A term of type `Shape`, with each condition on a line of its own."""

    def slots(labels: frozenset[int]) -> str:
        return listed(slot(shape, y) for y in sorted(labels))

    fixed = ((y, label.value) for y, label in enumerate(shape.labels) if label.value is not None)
    values = wrapped(f"({slot(shape, y)}, {numbering.of(value)})" for y, value in fixed)
    differ = wrapped(f"({slot(shape, a)}, {slot(shape, b)})" for a, b in sorted(shape.differ))
    conditions = one_a_line(
        f"{{ gives := {slots(gives)}, avoids := {slots(avoids)} }}" for gives, avoids in shape.conditions
    )
    return f"{{\n  values := {values}\n  differ := {differ}\n  conditions := {conditions} }}"


def clashing(shape: Shape, conditions: int) -> int:
    """A subset of these conditions of which no concept can meet two, found greedily.

    Its size is `shape.concepts_needed(conditions)`, so it shows Lean why so many concepts are needed.
    """
    kept = 0
    for condition in members(conditions):
        if all(shape.concepts_needed(1 << other | 1 << condition) == 2 for other in members(kept)):
            kept |= 1 << condition
    return kept


def owners(shape: Shape) -> str:
    """For each label of the shape, the point that it belongs to."""
    return packed([label.point for label in shape.labels])


def outline_definition(name: str, measure: Definition, shape: Shape, table: Table) -> str:
    points = measure.points(table)
    tried = bitset(points, len(table.columns))
    ways = measure.ways if len(points) < len(table.columns) else 0
    return (
        f"def {name}_outline : Shapes.Outline where\n"
        f"  size := {shape.points}\n"
        f"  labels := {len(shape.labels)}\n"
        f"  owners := {owners(shape)}\n"
        f"  tried := {tried:#x}\n"
        f"  ways := {ways}"
    )


def order_definition(name: str, shape: Shape, automorphisms: Sequence[list[int]]) -> str:
    written = [
        f"⟨{packed(image[: shape.points])}, {packed([y - shape.points for y in image[shape.points :]])}, "
        f"{_choice(shape, first)}, {_choice(shape, second)}⟩"
        for image in automorphisms
        for first, second in ordered_choices(shape, [image], never_stop)
    ]
    choices = [_choice(shape, choice) for choice in choice_order(shape)] if written else []
    return (
        f"def {name}_order : Shapes.Order where\n"
        f"  choices := {wrapped(choices)}\n"
        f"  automorphisms := {one_a_line(written)}"
    )


def _choice(shape: Shape, choice: int) -> str:
    return f".point {choice}" if choice < shape.points else f".label {slot(shape, choice - shape.points)}"
