"""Exit codes, and everything that reaches the terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

from ..model.phrases import printable
from ..runtime.errors import OutputError


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    BUG = 70
    CANNOT_WRITE = 74
    INTERRUPTED = 130


def emit(text: str, path: str | None = None) -> None:
    """A command's result, ending in a newline, to the file or to standard output."""
    text = text if text.endswith("\n") else text + "\n"
    if path not in (None, "-"):
        from ..runtime.files import write_file

        return write_file(str(path), text)
    if sys.stdout is None:
        raise OutputError("cannot write to standard output: it is closed")
    try:
        encoding = sys.stdout.encoding or "utf-8"
        sys.stdout.flush()
        if sys.stdout.isatty():
            sys.stdout.buffer.write(b"\x1b[K")  # over a progress line
        data = memoryview(text.encode(encoding, "backslashreplace"))
        while data:  # an unbuffered stream may take only a part
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        raise OutputError(f"cannot write to standard output: {error.strerror}") from None


def warn(message: str) -> None:
    with suppress(OSError, AttributeError):
        sys.stderr.write(("\r\x1b[K" if sys.stderr.isatty() else "") + printable(message) + "\n")


@contextmanager
def progress_line() -> Iterator[Callable[[str], None] | None]:
    """On a terminal, a callback whose latest text shows beside a clock once the work has lasted a moment."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield None
        return
    import os
    import shutil
    import threading

    start, latest, finished = time.monotonic(), ["working"], threading.Event()

    def show() -> None:
        while not finished.wait(0.4):
            line = f"{time.monotonic() - start:4.0f} s  {printable(latest[0])}"[: shutil.get_terminal_size()[0] - 1]
            os.write(2, f"\r\x1b[K{line}\r".encode())  # takes no lock that a forked worker could inherit

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield lambda text: latest.__setitem__(0, text)
    finally:
        finished.set()
        thread.join()
        os.write(2, b"\x1b[K")
