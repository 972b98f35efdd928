"""b_seq, the optimal deterministic mistakes on exactly one sequence."""

from __future__ import annotations

from typing import Any

from ..core.base import Runner, Tick, fields, require
from ..core.definition import Definition, Domain, Reduction
from ..core.table import Table
from ..witnesses.level_limits import read_sequence
from ..witnesses.trie import trie_of
from .lists import WithLists


def _by_trie(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    value = measure.witnessed(table, evidence, runner.tick)
    require(value <= bound, f"the game on this sequence is worth {value}")


class SequenceMistakes(Definition):
    """The rank of the trie of all the concepts. The checker computes it, so the evidence on both sides is empty.

    It is not B_seq, the largest rank over the subsequences, which can be greater.
    """

    name = "b_seq"
    parameters = {"sequence": read_sequence}
    domain = Domain.TOTAL
    ignores = frozenset({Reduction.CONCEPT_NAMES, Reduction.LABEL_NAMES, Reduction.POINT_ORDER, Reduction.WEIGHTS})
    witness_proves = ">="
    witness_kinds = ("trie",)
    refuters = {"trie": _by_trie}

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        fields(witness, "the evidence", ["kind"])
        return trie_of(table, self.arguments["sequence"], range(table.size), tick, self.ways).rank

    def qualifier(self, table: Table) -> str:
        return f" on exactly the sequence {[table.points[x] for x in self.arguments['sequence']]}"


class ListSequenceMistakes(WithLists, SequenceMistakes):
    """The same, where a node gains a rank from k + 1 children."""

    name = "b_seq@k"
