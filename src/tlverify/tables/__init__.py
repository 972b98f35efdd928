"""Quick ways to build, write and query the table of a class.

The types are the checker's own, so a search and the check of its evidence look at the same object. The fast code lives
here so that the checker, which must be trusted, can stay plain.

A `Table` has a `Column` for each point. A column numbers its labels from 0, and a label's number is its *code*. A set
of concepts is an integer used as a bitset. The *essential* points leave out constant points, and all but one of each
group of *twins*, which are points that split the concepts alike.
"""

from ..checker.core.base import bitset, members
from ..checker.core.column import MAX_LABEL_NESTING, Column, SparseColumn, label_key, renumber
from ..checker.core.table import MAX_CELLS, MAX_CONCEPTS, MAX_POINTS, Table, fraction, require_within_limits, width_of

__all__ = [
    "MAX_CELLS", "MAX_CONCEPTS", "MAX_LABEL_NESTING", "MAX_POINTS", "Column", "SparseColumn", "Table", "bitset",
    "first_concept", "fraction", "label_key", "members", "renumber", "require_within_limits", "width_of",
]  # fmt: skip


def first_concept(concepts: int) -> int:
    """The lowest-numbered concept in a bitset, or -1 if it is empty."""
    return (concepts & -concepts).bit_length() - 1
