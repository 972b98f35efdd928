"""The smallest compression size. Its search, by SAT on a growing set of samples, is in metric/."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from ..checker.core.formula import Formula, Name
from ..checker.encodings.compression import SchemeFormula
from ..checker.measures.compress import CompressionSize
from ..checker.witnesses.schemes import Sample
from ..model.wording import counted
from ..runtime.budget import Tick
from ..runtime.errors import InputError
from ..runtime.files import to_json
from ..search.questions import Found
from ..tables import Table
from .method import Method, Witness

MAX_SAMPLE_POINTS = 22


class CompressMethod(Method):
    definition = CompressionSize
    command = "compress"

    def trivial_witness(self, table: Table) -> Found:
        """The scheme that keeps the halving learner's mistakes."""
        return Found(self.measure.counting_bounds(table)[1], [], [])

    def write_witness(self, table: Table, found: Found) -> Witness:
        """For that scheme alone. Any other is a table of labellings, which `Found` cannot hold."""
        return {"kind": "counting"}

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False, version: int = 1) -> Formula:
        if len(table.columns) > MAX_SAMPLE_POINTS:
            raise InputError(
                f"this encoding lists every sample, so it is for at most {MAX_SAMPLE_POINTS} points; use fewer"
            )
        samples = (tuple(zip(points, pattern)) for points, patterns in all_patterns(table) for pattern in patterns)
        return SchemeFormula(size, tick).require(samples)

    def variable_meaning(self, table: Table, name: Name) -> str:
        parts: Any = name
        samples = parts[1:] if name[0] == "keeps" else (parts[1], (parts[2:],))
        return " ".join([parts[0], *(to_json(examples_of(table, sample), compact=True) for sample in samples)])

    def describe(self, evidence: dict[str, Any]) -> str:
        if evidence["kind"] == "scheme":
            return f"reconstruction table, {counted(len(evidence['table']), 'entry', 'entries')}"
        return super().describe(evidence)


def examples_of(table: Table, sample: Sample) -> list[list[Any]]:
    return [[table.points[x], table.columns[x].labels[code]] for x, code in sample]


def all_patterns(table: Table) -> Iterator[tuple[tuple[int, ...], Iterable[tuple[int, ...]]]]:
    """Every set of points, the smallest first, with the patterns of codes that occur on it."""
    yield (), [()]
    for length in range(1, len(table.columns) + 1):
        for points in combinations(range(len(table.columns)), length):
            yield points, dict.fromkeys(zip(*(table.columns[x].codes for x in points)))
