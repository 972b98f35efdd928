"""The atlas, computed afresh and as it is kept in instances/atlas."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations

import pytest
from brute_force import DEFINITIONS, all_dimensions
from samples import ROOT

import tlverify as tv

FOLDER = ROOT / "instances/atlas"
PAIRS = [("", *pair) for pair in permutations(["N", "DS", "G", "D", "B", "L", "SG", "NT"], 2)]
PAIRS += [("binary ", *pair) for pair in permutations(["VC", "B", "L", "NT"], 2)]
CHAINS = {"": ["N DS D B L SG", "N DS G SG", "N DS NT"], "binary ": ["VC B L", "VC NT"]}


@cache
def computed():
    return tv.atlas()


def is_ordered(kind, a, b):
    """Whether b <= a is a published relation."""
    return any(a in chain and b in chain[: chain.index(a)] for chain in map(str.split, CHAINS[kind]))


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "a", "b"), PAIRS)
def test_each_pair_and_its_saved_certificate(kind, a, b):
    finding, stem = computed()[f"{kind}{a}<{b}"], f"{kind.replace(' ', '-')}{a}-below-{b}"
    saved, limits = FOLDER / f"{stem}.cert.json.gz", ["at most 2 labels a point"] * bool(kind)
    assert finding.certified
    if is_ordered(kind, a, b):
        scope = "class with at most 2 labels a point" if "VC" in (a, b) else "class, finite or infinite,"
        assert tv.check(saved).claims == finding.statements == [f"no {scope} has {a}<{b}"]
        assert finding.relations[0].startswith(b) and finding.relations[0].endswith(a)
    elif kind and a == "NT":
        assert tv.check(saved).claims == [f"no class with at most 15 concepts and {limits[0]} has {a}<{b}"]
        assert (finding.answer, finding.scope["concepts"], finding.all_classes) == ("none", 15, False)
    else:
        kept = tv.load(FOLDER / f"{stem}.json")
        values, verdict = all_dimensions(kept.rows), tv.check(saved, instance=kept, claim=f"{a}<{b}")
        assert values[a] < values[b] and (kept.is_binary or not kind) and finding.smallest
        assert verdict.verified and verdict.claims[-2:] == finding.statements
        assert f"at most {len(kept) - 1} concepts" in verdict.claims[-2]
        assert f"at most {len(kept)} concepts" in verdict.claims[-1]
        assert f"at most {len(kept.points) - 1} point" in verdict.claims[-1]


def test_the_docs_hold_the_table():
    def cell(kind, a, b):
        if a == b:
            return "·"
        finding = computed()[f"{kind}{a}<{b}"]
        if finding.answer == "found":
            return f"{len(finding.concept_class)} × {len(finding.concept_class.points)}"
        return "never" if finding.relations else "open"

    for kind, names in [("", ["N", "DS", "G", "D", "B", "L", "SG", "NT"]), ("binary ", ["VC", "B", "L", "NT"])]:
        rows = [" | ".join([f"| **{a}**", *(cell(kind, a, b) for b in names)]) + " |" for a in names]
        assert "\n".join(rows) in (ROOT / "docs/atlas.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_command(cli, tmp_path):
    outcome = cli("atlas", "--concepts", 4, "--json", "--certificate", "proofs", "--jobs", 2)
    assert (outcome.code, len(outcome.json["pairs"]), len(outcome.json["binary_pairs"])) == (0, 56, 12)
    first = outcome.json["pairs"][0]
    assert (first["claim"], first["status"], first["scope"]["concepts"]) == ("N<DS", "open", 4)
    assert cli("check", "proofs/N-below-G.cert.json.gz", "--instance", "proofs/N-below-G.json").code == 0
    assert "\\begin{tabular}" in cli("atlas", "--concepts", 2, "--table", "latex", "--jobs", 1).out
    assert cli("atlas", "--concepts", 0).code == cli("atlas", "--json", "--table", "latex").code == 2


def test_out_of_time_leaves_pairs_open(cli):
    outcome = cli("atlas", "--time-limit", 1e-9, "--json", "--jobs", 1)
    assert outcome.code == 3 and not outcome.json["certified"]
    assert {pair["status"] for pair in outcome.json["pairs"]} == {"open", "impossible"}


FURTHER = {
    "nt-below-l-binary": ["no class with at most 2 labels a point has NT<L, NT<=3"],
    "b2-l4": ["no class with at most 16 concepts and at most 6 points has B<=2, L>=4"],
    "b2-l4-six-points": ["no class with at most 6 points has B<=2, L>=4"],
    "b2-l4-binary": ["no class with at most 2 labels a point has B<=2, L>=4"],
    "b2-l4-four-labels": ["no class with at most 4 labels a point has B<=2, L>=4"],
    "b2-l4-five-labels": ["B <= 2", "L >= 4"],
    "b2-l5-ten-labels": ["no class with at most 10 labels a point has B<=2, L>=5"],
    "b2-l5-fifteen-labels": ["B <= 2", "L >= 5"],
    "b2-l5-thirteen-labels": ["B <= 2", "L >= 5"],
    "rtd-above-vc": ["no class with at most 9 concepts, at most 5 points and at most 2 labels a point has RTD>VC"],
    "rtd4-seven-points": ["no class with at most 7 points and at most 2 labels a point has VC<=2, RTD>=4"],
    "rtd5-rotation": ["VC <= 3", "RTD >= 5"],
    "nctd-five-points": ["no class with at most 5 points and at most 2 labels a point has NCTD>VC"],
    "compress-four-points": ["no class with at most 4 points and at most 2 labels a point has compress>VC"],
    "ds3-cyclic": ["N <= 1", "DS >= 3"],
    "ds3-twenty-concepts": ["no class with at most 20 concepts has N<=1, DS>=3"],
    "ds3-large-orders": [
        f"no class with at most 41 concepts, at most 3 points and a cyclic symmetry of order {order} has N<=1, DS>=3"
        for order in range(21, 42)
    ],
    **{
        name: [
            f"no class with at most {concepts - 1} concepts has {claim}",
            f"no class with at most {concepts} concepts and at most {fewer_points} has {claim}",
        ]
        for name, claim, concepts, fewer_points in [
            ("lists-n-below-ds", "N@2<DS@2", 12, "1 point"),
            ("lists-d-below-b", "D@2<B@2", 9, "2 points"),
            ("lists-b-below-l", "B@2<L@2", 9, "2 points"),
        ]
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FURTHER)
def test_further_results_prove_what_the_docs_say(name):
    instance = FOLDER / f"further/{name}.json"
    verdict = tv.check(FOLDER / f"further/{name}.cert.json.gz", instance=instance if instance.exists() else None)
    assert verdict.verified and set(FURTHER[name]) <= set(verdict.claims)


@pytest.mark.parametrize(
    ("name", "size", "most_labels", "values"),
    [
        ("b2-l4", (16, 7), 16, {"B": 2, "L": 4}),
        ("b2-l4-five-labels", (16, 7), 5, {"B": 2, "L": 4}),
        ("ds3-cyclic", (42, 3), 42, {"N": 1, "DS": 3}),
    ],
)
def test_further_classes_by_the_definitions(name, size, most_labels, values):
    rows = tv.load(FOLDER / f"further/{name}.json").rows
    assert (len(rows), len(rows[0])) == size and max(len(set(column)) for column in zip(*rows)) <= most_labels
    assert {dimension: DEFINITIONS[dimension](rows) for dimension in values} == values


def test_the_class_on_twelve_points_by_the_definitions():
    """No four points are shattered, and no concept is alone with its pattern on four."""
    rows = tv.load(FOLDER / "further/rtd5-rotation.json").rows
    assert (len(rows), len(rows[0])) == (112, 12)
    for points in combinations(range(12), 4):
        patterns = Counter(tuple(row[x] for x in points) for row in rows)
        assert len(patterns) < 16 and min(patterns.values()) > 1


def test_thirteen_labels_are_enough():
    assert tv.check(FOLDER / "further/b2-l5-thirteen-labels.cert.json.gz", claim="B=2, L=5, labels=13")
