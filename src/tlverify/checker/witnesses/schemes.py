"""Whether a reconstruction table is a compression scheme. encodings/compress.md proves the search complete."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..core.base import Rejected, Tick, array, bitset, brief, fields, members, require
from ..core.column import label_key
from ..core.table import Table

Sample = tuple[tuple[int, int], ...]  # (point, code of its label), by rising point
HIDDEN = -1  # in place of the code of a point that is kept without its label
EntryFit = tuple[int, int]  # for one concept and one entry: the points kept, and the points where the entry errs


def agreeing(table: Table, sample: Sample) -> int:
    concepts = table.everyone
    for x, code in sample:
        concepts &= table.columns[x].mask(code)
    return concepts


def read_sample(table: Table, examples: Any) -> Sample:
    """Pairs [point, label] that some concept agrees with."""
    pairs = [array(pair, "an example", 2) for pair in array(examples, "a sample")]
    labels = {table.point(name): label_key(label) for name, label in pairs}
    require(len(labels) == len(pairs), "a sample holds a point twice")
    sample = tuple((x, table.columns[x].code_of.get(labels[x], -1)) for x in sorted(labels))
    if any(code < 0 for _, code in sample) or not agreeing(table, sample):
        raise Rejected(f"no concept agrees with the sample {brief(examples)}")
    return sample


def _read_points(table: Table, names: Any) -> Sample:
    return tuple((x, HIDDEN) for x in sorted({table.point(name) for name in array(names, "the points kept")}))


def scheme_size(table: Table, evidence: Any, tick: Tick, labelled: bool = True) -> int:
    options: list[list[EntryFit]] = [[] for _ in range(table.size)]
    seen: set[Sample] = set()
    for entry in array(fields(evidence, "a scheme", ["kind", "table"])["table"], "the table"):
        kept = (read_sample if labelled else _read_points)(table, fields(entry, "an entry", ["kept", "labels"])["kept"])
        require(kept not in seen, "two entries keep the same examples")
        seen.add(kept)
        labels = array(entry["labels"], "an entry's labels (one a point)", len(table.columns))
        codes = [column.code_of.get(label_key(label), -1) for column, label in zip(table.columns, labels)]
        points = bitset((x for x, _ in kept), len(codes))
        for c in members(agreeing(table, kept) if labelled else table.everyone):
            tick()
            options[c].append((points, errors(table, c, codes)))
    for c in range(table.size):
        for points, option in sample_classes(options[c], len(table.columns), tick):
            if option is None:
                names = brief([table.points[x] for x in members(points)])
                raise Rejected(f"no entry reconstructs the labels of {brief(table.concepts[c])} on {names}")
    return max(map(len, seen))


def errors(table: Table, c: int, codes: list[int]) -> int:
    return bitset((x for x, column in enumerate(table.columns) if column.code(c) != codes[x]), len(codes))


def sample_classes(options: list[EntryFit], width: int, tick: Tick) -> Iterator[tuple[int, EntryFit | None]]:
    """Splits one concept's samples into classes, each reconstructed by one option.

    Yields the smallest sample of each class with that option, or with None if the sample has none.
    """
    # Any order is sound. Trying first the points that good options keep makes the classes few.
    ranked = sorted(options, key=lambda option: option[1].bit_count())
    order = list(dict.fromkeys([*(x for kept, _ in ranked for x in members(kept)), *range(width)]))
    pending = [(0, (1 << width) - 1, ranked)]  # the samples that hold all of `points` and lie within `possible`
    while pending:
        tick()
        points, possible, live = pending.pop()
        live = [(kept, wrong) for kept, wrong in live if not (wrong & points or kept & ~possible)]
        usable = (option for option in live if not option[0] & ~points)
        best = min(usable, key=lambda option: (option[1] & possible).bit_count(), default=None)
        yield points, best
        wrong = 0 if best is None else best[1] & possible
        for x in order if wrong else ():
            if wrong >> x & 1:
                pending.append((points | 1 << x, possible, live))
                possible ^= 1 << x
