"""Reads the arguments that several public calls take."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from ..runtime.errors import InputError, Rejected, as_input_error, suggestion
from ..runtime.files import parse_json
from ..tables import Table, fraction


def sequence_of(table: Table, sequence: str | Iterable[Any]) -> tuple[int, ...]:
    """Points by name: a list, or one string that is a JSON list or has commas between the names."""
    if isinstance(sequence, str) and sequence not in table.points and sequence.lstrip().startswith("["):
        with as_input_error("the sequence"):
            sequence = parse_json(sequence)
    elif isinstance(sequence, str):
        sequence = [sequence] if sequence in table.points else [name.strip() for name in sequence.split(",")]
    points = []
    for name in map(str, sequence):
        try:
            points.append(table.point(name))
        except Rejected as error:
            raise InputError(f"in the sequence: {error}; {suggestion(name, table.points)}") from None
    return tuple(points)


def exact_fraction(value: Any, what: str) -> Fraction:
    """A non-negative number as it is written: 0.1 is one tenth, and "1/3" one third."""
    if isinstance(value, Fraction):
        value = str(value)
    elif isinstance(value, str):
        value = "".join(part.strip() for part in value.partition("/"))
        value = "0" + value if value.startswith(".") else value
    elif isinstance(value, numbers.Number) and hasattr(value, "item"):
        value = str(value)  # NumPy prints the shortest digits for the number's own precision
    try:
        exact = fraction(value, what)
    except Rejected as error:
        raise InputError(str(error)) from None
    if max(exact.numerator, exact.denominator) >= 10**400:
        raise InputError(f"{what} has more digits than a certificate holds; round it")
    return exact


def read_seed(seed: Any) -> int:
    if type(seed) is not int:
        raise InputError(f"the seed must be a whole number, not {seed!r}")
    return seed
