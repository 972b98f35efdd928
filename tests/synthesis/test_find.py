"""`find` against plain enumeration, planted classes and known theorems."""

import pickle
from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest
from brute_force import DEFINITIONS, all_dimensions, is_binary, labels, random_class

import tlverify as tv
from tlverify.checker.absence.scope import Scope
from tlverify.checker.absence.subclaims import Subclaim
from tlverify.checker.absence.unknown_table import point_cycles
from tlverify.synthesis.cegar import Problem, refine
from tlverify.synthesis.tables import random_witness, sampler_of

NAMES = list(DEFINITIONS)
EVERYTHING = {"concepts": None, "points": None, "labels": None, "cyclic": None}


def partitions(size):
    found = [()]
    for _ in range(size):
        found = [(*column, y) for column in found for y in range(max(column, default=-1) + 2)]
    return [column for column in found if any(column)]


def canonical(column):
    return tuple(list(dict.fromkeys(column)).index(y) for y in column)


@cache
def census():
    """(concepts, points, labels, dimensions) of every class of up to 4 concepts, up to renaming and twin points."""
    records = [(1, 1, 1, dict.fromkeys(NAMES, 0))]
    for size in (2, 3, 4):
        columns = partitions(size)
        renamings = [{c: canonical([c[i] for i in order]) for c in columns} for order in permutations(range(size))]
        seen = set()
        for chosen in (chosen for count in range(len(columns)) for chosen in combinations(columns, count + 1)):
            rows = list(zip(*chosen))
            if frozenset(chosen) not in seen and len(set(rows)) == size:
                seen.update(frozenset(map(renaming.get, chosen)) for renaming in renamings)
                records.append((size, len(chosen), max(map(max, rows)) + 1, dimensions_of(rows)))
    return records


def dimensions_of(rows):
    """A witness among 4 concepts has at most 3 points, so the definitions need only be tried on triples."""
    parts = [on_few_points(chosen) for chosen in combinations(zip(*rows), min(3, len(rows[0])))]
    return {name: max(part[name] for part in parts) for name in NAMES if name != "VC" or is_binary(rows)}


@cache
def on_few_points(columns):
    return all_dimensions(list(set(zip(*columns))))


def size_of(finding):
    return len(finding.concept_class), len(finding.concept_class.points)


def agrees_with_census(claim, holds, most_labels=None, points=None, **options):
    finding = tv.find(claim, concepts=4, points=points, labels=most_labels, smallest=True, **options)
    binary = "VC" in claim
    sizes = [
        (m, n) for m, n, k, values in census()
        if k <= (2 if binary else most_labels or 4) and n <= (points or n) and holds(values)
    ]  # fmt: skip
    assert finding.certified and finding.answer == ("found" if sizes else "none"), claim
    if sizes:
        assert size_of(finding) == min(sizes) and finding.smallest, claim
        assert holds(all_dimensions(finding.concept_class.rows)), claim
    return finding


@pytest.mark.slow
@pytest.mark.parametrize("most_labels", [None, 2, 3])
def test_every_pair_agrees_with_enumeration(most_labels):
    for a, b in permutations(NAMES if most_labels != 3 else NAMES[1:], 2):
        agrees_with_census(f"{a}<{b}", lambda v, a=a, b=b: v[a] < v[b], most_labels)


@pytest.mark.slow
def test_random_claims_agree_with_enumeration():
    random = Random(1)
    for _ in range(150):
        sides = [lambda: random.choice(NAMES[1:]), lambda: str(random.randint(1, 3))]
        sides += [lambda: f"{random.choice(NAMES[1:])}{random.choice(['+1', '*2', '-1'])}"]
        parts = [
            sides[0]() + random.choice(["<", "<=", "==", "!=", ">=", ">"]) + random.choice(sides)()
            for _ in range(random.randint(1, 3))
        ]
        refute = random.random() < 0.3

        def holds(values, parts=parts, refute=refute):
            return all(eval(part, {}, values) for part in parts) != refute

        limits = random.choice([None, None, 2, 3]), random.choice([None, None, 1, 2, 3])
        finding = agrees_with_census(", ".join(parts), holds, *limits, refute=refute)
        assert tv.check(finding.certificate).verified


@pytest.mark.parametrize("seed", range(60))
def test_a_subclaim_around_a_real_class_is_never_refuted(seed):
    """The tightest limits that the class meets leave the symmetry breaking the least room."""
    rows = list(set(map(tuple, random_class(seed, concepts=10, points=4))))
    values, random = all_dimensions(rows), Random(seed)
    scope = Scope(len(rows), len(rows[0]), max(len(labels(rows, x)) for x in range(len(rows[0]))))
    for names in ([name] for name in values), [random.sample(list(values), 2)]:
        for chosen in names:
            if lower := {name: values[name] for name in chosen if values[name]}:
                outcome = refine(Problem(Subclaim(lower, values, scope), (), False, seed), [], [], 3000)
                assert list(outcome) != ["blocked"], (rows, lower)


@pytest.mark.parametrize("seed", range(80))
def test_the_sampler_finds_a_witness_exactly_when_there_is_one(seed):
    rows = random_class(seed, concepts=16, points=5)
    for name, value in all_dimensions(rows).items():
        sampler = sampler_of(rows, Random(seed), lambda: None)
        assert value == 0 or random_witness(sampler, name, value), name
        assert random_witness(sampler, name, value + 1) is None, name


def test_the_hexagon_is_smallest():
    finding = tv.find("N<DS", smallest=True)
    assert (size_of(finding), finding.smallest, finding.certified, finding.all_classes) == ((6, 2), True, True, False)
    assert tv.check(finding.certificate, claim="N<DS").claims[-2:] == [
        "no class with at most 5 concepts has N<DS",
        "no class with at most 6 concepts and at most 1 point has N<DS",
    ]
    assert pickle.loads(pickle.dumps(finding)).certificate == finding.certificate


def test_binary_b_below_l_needs_four_points():
    finding = tv.find("B<L", labels=2, smallest=True)
    values = all_dimensions(finding.concept_class.rows)
    # L = 3 needs 8 concepts, and on 3 binary points those are the cube, which has B = 3.
    assert (size_of(finding), values["B"], values["L"], finding.certified) == ((8, 4), 2, 3, True)


@pytest.mark.parametrize("claim", ["B<=1, L>=2", "B=1, L>B", "B<L, L<3", "B<=1, L>=40", "L=0, G!=0"])
def test_small_models_reach_all_classes(claim):
    finding = tv.find(claim)
    assert (finding.answer, finding.all_classes, finding.scope, bool(finding)) == ("none", True, EVERYTHING, False)
    assert tv.check(finding.certificate).claims == [f"no class, finite or infinite, has {claim}"]


@pytest.mark.parametrize(
    ("claim", "relations"),
    [
        ("L<D", ["D <= B <= L"]),
        ("B<log(NT+1)", ["log(NT+1) <= B"]),
        ("NT>=2*2^L", ["log(NT+1) <= B <= L"]),
        ("D<B, L<=D", ["B <= L"]),
        ("N>=3, G<=2", ["N <= DS <= G"]),
    ],
)
def test_a_relation_is_named(claim, relations):
    finding = tv.find(claim)
    assert (finding.all_classes, finding.certified, finding.relations) == (True, True, relations)


def test_witnesses_need_the_sum_of_their_sizes():
    assert tv.find("N>=2, NT>=3", concepts=4, points=3).scope == EVERYTHING | {"concepts": 4, "points": 3}
    assert size_of(tv.find("N>=2, NT>=3", smallest=True)) == (4, 4)


def test_a_none_for_ds_without_a_label_limit_keeps_its_size():
    assert tv.find("N<=1, DS>=2", concepts=5).scope == EVERYTHING | {"concepts": 5}
    assert tv.find("N<=1, DS>=2").answer == "found"


def test_a_claim_about_vc_is_about_binary_classes():
    finding = tv.find("VC<D")
    assert (finding.answer, finding.all_classes, finding.scope) == ("none", False, EVERYTHING | {"labels": 2})
    assert tv.find("N<D").answer == "found"


def test_a_counterexample_need_break_only_one_part():
    assert all_dimensions(tv.find("D<=B, G<=L", refute=True).concept_class.rows)["G"] >= 2
    proved = tv.find("D<=B, N<=G", refute=True)
    assert proved.all_classes and [claim["none"] for claim in proved.certificate["claims"]] == ["D>B", "N>G"]


def test_degenerate_sizes():
    single = tv.find("L=0", smallest=True)
    assert (single.concept_class.rows, single.smallest, single.certified) == ([[0]], True, True)
    assert size_of(tv.find("NT!=0", smallest=True)) == (2, 1)
    assert tv.find("L>=1", labels=1).answer == tv.find("L>=1", concepts=1).answer == "none"
    assert tv.find("L>=2", points=1).scope == EVERYTHING | {"points": 1}


def test_a_class_too_large_to_encode_may_still_be_guessed():
    finding = tv.find("L>=7, G>=2")
    assert finding.certified and finding.dimensions["L"].lower >= 7


def test_beyond_reach_is_unknown():
    finding = tv.find("L>=11")
    assert (finding.answer, finding.certified, finding.all_classes) == ("unknown", False, False)
    assert finding.scope["concepts"] == 2**11 - 1 and "too large" in finding.reason
    with pytest.raises(tv.Undecided):
        bool(finding)


def has_symmetry(rows, order):
    columns = {canonical(column) for column in zip(*rows)}
    shift = [c - c % order + (c + 1) % order for c in range(len(rows))]
    return len(rows) % order == 0 and all(canonical([column[c] for c in shift]) in columns for column in columns)


@pytest.mark.slow
@pytest.mark.parametrize(("order", "concepts"), [(2, 4), (3, 3), (4, 4)])
def test_cyclic_search_agrees_with_enumeration(order, concepts):
    classes = [
        list(zip(*chosen))
        for size in range(order, concepts + 1, order)
        for count in (1, 2, 3)
        for chosen in combinations(partitions(size), count)
    ]
    symmetric = [rows for rows in classes if len(set(rows)) == len(rows) and has_symmetry(rows, order)]
    records = [((len(rows), len(rows[0])), all_dimensions(rows)) for rows in symmetric]
    for (a, b), sign in product(combinations(["N", "DS", "G", "D", "B", "NT"], 2), "<>"):
        sizes = [size for size, values in records if eval(f"{a}{sign}{b}", {}, values)]
        finding = tv.find(f"{a}{sign}{b}", concepts=concepts, points=3, cyclic=order, smallest=True)
        assert finding.certified and finding.answer == ("found" if sizes else "none")
        assert not sizes or (size_of(finding) == min(sizes) and has_symmetry(finding.concept_class.rows, order))


@pytest.mark.parametrize("seed", range(20))
def test_a_subclaim_around_a_symmetric_class_is_never_refuted(seed):
    random, rows, columns = Random(seed), [], set()
    while not rows or len(set(rows)) < len(rows) or len(columns) > 4:
        order, size = random.choice([(2, 6), (3, 6), (2, 8), (4, 8), (6, 6), (3, 9)])
        seeds = [random.choices(range(random.randint(2, 4)), k=size) for _ in range(random.randint(1, 2))]
        turns = [[c - c % order + (c + turn) % order for c in range(size)] for turn in range(order)]
        columns = {canonical([column[c] for c in turn]) for column in seeds for turn in turns}
        rows = list(zip(*columns))
    values, scope = all_dimensions(rows), Scope(size, len(columns), max(map(max, rows)) + 1, order)
    for name in "DS", random.choice(list(values)):
        subclaim = Subclaim({name: values[name]}, values, scope)
        outcomes = (refine(Problem(subclaim, cycles, False, seed), [], [], 3000) for cycles in point_cycles(scope))
        assert any(list(outcome) != ["blocked"] for outcome in outcomes), (rows, name)


def test_a_none_under_a_symmetry_says_so():
    finding = tv.find("N<DS", concepts=7, points=2, cyclic=7)
    assert (finding.answer, finding.scope["cyclic"], finding.all_classes) == ("none", 7, False)
    assert "cyclic symmetry of order 7" in tv.check(finding.certificate).claims[0]
    assert len(tv.find("N<DS", points=2, cyclic=3, smallest=True).concept_class) == 6


def test_without_certify_a_refutation_is_not_called_certified():
    finding = tv.find("B<=1, L>=2", certify=False)
    assert (finding.answer, finding.certified, finding.reason) == ("none", False, None)
    with pytest.raises(tv.Undecided):
        finding.save("never-written.json")


@pytest.mark.parametrize(
    "options",
    [
        {"concepts": 0}, {"points": -1}, {"labels": 2.0}, {"labels": True}, {"cyclic": 1, "points": 2}, {"cyclic": 3},
        {"cyclic": 5, "concepts": 4, "points": 2}, {"seed": "x"}, {"jobs": 0}, {"time_limit": -1},
    ],
)  # fmt: skip
def test_bad_options(options):
    with pytest.raises(tv.InputError):
        tv.find("N<DS", **options)


def test_ctrl_c_gives_what_was_reached():
    def interrupt(text):
        if "L>=3" in text:
            raise KeyboardInterrupt

    with pytest.raises(tv.Interrupted) as caught:
        tv.find("B<L", progress=interrupt)
    partial = caught.value.partial
    assert (partial.answer, partial.reason) == ("unknown", "interrupted")
    assert tv.check(partial.certificate).claims == ["no class with at most 7 concepts has B<L"]


def test_command(cli):
    found = cli("find", "N<DS", "--smallest", "-o", "class.json", "--certificate", "proof.json.gz")
    assert found.code == 0 and "6 concepts on 2 points, the smallest (certified)" in found.out
    assert cli("check", "proof.json.gz", "--instance", "class.json", "--claim", "N<DS").code == 0
    none = cli("find", "L<D", "--json")
    assert (none.code, none.json["answer"], none.json["class"], none.json["all_classes"]) == (1, "none", None, True)
    assert "by the relation D <= B <= L" in cli("find", "D<=L", "--refute").out
    assert cli("find", "L>=1", "-o", "-").json["concepts"] == [[0], [1]]
    assert cli("find", "VC<L", "--labels", "3").code == cli("find", "n<3").code == 2


def test_command_out_of_time(cli):
    outcome = cli("find", "N<=1, DS>=3", "--time-limit", "0.3", "--jobs", "1", "--json", "--certificate", "part.json")
    assert (outcome.code, outcome.json["answer"]) == (3, "unknown") and outcome.json["scope"]["concepts"] >= 7
    assert cli("check", "part.json").code == 0
