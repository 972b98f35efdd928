"""The search over columns against the definitions and the SAT formula, and its checker against forgers."""

import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations, permutations, product
from random import Random

import brute_force
import pytest

from tlverify.checker.absence import columns as column_reader
from tlverify.checker.absence.columns import (
    ColumnSets,
    column_cases,
    forbidden_witness,
    is_column_case_refuted,
    is_symmetry,
    required_splits,
    splits_of,
)
from tlverify.checker.absence.scope import Scope
from tlverify.checker.absence.subclaims import Subclaim
from tlverify.checker.core.base import Rejected, TooLarge, Unreadable, members, never_stop
from tlverify.runtime.budget import Budget, Resources, budget_for
from tlverify.runtime.errors import OutOfTime
from tlverify.synthesis.cegar import CegarSearch
from tlverify.synthesis.columns import positions
from tlverify.synthesis.columns import search as column_search
from tlverify.synthesis.columns.positions import symmetries_of
from tlverify.synthesis.columns.search import ColumnSearch
from tlverify.synthesis.columns.witnesses import applies, prohibitions

BY_DEFINITION = {
    "VC": brute_force.vc,
    "N": brute_force.natarajan,
    "DS": brute_force.ds,
    "G": brute_force.graph,
    "D": brute_force.level_littlestone,
    "B": brute_force.branching,
    "L": brute_force.littlestone,
    "SG": brute_force.sequential_graph,
    "NT": brute_force.threshold,
}


def binary(lower, upper, **limits):
    return Subclaim(lower, upper, Scope(labels=2, **limits))


def settled(subclaim, kind=ColumnSearch, budget=None, seed=0, certify=True):
    search = kind(subclaim, certify, seed)
    while not search.finished:
        search.advance(budget or Budget())
    return search


def accepts(subclaim, proof):
    try:
        return all(is_column_case_refuted(case, never_stop) for case in column_cases(subclaim, proof))
    except (Rejected, TooLarge, Unreadable):
        return False


def lies_in(rows, subclaim):
    rows = sorted(set(map(tuple, rows)))
    above = all(BY_DEFINITION[name](rows) >= bound for name, bound in subclaim.lower.items())
    return above and all(BY_DEFINITION[name](rows) <= bound for name, bound in subclaim.upper.items())


def name_of(subclaim):
    return ",".join(
        [*(f"{n}>={k}" for n, k in subclaim.lower.items()), *(f"{n}<={k}" for n, k in subclaim.upper.items())]
    )


def proof_of(steps, forbidden=(), symmetries=()):
    return {"encoding": 1, "forbidden": list(forbidden), "symmetries": list(symmetries), "steps": steps}


def step(columns, need, strikes=(), images=()):
    return {"columns": columns, "need": list(need), "strikes": list(strikes), "images": list(images)}


# Takes a few dozen steps, with strikes and images.
BRANCHING_SUBCLAIM = binary({"L": 4}, {"STAR": 2, "NT": 5})


@cache
def branching_proof():
    return settled(BRANCHING_SUBCLAIM).evidence()["refutations"]


# The parts


def test_a_set_of_columns_holds_those_that_can_split_the_choices():
    random, sets = Random(0), ColumnSets(5)
    for _ in range(200):
        first, second = ([random.randrange(1, 32) for _ in range(random.randrange(3))] for _ in range(2))
        expected = [
            column
            for column in range(16)
            if any(
                all(rows & ones for rows in first) and all(rows & ~ones for rows in second)
                for ones in (column, 31 ^ column)
            )
        ]
        assert members(sets.splitting(first, second)) == expected


def test_splits_say_what_a_constraint_says():
    random = Random(1)
    for _ in range(300):
        constraint = [
            (random.randrange(5), random.randrange(5), random.random() < 0.6) for _ in range(random.randrange(6))
        ]
        columns = list(product((0, 1), repeat=5))
        meeting = [x for x in columns if all((x[a] == x[b]) == same for a, b, same in constraint)]
        if not meeting:
            with pytest.raises(Rejected, match="more than two labels"):
                splits_of(constraint)
            continue
        for first, second in splits_of(constraint):
            columns = [x for x in columns if len({x[c] for c in first} | {1 - x[c] for c in second}) == 1]
        assert columns == meeting


@pytest.mark.parametrize(
    ("lower", "order"), [({"L": 3}, 2**7), ({"VC": 3}, 2**3 * 6), ({"NT": 4}, 2), ({"L": 2, "NT": 3}, 2**3 * 2)]
)
def test_the_search_has_the_whole_group_of_a_witness(lower, order):
    subclaim = binary(lower, {})
    group = symmetries_of(subclaim, required_splits(subclaim)).tolist()
    assert len(set(map(tuple, group))) == len(group) == order
    assert all(is_symmetry(images, required_splits(subclaim)) for images in group)


# The answers


@cache
def four_concept_dimensions():
    """Of every binary class with at most four concepts."""
    found = set()
    for count in range(1, 8):
        for columns in combinations(range(1, 8), count):
            rows = sorted({tuple(column >> row & 1 for column in columns) for row in range(4)})
            found.add(tuple(BY_DEFINITION[name](rows) for name in BY_DEFINITION))
    return [dict(zip(BY_DEFINITION, values)) for values in found]


@pytest.mark.parametrize("name", BY_DEFINITION)
def test_witnesses_of_four_concepts_against_all_classes(name):
    for size, other, bound in product((1, 2, 3) if name == "NT" else (1, 2), BY_DEFINITION, range(4)):
        subclaim = binary({name: size}, {other: bound})
        search = settled(subclaim)
        exists = any(values[name] >= size and values[other] <= bound for values in four_concept_dimensions())
        assert search.refuted != exists, name_of(subclaim)
        assert lies_in(search.rows, subclaim) if exists else accepts(subclaim, search.evidence()["refutations"]), (
            name_of(subclaim)
        )


def random_subclaim(seed):
    random = Random(seed)
    lower = random.choice(
        [{"L": 3}, {"SG": 3}, {"NT": 5}, {"NT": 6}, {"VC": 2, "NT": 3}, {"L": 2, "NT": 4}, {"STAR": 3, "NT": 3}]
    )
    bounds = {"VC": (1, 2), "DS": (1, 2), "B": (2,), "L": (2,), "NT": (2, 3, 4), "STAR": (2, 3), "ELUDER": (3, 4)}
    names = random.sample([name for name in bounds if name not in lower], 2)
    return binary(lower, {name: random.choice(bounds[name]) for name in names})


@pytest.mark.parametrize("seed", range(28))
def test_agrees_with_the_formula(seed):
    subclaim = random_subclaim(seed)
    search = settled(subclaim, seed=seed)
    assert search.refuted == settled(subclaim, CegarSearch, certify=False).refuted
    if search.refuted:
        assert accepts(subclaim, json.loads(json.dumps(search.evidence()["refutations"])))
    else:
        known = [
            {name: k for name, k in side.items() if name in BY_DEFINITION} for side in (subclaim.lower, subclaim.upper)
        ]
        assert lies_in(search.rows, binary(*known))


@pytest.mark.parametrize(
    "subclaim",
    [
        binary({"L": 4}, {"B": 2}),  # proved in docs/atlas.md
        binary({"NT": 7}, {"L": 2}),  # log(NT + 1) <= B <= L
        binary({"NT": 15}, {"B": 3}),
        binary({"B": 3}, {"SG": 2}),
        binary({"VC": 4}, {"NT": 3}, concepts=20, points=3),
    ],
    ids=name_of,
)
def test_refutes_what_is_known_to_be_empty(subclaim):
    assert accepts(subclaim, settled(subclaim).evidence()["refutations"])


def test_the_lookahead_and_the_batches_only_save_time(monkeypatch):
    monkeypatch.setattr(positions.ColumnPosition, "_look_ahead", lambda *_: None)
    monkeypatch.setattr(column_search, "MAX_CHILDREN", 1)
    subclaim = binary({"L": 3}, {"NT": 2})
    assert accepts(subclaim, settled(subclaim).evidence()["refutations"])
    assert lies_in(settled(binary({"L": 3}, {"B": 2})).rows, binary({"L": 3}, {"B": 2}))


@pytest.mark.parametrize(
    "subclaim",
    [
        Subclaim({"L": 2}, {"B": 1}, Scope()),
        Subclaim({"L": 2}, {"B": 1}, Scope(labels=3)),
        binary({}, {"B": 1}),
        binary({"L": 5}, {"NT": 4}),
        binary({"L": 4, "NT": 4}, {"VC": 1}),
        binary({"L": 10**9}, {"NT": 4}),
        binary({"N@2": 1}, {"NT": 4}),
    ],
    ids=name_of,
)
def test_says_where_it_does_not_apply(subclaim):
    search = ColumnSearch(subclaim, True, 0)
    assert not applies(subclaim)
    assert search.finished and search.obstacle and not search.refuted
    with pytest.raises((Rejected, TooLarge)):
        column_cases(subclaim, branching_proof())


@pytest.mark.parametrize(
    "subclaim",
    [
        binary({"L": 3}, {"VC": 3}, concepts=7),
        binary({"L": 3}, {"VC": 3}, points=2),
        binary({"L": 2}, {"VC": 2}, concepts=4, points=2, cyclic=2),
        binary({"B": 3}, {"B": 2}),
    ],
    ids=name_of,
)
def test_a_table_outside_the_subclaim_is_not_an_answer(subclaim):
    search = settled(subclaim)
    assert search.obstacle and search.rows is None and not search.refuted


# Rounds, workers and checkpoints


@pytest.mark.slow
def test_the_work_is_the_same_with_workers_and_from_a_checkpoint(monkeypatch, tmp_path):
    monkeypatch.setattr(column_search, "FIRST_STEPS", 5000)
    alone = settled(BRANCHING_SUBCLAIM)
    proof = alone.evidence()["refutations"]
    assert alone.rounds_done > 2 and accepts(BRANCHING_SUBCLAIM, alone.evidence()["refutations"])
    monkeypatch.setattr("tlverify.runtime.batches.HEAD_START", 0)
    with ThreadPoolExecutor(2) as threads:
        assert (
            settled(BRANCHING_SUBCLAIM, budget=Budget(None, Resources(executor=threads))).evidence()["refutations"]
            == proof
        )
    with budget_for(jobs=2, resume=tmp_path / "log") as budget:
        assert settled(BRANCHING_SUBCLAIM, budget=budget).evidence()["refutations"] == proof
    monkeypatch.setattr(column_search, "_explore", None)
    with budget_for(resume=tmp_path / "log") as budget:
        assert settled(BRANCHING_SUBCLAIM, budget=budget).evidence()["refutations"] == proof


def test_a_round_that_is_stopped_can_be_run_again():
    search = ColumnSearch(BRANCHING_SUBCLAIM, True, 0)
    with pytest.raises(OutOfTime):
        search.advance(Budget(0))
    assert search.rounds_done == 0
    while not search.finished:
        search.advance(Budget())
    assert search.evidence()["refutations"] == branching_proof()


def test_cases_can_be_sent_and_hold_every_step(monkeypatch):
    monkeypatch.setattr(column_reader, "HINTS_IN_A_CASE", 20)
    cases = column_cases(BRANCHING_SUBCLAIM, branching_proof())
    assert len(cases) > 2 and pickle.loads(pickle.dumps(cases)) == cases
    assert [each.columns for case in cases for each in case.steps] == [s["columns"] for s in branching_proof()["steps"]]
    with pytest.raises(OutOfTime):
        is_column_case_refuted(cases[0], Budget(0).tick)


# The evidence


def test_the_example_of_the_manual():
    strikes = [[0, [1, 2, 4, 8]]]
    proof = proof_of([step([], (3, 12), strikes)], [{"dimension": "B", "levels": [0]}])
    assert accepts(binary({"L": 2}, {"B": 1}), proof)
    assert not accepts(Subclaim({"L": 2}, {"B": 1}, Scope(labels=3)), proof)
    assert not accepts(binary({"L": 2}, {"B": 2}), proof)
    assert not accepts(binary({"L": 2}, {"VC": 1}), proof)


def test_every_step_and_every_image_is_needed():
    proof = branching_proof()
    assert accepts(BRANCHING_SUBCLAIM, proof)
    assert not accepts(BRANCHING_SUBCLAIM, proof | {"steps": proof["steps"][:-1]})
    assert not accepts(BRANCHING_SUBCLAIM, proof | {"steps": []})
    citing = [number for number, each in enumerate(proof["steps"]) if each["images"]]
    for number in Random(2).sample(citing, 5):
        forged = copy.deepcopy(proof)
        forged["steps"][number]["images"].pop()
        assert not accepts(BRANCHING_SUBCLAIM, forged)


def test_a_step_cannot_cite_itself_or_a_later_one():
    subclaim = binary({"L": 1}, {})
    proof = proof_of([step([1], (1, 2), images=[[0, 0]]), step([], (1, 2), images=[[0, 0]])], symmetries=[[0, 1]])
    for cited in (0, 1, -1):
        proof["steps"][0]["images"][0][0] = cited
        with pytest.raises(Rejected, match="an earlier step"):
            column_cases(subclaim, proof)


def test_a_permutation_that_is_no_symmetry_is_rejected():
    """The subclaim holds the thresholds. Its one true step says that no such class splits 0 and 2 from 1 and 3."""
    subclaim = binary({"NT": 3}, {"VC": 1})
    true_step = step([0b0101], (0b0011, 0b1100), [[0, [1, 4, 2, 8]]])
    false_step = step([], (0b0011, 0b1100), images=[[0, 0]])
    proof = proof_of([true_step, false_step], [{"dimension": "VC"}], [[0, 2, 1, 3]])
    (case,) = column_cases(subclaim, proof)
    assert is_column_case_refuted(case._replace(steps=case.steps[:1]), never_stop)
    with pytest.raises(Rejected, match="does not keep the splits"):
        is_column_case_refuted(case, never_stop)
    for images in [*permutations(range(4)), (0, 0, 1, 3), (0, 2, 1)]:
        assert not accepts(subclaim, proof | {"symmetries": [list(images)]})


def test_two_open_splits_cannot_choose_different_rows():
    """One column would pass for both points of a square, if each could pick its own rows."""
    proof = proof_of([step([], (1, 2), [[0, [3, 3, 3, 3]]])], [{"dimension": "VC"}])
    (case,) = column_cases(binary({"VC": 1}, {"VC": 1}), proof)
    with pytest.raises(Rejected, match="two open splits"):
        is_column_case_refuted(case, never_stop)


def test_a_step_must_need_what_a_lower_bound_needs():
    assert not accepts(binary({"L": 2}, {}), proof_of([step([], (1, 1))]))


def test_a_concept_cannot_be_left_without_a_row():
    """Empty sets of rows would lie within every known split."""
    proof = proof_of([step([], (1, 2), [[0, [0, 0, 0, 0]]])], [{"dimension": "VC"}])
    assert not accepts(binary({"VC": 1}, {"VC": 1}), proof)


def test_a_symmetry_must_be_a_permutation():
    with pytest.raises(Rejected, match="not a permutation"):
        column_cases(binary({"L": 1}, {}), proof_of([step([], (1, 2))], symmetries=[[0, 0]]))


def test_a_needed_point_must_be_one_split(monkeypatch):
    monkeypatch.setattr("tlverify.checker.absence.columns.LOWER_STAND_INS", {})
    with pytest.raises(Rejected, match="just one split"):
        required_splits(binary({"D": 2}, {}))
    with pytest.raises(Rejected, match="look alike"):
        required_splits(binary({"B": 2}, {}))


def altered(value, random):
    """With one number, list or object changed somewhere."""
    if isinstance(value, list | dict) and value and random.random() < 0.9:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = copy.copy(value)
        value[key] = altered(value[key], random)
        return value
    if type(value) is int and random.random() < 0.8:
        return value ^ 1 << random.randrange(8)
    if isinstance(value, list) and random.random() < 0.7:
        return random.sample(value, random.randint(0, len(value)))
    return random.choice([None, True, -1, 0, 2**70, 0.5, "NT", [], {}, [[]]])


@pytest.mark.parametrize(
    ("empty", "inhabited"),
    [
        (binary({"L": 3}, {"NT": 2}), binary({"L": 3}, {"NT": 3})),
        (binary({"L": 3}, {"VC": 1, "NT": 3}), binary({"L": 3}, {"VC": 2, "NT": 4})),
        (binary({"NT": 7}, {"B": 2}), binary({"L": 3}, {"B": 2})),
        (binary({"L": 3}, {"VC": 1, "NT": 3}), binary({"NT": 7}, {"VC": 1, "NT": 7})),
    ],
    ids=name_of,
)
def test_an_altered_proof_never_refutes_an_inhabited_subclaim(empty, inhabited):
    assert lies_in(settled(inhabited).rows, inhabited)
    random, proof = Random(3), settled(empty).evidence()["refutations"]
    assert accepts(empty, proof) and not accepts(inhabited, proof)
    for _ in range(300):
        forged = altered(proof, random)
        accepts(empty, forged)  # whatever the verdict, it must be one
        assert not accepts(inhabited, forged)


def holds_up(required, one_step):
    try:
        return is_column_case_refuted(column_reader.ColumnCase(required, [one_step]), never_stop)
    except Rejected:
        return False


def random_strike(subclaim, required, random):
    witness = forbidden_witness(subclaim, random.choice(prohibitions(subclaim, required.rows)).entry)
    choices = [1 << row for row in random.sample(range(required.rows), witness.concepts)]
    choices[random.randrange(witness.concepts)] |= random.randrange(1 << required.rows) * random.randrange(2)
    return column_reader.Strike(witness, choices)


@pytest.mark.parametrize(
    "subclaim",
    [
        binary({"L": 2}, {"VC": 1}),
        binary({"L": 2}, {"NT": 2}),
        binary({"NT": 4}, {"VC": 1}),
    ],
    ids=name_of,
)
def test_a_forger_gets_only_true_steps_accepted(subclaim):
    """The forger keeps each random hint that the checker lets pass, and builds on every step that it accepts."""
    random, required = Random(4), required_splits(subclaim)
    count, domains = (
        1 << (required.rows - 1),
        [members(ColumnSets(required.rows).meeting(need)) for need in required.needs],
    )
    proved = []
    for _ in range(60):
        columns = random.sample(range(count), random.randrange(4))
        forged = column_reader.ColumnStep(columns, random.choice(required.needs), [], [])
        for _ in range(30):
            hints, hint = forged.strikes, random_strike(subclaim, required, random)
            if proved and random.random() < 0.5:
                images = random.sample(range(required.rows), required.rows)
                hints, hint = forged.images, column_reader.StepImage(random.choice(proved), images)
            hints.append(hint)
            try:
                is_column_case_refuted(column_reader.ColumnCase(required, [forged]), never_stop)
            except Rejected:
                hints.pop()
        if holds_up(required, forged):
            proved.append(columns)
            for rest in product(*domains):
                assert not lies_in(
                    [[x >> row & 1 for x in {*columns, *rest}] for row in range(required.rows)], subclaim
                )
    assert [] not in proved
    assert proved


def test_limits_give_no_verdict():
    subclaim = binary({"L": 2}, {"B": 1, "VC": 10**9})
    with pytest.raises(TooLarge):
        column_cases(subclaim, proof_of([], [{"dimension": "VC"}]))
    with pytest.raises(TooLarge):
        column_cases(subclaim, proof_of([], [{"dimension": "B", "levels": [level]} for level in range(1001)]))
    with pytest.raises(TooLarge):
        column_cases(subclaim, proof_of([step([0] * 257, (3, 12))]))
    with pytest.raises(Unreadable, match="newer"):
        column_cases(subclaim, proof_of([]) | {"encoding": 2})
