"""What `find` must know of a user's own dimensions: which of their shapes are nested, and which labels they name."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..checker.absence.boxes import Box
from ..checker.absence.nesting import Nesting
from ..checker.absence.scope import Scope
from ..checker.core.definition import Definition
from ..checker.shapes.written import write_shape
from ..runtime.budget import Tick
from ..runtime.errors import InputError, brief
from ..search.homomorphisms import homomorphism_into
from ..search.horizon import counting_horizon, shapes_ahead
from .goals import sizes_in


class Nestings:
    """For the dimensions that some boxes bound from below. `checker/absence/nesting.py` says why those need it."""

    def __init__(self, defined: tuple[Definition, ...], tick: Tick) -> None:
        self.defined, self.tick = defined, tick
        self._horizons: dict[tuple[Definition, Scope, int], int] = {}

    def of(self, boxes: Sequence[Box], scope: Scope) -> dict[str, Nesting]:
        return {
            measure.name: Nesting(sizes[-1], [size for size in sizes[:-1] if not self._maps_on(measure, size)])
            for measure, sizes in self._sizes(boxes, scope).items()
        }

    def written(self, boxes: Sequence[Box], scope: Scope) -> dict[str, Any]:
        """The same as a certificate holds them."""

        def entry(measure: Definition, size: int, is_first: bool) -> dict[str, Any]:
            homomorphism = None if is_first else homomorphism_into(measure, size, self.tick)
            return {"shape": write_shape(measure.shape(size)), "evidence": homomorphism}

        listed = self._sizes(boxes, scope).items()
        return {measure.name: [entry(measure, size, size == sizes[0]) for size in sizes] for measure, sizes in listed}

    def least_implied(self, measure: Definition, size: int, least: int) -> int:
        """The least size, from `least` on, whose shape is known to occur wherever the shape of this size does."""
        while size > least and self._maps_on(measure, size - 1):
            size -= 1
        return size

    def _maps_on(self, measure: Definition, size: int) -> bool:
        return homomorphism_into(measure, size + 1, self.tick) is not None

    def _sizes(self, boxes: Sequence[Box], scope: Scope) -> dict[Definition, range]:
        """From the least lower bound to the horizon."""
        sizes = {}
        for measure in self.defined:
            if lower := [box.lower[measure.name] for box in boxes if measure.name in box.lower]:
                largest = max(size for box in boxes for size in sizes_in(box, measure.name))
                if (key := (measure, scope, largest)) not in self._horizons:
                    self._horizons[key] = self._horizon(*key)
                sizes[measure] = range(min(lower), self._horizons[key] + 1)
        return sizes

    def _horizon(self, measure: Definition, scope: Scope, largest: int) -> int:
        """Where the shapes outgrow the scope. If they never do: past the largest size in a box, and far at that."""
        far = max(largest + 1, *(shape.size for shape in shapes_ahead(measure, 1)))
        counted = counting_horizon(measure, scope.extent, far, self.tick)
        return far if counted is None else max(counted, largest)


def require_labels_searched(box: Box, labels: int) -> None:
    """The search has the labels 0 to `labels` - 1, so it would miss a shape that names another."""
    for measure in box.defined:
        for shape in map(measure.shape, sizes_in(box, measure.name)):
            for label, key in zip(shape.labels, shape.value_keys):
                if key is not None and key not in range(labels):
                    cure = "allow more labels, or name" if isinstance(key, int) and key > 0 else "name"
                    raise InputError(
                        f"{measure.name} names the label {brief(label.value)} at size {shape.size}, and this search "
                        f"has only the labels 0 to {labels - 1}; {cure} those in the definition"
                    )
