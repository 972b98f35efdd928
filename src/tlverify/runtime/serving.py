"""What a child process does: it answers its parent's calls, and ends when its parent does."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import IO, NoReturn

from .messages import GREETING, Reply, receive, send

KERNEL_ENDS_ORPHANS = sys.platform == "linux"
PR_SET_PDEATHSIG = 1


def serve_standard_streams() -> NoReturn:
    """Answers calls on standard input and output.

    The two pipes first move to new descriptors, so that nothing a solver reads or prints can mix with the messages.
    """
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    serve(requests, replies)


def serve(requests: IO[bytes], replies: IO[bytes]) -> NoReturn:
    """The main loop of a child: it answers one request after another until its parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if KERNEL_ENDS_ORPHANS:
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # works even while a solver holds the GIL
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    replies.write(GREETING)
    while True:
        send(replies, _answer(inbox.get()))


def _listen(requests: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """Reads requests in a thread of its own, so that the end of the pipe is seen even during a long call.

    That is the one sign of the parent's death that every system gives.
    """
    try:
        while True:
            inbox.put(receive(requests))
    except MemoryError:
        os.write(2, b"MemoryError\n")
    finally:
        os._exit(1)


def _answer(request: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps(Reply(function(*arguments)))
    except Exception as error:
        from traceback import format_exc

        return pickle.dumps(Reply(error=error, traceback=format_exc()))
