"""The list and pattern dimensions, and the dimensions of partial classes, against brute force."""

from itertools import permutations, product

import brute_force
import brute_force_further as further
import pytest
from samples import MORE_VALUES

import tlverify as tv
from tlverify.checker.measures.relations import implied_upper

TEACHING = {"TD", "RTD", "NCTD", "compress", "unlabeled"}  # test_teaching.py has those
ENGINES = ["auto", "search", "sat", "cpsat"]


def certified_values(concept_class, names, engine):
    results = tv.dimensions(concept_class, names, engine=engine)
    assert results.certified and tv.check(results.certificate, instance=concept_class)
    return {name: result.value for name, result in results.items()}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("entry", MORE_VALUES, ids=lambda entry: entry["name"])
def test_every_listed_value_is_certified(entry, engine):
    expected = {name: value for name, value in entry["dimensions"].items() if name not in TEACHING}
    assert certified_values(tv.ConceptClass(entry["concepts"], undefined=None), list(expected), engine) == expected


@pytest.mark.parametrize("seed", range(80))
def test_each_engine_agrees_with_brute_force(seed):
    rows = further.random_class(seed)
    expected = further.all_values(rows, list_sizes=(1, 2, 3))
    for engine in ("auto", ENGINES[1 + seed // 2 % 3]):
        assert certified_values(tv.ConceptClass(rows, undefined=None), list(expected), engine) == expected


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("engine", ["search", "sat"])
def test_deeper_trees_agree_with_brute_force(seed, engine):
    rows = tv.families.uniform(70, 5, 3, seed).rows
    for i in range(seed % 2 * 25):
        rows[i * 7 % len(rows)][i % 5] = None
    expected = {f"{name}@2": define(rows, 2) for name, define in further.WITH_LISTS.items()}
    assert certified_values(tv.ConceptClass(rows, undefined=None), list(expected), engine) == expected


@pytest.mark.parametrize("seed", range(200))
def test_no_relation_is_broken(seed):
    rows = further.random_class(seed, concepts=16)
    table, values = tv.ConceptClass(rows, undefined=None)._table, further.all_values(rows, list_sizes=(1, 2, 3))
    if not table.partial:
        values |= brute_force.all_dimensions(rows)
    for source, target in permutations(values, 2):
        bound = implied_upper(target, source, values[source], table.domain)
        assert bound is None or values[target] <= bound, (source, target)


def test_a_list_of_one_label_is_the_dimension_itself():
    results = tv.dimensions(tv.families.cube(2, 3), "littlestone@1, ds @ 2, B@02")
    assert {name: result.value for name, result in results.items()} == {"L": 2, "DS@2": 2, "B@2": 2}
    assert results["Ldim@1"].value == 2


@pytest.mark.parametrize(
    ("name", "message"),
    [("G@2", "no version for lists"), ("L@0", "whole number from 1"), ("L@k", "like L@2"), ("L@", "like L@2")],
)
def test_a_list_size_must_make_sense(name, message):
    for ask in (lambda: tv.dimension([[0], [1]], name), lambda: tv.decide([[0], [1]], f"{name}>=1")):
        with pytest.raises(tv.InputError, match=message):
            ask()


def test_a_huge_list_needs_no_work():
    assert tv.dimension(tv.families.cube(3), "L@999999999") == 0


@pytest.mark.parametrize("rows", [[[0], [2]], [[True], [False]], [["0"], ["1"]]])
@pytest.mark.parametrize("name", ["TH", "DVC"])
def test_thresholds_and_the_dual_need_zeros_and_ones(rows, name):
    with pytest.raises(tv.InputError, match=f"{name} is defined only where every label is the number 0 or 1"):
        tv.dimension(rows, name)


@pytest.mark.parametrize("engine", ENGINES)
def test_twins_and_constant_points_count_where_labels_matter(engine):
    # The points are constant or twins, yet they show all four patterns of the two concepts.
    assert certified_values([[0, 1, 0, 1], [0, 1, 1, 0]], "DVC", engine) == {"DVC": 2}
    # The first two points are twins, and only the second of them is in a staircase.
    assert certified_values([[1, 0, 0], [0, 1, 0], [0, 1, 1]], "TH", engine) == {"TH": 2}


PARTIAL = tv.ConceptClass([[0, "*"], [1, 0], [1, 1], ["*", 0]], undefined="*")


@pytest.mark.parametrize("name", ["SG", "NT"])
def test_what_is_not_proved_for_a_partial_class_refuses_it_by_name(name):
    with pytest.raises(tv.InputError, match=f"{name} is defined only where .* undefined cells"):
        tv.dimension(PARTIAL, name)


@pytest.mark.parametrize(("limit", "name"), [({"depth": 1}, "B_T"), ({"sequence": ["x0"]}, "B_seq")])
def test_a_restricted_tree_refuses_a_partial_class(limit, name):
    with pytest.raises(tv.InputError, match=f"{name} is defined only where"):
        tv.decide(PARTIAL, "B>=1", **limit)


def test_all_means_those_that_a_partial_class_has():
    assert list(tv.dimensions(PARTIAL, "all")) == ["VC", "N", "DS", "G", "D", "B", "L"]


def test_two_partial_concepts_need_not_branch():
    assert {
        result.value for result in tv.dimensions(tv.ConceptClass([[0, None], [None, 1]], undefined=None)).values()
    } == {0}


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("name", ["N@2", "DS@2", "D@2", "B@2", "L@2", "STAR", "ELUDER", "G", "B"])
def test_another_solvers_model_is_read_back(name, plain):
    from pysat.solvers import Solver

    rows = [*tv.families.cube(2, 3).rows, [0, None]]
    concept_class = tv.ConceptClass(rows, undefined=None)
    for size in (2, 3):
        encoding = tv.encode(concept_class, f"{name}>={size}", plain=plain)
        with Solver(bootstrap_with=[clause for clause in encoding.clauses if clause]) as solver:
            assert ([] not in encoding.clauses and solver.solve()) == (size == 2)
            if size == 2:
                assert len(set(encoding.variables.values())) == len(encoding.variables)
                assert tv.decide(concept_class, f"{name}>=2", model=solver.get_model(), plain=plain)


@pytest.mark.parametrize(
    ("source", "target"), [("G", "STAR"), ("N", "ELUDER"), ("NT", "ELUDER"), ("STAR", "ELUDER"), ("TH", "ELUDER")]
)
@pytest.mark.parametrize("seed", range(0, 24, 2))
def test_a_witness_is_carried_up_to_a_star_or_an_eluder_sequence(source, target, seed):
    from tlverify.checker.measures import named
    from tlverify.proving.prover import Prover
    from tlverify.proving.schedule import settle
    from tlverify.runtime.budget import Budget

    prover = Prover(tv.families.uniform(14, 5, 2 if source == "TH" else 2 + seed % 3, seed), "auto", certify=True)
    settle(prover, [named(source)], Budget())
    assert prover.certified(named(target), ">=").value >= prover.lower(named(source))


@pytest.mark.parametrize("seed", range(0, 60, 2))
def test_the_mistakes_with_lists_are_those_of_the_game(seed):
    rows, k = further.random_class(seed, concepts=40), 2 + seed // 2 % 2
    horizons = range(len(rows[0]) + 2)
    table = tv.mistakes(rows, horizons, list_size=k, engine=ENGINES[seed // 2 % 4])
    for horizon, row in zip(horizons, table):
        played = product(range(len(rows[0])), repeat=horizon)
        assert row.deterministic == max(further.list_mistakes(rows, sequence, k) for sequence in played)
        on_its_sequence = tv.mistakes(rows, sequence=row.sequence, list_size=k) if horizon else row
        assert on_its_sequence.deterministic == row.deterministic and on_its_sequence.certified
    assert table.certified and tv.check(table.certificate) and tv.check(on_its_sequence.certificate)


# Each concept has its own first label or shares it with two more, and each such three part at a point of their own.
NEEDS_FOUR_LEVELS = [[a, *(b if x == a else 0 for x in range(3))] for a in range(3) for b in range(3)]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_depth_limits_the_tree_with_lists(engine):
    answers = [tv.decide(NEEDS_FOUR_LEVELS, "B@2>=2", depth=depth, engine=engine) for depth in (2, 3, 4)]
    assert [answer.answer for answer in answers] == [False, False, True]
    assert all(answer.certified and tv.check(answer.certificate) for answer in answers)


def test_the_command_gives_the_mistakes_with_lists(cli):
    tv.ConceptClass(NEEDS_FOUR_LEVELS).save("class.json")
    found = cli("mistakes", "class.json", "--list", 2, "--horizon", "3..4", "--json", "--certificate", "c.json").json
    assert [(row["deterministic"], row["list_size"]) for row in found["horizons"]] == [(1, 2), (2, 2)]
    assert cli("check", "c.json", "--json").json["proved"] == ["B_T@2 = 1 at depth 3", "B_T@2 = 2 at depth 4"]
    assert "D@2 = 1 and B@2 = 2" in cli("mistakes", "class.json", "--list", 2).out
    assert cli("mistakes", "class.json", "--list", 2, "--sequence", "x0,x1,x2,x3", "--certificate", "s.json").code == 0
    assert "B@2 ≥ 2" in cli("draw", "s.json").out and "B_T@2 ≥ 2" in cli("draw", "c.json").out
