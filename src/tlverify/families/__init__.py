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
from .seeded import ragged, shuffled, sparse, uniform

__all__ = [
    "ball", "branch_tree", "cantor", "constants", "cube", "edge_tree", "hexagon", "intervals", "node_tree", "orders",
    "paley", "parities", "polynomials", "ragged", "rectangles", "shuffled", "smoothed", "sparse", "squares",
    "staggered_tree", "thresholds", "torus54", "uniform", "warmuth",
]  # fmt: skip
