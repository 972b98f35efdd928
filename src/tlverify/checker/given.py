"""The dimensions that a certificate itself defines, by giving their shapes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .core.base import array, require
from .core.shape import Shape
from .measures import require_free_name, squeezed
from .shapes.written import read_shape, shape_in_words

GivenShapes = dict[str, dict[int, Shape]]  # by name and size


def given_shapes(claims: list[dict[str, Any]]) -> GivenShapes:
    """A name and a size must mean one shape in all these claims."""
    given: GivenShapes = {}
    for name, listed in (entry for claim in claims for entry in _listed_in(claim)):
        require_free_name(name)
        by_size = given.setdefault(name, {})
        for shape in map(read_shape, array(listed, "the shapes of a dimension")):
            first = by_size.setdefault(shape.size, shape)
            require(first.content == shape.content, f"{name} has two shapes of size {shape.size}")
            require(shape.size or not (shape.points or shape.conditions), "the shape of size 0 must be empty")
    require(len(set(map(squeezed, given))) == len(given), "a claim could not tell the names of two dimensions apart")
    return given


def _listed_in(claim: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    if "shape" in claim:
        yield claim.get("dimension"), [claim["shape"]]
    if "shapes" in claim:  # in a claim that no class exists
        require(isinstance(claim["shapes"], dict), "shapes must be an object")
        yield from claim["shapes"].items()


def definitions_in_words(given: GivenShapes) -> list[str]:
    lines = []
    for name, by_size in given.items():
        lines += [
            f"{name} is not built in: it is defined by the shapes below, and {name} <= k denies {name} >= k + 1.",
            f"To read {name} as a number assumes that wherever one of its shapes occurs, the smaller ones do.",
        ]
        lines += [line for size in sorted(by_size) if size for line in shape_in_words(name, by_size[size])]
    return lines
