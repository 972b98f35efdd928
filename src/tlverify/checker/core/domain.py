"""What a measure or a relation may demand of a class."""

from __future__ import annotations

from enum import Flag


class Domain(Flag):
    """Some properties, and so the classes that have them all. `a in b` says that b has every property of a."""

    ANY = 0
    TOTAL = 1  # no cell is undefined
    TWO_LABELS = 2  # at most, at each point
    BITS = 4  # every label is the number 0 or 1

    BINARY = TOTAL | TWO_LABELS
    ZERO_ONE = TWO_LABELS | BITS


IN_WORDS = {
    Domain.TOTAL: "every concept gives every point a label, and this class has undefined cells",
    Domain.BITS: "every label is the number 0 or 1",
    Domain.TWO_LABELS: "each point has at most two labels",
}
