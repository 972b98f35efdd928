"""The quick table of a set system is the checker's plain one."""

import pickle
import random

import pytest

from tlverify.tables import Table
from tlverify.tables.sparse import SetTable, as_members, neighbours_of

FIELDS = "size everyone points row_names concepts given_names weights essential most_labels binary domain"


def seen(table):
    columns = [(c.counts, c.labels, list(c.codes), c.mask(0), c.partition()) for c in table.columns]
    names = [*map(table.concept, table.row_names), *map(table.point, table.points)]
    return [getattr(table, field) for field in FIELDS.split()], list(table.row_concepts), columns, names


@pytest.mark.parametrize("stem", ["v", "e\u0301"])
def test_random_set_systems_and_graphs(stem):
    rng = random.Random(stem)
    for _ in range(200):
        n, closed = rng.randint(1, 6), rng.random() < 0.5
        names = [f"{stem}{x}" for x in range(n)]
        sets = [rng.choices(range(n), k=rng.randint(0, n)) for _ in range(rng.randint(1, 6))]
        assert seen(SetTable(list(map(as_members, sets)), n, None, names, None)) == seen(
            Table.of_sets(sets, n, None, names)
        )
        ends = rng.choices(range(n), k=2 * rng.randint(0, 6))
        edges = {frozenset(pair) for pair in zip(ends[::2], ends[1::2])}
        around = [[v for v in range(n) if {u, v} in edges or (closed and u == v)] for u in range(n)]
        graph = SetTable(neighbours_of(n, ends, closed), n, names, names, None)
        assert seen(pickle.loads(pickle.dumps(graph))) == seen(Table.of_sets(around, n, names, names))
