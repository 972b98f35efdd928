"""The engines' answers in a checkpoint. A resumed run starts from them, and so has the very same evidence checked."""

from __future__ import annotations

from typing import Any

from ..checker.core.definition import Definition
from ..checker.measures.defined import DefinedDimension
from ..runtime.journal import Journal, fingerprint
from ..search.questions import Found, Refuted, checkpoint_name, shape_digests


class AnswerLog:
    def __init__(self, journal: Journal, table_digest: str, certify: bool) -> None:
        self._journal, self._about = journal, [table_digest, certify]

    def _prefix(self, engine: str, measure: Definition, *shapes: str) -> str:
        return f"answer/{fingerprint([*self._about, engine, checkpoint_name(measure), *shapes])}/"

    def _task(self, engine: str, measure: Definition, size: int) -> str:
        return f"{self._prefix(engine, measure, *shape_digests(measure, size))}{size}"

    def record(self, engine: str, measure: Definition, size: int, outcome: Found | Refuted) -> None:
        result: dict[str, Any]
        if isinstance(outcome, Found):
            result = {"found": [part for part in outcome if part is not None]}
        else:
            result = {"refuted": outcome.evidence}
        self._journal.record(self._task(engine, measure, size), result)

    def sizes(self, engine: str, measure: Definition) -> list[int]:
        """Those that have been answered. The answers about a user's own dimension are recalled only when asked for."""
        if isinstance(measure, DefinedDimension):
            return []
        prefix = self._prefix(engine, measure)
        return [int(task.removeprefix(prefix)) for task in self._journal.tasks() if task.startswith(prefix)]

    def recall(self, engine: str, measure: Definition, size: int) -> Found | Refuted | None:
        task = self._task(engine, measure, size)
        if task not in self._journal:
            return None
        result: dict[str, Any] = self._journal[task]
        return Found(*result["found"]) if "found" in result else Refuted(result["refuted"])
