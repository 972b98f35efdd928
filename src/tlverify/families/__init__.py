"""Built-in classes: the papers' constructions, the classics and seeded random tables."""

from .classics import (
    ball,
    constants,
    cube,
    intervals,
    orders,
    paley,
    parities,
    polynomials,
    rectangles,
    squares,
    thresholds,
    warmuth,
)
from .constructions import branch_tree, cantor, edge_tree, hexagon, node_tree, smoothed, staggered_tree, torus54
from .hypotheses import argmax, automata, bijections, conjunctions, halfplanes, monotone, stumps, unions
from .seeded import mesh, ragged, shuffled, sparse, uniform

__all__ = [
    "argmax", "automata", "ball", "bijections", "branch_tree", "cantor", "conjunctions", "constants", "cube",
    "edge_tree", "halfplanes", "hexagon", "intervals", "mesh", "monotone", "node_tree", "orders", "paley", "parities",
    "polynomials", "ragged", "rectangles", "shuffled", "smoothed", "sparse", "squares", "staggered_tree", "stumps",
    "thresholds", "torus54", "uniform", "unions", "warmuth",
]  # fmt: skip
