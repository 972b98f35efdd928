"""Claims that no class exists, where one does: the arithmetic, the subclaims and the blocked witnesses."""

import math
from itertools import product
from random import Random

import brute_force
import pytest

import tlverify as tv
from tlverify.checker.absence.scope import Scope, written_scope
from tlverify.checker.absence.subclaims import Subclaim, Values, region_of, uncovered
from tlverify.checker.absence.unknown_table import constraints_of
from tlverify.checker.absence.verdict import read_absence
from tlverify.checker.arithmetic import Arithmetic
from tlverify.checker.claims.parser import parse_claim
from tlverify.checker.claims.terms import evaluate
from tlverify.checker.core.base import Rejected, Unreadable
from tlverify.checker.core.table import Domain
from tlverify.measures import DIMENSIONS

NAMES = ("B", "L", "NT", "G")
# All small values that obey the two theorems among these: B <= L, and log(NT + 1) <= B.
VALUES = [
    dict(zip(NAMES, (b, b + more, t, g)))
    for b, more, t, g in product(range(4), (0, 1, 3), (0, 1, 2, 3, 4, 6, 7, 14), (0, 1, 3))
    if t + 1 < 2 ** (b + 1)
]


def random_atom(r, depth=1):
    name = r.choice(["B", "B", "NT", "NT", "L", "G"])
    if not depth or r.random() < 0.3:
        return name
    a, b = (r.choice([random_atom(r, depth - 1)] * 4 + ["2", "2^(0-1)", "(0-G)", "(0-1)"]) for _ in "ab")
    a += r.choice(["", "", "+1", "+1", "+2", "+3", "-1", "-2"])
    return r.choice([f"log({a})", f"log({a})", f"2^({a})", f"2^({a})", f"3^({a})", f"({a})*({b})", f"({a})^({b})"])


def random_sum(r):
    atoms = [r.choice(["", "", "", "2*", "3*"]) + random_atom(r, r.choice([1, 1, 1, 2])) for _ in range(3)]
    return r.choice(["{}", "0-{}", "{}-{}", "{}-{}", "{}-{}", "0-{}+{}", "{}+{}-{}", "{}-{}-{}"]).format(*atoms)


def random_region(r):
    lows = {name: r.choice([0, 0, 0, 1, 2]) if name in NAMES else 0 for name in DIMENSIONS}
    return {name: (low, low + r.choice([0, 1, 3, *[math.inf] * 5])) for name, low in lows.items()}


def inside(region, values):
    return all(region[name][0] <= value <= region[name][1] for name, value in values.items())


@pytest.mark.parametrize("seed", range(4))
def test_a_lower_bound_on_a_term_is_never_above_a_value_that_it_takes(seed):
    r, tight = Random(seed), 0
    for _ in range(700):
        term, region = parse_claim(f"{random_sum(r)} < B").parts[0].left, random_region(r)
        try:
            least = Arithmetic(region, Domain.TOTAL).least(term)
            taken = [] if least is None else [evaluate(term, values) for values in VALUES if inside(region, values)]
        except Unreadable:  # a power that is undefined or huge
            continue
        assert all(least <= value for value in taken), (term, region)
        tight += least in taken
    assert tight > 100


@pytest.mark.parametrize("seed", range(3))
def test_a_claim_is_never_excluded_from_a_region_where_it_holds(seed):
    """Each comparison is made to hold at some values, and only just."""
    r = Random(seed)
    for _ in range(500):
        region = random_region(r)
        candidates = [values for values in VALUES if inside(region, values)]
        if not candidates:
            continue
        values, term = r.choice(candidates[: r.choice([1, 200])]), random_sum(r)
        try:
            value = evaluate(parse_claim(f"{term} < B").parts[0].left, values)
            if value != int(value) or abs(value) > 10**6:
                continue
            slack = {"<": 1, "<=": 0, "=": 0, ">=": 0, ">": -1, "!=": r.choice([-1, 1])}
            relations = r.choices(list(slack), k=r.randint(1, 2))
            claim = parse_claim(", ".join(f"{term} {sign} (0{int(value) + slack[sign]:+})" for sign in relations))
            assert claim.holds(values)
            assert not Arithmetic(region, Domain.TOTAL).excludes(claim), (str(claim), region)
        except Unreadable:
            continue


@pytest.mark.parametrize("seed", range(60))
def test_the_values_of_a_class_are_left_over_unless_a_subclaim_holds_them(seed):
    r, rows = Random(seed), brute_force.random_class(seed, concepts=9, points=4)
    values = brute_force.all_dimensions(rows)
    sizes = len(set(map(tuple, rows))), len(rows[0]), max(len(set(column)) for column in zip(*rows))
    for _ in range(6):
        scope = Scope(*(r.choice([size, None]) for size in sizes))
        names = r.sample(sorted(values.keys() - {"VC"}), 3)
        claim = parse_claim(", ".join(f"{name}={values[name]}" for name in names))
        # Each subclaim misses the class by one bound.
        near = {name: values[name] for name in names[1:]}
        subclaims = [Subclaim({names[0]: values[names[0]] + 1, **near}, near, scope)]
        subclaims += [Subclaim(near, {names[0]: values[names[0]] - 1, **near}, scope)]
        gaps = list(uncovered(claim, Values(region_of(scope), scope.domain), subclaims, int))
        assert [[gap[name] for name in names] for gap in gaps] == [[(values[name], values[name]) for name in names]]


@pytest.mark.parametrize(("claim", "scope"), [
    ("N<DS", {}), ("D<B", {"labels": 2}), ("N<G", {"labels": 3}), ("L=0", {}), ("L=1", {"labels": 2}),
    ("NT=3", {"concepts": 4, "points": 3}), ("L=2", {"concepts": 4, "points": 2}), ("L>=300", {}), ("NT=2^(B+1)-2", {}),
])  # fmt: skip
def test_a_claim_that_some_class_meets_needs_subclaims(claim, scope):
    evidence = {"kind": "boxes", "encoding": 1, "boxes": []}
    written = {"none": claim, "scope": written_scope(Scope(**scope)), "evidence": evidence}
    verdict = tv.check({"format": "tlverify-certificate", "version": 1, "claims": [written]})
    assert "nothing rules out" in verdict.reason


@pytest.mark.parametrize("name", DIMENSIONS)
def test_too_few_different_rows_are_no_witness_of_size_two(name):
    def constraints(concepts):
        neighbours = [[concepts[(i + step) % len(concepts)] for step in (1, -1)] for i in range(len(concepts))]
        further = {"B": {"levels": [0]}, "DS": {"neighbours": neighbours}}.get(name, {})
        return constraints_of(
            {"dimension": name, "concepts": concepts, **further}, Subclaim({}, {name: 1}, Scope()), rows=8
        )

    *all_but_one, last = range(3 if name == "NT" else 4)
    assert constraints([*all_but_one, last])
    for ending in ([], [0], [8], [-1]):
        with pytest.raises(Rejected):
            constraints(all_but_one + ending)


@pytest.mark.parametrize(("term", "values"), [
    ("B-log(B+2)", {"B": 0}), ("2^B-NT", {"B": 3, "NT": 14}), ("2*2^B-NT", {"B": 3, "NT": 14}),
    ("2^(B+1)-NT", {"B": 3, "NT": 14}), ("2^(B+1)-G", {"B": 1, "G": 50}), ("2^(B+1)-L", {"B": 2, "L": 50}),
    ("2^G-2^NT", {"G": 1, "NT": 7}), ("log(G)-log(NT)", {"G": 1, "NT": 7}), ("B-log(NT+2)", {"B": 2, "NT": 6}),
    ("B-log(L)", {"B": 2, "L": 50}), ("L-2*B", {"B": 5, "L": 5}), ("2*L-B-G", {"B": 1, "L": 1, "G": 9}),
    ("(B+1)^1", {"B": 0}), ("(B+1)^(G+3)", {"B": 0, "G": 0}), ("3*2^B-2*NT", {"B": 3, "NT": 14}),
])  # fmt: skip
def test_each_rule_of_the_arithmetic_stops_where_its_theorem_does(term, values):
    """The values obey the relations, and a slightly bolder rule would claim more than the term is worth there."""
    parsed = parse_claim(f"{term} < B").parts[0].left
    least = Arithmetic(region_of(Scope()), Domain.TOTAL).least(parsed)
    assert least is None or least <= evaluate(parsed, values)


@pytest.mark.parametrize("levels", [[0, 0, 1], [1, 0, 2], [1, 2, 1], [0, 1], [0, 1, 2, 3, 3, 2, 3]])
def test_a_blocked_tree_cannot_branch_at_or_above_its_parent(levels):
    size = 4 if len(levels) == 7 else 3
    with pytest.raises(Rejected):
        constraints_of(
            {"dimension": "B", "concepts": list(range(2**size)), "levels": levels},
            Subclaim({}, {"B": size - 1}, Scope()),
            rows=16,
        )


@pytest.mark.parametrize("neighbours", [
    [[1, 2], [0, 3], [3, 0], [2, 4]], [[1, 2], [0, 3], [3, 0], [2, 3]], [[1, 2], [0, 3], [3, 0], [2]],
    [[1, 2], [0, 3], [3, 0]], [[1, 2], [0, 3], [3, 0], [2, True]],
])  # fmt: skip
def test_each_concept_of_a_blocked_pseudo_cube_needs_all_its_neighbours_inside(neighbours):
    with pytest.raises(Rejected):
        constraints_of(
            {"dimension": "DS", "concepts": [0, 1, 2, 3], "neighbours": neighbours},
            Subclaim({}, {"DS": 1}, Scope()),
            rows=8,
        )


def test_a_scope_contains_another_only_if_it_has_all_its_classes():
    assert [Scope(labels=labels).binary for labels in (2, 3, None)] == [True, False, False]
    for mine, theirs, order in product(range(2, 9), range(3, 9), (2, 3)):
        largest = max(count for count in range(theirs + 1) if count % order == 0)
        assert Scope(concepts=mine).contains(Scope(concepts=theirs, cyclic=order)) == (largest <= mine)


@pytest.mark.parametrize(("concepts", "points", "order"), [(None, 2, 2), (4, None, 2), (4, 2, 1), (1, 2, 2)])
def test_a_symmetry_needs_a_table_with_room_for_it(concepts, points, order):
    """Otherwise the formula would have no rows or no columns of its own, and be refuted for that alone."""
    scope = Scope(concepts, points, None, order)
    subclaim = {"lower": {"L": 1}, "upper": {}, "scope": written_scope(scope), "refutations": []}
    evidence = {"kind": "boxes", "encoding": 1, "boxes": [subclaim]}
    with pytest.raises(Rejected, match="symmetry"):
        read_absence({"none": "L>=1", "scope": written_scope(scope), "evidence": evidence})
