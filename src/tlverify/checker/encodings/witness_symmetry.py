"""Ways to reorder the concepts and points of a witness so that it stays one. Proofs: encodings/find.md."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .demands import LOSS, Split, points_of, splits_of, tree_nodes

Permutation = Sequence[int]


def symmetries_of(dimension: str, size: int, concepts: int) -> Iterator[tuple[Permutation, Permutation]]:
    """Pairs of a permutation of the witness's concepts and one of its points."""
    rows, columns = range(concepts), range(points_of(dimension, size))
    if dimension == "DS":
        yield from ((_exchange(rows, [a], [a + 1]), columns) for a in rows[:-1])
        yield from ((rows, _exchange(columns, [x], [x + 1])) for x in columns[:-1])
    elif dimension == "B":
        yield from ((_exchange(rows, *node), columns) for node in tree_nodes(size))
    else:
        points, ordered = splits_of(dimension, size), dimension in LOSS
        position = {_image(splits, rows, ordered): x for x, splits in enumerate(points)}
        for images in _candidates(dimension, size, rows):
            moved = [_image(splits, images, ordered) for splits in points]
            if set(moved) == position.keys():
                yield images, [position[splits] for splits in moved]


def _candidates(dimension: str, size: int, rows: range) -> list[Permutation]:
    if dimension == "NT":
        return [rows[::-1]]
    if dimension in ("D", "L", "SG"):
        return [_exchange(rows, *node) for node in tree_nodes(size)]
    flips: list[Permutation] = [[c ^ 1 << i for c in rows] for i in range(size)]
    return flips + [[c ^ 3 << i if c >> i & 3 in (1, 2) else c for c in rows] for i in range(size - 1)]


def _exchange(items: range, first: Sequence[int], second: Sequence[int]) -> Permutation:
    partner = dict(zip(first, second)) | dict(zip(second, first))
    return [partner.get(item, item) for item in items]


def _image(splits: list[Split], images: Permutation, ordered: bool) -> frozenset[object]:
    sides = ([frozenset(images[c] for c in side) for side in split] for split in splits)
    return frozenset(tuple(pair) if ordered else frozenset(pair) for pair in sides)
