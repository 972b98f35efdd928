"""A user's dimension is the largest size that has a witness, whether or not the smaller sizes have one."""

import copy
import json
import random
import re
from itertools import product
from pathlib import Path

import brute_force_further as further
import gapped_dimensions as gapped
import own_dimensions as own
import pytest
from gapped_dimensions import cycle, induced_cycle
from random_shapes import random_dimension, shape_of
from samples import ROOT

import tlverify as tv
from tlverify.checker.core.base import Rejected, never_stop
from tlverify.checker.measures.defined import DefinedDimension
from tlverify.checker.shapes.sizes import require_homomorphism
from tlverify.search import case_split, horizon
from tlverify.search.horizon import homomorphism_into

F = tv.families
GAPPED = str(Path(gapped.__file__))


def star_of(size_for):
    return tv.define("X")(lambda w, d: own.star._drawer.describe(w, size_for(d)))


def upper_bound_in(certificate):
    return next(claim for claim in certificate["claims"] if claim.get("relation") == "<=")


@pytest.mark.slow
def test_the_cycle_on_24_vertices_has_the_value_24(cli):
    Path("cycle.json").write_text(cli("family", f"{GAPPED}:cycle", 24).out)
    found = cli("dim", "cycle.json", "--define", GAPPED, "-d", "CYC", "--json", "--certificate", "c.json")
    result = found.json["dimensions"]["CYC"]
    assert (result["value"], result["certified"]) == (24, True) and result["horizon"] > 24
    confirmed = cli("check", "c.json", "--claim", "CYC=24", "--define", GAPPED)
    assert confirmed.code == 0 and f"the claim CYC=24, among sizes of CYC up to {result['horizon']}" in confirmed.out
    assert cli("check", "c.json", "--claim", "CYC<=2").code == 1
    assert cli("decide", "cycle.json", "CYC<=2", "--define", GAPPED).code == 1
    assert cli("decide", "cycle.json", "CYC>=3", "--define", GAPPED).code == 0


@pytest.mark.parametrize("command", [
    ["dim", "c.json", "-d", "CYC"], ["dim", "c.json", "c.json", "-d", "CYC"], ["decide", "c.json", "CYC<=5"],
    ["dim", "c.json", "-d", "CYC", "--table", "latex"], ["report", "c.json", "-d", "CYC"],
])  # fmt: skip
def test_every_command_states_the_horizon(cli, command):
    tv.ConceptClass(cycle(5)).save("c.json")  # five concepts are too few for a cycle of six
    assert re.search(r"sizes (of CYC )?up to 6", cli(*command, "--define", GAPPED).out)


@pytest.mark.slow
def test_every_repr_states_the_horizon():
    results = tv.dimensions(cycle(5), [induced_cycle])
    for result in (results, results["CYC"], tv.decide(cycle(5), "CYC<=5", define=induced_cycle)):
        assert "up to 6" in repr(result)


@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize(("size_for", "value"), [
    (lambda d: 9 if d == 2 else d, 4),
    (lambda d: 1 if d == 6 else d, 6),
    (lambda d: 1 if d == 21 else d, 21),
    (lambda d: d * (1 + 9 * (d % 2)), 4),
])  # fmt: skip
def test_a_gap_hides_no_larger_witness(size_for, value, engine):
    result = tv.dimension(F.ball(4, 1), star_of(size_for), engine=engine)  # its stars have the sizes up to 4
    assert result == value and result.certified and tv.check(result.certificate, claim=f"X={value}")


@pytest.mark.parametrize("seed", range(12))
def test_the_longest_induced_cycle_is_that_of_brute_force(seed):
    r = random.Random(seed)
    rows = [[int(r.random() < 0.4) for _ in range(5)] for _ in range(r.randint(1, 3))] + cycle(5)[: r.randint(3, 5)]
    sizes = [d for d in range(1, 6) if further.occurs(rows, shape_of(induced_cycle, d))]
    result = tv.dimension(rows, induced_cycle, engine=r.choice(["auto", "sat"]), certify=seed % 4 > 0)
    assert result == max(sizes) and tv.check(result.certificate)


def test_each_size_above_the_value_gets_evidence_of_its_own(tmp_path):
    result = tv.dimension([row + [0, 0] for row in cycle(3)] + [[0, 0, 0, 1, 0], [0, 0, 0, 0, 1]], induced_cycle,
                          engine="sat")  # fmt: skip
    sizes = upper_bound_in(result.certificate)["evidence"]["sizes"]
    assert result == 3 and [size["evidence"]["kind"] for size in sizes] == ["lrat", "lrat", "counting"]
    assert tv.check(result.certificate, extract=tmp_path).proved == ["CYC = 3, among sizes up to 6"]
    assert sorted(path.name for path in tmp_path.glob("*.cnf")) == [f"claim2-CYC-at-most-{k}.cnf" for k in (3, 4)]


@pytest.mark.parametrize("dimension", [own.star, own.natarajan, own.littlestone, own.level_littlestone, own.graph,
                                       own.sequential_graph, own.natarajan_threshold], ids=str)  # fmt: skip
def test_the_usual_shapes_are_found_to_be_nested(dimension):
    measure = dimension._measure
    for size in range(2, 9):
        found = homomorphism_into(measure, size, never_stop)
        require_homomorphism(measure.shape(size - 1), measure.shape(size), found, never_stop)


def test_very_large_nested_shapes_stop_at_a_nearer_horizon(monkeypatch):
    monkeypatch.setattr(horizon, "ENTRIES_IN_A_BOUND", 100)
    result = tv.dimension(F.thresholds(20), own.star)
    assert result == 2 and result.certified and 3 < result.horizon < 20
    assert tv.check(result.certificate, define=own.star).proved == [f"MYSTAR = 2, among sizes up to {result.horizon}"]
    assert tv.dimension(cycle(12), induced_cycle) == 12


def test_a_saved_bound_with_a_farther_horizon_is_kept(cli, monkeypatch):
    F.thresholds(20).save("class.json")
    command = ["dim", "class.json", "--define", own.__file__, "-d", "MYSTAR", "--certificate", "proof.json"]
    cli(*command)
    monkeypatch.setattr(horizon, "ENTRIES_IN_A_BOUND", 100)
    assert "proof.2.json" in cli(*command).err


def test_encode_refuses_a_bound_that_one_size_does_not_decide():
    with pytest.raises(tv.InputError, match="may have a witness of size 4 and none of size 3"):
        tv.encode(cycle(6), "CYC>=3", define=induced_cycle)
    assert "exactly when CYC >= 6" in tv.encode(cycle(6), "CYC>=6", define=induced_cycle).text


# Forged evidence


@pytest.mark.parametrize("seed", range(150))
def test_a_homomorphism_is_accepted_only_if_the_small_shape_occurs_wherever_the_large_does(seed):
    r = random.Random(seed)
    small, large = (random_dimension(r.randrange(40)) for _ in range(2))
    shapes = {1: small._measure.shape(1), 2: large._measure.shape(1)}
    tries = [{"kind": "homomorphism", "labels": [r.randrange(len(shapes[2].labels)) for _ in shapes[1].labels]}
             for _ in range(100)]  # fmt: skip
    found = homomorphism_into(DefinedDimension("X", shapes.get), 2, never_stop)
    if found is None:
        for evidence in tries:
            with pytest.raises(Rejected):
                require_homomorphism(shapes[1], shapes[2], evidence, never_stop)
        return
    require_homomorphism(shapes[1], shapes[2], found, never_stop)
    for rows in (further.random_class(r.randrange(1000), concepts=6, points=3) for _ in range(8)):
        assert further.occurs(rows, shape_of(small, 1)) or not further.occurs(rows, shape_of(large, 1))


@pytest.fixture(scope="module")
def cycle_proof():
    return tv.dimension(cycle(5), induced_cycle).certificate


def false_bound(certificate, refutations):
    """CYC <= 2 on the 5-cycle, in which the sizes 3 and 4 are absent and 5 is not."""
    sizes = [{"shape": shape_of(induced_cycle, size), "evidence": each} for size, each in refutations.items()]
    claim = {"dimension": "CYC", "relation": "<=", "bound": 2, "shape": shape_of(induced_cycle, 3)}
    return certificate | {"claims": [claim | {"evidence": {"kind": "sizes", "sizes": sizes}}]}


CASES, COUNTING = {"kind": "cases", "cases": None}, {"kind": "counting"}


@pytest.mark.parametrize(("refutations", "reason"), [
    ({3: CASES}, "a larger one may occur"),
    ({3: CASES, 4: CASES}, "a larger one may occur"),
    ({3: CASES, 4: CASES, 6: COUNTING}, "skips or repeats"),
    ({6: COUNTING}, "must start with the claim's shape"),
    ({3: CASES, 4: CASES, 5: CASES, 6: COUNTING}, "holds a witness"),
    ({3: CASES, 4: CASES, 5: COUNTING}, "leaves room"),
    ({3: {"kind": "homomorphism", "labels": [0, 1]}}, "cannot show"),
    ({3: {"kind": "sizes", "sizes": []}}, "cannot hold another"),
    ({}, "is empty"),
])  # fmt: skip
def test_no_list_of_sizes_proves_a_false_bound(cycle_proof, refutations, reason):
    assert reason in tv.check(false_bound(cycle_proof, refutations)).reason


def test_no_map_of_one_cycle_into_the_next_is_a_homomorphism(cycle_proof):
    for labels in product(range(4), repeat=3):
        forged = false_bound(cycle_proof, {3: CASES, 4: {"kind": "homomorphism", "labels": list(labels)}})
        assert "does not keep" in tv.check(forged).reason


def test_the_refutation_of_one_size_opens_and_bounds_nothing(cycle_proof):
    one_size = false_bound(cycle_proof, {})
    one_size["claims"][0]["evidence"] = CASES
    assert tv.check(one_size).proved == ["CYC >= 0", "CYC has no witness of size 3; a larger may exist"]
    assert "do not imply CYC<=2" in tv.check(one_size, claim="CYC<=2").reason


def test_the_definition_shows_up_a_horizon_that_is_too_near():
    proof = tv.dimension(F.ball(4, 1), star_of(lambda d: d)).certificate
    assert "your X may reach 9" in tv.check(proof, define=star_of(lambda d: 1 if d == 9 else d)).reason


# find


@pytest.mark.parametrize(("claim", "limits", "answer"), [
    ("CYC>=3, CYC<=3", {"points": 2}, "none"),
    ("CYC>=5", {"points": 4}, "none"),
    ("CYC>=3", {"points": 3}, "found"),
])  # fmt: skip
def test_find_takes_a_dimension_with_gaps(claim, limits, answer):
    finding = tv.find(claim, define=induced_cycle, labels=2, **limits)
    assert (finding.answer, finding.certified) == (answer, True) and tv.check(finding.certificate, define=induced_cycle)


def test_find_looks_past_a_size_that_never_occurs():
    skipping = star_of(lambda d: {2: 9, 3: 2}.get(d, d))  # a star on two points is its witness of size 3
    finding = tv.find("X>=2", define=skipping, concepts=3)
    assert finding.answer == "found" and finding.dimensions["X"] == 3


def test_the_definition_shows_up_a_horizon_of_find_that_is_too_near():
    proof = tv.find("X>=3", define=star_of(lambda d: d), concepts=2).certificate
    assert tv.check(proof, define=star_of(lambda d: d))
    assert "your X may reach" in tv.check(proof, define=star_of(lambda d: 1 if d == 4 else d)).reason


@pytest.mark.slow
def test_a_proof_that_no_class_exists_needs_its_homomorphisms():
    proof = tv.find("MYSTAR>=3", define=own.star, concepts=3).certificate
    assert tv.check(proof).proved == ["no class with at most 3 concepts has MYSTAR>=3, among sizes of MYSTAR up to 3"]
    proof = tv.find("MYL>=2, L<=1", define=own.littlestone).certificate
    for change, reason in [
        (lambda sizes: sizes[1].update(evidence=None), "nothing rules out"),
        (lambda sizes: sizes[2]["evidence"]["labels"].reverse(), "does not keep"),
        (lambda sizes: sizes.pop(0) and sizes[0].update(evidence=None), "not among the sizes"),
        (lambda sizes: sizes[0].update(shape=shape_of(own.star, 2)), "two shapes of size 2"),
    ]:
        forged = copy.deepcopy(proof)
        change(forged["claims"][0]["sizes"]["MYL"])
        assert reason in tv.check(forged).reason
    del proof["claims"][0]["sizes"]
    assert tv.check(proof).proved[0].endswith("if its sizes of MYL have no gap")


@pytest.mark.parametrize(("value", "labels"), [(2, 2), ("cat", 3), (True, 2), (-1, 2), (0.5, 2), ("cat", None)])
def test_find_refuses_a_label_that_it_would_never_try(value, labels):
    named = tv.define("X")(lambda w, d: star_of_value(w, d, value))
    with pytest.raises(tv.InputError, match="X names the label .* and this search has only the labels 0 to"):
        tv.find("X>=1", define=named, labels=labels, points=2)


@pytest.mark.filterwarnings("ignore:X names the label")
def test_find_says_which_labels_its_none_covers():
    named = tv.define("X")(lambda w, d: star_of_value(w, d, 2))
    assert tv.find("X>=1", define=named, labels=3, points=2).answer == "found"
    finding = tv.find("X>=3", define=named, labels=3, points=2)
    assert finding.answer == "none" and finding.scope["label_values"] == [0, 1, 2]


def star_of_value(w, d, value):
    centre = [w.label(w.point(), value) for _ in range(d)]
    for i in range(d):
        w.concept(gives=[centre[i]], avoids=centre[:i] + centre[i + 1 :])


# Checkpoints

# The centred threshold. From size CUT on it has two more conditions, which no thresholds meet.
EDITED = """import tlverify as tv
@tv.define("X")
def f(w, d):
    c = [w.label(w.point()) for _ in range(d)]
    for i in range(d + 1):
        w.concept(gives=c[:i], avoids=c[i:])
    if d >= CUT:
        w.concept(gives=c[1:], avoids=c[:1])
        w.concept(gives=c[::2], avoids=c[1::2])
CUT = """


@pytest.mark.parametrize(
    "more", [[], ["--engine", "sat"], ["--no-certify"], ["second.json"], ["second.json", "--jobs", 1]]
)
@pytest.mark.parametrize("cuts", [(99, 5), (5, 99)])
def test_a_checkpoint_gives_no_answer_for_a_shape_that_has_changed(cli, monkeypatch, cuts, more):
    monkeypatch.setattr(case_split, "QUICK_SECONDS", 0)
    F.thresholds(7).save("second.json")
    for cut in cuts:
        Path("d.py").write_text(f"{EDITED}{cut}")
        lines = cli("dim", ROOT / "instances/thresholds-7.json", *more, "--define", "d.py", "-d", "X", "--resume", "ck",
                    "--json").out.splitlines()  # fmt: skip
        assert {json.loads(line)["dimensions"]["X"]["value"] for line in lines} == {min(7, cut - 1)}


def test_a_checkpoint_of_find_gives_no_answer_for_a_shape_that_has_changed(tmp_path):
    for fifth, answer in ((9, "none"), (1, "found")):
        edited = star_of(lambda d, fifth=fifth: fifth if d == 5 else d)
        finding = tv.find("X>=5", define=edited, concepts=4, resume=tmp_path / "ck")
        assert (finding.answer, finding.certified) == (answer, True)


def test_a_checkpoint_gives_no_answer_for_a_file_that_is_now_read_as_another_class(tmp_path):
    F.cube(2).save(path := tmp_path / "class.json")
    list(tv.sweep([path], "L", resume=tmp_path / "ck"))
    header, record = map(json.loads, (tmp_path / "ck").read_text().splitlines())
    record["result"]["dimensions"]["L"]["value"], record["result"]["table"] = 1, "of another class"
    (tmp_path / "ck").write_text(f"{json.dumps(header)}\n{json.dumps(record)}\n")
    assert [result.values for result in tv.sweep([path], "L", resume=tmp_path / "ck")] == [{"L": 2}]


def test_two_runs_in_one_process_cannot_share_a_checkpoint(tmp_path):
    first = tv.sweep([F.cube(1), F.cube(2)], "L", resume=tmp_path / "ck")
    assert next(first).values == {"L": 1}
    for _ in range(2):  # a refused run must not take the lock away with it
        with pytest.raises(tv.InputError, match="another run is using"):
            next(tv.sweep([F.cube(1), F.cube(2)], "L", resume=tmp_path / "ck"))
    first.close()
    assert len(list(tv.sweep([F.cube(1), F.cube(2)], "L", resume=tmp_path / "ck"))) == 2
