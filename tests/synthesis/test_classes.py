"""`classes` against published counts, Burnside's lemma and least forms by brute force."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, islice, permutations, product

import pytest

import tlverify as tv
from tlverify.synthesis import enumeration


def symmetries(points, labels):
    """Each as a map of the possible rows."""
    rows = list(product(range(labels), repeat=points))
    for order, names in product(permutations(range(points)), product(permutations(range(labels)), repeat=points)):
        yield {row: tuple(names[x][row[x]] for x in order) for row in rows}


def burnside(points, labels, concepts):
    """The number of orbits of each size: a symmetry fixes the unions of its cycles."""
    fixed, group = Counter(), 0
    for image in symmetries(points, labels):
        unions = [1] + [0] * concepts
        while image:
            row, length = next(iter(image)), 0
            while row in image:
                row, length = image.pop(row), length + 1
            unions = [count + (unions[size - length] if size >= length else 0) for size, count in enumerate(unions)]
        fixed.update(dict(enumerate(unions)))
        group += 1
    return {size: fixed[size] // group for size in range(1, concepts + 1)}


def by_partitions(rows):
    """Equal just for isomorphic classes: the least list of the points' partitions, over the orders of the concepts."""
    return min(
        tuple(sorted(tuple(map(column.index, column)) for column in zip(*order))) for order in permutations(rows)
    )


@pytest.fixture(params=["grid", "search"])
def either_extender(request, monkeypatch):
    if request.param == "search":
        monkeypatch.setattr(enumeration, "MAX_GRID_ROWS", 0)


@pytest.mark.parametrize("points, count", [(1, 2), (2, 5), (3, 21), (4, 401)])
def test_the_published_counts(points, count, either_extender):
    assert sum(1 for _ in tv.classes(points)) == count


@pytest.mark.parametrize("size", [(2, 3, 9), (3, 3, 6), (2, 4, 16), (5, 2, 6), (1, 5, 5), (3, 1, 1)])
def test_each_size_has_burnsides_count(size, either_extender):
    sizes = [len(each) for each in tv.classes(*size)]
    assert sizes == sorted(sizes)
    assert Counter(sizes) == burnside(*size)


@pytest.mark.parametrize("points, labels, concepts", [(3, 2, 5), (2, 3, 5), (3, 3, 3)])
def test_each_class_comes_in_its_least_form_and_in_order(points, labels, concepts, either_extender):
    group = list(symmetries(points, labels))
    expected = []
    for size in range(1, concepts + 1):
        seen = set()
        for rows in combinations(group[0], size):
            if frozenset(rows) not in seen:
                seen |= {frozenset(map(image.get, rows)) for image in group}
                expected.append(list(map(list, rows)))
    assert [each.rows for each in tv.classes(points, labels, concepts)] == expected


@pytest.mark.parametrize("points, labels", [(8, 2), (4, 3), (3, 9)])
def test_many_points_or_labels_with_four_concepts(points, labels):
    expected = set()
    for size in range(1, 5):
        columns = {tuple(map(cells.index, cells)) for cells in product(range(min(labels, size)), repeat=size)}
        tables = (list(zip(*chosen)) for chosen in combinations_with_replacement(columns, points))
        expected |= {by_partitions(rows) for rows in tables if len(set(rows)) == size}
    assert sorted(by_partitions(each.rows) for each in tv.classes(points, labels, 4)) == sorted(expected)


def test_a_class_with_many_symmetries_is_no_obstacle():
    assert [len(each) for each in tv.classes(1, labels=20)] == list(range(1, 21))


def test_sizes_that_are_too_many_to_keep_are_made_again(monkeypatch):
    kept = [each.rows for each in tv.classes(4)]
    monkeypatch.setattr(enumeration, "MAX_KEPT_FORMS", 20)
    assert [each.rows for each in tv.classes(4)] == kept


def test_it_is_lazy():
    """Two concepts are known by their distance."""
    assert [len(each) for each in islice(tv.classes(6), 8)] == [1, 2, 2, 2, 2, 2, 2, 3]


def test_the_classes_are_ordinary_ones():
    for each in tv.classes(2, labels=3):
        read = tv.ConceptClass(each.rows)
        assert each == read and hash(each) == hash(read) and each.to_dict() == read.to_dict()
        assert tv.check(tv.dimension(each, "L").certificate, instance=read)


def test_the_rows_alone_look_at_the_clock(either_extender):
    ticks = []
    tables = list(enumeration.class_rows(3, 2, None, lambda: ticks.append(None)))
    assert tables == [each.rows for each in tv.classes(3)]
    assert len(ticks) >= len(tables) - 1


@pytest.mark.parametrize(
    "arguments, words",
    [
        ((0,), "points must be"),
        ((True,), "points must be"),
        (("3",), "points must be"),
        ((3, 2.0), "labels must be"),
        ((3, None), "labels must be"),
        ((3, 2, 0), "concepts must be"),
        ((7,), "concepts=6"),
        ((3, 5, 65), "concepts=6"),
        ((10**9, 2, 2), "ask for fewer"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(arguments, words):
    with pytest.raises(tv.InputError, match=words):
        tv.classes(*arguments)
