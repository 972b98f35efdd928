"""Covers, packings and compression schemes: random evidence, judged against the definitions."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner
from tlverify.checker.core.table import Table
from tlverify.checker.facts import Facts
from tlverify.checker.refuters.covers import Covering, Packing


def accepts(table, name, relation, bound, evidence, **arguments):
    claim = {"dimension": name, **arguments, "relation": relation, "bound": bound, "evidence": evidence}
    try:
        Facts(table).admit(claim, Runner())
    except Rejected:
        return False
    return True


class Space:
    """A small class under weights. With `turning` the weights are equal, and turning the points is a symmetry."""

    def __init__(self, seed, turning=False):
        r = Random(seed)
        rows = r.sample(list(product(range(2), repeat=5)), 2 if turning else 7)
        self.rows = list(dict.fromkeys(row[i:] + row[:i] for row in rows for i in range(5 if turning else 1)))
        self.weights = [1] * 5 if turning else [r.randint(1, 3) for _ in range(4)] + [r.randrange(2)]
        self.eps = Fraction(r.randint(1, sum(self.weights) // 2), sum(self.weights))
        self.turn = [self.rows.index(row[1:] + row[:1]) for row in self.rows] if turning else None
        self.table = Table.of_rows(list(map(list, self.rows)), weights=[f"{w}/6" for w in self.weights])
        self.everyone = range(len(self.rows))
        self.subsets = [chosen for size in self.everyone for chosen in combinations(self.everyone, size + 1)]

    def near(self, a, b, eps):
        apart = sum(w for w, y, z in zip(self.weights, self.rows[a], self.rows[b]) if y != z)
        return apart * eps.denominator <= eps.numerator * sum(self.weights)

    def is_cover(self, chosen, eps):
        return all(any(self.near(a, b, eps) for b in chosen) for a in self.everyone)

    def is_packing(self, chosen, eps):
        return not any(self.near(a, b, eps) for a, b in combinations(chosen, 2))

    def names(self, chosen):
        return [self.table.concepts[c] for c in chosen]

    def accepts(self, name, relation, bound, evidence):
        return accepts(self.table, name, relation, bound, evidence, eps=str(self.eps))


@pytest.mark.parametrize("seed", range(8))
def test_a_set_of_concepts_proves_exactly_what_it_is(seed):
    space = Space(seed)
    for chosen in space.subsets:
        cover, packing = ({"kind": kind, "concepts": space.names(chosen)} for kind in ("cover", "packing"))
        for name, relation, evidence, holds in (
            ("cover", "<=", cover, space.is_cover(chosen, space.eps)),
            ("pack", "<=", cover, space.is_cover(chosen, space.eps / 2)),
            ("pack", ">=", packing, space.is_packing(chosen, space.eps)),
            ("cover", ">=", packing, space.is_packing(chosen, space.eps * 2)),
        ):
            assert space.accepts(name, relation, len(chosen), evidence) == holds
            assert not space.accepts(name, relation, len(chosen) + (1 if relation == ">=" else -1), evidence)
        twice = {"kind": "packing", "concepts": space.names(chosen * 2)}
        assert not space.accepts("pack", ">=", len(chosen) + 1, twice)


def random_steps(r, vertices, cliques, covering, depth):
    """They need not fit their cases: the checker is asked about very many."""
    if depth and r.random() < 0.7:
        split = {"split": r.randrange(vertices), "by": r.choice([[], [], [0]])}
        return [split, *(step for _ in "ab" for step in random_steps(r, vertices, cliques, covering, depth - 1))]
    if r.random() < 0.7:
        return r.choice([["enumerate"]] * 9 + [[]])
    if covering:
        return [{"weights": [r.randint(-1, 2) for _ in range(r.randint(0, vertices))]}]
    return [{"weights": [[i, r.randint(-1, 2)] for i in range(len(cliques))]}]


def random_parts(space, leaders, bound, covering, r):
    """One part with the whole bound, or two that share it, which may overlap or leave a concept out."""
    groups = [leaders] if r.random() < 0.7 else [r.sample(leaders, r.randint(1, len(leaders))) for _ in "ab"]
    first = r.randint(0, bound)
    parts = []
    for group, share in zip(groups, [bound] if len(groups) == 1 else [first, bound - first]):
        cliques = [r.choices(range(len(group)), k=r.randint(1, 3)) for _ in range(r.choice([0, 0, 0, 3]))]
        symmetry = space.turn if space.turn and r.random() < 0.8 else list(range(len(group)))
        if r.random() < 0.1:
            symmetry = r.sample(symmetry, len(symmetry))
        steps = random_steps(r, len(group), cliques, covering, r.randint(0, 3))
        part = {"concepts": space.names(group), "bound": share, "steps": steps, "symmetries": [symmetry]}
        parts.append(part if covering else part | {"cliques": cliques})
    return parts


@pytest.mark.parametrize("name", ["cover", "pack"])
def test_no_case_analysis_proves_a_false_bound(name):
    proved_by_splitting = 0
    for seed in range(16):
        space, r, covering = Space(seed, turning=seed % 2), Random(seed), name == "cover"
        sizes = [len(s) for s in space.subsets if (space.is_cover if covering else space.is_packing)(s, space.eps)]
        relation, value, false = (">=", min(sizes), min(sizes) + 1) if covering else ("<=", max(sizes), max(sizes) - 1)
        balls = [[space.near(a, b, space.eps) for b in space.everyone] for a in space.everyone]
        leaders = [c for c in space.everyone if balls.index(balls[c]) == c]
        for _ in range(100):
            parts = random_parts(space, leaders, false, covering, r)
            assert not space.accepts(name, relation, false, {"kind": "cases", "parts": parts}), (seed, parts)
            parts = random_parts(space, leaders, value, covering, r)
            if space.accepts(name, relation, value, {"kind": "cases", "parts": parts}):
                proved_by_splitting += len(parts[0]["steps"]) > 1
                assert not space.accepts(name, relation, false, {"kind": "cases", "parts": parts})
        assert not space.accepts(name, relation, false, {"kind": "cases", "parts": []})
    assert proved_by_splitting > 50


def test_the_enumerations_find_a_best_cover_and_a_best_packing():
    vertices = range(8)
    choices = [chosen for size in range(9) for chosen in combinations(vertices, size)]
    for seed in range(300):
        r = Random(seed)
        edges = r.sample(list(combinations(vertices, 2)), r.randint(6, 20))
        near = [sum(1 << u for u in vertices if u == v or (min(u, v), max(u, v)) in edges) for v in vertices]
        subsets = [(chosen, sum(1 << v for v in chosen)) for chosen in choices]
        cover = min(len(chosen) for chosen, taken in subsets if all(ball & taken for ball in near))
        pack = max(len(chosen) for chosen, taken in subsets if all(near[v] & taken == 1 << v for v in chosen))
        for selection, picks in ((Covering(near), cover), (Packing(near), pack)):
            assert selection.solution(selection.root(picks), int) is not None, seed


def test_a_vertex_that_failed_takes_no_other_with_it():
    """No edge joins two of 1, 2 and 3."""
    edges = [(0, 1), (0, 2), (0, 5), (1, 4), (1, 5), (2, 5), (3, 4), (3, 5)]
    packing = Packing([sum(1 << u for u in range(6) if u == v or {(u, v), (v, u)} & set(edges)) for v in range(6)])
    assert packing.solution(packing.root(3), int) is not None


def two_paths():
    """Two paths of three concepts, and one concept alone, all far apart. At eps = 1/8, cover is 3 and pack is 5."""
    rows = [[group] * 6 + list(tail) for group in range(2) for tail in ((0, 0), (0, 1), (1, 1))]
    return Table.of_rows([*rows, [2] * 8])


def path_part(first, bound, steps=("enumerate",), **more):
    return {"concepts": [f"c{first + i}" for i in range(3)], "bound": bound, "steps": list(steps), **more}


@pytest.mark.parametrize(("name", "bound", "parts", "holds"), [
    ("pack", 5, [path_part(0, 2), path_part(3, 2)], True),
    ("pack", 4, [path_part(0, 2), path_part(3, 2)], False),
    ("pack", 4, [path_part(0, 2), path_part(3, 1, [{"weights": [[0, 1]]}], cliques=[[0, 1, 2]])], False),
    ("pack", 4, [path_part(0, 2), path_part(3, 1, [{"weights": [[0, -1], [1, 1]]}], cliques=[[1], []])], False),
    ("pack", 4, [path_part(0, 2), path_part(3, 1, [{"split": 1}, "enumerate", "enumerate"])], False),
    ("pack", 4, [path_part(0, 2), path_part(3, -1, [{"weights": []}])], False),
    ("pack", 4, [path_part(0, 2), path_part(3, 0.5)], False),
    ("cover", 3, [path_part(0, 1), path_part(3, 1)], True),
    ("cover", 4, [path_part(0, 1), path_part(3, 1), path_part(3, 1)], False),
    ("cover", 5, [path_part(0, 1)], False),
])  # fmt: skip
def test_the_parts_of_a_class_add_up(name, bound, parts, holds):
    relation = "<=" if name == "pack" else ">="
    assert accepts(two_paths(), name, relation, bound, {"kind": "cases", "parts": parts}, eps="1/8") == holds


def samples_of(rows):
    points = range(len(rows[0]))
    subsets = [chosen for size in range(len(points) + 1) for chosen in combinations(points, size)]
    return sorted({tuple((x, row[x]) for x in chosen) for row in rows for chosen in subsets})


def test_a_table_passes_for_a_scheme_exactly_when_it_is_one():
    verdicts = []
    for seed in range(300):
        r = Random(seed)
        rows = r.sample(list(product(range(2), range(2), range(3))), r.randint(2, 5))
        size, samples = r.randint(1, 2), samples_of(rows)
        scheme = {
            kept: r.choice([row for row in rows if all(row[x] == y for x, y in kept)] + [(1, 1, 7)])
            for kept in samples
            if len(kept) <= size and (len(kept) < 2 or r.random() < 0.9)
        }
        is_scheme = all(
            any(set(kept) <= set(sample) and all(labels[x] == y for x, y in sample) for kept, labels in scheme.items())
            for sample in samples
        )
        entries = [{"kept": [[f"x{x}", y] for x, y in kept], "labels": list(labels)} for kept, labels in scheme.items()]
        table, evidence = Table.of_rows(list(map(list, rows))), {"kind": "scheme", "table": entries}
        largest = max(map(len, scheme))
        assert accepts(table, "compress", "<=", largest, evidence) == is_scheme, seed
        assert not accepts(table, "compress", "<=", largest - 1, evidence)
        verdicts.append(is_scheme)
    assert 30 < sum(verdicts) < 270


def test_samples_of_a_larger_class_refute_no_scheme_of_this_one():
    """Warmuth's class needs two kept points. One is enough for any two of its concepts."""
    rows = tv.families.warmuth().rows
    lower = tv.compress(rows).certificate["claims"][0]
    assert (lower["relation"], lower["bound"], lower["evidence"]["kind"]) == (">=", 2, "lrat")
    assert not accepts(Table.of_rows(rows[:2]), "compress", ">=", 2, lower["evidence"])
