"""A tree with one point a level in which not every node branches, written out or in its compact form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..core.base import Tick, array, fields, require
from ..core.table import Table
from .level_limits import read_sequence
from .tree import TreeReader
from .trie import trie_of


def branching_size(table: Table, witness: Any, tick: Tick, ways: int = 2) -> tuple[int, Sequence[int]]:
    """The fewest branching nodes on a path, and the points of the levels.

    The compact form gives only the levels and some concepts. The best tree in them has the rank of their trie.
    """
    if witness["kind"] == "tree":
        tree = TreeReader(table, tick, one_point_a_level=True, every_node_branches=False, ways=ways)
        return tree.read(witness), tree.levels
    fields(witness, "the witness", ["kind", "sequence", "concepts"])
    levels = read_sequence(table, witness["sequence"])
    concepts = [table.concept(name) for name in array(witness["concepts"], "concepts")]
    require(concepts, "the witness names no concept")
    table.require_labelled(concepts, levels)
    return trie_of(table, levels, concepts, tick, ways).rank, levels
