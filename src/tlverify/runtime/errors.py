"""The exceptions that leave the library, those that end work early inside it, and the words for why a process died."""

from __future__ import annotations

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..checker.core.base import Rejected as Rejected
from ..checker.core.base import TooLarge as TooLarge
from ..checker.core.base import Unreadable as Unreadable
from ..checker.core.base import brief as brief

SIGNS_OF_NO_MEMORY = ("bad_alloc", "bad allocation", "memoryerror", "cannot allocate memory", "out of memory")
QUOTED_CHARACTERS = 200


class InputError(ValueError):
    """Bad input. The message names the place and the cure.

    Examples:
        >>> tv.dimension(tv.families.hexagon(), "VC")
        Traceback (most recent call last):
        tlverify.runtime.errors.InputError: ...
    """


class OutputError(OSError):
    """A file could not be written. Whatever stood at its path is unchanged.

    Examples:
        >>> tv.families.hexagon().save("no-such-folder/hexagon.json")
        Traceback (most recent call last):
        tlverify.runtime.errors.OutputError: cannot write ...
    """


class Undecided(RuntimeError):
    """An unknown answer was used as if it were yes or no.

    Examples:
        >>> tv.dimension(tv.families.uniform(64, 12, 3, 1), "L", time_limit=1e-9) == 5
        Traceback (most recent call last):
        tlverify.runtime.errors.Undecided: L is only known to be ...
    """


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, during a call that has something to show for its work.

    Attributes:
        partial: What the call would have returned, had its time run out then.

    Examples:
        >>> try:
        ...     results = tv.dimensions(tv.families.hexagon())
        ... except tv.Interrupted as interrupt:
        ...     results = interrupt.partial
        >>> results.save("proof.json")
    """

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
    import difflib

    choices = list(choices)
    near = difflib.get_close_matches(str(word)[:100].lower(), choices[:5000], 1)
    listed = ", ".join(choices[:30]) + (", ..." if len(choices) > 30 else "")
    return f"did you mean {near[0]!r}?" if near else f"choose from {listed}"


class Died(Stopped):
    """A process ended before it answered, or never began."""


def cause_of_death(exit_code: int | None, last_lines: Iterable[bytes]) -> str:
    """Completes "the solver died ...", as with "of SIGSEGV", from its exit code and the end of its standard error."""
    lines = [line.decode(errors="replace").strip() for line in last_lines if line.strip()]
    if any(sign in line.lower() for line in lines for sign in SIGNS_OF_NO_MEMORY):
        return "for lack of memory"
    ending = _ending(exit_code or 0)
    return f'{ending}, after writing "{lines[-1][:QUOTED_CHARACTERS]}"' if lines else ending


def _ending(exit_code: int) -> str:
    if exit_code >= 0:
        return f"with exit code {exit_code}"
    names = {member.value: member.name for member in signal.Signals}
    name = names.get(-exit_code, f"signal {-exit_code}")
    if name == "SIGKILL":
        return "of SIGKILL, sent by someone or by a system short of memory"
    return f"of {name}"


def cause_of_loss(error: BaseException) -> str | None:
    """Why the executor lost a task, if that is what this error means. None if the task itself raised it."""
    from concurrent.futures import BrokenExecutor, CancelledError

    if isinstance(error, CancelledError):
        return "the executor cancelled the task"
    if isinstance(error, BrokenExecutor):
        return (
            "the executor is broken, as one of its workers died or could not start; if it spawns them, "
            'put the work of the script under `if __name__ == "__main__":`'
        )
    if type(error).__module__.startswith("distributed"):
        return f"the cluster lost the task ({type(error).__name__}); the logs of its workers say why"
    return str(error) if isinstance(error, Died) else None
