"""Lists the instances of a sweep. Each travels as its content, since a worker may not see our disk."""

from __future__ import annotations

import gzip
import hashlib
import io
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import filterfalse
from typing import IO, Any, NamedTuple

from ..formats.certificates import CERTIFICATE, is_certificate
from ..formats.detection import is_graph6
from ..formats.oversize import BLOCK, RowWatch
from ..formats.parsing import ENDINGS
from ..model.concept_class import ConceptClass
from ..model.loading import as_computed, load, parse_instance
from ..runtime.errors import InputError, Unreadable, as_input_error
from ..runtime.files import MAX_BYTES, parse_json, read_file
from ..runtime.journal import fingerprint

STREAM_ENDINGS = (".jsonl", ".ndjson")
LOOK_AHEAD = 1 << 22
FAMILY_LINE = b'{"name": '  # how `family` starts a class, which may be longer than that and still be one of many
MAX_LINE_BYTES = MAX_BYTES // 4


class Entry(NamedTuple):
    source: str
    content: bytes | ConceptClass | InputError
    ending: str = ".json"

    def load(self, reading: dict[str, Any]) -> ConceptClass:
        if isinstance(self.content, InputError):
            raise self.content
        return parse_instance(self.content, self.ending, **reading) if isinstance(self.content, bytes) else self.content

    def fingerprint(self) -> str | None:
        if isinstance(self.content, bytes):
            return hashlib.sha256(self.ending.encode() + b" " + self.content).hexdigest()[:32]
        return None if isinstance(self.content, InputError) else fingerprint(self.content._for_certificate())


def entries_of(instances: Iterable[Any], reading: dict[str, Any]) -> Iterator[Entry]:
    for number, instance in enumerate(instances):
        if isinstance(instance, str | os.PathLike):
            yield from _entries_at(os.fsdecode(instance))
            continue
        try:
            concept_class = load(as_computed(instance), **reading)
            yield Entry(concept_class.name or f"#{number}", concept_class)
        except InputError as error:
            yield Entry(f"#{number}", error)


def holds_many(path: str) -> bool:
    """Whether this is a folder, JSON Lines or several lines of graph6, by its ending or by its first two lines."""
    if os.path.isdir(path) or _ending(path) in STREAM_ENDINGS:
        return True
    if path == "-":
        lines = _look_at_standard_input()
    elif _ending(path) in (".json", ".g6", ".s6", ".txt", "") and os.path.isfile(path):
        try:
            with ExitStack() as stack:
                lines = _first_lines(_opened(path, stack))
        except (OSError, EOFError, zlib.error):
            return False
    else:
        return False
    first, second, *_ = [line.strip().removeprefix(b"\xef\xbb\xbf") for line in lines if line.strip()] + [b"", b""]
    if _is_graph(first) and _is_graph(second):
        return True
    return all(re.match(rb'\{\s*"|\[\s*\[', line) for line in (first, second)) and first.endswith((b"}", b"]]"))


def _is_graph(line: bytes) -> bool:
    return b'"' not in line and is_graph6(line.decode("latin-1"))


def _first_lines(stream: IO[bytes]) -> list[bytes]:
    lines: list[bytes] = []
    while len(lines) < 20 and sum(bool(line.strip()) for line in lines) < 2 and (line := stream.readline(LOOK_AHEAD)):
        if not lines and line.startswith(FAMILY_LINE) and not line.endswith(b"\n"):
            line = _rest_of_line(stream, line)
        lines.append(line)
    return lines


def _rest_of_line(stream: IO[bytes], start: bytes) -> bytes:
    """As far as a line of a sweep may go. A row that is too large ends it, and the reader will then refuse it."""
    watch, line = RowWatch(), bytearray(start)
    with suppress(InputError, Unreadable):
        watch(start)
        while len(line) < MAX_LINE_BYTES and not line.endswith(b"\n") and (piece := stream.readline(BLOCK)):
            line += piece
            watch(piece)
    return bytes(line)


class _RewoundStream(io.RawIOBase):
    """What was already taken from a stream, and then the rest of it."""

    def __init__(self, taken: bytes, rest: Any) -> None:
        self.taken, self.rest = io.BytesIO(taken), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self.taken.readinto(buffer) or int(self.rest.buffer.readinto1(buffer))


def _look_at_standard_input() -> list[bytes]:
    if sys.stdin is None:
        raise InputError("standard input is closed; give a file")
    lines = _first_lines(sys.stdin.buffer)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_RewoundStream(b"".join(lines), sys.stdin)))
    return lines


def _ending(path: str) -> str:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1]


def _opened(path: str, stack: ExitStack) -> Any:
    stream: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))  # noqa: SIM115
    return stack.enter_context(gzip.GzipFile(fileobj=stream)) if stream.peek(2)[:2] == b"\x1f\x8b" else stream


def _entries_at(path: str) -> Iterator[Entry]:
    try:
        if os.path.isdir(path):
            yield from _entries_in_folder(path)
        elif holds_many(path):
            yield from _lines_of(path)
        else:
            yield Entry(path, read_file(path, RowWatch()), _ending(path))
    except InputError as error:
        yield Entry(path, error)
    except (OSError, EOFError, zlib.error) as error:
        yield Entry(path, InputError(f"cannot read it: {getattr(error, 'strerror', None) or error}; check the file"))


def is_swept(name: str) -> bool:
    """Whether a file of this name is read with its folder. Hidden files and Excel's lock files are not."""
    return _ending(name) in ENDINGS and not name.startswith((".", "~$"))


def _entries_in_folder(folder: str) -> Iterator[Entry]:
    """Not certificates, which are results about instances."""
    any_instance = False
    for name in sorted(os.listdir(folder)):
        if is_swept(name):
            for entry in filterfalse(_is_certificate, _entries_at(os.path.join(folder, name))):
                any_instance = True
                yield entry
    if not any_instance:
        raise InputError(f"the folder holds no instance; their names end in one of {' '.join(ENDINGS)}")


def _is_certificate(entry: Entry) -> bool:
    if not isinstance(entry.content, bytes) or CERTIFICATE.encode() not in entry.content.replace(b"\0", b""):
        return False  # the zeros are those of UTF-16
    try:
        return is_certificate(parse_json(entry.content))
    except Unreadable:
        return False


def _next_line(stream: IO[bytes], number: int) -> bytes:
    watch, line = RowWatch(), bytearray()
    while not line.endswith(b"\n") and (piece := stream.readline(BLOCK)):
        with as_input_error(f"line {number}"):
            watch(piece)
        line += piece
        if len(line) >= MAX_LINE_BYTES:
            raise InputError(f"line {number} is over the limit of {MAX_LINE_BYTES >> 20} MiB; give it its own file")
    return bytes(line)


def _lines_of(path: str) -> Iterator[Entry]:
    with ExitStack() as stack:
        stream, number, any_instance = _opened(path, stack), 0, False
        if stream.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff"):
            raise InputError("JSON Lines must be UTF-8, and this is UTF-16; save it again as UTF-8")
        while chunk := _next_line(stream, number + 1):
            for line in map(bytes.strip, chunk.splitlines()):  # which also ends a line at a bare carriage return
                number += 1
                if line in (b"[", b"{") and not any_instance:
                    raise InputError("this is one JSON value on many lines; put each instance on one line")
                graph = _is_graph(line)
                if graph or (line and not line.startswith((b"#", b"//", b"```"))):
                    any_instance = True
                    yield Entry(f"{path}:{number}", line, ".g6" if graph else ".json")
        if not any_instance:
            raise InputError("it holds no instance; write one on each line")


def count_instances(paths: list[str]) -> int | None:
    """For a progress bar; None if counting would use up a stream."""
    if not all(os.path.isfile(path) or os.path.isdir(path) for path in paths):
        return None
    return sum(1 for path in paths for _ in _entries_at(path))
