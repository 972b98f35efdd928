"""Hands each kind of walk to its twin: the same table, size and limits, with the usable points numbered from 0."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib import import_module
from itertools import product
from typing import Any

from ..checker.core.base import Tick, ticking
from ..checker.refuters import chains, cubes, grids, levels, shapes, trees
from ..checker.refuters.cases import Walk
from ..checker.shapes.plan import Slot

Finds = Callable[[Sequence[int], Sequence[int], Tick], bool]  # as `Walk.finds`

MOST_CONCEPTS = 2**20
MOST_BITS = 2**29  # for the sets of concepts that a twin is given
BITS_A_SET = 2200  # besides its concepts
PLACES_A_CONCEPT = 64  # in a grid; the reference is quicker on one that is emptier
NEVER = 2**30


@cache
def compiled() -> Any:
    """The module that is built from `cpp/`, or None if it was not built or cannot be loaded."""
    try:
        return import_module("._compiled", __package__)
    except ImportError:
        return None


def twin_of_walk(walk: Walk, tick: Tick) -> Finds | None:
    """None if it has none. A subclass may mean something else, so it does not get the twin of its base."""
    make = _TWINS.get(type(walk))
    if make is None or compiled() is None or walk.table.size > MOST_CONCEPTS:
        return None
    return make(walk, tick)


def shatters_more(everyone: int, chosen: list[int], tests: list[int], size: int, tick: Tick) -> bool:
    """As `cubes.shatters_more`."""
    whole, *packed = _packed([everyone, *chosen, *tests], everyone.bit_length())
    twin, numbers = compiled().CubeWalk(whole, packed, size), list(range(len(packed)))
    return bool(twin.finds(numbers[: len(chosen)], numbers[len(chosen) :], tick))


def _packed(sets: Iterable[int], concepts: int) -> list[bytes]:
    return [each.to_bytes(8 * ((concepts + 63) // 64), "little") for each in sets]


def _fits(walk: Walk, sets: int) -> bool:
    return sets * (walk.table.size + BITS_A_SET) <= MOST_BITS


def _columns(walk: Walk, least: int, tick: Tick, most_labels: int = NEVER) -> list[list[bytes]] | None:
    """For each usable point, the givers of each label that `least` concepts give. None if those are too many."""
    columns = [walk.table.columns[x] for x in walk.points]
    codes = [column.heavy(least) for column in ticking(columns, tick)]
    if not _fits(walk, sum(map(len, codes))) or any(len(each) > most_labels for each in codes):
        return None
    pairs = ticking(zip(columns, codes), tick)
    return [_packed(map(column.mask, each), walk.table.size) for column, each in pairs]


def _finds(walk: Walk, twin_class: Any, *arguments: Any) -> Finds:
    [everyone] = _packed([walk.table.everyone], walk.table.size)
    twin, place = twin_class(everyone, *arguments), {x: i for i, x in enumerate(walk.points)}
    return lambda prefix, others, tick: twin.finds([place[x] for x in prefix], [place[x] for x in others], tick)


def _for_cubes(walk: cubes.CubeWalk, tick: Tick) -> Finds | None:
    if not _fits(walk, sum(len(walk.codes(x)) for x in ticking(walk.points, tick))):
        return None
    masks, tests_at = list[int](), dict[int, range]()
    for x in ticking(walk.points, tick):
        first = len(masks)
        masks += map(walk.table.columns[x].mask, walk.codes(x))
        tests_at[x] = range(first, len(masks))
    everyone, *packed = _packed([walk.table.everyone, *masks], walk.table.size)
    twin = compiled().CubeWalk(everyone, packed, walk.size)

    def finds(prefix: Sequence[int], others: Sequence[int], tick: Tick) -> bool:
        offered = [test for x in others for test in tests_at[x]]
        choices = ticking(product(*(tests_at[x] for x in prefix)), tick)
        return any(twin.finds(chosen, offered, tick) for chosen in choices)

    return finds


def _for_grids(walk: Walk, tick: Tick, natarajan: bool) -> Finds | None:
    columns = _columns(walk, 2 ** (walk.size - 1), tick, compiled().MOST_LABELS)
    if not columns:
        return None
    places = max(map(len, columns)) ** walk.size
    if places > PLACES_A_CONCEPT * walk.table.size or places * (len(columns) + 64) > MOST_BITS:
        return None
    return _finds(walk, compiled().GridWalk, columns, walk.size, natarajan)


def _for_levels(walk: levels.LevelWalk, tick: Tick) -> Finds | None:
    depth, sequence = walk.limits
    most_levels = NEVER if depth is None else min(depth, NEVER)
    columns = _columns(walk, 2**walk.free_rank, tick, compiled().MOST_LABELS) if sequence is None else None
    if columns is None:
        return None
    return _finds(walk, compiled().LevelWalk, columns, walk.size, walk.may_wait, walk.free_rank, most_levels)


def _for_trees(walk: trees.TreeWalk, tick: Tick) -> Finds | None:
    columns = _columns(walk, min(2, walk.size), tick)
    if columns is None:
        return None
    return _finds(walk, compiled().TreeWalk, columns, walk.size, walk.loss and not walk.table.binary)


def _for_chains(walk: chains.ChainWalk, tick: Tick) -> Finds | None:
    columns = _columns(walk, 1, tick)
    if columns is None:
        return None
    before_heights = chains.FAILURES_BEFORE_HEIGHTS if walk.is_sparse else -1
    tuning = chains.LONGEST_PROBE, before_heights, chains.HEIGHTS_A_FAILURE
    return _finds(walk, compiled().ChainWalk, columns, walk.size, *tuning)


def _for_shapes(walk: shapes.ShapeWalk, tick: Tick) -> Finds | None:
    cells = sum(1 + len(gives) + len(avoids) for step in walk.steps for _, (gives, avoids), _, _ in step.groups)
    columns = [walk.table.columns[x] for x in walk.points]
    if not _fits(walk, cells + sum(len(column.labels) for column in columns)):
        return None
    given = []
    for column in ticking(columns, tick):
        masks = (column.mask(code) & column.defined for code in range(len(column.labels)))
        defined, *givers = _packed([column.defined, *masks], walk.table.size)
        given.append(compiled().ShapeColumn(givers, defined))
    return _finds(walk, compiled().ShapeWalk, given, [_step(walk, i, tick) for i in range(len(walk.steps))])


def _step(walk: shapes.ShapeWalk, number: int, tick: Tick) -> Any:
    step = walk.steps[number]
    follows_parent = walk.follows_parent(step)
    sources, needs = [group.source for group in step.groups], [group.need for group in step.groups]
    clusters = [
        compiled().Cluster([_slot(walk, slot, i) for i, slot in enumerate(cluster.slots)], cluster.matters_later)
        for cluster in ticking(walk.clusters_at(number, tick), tick)
    ]
    return compiled().Step(step.parent is None, follows_parent, step.inputs, sources, needs, step.children, clusters)


def _slot(walk: Walk, slot: Slot, position: int) -> Any:
    codes = [] if slot.key is None else [slot.code_at(walk.table.columns[x], position) for x in walk.points]
    return compiled().Slot(codes, slot.giving, slot.avoiding, slot.unlike, slot.not_above)


_TWINS: dict[type[Walk], Callable[[Any, Tick], Finds | None]] = {
    cubes.CubeWalk: _for_cubes,
    grids.NatarajanCubeWalk: partial(_for_grids, natarajan=True),
    grids.PseudoCubeWalk: partial(_for_grids, natarajan=False),
    levels.LevelWalk: _for_levels,
    levels.BranchingWalk: _for_levels,
    trees.TreeWalk: _for_trees,
    trees.LossTreeWalk: _for_trees,
    chains.ChainWalk: _for_chains,
    shapes.ShapeWalk: _for_shapes,
}
