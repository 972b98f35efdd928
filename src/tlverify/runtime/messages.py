"""What passes between a parent and its child process."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable
from typing import IO, Any, NamedTuple

GREETING = b"tlverify is listening\n"  # marks the end of whatever Python printed as it started
BROKEN_PIPE = (OSError, EOFError, ValueError, pickle.UnpicklingError)  # raised once the other end is gone


class Reply(NamedTuple):
    result: Any = None
    error: Exception | None = None
    traceback: str = ""


def send(stream: IO[bytes], message: bytes) -> None:
    pickle.dump(message, stream)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    message: bytes = pickle.load(stream)
    return message


def request_for(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    buffer = io.BytesIO()
    _PlainLabels(buffer).dump((function, arguments))
    return buffer.getvalue()


class _PlainLabels(pickle.Pickler):
    """Pickles a label such as a user's IntEnum as its plain value, since a fresh child never runs the user's script."""

    def reducer_override(self, value: Any) -> Any:
        if type(value).__module__ == "__main__":
            for plain, copy in ((int, int.__int__), (float, float.__float__), (str, str.__str__)):
                if isinstance(value, plain):
                    return plain, (copy(value),)  # type: ignore[arg-type]
        return NotImplemented
