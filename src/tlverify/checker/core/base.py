"""Verdicts, strict readers for JSON values, loading on demand, and the hook by which long checks are timed."""

from __future__ import annotations

from collections import UserDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cache
from importlib import import_module
from itertools import compress
from typing import Any, TypeVar

T = TypeVar("T")
Tick = Callable[[], None]
# From what the parts share and one part, to pieces that settle that part between them; None if it has none.
Finer = Callable[[Any, Any], Sequence[Any] | None]


def never_stop() -> None:
    """The tick of work that has no time limit."""


def ticking(items: Iterable[T], tick: Tick) -> Iterator[T]:
    """The items, with a look at the clock before each."""
    for item in items:
        tick()
        yield item


class Rejected(Exception):
    """The evidence does not prove the claim (exit code 1)."""


class Unreadable(Exception):
    """The input is not something that this version can judge (exit code 2)."""


class TooLarge(Exception):
    """A stated limit of size was reached, so there is no verdict (exit code 3)."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)


def brief(value: object) -> str:
    """A stranger's value, made short and safe to print."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "a huge value"
    return text if len(text) <= 60 else text[:57] + "..."


def fields(value: Any, what: str, required: Iterable[str], optional: Iterable[str] = ()) -> dict[str, Any]:
    """`value` as an object with all the required keys and no unknown one."""
    if not isinstance(value, dict):
        raise Rejected(f"{what} must be an object, not {brief(value)}")
    known = [*required, *optional]
    for key in value:
        if key not in known:
            raise Rejected(f"{what} has the unknown key {brief(key)}; its keys are {', '.join(known)}")
    for key in required:
        if key not in value:
            raise Rejected(f"{what} lacks the key {key!r}")
    return value


def integer(value: Any, what: str, low: int = 0, high: int = 10**9) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Rejected(f"{what} must be a whole number from {low} to {high}, not {brief(value)}")
    return value


def value_text(value: int | Fraction) -> str:
    """Such as "19/16" or "2". It goes through Decimal, as Python refuses to print an integer of thousands of digits."""
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")


def array(value: Any, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise Rejected(f"{what} must be a list, not {brief(value)}")
    if length is not None and len(value) != length:
        raise Rejected(f"{what} must have {length} entries, not {len(value)}")
    return value


def kind_of(evidence: Any) -> str:
    if not isinstance(evidence, dict) or not isinstance(evidence.get("kind"), str):
        raise Rejected("evidence must be an object with a 'kind'")
    return str(evidence["kind"])


class OnDemand(UserDict[str, Any]):
    """A table whose values may be paths within the checker, such as "refuters.rank.by_rank".

    A path is imported only when its key is looked up, so a check loads just the code that its certificate calls for.
    The paths are written in the checker's source, and never come from a certificate.
    """

    def __getitem__(self, key: str) -> Any:
        value = self.data[key]
        if not isinstance(value, str):
            return value
        module, _, name = value.rpartition(".")
        return getattr(_module_at(module), name)


@cache
def _module_at(path: str) -> Any:
    return import_module(f"..{path}", __package__)


def members(bitset: int) -> list[int]:
    """The positions of the ones, in rising order."""
    if bitset.bit_count() > 200:
        digits = format(bitset, "b")[::-1].encode().replace(b"0", b"\0")
        return list(compress(range(len(digits)), digits))
    found = []
    while bitset:
        found.append(bitset.bit_length() - 1)
        bitset ^= 1 << found[-1]
    return found[::-1]


def bitset(positions: Iterable[int], size: int) -> int:
    packed = bytearray(size // 8 + 1)
    for i in positions:
        packed[i >> 3] |= 1 << (i & 7)
    return int.from_bytes(packed, "little")


class Runner:
    """Runs the independent parts of a check, one after another. A subclass may add a clock and more cores."""

    def tick(self) -> None:
        """Called often during long work; may raise to abandon the check."""

    def count(
        self, job: Callable[[Any, Any, Tick], bool], shared: Any, parts: Sequence[Any], finer: Finer | None = None
    ) -> int:
        """On how many parts `job` returns True. With `finer`, a subclass may run the pieces of a part instead."""
        return sum(job(shared, part, self.tick) is True for part in parts)
