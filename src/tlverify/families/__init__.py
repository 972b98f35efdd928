"""Built-in classes: the papers' constructions, the classics and seeded random tables.

Each function takes whole numbers and returns a `ConceptClass`. It raises `InputError` if an argument is out of range,
or if the class would have more than 2,000,000 concepts or 50,000,000 cells.

Examples:
    >>> tv.families.thresholds(2).rows
    [[0, 0], [1, 0], [1, 1]]
"""

from .catalogue import (
    argmax,
    automata,
    ball,
    bijections,
    branch_tree,
    cantor,
    conjunctions,
    constants,
    cube,
    edge_tree,
    halfplanes,
    hexagon,
    intervals,
    mesh,
    monotone,
    node_tree,
    orders,
    paley,
    parities,
    polynomials,
    ragged,
    rectangles,
    shuffled,
    smoothed,
    sparse,
    squares,
    staggered_tree,
    stumps,
    thresholds,
    torus54,
    uniform,
    unions,
    warmuth,
)

__all__ = [
    "argmax", "automata", "ball", "bijections", "branch_tree", "cantor", "conjunctions", "constants", "cube",
    "edge_tree", "halfplanes", "hexagon", "intervals", "mesh", "monotone", "node_tree", "orders", "paley", "parities",
    "polynomials", "ragged", "rectangles", "shuffled", "smoothed", "sparse", "squares", "staggered_tree", "stumps",
    "thresholds", "torus54", "uniform", "unions", "warmuth",
]  # fmt: skip
