"""The names by which users call the measures."""

from __future__ import annotations

import difflib
import re
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ..checker.claims import UnknownName, dimension_name, spellings, without_argument
from ..checker.measures import squeezed
from ..runtime.errors import InputError, Unreadable, as_input_error
from . import METHODS

T = TypeVar("T")

BARE_THRESHOLD = re.compile(r"(?i)(?<!natarajan[- ])\bthreshold([-_ ]?dim(ension)?)?\b")


@contextmanager
def reading_names(text: str, defined: Collection[str] = ()) -> Iterator[None]:
    """For while the checker reads this text. Its refusals become bad input, with a hint at a misspelt name."""
    with as_input_error():
        try:
            yield
        except UnknownName as error:
            known = {squeezed(spelling): name for spelling, name in (*spellings().items(), *zip(defined, defined))}
            near = difflib.get_close_matches(squeezed(error.word), known, 1, 0.5)
            raise InputError(f"{error}; did you mean {known[near[0]]}?" if near else str(error)) from None
    if BARE_THRESHOLD.search(text):
        warnings.warn(
            "'threshold' is read as NT, the Natarajan threshold dimension, which can be larger than the usual "
            "threshold dimension TH; write NT or TH",
            stacklevel=1,
        )


def require_dimension(name: str) -> None:
    """Refuses a measure that `dim` does not compute."""
    method = METHODS.get(without_argument(name))
    if method is not None and method.command is not None:
        raise InputError(f"{name} is not a dimension; run `tlverify {method.command}`, or decide a claim about it")


class ByDimension(dict[str, T]):
    """Its keys are short names, but any spelling finds them."""

    def _key(self, name: Any) -> Any:
        name = getattr(name, "name", name)  # a user's own dimension stands for its name
        if not isinstance(name, str) or super().__contains__(name):
            return name
        try:
            return dimension_name(name, list(self))
        except Unreadable:
            return name

    def __contains__(self, name: object) -> bool:
        return super().__contains__(self._key(name))

    def __getitem__(self, name: str) -> T:
        return super().__getitem__(self._key(name))

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(self._key(name), default)
