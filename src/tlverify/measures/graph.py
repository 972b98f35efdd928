"""G."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..checker.absence.templates import CUBE_TEMPLATE, CubeTemplate, SplitTemplate
from ..checker.measures.graph import Graph
from ..search.questions import Found
from ..tables import Table
from .lifting import graph_cube_in
from .method import Method, Witness
from .patterns import CubeMethod, points_and_concepts
from .pruned import Arrangement, arrangement_of

if TYPE_CHECKING:
    from ..search.random_witnesses import WitnessSampler


class GraphMethod(CubeMethod):
    definition = Graph
    title = "Graph dimension"
    meaning = (
        "The largest d for which the class has d points and a labelling f of them, such that for every subset some "
        "concept agrees with f on exactly that subset."
    )
    evidence_names = {"graph-cube": "shattered set"}
    turn = 50
    arrangement = Arrangement.GRAPH_CUBE

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        if arrangement_of(source) is Arrangement.PSEUDO_CUBE:
            return graph_cube_in(table, found)
        return super().lift(table, source, found)

    def write_witness(self, table: Table, found: Found) -> Witness:
        labels = [table.columns[x].label(found.concepts[0]) for x in found.points]
        return points_and_concepts(table, "graph-cube", found, labels)

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        return sampler.cube(size, loss=True)

    def plain_templates(self) -> Sequence[SplitTemplate]:
        return [CUBE_TEMPLATE, CubeTemplate(loss=True)]
