"""The parts of the search that only find or rearrange witnesses, and the solver process that is kept."""

import os
from itertools import product

import brute_force
import pytest

import tlverify as tv
from tlverify.checker.core.table import Domain
from tlverify.checker.measures import DEFINITIONS, named
from tlverify.checker.measures.relations import implied_lower
from tlverify.measures import DIMENSIONS, method_of
from tlverify.proving.prover import Prover
from tlverify.proving.schedule import settle
from tlverify.runtime.budget import Budget
from tlverify.runtime.errors import Stopped
from tlverify.runtime.subprocesses import isolated, keeping_solver
from tlverify.search import branching_trees, littlestone
from tlverify.search.littlestone import LittlestoneSearch

F = tv.families


def size_of(table, measure, found):
    return measure.witnessed(table, method_of(measure).write_witness(table, found), int)


@pytest.mark.parametrize("depth", [None, 4])
@pytest.mark.parametrize("seed", range(20))
def test_a_beam_finds_a_tree_exactly_when_a_small_class_has_one(seed, depth, monkeypatch):
    monkeypatch.setattr(branching_trees, "MOST_ROUNDS", 9)
    made = F.ragged(30 + seed, 5, seed)
    value = brute_force.branching(made.rows, 5 if depth is None else depth)
    measure = named("B") if depth is None else DEFINITIONS["B_T"](depth=depth)
    beams = branching_trees.Beams(made._table, measure)
    assert size_of(made._table, measure, beams.attempt(value, Budget())) == value
    assert beams.attempt(value + 1, Budget()) is None


@pytest.mark.parametrize("concept_class", [
    F.thresholds(20), F.torus54(), F.hexagon(), F.warmuth(), F.argmax(5, 3), F.ball(6, 2), F.uniform(40, 5, 3, 1),
], ids=str)  # fmt: skip
def test_one_witness_gives_every_lower_bound_that_the_relations_promise(concept_class):
    names = [name for name in DIMENSIONS if name != "VC" or concept_class.is_binary]
    for source in map(named, names):
        prover = Prover(concept_class, "auto", certify=True)
        settle(prover, [source], Budget())
        for target in map(named, names):
            promised = implied_lower(target.name, source.name, prover.lower(source), concept_class._table.domain)
            assert prover.certified(target, ">=").value >= promised, (source, target)


def test_what_a_chain_promises():
    for length, classes in product(range(70), (Domain.TOTAL, Domain.BINARY)):
        assert implied_lower("B", "NT", length, classes) == (length + 1).bit_length() - 1
        assert implied_lower("NT", "B", length, classes) == 0


@pytest.mark.parametrize("seed", range(10))
def test_sorting_the_concepts_changes_no_answer(seed, monkeypatch):
    monkeypatch.setattr(littlestone, "FEWEST_CONCEPTS_TO_SORT", 2)
    made = F.uniform(150, 6, 2 + seed % 3, seed)
    search = LittlestoneSearch(made._table, loss=False, keep_strategy=False)
    cell = made._table.columns[0].mask(0)
    value = brute_force.DEFINITIONS["L"]([row for row in made.rows if row[0] == made.rows[0][0]])
    assert search.reaches(cell, value, Budget()) and not search.reaches(cell, value + 1, Budget())
    assert tv.dimension(made, "L") == brute_force.DEFINITIONS["L"](made.rows)


def test_one_solver_process_serves_many_questions_and_then_ends():
    import psutil

    with keeping_solver():
        first = isolated(os.getpid, (), Budget())
        assert isolated(os.getpid, (), Budget()) == first
        with pytest.raises(Stopped):
            isolated(os._exit, (1,), Budget())
        second = isolated(os.getpid, (), Budget())
    assert second != first and not psutil.pid_exists(second)
