"""Calls CaDiCaL through python-sat, and rewrites its LRAT proof with the standard numbering of clauses."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from functools import cache
from typing import Any, NamedTuple

from ..checker.refuters.lrat import Clauses
from ..runtime import subprocesses
from ..runtime.errors import Stopped

CONFLICTS_IN_A_SLICE = 2000
NO_LIMIT = -1


class Outcome(NamedTuple):
    satisfiable: bool | None  # None when the conflicts ran out
    model: list[int] | None = None  # the true variables
    proof: list[str] | None = None


class Cadical:
    """A solver that can be given more clauses between calls. With a `trace` file it writes an LRAT proof there.

    The calls of `pysolvers` are private to python-sat; pyproject.toml caps its version for them.
    """

    def __init__(self, trace: Any = None) -> None:
        import pysolvers
        from pysat.solvers import Cadical195

        self._solver = Cadical195()
        self._trace_stream = None
        if trace is not None:
            self._solver.configure({"lrat": 1, "binary": 0})
            # The stream gets a descriptor of its own, since closing it closes that too.
            self._trace_stream = pysolvers.cadical195_tracepr(self._solver.cadical, os.dup(trace.fileno()))

    def add(self, clauses: Iterable[Sequence[int]]) -> None:
        self._solver.append_formula(clauses)

    def solve(self, conflicts: int, assumptions: Sequence[int] = ()) -> bool | None:
        """Whether the formula is satisfiable, or None if that is still open after so many conflicts.

        The call holds the GIL, so the time limit, Ctrl-C and other threads all wait for it. Keep `conflicts` small.
        """
        import pysolvers

        # python-sat's own Ctrl-C handler jumps out of the solver, stays installed and leaves the signal blocked.
        catch_ctrl_c = 0
        self._solver.conf_budget(conflicts)
        sign = pysolvers.cadical195_solve_lim(self._solver.cadical, list(assumptions), catch_ctrl_c)
        satisfiable: bool | None = None if sign == 0 else sign > 0
        self._solver.status = satisfiable  # which `get_model` looks at
        return satisfiable

    def solve_to_the_end(self) -> bool:
        """Solves with no limit, in a child process.

        On Linux the kernel kills the child when its parent dies. Elsewhere the child must notice that itself, which it
        can only do between calls, so it solves in slices although that can be slower.
        """
        conflicts = NO_LIMIT if subprocesses.KERNEL_ENDS_ORPHANS else CONFLICTS_IN_A_SLICE
        satisfiable = None
        while satisfiable is None:
            satisfiable = self.solve(conflicts)
        return satisfiable

    def model(self) -> list[int]:
        """One literal for each variable, in order."""
        return list(self._solver.get_model())

    @property
    def conflicts(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])

    def close(self) -> None:
        """Frees the solver, and flushes the end of the proof to its file."""
        self._solver.delete()
        stream, self._trace_stream = self._trace_stream, None
        if stream is not None:
            _close_c_stream(stream)


def _close_c_stream(capsule: object) -> None:
    """python-sat opens a C `FILE` for each proof, and never closes it."""
    pointer_in, fclose = _c_functions()
    fclose(pointer_in(capsule, None))


@cache
def _c_functions() -> tuple[Callable[..., int], Callable[[int], int]]:
    import ctypes

    c_library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    fclose = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)
    return pointer_in(("PyCapsule_GetPointer", ctypes.pythonapi)), fclose(("fclose", c_library))


def run_cadical(clauses: Clauses, prove: bool, conflicts: int | None = None) -> Outcome:
    """Solves one formula from scratch. It cannot be interrupted, so limit `conflicts` or use a child process."""
    for number, clause in enumerate(clauses, 1):
        if not clause:
            return Outcome(False, proof=[f"{len(clauses) + 1} 0 {number} 0"])
    with ExitStack() as stack:
        trace = stack.enter_context(_nameless_file()) if prove else None
        solver = stack.enter_context(closing(Cadical(trace)))
        solver.add(clauses)
        satisfiable = solver.solve_to_the_end() if conflicts is None else solver.solve(conflicts)
        if satisfiable:
            return Outcome(True, [literal for literal in solver.model() if literal > 0])
        if satisfiable is None or trace is None:
            return Outcome(satisfiable)
        solver.close()
        trace.seek(0)
        return Outcome(False, proof=standard_proof(trace, len(clauses)))


def _nameless_file() -> Any:
    try:
        return tempfile.TemporaryFile()
    except OSError as error:
        raise Stopped(f"there is no room for the solver's proof: {error.strerror}") from None


def standard_proof(trace: Iterable[bytes], inputs: int) -> list[str]:
    """Trims the proof to the lemmas that the empty clause needs, and renumbers its clauses.

    An LRAT checker expects the input clauses to be 1 to `inputs`, with the lemmas after them. But CaDiCaL derives some
    lemmas while it is still loading, and numbers those among the inputs. The numbers that no line of the trace defines
    are therefore the inputs, in order.
    """
    lemmas: dict[bytes, bytes] = {}
    last = None
    for line in trace:
        name, _, rest = line.partition(b" ")
        if not rest.startswith(b"d") and rest.endswith(b" 0\n"):
            lemmas[name] = b" " + rest[:-3]
            if rest.startswith(b"0 "):
                last = name
                break
    if last is None:
        raise Stopped("the solver's proof is cut short, perhaps by a full disk")
    needed = {last}
    for name in reversed(lemmas):
        if name in needed:
            needed.update(lemmas[name].partition(b" 0 ")[2].split())
    renamed, candidate = {}, 0
    for number in range(1, inputs + 1):
        candidate += 1
        while b"%d" % candidate in lemmas:
            candidate += 1
        renamed[b"%d" % candidate] = b"%d" % number
    proof: list[bytes] = []
    for name, text in lemmas.items():
        if name in needed:
            literals, _, hints = text.partition(b" 0 ")
            renamed[name] = b"%d" % (inputs + len(proof) + 1)
            try:
                hints = b" ".join(map(renamed.__getitem__, hints.split()))
            except KeyError:
                raise Stopped("the solver's proof has a gap, perhaps from a full disk") from None
            proof.append(b"%s%s 0 %s 0" % (renamed[name], literals, hints))
    return [line.decode() for line in proof]
