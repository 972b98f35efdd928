"""The checker's enumerations must find a witness that is planted, from every start that it has."""

from itertools import product
from random import Random

import brute_force
import pytest

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner, members
from tlverify.checker.core.table import Table
from tlverify.checker.measures import DEFINITIONS, named
from tlverify.checker.refuters.cases import finer_cases, open_cases
from tlverify.checker.refuters.levels import BranchingWalk
from tlverify.checker.refuters.tally import Tally, flag


def planted_rows(name, size, r):
    """The concepts of one witness, on its points in their order. No row can be spared."""
    if name == "NT":
        return [[0] * i + [1] * (size - i) for i in range(size + 1)]
    if name == "DS":  # a hexagon times a cube
        hexagon = [[0, 0], [0, 1], [1, 1], [1, 2], [2, 2], [2, 0]]
        return [[*corner, *rest] for corner in hexagon for rest in product((0, 1), repeat=size - 2)]
    cube = [list(bits) for bits in product((0, 1), repeat=size)]
    if name == "G":
        return [[bit and r.randint(1, 2) for bit in bits] for bits in cube]
    if name == "D":  # each node has its own two labels
        return [[Random(str(bits[:level])).sample(range(4), 2)[bit] for level, bit in enumerate(bits)] for bits in cube]
    if name[0] == "B":  # a binary search among thresholds, in which most nodes wait at most levels
        middles = sorted(range(1, 2**size), key=lambda x: -(x & -x))
        return [[int(c >= x) for x in middles] for c in range(2**size)]
    return cube


@pytest.mark.parametrize("name", ["N", "DS", "G", "D", "B", "B_T", "NT"])
def test_a_planted_witness_is_found(name):
    for seed in range(40):
        r = Random(seed)
        size = r.randint(2, {"NT": 8, "B": 3, "B_T": 3}.get(name, 4))
        rows = planted_rows(name, size, r)
        own, labels = len(rows[0]), r.choice([2, 3, 12])
        rows += [[r.randrange(labels) for _ in range(own)] for _ in range(r.choice([0, 0, 2, 30]))]
        rows = [row + [r.randrange(labels) for _ in range(2)] for row in rows]
        places = r.sample(range(own + 2), own + 2)
        r.shuffle(rows)
        table = Table.of_rows([[row[places.index(x)] for x in range(own + 2)] for row in rows])
        measure = DEFINITIONS[name](**{"depth": own} if name == "B_T" else {})
        walk = measure.refuters["cases"].walk(table, measure, size)
        points = [first_twin(table, x) for x in places[:own]]
        # For B another witness may be shorter, and then only that one has to be found.
        for length in range(1 if name[0] == "B" else size):
            others = [x for x in walk.points if x not in points[:length]]
            assert walk.finds(points[:length], others, int), (seed, length)


def first_twin(table, x):
    return next(y for y in table.essential if table.columns[y].partition() == table.columns[x].partition())


def test_cases_may_not_fix_as_many_points_as_the_witness_has():
    table = Table.of_rows([[int(x == c) for x in range(3)] for c in range(4)])
    cases = [[x, [y for y in range(3) if y != x]] for x in range(3)]
    with pytest.raises(Rejected, match="nested too deeply"):
        DEFINITIONS["B"]().refute(table, 1, {"kind": "cases", "cases": cases}, Runner())


@pytest.mark.parametrize(("labels", "each"), [(1, 128), (2, 1), (2, 64), (2, 127), (3, 128), (8, 2), (9, 2), (300, 1)])
def test_the_tally_counts_a_label_that_just_reaches_the_least(labels, each):
    """Point 1 has that many labels, each given that often. Point 0 keeps the rows apart, and point 2 is constant."""
    table = Table.of_rows([[c, c % labels, 0] for c in range(labels * each)])
    for least, reached in ((each, labels), (each + 1, 0), (1, labels)):
        once, twice = Tally(table, [1], least).points(table.everyone)
        assert (once, twice) == (flag(1) * (reached > 0), flag(1) * (reached > 1))


@pytest.mark.parametrize("seed", range(20))
def test_the_tally_pairs_labels_in_every_plane(seed):
    """Point 0 has eight common labels and many rare ones. The cell gives two of the common ones."""
    table = Table.of_rows([[c % 8 if c < 32 else c, c] for c in range(332)])
    tally, (a, b) = Tally(table, [0], 2), Random(seed).sample(range(8), 2)
    one, other = (tally.labels(1 << label | 1 << label + 8) for label in (a, b))
    assert one and other and tally.paired(one) == 0 and tally.paired(one | other) == one | other
    assert tally.points_of(one | other) == (flag(0), flag(0))


@pytest.mark.parametrize("name", ["B", "B_T", "B_seq"])
def test_a_node_may_wait_with_any_of_its_labels(name):
    """On many labels, a cell has several parts that could wait, and often only one of them leads on."""
    for seed in range(150):
        r = Random(seed)
        rows = list({tuple(r.randrange(2 + x % 2) for x in range(4)) for _ in range(r.randint(9, 16))})
        table, order = Table.of_rows(list(map(list, rows))), r.sample(range(4), 4)
        size = brute_force.rank(rows, order)
        arguments = {"B": {}, "B_T": {"depth": 4}, "B_seq": {"sequence": tuple(order)}}[name]
        walk = BranchingWalk(table, DEFINITIONS[name](**arguments), size)
        assert walk.finds([], walk.points, int), seed


def test_a_node_waits_with_a_part_that_is_not_the_last_to_be_tried():
    written = "01101 00101 00001 00000 11010 01011 01000 01001 11101 10101 00110 01010"
    rows = [list(map(int, row)) for row in written.split()]
    assert brute_force.rank(rows, range(5)) == 3
    walk = BranchingWalk(Table.of_rows(rows), DEFINITIONS["B_seq"](sequence=tuple(range(5))), 3)
    assert walk.finds([], walk.points, int)


@pytest.mark.parametrize("name", ["N", "DS", "G", "D", "B", "NT"])
@pytest.mark.parametrize("seed", range(8))
def test_the_pieces_of_a_case_miss_no_witness(name, seed):
    rows = tv.families.uniform(14 + 3 * seed, 5, 2 + seed % 2, seed).rows
    size = brute_force.DEFINITIONS[name](rows)
    walk = named(name).refuters["cases"].walk(tv.ConceptClass(rows)._table, named(name), size)
    pieces = open_cases(walk, {"kind": "cases", "cases": None}, int)
    while pieces and finer_cases(walk, pieces[0]) is not None:
        pieces = [piece for case in pieces for piece in finer_cases(walk, case)]
        assert any(walk.finds(prefix, members(others), int) for prefix, others in pieces)
    assert {len(prefix) for prefix, _ in pieces} == {size - 1}
