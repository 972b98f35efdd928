"""NT, the Natarajan threshold dimension."""

from __future__ import annotations

from typing import Any, ClassVar

from ..circuits import dimensions
from ..core.base import Tick
from ..core.definition import Domain
from ..core.formula import Formula
from ..core.members import Members
from ..core.table import Table
from ..encodings.chain import encode_chain
from ..encodings.version2.chain import encode_lean_chain
from ..layouts.splits import ChainTemplate, SplitTemplate
from ..refuters.cases import ByCases
from ..refuters.chain_states import by_chain_states
from ..refuters.counting import by_counting
from ..refuters.lrat import ByLrat
from ..refuters.rank import by_rank
from ..walks.chains import ChainWalk
from ..witnesses.patterns import chain_size
from .dimension import ALL_BUT_AGREEMENT, Dimension


class NatarajanThreshold(Dimension):
    """A sequence of d points, labellings f and g that differ on each, and concepts c_0 to c_d.

    c_i follows f on the first i points and g on the rest.
    """

    name = "NT"
    spellings = ("nt", "natarajan threshold")
    domain = Domain.TOTAL
    ignores = ALL_BUT_AGREEMENT
    witness_kinds = ("chain",)
    refuters = {
        "counting": by_counting,
        "rank": by_rank,
        "cases": ByCases(ChainWalk),
        "chain-states": by_chain_states,
        "lrat": ByLrat(),
    }
    encoding_version = 2
    layout: ClassVar[SplitTemplate] = ChainTemplate(loss=False)
    grows_with_concepts = True

    def circuit(self, members: Members, size: int) -> int:
        return dimensions.chain(members, size)

    def counting_bounds(self, table: Table) -> tuple[int, int]:
        return 0, min(len(table.essential), table.size - 1)

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        return chain_size(table, witness, tick)

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        encoder = encode_chain if formula.version == 1 else encode_lean_chain
        encoder(formula, table, self.points(table), size)
