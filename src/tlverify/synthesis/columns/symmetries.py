"""The permutations of a frame's rows that keep its splits, all listed."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...checker.absence.boxes import Box
from ...checker.absence.columns.frame import LOWER_STAND_INS, Frame
from ...checker.absence.columns.steps import is_symmetry

Permutations = NDArray[np.uint8]  # one a row

MAX_SYMMETRIES = 1 << 16


def symmetries_of(box: Box, frame: Frame) -> Permutations:
    """The group that the layouts' reorderings generate, or a part of it if that is too large. The identity is first."""
    group = np.arange(frame.rows, dtype=np.uint8)[None, :]
    generators: list[Permutations] = []
    for images in _reorderings(box, frame.rows):
        if is_symmetry(images, frame):
            generators.append(np.array(images, dtype=np.uint8))
            group = _extended(group, generators)
    return group


def _reorderings(box: Box, rows: int) -> Iterator[list[int]]:
    start = 0
    for name, size in sorted(box.lower.items()):
        layout = box.layout(LOWER_STAND_INS.get(name, name))
        stop = start + layout.concepts(size)
        for images, _ in layout.reorderings(size, stop - start):
            yield [*range(start), *(start + image for image in images), *range(stop, rows)]
        start = stop


def _extended(subgroup: Permutations, generators: list[Permutations]) -> Permutations:
    """The subgroup's cosets, as far as the generators reach. They come whole, so one member tells a new one."""
    cosets = [subgroup]
    seen = set(_keys(subgroup))
    for coset in cosets:  # which grows as it is read
        for generator in generators:
            if generator[coset[0]].tobytes() not in seen and len(seen) + len(subgroup) <= MAX_SYMMETRIES:
                cosets.append(generator[coset])
                seen.update(_keys(cosets[-1]))
    return np.concatenate(cosets)


def _keys(permutations: Permutations) -> list[bytes]:
    return list(permutations.view(f"V{permutations.shape[1]}").ravel().tolist())


def column_images(column: int, symmetries: Permutations) -> NDArray[np.int32]:
    """What each symmetry makes of the column."""
    rows = symmetries.shape[1]
    ones = [row for row in range(rows) if column >> row & 1]
    moved = (np.int32(1) << symmetries[:, ones]).sum(axis=1, dtype=np.int32)
    return np.asarray(np.minimum(moved, moved ^ ((1 << rows) - 1)))
