"""Python and NumPy values as labels."""

from __future__ import annotations

from collections.abc import Hashable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..runtime.errors import Rejected, brief
from ..runtime.files import MAX_DIGITS
from . import MAX_LABEL_NESTING, label_key

HUGE = 10**MAX_DIGITS


class MissingLabel(Rejected):
    """A gap where a label should be. A reader of classes adds how to say that the cell is undefined."""


def item(value: Any) -> Any:
    """A NumPy value as a Python one."""
    return value.tolist() if hasattr(value, "tolist") else value


def plain_label(label: Any, nesting: int = 0) -> Any:
    """A Python or NumPy value as the JSON value that stands for it. A set becomes the list of its members in order."""
    label = item(label)
    if isinstance(label, list | tuple) and nesting < MAX_LABEL_NESTING:
        return [plain_label(part, nesting + 1) for part in label]
    if isinstance(label, set | frozenset) and nesting < MAX_LABEL_NESTING:
        return sorted((plain_label(member, nesting + 1) for member in label), key=_rank)
    if isinstance(label, float) and abs(label) >= 2**53 and label.is_integer():
        return int(label)
    if isinstance(label, int | Fraction) and max(abs(label.numerator), label.denominator) >= HUGE:
        raise Rejected(f"a number has more than the limit of {MAX_DIGITS} digits; write it as a string")
    if isinstance(label, Fraction):
        return int(label) if label.denominator == 1 else _decimal(label)
    if not nesting and is_missing(label):
        raise MissingLabel(f"the label is missing ({brief(label)}); fill it in")
    label_key(label)
    return label


def _rank(label: Any) -> tuple[int, Any]:
    """A sort key that can compare any two plain labels, and is the same for equal ones."""
    if isinstance(label, list):
        return 3, list(map(_rank, label))
    if isinstance(label, bool):
        return 0, label
    return 2 if isinstance(label, str) else 1, label_key(label)


def holds_set(label: Any, nesting: int = 0) -> bool:
    label = item(label)
    if isinstance(label, list | tuple) and nesting < MAX_LABEL_NESTING:
        return any(holds_set(part, nesting + 1) for part in label)
    return isinstance(label, set | frozenset)


def python_key(label: Any) -> Hashable:
    """A key for a value that `plain_label` accepts.

    Unlike `label_key`, it tells the set {1, 2} from the list [1, 2].
    """
    label = item(label)
    if isinstance(label, set | frozenset):
        return frozenset(map(python_key, label))
    if isinstance(label, list | tuple):
        return ("list", *map(python_key, label))
    return label_key(plain_label(label, 1))


def is_missing(label: Any) -> bool:
    if isinstance(label, str | float):
        return label == "" or label != label
    return label is None or type(label).__name__ in ("NAType", "NaTType")


def _decimal(label: Fraction) -> Decimal:
    places = label.denominator.bit_length()
    if places > MAX_DIGITS // 2 or 10**places % label.denominator:
        raise Rejected(f"the fraction {brief(label)} has no exact JSON form; write it as a string")
    return Decimal(f"{Decimal(int(label * 10**places))}e-{places}")
