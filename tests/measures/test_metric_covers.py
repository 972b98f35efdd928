"""Covering and packing numbers against their definitions, published tables and the papers' inequalities."""

import json
import random
from contextlib import suppress
from fractions import Fraction
from itertools import combinations

import pytest
from samples import KNOWN_VALUES

import tlverify as tv
from tlverify.checker.measures import DEFINITIONS
from tlverify.proving.prover import Prover
from tlverify.runtime.budget import Budget
from tlverify.runtime.errors import OutOfTime
from tlverify.search import branch_and_bound, selections


def distances(rows, weights):
    total = sum(weights)
    return [[Fraction(sum(w for w, p, q in zip(weights, a, b) if p != q)) / total for b in rows] for a in rows]


def by_definition(distance, eps):
    everyone = range(len(distance))
    near = [{b for b in everyone if distance[a][b] <= eps} for a in everyone]
    cover = next(
        k for k in range(1, len(near) + 1) if any(len(set().union(*c)) == len(near) for c in combinations(near, k))
    )

    def largest(left):
        return max(largest(left - {min(left)}), 1 + largest(left - near[min(left)])) if left else 0

    return cover, largest(set(everyone))


def random_case(seed, concepts=13):
    """Uneven and zero weights, and a radius that is exactly the distance of two concepts."""
    rng = random.Random(seed)
    width, labels = rng.randint(1, 7), rng.choice([2, 2, 3])
    weights = [rng.choice([0, 1, 1, 1, 2, Fraction(1, 3), Fraction(7, 10)]) for _ in range(width - 1)] + [1]
    made = tv.ConceptClass([[rng.randrange(labels) for _ in weights] for _ in range(concepts)], weights=weights)
    distance = distances(made.rows, weights)
    return made, distance, rng.choice(sorted(rng.choice(distance))[:6])


@pytest.fixture
def always_branching(monkeypatch):
    """Small classes would otherwise never reach the duals, the symmetries or CP-SAT."""
    monkeypatch.setattr(branch_and_bound, "FIRST_BRANCHES", 0)
    monkeypatch.setattr(branch_and_bound, "BRANCHES", {False: 0, True: 0})


def assert_certified(result, value):
    assert (result.value, result.certified, result.stopped) == (value, True, None)
    assert len(result.concepts) == value
    assert tv.check(result.certificate, instance=result.concept_class).verified


@pytest.mark.parametrize("entry", [e for e in KNOWN_VALUES if "uniform_measure" in e], ids=lambda e: e["name"])
def test_known_values(entry):
    for row in entry["uniform_measure"]:
        assert_certified(tv.cover(entry["concepts"], row["eps"]), row["cover"])
        assert_certified(tv.pack(entry["concepts"], row["eps"]), row["pack"])


@pytest.mark.parametrize(("length", "packing", "covering"), [(5, 4, 7), (6, 8, 12), (7, 16, 16)])
def test_binary_codes(length, packing, covering):
    cube = tv.families.shuffled(tv.families.cube(length), length)
    assert_certified(tv.pack(cube, Fraction(2, length)), packing)
    assert_certified(tv.cover(cube, Fraction(1, length)), covering)


@pytest.mark.parametrize("engine", ["auto", "search", "sat", "cpsat"])
def test_agrees_with_the_definitions(engine, request):
    if engine != "auto":
        request.getfixturevalue("always_branching")
    for seed in range(80):
        made, distance, eps = random_case(seed)
        cover, pack = by_definition(distance, eps)
        assert_certified(tv.cover(made, eps, engine=engine), cover)
        assert_certified(tv.pack(made, eps, engine=engine), pack)


@pytest.mark.parametrize("engine", ["auto", "search", "sat", "cpsat"])
def test_decide_agrees_with_the_definitions(engine, always_branching):
    for seed in range(8):
        made, distance, eps = random_case(seed)
        for name, value in zip(("cover", "pack"), by_definition(distance, eps)):
            for relation in ("=", "<", ">"):
                decision = tv.decide(made, f"{name}({eps}){relation}{value}", engine=engine)
                assert decision.certified and decision.answer == (relation == "=")
                assert tv.check(decision, claim=decision.claim).verified == decision.answer


def test_decide_resumes_from_the_branch_and_bounds_answers(tmp_path, monkeypatch):
    def decided():
        return tv.decide(tv.families.cube(5), "cover(1/5)=7, pack(2/5)=4", resume=tmp_path / "checkpoint")

    assert decided().dimensions["cover(1/5)"].lower_proof.startswith("case analysis")
    monkeypatch.setattr(selections.SelectionSearch, "_greedy_start", None)
    assert decided().certified and tv.check(decided(), claim="cover(1/5)=7, pack(2/5)=4")


def test_a_search_that_is_stopped_anywhere_can_go_on(always_branching):
    class Ticks(Budget):
        def tick(self):
            self.left -= 1
            if self.left < 0:
                raise OutOfTime

    for name, eps, value in (("cover", "1/5", 7), ("pack", "2/5", 4)):
        prover, measure = Prover(tv.families.cube(5), "search", True), DEFINITIONS[name](eps=Fraction(eps))
        for ticks in range(0, 400, 25):
            budget = Ticks()
            budget.left = ticks
            with suppress(OutOfTime):
                prover.optimise(measure, budget)
        prover.optimise(measure, Budget())
        assert [claim["bound"] for claim in prover.claims(measure)] == [value, value]


@pytest.mark.slow
def test_symmetric_classes_agree_with_the_definitions(always_branching, monkeypatch):
    # From the worst start, a symmetry wrongly applied would lose the optimum.
    monkeypatch.setattr(branch_and_bound, "greedy_cover", lambda near, tick: list(range(len(near))))
    monkeypatch.setattr(branch_and_bound.Part, "swap", lambda *_: None)
    with_symmetries = 0
    for seed in range(40):
        rng = random.Random(seed)
        width = rng.choice([5, 7, 8])
        starts = [[rng.randrange(2) for _ in range(width)] for _ in range(2)]
        made = tv.ConceptClass([row[i:] + row[:i] for row in starts for i in range(width)])
        eps = Fraction(rng.randint(2, 3), width)
        for call, value in zip((tv.cover, tv.pack), by_definition(distances(made.rows, [1] * width), eps)):
            result = call(made, eps, engine="search")
            assert_certified(result, value)
            with_symmetries += "symmetr" in result.lower_proof + result.upper_proof
    assert with_symmetries


def test_the_papers_inequalities():
    for seed in range(60):
        made, _, eps = random_case(seed, 9)
        cover = tv.cover(made, eps).value
        assert tv.pack(made, 2 * eps).value <= cover <= tv.pack(made, eps).value
        assert tv.cover(tv.disagreement_class(made), 2 * eps).value <= cover**2
        if eps:
            assert cover <= (22 * len(made.labels) / eps) ** tv.dimension(made, "G").value


def test_a_decimal_radius_is_exact():
    pair = [[0] * 10, [1] * 3 + [0] * 7]  # the float 0.3 is just below three tenths
    assert [tv.cover(pair, eps).value for eps in (0.3, "0.3", ".3", "3/10", "0.2999999999999999999")] == [1, 1, 1, 1, 2]
    assert tv.pack(tv.ConceptClass([[0, 0, 0], [1, 1, 0]], weights=[0.1, 0.2, 0.7]), 0.3).value == 1


@pytest.mark.parametrize("eps", [-1, "1/0", "wide", None, True, float("nan"), "1e-999"])
def test_bad_radius(eps):
    with pytest.raises(tv.InputError, match="eps"):
        tv.cover([[0], [1]], eps)


def test_extremes():
    assert_certified(tv.cover([[]], 0), 1)
    assert_certified(tv.pack(tv.families.cube(3), 0), 8)
    assert_certified(tv.pack(tv.families.cube(3), 5), 1)


def test_far_parts_are_solved_apart():
    # Thirty pentagons, each packing 2 where its relaxation gives 5/2.
    rows = [[group] * 5 + [int((x - i) % 5 < 2) for x in range(5)] for group in range(30) for i in range(5)]
    assert_certified(tv.pack(rows, "2/10"), 60)


def test_out_of_time_gives_checked_bounds():
    result = tv.cover(tv.families.cube(6), "1/6", time_limit=1e-9)
    assert result.value is None and not result.certified and "time limit" in result.stopped
    assert result.lower <= 12 <= result.upper and tv.check(result.certificate)
    with pytest.raises(tv.Undecided):
        bool(result)


def test_a_class_too_large_for_all_distances(monkeypatch):
    monkeypatch.setattr(selections, "LARGE", 10)
    monkeypatch.setattr("tlverify.checker.witnesses.distances.MAX_GRAPH_CONCEPTS", 10)
    for result, truth in ((tv.cover(tv.families.cube(6), "1/6"), 12), (tv.pack(tv.families.cube(6), "2/6"), 8)):
        assert 1 < result.certified_lower <= truth <= result.certified_upper < 64
        assert "up to 10 concepts" in result.stopped and tv.check(result.certificate)


def test_a_solvers_word_is_kept_apart(always_branching, monkeypatch):
    monkeypatch.setattr(selections, "FIRST_SECONDS", 1.0)
    cube = tv.families.cube(5)
    result = tv.cover(cube, "1/5", engine="cpsat", certify=False)
    assert (result.value, result.certified, result.lower_certified, result.certified_lower) == (7, False, False, 1)
    assert [claim["bound"] for claim in result.certificate["claims"]] == [1, 7]


def test_a_false_word_gives_way_to_evidence(always_branching, monkeypatch):
    monkeypatch.setattr(selections, "ask_cpsat", lambda parts, *_: len(parts[0].best))
    assert_certified(tv.cover(tv.families.cube(6), "1/6", engine="cpsat"), 12)
    decision = tv.decide(tv.families.cube(6), "cover(1/6)>12", engine="cpsat")
    assert decision.answer is False and decision.certified


def test_interrupt_keeps_the_bounds():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(tv.Interrupted) as raised:
        tv.cover(tv.families.cube(6), "1/6", progress=interrupt)
    partial = raised.value.partial
    assert partial.stopped == "interrupted" and 10 <= partial.lower <= 12 <= partial.upper and tv.check(partial)


def test_entropy_table():
    table = tv.metric_entropy(tv.families.thresholds(8), ["1/8", 0.25, 0, 2])
    rows = table.to_dict()["rows"]
    # A ball holds 2r + 1 of the 9 thresholds, and a packing takes every (r + 1)-th.
    assert [(r["at_least"], r["value"], r["at_most"]) for r in rows] == [(3, 3, 5), (2, 2, 3), (9, 9, 9), (1, 1, 1)]
    assert [r["dimension_bound"] for r in rows] == [41 * 8, 41 * 4, None, None]
    assert table.certified and len(tv.check(table).claims) == 8
    many = tv.metric_entropy(tv.families.constants(5, 3), "1/2", "pack")
    assert (many.rows[0].result.value, many.rows[0].dimension_bound) == (5, 22 * 5 * 4)


@pytest.mark.parametrize("more", [[], ["--engine", "sat"], ["--resume", "log"], ["--jobs", 2], ["cube.json"]])
def test_dim_takes_covers_and_packings_beside_dimensions(cli, more):
    tv.families.cube(4).save("cube.json")  # K(4, 1) = 4 and A(4, 2) = 8, from the tables of binary codes
    lines = cli("dim", "cube.json", *more, "-d", "cover(0.25), pack(1/4),VC", "--json").out.splitlines()
    found = json.loads(lines[0])["dimensions"]
    assert {name: (each["value"], each["certified"]) for name, each in found.items()} == {
        "cover(1/4)": (4, True), "pack(1/4)": (8, True), "VC": (4, True),
    }  # fmt: skip


@pytest.mark.parametrize("name", ["cover", "cover()", "cover(x)", "cover(1/4", "cover(-1)", "L(2)", "cover(1/4)>=2"])
def test_dim_refuses_a_missing_or_misplaced_radius(name):
    with pytest.raises(tv.InputError):
        tv.dimensions(tv.families.cube(2), name)
