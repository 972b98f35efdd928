"""What the file for Lean holds, and what is refused. None of this needs Lean."""

import json
import re

import own_dimensions as own
import pytest
from lean_runs import MODULES, modules_in
from samples import ROOT

import tlverify as tv
from tlverify.lean import library
from tlverify.proving.ledger import as_certificate

HEXAGON = [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]
THRESHOLDS = [[int(x < k) for x in range(7)] for k in range(8)]


@pytest.fixture
def export(tmp_path):
    def write(certificate, claim=None, **options):
        assert tv.check(certificate, claim=claim, lean=tmp_path / "Export.lean", **options)
        return (tmp_path / "Export.lean").read_text(encoding="utf-8")

    return write


def statement_of(text):
    last = text[text.rindex("\ntheorem ") :]
    statement = re.match(r"(?s)\ntheorem main : (.*?) :=\n", last)[1]
    assert f"def Claim : Prop :=\n  {statement}\n" in text
    return " ".join(statement.split())


@pytest.mark.parametrize("name", ["L", "SG"])
def test_lean_gets_a_strategy_where_the_certificate_has_cases(export, name):
    proof = tv.dimension(tv.families.argmax(7, 3), name, engine="search").certificate
    with_strategy = export(proof)
    proof["claims"][1]["evidence"] = {"kind": "cases", "cases": None}
    assert "L_by_strategy (k :=" in with_strategy and export(proof) == with_strategy


def test_the_definitions_are_short_and_stand_alone():
    definitions = library.module(library.DEFINITIONS)
    assert len(definitions.text.splitlines()) <= 150 and definitions.imports == []
    assert max(map(len, definitions.text.splitlines())) <= 100


@pytest.mark.parametrize("name", MODULES)
def test_the_library_assumes_nothing_and_changes_no_syntax(name):
    imports, text = library.module(name)
    assumptions = r"sorry|admit|axiom|implemented_by|extern|unsafe|partial|opaque|native_decide|native"
    assert not re.findall(rf"\b({assumptions}|macro|notation|syntax|elab|run_cmd|set_option)\b", text)
    assert all(imported.startswith(("Tlverify.", "Std.")) for imported in imports)


@pytest.mark.parametrize(
    ("claim", "statement"),
    [
        ("D<B", "D C < B C"),
        ("littlestone == 3, vc != nt", "L C = 3 ∧ VC C ≠ NT C"),
        ("D<=B<NT", "D C ≤ B C ∧ B C < NT C"),
        ("B>=log(NT+1)", "B C ≥ Nat.log2 (NT C + 1)"),
        ("D-B<0", "(D C : Int) - (B C : Int) < (0 : Int)"),
        ("2^(D-B)<1", "(2 : Rat) ^ ((D C : Int) - (B C : Int)) < (1 : Rat)"),
        ("min(D,B,L)<2*(D+1)", "min (D C) (min (B C) (L C)) < 2 * (D C + 1)"),
        ("B@2<RTD, DS@3=0", "ListB 2 C < RTD C ∧ ListDS 3 C = 0"),
        ("STAR=2", "Occurs C shape_STAR_2 ∧ ¬ Occurs C shape_STAR_3"),
        ("STAR>D", "Occurs C shape_STAR_2 ∧ (∀ STAR' : Nat, 2 ≤ STAR' → STAR' > D C)"),
    ],
)
def test_the_last_theorem_says_just_the_claim(export, claim, statement):
    assert statement_of(export(tv.dimensions(THRESHOLDS, "VC,D,B,L,NT,STAR,B@2,DS@3,RTD"), claim)) == statement


def test_with_no_claim_it_says_all_that_the_certificate_proves(export):
    assert statement_of(export(tv.dimensions(HEXAGON, "N,DS", engine="search"))) == "N C = 1 ∧ DS C = 2"


def test_a_horizon_is_stated_by_trees_or_by_the_game_as_it_was_asked(export):
    decision = tv.decide(THRESHOLDS, "B<=1", depth=2)
    by_trees, by_game = export(decision), export(decision, "mistakes<2")
    assert (statement_of(by_trees), statement_of(by_game)) == ("BT 2 C ≤ 1", "Mistakes 2 C < 2")
    assert not [name for name in modules_in(by_trees) if "Game" in name]
    assert modules_in(by_game.partition("You may stop reading")[0]) == ["Definitions", "MoreDefinitions.Game"]


def test_a_none_is_stated_for_every_finite_class(export):
    text = export(tv.find("B>L", points=3))
    assert statement_of(text) == "∀ (X : Type) (C : Class X), C ≠ [] → ¬ (B C > L C)"
    assert [name for name in modules_in(text) if name.startswith("Relations.")] == ["Relations.B_L"]
    binary = export(tv.find("L<SG", labels=2))
    assert "C ≠ [] → (∀ c ∈ C, ∀ x, c x ≤ 1) → ¬ (L C < SG C)" in statement_of(binary)
    assert "no finite class whose labels are 0 and 1 has L<SG" in binary and "no finite class has B>L" in text


def test_it_carries_only_the_proofs_that_the_claim_needs(export):
    everything = tv.dimensions(tv.families.ball(6, 2), "all", engine="search")
    lower = modules_in(export(everything, "L>=2"))
    assert not [name for name in lower if name.startswith(("Search.", "Relations.", "Shapes."))]
    upper = modules_in(export(everything, "NT<=4"))
    assert [name for name in upper if name.startswith("Search.")] == ["Search.Chains"]
    assert not [name for name in modules_in(export(everything, "D<=L")) if name.startswith("Search.")]


@pytest.mark.parametrize(
    ("claim", "further"),
    [("L=3", []), ("RTD<L", ["MoreDefinitions.Teaching"]), ("DS@2=0, B@2<L", ["MoreDefinitions.Lists"])],
)
def test_the_reader_meets_the_definitions_that_the_claim_needs_and_no_others(export, claim, further):
    text = export(tv.dimensions(THRESHOLDS, "L,RTD,DS@2,B@2"), claim)
    to_read, _, proofs = text.partition("You may stop reading")
    assert modules_in(to_read) == ["Definitions", *further]
    assert not [name for name in modules_in(proofs) if "Definitions" in name]


def test_a_shape_comes_with_its_meaning_and_with_what_is_not_proved(export):
    to_read = export(tv.dimensions(THRESHOLDS, "STAR"), "STAR<=5").partition("You may stop reading")[0]
    comments = " ".join(re.findall("-- (.*)", to_read))
    assert "STAR >= 3 means: there are" in comments and "smaller size; that is not proved here." in comments


def test_only_a_native_file_trusts_the_compiler(export):
    decision = tv.decide(HEXAGON, "N<DS")
    assert "native" not in export(decision).lower()
    assert "TRUSTS LEAN'S COMPILER" in export(decision, native=True).partition("set_option")[0].replace("\n--", "")


def test_the_table_keeps_small_numbers_and_explains_other_labels(export):
    assert "  [5, 4], -- c3\n" in export(tv.dimensions(HEXAGON, "L"))
    mixed = tv.ConceptClass({"p": [True, "y"], "q": [2, 2.0], "r": [[1], -1]}, ["a", "b"])
    text = export(tv.dimensions(mixed, "L"))
    assert 'The points are 0: "a", 1: "b".' in text
    assert 'The labels are 0: true, 1: 2, 2: [1], 3: "y", 4: -1.' in text
    assert "  [1, 0], -- c0\n" in export(tv.dimensions([[1.0, 0.0], [0.0, 0.0]], "VC"))
    assert "The labels are 0: false, 1: true." in export(tv.dimensions([[True], [False]], "VC"))
    assert "  [0, 3], -- p\n  [1, 1], -- q\n  [2, 4], -- r\n" in text


def test_no_name_leaves_its_comment(export):
    names = [
        f"EVIL{breaker}EVIL" for breaker in ("\n", "\r", "\x0b", "\x85", "\u2028", "\u202e", "-/", "/-", " " * 200)
    ]
    hostile = tv.ConceptClass({name: [name] * len(names) for name in names}, names, name=names[0])
    text = export(tv.dimensions(hostile, "L"))
    assert all(line.isprintable() for line in text.split("\n"))
    assert "EVIL" in text and "EVIL" not in re.sub("-- .*", "", text)


def partial():
    return tv.dimensions(tv.ConceptClass([[0, "*"], [1, 0]], undefined="*"), "L")


def own_lower_bound():
    certificate = tv.decide(THRESHOLDS, "MYSTAR>=2", define=[own.star]).certificate
    return certificate | {"claims": [claim for claim in certificate["claims"] if claim["relation"] == ">="]}


@pytest.mark.parametrize(
    ("result", "claim", "named"),
    [
        (lambda: tv.dimensions(THRESHOLDS, "L,TD"), None, "TD"),
        (lambda: tv.dimensions(THRESHOLDS, "L,NCTD"), "NCTD<L", "NCTD"),
        (lambda: tv.decide(HEXAGON, "B@2<=0", depth=1), None, "B_T@2"),
        (lambda: tv.dimensions(tv.families.warmuth(), "RTD"), "L>=3", "the step by which L>=3 follows"),
        (lambda: tv.decide(THRESHOLDS, "B<=1", sequence=["x0", "x1"]), None, "B_seq"),
        (lambda: tv.decide(THRESHOLDS, "randomized(2)<1"), "randomized<1", "randomized"),
        (lambda: tv.dimensions([[]], "L"), "mistakes(2)=0", "no points"),
        (lambda: tv.cover(HEXAGON, "1/2"), None, "cover"),
        (lambda: tv.cover(HEXAGON, "1/2"), "cover<=6", "cover"),
        (lambda: tv.dimensions(HEXAGON, "L"), "pack(1/2)>=1", "pack"),
        (lambda: tv.dimensions(HEXAGON, "L"), "L<concepts", "concepts"),
        (partial, None, "undefined cells"),
        (lambda: tv.find("B<=1, L>=2"), None, "needs a refutation or counting"),
        (lambda: tv.find("L>=3", concepts=4), None, "needs a refutation or counting"),
        (lambda: tv.find("G>STAR"), None, "no class exists about STAR"),
        (lambda: tv.find("NT>2^(B+1)"), None, "no class exists for NT>2^(B+1)"),
        (lambda: tv.find("B<log(NT)"), None, "no class exists for B<log(NT)"),
        (lambda: tv.find("NT<log(NT+1)"), None, "no class exists"),
        (lambda: tv.find("N<DS", smallest=True), None, "no class exists"),
        (lambda: tv.decide(THRESHOLDS, "TH>=7"), "NT>=7", "the step by which NT>=7 follows"),
        (own_lower_bound, "2^MYSTAR>3", "certify both bounds of MYSTAR"),
        (lambda: tv.dimensions(THRESHOLDS, "D"), "2^(2^(D-1))=2", "exponent"),
    ],
)
def test_what_lean_does_not_cover_is_refused_by_name(cli, tmp_path, result, claim, named):
    (tmp_path / "proof.json").write_text(json.dumps(as_certificate(result())))
    (tmp_path / "Old.lean").write_text("kept")
    done = cli("check", "proof.json", "--lean", "Old.lean", *["--claim", claim] * bool(claim))
    assert done.code == 2 and "does not cover" in done.err and named in done.err
    assert (tmp_path / "Old.lean").read_text() == "kept"


def test_nothing_is_written_unless_the_claim_is_verified(cli, tmp_path):
    certificate = tv.decide(HEXAGON, "N<DS").certificate
    (tmp_path / "proof.json").write_text(json.dumps(certificate))
    assert cli("check", "proof.json", "--claim", "DS<N", "--lean", "A.lean").code == 1
    certificate["class"]["concepts"][5] = [1, 4]
    (tmp_path / "forged.json").write_text(json.dumps(certificate))
    assert cli("check", "forged.json", "--lean", "A.lean").code == 1
    assert not (tmp_path / "A.lean").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "cure"),
    [
        (["--native"], 2, "lean"),
        (["--lean", "A.json"], 2, "must end in .lean"),
        (["--lean", "A.lean", "--extends", ROOT / "instances/hexagon.json"], 2, "disambiguation"),
        (["--lean", "A.lean", "-o", "./A.lean"], 2, "different names"),
        (["--lean", "missing/A.lean"], 74, "missing/A.lean"),
    ],
)
def test_bad_usage(cli, arguments, code, cure):
    tv.decide(HEXAGON, "N<DS").save("proof.json")
    done = cli("check", "proof.json", *arguments)
    assert done.code == code and cure in done.err
    assert tv.check("proof.json")
