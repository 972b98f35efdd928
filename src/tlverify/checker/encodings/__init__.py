"""For each dimension, a formula that is satisfiable exactly when the dimension is at least a given size.

Each has its page in the top-level folder encodings/. Saved refutations depend on every clause and its position.
"""

from __future__ import annotations

from ..core.base import Tick
from ..core.formula import Formula
from ..core.table import Table
from ..theorems import Measure, counting_bound
from .chain import encode_chain
from .pseudo_cube import encode_pseudo_cube
from .tree import encode_tree

VERSION = 1


def encode(table: Table, measure: Measure, size: int, tick: Tick = lambda: None) -> Formula:
    formula = Formula(tick)
    if size > counting_bound(table, measure):
        formula.add()
    elif size > 0:
        encoder = {"DS": encode_pseudo_cube, "NT": encode_chain}.get(measure.dimension, encode_tree)
        encoder(formula, table, measure, size)
    return formula
