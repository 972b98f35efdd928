"""Local search for a smaller cover or a larger packing, by swapping one member at a time.

For a cover, a vertex gains weight for as long as it stays uncovered. For a packing, it is a tabu search.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..runtime.budget import Tick, ticking
from ..tables import members


def smaller_covers(near: list[int], start: list[int], seed: int, tick: Tick) -> Iterator[list[int] | None]:
    """Yields after every swap: a cover smaller than the last, or None."""
    random, size = np.random.default_rng(seed), len(near)
    around = [np.array(members(ball)) for ball in ticking(near, tick)]
    covers, weight, moved = np.zeros(size, int), np.ones(size, int), np.zeros(size)
    holder = np.zeros(size, int)  # the sum of the members that cover a vertex: the member itself, if there is one
    chosen: set[int] = set()

    def move(v: int, sign: int, time: int) -> None:
        (chosen.add if sign > 0 else chosen.remove)(v)
        covers[around[v]] += sign
        holder[around[v]] += sign * v
        moved[v] = time

    for v in start:
        move(v, 1, 0)
    added, best = -1, len(start)
    for time in range(1, 2**62):
        alone = covers == 1
        loss = np.bincount(holder[alone], weight[alone], size) + moved / time  # the oldest wins a tie
        dropped = min(chosen - {added} or chosen, key=loss.__getitem__)
        move(dropped, -1, time)
        bare = np.flatnonzero(covers == 0)
        if len(bare) and len(chosen) < best - 1:
            reach = [around[u] for u in bare]
            gain = np.bincount(np.concatenate(reach), np.repeat(weight[bare], list(map(len, reach))), size)
            gain[dropped] = 0
            options = reach[random.integers(len(reach))]
            added = int(options[np.argmax(gain[options] - moved[options] / (time + 1))])
            move(added, 1, time)
            weight[covers == 0] += 1
        if covers.all():
            best = len(chosen)
            yield list(chosen)
        elif not chosen:
            return
        else:
            yield None


def larger_packings(near: list[int], start: list[int], seed: int, tick: Tick) -> Iterator[list[int] | None]:
    """Yields after every move: a packing larger than the last, or None. A vertex that leaves stays out a while."""
    random, size = np.random.default_rng(seed), len(near)
    around = [np.array(members(ball)) for ball in ticking(near, tick)]
    conflicts, barred_until, inside = np.zeros(size, int), np.zeros(size, int), np.zeros(size, bool)
    for v in start:
        inside[v] = True
        conflicts[around[v]] += 1
    best = len(start)
    for time in range(1, 2**62):
        cost = np.where(inside | (barred_until > time), size, conflicts)
        options = np.flatnonzero(~inside if random.random() < 0.005 else (cost == cost.min()) & ~inside)
        v = options[random.integers(len(options))]
        for u in around[v][inside[around[v]]]:
            inside[u], barred_until[u] = False, time + 3 + random.integers(len(options) + 7)
            conflicts[around[u]] -= 1
        inside[v] = True
        conflicts[around[v]] += 1
        if (count := np.count_nonzero(inside)) > best:
            best = int(count)
            yield np.flatnonzero(inside).tolist()
        else:
            yield None
