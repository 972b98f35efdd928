"""What a proof that no class exists may use of each measure. Whatever these tables do not list is refused.

- A *witness template* places a witness in the rows and columns of an unknown table.
- A *circuit* computes the measure of an unknown class on few points.
- A *range* bounds the measure by counting, from the most concepts, points and labels that a class may have.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from ..claims.names import measure_named
from ..core.definition import Definition, Extent, Unstated
from ..core.table import Table
from ..measures import named
from ..measures.shaped import ShapedDimension
from . import circuits
from .members import Members
from .scope import Scope
from .templates import (
    BranchingTemplate,
    ChainTemplate,
    CubeTemplate,
    LevelTreeTemplate,
    PseudoCubeTemplate,
    ShapeTemplate,
    TreeTemplate,
)
from .witnesses import WitnessTemplate

ANY_TABLE = Table.of_rows([[0]])  # no argument of a name in a claim depends on the table

# The key is the name without "@k". `ways` is the number of labels that a witness needs at a point: 2, or k + 1.
TEMPLATES: dict[str, Callable[[int], WitnessTemplate]] = {
    "VC": lambda ways: CubeTemplate(loss=False),
    "N": lambda ways: CubeTemplate(loss=False, ways=ways),
    "DS": PseudoCubeTemplate,
    "G": lambda ways: CubeTemplate(loss=True),
    "D": lambda ways: LevelTreeTemplate(loss=False, ways=ways),
    "B": BranchingTemplate,
    "L": lambda ways: TreeTemplate(loss=False, ways=ways),
    "SG": lambda ways: TreeTemplate(loss=True),
    "NT": lambda ways: ChainTemplate(loss=False),
}

# A circuit takes an unknown class and a size d >= 1. Its literal is true exactly when the measure is at least d.
Circuit = Callable[[Members, int], int]

CIRCUITS: dict[str, Callable[..., int]] = {
    "VC": circuits.cube,
    "N": circuits.cube,
    "DS": circuits.pseudo_cube,
    "G": partial(circuits.cube, loss=True),
    "D": circuits.level_tree,
    "B": circuits.branching_tree,
    "B_T": circuits.branching_tree,
    "L": circuits.tree,
    "SG": partial(circuits.tree, loss=True),
    "NT": circuits.chain,
    "TD": circuits.has_hard_member,
    "points": circuits.has_points,
    "labels": circuits.has_labels,
    "maximum": partial(circuits.as_measure, circuits.maximum),
    "ample": partial(circuits.as_measure, circuits.ample),
    "intersection_closed": partial(circuits.as_measure, circuits.intersection_closed),
}


def _halvings(count: float) -> float:
    """The logarithm to base 2, rounded down, of a count that may be infinite."""
    return count if count == math.inf else int(count).bit_length() - 1


RANGES: dict[tuple[str, ...], Callable[[Extent], tuple[int, float]]] = {
    ("STAR", "ELUDER", "TH", "TD", "RTD", "NCTD", "MQ", "EQ"): lambda most: (0, min(most.points, most.concepts - 1)),
    ("DVC",): lambda most: (0, min(most.concepts, _halvings(most.points))),
    ("compress", "unlabeled", "SD", "B_T"): lambda most: (0, min(most.points, _halvings(most.concepts))),
    ("BL", "bandit"): lambda most: (0, most.concepts - 1),
    ("concepts", "cover", "pack"): lambda most: (1, most.concepts),
    ("points",): lambda most: (1, most.points),
    ("labels",): lambda most: (1, min(most.labels, most.concepts)),
    ("maximum", "ample", "intersection_closed"): lambda most: (0, 1),
}


def measure_called(name: str, defined: Iterable[Definition] = ()) -> Definition:
    return measure_named(ANY_TABLE, name, defined)


def template_of(name: str, defined: Iterable[Definition] = ()) -> WitnessTemplate:
    return template_for(named(name, defined=defined))


def template_for(measure: Definition) -> WitnessTemplate:
    if make_template := TEMPLATES.get(measure.name.partition("@")[0]):
        return make_template(measure.ways)
    if isinstance(measure, ShapedDimension):
        return ShapeTemplate(measure)
    raise measure.unstated("witness template")


def circuit_for(measure: Definition) -> Circuit | None:
    name, has_lists, _ = measure.name.partition("@")
    if name in CIRCUITS:
        return partial(CIRCUITS[name], **({"ways": measure.ways} if has_lists else {}), **measure.arguments)
    if measure.rules is not None:
        from .game_circuit import GameCircuit

        rules = measure.rules
        return lambda members, size: GameCircuit(members, rules).is_worth(members.everyone, size)
    if isinstance(measure, ShapedDimension):
        return lambda members, size: circuits.occurrence(members, measure.shape(size))
    return None


def range_within(measure: Definition, most: Extent) -> tuple[int, float]:
    """Bounds that hold for every total class of at most this extent."""
    for names, range_of in RANGES.items():
        if measure.name in names:
            return range_of(most)
    if measure.rules is not None and measure.rules.always_has_value:  # any other game may be worth infinity
        return 0, most.concepts - 1
    with suppress(Unstated):
        concepts, points, labels = (None if limit == math.inf else int(limit) for limit in most)
        return 0, template_for(measure).largest_in(Scope(concepts, points, labels))
    return 0, math.inf
