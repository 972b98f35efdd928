"""Reads a proof by columns, and deals its steps into cases."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...core.base import Tick, TooLarge, array, fields, integer, never_stop, require, ticking
from ...refuters.lrat import require_encoding
from ..boxes import Box
from .column_sets import Sides
from .frame import ForbiddenWitness, Frame, forbidden_witness, frame_of

COLUMNS_VERSION = 1
MAX_FORBIDDEN = 1000
MAX_STEP_COLUMNS = 256
HINTS_IN_A_CASE = 500


class Strike(NamedTuple):
    """Strikes the columns that would complete a forbidden witness."""

    witness: ForbiddenWitness
    choices: list[int]  # for each of its concepts, the rows that may stand for it


class StepImage(NamedTuple):
    """Strikes the column that would complete the image of an earlier step."""

    columns: list[int]
    symmetry: list[int]


class ColumnStep(NamedTuple):
    """No class of the box has all these columns, since every column that makes the needed split is struck."""

    columns: list[int]
    need: Sides
    strikes: list[Strike]
    images: list[StepImage]


class ColumnCase(NamedTuple):
    frame: Frame
    steps: list[ColumnStep]


def column_cases(box: Box, refutations: Any, tick: Tick = never_stop) -> list[ColumnCase]:
    """The box is empty if every case is refuted. One case alone shows nothing, as it takes earlier steps on trust."""
    frame = frame_of(box)
    fields(refutations, "a proof by columns", ["encoding", "forbidden", "symmetries", "steps"])
    require_encoding(refutations, COLUMNS_VERSION)
    forbidden = _read_forbidden(refutations["forbidden"], box, tick)
    listed = array(refutations["symmetries"], "symmetries")
    symmetries = [_read_permutation(entry, frame) for entry in ticking(listed, tick)]
    steps: list[ColumnStep] = []
    for entry in ticking(array(refutations["steps"], "steps"), tick):
        fields(entry, "a step", ["columns", "need", "strikes", "images"])
        strikes = [_read_strike(strike, forbidden, frame) for strike in array(entry["strikes"], "strikes")]
        images = [_read_image(image, steps, symmetries) for image in array(entry["images"], "images")]
        columns, need = _read_columns(entry["columns"], frame), _read_need(entry["need"], frame)
        steps.append(ColumnStep(columns, need, strikes, images))
    require(steps and not steps[-1].columns, "the last step of a proof by columns must assume no column")
    return _dealt(steps, frame)


def _read_forbidden(value: Any, box: Box, tick: Tick) -> list[ForbiddenWitness]:
    if len(array(value, "forbidden")) > MAX_FORBIDDEN:
        raise TooLarge(f"a proof by columns lists more than the limit of {MAX_FORBIDDEN:,} forbidden witnesses")
    witnesses: list[ForbiddenWitness] = []
    for number, entry in enumerate(ticking(value, tick)):
        witnesses.append(forbidden_witness(box, entry))
        require(entry not in value[:number], "a forbidden witness is listed twice")  # a shape may be large
    return witnesses


def _read_permutation(value: Any, frame: Frame) -> list[int]:
    images = [integer(row, "a row of a symmetry") for row in array(value, "a symmetry", frame.rows)]
    require(sorted(images) == list(range(frame.rows)), "a symmetry is not a permutation of the rows")
    return images


def _read_columns(value: Any, frame: Frame) -> list[int]:
    if len(array(value, "columns")) > MAX_STEP_COLUMNS:
        raise TooLarge(f"a step assumes more than the limit of {MAX_STEP_COLUMNS} columns")
    return [integer(column, "a column", 0, (1 << (frame.rows - 1)) - 1) for column in value]


def _read_need(value: Any, frame: Frame) -> Sides:
    first, second = (integer(side, "a side of a split") for side in array(value, "a need", 2))
    require((first, second) in frame.needs, "a step needs a split that no lower bound does")
    return first, second


def _read_strike(value: Any, forbidden: list[ForbiddenWitness], frame: Frame) -> Strike:
    number, sets = array(value, "a strike", 2)
    witness = forbidden[integer(number, "the number of a forbidden witness", 0, len(forbidden) - 1)]
    array(sets, "the rows of a strike", witness.concepts)
    return Strike(witness, [integer(rows, "a set of rows", 1, (1 << frame.rows) - 1) for rows in sets])


def _read_image(value: Any, earlier: list[ColumnStep], symmetries: list[list[int]]) -> StepImage:
    step, symmetry = array(value, "an image", 2)
    integer(step, "the number of an earlier step", 0, len(earlier) - 1)
    integer(symmetry, "the number of a symmetry", 0, len(symmetries) - 1)
    return StepImage(earlier[step].columns, symmetries[symmetry])


def _dealt(steps: list[ColumnStep], frame: Frame) -> list[ColumnCase]:
    cases: list[ColumnCase] = []
    room = 0
    for step in steps:
        if room <= 0:
            cases.append(ColumnCase(frame, []))
            room = HINTS_IN_A_CASE
        cases[-1].steps.append(step)
        room -= 1 + len(step.strikes) + len(step.images)
    return cases
