"""A symmetry of a shape lets one of its choices be taken to be no later than another.

The *choices* are numbered together: first the points, then the labels.
"""

from __future__ import annotations

from typing import Any

from ..core.base import Tick, array, require, ticking
from ..core.shape import Condition, Shape
from .plan import point_order

Ordered = set[tuple[int, int]]  # two points, or two labels of one point: the first's number or code is no larger


def choice_order(shape: Shape) -> list[int]:
    return [choice for x in point_order(shape) for choice in (x, *(shape.points + y for y in shape.labels_of[x]))]


def is_automorphism(shape: Shape, image: list[int]) -> bool:
    """Whether this permutation of the choices leaves the shape as it is."""
    points, labels = image[: shape.points], [choice - shape.points for choice in image[shape.points :]]
    if sorted(points) != list(range(shape.points)) or sorted(labels) != list(range(len(shape.labels))):
        return False
    _, _, keyed, differ, conditions = shape.content
    moved = {Condition(*(frozenset(labels[y] for y in side) for side in condition)) for condition in conditions}
    return (
        all(keyed[labels[y]] == (points[x], value) for y, (x, value) in enumerate(keyed))
        and {(min(labels[a], labels[b]), max(labels[a], labels[b])) for a, b in differ} == differ
        and moved == set(conditions)
    )


def ordered_choices(shape: Shape, automorphisms: Any, tick: Tick) -> Ordered:
    """The witness that comes first in `choice_order` keeps all these, so no shape is lost by demanding them."""
    order, ordered = choice_order(shape), set()
    for image in ticking(array(automorphisms, "automorphisms"), tick):
        whole_numbers = all(type(choice) is int for choice in array(image, "an automorphism"))
        require(whole_numbers and is_automorphism(shape, image), "a permutation is no automorphism of the shape")
        if (first_moved := next((choice for choice in order if image[choice] != choice), None)) is not None:
            ordered.add((first_moved, image[first_moved]))
    return ordered
