"""Says why a child process or a worker was lost."""

from __future__ import annotations

import signal
from collections.abc import Iterable

from .errors import Stopped

SIGNS_OF_NO_MEMORY = ("bad_alloc", "bad allocation", "memoryerror", "cannot allocate memory", "out of memory")
QUOTED_CHARACTERS = 200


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
