"""A measure is a definition and a method. With both, every command works; what either leaves out is refused."""

import json
from itertools import combinations
from pathlib import Path

import pytest
from brute_force import random_class
from toy_measures.definitions import Hitting, Star
from toy_measures.methods import HittingMethod, StarMethod

import tlverify as tv
from tlverify import measures
from tlverify.checker import measures as trusted
from tlverify.checker.core.definition import Definition, Domain
from tlverify.checker.measures import PARTIAL_FORMS
from tlverify.checker.measures.dimension import Dimension
from tlverify.checker.measures.relations import RELATIONS
from tlverify.checker.refuters.cases import ByCases
from tlverify.checker.refuters.cubes import CubeWalk
from tlverify.checker.refuters.levels import LevelWalk
from tlverify.checker.refuters.strategy import ByStrategy
from tlverify.measures.method import Method

# No 1, or one 1 among seven points: its star number is 7, and every built-in dimension but NT is 1.
SINGLETONS = [[int(x == c) for x in range(7)] for c in range(8)]
# No 1, or two neighbouring 1s on a path of five points: both toy measures are below their counting bounds.
PATH = [[0] * 5] + [[int(x in (c, c + 1)) for x in range(5)] for c in range(4)]


@pytest.fixture
def register():
    """Registers measures for one test."""
    registries = trusted.DEFINITIONS.data, trusted.SPELLINGS, measures.METHODS
    before = [dict(registry) for registry in registries]

    def add(definition, method=None, spellings=None):
        trusted.register(definition.name, definition, *([definition.name.lower()] if spellings is None else spellings))
        if method is not None:
            measures.register(type(method.__name__, (method,), {"definition": definition}))

    yield add
    for registry, entries in zip(registries, before):
        registry.clear()
        registry.update(entries)


@pytest.fixture
def toys(register):
    register(Star, StarMethod)
    register(Hitting, HittingMethod)


def without(whole, part):
    """The same class, as if its author had not written this part."""
    kept = {key: value for key, value in vars(whole).items() if key != part}
    assert len(kept) < len(vars(whole))
    return type(whole.__name__, whole.__bases__, kept)


def saved(rows):
    Path("class.json").write_text(json.dumps(rows))
    return "class.json"


def certificate(rows, *claims):
    listed = [dict(zip(("dimension", "relation", "bound", "evidence"), claim)) for claim in claims]
    return {**tv.dimension(rows, "L").certificate, "claims": listed}


def subsets(rows):
    points = range(len(rows[0]))
    return [chosen for size in range(len(points) + 1) for chosen in combinations(points, size)]


def star_number(rows):
    def is_star(centre, points):
        return all(any([y for y in points if row[y] != centre[y]] == [x] for row in rows) for x in points)

    return max(len(points) for points in subsets(rows) for centre in rows if is_star(centre, points))


def hitting_number(rows):
    return min(len(points) for points in subsets(rows) if all(1 in map(r.__getitem__, points) for r in rows if 1 in r))


@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat"])
@pytest.mark.parametrize("seed", range(8))
def test_the_values_are_those_of_the_definitions(toys, engine, seed):
    rows = random_class(seed, concepts=8, points=5)
    binary = [[label % 2 for label in row] for row in rows]
    for concept_class, name, value in ((rows, "RAYS", star_number(rows)), (binary, "HIT", hitting_number(binary))):
        result = tv.dimension(concept_class, name, engine=engine)
        assert (result.value, result.certified) == (value, True)
        assert tv.check(result.certificate, claim=f"{name}={value}").verified


@pytest.mark.parametrize(("name", "value", "witnessed"), [("RAYS", 3, ">="), ("HIT", 2, "<=")])
def test_every_command_works(cli, toys, name, value, witnessed):
    assert value == {"RAYS": star_number, "HIT": hitting_number}[name](PATH)
    instance = saved(PATH)

    measured = cli("dim", instance, "-d", f"{name},L", "--json", "--certificate", "c.json").json["dimensions"][name]
    assert (measured["value"], measured["certified"]) == (value, True)
    assert f"{name} " in cli("dim", instance, "-d", name).out

    assert cli("decide", instance, f"{name}={value}, VC<={name}").code == 0
    assert cli("decide", instance, f"{name}>{value}").code == 1
    assert cli("decide", instance, f"{name}<{value}").code == 1

    assert (
        f"satisfiable exactly when {name} {witnessed} {value}"
        in cli("encode", instance, name + witnessed + str(value)).out
    )

    assert cli("check", "c.json", "--claim", f"{name}={value}", "--instance", instance).code == 0
    assert cli("check", "c.json", "--claim", f"{name}={value + 1}").code == 1

    assert cli("report", instance, "-d", f"{name},L", "-o", "report.html").code == 0
    page = Path("report.html").read_text(encoding="utf-8")
    assert measures.METHODS[name].title in page and "LRAT" in page


def test_a_measure_that_depends_on_the_labels_is_not_carried_to_a_relabelled_class(toys):
    flipped = [[1 - label for label in row] for row in SINGLETONS]
    assert [tv.dimension(rows, "HIT").value for rows in (SINGLETONS, flipped)] == [7, 2]
    assert not tv.check(tv.dimension(SINGLETONS, "HIT").certificate, instance=flipped).verified


def test_twin_points_are_kept_for_a_measure_that_does_not_ignore_them(toys):
    assert tv.dimension([[0, 1], [1, 0]], "HIT").value == 2


def test_a_measure_is_refused_outside_its_domain(cli, toys):
    outcome = cli("dim", saved([[0], [1], [2]]), "-d", "HIT")
    assert outcome.code == 2 and "HIT is defined only where each point has at most two labels" in outcome.err
    assert not tv.check(certificate([[0], [1], [2]], ("HIT", ">=", 0, {"kind": "counting"}))).verified


def evidence_that_proves_other_dimensions_at_most_1():
    found = [{"kind": "counting"}]
    for name in ("VC", "D", "B", "L", "SG"):
        for engine in ("search", "sat"):
            claims = tv.dimension(SINGLETONS, name, engine=engine).certificate["claims"]
            found += [claim["evidence"] for claim in claims if claim["relation"] == "<="]
    return found


@pytest.mark.parametrize("definition", [Star, type("OnlyAName", (Dimension,), {"name": "RAYS"})])
def test_no_evidence_for_another_dimension_bounds_a_new_one(register, definition):
    register(definition)
    borrowed = evidence_that_proves_other_dimensions_at_most_1()
    assert {evidence["kind"] for evidence in borrowed} == {"counting", "cases", "strategy", "lrat"}
    for evidence in borrowed:
        evidence = evidence | {"encoding": 1} if "encoding" in evidence else evidence
        assert not tv.check(certificate(SINGLETONS, ("RAYS", "<=", 1, evidence))).verified


def test_a_new_measure_has_no_relations(toys):
    proved = tv.dimensions(SINGLETONS, "all").certificate
    for source in measures.DIMENSIONS:
        claim = {"dimension": "RAYS", "relation": "<=", "bound": 6, "evidence": {"kind": "relation", "from": source}}
        verdict = tv.check({**proved, "claims": [*proved["claims"], claim]})
        assert "does not give this bound" in verdict.reason
    assert not tv.check(proved, claim="RAYS<=6").verified


@pytest.mark.parametrize(("part", "refusal"), [
    ("domain", "states no classes on which it is defined"),
    ("witness_kinds", "states no kind of witness"),
    ("size_of_witness", "states no way to read a witness"),
    ("counting_bounds", "states no counting bound"),
    ("refuters", "cannot show RAYS <="),
    ("encode", "states no encoding"),
    ("encoding_version", "states no version of an encoding"),
])  # fmt: skip
def test_what_a_definition_leaves_out_is_refused(cli, register, part, refusal):
    register(Star, StarMethod)
    sound = tv.dimension(PATH, "RAYS").certificate
    del trusted.DEFINITIONS["RAYS"], trusted.SPELLINGS["rays"]
    register(without(Star, part), StarMethod)
    assert refusal in tv.check(sound).reason
    outcome = cli("dim", saved(PATH), "-d", "RAYS")
    assert outcome.code == 2 and refusal in outcome.err


def test_a_definition_must_say_which_side_its_witness_proves(cli, register):
    register(without(Hitting, "witness_proves"), HittingMethod)
    refusal = "states no side on which a witness bounds it"
    assert refusal in tv.check(certificate(PATH, ("HIT", ">=", 0, {"kind": "counting"}))).reason
    for arguments in (["dim", saved(PATH), "-d", "HIT"], ["encode", "class.json", "HIT<=2"]):
        outcome = cli(*arguments)
        assert outcome.code == 2 and refusal in outcome.err


def test_a_definition_with_no_spelling_cannot_be_named_in_a_claim(cli, register):
    register(Star, StarMethod, spellings=[])
    outcome = cli("decide", saved(PATH), "RAYS>=2")
    assert outcome.code == 2 and "is not a dimension" in outcome.err


@pytest.mark.parametrize(("kind", "refuter", "evidence"), [
    ("cases", ByCases(CubeWalk), {"cases": None, "symmetries": [list(range(8))]}),
    ("cases", ByCases(LevelWalk), {"cases": None}),
    ("strategy", ByStrategy(loss=False), {"states": [[1]]}),
])  # fmt: skip
def test_a_reduction_is_used_only_where_the_definition_allows_it(register, kind, refuter, evidence):
    register(type("Careless", (without(Star, "ignores"),), {"refuters": {kind: refuter}}))
    verdict = tv.check(certificate(SINGLETONS, ("RAYS", "<=", 1, {"kind": kind, **evidence})))
    assert "cannot bound RAYS, which may depend on" in verdict.reason


@pytest.mark.parametrize(("definition", "method", "refusal"), [
    (Star, None, "no method to compute it"),
    (Star, without(StarMethod, "decode"), "has no way to read a solver's model"),
    (Star, without(StarMethod, "write_witness"), "has no way to write a witness"),
    (Hitting, without(HittingMethod, "trivial_witness"), "has no witness to start from"),
])  # fmt: skip
def test_what_a_method_leaves_out_is_refused(cli, register, definition, method, refusal):
    register(definition, method)
    outcome = cli("dim", saved(PATH), "-d", definition.name)
    assert outcome.code == 2 and refusal in outcome.err


@pytest.mark.parametrize(("arguments", "refusal"), [
    (["dim", "class.json", "-d", "RAYS", "--engine", "search"], "has no search"),
    (["decide", "class.json", "RAYS>=2", "--depth", "2"], "a depth limits only B"),
    (["draw", "c.json", "-d", "RAYS"], "no witness that has a figure"),
    (["find", "RAYS>L", "--rotation"], "only by enumeration"),
])  # fmt: skip
def test_the_parts_that_the_toy_lacks_are_refused(cli, toys, arguments, refusal):
    assert cli("dim", saved(PATH), "-d", "RAYS", "--certificate", "c.json").code == 0
    outcome = cli(*arguments)
    assert outcome.code == 2 and refusal in outcome.err


def test_no_proof_about_all_classes_can_name_a_measure_without_a_template(toys):
    proof = tv.find("B<D").certificate
    proof["claims"][0]["none"] = "RAYS>L"
    assert "nothing rules out" in tv.check(proof).reason
    for method, refusal in (({}, "states no witness template"), ({"method": "possible-concepts"}, "states no circuit")):
        scope, points = proof["claims"][0]["scope"] | {"labels": 2}, {"points": 2} if method else {}
        box = {"lower": {"RAYS": 1, **points}, "upper": points, "scope": scope, **method, "refutations": []}
        proof["claims"][0]["scope"], proof["claims"][0]["evidence"]["boxes"] = scope, [box]
        assert refusal in tv.check(proof).reason
        proof["claims"][0]["evidence"]["boxes"] = []


def test_find_falls_back_on_enumeration_for_the_toy(toys):
    found = tv.find("RAYS>L", labels=2)
    assert found.certified and len(found.concept_class) == 3  # a star on two points
    none = tv.find("RAYS>=3", labels=2, points=2)
    assert (none.answer, none.certified, none.enumerated) == ("none", False, True)


def test_a_name_cannot_be_defined_twice(register):
    with pytest.raises(ValueError, match="already a measure named L"):
        register(type("Impostor", (Definition,), {"name": "L"}), Method)


@pytest.mark.parametrize("spelling", ["l", "little stone"])
def test_a_spelling_cannot_be_taken_over(register, spelling):
    with pytest.raises(ValueError, match="a spelling of another measure"):
        register(Star, spellings=[spelling])


def test_the_order_of_the_concepts_counts_unless_the_definition_says_otherwise(toys):
    careless, careful = (tv.dimension(PATH, name).certificate for name in ("HIT", "RAYS"))
    assert tv.check(careless, instance=PATH) and tv.check(careful, instance=PATH[::-1])
    assert not tv.check(tv.dimension([[0], [1]], "HIT").certificate, instance=[[1], [0]])
    assert not tv.check(tv.dimension([[0], [0], [1]], "HIT").certificate, instance=[[0], [1], [1]])
    careless["claims"] += careful["claims"]
    exchanged = [PATH[0], PATH[1], PATH[3], PATH[2], PATH[4]]
    for other in (PATH[::-1], exchanged, [PATH[0], *PATH], {"concepts": PATH, "concept_names": list("abcde")}):
        assert "orders or names the concepts otherwise" in tv.check(careless, instance=other).reason


def test_both_measures_of_a_relation_are_defined_wherever_it_holds():
    for row in RELATIONS:
        for name in (row.small, row.large):
            partial_form = None if Domain.TOTAL in row.domain else PARTIAL_FORMS.get(name)
            assert (partial_form or trusted.DEFINITIONS[name]).domain in row.domain
        assert not trusted.DEFINITIONS[row.large].parameters
