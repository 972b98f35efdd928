"""`canonical` and `isomorphic`, against trying every order and against published counts."""

from itertools import combinations, product
from random import Random

import pytest
from brute_force_census import invariant

import tlverify as tv


def scrambled(rows, random):
    columns = []
    for column in zip(*random.sample(rows, len(rows))):
        labels = [label for label in dict.fromkeys(column) if label is not None]
        names = dict(zip(labels, random.sample(range(1000), len(labels))))
        columns.append([names.get(label) for label in column])
    return list(map(list, zip(*random.sample(columns, len(columns)))))


def partial(rows):
    return tv.ConceptClass(rows, undefined=None) if any(None in row for row in rows) else tv.ConceptClass(rows)


def edges(pairs):
    """A graph as a class: a concept for each vertex, and a point for each edge."""
    return [[int(v in edge) for edge in pairs] for v in sorted({v for edge in pairs for v in edge})]


@pytest.mark.parametrize("labels", [(0, 1), (0, 1, 2), (0, 1, None)])
def test_forms_are_equal_exactly_for_isomorphic_tables(labels):
    random, forms = Random(1), {}
    grid = list(map(list, product(labels, repeat=3)))
    for _ in range(300):
        rows = random.sample(grid, random.randint(1, 5))
        form = tv.canonical(partial(rows))
        assert forms.setdefault(invariant(rows), form) == form == tv.canonical(partial(scrambled(rows, random)))
        assert invariant([[None if y == "*" else y for y in row] for row in form.rows]) == invariant(rows)
    assert len(set(forms.values())) == len(forms) > 15


def test_there_are_21_binary_classes_on_three_points_and_401_on_four():
    cube = list(product((0, 1), repeat=3))
    assert len({tv.canonical(rows) for size in range(8) for rows in combinations(cube, size + 1)}) == 21
    random = Random(0)
    for each in tv.classes(4):
        assert tv.canonical(scrambled(each.rows, random)) == tv.canonical(each)
    assert len(set(map(tv.canonical, tv.classes(4)))) == 401


def cycles(*lengths):
    return [((k, i), (k, (i + 1) % n)) for k, n in enumerate(lengths) for i in range(n)]


def on_the_torus(steps):
    cells = product(range(4), repeat=2)
    return list({tuple(sorted([(a, b), ((a + i) % 4, (b + j) % 4)])) for a, b in cells for i, j in steps})


def test_regular_graphs_that_refinement_cannot_tell_apart():
    rook = on_the_torus([(0, 1), (0, 2), (1, 0), (2, 0)])
    shrikhande = on_the_torus([(0, 1), (1, 0), (1, 1)])
    graphs = [cycles(12), cycles(6, 6), cycles(3, 4, 5), cycles(3, 3, 6), cycles(3, 3, 3, 3), rook, shrikhande]
    tables, random = list(map(edges, graphs)), Random(0)
    assert not any(tv.isomorphic(a, b) for a, b in combinations(tables, 2))
    assert all(tv.isomorphic(rows, scrambled(rows, random)) for rows in tables for _ in range(8))


@pytest.mark.parametrize("found", [tv.families.cube(6), tv.families.ball(25, 1), tv.families.torus54()], ids=repr)
def test_large_symmetric_classes(found):
    assert tv.isomorphic(found, scrambled(found.rows, Random(0))) and not tv.isomorphic(found, found.rows[1:])


def test_a_class_with_no_point_and_one_given_by_sets():
    assert tv.isomorphic([[]], [[]]) and not tv.isomorphic([[]], [[0]])
    assert tv.isomorphic(tv.ConceptClass.from_sets([{"a"}, {"a", "b"}, set()]), [[0, 0], [0, 1], [1, 0]])
