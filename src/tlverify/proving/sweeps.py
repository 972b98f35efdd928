"""The dimensions of many classes. Each instance is one task, and only a few are in memory at a time.

A worker is sent the content of an instance and not its path, since it may not see our disk.
"""

from __future__ import annotations

import gzip
import hashlib
import io
import os
import re
import sys
import warnings
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import filterfalse
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from ..checker.core.base import never_stop
from ..checker.summary import digest
from ..formats.dispatch import ENDINGS
from ..formats.instances import CERTIFICATE, is_certificate
from ..formats.oversize import BLOCK, RowWatch
from ..measures.user_definitions import Glossary
from ..model.concept_class import ConceptClass
from ..model.sources import as_computed, class_from, parse_instance
from ..runtime.batches import dispatch
from ..runtime.budget import Budget, budget_for
from ..runtime.errors import Bug, InputError, Interrupted, Undecided, Unreadable, as_input_error
from ..runtime.files import MAX_BYTES, PathLike, parse_json, read_file
from ..runtime.journal import Journal, fingerprint
from .requests import Request, measure_all

if TYPE_CHECKING:
    from concurrent.futures import Executor


STREAM_ENDINGS = (".jsonl", ".ndjson")
LOOK_AHEAD = 1 << 22
FAMILY_LINE = b'{"name": '  # how `family` starts a class, which may be longer than that and still be one of many
MAX_LINE_BYTES = MAX_BYTES // 4

Record = dict[str, Any]
BASIS = {"table", "shapes"}  # the keys of a checkpoint's record that say what its answers depend on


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
            concept_class = class_from(as_computed(instance), **reading)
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
    if not line or b'"' in line or b"," in line:
        return False
    from ..formats.detection import is_graph6  # which loads the readers of text, so not for JSON

    return is_graph6(line.decode("latin-1"))


def _first_lines(stream: IO[bytes]) -> list[bytes]:
    lines: list[bytes] = []
    while len(lines) < 20 and sum(bool(line.strip()) for line in lines) < 2 and (line := stream.readline(LOOK_AHEAD)):
        if not lines and line.startswith(FAMILY_LINE) and not line.endswith(b"\n"):
            line = _rest_of_line(stream, line)
        lines.append(line)
    return lines


def _rest_of_line(stream: IO[bytes], start: bytes) -> bytes:
    """Reads on up to the longest line that a sweep allows. The reader later refuses a line that was cut short."""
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
    """Skips certificates, which are results and not instances."""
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


@dataclass
class SweepResult:
    """The outcome for one class of a sweep.

    Attributes:
        index: Its place among the instances, from 0.
        source: Its file or its name.
        status: "answered", "unfinished", "bad input" or "bug".
        dimensions: For each name, a record with the keys of `dim --json`.
        values: For each name, the value, or None while it is open.
        error: Why there is no answer, or None.
        summary: The name and the sizes of the class.
        warnings: What its reader warned of.
        certificate: Its certificate, if the sweep was asked for them.

    Examples:
        >>> [result.status for result in tv.sweep([[[0], [1]], "missing.json"], "L")]
        ['answered', 'bad input']
    """

    index: int
    source: str
    status: str  # "answered", "unfinished", "bad input" or "bug"
    dimensions: dict[str, Record]
    error: str | None = None
    summary: Record | None = None
    warnings: list[str] = field(default_factory=list)
    certificate: Record | None = field(default=None, repr=False)

    @property
    def values(self) -> dict[str, int | Fraction | None]:
        written = {name: record["value"] for name, record in self.dimensions.items()}
        return {name: Fraction(value) if isinstance(value, str) else value for name, value in written.items()}

    @property
    def certified(self) -> bool:
        return self.error is None and all(record["certified"] for record in self.dimensions.values())

    def to_dict(self) -> Record:
        if self.error is not None:
            return {"source": self.source, "error": self.error}
        return {"source": self.source, "class": self.summary, "dimensions": self.dimensions}


class SweepOrder(NamedTuple):
    """What to do with each instance."""

    chosen: Request
    engine: str
    certify: bool
    certificates: bool
    reading: dict[str, Any]
    seconds: float | None


class _Task(NamedTuple):
    key: str | None  # in the checkpoint, if there is one
    entry: Entry
    recorded: Record | None  # what the checkpoint holds under that key


def run_sweep(
    instances: Iterable[Any], order: SweepOrder, jobs: int, executor: Executor | None, resume: PathLike | None
) -> Generator[SweepResult, None, None]:
    listed = instances if isinstance(instances, list | tuple) else ()
    paths = sorted(os.path.basename(os.path.abspath(path)) for path in listed if isinstance(path, str | os.PathLike))

    def question() -> Any:
        return ["sweep", paths, order.chosen.names, *order[1:-1], *order.chosen.glossary.identities()]

    with budget_for(None, jobs, executor, None, resume, question) as budget:
        journal = budget.resources.journal if resume is not None else None
        tasks = (_task(entry, journal) for entry in entries_of(instances, order.reading))
        with closing(_run(order, tasks, budget)) as outcomes:
            for index, (key, record, fresh) in outcomes:
                if journal and key and fresh and record["status"] == "answered":
                    journal.record(key, record, recall=False)
                record = record if fresh or not journal else journal[key] | record
                yield SweepResult(index, **{name: record[name] for name in record.keys() - BASIS})


def _task(entry: Entry, journal: Journal | None) -> _Task:
    """Tasks are known by their content, so an edited instance is done again."""
    key = entry.fingerprint() if journal else None
    recorded = journal[key] | {"certificate": None} if journal and key and key in journal else None
    return _Task(key, _portable(entry), recorded)


def _portable(entry: Entry) -> Entry:
    """A worker that is not forked never runs the user's script, so it knows no subclass that is defined there."""
    if isinstance(entry.content, ConceptClass) and type(entry.content) is not ConceptClass:
        return entry._replace(content=ConceptClass._of(entry.content._table, entry.content.name))
    return entry


def _run(order: SweepOrder, tasks: Iterator[Any], budget: Budget) -> Generator[tuple[int, Any], None, None]:
    if not budget.parallel:
        return ((index, _measure(order, task, budget)) for index, task in enumerate(tasks))
    return dispatch(_measure, order, enumerate(tasks), budget, _lost)


def _measure(order: SweepOrder, task: _Task, _: Budget) -> tuple[str | None, Record, bool]:
    """The task's key, its record, and whether that is new."""
    key, entry, recorded = task
    record: Record = {"source": entry.source, "dimensions": {}}
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            concept_class = entry.load(order.reading)
        if recorded is not None and _still_holds(recorded, concept_class, order.chosen.glossary):
            return key, {"source": entry.source}, False
        seconds = order.seconds
        if seconds is not None and isinstance(entry.content, bytes):  # it was read just now
            seconds -= concept_class._reading_seconds
        results = measure_all(concept_class, order.chosen, order.engine, order.certify, Budget(seconds))
    except InputError as error:
        return key, record | {"status": "bad input", "error": str(error)}, True
    except (Undecided, MemoryError) as error:
        return key, record | {"status": "unfinished", "error": str(error) or "memory ran out"}, True
    except Interrupted:
        raise KeyboardInterrupt from None
    except Exception as error:  # a failure on one instance must not lose the others
        return key, record | {"status": "bug", "error": str(error) if isinstance(error, Bug) else repr(error)}, True
    found = results.to_dict()
    record |= {"dimensions": found["dimensions"], "summary": found["class"]}
    record["status"] = "unfinished" if any(result.stopped for result in results.values()) else "answered"
    record["warnings"] = [str(warning.message) for warning in caught if issubclass(warning.category, UserWarning)]
    record["certificate"] = results.certificate if order.certificates and results._has_certificate else None
    if key is not None:
        record |= {"table": _digest(concept_class), "shapes": order.chosen.glossary.shapes_drawn()}
    return key, record, True


def _still_holds(recorded: Record, concept_class: ConceptClass, glossary: Glossary) -> bool:
    """An answer depends on the shapes that a definition draws, and on how this release reads the file."""
    same_class = recorded["summary"] == concept_class._summary()
    same_class = same_class and ("table" not in recorded or recorded["table"] == _digest(concept_class))
    return same_class and glossary.still_draws(recorded.get("shapes", []))


def _digest(concept_class: ConceptClass) -> str:
    return digest(concept_class._table, never_stop)


def _lost(task: _Task, cause: str) -> tuple[str | None, Record, bool]:
    key, entry, _ = task
    error = f"every try failed: {cause}"
    return key, {"source": entry.source, "dimensions": {}, "status": "unfinished", "error": error}, True
