"""The shapes of several sizes in a row, and the homomorphisms by which a smaller one occurs wherever a larger does."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..core.base import Tick, array, fields, integer, require, ticking
from ..core.shape import Shape
from .written import read_shape


class ListedSize(NamedTuple):
    shape: Shape
    evidence: Any


def read_sizes(entries: Any, tick: Tick) -> list[ListedSize]:
    """At least one, each larger by 1 than the one before. The last size is the *horizon*."""
    listed: list[ListedSize] = []
    for entry in ticking(array(entries, "sizes"), tick):
        shape = read_shape(fields(entry, "a size", ["shape", "evidence"])["shape"])
        require(not listed or shape.size == listed[-1].shape.size + 1, "the list of sizes skips or repeats one")
        listed.append(ListedSize(shape, entry["evidence"]))
    require(listed, "the list of sizes is empty")
    return listed


def require_homomorphism(small: Shape, large: Shape, evidence: Any, tick: Tick) -> None:
    """Returns only if `small` occurs in every class in which `large` does.

    The evidence sends each label of `small` to one of `large`, so a witness of `large` gives `small` its choices.
    """
    kind = fields(evidence, "a homomorphism", ["kind", "labels"])["kind"]
    require(kind == "homomorphism", "only a homomorphism relates the shapes of two sizes")
    images = array(evidence["labels"], "the labels of a homomorphism", len(small.labels))
    for image in images:
        integer(image, "the image of a label", 0, len(large.labels) - 1)

    def keeps(what: str, holds: object) -> None:
        require(holds, f"the map from the shape of size {small.size} to that of size {large.size} does not keep {what}")

    keeps("the points", large.points or not small.points)
    for labels in small.labels_of:
        keeps("the points", len({large.labels[images[y]].point for y in labels}) <= 1)
    for key, image in zip(small.value_keys, images):
        keeps("the values", key is None or key == large.value_keys[image])
    for a, b in small.differ:
        keeps("the labels that differ", tuple(sorted((images[a], images[b]))) in large.differ)
    for gives, avoids in ticking(small.conditions, tick):
        stronger = (1 << len(large.conditions)) - 1  # those of `large` that demand all that this condition does
        for y in gives:
            stronger &= large.givers[images[y]]
        for y in avoids:
            stronger &= large.avoiders[images[y]]
        keeps("the conditions", stronger)
