"""Confirms the steps of a proof by columns. The lemmas are those of encodings/columns.md."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.base import Tick, require, ticking
from ..templates.base import Split
from .cases import ColumnCase, ColumnStep, StepImage, Strike
from .column_sets import ColumnSets, Sides, moved_rows
from .frame import Frame, in_order


def is_column_case_refuted(case: ColumnCase, tick: Tick) -> bool:
    sets = ColumnSets(case.frame.rows)
    for symmetry in ticking({tuple(image.symmetry) for step in case.steps for image in step.images}, tick):
        require(is_symmetry(symmetry, case.frame), "a symmetry does not keep the splits that the lower bounds need")
    return all(_leaves_no_column(step, case.frame, sets, tick) for step in ticking(case.steps, tick))


def is_symmetry(images: Sequence[int], frame: Frame) -> bool:
    moved = {in_order(moved_rows(side, images) for side in need) for need in frame.needs}
    return moved == set(frame.needs)


def _leaves_no_column(step: ColumnStep, frame: Frame, sets: ColumnSets, tick: Tick) -> bool:
    """Lemma 4."""
    known = [*map(sets.sides, step.columns), *frame.needs]
    struck = 0
    for strike in ticking(step.strikes, tick):
        struck |= _completing_witness(strike, known, sets, tick)
    for image in ticking(step.images, tick):
        struck |= _completing_image(image, step.columns, sets)
    return sets.meeting(step.need) & ~struck == 0


def _completing_witness(strike: Strike, known: list[Sides], sets: ColumnSets, tick: Tick) -> int:
    """Lemma 2: the columns that can be all the points of the witness that no known split supplies."""
    choices, columns = strike.choices, sets.every
    taken: set[int] = set()
    for splits in ticking(strike.witness.points, tick):
        if _is_supplied(splits, choices, known):
            continue
        for first, second in splits:
            # Otherwise two splits might each be made, but with different rows for one concept.
            settled = all(choices[concept].bit_count() == 1 for concept in taken.intersection([*first, *second]))
            require(settled, "a strike leaves a choice of rows for a concept that two open splits share")
            taken.update(first, second)
            columns &= sets.splitting([choices[c] for c in first], [choices[c] for c in second])
    return columns


def _is_supplied(splits: Sequence[Split], choices: list[int], known: list[Sides]) -> bool:
    """Whether one known split makes all of these, whichever rows are chosen."""
    for first, second in splits:
        left, right = _union(first, choices), _union(second, choices)
        known = [(a, b) for a, b in known if (left | a == a and right | b == b) or (left | b == b and right | a == a)]
    return bool(known)


def _union(concepts: Sequence[int], choices: list[int]) -> int:
    rows = 0
    for concept in concepts:
        rows |= choices[concept]
    return rows


def _completing_image(image: StepImage, columns: list[int], sets: ColumnSets) -> int:
    """Lemma 3: the one column of the image that the step does not assume."""
    missing = {sets.moved(column, image.symmetry) for column in image.columns}.difference(columns)
    require(len(missing) == 1, "the image of an earlier step must have just one column that the step lacks")
    return 1 << missing.pop()
