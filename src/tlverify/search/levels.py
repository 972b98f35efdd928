"""D: a sequence of points whose trie holds a complete binary tree.

With r levels still to come, each cell in use has 2^r concepts. One pass over the concepts counts the labels of every
next point in every cell, several labels to a word, and a fold up the trie tells which next points can still work.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..runtime.budget import Budget
from ..tables.tries import representatives, tree_among
from .kernels import EXHAUSTED, FOUND, NO_ROOM, STOPPED, Kernel, numbers, short_of_room, zeros
from .questions import Found, Question
from .table_explorer import TableExplorer

MAX_LANES = 7


def descend(
    codes: Any, units: Any, concepts: int, labels: int, prefix: Any, rising: int, size: int, points: Any, control: Any
) -> int:
    """Extends `prefix` to `size` levels, left in `points`; with `rising`, the columns must be taken in order.

    `codes` is the table by rows. `units` has for each cell a one in its label's lane; labels may share a lane.
    """
    width, lanes = len(codes) // concepts, min(labels, MAX_LANES)
    bits, ones = 60 // lanes, 0
    for lane in range(lanes):
        ones |= 1 << lane * bits
    top = 1 << (bits - 1)
    # The cells of each depth stand in trie order; `fork` is the level at which one parts from the one before.
    order, ends, fork = (
        zeros(control, (size + 1) * concepts),
        zeros(control, (size + 1) * concepts),
        zeros(control, (size + 1) * concepts),
    )
    cells, cursor, viable = zeros(control, size + 1), zeros(control, size + 1), zeros(control, (size + 1) * width)
    sums, alive, tally, place = (
        zeros(control, width),
        zeros(control, (size + 2) * width),
        zeros(control, labels),
        zeros(control, labels),
    )
    if short_of_room(control):
        return NO_ROOM
    for c in range(concepts):
        order[c] = c
    ends[0], cells[0], depth, entering = concepts, 1, 0, True
    while depth >= 0:
        need, base = size - depth, depth * concepts
        half = (1 << need) >> 1
        if entering:
            entering, low = False, base
            for i in range(width * (depth + 2)):
                alive[i] = 0  # row t + 1 counts, for each next point, the live children of the open node at level t
            for cell in range(base, base + cells[depth]):
                high, row = ends[cell], depth * width
                if need == 0 or high - low >= top or depth < len(prefix):
                    for x in range(width):
                        alive[row + x] += 1
                else:
                    for x in range(width):
                        sums[x] = ones * (top - half)
                    for j in range(low, high):
                        at = order[j] * width
                        for x in range(width):
                            sums[x] += units[at + x]
                    shared = half * ones if labels > lanes else 0  # one lane may hold two labels
                    for x in range(width):
                        reached = sums[x] & top * ones
                        twice = (reached & (reached - 1) != 0) | ((shared > 0) & ((sums[x] - shared) & reached != 0))
                        alive[row + x] += twice
                    control[0] -= (high - low + 4) * width
                low = high
                for level in range(depth - 1, fork[cell + 1] if cell + 1 < base + cells[depth] else -1, -1):
                    for x in range(width):
                        alive[level * width + x] += alive[(level + 1) * width + x] > 1
                        alive[(level + 1) * width + x] = 0
            if need == 0 and alive[0]:
                return FOUND
            for x in range(width):
                viable[depth * width + x] = alive[x] and need > 0 and (depth >= len(prefix) or x == prefix[depth])
            for level in range(depth):
                viable[depth * width + points[level]] = 0
            cursor[depth] = points[depth - 1] + 1 if rising and depth else 0
        if control[0] < 0 or control[1]:
            return STOPPED
        x = cursor[depth]
        while x < width and not viable[depth * width + x]:
            x += 1
        if x == width:
            depth -= 1
            continue
        cursor[depth], points[depth] = x + 1, x
        low, filled, made, parting = base, base + concepts, 0, depth
        for cell in range(base, base + cells[depth]):
            high, parting, heavy = ends[cell], min(parting, fork[cell]), 0
            for j in range(low, high):
                code = codes[order[j] * width + x]
                tally[code] += 1
                heavy += tally[code] == half
            for j in range(low, high):
                code = codes[order[j] * width + x]
                if tally[code]:
                    place[code] = -1
                    if heavy > 1 and tally[code] >= half:
                        place[code], filled = filled, filled + tally[code]
                        ends[base + concepts + made], fork[base + concepts + made] = filled, parting
                        made, parting = made + 1, depth
                    tally[code] = 0
                if place[code] >= 0:
                    order[place[code]] = order[j]
                    place[code] += 1
            control[0] -= 5 * (high - low)
            low = high
        if made >> (depth + 1):
            cells[depth + 1], depth, entering = made, depth + 1, True
    return EXHAUSTED


class LevelExplorer(TableExplorer):
    kernel = Kernel(descend)

    def __init__(self, question: Question) -> None:
        self.sequence = question.measure.arguments.get("sequence")
        super().__init__(question)
        lanes = min(self.labels, MAX_LANES)
        self.units = self.by_rows([1 << code % lanes * (60 // lanes) for code in range(self.labels)])

    def explore(self, prefix: Sequence[int], others: Sequence[int], budget: Budget) -> Found | None:
        forced: list[int] = []
        for x in prefix:
            start = forced[-1] + 1 if forced and self.sequence else 0
            if x not in self.columns[start:]:
                return None
            forced.append(self.columns.index(x, start))
        levels, rising = numbers([0] * self.size), int(self.sequence is not None)
        table = self.codes, self.units, self.table.size, self.labels
        if self.kernel.run(*table, numbers(forced), rising, self.size, levels, budget=budget):
            points = [self.columns[i] for i in levels]
            return Found(self.size, *tree_among(self.table, points, representatives(self.table, points), self.size))
        return None
