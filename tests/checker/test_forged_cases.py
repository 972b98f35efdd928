"""Case analyses and strategies for false bounds. Each forger also proves true bounds, so its form is not the fault."""

from functools import cache
from itertools import combinations, product
from random import Random

import brute_force
import pytest

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner
from tlverify.checker.measures import DEFINITIONS
from tlverify.checker.refuters.symmetry import label_map, point_map
from tlverify.runtime.budget import Budget

SEEDS = range(24)


@cache
def forging_ground(seed):
    """Distinct rows, and symmetries as permutations of them. Every other class has none."""
    r = Random(seed)
    width, labels = r.choice([(5, 2), (6, 2), (4, 3), (5, 3)])
    rows = [tuple(r.randrange(labels) for _ in range(width)) for _ in range(r.randint(3, 6) if seed % 2 else 26)]
    turn, mirror = [*range(1, width), 0], [0, *range(width - 1, 0, -1)]
    swap = [1, 0, *range(2, width)]
    moves = r.choice([[turn], [turn, mirror], [swap, [0, 1, 3, 2, *range(4, width)]]]) if seed % 2 else []
    rows = list(dict.fromkeys(rows))
    for row in rows:  # which grows until the moves lead to nothing new
        rows += {tuple(row[x] for x in move) for move in moves} - set(rows)
    symmetries = [[rows.index(tuple(row[x] for x in move)) for row in rows] for move in moves]
    return rows, symmetries


def accepts(table, measure, bound, evidence):
    """The walks and their twins must give the same verdict."""
    verdicts = set()
    for runner in (Runner(), Budget()):
        try:
            measure.refute(table, bound, evidence, runner)
            verdicts.add(True)
        except Rejected:
            verdicts.add(False)
    [verdict] = verdicts
    return verdict


def subsequences(sequence):
    return [chosen for size in range(len(sequence) + 1) for chosen in combinations(sequence, size)]


def measure_and_value(name, rows, r):
    sequence = tuple(r.choices(range(len(rows[0])), k=6))
    if name == "B_T":
        depth = r.randint(2, 4)
        return DEFINITIONS[name](depth=depth), brute_force.branching(rows, depth)
    if name == "B_seq":
        value = max(brute_force.rank(rows, chosen) for chosen in subsequences(sequence))
        return DEFINITIONS[name](sequence=sequence), value
    if name == "D_seq":
        value = max(len(chosen) for chosen in subsequences(sequence) if brute_force.level_shattered(rows, chosen))
        return DEFINITIONS[name](sequence=sequence), value
    return DEFINITIONS[name](), brute_force.DEFINITIONS[name](rows)


class CaseForger:
    """Writes a random nested case analysis. It is complete, unless it is asked to cheat in one of the named ways."""

    CHEATS = ("skips the cases that hold a witness", "moves the prefix", "ignores the order", "stops early")

    def __init__(self, table, measure, size, symmetries, r, cheat=None):
        self.walk = measure.refuters["cases"].walk(table, measure, size)
        self.symmetries, self.r, self.cheat = symmetries, r, cheat
        self.maps = [point_map(label_map(table, permutation, int)) for permutation in symmetries]

    def evidence(self):
        return {"kind": "cases", "cases": self.cases((), self.walk.points), "symmetries": self.symmetries}

    def cases(self, prefix, points):
        if len(prefix) >= min(self.walk.longest_prefix, 3) or (prefix and self.r.random() < 0.25):
            return None
        maps = [image for image in self.maps if self.cheat == "moves the prefix" or all(image[x] == x for x in prefix)]
        listed, left = [], self.r.sample(points, len(points))
        # A cheat gains most if the cases without a witness come first.
        left.sort(key=lambda x: self.cheat is not None and self.holds_witness((*prefix, x), points))
        while left:
            x = left[0]
            rest = [y for y in (points if self.walk.ordered and self.cheat != "ignores the order" else left) if y != x]
            below = self.cases((*prefix, x), rest)
            if below is not None:
                listed.append([x, below])
            elif self.cheat != "skips the cases that hold a witness" or not self.holds_witness((*prefix, x), rest):
                listed.append(x)
            orbit = [x]
            for y in orbit:
                orbit += {image[y] for image in maps} - set(orbit)
            left = [y for y in left if y not in orbit]
        return listed[:-1] if self.cheat == "stops early" and prefix else listed

    def holds_witness(self, prefix, points):
        return self.walk.finds(prefix, [x for x in points if x not in prefix], int)


@pytest.mark.parametrize("name", ["VC", "N", "DS", "G", "D", "B", "NT", "L", "SG", "B_T", "B_seq", "D_seq"])
def test_no_case_analysis_proves_a_false_bound(name):
    proved = nested = 0
    for seed in SEEDS:
        rows, symmetries = forging_ground(seed)
        if name == "VC" and not brute_force.is_binary(rows):
            continue
        r, table = Random(seed), tv.ConceptClass(rows)._table
        measure, value = measure_and_value(name, rows, r)
        allowed = [] if "sequence" in measure.arguments else symmetries
        if value < measure.counting_bounds(table)[1]:
            assert accepts(table, measure, value, CaseForger(table, measure, value + 1, allowed, r).evidence()), seed
            proved += 1
        for size, cheat, used in product({value, max(value - 1, 1)}, [None, *CaseForger.CHEATS], [[], allowed]):
            evidence = CaseForger(table, measure, size, used, r, cheat).evidence()
            assert not accepts(table, measure, size - 1, evidence), (seed, size, cheat)
            nested += any(isinstance(case, list) for case in evidence["cases"] or ())
    assert proved and (nested or name in ("L", "SG"))


@pytest.mark.parametrize("name", ["D_seq", "B_seq"])
def test_a_symmetry_of_the_class_is_not_one_of_a_sequence(name):
    """Exchanging the points keeps the class, but only one of the two orders is on offer."""
    rows = [(0, 0), (0, 1), (1, 0), (1, 1)]
    measure, table = DEFINITIONS[name](sequence=(0, 1)), tv.ConceptClass(rows)._table
    with pytest.raises(Rejected, match="a symmetry cannot bound"):
        measure.refute(table, 1, {"kind": "cases", "cases": [1], "symmetries": [[0, 2, 1, 3]]}, Runner())


@pytest.mark.parametrize("seed", range(0, 24, 2))
def test_a_permutation_passes_for_a_symmetry_exactly_when_it_is_one(seed):
    r = Random(seed)
    rows = r.sample(list(product(range(3), range(2), range(2))), 5)
    table = tv.ConceptClass(rows)._table

    def partitions(order):
        columns = ([rows[c][x] for c in order] for x in range(3))
        return {tuple(map(column.index, column)) for column in columns}

    for order in product(range(5), repeat=5):
        is_symmetry = len(set(order)) == 5 and partitions(order) == partitions(range(5))
        try:
            label_map(table, list(order), int)
        except Rejected:
            assert not is_symmetry
        else:
            assert is_symmetry


def true_states(rows, table, name):
    """Every set of concepts that answers can leave, as a strategy writes it, with the mistakes that it truly needs."""
    sides = (1, 0) if name == "SG" else (1,)
    answers = [(x, code, side) for x in table.essential for code in set(table.columns[x].codes) for side in sides]
    paths = {frozenset(range(len(rows))): []}
    pending = list(paths)
    for concepts in pending:
        for x, code, side in answers:
            part = frozenset(c for c in concepts if (table.columns[x].code(c) == code) == side)
            if len(part) > 1 and part not in paths:
                paths[part] = [*paths[concepts], x, code, side]
                pending.append(part)

    @cache
    def mistakes(concepts):
        best = 0
        for x in range(len(rows[0])):
            parts = [frozenset(c for c in concepts if rows[c][x] == y) for y in {rows[c][x] for c in concepts}]
            pairs = [(part, concepts - part) for part in parts] if name == "SG" else combinations(parts, 2)
            best = max([best, *(1 + min(mistakes(a), mistakes(b)) for a, b in pairs if a and b)])
        return best

    return [[mistakes(concepts), *path] for concepts, path in paths.items()]


@pytest.mark.parametrize("name", ["L", "SG"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_strategy_with_one_false_state_is_rejected(name, seed):
    rows, symmetries = forging_ground(seed)
    r, table, measure = Random(seed), tv.ConceptClass(rows)._table, DEFINITIONS[name]()
    states = true_states(rows, table, name)
    value = states[0][0]
    r.shuffle(states)
    images = [[r.randrange(len(states) + i), r.randrange(len(symmetries))] for i in range(40 if symmetries else 0)]

    def proves(bound, states):
        evidence = {"kind": "strategy", "states": states, "symmetries": symmetries, "images": images}
        try:
            measure.refuters["strategy"](measure, table, bound, evidence, Runner())
        except Rejected:
            return False
        return True

    assert proves(value, states)
    assert not proves(value - 1, states)
    assert not proves(value - 1, [[min(mistakes, value - 1), *path] for mistakes, *path in states])
    assert not proves(value - 1, [[mistakes - 1, *path] for mistakes, *path in states])
    assert not proves(value - 1, [state if state[0] < value else [0, 0, 0, 1, 0, 0, 0] for state in states])
    for i in {0, len(states) - 1, 199 % len(states), 200 % len(states), *r.choices(range(len(states)), k=4)}:
        mistakes, *path = states[i]
        assert not proves(value, [*states[:i], [mistakes - 1, *path], *states[i + 1 :]])
