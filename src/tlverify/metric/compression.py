"""The smallest compression size, with its table as a scheme that can be run."""

from __future__ import annotations

import time
from contextlib import suppress
from typing import Any

from ..checker.measures.compress import CompressionSize
from ..measures.compress import CompressMethod, scheme_found
from ..measures.scheme_search import Entries as Entries
from ..model.concept_class import ClassLike
from ..model.loading import as_class
from ..proving.prover import Prover
from ..proving.schedule import settle
from ..runtime.budget import Progress, budget_for
from ..runtime.errors import Interrupted, OutOfTime, Stopped
from ..tables import Table
from .results import CompressionResult, fields_of

COMPRESS = CompressionSize()


def compress(
    concept_class: ClassLike, *, time_limit: float | None = None, certify: bool = True, progress: Progress | None = None
) -> CompressionResult:
    """The smallest size of a sample compression scheme without order or side information."""
    prover, started = Prover(as_class(concept_class, asked_by="compress"), "auto", certify), time.monotonic()

    def reached(stopped: str) -> CompressionResult:
        evidence = prover.certified(COMPRESS, "<=").evidence
        table = evidence if evidence and evidence["kind"] == "scheme" else None
        return CompressionResult(**fields_of(prover.ledger, COMPRESS, started, stopped), witness=table)

    with budget_for(time_limit, progress=progress) as budget:
        try:
            settle(prover, [COMPRESS], budget)
            with suppress(Stopped):  # a table is wanted, however long it takes
                if COMPRESS not in prover.failures:
                    prover.spell_out(COMPRESS, budget)
        except KeyboardInterrupt:
            raise Interrupted(reached("interrupted")) from None
    return reached(prover.failures.get(COMPRESS, str(OutOfTime())))


def table_evidence(table: Table, entries: Entries) -> dict[str, Any]:
    return CompressMethod(COMPRESS).write_witness(table, scheme_found(entries))
