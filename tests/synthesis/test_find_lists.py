"""`find` for N@k, DS@k, D@k, B@k and L@k: against brute force, and against forged blocked witnesses."""

from contextlib import suppress
from itertools import combinations, product
from random import Random

import pytest
from brute_force_further import WITH_LISTS
from pysat.solvers import Cadical195
from samples import ROOT

import tlverify as tv
from tlverify.checker.absence.measures import template_for, template_of
from tlverify.checker.absence.scope import Scope, written_scope
from tlverify.checker.absence.subclaims import Subclaim
from tlverify.checker.absence.unknown_table import BlockingClauses, UnknownTable, constraints_of, point_cycles
from tlverify.checker.core.base import Rejected
from tlverify.checker.core.definition import Unstated
from tlverify.checker.measures.lists import ListBranchingAtDepth
from tlverify.synthesis.enumeration import class_rows
from tlverify.synthesis.tables import random_witness, sampler_of

NAMES = [f"{name}@2" for name in WITH_LISTS]
# The edges of a cube: each vertex has three, and no three vertices have three neighbours in common.
N_BELOW_DS = [[a, b] for a in range(4) for b in range(4) if a != b]
# The three children of x0 have three labels at x1, at x1 and at x2, and the last has only one at x1.
D_BELOW_B = [[a, b, 0] for a in range(2) for b in range(3)] + [[2, 0, c] for c in range(3)]
# Each of x1 and x2 takes a concept from a child that branches only at the other.
B_BELOW_L = [[a, b, int(b == 0)] for a in range(2) for b in range(3)] + [[2, int(c == 0), c] for c in range(3)]


def value(name, rows):
    plain, _, k = name.partition("@")
    return WITH_LISTS[plain](rows, int(k or 1))


def sizes(rows):
    return len(set(map(tuple, rows))), len(rows[0]), max(len(set(column)) for column in zip(*rows))


def random_rows(r):
    """Near a class that separates two of the dimensions, or a part of a grid."""
    if r.random() < 0.4:
        grid = list(product(range(r.choice([3, 4])), repeat=r.choice([2, 3])))
        return list(map(list, r.sample(grid, r.randint(3, min(len(grid), 13)))))
    rows = [row.copy() for row in r.choice([N_BELOW_DS, D_BELOW_B, B_BELOW_L])]
    rows += [[r.randrange(4) for _ in rows[0]] for _ in range(r.choice([0, 0, 1, 2]))]
    return r.sample(rows, len(rows))


def meets(rows, constraints):
    def at(x, constraint):
        return all((rows[a][x] == rows[b][x]) == same for a, b, same in constraint)

    return all(any(at(x, constraint) for x in range(len(rows[0]))) for constraint in constraints)


def is_satisfiable(clauses):
    with Cadical195(bootstrap_with=clauses) as solver:
        return solver.solve()


@pytest.mark.slow
@pytest.mark.parametrize("scope", [(2, 4, 16), (3, 3, 9), (2, 2, 4)])
def test_the_smallest_class_is_that_of_a_list_of_all_classes(scope):
    points, labels, concepts = scope
    listed = [(len(rows), {name: value(name, rows) for name in NAMES}) for rows in class_rows(*scope, int)]
    meeting = {f"{a}<{b}": [m for m, values in listed if values[a] < values[b]] for a, b in combinations(NAMES, 2)}
    meeting |= {f"{a}={d}": [m for m, values in listed if values[a] == d] for a, d in product(NAMES, (1, 2, 3))}
    for claim, counts in meeting.items():
        finding = tv.find(claim, points=points, labels=labels, concepts=concepts, smallest=True)
        assert finding.certified
        assert (len(finding.concept_class) if finding else None) == min(counts, default=None), claim


@pytest.mark.parametrize("seed", range(25))
def test_a_class_is_found_in_the_tightest_scope_that_holds_one(seed):
    r = Random(seed)
    rows, names = random_rows(r), r.sample([*NAMES, *NAMES, "DS@3", "B@3", "N@3", "DS", "B"], 2)
    concepts, points, labels = sizes(rows)
    claim = ", ".join(f"{name}={value(name, rows)}" for name in names)
    found = tv.find(claim, concepts=concepts, points=points, labels=labels).concept_class.rows
    assert [value(name, found) for name in names] == [value(name, rows) for name in names]


@pytest.mark.parametrize("seed", range(20))
def test_a_class_with_a_cyclic_symmetry_satisfies_one_of_the_formulas(seed):
    """Adding 1 to every label is the symmetry. The scope has room for a repeated cycle."""
    r = Random(seed)
    order, points = r.choice([3, 4]), r.choice([2, 3])
    starts = {(0, *r.choices(range(order), k=points - 1)) for _ in range(r.choice([1, 4, 4]))}
    rows = [[(y + step) % order for y in start] for start in starts for step in range(order)]
    lower = {name: value(name, rows) for name in ("DS", "DS@2", r.choice(NAMES))}
    subclaim = Subclaim(lower, {}, Scope(len(rows) + order * (seed % 2), points, order, order))
    assert any(is_satisfiable(UnknownTable(subclaim, cycles, int).clauses) for cycles in point_cycles(subclaim.scope))


@pytest.mark.parametrize("name", NAMES)
def test_counting_needs_no_subclaim(name):
    for size, limits in [(2, {"concepts": 8}), (3, {"points": 2}), (1, {"labels": 2})]:
        (claim,) = tv.find(f"{name}>={size}", **limits).certificate["claims"]
        assert claim["evidence"]["boxes"] == []
        claim["scope"] |= {key: limit + 1 for key, limit in limits.items()}
        assert "nothing rules out" in verdict(claim).reason


@pytest.mark.parametrize("name", ["N@2", "D@2", "B@2", "L@2", "N@3"])
def test_the_symmetries_generate_every_reordering_of_the_witness(name):
    """A grid has (w!)^2 * 2 of them, and a tree (w!)^(w + 1)."""
    template = template_of(name)
    rows = template.concepts(2)
    generators = [images for images, _ in template.reorderings(2, rows)]
    group, pending = set(), [tuple(range(rows))]
    while pending:
        if (images := pending.pop()) not in group:
            group.add(images)
            pending += [tuple(step[i] for i in images) for step in generators]
    assert len(group) == {"N@2": 6**2 * 2, "N@3": 24**2 * 2}.get(name, 6**4)


@pytest.mark.parametrize("seed", range(20))
def test_a_witness_is_drawn_exactly_when_there_is_one(seed):
    r = Random(seed)
    rows = random_rows(r) if seed % 4 else [r.choices(range(3), k=4) for _ in range(r.randint(20, 70))]
    sampler = sampler_of(rows, r, int)
    for name in [*NAMES, "DS@3", "B@3"]:
        largest = value(name, rows)
        assert random_witness(sampler, name, largest + 1) is None
        for size in range(1, largest + 1):
            witness = random_witness(sampler, name, size)
            assert meets(rows, constraints_of(witness, Subclaim({}, {name: size - 1}, Scope()), len(rows)))


def forged(r, name, rows):
    """Of size 2. Most are nearly a witness in the first nine rows."""
    concepts = list(range(9))
    for _ in range(r.choice([0, 0, 1, 1, 2, 9])):
        i, other = r.randrange(9), r.randrange(rows)
        if other in concepts and r.random() < 0.9:
            concepts[concepts.index(other)] = concepts[i]
        concepts[i] = other
    witness = {"dimension": name, "concepts": concepts}
    if name == "B@2":
        witness["levels"] = [r.choice([0, 0, 0, 1]), *r.choices(range(4), k=r.choice([0, 2, 3, 3, 3, 3]))]
    if name == "DS@2":
        steps = r.choice([(1, 2), (1, 2), (1, 1), (0, 1), (1,)])
        lines = [[(i + 3 * s) % 9 for s in steps] + [i - i % 3 + (i + s) % 3 for s in steps] for i in range(9)]
        witness["neighbours"] = [[concepts[i] for i in line] for line in lines]
    return witness


NON_EMPTY = [
    ("N@2", "DS@2", N_BELOW_DS),
    ("DS@2", "B@2", D_BELOW_B),
    ("D@2", "B@2", D_BELOW_B),
    ("B@2", "L@2", B_BELOW_L),
]


@pytest.mark.parametrize(("small", "large", "rows"), NON_EMPTY)
def test_no_forged_witness_is_met_by_a_class_in_the_subclaim_or_empties_the_subclaim(small, large, rows):
    assert (value(small, rows), value(large, rows)) == (1, 2)
    r, subclaim = Random(0), Subclaim({large: 2}, {small: 1}, Scope(*sizes(rows)))
    table = UnknownTable(subclaim, (), int)
    blocking, clauses, accepted = BlockingClauses(table), list(table.clauses), 0
    for _ in range(1500):
        witness = forged(r, small, table.rows)
        with suppress(Rejected):
            assert not meets(rows, constraints_of(witness, subclaim, table.rows))
            clauses += blocking.against(witness)
            accepted += 1
    assert accepted > 100 and is_satisfiable(clauses)


def test_two_neighbours_with_one_label_count_as_one():
    square = [[0, 0], [0, 1], [1, 0], [1, 1]]
    witness = {"dimension": "DS@2", "concepts": [0, 1, 2, 3], "neighbours": [[2, 3], [2, 3], [0, 1], [0, 1]]}
    assert not meets(square, constraints_of(witness, Subclaim({}, {"DS@2": 0}, Scope()), len(square)))


@pytest.mark.parametrize("concepts", [8, 9, 10, 11])
def test_the_rows_of_a_pseudo_cube_may_repeat_but_do_not_count_twice(concepts):
    """With fewer than 12 patterns, the only pseudo-cube on two points is the grid of 9."""
    table = UnknownTable(Subclaim({"DS@2": 2}, {}, Scope(concepts=concepts)), (), int)
    assert is_satisfiable(table.clauses) == (concepts >= 9)


def verdict(claim):
    return tv.check({"format": "tlverify-certificate", "version": 1, "claims": [claim]})


NINE = list(range(9))
ONE_OF_EACH = [[(i + 3) % 9, i - i % 3 + (i + 1) % 3] for i in NINE]


@pytest.mark.parametrize(("large", "witness", "reason"), [
    ("L@2", {"dimension": "B@2", "concepts": NINE, "levels": [0]}, "levels"),
    ("L@2", {"dimension": "B@2", "concepts": NINE, "levels": [0, 1, 2, 0]}, "not below its parent's"),
    ("L@2", {"dimension": "B@2", "concepts": [0, 1, 3, 4], "levels": [0]}, "does not show"),
    ("L@2", {"dimension": "B@2", "concepts": [0, 1, 2] * 3, "levels": [0, 1, 1, 1]}, "repeats a concept"),
    ("B@2", {"dimension": "D@2", "concepts": NINE[:3]}, "does not show"),
    ("B@2", {"dimension": "N@2", "concepts": NINE[:8]}, "does not show"),
    ("D@2", {"dimension": "DS@2", "concepts": NINE, "neighbours": ONE_OF_EACH}, "neighbours"),
    ("D@2", {"dimension": "DS@2", "concepts": NINE, "neighbours": [[a, a, b, b] for a, b in ONE_OF_EACH]}, "twice"),
    ("D@2", {"dimension": "DS@2", "concepts": NINE, "neighbours": [[a, 9, b, 9] for a, b in ONE_OF_EACH]}, "not in"),
])  # fmt: skip
def test_a_forged_refutation_of_a_subclaim_that_holds_a_class_is_rejected(large, witness, reason):
    small, scope = witness["dimension"], written_scope(Scope())
    case = {"assume": [], "blocked": [witness], "proof": []}
    subclaim = {"lower": {large: 2}, "upper": {small: 1}, "scope": scope, "refutations": [[case]]}
    evidence = {"kind": "boxes", "encoding": 1, "boxes": [subclaim]}
    outcome = verdict({"none": f"{small}<=1, {large}>=2", "scope": scope, "evidence": evidence})
    assert outcome.verified is False and reason in outcome.reason


def test_a_refutation_does_not_serve_one_more_concept():
    (claim,) = tv.find("N@2<DS@2", concepts=11).certificate["claims"]
    assert verdict(claim).verified
    for scope in (claim["scope"], *(subclaim["scope"] for subclaim in claim["evidence"]["boxes"])):
        scope["concepts"] = 12
    assert verdict(claim).verified is False


def test_a_limit_on_the_depth_has_no_template():
    with pytest.raises(Unstated, match="witness template"):
        template_for(ListBranchingAtDepth(k=2, depth=3))


@pytest.mark.parametrize("name", WITH_LISTS)
def test_huge_lists_are_settled_by_counting(name):
    assert tv.find(f"{name}@999999999>=1", concepts=100).answer == "none"


@pytest.mark.parametrize(("name", "small", "large", "size"), [
    ("lists-n-below-ds", "N@2", "DS@2", (12, 2)),
    ("lists-d-below-b", "D@2", "B@2", (9, 3)),
    ("lists-b-below-l", "B@2", "L@2", (9, 3)),
])  # fmt: skip
def test_the_saved_separations_by_the_definitions(name, small, large, size):
    rows = tv.load(ROOT / f"instances/atlas/further/{name}.json").rows
    assert (sizes(rows)[:2], value(small, rows), value(large, rows)) == (size, 1, 2)
