"""Shapes and their parts, as Lean writes them."""

from __future__ import annotations

from collections.abc import Sequence

from ...checker.core.shape import Shape
from ..layout import listed, one_a_line, wrapped
from ..numbering import Numbering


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
