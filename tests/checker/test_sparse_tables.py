"""A class that is given by its sets is the class of its rows, so no claim is judged on another table."""

import random

import pytest

import tlverify as tv
from tlverify.checker.core.base import Rejected
from tlverify.checker.core.table import Table
from tlverify.formats.set_systems import neighbours_of

FIELDS = "size everyone points row_names concepts essential most_labels binary domain"


def seen(table):
    columns = [(c.labels, c.counts, list(c.codes), c.mask(0)) for c in table.columns]
    names = [*map(table.concept, table.row_names), *map(table.point, table.points)]
    return [getattr(table, field) for field in FIELDS.split()], list(table.row_concepts), columns, names


def rows_of(sets, width):
    return [[int(x in members) for x in range(width)] for members in sets]


def test_random_sets_give_the_table_of_their_rows():
    generator = random.Random(1)
    for _ in range(300):
        width = generator.randint(1, 5)
        sets = [generator.choices(range(width), k=generator.randint(0, width)) for _ in range(generator.randint(1, 6))]
        assert seen(Table.of_sets(sets, width)) == seen(Table.of_rows(rows_of(sets, width)))


@pytest.mark.parametrize("closed", [False, True])
def test_a_graph_whose_vertices_name_both_sides_gives_the_table_of_its_neighbourhoods(closed):
    generator = random.Random(2)
    for _ in range(200):
        size = generator.randint(1, 6)
        names, ends = (
            [f"e\u0301{x}" for x in range(size)],
            generator.choices(range(size), k=2 * generator.randint(0, 6)),
        )
        edges = {frozenset(pair) for pair in zip(ends[::2], ends[1::2])}
        around = [[v for v in range(size) if {u, v} in edges or (closed and u == v)] for u in range(size)]
        graph = Table.of_members(neighbours_of(size, ends, closed), size, names, names, None)
        assert seen(graph) == seen(Table.of_rows(rows_of(around, size), names, list(names)))


def test_one_list_of_names_cannot_serve_two_lengths():
    names = ["a", "b"]
    with pytest.raises(Rejected, match="point names"):
        Table.of_sets([[0], [1]], 3, names, names)


@pytest.mark.parametrize(("change", "reason"), [
    ({"concept_names": ["c0", "c0"]}, "both named"), ({"points": ["x0", 1]}, "must be a string"),
    ({"sets": [[0], [2]]}, "a member of a set"), ({"sets": [[0], [-1]]}, "a member of a set"),
    ({"sets": []}, "there are no sets"),
])  # fmt: skip
def test_a_certificate_with_unsound_sets_is_not_verified(change, reason):
    honest = tv.dimension([[1, 0], [0, 1]], "VC").certificate | {"class": {"points": ["x0", "x1"], "sets": [[0], [1]]}}
    assert tv.check(honest)
    verdict = tv.check(honest | {"class": honest["class"] | change})
    assert verdict.verified is False and reason in verdict.reason
