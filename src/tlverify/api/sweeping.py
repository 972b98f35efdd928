"""The dimensions of many classes, as a stream: each instance is one task, and no more than a window is in memory."""

from __future__ import annotations

import os
import warnings
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ..checker.canonical import digest
from ..checker.core.base import never_stop
from ..model.concept_class import ClassLike, ConceptClass
from ..proving.engines import engine_named
from ..runtime.budget import Budget, budget_for, seconds_of
from ..runtime.errors import Bug, InputError, Interrupted, Undecided
from ..runtime.files import PathLike
from ..runtime.journal import Journal
from ..runtime.overlaps import UsedPath, paths_among, require_apart
from ..runtime.spreading import dispatch
from ..tables.labels import is_missing
from .defining import Definitions, Glossary
from .measuring import Names, Request, measure_all
from .sweep_sources import Entry, entries_of, is_swept

if TYPE_CHECKING:
    from concurrent.futures import Executor

Record = dict[str, Any]
BASIS = {"table", "shapes"}  # the keys of a checkpoint's record that say what its answers depend on


@dataclass
class SweepResult:
    """The outcome for one instance. `dimensions` maps names to records with the keys of `dim --json`."""

    index: int
    source: str
    status: str  # "answered", "unfinished", "bad input" or "bug"
    dimensions: dict[str, Record]
    error: str | None = None
    summary: Record | None = None
    warnings: list[str] = field(default_factory=list)
    certificate: Record | None = field(default=None, repr=False)

    @property
    def values(self) -> dict[str, int | None]:
        return {name: record["value"] for name, record in self.dimensions.items()}

    @property
    def certified(self) -> bool:
        return self.error is None and all(record["certified"] for record in self.dimensions.values())

    def to_dict(self) -> Record:
        if self.error is not None:
            return {"source": self.source, "error": self.error}
        return {"source": self.source, "class": self.summary, "dimensions": self.dimensions}


class _Order(NamedTuple):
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


def sweep(
    instances: Iterable[ClassLike] | PathLike | ConceptClass,
    names: Names = None,
    *,
    define: Definitions = (),
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    certificates: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
    resume: PathLike | None = None,
    **reading: Any,
) -> Generator[SweepResult, None, None]:
    """Yields a result for each instance as it finishes. The time limit is for each one.

    An instance is whatever `load` takes, with `reading` as its options; a folder or a JSON Lines file stands for all
    those in it. With `resume`, answers are recorded there, and a later run yields them again without the work.
    """
    if is_missing(mark := reading.get("undefined", 0)) and not isinstance(mark, str):
        reading["undefined"] = None  # a checkpoint cannot hold NaN
    chosen = Request.of(names, define)
    order = _Order(chosen, engine_named(engine), certify, certificates, reading, seconds_of(time_limit))
    instances = [instances] if isinstance(instances, str | os.PathLike | ConceptClass) else instances
    if resume is not None and isinstance(instances, list | tuple):
        require_apart([*paths_among("the input", instances, is_swept), UsedPath("resume", resume, is_written=True)])
    return _sweep(instances, order, jobs, executor, resume)


def _sweep(
    instances: Iterable[Any], order: _Order, jobs: int, executor: Executor | None, resume: PathLike | None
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


def _run(order: _Order, tasks: Iterator[Any], budget: Budget) -> Generator[tuple[int, Any], None, None]:
    if not budget.parallel:
        return ((index, _measure(order, task, budget)) for index, task in enumerate(tasks))
    return dispatch(_measure, order, enumerate(tasks), budget, _lost)


def _measure(order: _Order, task: _Task, _: Budget) -> tuple[str | None, Record, bool]:
    """The task's key, its record, and whether that is new."""
    key, entry, recorded = task
    record: Record = {"source": entry.source, "dimensions": {}}
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            concept_class = entry.load(order.reading)
        if recorded is not None and _still_holds(recorded, concept_class, order.chosen.glossary):
            return key, {"source": entry.source}, False
        seconds = order.seconds and order.seconds - concept_class._reading_seconds * isinstance(entry.content, bytes)
        results = measure_all(concept_class, order.chosen, order.engine, order.certify, Budget(seconds))
    except InputError as error:
        return key, record | {"status": "bad input", "error": str(error)}, True
    except (Undecided, MemoryError) as error:
        return key, record | {"status": "unfinished", "error": str(error) or "memory ran out"}, True
    except Interrupted:
        raise KeyboardInterrupt from None
    except Exception as error:  # one instance must not cost the others
        return key, record | {"status": "bug", "error": str(error) if isinstance(error, Bug) else repr(error)}, True
    found = results.to_dict()
    record |= {"dimensions": found["dimensions"], "summary": found["class"]}
    record["status"] = "unfinished" if any(result.stopped for result in results.values()) else "answered"
    record["warnings"] = [str(warning.message) for warning in caught if issubclass(warning.category, UserWarning)]
    record["certificate"] = results.certificate if order.certificates else None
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
