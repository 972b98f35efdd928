"""The exceptions that leave the library, and the one that ends work early inside it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..checker.core.base import Rejected as Rejected
from ..checker.core.base import TooLarge as TooLarge
from ..checker.core.base import Unreadable as Unreadable
from ..checker.core.base import brief as brief


class InputError(ValueError):
    """Bad input. The message names the place and the cure."""


class OutputError(OSError):
    """A file could not be written. Whatever stood at its path is unchanged."""


class Undecided(RuntimeError):
    """An unknown answer was used as if it were yes or no."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `partial` is what the call would have returned had its time run out then."""

    def __init__(self, partial: Any = None) -> None:
        super().__init__()
        self.partial = partial


class Bug(RuntimeError):
    """A fault of ours, such as an engine's evidence failing the check."""


class Stopped(Exception):
    """A limit or a dead solver ended the work. Public calls turn this into an unknown answer."""


class OutOfTime(Stopped):
    def __init__(self, message: str = "the time limit was reached") -> None:
        super().__init__(message)


@contextmanager
def as_input_error(place: str = "") -> Iterator[None]:
    """Turns the checker's errors into InputError, for when its readers are given a user's input."""
    try:
        yield
    except (Rejected, Unreadable, TooLarge) as error:
        raise InputError(f"{place}: {error}" if place else str(error)) from None


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The end of a message about a misspelt word: "did you mean ...?", or else the list of choices."""
    choices = list(choices)
    near = difflib.get_close_matches(str(word)[:100].lower(), choices[:5000], 1)
    listed = ", ".join(choices[:30]) + (", ..." if len(choices) > 30 else "")
    return f"did you mean {near[0]!r}?" if near else f"choose from {listed}"
