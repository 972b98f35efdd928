"""Ranks, chain states, neighbourhoods and strategies prove true bounds and no false ones."""

import json
from itertools import product
from random import Random

import brute_force
import pytest

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner, members
from tlverify.checker.facts import Facts
from tlverify.checker.measures import named
from tlverify.measures import DIMENSIONS, method_of
from tlverify.runtime.budget import Budget
from tlverify.search import cubes, littlestone
from tlverify.search.littlestone import LittlestoneSearch
from tlverify.search.questions import Found

F = tv.families


def accepts(table, name, bound, evidence):
    claim = {"dimension": name, "relation": "<=", "bound": bound, "evidence": json.loads(json.dumps(evidence))}
    try:
        Facts(table).admit(claim, Runner())
    except Rejected:
        return False
    return True


def small_class(seed, labels=(2, 2, 3, 4)):
    r = Random(seed)
    made = F.uniform(r.randint(5, 16), r.randint(3, 6), r.choice(labels), seed)
    return made.rows, made._table


def affine_class(r, prime, rank, points):
    """A part of an affine space of this rank."""
    origin, *basis = ([r.randrange(prime) for _ in range(points)] for _ in range(rank + 1))
    space = [
        [(origin[x] + sum(a * vector[x] for a, vector in zip(factors, basis))) % prime for x in range(points)]
        for factors in product(range(prime), repeat=rank)
    ]
    return tv.ConceptClass(r.sample(space, min(len(space), 14)))


@pytest.mark.parametrize("seed", range(40))
def test_no_numbering_of_the_labels_gives_a_false_rank(seed):
    r = Random(seed)
    prime, rank = r.choice([(2, 3), (3, 2), (5, 2), (2, 2)])
    made = affine_class(r, prime, rank, 5)
    table, values = made._table, brute_force.all_dimensions(made.rows)
    columns = [table.columns[x] for x in table.essential]
    honest = {"kind": "rank", "prime": prime, "numbers": [column.labels for column in columns]}
    forged = [honest]
    for modulus in (2, 3, 4, 5, 6, 7) * 3:
        numbers = [[r.randrange(modulus) for _ in column.labels] for column in columns]
        forged.append({"kind": "rank", "prime": modulus, "numbers": numbers})
    for name, value in values.items():
        assert not any(accepts(table, name, value - 1, evidence) for evidence in forged), name
    if rank < named("NT").counting_bounds(table)[1]:
        assert accepts(table, "NT", rank, honest)


@pytest.mark.parametrize("change", [
    {"prime": 4}, {"prime": 1}, {"numbers": [[0, 0]] * 7}, {"numbers": [[0, 2]] * 7}, {"numbers": [[0, 1]] * 6},
    {"numbers": [[0, 1, 1]] * 7}, {"more": 1},
])  # fmt: skip
def test_a_rank_needs_a_prime_and_a_number_for_each_label(change):
    table, honest = F.parities(3)._table, {"kind": "rank", "prime": 2, "numbers": [[0, 1]] * 7}
    assert accepts(table, "NT", 3, honest) and not accepts(table, "NT", 3, honest | change)


@pytest.mark.parametrize(("concept_class", "rank"), [(F.parities(7), 7), (F.polynomials(7, 2), 3)], ids=str)
def test_a_linear_class_is_bounded_by_its_rank(concept_class, rank):
    result = tv.dimension(F.shuffled(concept_class, 1), "NT")
    assert result == rank and result.upper_proof.startswith("rank") and tv.check(result)


@pytest.mark.parametrize("seed", range(60))
def test_no_states_bound_a_chain_falsely(seed):
    rows, table = small_class(seed)
    value = brute_force.DEFINITIONS["NT"](rows)
    for bound in range(named("NT").counting_bounds(table)[1]):
        for states in ([], [[bound, [], []]]):
            assert accepts(table, "NT", bound, {"kind": "chain-states", "states": states}) == (bound >= value)


@pytest.mark.parametrize("seed", range(80))
def test_neighbourhoods_hold_every_shattered_set(seed):
    r = Random(seed)
    points, most = r.randint(3, 9), r.choice([2, 3, 9])
    sets = [r.sample(range(points), r.randint(seed % 2, min(most, points))) for _ in range(r.randint(4, 40))]
    sparse = tv.ConceptClass.from_sets(sets, range(points))
    value, measure = brute_force.DEFINITIONS["N"](sparse.rows), named("VC")
    for table in (sparse._table, tv.ConceptClass(sparse.rows)._table):
        for bound in range(measure.counting_bounds(table)[1]):
            assert accepts(table, "VC", bound, {"kind": "neighbourhoods"}) == (bound >= value)
    for size in range(2, measure.counting_bounds(sparse._table)[1] + 1):
        outcome = cubes.search_neighbourhoods(sparse._table, size, Budget())
        assert isinstance(outcome, Found) == (size <= value)
        if size <= value:
            assert (
                measure.witnessed(sparse._table, method_of(measure).write_witness(sparse._table, outcome), int) == size
            )


def test_a_large_sparse_class_is_searched_by_neighbourhoods():
    """The closed neighbourhoods of a cycle are arcs of three points, which shatter two points and no more."""
    cycle = tv.ConceptClass.from_sets([[x, (x + 1) % 3000, (x + 2) % 3000] for x in range(3000)])
    assert tv.dimension(cycle, "VC") == 2
    result = tv.dimension(F.mesh(35, 1), "VC")
    assert "neighbourhood" in result.upper_proof and tv.check(result)


def test_no_other_dimension_takes_this_evidence():
    table = F.thresholds(7)._table
    assert [name for name in DIMENSIONS if accepts(table, name, 2, {"kind": "neighbourhoods"})] == ["VC"]


@pytest.mark.parametrize("seed", range(40))
def test_no_strategy_closes_a_case_of_b_falsely(seed):
    made = F.ragged(17 + seed, 5 + seed % 2, seed) if seed % 2 else F.sparse(20 + seed, 6, 3, 30, seed)
    table, value = made._table, brute_force.DEFINITIONS["B"](made.rows)
    for bound in range(named("B").counting_bounds(table)[1]):
        evidence = {"kind": "cases", "cases": None, "strategy": {"kind": "strategy", "states": [[bound]]}}
        assert accepts(table, "B", bound, evidence) == (bound >= value)


@pytest.mark.parametrize("name", ["L", "SG"])
def test_a_long_strategy_gives_way_to_cases(name, monkeypatch):
    made = F.argmax(7, 3)
    short = tv.dimension(made, name, engine="search")
    monkeypatch.setattr(littlestone, "MOST_REPLIES", -1)
    long = tv.dimension(made, name, engine="search")
    assert short == long == brute_force.DEFINITIONS[name](made.rows) and tv.check(long)
    assert "strategy" in short.upper_proof and long.upper_proof == "case analysis"


@pytest.mark.parametrize("seed", range(30))
def test_a_strategy_may_leave_out_an_answer_only_within_a_cheap_one(seed):
    """Intervals and thresholds have many nested answers. Every state that the search keeps is then needed or true."""
    r = Random(seed)
    made = tv.ConceptClass(r.sample(F.intervals(9).rows, r.randint(17, 46)))
    table, value = made._table, brute_force.DEFINITIONS["L"](made.rows)
    search = LittlestoneSearch(table, loss=False, keep_strategy=True)
    if value < named("L").counting_bounds(table)[1]:
        assert accepts(table, "L", value, search.answer(value + 1, Budget()).evidence)
    true_states = [[value - 1]]
    for x, side in product(table.essential, (0, 1)):
        part = table.columns[x].mask(0) ^ (0 if side else table.everyone)
        if brute_force.DEFINITIONS["L"]([made.rows[c] for c in members(part)]) <= value - 2:
            true_states.append([value - 2, x, 0, side])
            state = search.strategy_against(part, value - 1, Budget()) if part.bit_count() >> (value - 1) else None
            below = littlestone.strategy_evidence(state, [], int)["states"] if state else []
            true_states += [[mistakes, x, 0, side, *path] for mistakes, *path in below]
    assert not accepts(table, "L", value - 1, {"kind": "strategy", "states": true_states})
