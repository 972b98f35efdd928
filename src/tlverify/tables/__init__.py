"""The application's view of a table. Its types are the checker's, so that evidence is about the very same object.

The quick ways to build one are here and not in the checker, which reads a certificate's class in the plainest way.
"""

from ..checker.core.base import bitset, members
from ..checker.core.column import MAX_LABEL_NESTING, Column, SparseColumn, label_key, renumber
from ..checker.core.table import MAX_CELLS, MAX_CONCEPTS, MAX_POINTS, Table, fraction, require_within_limits, width_of

__all__ = [
    "MAX_CELLS", "MAX_CONCEPTS", "MAX_LABEL_NESTING", "MAX_POINTS", "Column", "SparseColumn", "Table", "bitset",
    "fraction", "label_key", "members", "renumber", "require_within_limits", "width_of",
]  # fmt: skip
