"""Checks a proof that a subclaim with two labels a point is empty, by a case analysis on whole columns.

The rows are fixed: they are the concepts of the lower bounds' witnesses, at most 20 in all.
A *column* is the bitset of the rows that disagree with the last row, and a set of columns has a bit for each column.
Each point of those witnesses is a *need*: a split of the rows that some column must make.
A step of the proof assumes some columns and picks a need. It then *strikes* (rules out) each column that makes the
need, since that column would complete a witness that breaks an upper bound, or a case that is refuted already.

The format and the lemmas are in encodings/columns.md.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..core.base import Tick, TooLarge, array, brief, fields, integer, members, never_stop, require, ticking
from ..refuters.lrat import require_encoding
from .scope import Scope
from .subclaims import Subclaim
from .templates import ShapeTemplate, SplitTemplate
from .witnesses import PointConstraint, Split, WitnessTemplate

Sides = tuple[int, int]  # two bitsets of rows: a point gives one label to the first, and the other to the second

MAX_FIXED_ROWS = 20
MAX_WITNESS_CONCEPTS = 64

# A bound on the key is read as the same bound on the value. With two labels D = DS = VC, and B <= L.
UPPER_STAND_INS = {"D": "VC", "DS": "VC"}
LOWER_STAND_INS = {**UPPER_STAND_INS, "B": "L"}

COLUMNS_VERSION = 1
MAX_FORBIDDEN = 1000
MAX_STEP_COLUMNS = 256
HINTS_IN_A_CASE = 500


class ColumnSets:
    """Operations on the sets of all columns with so many rows."""

    def __init__(self, rows: int) -> None:
        self.all_rows = (1 << rows) - 1
        self.count = 1 << (rows - 1)
        self.every = (1 << self.count) - 1
        with_one = [_columns_with_row(row, self.count) for row in range(rows - 1)] + [0]
        self._with_label = [self.every ^ columns for columns in with_one], with_one

    def sides(self, column: int) -> Sides:
        return column, self.all_rows ^ column

    def moved(self, column: int, images: Sequence[int]) -> int:
        """The column after the rows are permuted."""
        return min(self.sides(moved_rows(column, images)))

    def giving(self, label: int, choices: int) -> int:
        """The columns that give this label to at least one of these rows."""
        columns = 0
        for row in members(choices):
            columns |= self._with_label[label][row]
        return columns

    def splitting(self, first: Sequence[int], second: Sequence[int]) -> int:
        """The columns that give one label to a row of each set in `first`, and the other to one of each in `second`."""
        columns = 0
        for label in (0, 1):
            matching = self.every
            for choices in first:
                matching &= self.giving(label, choices)
            for choices in second:
                matching &= self.giving(1 - label, choices)
            columns |= matching
        return columns

    def meeting(self, sides: Sides) -> int:
        """The columns that split the whole of one side from the whole of the other."""
        first, second = ([1 << row for row in members(side)] for side in sides)
        return self.splitting(first, second)


def moved_rows(rows: int, images: Sequence[int]) -> int:
    return sum(1 << images[row] for row in members(rows))


def _columns_with_row(row: int, count: int) -> int:
    """The set of the numbers below `count` that have this bit. Runs of 2^row without it and with it alternate."""
    run = 1 << row
    columns, period = ((1 << run) - 1) << run, 2 * run
    while period < count:
        columns |= columns << period
        period *= 2
    return columns


class RequiredSplits(NamedTuple):
    """What the lower bounds require: so many rows, and a column for each need. A need has its lesser side first."""

    rows: int
    needs: tuple[Sides, ...]


class ForbiddenWitness(NamedTuple):
    """A witness on the concepts 0, 1, and so on, that would break an upper bound."""

    concepts: int
    points: tuple[tuple[Split, ...], ...]  # for each point, the splits that it makes


def required_splits(subclaim: Subclaim) -> RequiredSplits:
    """The rows and needs of the lower bounds (Lemma 1). Raises Rejected or TooLarge if the method does not apply."""
    require(Scope(labels=2).contains(subclaim.scope), "a proof by columns is only for classes with two labels a point")
    rows, needs = 0, []
    for name, size in sorted(subclaim.lower.items()):
        template = subclaim.template(LOWER_STAND_INS.get(name, name))
        require(isinstance(template, SplitTemplate | ShapeTemplate), f"the witnesses for {name} do not all look alike")
        block = list(range(rows, rows + _concepts(template, size, MAX_FIXED_ROWS - rows)))
        rows += len(block)
        for constraint in template.constraints(size, block, {}):
            splits = splits_of(constraint)
            require(len(splits) == 1, f"a point of a witness for {name} does not make just one split")
            first, second = (sum(1 << row for row in side) for side in splits[0])
            needs.append(in_order((first, second)))
    require(needs, "a proof by columns needs a lower bound")
    return RequiredSplits(rows, tuple(needs))


def forbidden_witness(subclaim: Subclaim, entry: Any) -> ForbiddenWitness:
    """Reads an entry of "forbidden". It names an upper bound, and for B it also gives the levels."""
    name = entry.get("dimension") if isinstance(entry, dict) else None
    require(
        isinstance(name, str) and name in subclaim.upper, f"{brief(entry)} does not name an upper bound of the subclaim"
    )
    template, size = subclaim.template(UPPER_STAND_INS.get(str(name), str(name))), subclaim.upper[str(name)] + 1
    fields(entry, "a forbidden witness", ["dimension", *template.further_keys])
    concepts = _concepts(template, size, MAX_WITNESS_CONCEPTS)
    constraints = template.constraints(size, list(range(concepts)), entry)
    return ForbiddenWitness(concepts, tuple(map(splits_of, constraints)))


def in_order(sides: Iterable[int]) -> Sides:
    first, second = sorted(sides)
    return first, second


def splits_of(constraint: PointConstraint) -> tuple[Split, ...]:
    """Rewrites a constraint as splits on disjoint sets of concepts. With two labels, the two are equivalent."""
    sides: dict[int, tuple[frozenset[int], frozenset[int]]] = {}  # a concept's own side, and the opposite one
    for a, b, same in constraint:
        with_a, against_a = sides.get(a, (frozenset([a]), frozenset()))
        with_b, against_b = sides.get(b, (frozenset([b]), frozenset()))
        first = with_a | (with_b if same else against_b)
        second = against_a | (against_b if same else with_b)
        require(first.isdisjoint(second), "a point of a witness needs more than two labels")
        sides |= dict.fromkeys(first, (first, second)) | dict.fromkeys(second, (second, first))
    return tuple(
        (tuple(sorted(own)), tuple(sorted(opposite)))
        for concept, (own, opposite) in sorted(sides.items())
        if concept == min(own | opposite)
    )


def _concepts(template: WitnessTemplate, size: int, most: int) -> int:
    if size > most or template.concepts(size) > most:  # the first test keeps 2^size small
        raise TooLarge(
            f"a proof by columns takes {MAX_FIXED_ROWS} concepts for all the lower bounds, "
            f"and {MAX_WITNESS_CONCEPTS} for a witness that breaks an upper bound"
        )
    return template.concepts(size)


class Strike(NamedTuple):
    """Strikes the columns that would complete a forbidden witness."""

    witness: ForbiddenWitness
    choices: list[int]  # for each of its concepts, the rows that may stand for it


class StepImage(NamedTuple):
    """Strikes the column that would complete the image of an earlier step."""

    columns: list[int]
    symmetry: list[int]


class ColumnStep(NamedTuple):
    """No class that meets the subclaim has all these columns, since every column that makes the need is struck."""

    columns: list[int]
    need: Sides
    strikes: list[Strike]
    images: list[StepImage]


class ColumnCase(NamedTuple):
    required: RequiredSplits
    steps: list[ColumnStep]


def column_cases(subclaim: Subclaim, refutations: Any, tick: Tick = never_stop) -> list[ColumnCase]:
    """Reads the proof, and groups its steps into cases that can be checked in any order.

    The subclaim is empty if every case is refuted. One case alone shows nothing, as it takes earlier steps on trust.
    """
    required = required_splits(subclaim)
    fields(refutations, "a proof by columns", ["encoding", "forbidden", "symmetries", "steps"])
    require_encoding(refutations, COLUMNS_VERSION)
    forbidden = _read_forbidden(refutations["forbidden"], subclaim, tick)
    listed = array(refutations["symmetries"], "symmetries")
    symmetries = [_read_permutation(entry, required) for entry in ticking(listed, tick)]
    steps: list[ColumnStep] = []
    for entry in ticking(array(refutations["steps"], "steps"), tick):
        fields(entry, "a step", ["columns", "need", "strikes", "images"])
        strikes = [_read_strike(strike, forbidden, required) for strike in array(entry["strikes"], "strikes")]
        images = [_read_image(image, steps, symmetries) for image in array(entry["images"], "images")]
        columns, need = _read_columns(entry["columns"], required), _read_need(entry["need"], required)
        steps.append(ColumnStep(columns, need, strikes, images))
    require(steps and not steps[-1].columns, "the last step of a proof by columns must assume no column")
    return _grouped_into_cases(steps, required)


def _read_forbidden(value: Any, subclaim: Subclaim, tick: Tick) -> list[ForbiddenWitness]:
    if len(array(value, "forbidden")) > MAX_FORBIDDEN:
        raise TooLarge(f"a proof by columns lists more than the limit of {MAX_FORBIDDEN:,} forbidden witnesses")
    witnesses: list[ForbiddenWitness] = []
    for number, entry in enumerate(ticking(value, tick)):
        witnesses.append(forbidden_witness(subclaim, entry))
        require(entry not in value[:number], "a forbidden witness is listed twice")  # a shape may be large
    return witnesses


def _read_permutation(value: Any, required: RequiredSplits) -> list[int]:
    images = [integer(row, "a row of a symmetry") for row in array(value, "a symmetry", required.rows)]
    require(sorted(images) == list(range(required.rows)), "a symmetry is not a permutation of the rows")
    return images


def _read_columns(value: Any, required: RequiredSplits) -> list[int]:
    if len(array(value, "columns")) > MAX_STEP_COLUMNS:
        raise TooLarge(f"a step assumes more than the limit of {MAX_STEP_COLUMNS} columns")
    return [integer(column, "a column", 0, (1 << (required.rows - 1)) - 1) for column in value]


def _read_need(value: Any, required: RequiredSplits) -> Sides:
    first, second = (integer(side, "a side of a split") for side in array(value, "a need", 2))
    require((first, second) in required.needs, "a step needs a split that no lower bound does")
    return first, second


def _read_strike(value: Any, forbidden: list[ForbiddenWitness], required: RequiredSplits) -> Strike:
    number, sets = array(value, "a strike", 2)
    witness = forbidden[integer(number, "the number of a forbidden witness", 0, len(forbidden) - 1)]
    array(sets, "the rows of a strike", witness.concepts)
    return Strike(witness, [integer(rows, "a set of rows", 1, (1 << required.rows) - 1) for rows in sets])


def _read_image(value: Any, earlier: list[ColumnStep], symmetries: list[list[int]]) -> StepImage:
    step, symmetry = array(value, "an image", 2)
    integer(step, "the number of an earlier step", 0, len(earlier) - 1)
    integer(symmetry, "the number of a symmetry", 0, len(symmetries) - 1)
    return StepImage(earlier[step].columns, symmetries[symmetry])


def _grouped_into_cases(steps: list[ColumnStep], required: RequiredSplits) -> list[ColumnCase]:
    cases: list[ColumnCase] = []
    room = 0
    for step in steps:
        if room <= 0:
            cases.append(ColumnCase(required, []))
            room = HINTS_IN_A_CASE
        cases[-1].steps.append(step)
        room -= 1 + len(step.strikes) + len(step.images)
    return cases


def is_column_case_refuted(case: ColumnCase, tick: Tick) -> bool:
    sets = ColumnSets(case.required.rows)
    for symmetry in ticking({tuple(image.symmetry) for step in case.steps for image in step.images}, tick):
        require(is_symmetry(symmetry, case.required), "a symmetry does not keep the splits that the lower bounds need")
    return all(_leaves_no_column(step, case.required, sets, tick) for step in ticking(case.steps, tick))


def is_symmetry(images: Sequence[int], required: RequiredSplits) -> bool:
    """Whether this permutation of the rows maps the set of needs onto itself."""
    moved = {in_order(moved_rows(side, images) for side in need) for need in required.needs}
    return moved == set(required.needs)


def _leaves_no_column(step: ColumnStep, required: RequiredSplits, sets: ColumnSets, tick: Tick) -> bool:
    """Whether the step strikes every column that makes its need (Lemma 4)."""
    known = [*map(sets.sides, step.columns), *required.needs]
    struck = 0
    for strike in ticking(step.strikes, tick):
        struck |= _completing_witness(strike, known, sets, tick)
    for image in ticking(step.images, tick):
        struck |= _completing_image(image, step.columns, sets)
    return sets.meeting(step.need) & ~struck == 0


def _completing_witness(strike: Strike, known: list[Sides], sets: ColumnSets, tick: Tick) -> int:
    """The columns that complete the witness: each can serve as all the points that no known split does (Lemma 2)."""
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
    """The column that completes the symmetric image of an earlier step, as a set of one column (Lemma 3)."""
    missing = {sets.moved(column, image.symmetry) for column in image.columns}.difference(columns)
    require(len(missing) == 1, "the image of an earlier step must have just one column that the step lacks")
    return 1 << missing.pop()
