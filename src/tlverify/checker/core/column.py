"""One point of a class: which labels are equal, and which concepts give each label."""

from __future__ import annotations

import unicodedata
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from .base import Rejected, bitset, brief

MAX_MASK_BITS = 2**32
MAX_LABEL_NESTING = 32
FEW_LABELS = 6
MAX_EXPANDED_BYTES = 2**32  # for the bitsets and codes of all the columns of one sparse table


def label_key(label: Any, nesting: int = 0) -> Hashable:
    """Two labels are equal exactly when their keys are."""
    if isinstance(label, int):
        return ("boolean", label) if isinstance(label, bool) else label
    if isinstance(label, str):
        return unicodedata.normalize("NFC", label)
    if isinstance(label, float | Decimal) and (number := Decimal(str(label))).is_finite():
        return number
    if isinstance(label, list) and nesting < MAX_LABEL_NESTING:
        return ("list", *(label_key(item, nesting + 1) for item in label))
    raise Rejected(f"{brief(label)} is not a label: use a string, a finite number, a boolean or a list of these")


def renumber(keys: Sequence[Hashable]) -> Sequence[int]:
    """Replaces each key by the rank of its first appearance."""
    rank = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    codes = map(rank.__getitem__, keys)
    return bytes(codes) if len(rank) <= 256 else array("I", codes)


def first_appearances(codes: Sequence[int]) -> list[int]:
    """For what `renumber` returned: the position at which each code first appears."""
    positions = [0]
    for code in range(1, max(codes) + 1):
        positions.append(codes.index(code, positions[-1]))
    return positions


class Column:
    """`labels` in order of first appearance, and each concept's position in that list, its code.

    A set of concepts is an integer whose bit c stands for concept c. In a partial class, None stands among the labels
    for "undefined". It has a code too, but no key, so nothing that names a label can reach it.
    """

    def __init__(self, labels: list[Any], codes: Sequence[int]) -> None:
        self.labels, self.size, self._codes = labels, len(codes), codes
        self._masks: dict[int, int] = {}

    @staticmethod
    def of(cells: Sequence[Any]) -> Column:
        whole_numbers = set(map(type, cells)) == {int}  # each is its own key
        codes = renumber(cells if whole_numbers else list(map(label_key, cells)))
        return Column([cells[row] for row in first_appearances(codes)], codes)

    @staticmethod
    def of_partial(cells: Sequence[Any], mark: Any) -> Column:
        """The cells that hold the mark, which is a label or None, are undefined."""
        mark_key = None if mark is None else label_key(mark)
        keys = [None if cell is None and mark is None else label_key(cell) for cell in cells]
        codes = renumber(keys)
        return Column([None if keys[row] == mark_key else cells[row] for row in first_appearances(codes)], codes)

    @property
    def codes(self) -> Sequence[int]:
        return self._codes

    @cached_property
    def counts(self) -> list[int]:
        if len(self.labels) <= 16:
            return [self.codes.count(code) for code in range(len(self.labels))]
        return list(Counter(self.codes).values())

    @cached_property
    def code_of(self) -> dict[Hashable, int]:
        """From a label's key to its code."""
        return {label_key(label): code for code, label in enumerate(self.labels) if label is not None}

    @cached_property
    def undefined(self) -> int | None:
        """The code of the undefined cells, if there are any."""
        return next((code for code, label in enumerate(self.labels) if label is None), None)

    @cached_property
    def defined(self) -> int:
        """The concepts that give some label."""
        everyone = (1 << self.size) - 1
        return everyone if self.undefined is None else everyone ^ self.mask(self.undefined)

    @cached_property
    def _givers(self) -> list[list[int]]:
        givers: list[list[int]] = [[] for _ in self.labels]
        for concept, code in enumerate(self.codes):
            givers[code].append(concept)
        return givers

    def partition(self) -> Hashable:
        """Equal for two columns of one table exactly when they split the concepts alike."""
        return bytes(self.codes)

    def code(self, concept: int) -> int:
        return self._codes[concept]

    def label(self, concept: int) -> Any:
        return self.labels[self.code(concept)]

    def mask(self, code: int) -> int:
        """The concepts that give this label."""
        if code not in self._masks:
            if len(self._masks) * self.size > MAX_MASK_BITS:
                raise MemoryError(f"the labels of one point would take over the limit of {MAX_MASK_BITS >> 23} MiB")
            self._masks[code] = self._build_mask(code)
        return self._masks[code]

    def _build_mask(self, code: int) -> int:
        if len(self.labels) <= 16:
            return int(bytes(self.codes).translate(b"0" * code + b"1" + b"0" * (255 - code))[::-1], 2)
        return bitset(self._givers[code], self.size)

    def heavy(self, least: int) -> list[int]:
        """The codes of the labels that at least `least` concepts give."""
        return [code for code, count in enumerate(self.counts) if count >= least]

    @cached_property
    def _every_mask(self) -> list[tuple[int, int]]:
        return [(code, self.mask(code)) for code in range(len(self.labels))]

    def split(self, concepts: int) -> dict[int, int]:
        """The non-empty parts of a set of concepts, by code."""
        if len(self.labels) <= FEW_LABELS:
            return {code: part for code, mask in self._every_mask if (part := concepts & mask)}
        parts = {}
        while concepts:
            code = self.code(concepts.bit_length() - 1)
            parts[code] = concepts & self.mask(code)
            concepts ^= parts[code]
        return parts

    def split_defined(self, concepts: int) -> dict[int, int]:
        """The same, without the concepts that give no label."""
        return self.split(concepts & self.defined)


class Expansions:
    """The bitsets and codes that have been made for the sparse columns of one table."""

    def __init__(self) -> None:
        self.size, self.columns = 0, list[SparseColumn]()

    def add(self, column: SparseColumn, size: int) -> None:
        if self.size + size > MAX_EXPANDED_BYTES:
            raise MemoryError(f"the sparse class would expand past the limit of {MAX_EXPANDED_BYTES >> 30} GiB")
        self.size += size
        self.columns.append(column)

    def make_room(self) -> None:
        """Forgets them if they take most of the limit. They are made again when they are needed."""
        if 4 * self.size > 3 * MAX_EXPANDED_BYTES:
            for column in self.columns:
                column._masks.clear()
                vars(column).pop("_codes", None)
                vars(column).pop("_every_mask", None)
            self.size, self.columns = 0, []


class SparseColumn(Column):
    """A column of zeros and ones that stores only where the ones are, in rising order."""

    ZERO_FIRST, ONE_FIRST = [0, 1], [1, 0]  # shared, as there may be a million columns

    def __init__(self, ones: array[int], size: int, expansions: Expansions) -> None:
        self.ones, self.size, self._masks = ones, size, {}
        self.expansions = expansions
        both = self.ONE_FIRST if ones and ones[0] == 0 else self.ZERO_FIRST
        self.labels = both if 0 < len(ones) < size else both[:1]

    @cached_property
    def counts(self) -> list[int]:
        return [len(self.ones) if label else self.size - len(self.ones) for label in self.labels]

    @cached_property
    def _codes(self) -> Sequence[int]:  # type: ignore[override]
        self.expansions.add(self, self.size)
        codes = bytearray([self.labels[0]]) * self.size
        for concept in self.ones:
            codes[concept] ^= 1
        return bytes(codes)

    def code(self, concept: int) -> int:
        if "_codes" in vars(self):
            return self._codes[concept]
        place = bisect_left(self.ones, concept)
        is_one = place < len(self.ones) and self.ones[place] == concept
        return self.labels.index(is_one)

    def partition(self) -> Hashable:
        """The smaller side; of equal ones, that without concept 0."""
        if 2 * len(self.ones) + self.labels[0] <= self.size:
            return self.ones.tobytes()
        return bytes(array("I", sorted(set(range(self.size)).difference(self.ones))))

    def _build_mask(self, code: int) -> int:
        self.expansions.add(self, self.size // 8)
        ones = bitset(self.ones, self.size)
        return ones if self.labels[code] else ones ^ ((1 << self.size) - 1)
