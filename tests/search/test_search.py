"""Each pruning rule, in the search and in the checker's enumerations, against the definitions."""

import random
from itertools import permutations

import brute_force
import pytest
from kernel_modes import interpret_kernels, require_compiled_kernels

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner, members
from tlverify.checker.facts import Facts
from tlverify.checker.measures import named
from tlverify.checker.refuters.tally import Tally, flag
from tlverify.measures import method_of
from tlverify.runtime.budget import Budget, budget_for
from tlverify.search import case_split, littlestone
from tlverify.search.questions import Found, Question
from tlverify.search.workspace import Workspace

F = tv.families


@pytest.fixture(params=["interpreted", "compiled", "split"])
def mode(request, monkeypatch):
    """`split` also forces every question into cases, with whatever symmetries there are."""
    if request.param == "interpreted":
        interpret_kernels(monkeypatch)
    elif request.param == "compiled":
        require_compiled_kernels()
    monkeypatch.setattr(case_split, "QUICK_SECONDS", 0 if request.param == "split" else 1e6)
    monkeypatch.setattr(littlestone, "SECONDS_WITHOUT_SYMMETRY", 0 if request.param == "split" else 1e6)


def answer(workspace, name, size, budget=None):
    return method_of(named(name)).search(workspace, size, budget or Budget())


def checked_size(table, name, found):
    witness = method_of(named(name)).write_witness(table, found)
    return named(name).witnessed(table, witness, int)


def walk_finds(table, name, size):
    walk = case_split.walk_of(Question(table, named(name), size), int)
    return walk.finds((), walk.points, int)


def proves(rows, name, value):
    """Asks the search on both sides of the value, and has each answer checked. Returns the upper evidence."""
    table = tv.ConceptClass(rows)._table
    workspace = Workspace(table, certify=True)
    if value:
        assert checked_size(table, name, answer(workspace, name, value)) == value
    if value == named(name).counting_bounds(table)[1]:
        return None
    outcome = answer(workspace, name, value + 1)
    assert not isinstance(outcome, Found)
    Facts(table).admit({"dimension": name, "relation": "<=", "bound": value, "evidence": outcome.evidence}, Runner())
    return outcome.evidence


def varied_class(seed):
    """Large enough for several words of concepts and for points with more labels than lanes."""
    r = random.Random(seed)
    widths = [2] * 5 if seed % 4 == 0 else [r.choice([2, 3, 4, 5, 9, 12, 70]) for _ in range(4)]
    weights = [[r.random() ** 3 + 0.01 for _ in range(k)] for k in widths]
    return [[r.choices(range(len(w)), w)[0] for w in weights] for _ in range(r.choice([12, 30, 70, 200]))]


def symmetric_class(seed):
    """Closed under turning the points."""
    r = random.Random(seed)
    n, k = r.choice([(5, 2), (6, 2), (4, 3), (5, 3)])
    bases = [[r.randrange(k) for _ in range(n)] for _ in range(r.randint(2, 5))]
    return [base[i:] + base[:i] for base in bases for i in range(n)]


@pytest.fixture(scope="module", params=[(make, seed) for make in (varied_class, symmetric_class) for seed in range(16)])
def solved(request):
    make, seed = request.param
    rows = [list(row) for row in dict.fromkeys(map(tuple, make(seed)))]
    names = ["N", "DS", "G", "D", "B", "L", "NT"] + ["SG"] * (len(rows) <= 30 and max(map(max, rows)) < 9)
    return rows, {name: brute_force.DEFINITIONS[name](rows) for name in names}


def test_search_matches_the_definitions(solved, mode):
    rows, values = solved
    for name, value in values.items():
        proves(rows, name, value)


def test_the_checkers_enumerations_miss_no_witness(solved):
    rows, values = solved
    table = tv.ConceptClass(rows)._table
    for name in ("N", "DS", "G", "D", "B", "NT"):
        for size in range(1, values[name] + 2):
            assert walk_finds(table, name, size) == (size <= values[name]), (name, size)


@pytest.mark.parametrize("seed", range(8))
def test_planted_witnesses_are_found_among_many_concepts(seed, mode):
    """A cube of six points is hidden among rows with at most two ones, which alone have VC 2."""
    r = random.Random(seed)
    rows = F.ball(14, 2).rows
    hidden = r.sample(range(14), 6)
    rows += [[pattern[hidden.index(x)] if x in hidden else 0 for x in range(14)] for pattern in F.cube(6).rows]
    r.shuffle(rows)
    for name in ("VC", "D"):
        proves(rows, name, 6)
        assert walk_finds(tv.ConceptClass(rows)._table, name, 6)


@pytest.mark.parametrize("mode", ["split"], indirect=True)
@pytest.mark.parametrize(("concept_class", "name", "published"), [
    (F.squares(41), "VC", 4), (F.squares(101), "VC", 5), (F.orders(7), "L", 11),
])  # fmt: skip
def test_symmetries_are_found_and_shorten_the_evidence(concept_class, name, published, mode, monkeypatch):
    """Each value is below its counting bound, so there is something to refute."""
    monkeypatch.setattr("tlverify.search.case_split.SYMMETRY_SECONDS", 1e6)  # or a busy machine would find none in time
    rows = F.shuffled(concept_class, 3).rows
    evidence = proves(rows, name, published)
    assert evidence["symmetries"]
    if name == "L":
        assert evidence["images"]
    else:
        assert len(evidence["cases"]) == 1  # the shifts take any point to any other
    unaided = {key: value for key, value in evidence.items() if key not in ("symmetries", "images")}
    with pytest.raises(Rejected):
        named(name).refute(tv.ConceptClass(rows)._table, published, unaided, Runner())


@pytest.mark.parametrize("seed", range(10))
def test_tally_counts_as_defined(seed):
    r = random.Random(seed)
    table = tv.ConceptClass([[r.randrange(k) for k in (2, 3, 8, 9, 30, 400)] for _ in range(600)])._table
    for size, least in permutations([1, 2, 3, 16, 127, 128, 129, 300], 2):
        cell = sum(1 << c for c in r.sample(range(table.size), size))
        reached = [
            sum(sum(column.code(c) == code for c in members(cell)) >= least for code in column.heavy(least))
            for column in table.columns[:5]
        ]
        expected = tuple(sum(flag(x) for x, count in enumerate(reached) if count > more) for more in (0, 1))
        assert Tally(table, list(range(5)), least).points(cell) == expected


def test_witnesses_found_in_a_sample_hold_in_the_whole_class(monkeypatch):
    monkeypatch.setattr("tlverify.search.workspace.LEAST_CONCEPTS", 1)
    table = F.shuffled(F.cube(7, 3), 1)._table
    for name in ("N", "DS", "G", "D", "B", "L", "SG", "NT"):
        workspace = Workspace(table, certify=True)
        found = answer(workspace, name, 3)
        assert workspace._samples and checked_size(table, name, found) == 3


@pytest.mark.parametrize("mode", ["split"], indirect=True)
def test_one_journal_keeps_the_cases_of_two_tables_apart(mode):
    with budget_for() as budget:
        for rows, holds in ((F.ball(6, 2).rows, False), (F.cube(6).rows, True)):
            workspace = Workspace(tv.ConceptClass(rows)._table, certify=True)
            assert isinstance(answer(workspace, "VC", 3, budget), Found) == holds


@pytest.mark.slow
def test_a_tiny_memo_changes_no_answer(monkeypatch):
    monkeypatch.setattr(littlestone, "MEMO_ENTRIES", (3, 3, 3))
    proves(F.orders(7).rows, "L", 11)


def test_a_strategy_too_large_to_keep_gives_way_to_cases(monkeypatch):
    monkeypatch.setattr(littlestone, "HEAP_WORDS", 8)
    result = tv.dimension(F.orders(7), "L")
    assert (result.value, result.upper_proof) == (11, "case analysis")
    assert tv.check(result.certificate).claims == ["L >= 11", "L <= 11"]
