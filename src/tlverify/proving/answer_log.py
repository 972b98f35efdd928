"""The engines' answers in a checkpoint. A resumed run starts from them, and so has the very same evidence checked."""

from __future__ import annotations

from typing import Any

from ..checker.core.definition import Definition
from ..runtime.journal import Journal, fingerprint
from ..search.questions import Found, Refuted, checkpoint_name


class AnswerLog:
    def __init__(self, journal: Journal, table_digest: str, certify: bool) -> None:
        self._journal, self._about = journal, [table_digest, certify]

    def _prefix(self, engine: str, measure: Definition) -> str:
        return f"answer/{fingerprint([*self._about, engine, checkpoint_name(measure)])}/"

    def record(self, engine: str, measure: Definition, size: int, outcome: Found | Refuted) -> None:
        result: dict[str, Any]
        if isinstance(outcome, Found):
            result = {"found": [part for part in outcome if part is not None]}
        else:
            result = {"refuted": outcome.evidence}
        self._journal.record(f"{self._prefix(engine, measure)}{size}", result)

    def sizes(self, engine: str, measure: Definition) -> list[int]:
        """Those that have been answered."""
        prefix = self._prefix(engine, measure)
        return [int(task.removeprefix(prefix)) for task in self._journal.tasks() if task.startswith(prefix)]

    def recall(self, engine: str, measure: Definition, size: int) -> Found | Refuted | None:
        task = f"{self._prefix(engine, measure)}{size}"
        if task not in self._journal:
            return None
        result: dict[str, Any] = self._journal[task]
        return Found(*result["found"]) if "found" in result else Refuted(result["refuted"])
