"""The automorphisms of a shape. The items are its points, then its labels, then its conditions."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..checker.core.base import members
from ..checker.core.shape import Shape
from ..checker.shapes.plan import choice_order, is_automorphism, plan_of
from ..runtime.budget import Tick
from .automorphisms import AutomorphismFinder, Colouring, mixed, pairing

IMAGES_TRIED = 3
AT_POINT, DIFFERS, GIVES, AVOIDS = range(4)


class ShapeSymmetries(AutomorphismFinder):
    """Finds the automorphisms of a shape. The items are its points, then its labels, then its conditions."""

    effort = 40

    def __init__(self, shape: Shape, tick: Tick) -> None:
        super().__init__(tick)
        self.shape, self.choices = shape, shape.points + len(shape.labels)
        edges = [edge for a, b, kind in self._edges() for edge in ((a, b, 2 * kind + 1), (b, a, 2 * kind + 2))]
        self._from, self._to, kinds = np.array(edges, int).reshape(-1, 3).T
        self._kinds = mixed(kinds.astype(np.uint64))

    def _edges(self) -> Iterator[tuple[int, int, int]]:
        shape, first = self.shape, self.shape.points
        for y, label in enumerate(shape.labels):
            yield label.point, first + y, AT_POINT
            yield from ((first + y, self.choices + i, GIVES) for i in members(shape.givers[y]))
            yield from ((first + y, self.choices + i, AVOIDS) for i in members(shape.avoiders[y]))
        for a, b in shape.differ:
            yield from ((first + a, first + b, DIFFERS), (first + b, first + a, DIFFERS))

    def spread(self, colours: Colouring) -> Colouring:
        received = mixed(colours)
        np.add.at(received, self._to, mixed(colours[self._from] + self._kinds))
        return received

    def symmetry_between(self, first: Colouring, second: Colouring) -> list[int] | None:
        image = pairing(first, second)[: self.choices].tolist()
        return image if is_automorphism(self.shape, image) else None

    def _first_colouring(self) -> Colouring:
        _, _, labels, _, conditions = self.shape.content
        numbers = {value: 2 + i for i, value in enumerate(dict.fromkeys(value for _, value in labels))}
        kinds = [0] * self.shape.points + [numbers[value] for _, value in labels] + [1] * len(conditions)
        return self.refined(mixed(np.array(kinds, np.uint64)))

    def useful(self, most: int) -> list[list[int]]:
        """Automorphisms from which the walk can derive symmetry-breaking constraints.

        The walk chooses the shape's points and labels in a fixed order. For each of the first `most` choices, this
        looks for an automorphism that fixes all the earlier ones, and maps this one to a child point or to another
        label of the same point. Those are the pairs that the walk can put in order.
        """
        shape, steps, colours = self.shape, plan_of(self.shape, self.tick), self._first_colouring()
        found: list[list[int]] = []
        children = {step.point: [steps[child].point for child in step.children] for step in steps}
        for choice in choice_order(shape)[:most]:
            if np.count_nonzero(colours == colours[choice]) == 1:
                continue
            nearby = children.get(choice)
            if nearby is None:
                nearby = [shape.points + y for y in shape.labels_of[shape.labels[choice - shape.points].point]]
            marked = self.marked(colours, choice)
            targets = [other for other in nearby if other != choice and colours[other] == colours[choice]]
            matches = (self.match(marked, self.marked(colours, target)) for target in targets[:IMAGES_TRIED])
            if image := next(filter(None, matches), None):
                found.append(image)
            colours = marked
        return found
