"""Any shape: lays out the steps of its plan as a list of choices, and searches them with the kernel `embed`.

`checker/shapes/plan.py` explains steps, groups and clusters. Automorphisms of the shape serve for symmetry breaking.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ..checker.core.shape import Shape
from ..checker.refuters.shapes import ShapeWalk
from ..checker.shapes.plan import Cluster, Slot, Step, ordered_choices
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import Stopped
from ..tables import Column, first_concept, members
from .case_split import Explorer
from .kernels import EMBED, blank, numbers, words_of
from .questions import Found, Question

MOST_STEPS = 1_000_000  # in finding automorphisms: the choices looked at, times the entries of the shape
MOST_BITS = 2**32  # for the givers of all labels
MEMO_ENTRIES = 1_048_573  # a prime
NONE = -1

_automorphisms: WeakKeyDictionary[Shape, list[list[int]]] = WeakKeyDictionary()


def automorphisms_of(shape: Shape, tick: Tick) -> list[list[int]]:
    """Automorphisms of the shape, for symmetry breaking.

    The effort is limited by steps and not by time, so the result is always the same. It must be, because an outside
    solver's model is read against a formula that is built a second time.
    """
    if shape not in _automorphisms:
        from .automorphisms import ShapeSymmetries

        entries = sum(len(gives) + len(avoids) for gives, avoids in shape.conditions)
        most = MOST_STEPS // (entries + 1)
        _automorphisms[shape] = ShapeSymmetries(shape, tick).useful(most) if most >= shape.points else []
    return _automorphisms[shape]


class ShapeChoice(NamedTuple):
    """Of a point or a label. Other choices are given by their positions."""

    point: int  # the choice of its point; for a point, itself
    back: int  # the choice to change once this one has run out of values
    last: int  # for the first label of a cluster, the last
    fixed: int  # for a label with a value, its position among those
    first_narrowing: int
    end_narrowing: int
    first_pair: int
    end_pair: int


class Narrowing(NamedTuple):
    """A label narrows the cell in the register `source`. For a point, these only list the cells it starts from."""

    source: int
    target: int = 0
    avoids: bool = False
    need: int = 0


class ChoiceList:
    """The choices in the order in which they are made: a step's point, then its labels, then the steps below it."""

    def __init__(self, walk: ShapeWalk, tick: Tick) -> None:
        self.choices, self.narrowings, self.pairs = numbers([]), numbers([]), numbers([])
        self.count, self.registers = 0, 1
        self.fixed: list[tuple[Slot, int]] = []  # each label with a value, and its position in its cluster
        self.point_choice: dict[int, int] = {}  # by step
        self.cells: dict[int, list[int]] = {}  # by step, the register of each group
        latest: dict[int | None, int] = {None: NONE}  # by step, its last choice on which the steps below depend
        pending = [number for number, step in enumerate(walk.steps) if step.parent is None][::-1]
        while pending:
            tick()
            number = pending.pop()
            step = walk.steps[number]
            latest[number] = self._add_point(walk, number, latest[step.parent])
            for cluster in sorted(walk.clusters_at(number, tick), key=lambda cluster: cluster.matters_later):
                self._add_cluster(step, number, cluster, latest[number])
                if cluster.matters_later:
                    latest[number] = self.count - 1
            pending += reversed(step.children)

    def _add_point(self, walk: ShapeWalk, number: int, back: int) -> int:
        step, pairs = walk.steps[number], []
        inputs = [0] if step.parent is None else [self.cells[step.parent][g] for g in step.inputs]
        if step.parent is not None and walk.follows_parent(step):
            pairs.append((self.point_choice[step.parent], 0))
        self.point_choice[number], self.cells[number] = self.count, [inputs[group.source] for group in step.groups]
        self._add(self.count, back, NONE, NONE, list(map(Narrowing, inputs)), pairs)
        return self.point_choice[number]

    def _add_cluster(self, step: Step, number: int, cluster: Cluster, back: int) -> None:
        first, cells = self.count, self.cells[number]
        for i, slot in enumerate(cluster.slots):
            narrowings = []
            demands = [(g, False) for g in slot.giving] + [(g, True) for g in slot.avoiding]
            for g, avoids in sorted(
                demands, key=lambda demand: -step.groups[demand[0]].need
            ):  # likeliest to fail first
                narrowings.append(Narrowing(cells[g], self.registers, avoids, step.groups[g].need))
                cells[g] = self.registers
                self.registers += 1
            pairs = [(first + j, -1) for j in slot.unlike] + [(first + j, 0) for j in slot.not_above]
            last = NONE if i else first + len(cluster.slots) - 1
            fixed = NONE if slot.key is None else len(self.fixed)
            if slot.key is not None:
                self.fixed.append((slot, i))
            self._add(self.point_choice[number], self.count - 1 if i else back, last, fixed, narrowings, pairs)

    def _add(
        self, point: int, back: int, last: int, fixed: int, narrowings: list[Narrowing], pairs: list[tuple[int, int]]
    ) -> None:
        first_narrowing, first_pair = len(self.narrowings), len(self.pairs)
        self.narrowings.extend(chain.from_iterable(narrowings))
        self.pairs.extend(chain.from_iterable(pairs))
        ranges = first_narrowing, len(self.narrowings), first_pair, len(self.pairs)
        self.choices.extend(ShapeChoice(point, back, last, fixed, *ranges))
        self.count += 1


class PackedColumns(NamedTuple):
    words: int
    masks: Any  # for each point, the concepts that are defined there, and then the givers of each label
    first: Any  # for each point its first mask, and then the number of masks


def packed(columns: list[Column], concepts: int, tick: Tick) -> PackedColumns:
    masks = (
        mask & column.defined
        for column in ticking(columns, tick)
        for mask in (column.defined, *map(column.mask, range(len(column.labels))))
    )
    first = accumulate((1 + len(column.labels) for column in columns), initial=0)
    return PackedColumns((concepts + 63) // 64, words_of(masks, (concepts + 63) // 64), numbers(first))


class ShapeExplorer(Explorer):
    kernel = EMBED
    walk: ShapeWalk

    def __init__(self, question: Question, automorphisms: list[list[int]], tick: Tick) -> None:
        super().__init__(question, tick)
        self.walk.keep_order(ordered_choices(self.walk.shape, automorphisms, tick))
        self.layout = ChoiceList(self.walk, tick)
        # In a huge table, a witness is sought on the first points alone.
        bits = accumulate((1 + len(self.table.columns[x].labels)) * self.table.size for x in self.walk.points)
        self.offered = [x for x, so_far in zip(self.walk.points, bits) if so_far <= MOST_BITS]
        columns = [self.table.columns[x] for x in self.offered]
        self.packed = packed(columns, self.table.size, tick)
        fixed = ticking(self.layout.fixed, tick)
        self.fixed = numbers(slot.code_at(column, position) for slot, position in fixed for column in columns)

    @cached_property
    def memo(self) -> Any:
        return blank(min(MEMO_ENTRIES, self.table.size**2 * len(self.offered) + 1))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in self.__dict__.items() if key != "memo"}

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        return self.witness(prefix, budget.tick)

    def witness(self, prefix: Sequence[int], tick: Tick) -> Found | None:
        words, values = self.packed.words, numbers([0] * self.layout.count)
        registers = words_of([self.table.everyone], words, spare=(self.layout.registers - 1) * words)
        root = self.offered.index(prefix[0]) if prefix and prefix[0] in self.offered else NONE
        if self.kernel.run(self.packed, self.layout, self.fixed, registers, self.memo, root, values, tick=tick):
            return self._read_witness(values, registers)
        if len(self.offered) < len(self.walk.points):
            raise Stopped(f"the search for a shape takes at most {MOST_BITS:,} concepts times labels")
        return None

    def _read_witness(self, values: Any, registers: Any) -> Found:
        """The point for each of the shape's points, and a concept for each of its conditions."""
        shape, words = self.walk.shape, self.packed.words
        points, concepts = [0] * shape.points, [0] * len(shape.conditions)
        for number, step in enumerate(self.walk.steps):  # a later step narrows a condition's cell further
            points[step.point] = self.offered[values[self.layout.point_choice[number]]]
            for group, register in zip(step.groups, self.layout.cells[number]):
                concept = first_concept(int.from_bytes(registers[register * words : (register + 1) * words], "little"))
                for condition in members(group.conditions):
                    concepts[condition] = concept
        return Found(self.size, points, concepts)
