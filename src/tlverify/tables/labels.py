"""Python and NumPy values as labels."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..runtime.errors import Rejected, brief
from ..runtime.files import MAX_DIGITS
from . import MAX_LABEL_NESTING, label_key

HUGE = 10**MAX_DIGITS


PARTIAL = "fill it in (partial classes are a different theory; * is an ordinary label)"


def item(value: Any) -> Any:
    """A NumPy value as a Python one."""
    return value.tolist() if hasattr(value, "tolist") else value


def plain_label(label: Any, nesting: int = 0) -> Any:
    """A Python or NumPy value as the JSON value that stands for it."""
    label = item(label)
    if isinstance(label, list | tuple) and nesting < MAX_LABEL_NESTING:
        return [plain_label(part, nesting + 1) for part in label]
    if isinstance(label, float) and abs(label) >= 2**53 and label.is_integer():
        return int(label)
    if isinstance(label, int | Fraction) and max(abs(label.numerator), label.denominator) >= HUGE:
        raise Rejected(f"a number has more than the limit of {MAX_DIGITS} digits; write it as a string")
    if isinstance(label, Fraction):
        return int(label) if label.denominator == 1 else _decimal(label)
    if not nesting and is_missing(label):
        raise Rejected(f"the label is missing ({brief(label)}); {PARTIAL}")
    label_key(label)
    return label


def is_missing(label: Any) -> bool:
    if isinstance(label, str | float):
        return label == "" or label != label
    return label is None or type(label).__name__ in ("NAType", "NaTType")


def _decimal(label: Fraction) -> Decimal:
    places = label.denominator.bit_length()
    if places > MAX_DIGITS // 2 or 10**places % label.denominator:
        raise Rejected(f"the fraction {brief(label)} has no exact JSON form; write it as a string")
    return Decimal(f"{Decimal(int(label * 10**places))}e-{places}")
