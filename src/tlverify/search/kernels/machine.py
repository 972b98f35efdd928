"""What a kernel needs of the machine, for when it is interpreted. `machine.pxd` gives the same names in C."""

from __future__ import annotations

from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

Array = Any  # flat, of 64-bit integers

# A step is about one visit to an array entry. This many take a few milliseconds.
STEPS_BETWEEN_TICKS = 20_000

ALL_ONES = 2**64 - 1

# All that the kernels use of the `cython` module, so that running them does not need Cython.
cython = SimpleNamespace(compiled=False, nogil=nullcontext())


def popcount(word: int) -> int:
    return word.bit_count()


def lowest(word: int) -> int:
    """The position of the lowest one of a word that is not 0."""
    return (word & -word).bit_length() - 1


def hash_of(words: Array, start: int, length: int, seed: int) -> int:
    """A number below 2^62 for so many words from `start` on."""
    return hash(repr((seed, *words[start : start + length]))) % 2**62  # Python's hash of a number repeats too soon


def bit(place: int) -> int:
    """The word with only this bit set. In C, a plain `1 << place` would have just 32 bits."""
    return 1 << place


def new_numbers(held: list[object], length: int) -> Array:
    """An array of zeros. In C it is a pointer, valid as long as the list `held` lives."""
    return [0] * length


def borrow_numbers(held: list[object], array: Array) -> Array:
    """The caller's array, not copied. In C it is a pointer, valid as long as the list `held` lives."""
    return array


# Only C tells signed numbers from unsigned words.
new_words = new_numbers
borrow_words = borrow_numbers
