"""Random witnesses, most of them a little wrong. The checker must read each as the definition does."""

from itertools import product
from random import Random

import brute_force
import pytest

from tlverify.checker.core.base import Rejected
from tlverify.checker.core.table import Table
from tlverify.checker.measures import DEFINITIONS

POINTS = {"x0": 0, "x1": 1, "x2": 2}
UNUSED_LABEL = 7


def random_rows(r):
    return r.sample(list(product(range(2), range(2), range(3))), r.randint(5, 12))


def size_read(rows, name, witness, **arguments):
    """None if it is rejected."""
    try:
        return DEFINITIONS[name](**arguments).witnessed(Table.of_rows(list(map(list, rows))), witness, int)
    except Rejected:
        return None


def compare(trials):
    """Each trial gives what the checker read and what it should have. Both verdicts must be common."""
    verdicts = []
    for seed in range(300):
        read, expected = trials(Random(seed))
        assert read == expected, seed
        verdicts.append(expected)
    assert verdicts.count(None) > 20 and sum(size is not None and size >= 2 for size in verdicts) >= 3


def random_leaf(r, rows):
    return {"concept": f"c{r.randrange(len(rows))}"} if r.random() < 0.04 else {}


def random_tree(r, rows, levels):
    if not levels or r.random() < 0.04:
        return random_leaf(r, rows)
    point = levels[0] if r.random() < 0.85 else r.choice(list(POINTS))
    labels = r.choice([[0, 1]] * 12 + [[0, 0], [1, 1], [1, 1], [0, UNUSED_LABEL]])
    return {"point": point, "children": [{"label": y, **random_tree(r, rows, levels[1:])} for y in labels]}


def paths_of(node):
    """For each leaf, the leaf and its steps: a point, the labels that fit, and whether the node branches."""
    if "point" not in node:
        return [(node, [])]
    x = POINTS[node["point"]]
    if "children" in node:
        branches = len({child["label"] for child in node["children"]}) == 2
        edges = [(child, (x, {child["label"]}, branches)) for child in node["children"]]
    else:
        edges = [(node["agree"], (x, {node["label"]}, True)), (node["differ"], (x, {0, 1, 2} - {node["label"]}, True))]
    return [(leaf, [step, *steps]) for child, step in edges for leaf, steps in paths_of(child)]


def is_complete_and_realized(rows, paths):
    for leaf, steps in paths:
        candidates = [rows[int(leaf["concept"][1:])]] if "concept" in leaf else rows
        if not any(all(row[x] in labels for x, labels, _ in steps) for row in candidates):
            return False
    return len({len(steps) for _, steps in paths}) == 1


def random_limit(r, name):
    if name.endswith("_seq"):
        return {"sequence": tuple(r.choices(range(3), k=4))}
    return {"depth": r.randint(1, 3)} if name == "B_T" else {}


def keeps_to(levels, depth=99, sequence=None):
    ahead = iter(levels if sequence is None else sequence)
    return len(levels) <= depth and all(x in ahead for x in levels)


@pytest.mark.parametrize("name", ["L", "D", "B", "B_T", "B_seq", "D_seq"])
def test_trees(name):
    def trial(r):
        rows, limit = random_rows(r), random_limit(r, name)
        root = random_tree(r, rows, r.sample(list(POINTS), r.choice([1, 2, 2, 2, 3])))
        paths = paths_of(root)
        sequences = {tuple(x for x, _, _ in steps) for _, steps in paths}
        size = min(sum(branches for _, _, branches in steps) for _, steps in paths)
        valid = is_complete_and_realized(rows, paths)
        valid &= name == "L" or (len(sequences) == 1 and keeps_to(min(sequences), **limit))
        valid &= name[0] == "B" or size == len(min(sequences))
        return size_read(rows, name, {"kind": "tree", "root": root}, **limit), size if valid else None

    compare(trial)


def random_loss_tree(r, rows, depth):
    if not depth or r.random() < 0.04:
        return random_leaf(r, rows)
    agree, differ = (random_loss_tree(r, rows, depth - 1) for _ in "ab")
    return {"point": r.choice(list(POINTS)), "label": r.randrange(3), "agree": agree, "differ": differ}


def test_loss_trees():
    def trial(r):
        rows = random_rows(r)
        root = random_loss_tree(r, rows, r.randint(1, 2))
        paths = paths_of(root)
        expected = len(paths[0][1]) if is_complete_and_realized(rows, paths) else None
        return size_read(rows, "SG", {"kind": "loss-tree", "root": root}), expected

    compare(trial)


@pytest.mark.parametrize("name", ["B", "B_T", "B_seq"])
def test_compact_trees(name):
    def trial(r):
        rows, limit, levels = random_rows(r), random_limit(r, name), r.choices(range(3), k=r.randint(1, 3))
        chosen = r.sample(range(len(rows)), r.choice([0, 2, 4, 5, 5, 5]))
        witness = {"kind": "branching", "sequence": [f"x{x}" for x in levels], "concepts": [f"c{c}" for c in chosen]}
        expected = brute_force.rank([rows[c] for c in chosen], levels) if chosen and keeps_to(levels, **limit) else None
        return size_read(rows, name, witness, **limit), expected

    compare(trial)


@pytest.mark.parametrize("name", ["N", "G", "NT"])
def test_cubes_and_chains(name):
    def trial(r):
        rows, size = random_rows(r), r.randint(1, 3)
        points = r.sample(range(3), size) if r.random() < 0.8 else r.choices(range(3), k=size)
        pairs = [r.choice([[0, 1], [1, 0]] * 6 + [[1, 1], [0, UNUSED_LABEL], [UNUSED_LABEL, 1]]) for _ in points]
        sides = [[0] * i + [1] * (size - i) for i in range(size + 1)] if name == "NT" else product((0, 1), repeat=size)

        def fits(row, pattern):
            chosen = zip(points, pairs, pattern)
            return all((row[x] != pair[0]) == side if name == "G" else row[x] == pair[side] for x, pair, side in chosen)

        fitting = [[c for c, row in enumerate(rows) if fits(row, pattern)] for pattern in sides]
        valid = all(fitting) and len(set(points)) == size and (name == "G" or all(f != g for f, g in pairs))
        labels = [f for f, _ in pairs] if name == "G" else pairs
        witness = {"kind": DEFINITIONS[name].witness_kinds[0], "points": [f"x{x}" for x in points], "labels": labels}
        if valid and r.random() < 0.5:
            concepts = [r.choice(fit) if r.random() < 0.9 else 0 for fit in fitting]
            witness["concepts"] = [f"c{c}" for c in concepts]
            valid = all(c in fit for c, fit in zip(concepts, fitting))
        return size_read(rows, name, witness), size if valid else None

    compare(trial)


def test_pseudo_cubes():
    def trial(r):
        rows, points = random_rows(r), r.choices(range(3), k=r.randint(1, 2))
        chosen = r.sample(range(len(rows)), r.choice([0, 3, len(rows)]))
        patterns = brute_force.patterns([rows[c] for c in chosen], points)
        apart = [[[i for i in range(len(points)) if p[i] != q[i]] for q in patterns] for p in patterns]
        valid = chosen and all([i] in differences for differences in apart for i in range(len(points)))
        witness = {"kind": "pseudo-cube", "points": [f"x{x}" for x in points], "concepts": [f"c{c}" for c in chosen]}
        return size_read(rows, "DS", witness), len(points) if valid else None

    compare(trial)
