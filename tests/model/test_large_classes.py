"""The quick ways that keep a large class within a time limit give what the plain ways give."""

import json
import random
import tracemalloc
from fractions import Fraction
from itertools import product

import pytest

import tlverify as tv
from tlverify.checker.core.table import Table
from tlverify.estimates import rademacher
from tlverify.proving import ledger, prover
from tlverify.runtime.budget import Budget
from tlverify.runtime.errors import OutOfTime
from tlverify.tables import json_rows


def random_sets(r, count, points):
    return tv.ConceptClass.from_sets([r.sample(range(points), r.randint(0, points)) for _ in range(count)])


@pytest.mark.parametrize("labels", [[0, 1], [0, 10, -200], ["é", 'a"\0', [1, 2], 0.5, True], ["long" * 9, 1]])
@pytest.mark.parametrize("points", [4, 12])
def test_rows_are_written_as_json_would_write_them(labels, points, monkeypatch):
    monkeypatch.setattr(json_rows, "FEWEST_ROWS", 3)
    monkeypatch.setattr(json_rows, "FEWEST_ROWS_A_BLOCK", 3)
    monkeypatch.setattr(json_rows, "BLOCK_BYTES", 200)
    r = random.Random(0)
    rows = [r.choices(labels, k=points) for _ in range(40)]
    assert tv.ConceptClass(rows)._rows_text.text == json.dumps(rows, separators=(",", ":")).encode()


@pytest.mark.parametrize("seed", range(20))
def test_a_sparse_table_has_the_twins_and_codes_of_a_dense_one(seed):
    r = random.Random(seed)
    sparse = random_sets(r, r.randint(2, 6), 12)._table
    rows = [[int(concept in column.ones) for column in sparse.columns] for concept in range(sparse.size)]
    dense = Table.of_rows(rows)
    assert sparse.essential == dense.essential
    for first, second in zip(sparse.columns, dense.columns):
        assert [first.code(concept) for concept in range(sparse.size)] == list(second.codes)


@pytest.mark.parametrize("seed", range(5))
def test_rademacher_complexity_from_the_members_alone(seed, monkeypatch):
    monkeypatch.setattr(rademacher, "MOST_CELLS_TO_MERGE", 0)
    sets = random_sets(random.Random(seed), 7, 5)
    signs = list(product((-1, 1), repeat=len(sets.points)))
    total = sum(max(sum(map(int.__mul__, signing, row)) for row in sets.rows) for signing in signs)
    assert tv.rademacher(sets).exact == Fraction(total, len(signs) * len(sets.points))


@pytest.mark.slow
def test_rademacher_complexity_of_a_graph_needs_no_matrix():
    size = 10_000
    cycle = tv.ConceptClass.from_sets([[x, (x + 1) % size] for x in range(size)])
    tracemalloc.start()
    try:
        estimate = tv.rademacher(cycle, trials=3)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert estimate.trials == 3 and peak < size * size // 2


def test_a_class_too_large_to_read_again_is_still_certified(monkeypatch):
    monkeypatch.setattr(ledger, "MOST_CELLS_READ_AGAIN", 0)
    results = tv.dimensions(tv.families.hexagon())
    assert results.certified and tv.check(results, claim="N=1, DS=2")


def test_a_witness_that_is_slow_to_check_counts_only_if_checked_in_time(monkeypatch):
    def too_slow(self, table, witness, tick):
        raise OutOfTime

    monkeypatch.setattr(prover, "NO_TIME", 0)
    monkeypatch.setattr(prover, "_seconds_to_check", lambda table, found: 10)
    asking = prover.Prover(tv.families.cube(3), "auto", certify=True)
    littlestone = tv.dimension(tv.families.cube(1), "L")._measure
    monkeypatch.setattr(type(littlestone), "size_of_witness", too_slow)
    with pytest.raises(OutOfTime):
        asking.ask(littlestone, 3, Budget(60))
    assert asking.lower(littlestone) == 0


@pytest.mark.parametrize("name", ["VC", "L", "B", "NT"])
def test_no_search_lays_out_its_arrays_once_time_is_up(name):
    class Brief(Budget):
        ticks = 0

        def tick(self):
            self.ticks += 1
            if self.ticks > 50:
                raise OutOfTime

    cycle = tv.ConceptClass.from_sets([[x, (x + 1) % 999, (x + 2) % 999] for x in range(999)])
    asking = prover.Prover(cycle, "search", certify=True)
    with pytest.raises(OutOfTime):
        asking.ask(tv.dimension([[0]], name)._measure, 2, Brief())
    assert sum(bool(column._masks) or "_codes" in vars(column) for column in cycle._table.columns) <= 50


def test_a_search_that_fills_memory_leaves_room_to_check_what_it_reached(monkeypatch):
    monkeypatch.setattr(ledger, "MOST_CELLS_READ_AGAIN", 0)
    monkeypatch.setattr("tlverify.checker.core.column.MAX_EXPANDED_BYTES", 20_000)
    cycle = tv.ConceptClass.from_sets([[x, (x + 1) % 999, (x + 2) % 999] for x in range(999)])
    result = tv.dimension(cycle, "NT")
    assert result.stopped == "memory ran out" and result.lower >= 1 and result.lower_certified


def test_a_graph_may_declare_far_more_vertices_than_its_edges_touch(read):
    graph = read("path.edges", "p edge 20000 2\ne 1 2\ne 2 3\n")
    assert len(graph) == len(graph.points) == 20_000
    assert tv.dimension(graph, "VC") == 2  # the ends of the path; an isolated vertex gives the fourth pattern
