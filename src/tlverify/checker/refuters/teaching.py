"""Lower bounds on TD and RTD: concepts that no small set teaches. encodings/teaching.md has the proofs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..core.base import Runner, Tick, array, fields, require
from ..core.definition import Definition
from ..core.table import Table
from ..walks.hitting import BitRows, hitting_set


class HardPart(NamedTuple):
    """The key of the evidence, and the reader that gives the pupils and the concepts among which none is taught."""

    key: str
    read: Callable[[Table, Any], tuple[Sequence[int], Sequence[int]]]


def read_subclass(table: Table, names: Any) -> list[int]:
    concepts = sorted({table.concept(name) for name in array(names, "concepts")})
    require(concepts, "a subclass needs at least one concept")
    return concepts


ONE_CONCEPT = HardPart("concept", lambda table, name: ([table.concept(name)], range(table.size)))
A_SUBCLASS = HardPart("concepts", lambda table, names: (read_subclass(table, names), read_subclass(table, names)))


class ByEnumeration:
    def __init__(self, part: HardPart) -> None:
        self.part = part

    def __call__(self, measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        fields(evidence, "the evidence", ["kind", self.part.key])
        require(bound > 0, "a bound of 0 needs no refutation")
        pupils, among = self.part.read(table, evidence[self.part.key])
        shared = BitRows(table, measure.points(table), runner.tick), among, bound - 1
        hard = runner.count(_is_hard, shared, pupils)
        require(hard == len(pupils), f"a concept that it names has a teaching set of fewer than {bound} points")


def _is_hard(shared: tuple[BitRows, Sequence[int], int], c: int, tick: Tick) -> bool:
    rows, among, size = shared
    return hitting_set(rows.differences(c, [other for other in among if other != c]), size, tick, set()) is None
