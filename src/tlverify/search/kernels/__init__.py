"""The hot loops of the searches, each in a file of plain Python that the build also compiles with Cython.

Beside `NAME.py`, `NAME.pxd` gives the C types of its attributes, methods and local variables.
The compiled search runs without the GIL, so a name that has no C type stops the build with an error. Indices
are not checked, and `//` and `%` must not meet a negative number.

A kernel counts its steps, and every few milliseconds calls the `tick` that it was given, which may raise to end it.
Callers go through `Kernel` and never import a kernel's module, since its extension may be one that cannot load.
"""

from .arrays import LANE_BITS, MEMO_ENTRY, MOST_LANES, MOST_WATCHED, blank, numbers, words_of
from .extensions import Kernel

CLIMB = Kernel("climb")
DESCEND = Kernel("descend")
EMBED = Kernel("embed")
FOLD_GRID = Kernel("fold_grid")
HAS_TREE = Kernel("has_tree")
SHATTER = Kernel("shatter")
KERNELS = (CLIMB, DESCEND, EMBED, FOLD_GRID, HAS_TREE, SHATTER)

__all__ = [
    "CLIMB",
    "DESCEND",
    "EMBED",
    "FOLD_GRID",
    "HAS_TREE",
    "KERNELS",
    "LANE_BITS",
    "MEMO_ENTRY",
    "MOST_LANES",
    "MOST_WATCHED",
    "SHATTER",
    "Kernel",
    "blank",
    "numbers",
    "words_of",
]
