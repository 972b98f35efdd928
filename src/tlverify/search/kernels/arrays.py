"""The arrays that callers hand to kernels, and the sizes on which both sides must agree."""

from __future__ import annotations

import mmap
import sys
from array import array
from collections.abc import Iterable
from typing import Any

MEMO_ENTRY = 4  # numbers in one entry of the memo of `has_tree`
MOST_WATCHED = 16  # cells that `shatter` follows at one depth
MOST_LANES = 7  # labels that `descend` counts in one word
LANE_BITS = 60  # the bits of a word that those lanes share


def numbers(values: Iterable[int]) -> Any:
    return array("q", values)


def blank(length: int, unsigned: bool = False) -> Any:
    """Zeros that take memory only where they are written."""
    private: dict[str, Any] = {} if sys.platform == "win32" else {"flags": mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS}
    try:
        memory = memoryview(mmap.mmap(-1, 8 * length, **private))
    except OSError:
        raise MemoryError from None
    return memory.cast("Q") if unsigned else memory.cast("q")


def words_of(bitsets: Iterable[int], words: int, spare: int = 0) -> Any:
    """The bitsets as `words` 64-bit words each, then `spare` zeros. Python reads them as unsigned."""
    packed = array("Q")
    for bitset in bitsets:
        packed.frombytes(bitset.to_bytes(8 * words, "little"))
    packed.frombytes(bytes(8 * spare))
    return packed
