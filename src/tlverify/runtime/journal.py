"""The record of finished tasks: in memory, or as a checkpoint file of JSON lines that survives a crash."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, BinaryIO
from weakref import WeakKeyDictionary, WeakSet

from .errors import InputError, OutputError, Unreadable
from .files import PathLike, json_pieces, parse_json, to_json

FORMAT = "tlverify-checkpoint"
VERSION = 1
OPEN_OR_CREATE = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)

_locked: WeakSet[Any] = WeakSet()


def _let_go_of_locks() -> None:
    """Closes the checkpoints in a forked worker, which would otherwise hold their locks after the run has ended."""
    for file in _locked:
        file.raw.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_let_go_of_locks)


def fingerprint(value: Any) -> str:
    """A short hash of a JSON value, for use in the name of a task."""
    return hashlib.sha256(b"".join(json_pieces(value))).hexdigest()[:32]


class Journal:
    """Maps the names of finished tasks to their results.

    With a `path` it is a checkpoint: each result is appended to that file, and those of earlier runs are read from it.
    """

    def __init__(self, path: PathLike | None = None, question: Any = None) -> None:
        self.path = path
        self._entries: dict[str, Any] = {}  # values, or for a file their offsets in it
        self._file: BinaryIO | None = None
        self.has_grown = False
        self._names: WeakKeyDictionary[object, Any] = WeakKeyDictionary()
        if path is None:
            return
        header = {"format": FORMAT, "version": VERSION, "question": fingerprint(question)}
        try:
            self._file = open(os.open(path, OPEN_OR_CREATE, 0o666), "r+b")  # noqa: SIM115 - open until close()
            self._lock(self._file)
            self._read(self._file, header)
        except OSError as error:
            self.close()
            raise OutputError(f"cannot use the checkpoint {path}: {error.strerror}; choose another path") from None
        except InputError:
            self.close()
            raise

    def _lock(self, file: BinaryIO) -> None:
        """`flock` belongs to this opening of the file, so it also keeps out another run in the same process."""
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"another run is using the checkpoint {self.path}; wait for it to end") from None
            _locked.add(file)

    def _read(self, file: BinaryIO, header: dict[str, Any]) -> None:
        if os.fstat(file.fileno()).st_size == 0:
            file.write(to_json(header).encode() + b"\n")
            file.flush()
            return
        found = _parsed(file.readline(1000))
        if found.get("format") != FORMAT:
            raise InputError(f"{self.path} is not a checkpoint; give --resume a new file name")
        if found.get("version") != VERSION:
            raise InputError(f"the checkpoint {self.path} is from a newer tlverify; upgrade, or use a new file name")
        if found != header:
            raise InputError(f"the checkpoint {self.path} is for another question; give --resume a new file name")
        offset = file.tell()
        for line in file:
            record = _parsed(line)
            if not line.endswith(b"\n"):  # torn by a crash
                file.truncate(offset)
            elif isinstance(record.get("task"), str) and "result" in record:
                self._entries[record["task"]] = offset
            offset += len(line)

    def name_of(self, thing: object, content: Callable[[], Any]) -> Any:
        """JSON that stands for a large object in the names of tasks. Only a later run needs that to be its content."""
        if thing not in self._names:
            self._names[thing] = os.urandom(16).hex() if self.path is None else content()
        return self._names[thing]

    def __contains__(self, task: str) -> bool:
        return task in self._entries

    def tasks(self) -> Iterable[str]:
        return self._entries.keys()

    def __getitem__(self, task: str) -> Any:
        if self._file is None:
            return self._entries[task]
        self._file.seek(self._entries[task])
        return _parsed(self._file.readline())["result"]

    def record(self, task: str, result: Any, recall: bool = True) -> None:
        """Records a result. With `recall` false only a later run can read it, so it takes no memory in this one."""
        self.has_grown = True
        if self._file is not None:
            try:
                offset = self._file.seek(0, os.SEEK_END)
                self._file.write(to_json({"task": task, "result": result}, compact=True).encode() + b"\n")
                self._file.flush()
            except OSError as error:
                raise OutputError(f"cannot write {self.path}: {error.strerror}; make room and run again") from None
            result = offset
        if recall:
            self._entries[task] = result

    def close(self) -> None:
        if self._file is not None:
            with suppress(OSError):  # record() has already reported it
                self._file.close()


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        value = parse_json(line)
    except Unreadable:
        return {}
    return value if isinstance(value, dict) else {}
