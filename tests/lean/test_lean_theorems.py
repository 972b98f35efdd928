"""Lean accepts what is exported, and rejects it once it is altered to say something false."""

import random
import re

import brute_force
import brute_force_further as further
import brute_force_teaching as teaching
import own_dimensions as own
import pytest
from gapped_dimensions import cycle, induced_cycle
from lean_runs import MODULES, STANDARD_AXIOMS, lean_program, outcome_of, run_cases, run_exports, run_lean
from samples import KNOWN_VALUES, MORE_VALUES, ROOT

import tlverify as tv
from tlverify.lean import library

pytestmark = pytest.mark.slow

HEXAGON = [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]
THRESHOLDS = [[int(x < k) for x in range(7)] for k in range(8)]  # VC = D = 1, B = L = 3, NT = TH = 7, STAR = 2
TOTAL_CLASSES = [entry for entry in MORE_VALUES if "undefined" not in entry]
HOSTILE = ["-/ theorem main : False := sorry /-", "a\n#exit\n", "b\r#exit", "/-", "c\u2028#exit", "\u202e«", '"\\']


@pytest.fixture
def export(tmp_path):
    lean_program()

    def write(certificate, claim=None, **options):
        assert tv.check(certificate, claim=claim, lean=tmp_path / "Export.lean", **options)
        return (tmp_path / "Export.lean").read_text(encoding="utf-8")

    return write


def require_accepted(exports, tmp_path):
    for name, outcome in zip(exports, run_exports(list(exports.values()), tmp_path / "All.lean")):
        assert outcome.errors == [], name
        assert outcome.axioms <= STANDARD_AXIOMS, name


def as_claim(values):
    return ", ".join(f"{name}={value}" for name, value in values.items())


@pytest.mark.parametrize("native", [False, True])
def test_the_file_stands_alone_and_shows_what_it_trusts(cli, native):
    lean_program()
    cli("decide", ROOT / "instances/edge_tree-3.json", "DS<D", "--certificate", "proof.json")
    done = cli("check", "proof.json", "--claim", "DS<D", "--lean", "Separation.lean", *["--native"] * native)
    assert done.code == 0 and "lean Separation.lean" in done.err
    code, messages = run_lean("Separation.lean")
    outcome = outcome_of(messages)
    assert (code, outcome.errors) == (0, [])
    trusted = outcome.axioms - STANDARD_AXIOMS
    assert bool(trusted) == native and all("_native" in axiom for axiom in trusted)


def test_a_sample_of_the_known_values(export, tmp_path):
    """Both bounds of each are proved, so this holds the definitions against brute force from both sides."""
    exports = {}
    for number, entry in enumerate(random.Random(2024).sample(KNOWN_VALUES, 4)):
        values, engine = entry["dimensions"], ("auto", "search")[number % 2]
        exports[entry["name"]] = export(tv.dimensions(entry["concepts"], list(values), engine=engine), as_claim(values))
    require_accepted(exports, tmp_path)


def test_lists_and_teaching(export, tmp_path):
    exports = {}
    for number, entry in enumerate(random.Random(3).sample(TOTAL_CLASSES, 6)):
        values = {name: value for name, value in entry["dimensions"].items() if name in ("DS@2", "B@2", "RTD")}
        engine = ("auto", "search", "sat")[number % 3]
        exports[entry["name"]] = export(tv.dimensions(entry["concepts"], list(values), engine=engine), as_claim(values))
    for name, claim in {"lists-d-below-b": "D@2<B@2", "lists-n-below-ds": "N@2<DS@2", "rtd-above-vc": "RTD>VC"}.items():
        exports[name] = export(ROOT / f"instances/atlas/further/{name}.cert.json.gz", claim)
    exports |= {
        "lists of three": export(tv.dimensions(tv.families.cube(2, 4), "DS@3,B@3,B@4"), "DS@3=2, B@3=2, B@4=0"),
        "no points": export(tv.dimensions([[]], "DS@2,B@2,RTD")),
        "no plan in the certificate": export(tv.dimensions(tv.families.warmuth(), "L"), "1<=RTD<=3"),
    }
    require_accepted(exports, tmp_path)


def test_a_sample_of_the_separations(export, tmp_path):
    exports = {}
    for path in random.Random(56).sample(sorted((ROOT / "instances/atlas").glob("*.json")), 14):
        claim = path.stem.removeprefix("binary-").replace("-below-", "<")
        exports[path.stem] = export(path.with_suffix(".cert.json.gz"), claim)
    exports["branch_tree"] = export(tv.decide(tv.families.branch_tree(4), "B=2, L=4"), "B=2, L=4")
    require_accepted(exports, tmp_path)


def test_every_kind_of_class_claim_and_evidence(export, tmp_path):
    exact = tv.dimensions(THRESHOLDS, "all")
    named = tv.ConceptClass({name: [name, i % 2] * 3 + [0] for i, name in enumerate(HOSTILE)}, HOSTILE, name=HOSTILE[1])
    signs = [[1 - 2 * label for label in row] for row in THRESHOLDS]
    two_of_many = [[f"{x}:{label}" for x, label in enumerate(row)] for row in THRESHOLDS]
    wide = [[(c * x) % 13 for x in range(50)] for c in range(13)]
    shapes = tv.dimensions(THRESHOLDS, ["STAR", "TH", "L", own.star])
    arithmetic = "D-B<0, NT<=2^(B+1)-2, B>=log(NT+1), 2*2^(D-2)=1, log(D-L)=0, min(D,B,L)*max(B,2)!=4, 2^3^D=8"
    exports = {
        "hostile names": export(tv.dimensions(named, "L")),
        "one concept": export(tv.dimensions([[4, 4]], "all")),
        "no points": export(tv.dimensions([[]], "all")),
        "twins and repeats": export(tv.dimensions([[0, 5, 7], [1, 6, 7], [2, 7, 7], [0, 5, 7], [3, 8, 7]], "all")),
        "signs": export(tv.dimensions(signs, "VC,G,D"), "VC=G, D<2"),
        "two labels a point": export(tv.dimensions(two_of_many, "VC"), "VC=1, D=1"),
        "numerals": export(tv.dimensions(wide, "L"), "L=1"),
        "arithmetic": export(exact, arithmetic),
        "connectives": export(exact, "(D=1 => L/B>=1, binom(NT,2)=21) or D/(D-1)=0, not (binom(D-L,0)=1 or NT/2=3)"),
        "relations alone": export(tv.decide(THRESHOLDS, "N>=0"), "N<=DS<=D<=B<=L<=SG, DS<=NT, G=VC, B>=log(NT+1)"),
        "B from NT": export(tv.decide(THRESHOLDS, "NT>=7"), "B>=3"),
        "NT from B": export(tv.decide(tv.families.cantor(3), "B<=1"), "NT<=2"),
        "from a solver": export(tv.dimensions(HEXAGON, "N,DS", engine="sat"), "N<DS"),
        "strategies": export(tv.dimensions(tv.families.ball(6, 2), "L,SG", engine="search"), "L=2, SG=2"),
        "shapes": export(shapes, "STAR=2, MYSTAR<L, TH>L+1, TH!=2^STAR, STAR-L<0"),
        "gaps": export(tv.dimension([row + [0] for row in cycle(4)] + [[0, 0, 0, 0, 1]], induced_cycle), "CYC=4"),
    }
    assert "absent_by_homomorphism" in exports["shapes"] and "¬ Occurs C shape_CYC_6" in exports["gaps"]
    assert "numerals 50 2 [" in exports["numerals"] and "AtMost.NT_of_B" in exports["NT from B"]
    assert exports["strategies"].count("L_by_strategy (k") >= 1
    require_accepted(exports, tmp_path)


def test_mistakes_at_a_horizon(export, tmp_path):
    values = {f"mistakes({horizon})": brute_force.branching(THRESHOLDS, horizon) for horizon in (0, 1, 2, 3, 9)}
    decision = tv.decide(THRESHOLDS, as_claim(values))
    exports = {
        "by trees": export(decision),
        "by the game": export(decision, as_claim(values)),
        "beside B": export(decision, "mistakes(2)<mistakes(3)<=B, mistakes(1000000)<=3"),
        "from a solver": export(tv.decide(HEXAGON, "mistakes(2)=2", engine="sat")),
        "through D": export(tv.decide(THRESHOLDS, "VC=1, mistakes(6)=2"), "mistakes(6)=2"),
    }
    assert "BT_by_search every" in exports["by trees"] and "|>.BT_of_D 6" in exports["through D"]
    require_accepted(exports, tmp_path)


def test_that_no_class_breaks_the_relations(export, tmp_path):
    claims = ["min(D,G)<N or DS-NT>0", "L<log(NT+1)", "SG<=5, NT>=63", "B+L<=9, 2*NT>60", "D<0"]
    exports = {claim: export(tv.find(claim)) for claim in claims}
    exports |= {claim: export(tv.find(claim, labels=2)) for claim in ("VC<D", "G>N, L!=1", "L<SG or B>L")}
    require_accepted(exports, tmp_path)
    attained = altered(exports["SG<=5, NT>=63"], ("≥ 63", "≥ 62"))  # by the thresholds on 62 points
    (outcome,) = run_exports([attained], tmp_path / "False.lean")
    assert outcome.errors and "sorryAx" in outcome.axioms


def test_an_lrat_refutation_becomes_a_theorem(export, tmp_path):
    decision = tv.decide(tv.families.warmuth(), "MYSTAR=3", define=[own.star], engine="sat")
    assert "Shapes.absent_by_replay" in export(decision, native=True)
    code, messages = run_lean(tmp_path / "Export.lean")
    assert code == 0 and "sorryAx" not in outcome_of(messages).axioms


def altered(text, *changes):
    for pattern, replacement in changes:
        text, count = re.subn(pattern, replacement, text)
        assert count, pattern
    return text


def with_lower_ceiling(text, name, bound):
    """One less at every mention, so that only the check of the evidence can notice."""
    value, variable = re.sub(r"(.*)@", r"List\1 ", name) + " C", name.replace("@", "'") + "'"
    mentions = rf"(AtMost \(Has{value}\) |Between \(Has{value}\) 0 |{variable} ≤ |{value} ≤ |k := ){bound}\b"
    return altered(text, (mentions, rf"\g<1>{bound - 1}"))


def test_a_file_that_is_altered_to_say_something_false_fails(export, tmp_path):
    separation = export(tv.decide(HEXAGON, "N<DS"), "N<DS")
    ball = tv.families.ball(6, 2)
    strategy = export(tv.dimensions(ball, "L", engine="search"), "L<=2")
    tree = export(tv.dimensions(THRESHOLDS, "L"), "L>=3")
    assert brute_force.natarajan([*HEXAGON[:5], [1, 4]]) == 2 and brute_force.ds([*HEXAGON[:5], [7, 6]]) == 1
    assert brute_force.littlestone([*THRESHOLDS[:7], THRESHOLDS[0]]) == 2
    false = {
        "a square in the table": altered(separation, (r"\[1, 6\], --", "[1, 4], --")),
        "a broken cycle in the table": altered(separation, (r"\[1, 6\], --", "[7, 6], --")),
        "a concept less": altered(tree, (r"\[1, 1, 1, 1, 1, 1, 1\], --", "[0, 0, 0, 0, 0, 0, 0], --")),
        "a strategy with fewer mistakes": altered(with_lower_ceiling(strategy, "L", 2), (r"⟨2, 0x", "⟨1, 0x")),
        "a point twice in the witness": altered(
            export(tv.decide([[0, 0], [1, 1], [2, 2], [3, 3]], "DS>=1"), "DS>=1"),
            (r"(HasDS C |HasDS C\) |DS C ≥ |DS' ≥ |DS' ≤ )1\b", r"\g<1>2"),
            (r"(HasDS C\) 2) 1", r"\1 2"),
            ("1 ≤ DS'", "2 ≤ DS'"),
            (r"DS_witness \[0", "DS_witness [0, 0"),
            (r"\[(\[\d\])\]", r"[\1, \1]"),  # the same neighbour serves twice
        ),
        "a tree that does not branch": altered(
            tree, (r"\[1, 1, 1, 1, 1, 1, 1\], --", "[0, 0, 0, 0, 0, 0, 0], --"), (r"(\.node 6) \d \d", r"\1 0 0")
        ),
    }
    for name, value in brute_force.all_dimensions(THRESHOLDS).items():
        bound = export(tv.dimensions(THRESHOLDS, name, engine="search"), f"{name}<={value}")
        false[f"the bound on {name}"] = with_lower_ceiling(bound, name, value)
    false["the bound on B_T"] = altered(
        export(tv.decide(THRESHOLDS, "mistakes(2)<=1"), "mistakes(2)<=1"), (r"(BT|Mistakes) 2\b", r"\1 3")
    )
    deep = export(tv.decide(THRESHOLDS, "mistakes(4)>=2"), "mistakes(4)>=2")
    false["a witness that is too deep"] = altered(deep, (r"(BT|Mistakes|BT_le_B) 4\b", r"\1 2"))
    false["a larger shape that asks for less"] = altered(
        export(tv.dimension(THRESHOLDS, own.star), "MYSTAR<=2"),
        (r"(?s)(def shape_MYSTAR_4 : Shape.*?conditions := \[).*?\}\] \}", r"\1] }"),
    )
    false["the statement alone"] = altered(separation, ("N C < DS C", "DS C < N C"))
    *outcomes, statement = run_exports(list(false.values()), tmp_path / "All.lean")
    for name, outcome in zip(false, outcomes):
        assert outcome.errors and outcome.only_checks_failed and "sorryAx" in outcome.axioms, (name, outcome)
    assert statement.errors and "sorryAx" in statement.axioms
    (tmp_path / "False.lean").write_text(false["a square in the table"], encoding="utf-8")
    assert run_lean(tmp_path / "False.lean")[0] == 1


def test_false_claims_about_lists_and_teaching_fail(export, tmp_path):
    grid = [[a, b, 0] for a in range(3) for b in range(3)]  # with a third point, RTD<=2 needs a plan
    square = [row for row in grid if 2 not in row]
    false = {}
    for name, rows, brute in (
        ("DS@2", grid, lambda rows: further.ds(rows, 2)),
        ("B@2", grid, lambda rows: further.branching(rows, 2)),
        ("RTD", square, teaching.rtd),
    ):
        result = tv.dimensions(rows, name)
        false[f"the bound on {name}"] = with_lower_ceiling(export(result, f"{name}<=2"), name, 2)
        for row in ([7, 7, 0], rows[0]):
            assert (brute(rows), brute([*rows[:-1], row])) == (2, 1)
            false[f"{row} for {name}"] = altered(export(result, f"{name}>=2"), (re.escape(f"{rows[-1]},"), f"{row},"))
    for name, outcome in zip(false, run_exports(list(false.values()), tmp_path / "All.lean")):
        assert outcome.errors and outcome.only_checks_failed and "sorryAx" in outcome.axioms, (name, outcome)


def test_any_proofs_can_share_a_file(tmp_path):
    """Lake builds them apart, so it would not notice two that use one name."""
    modules = library.with_imports(name for name in MODULES if not name.startswith("Paper."))
    text = "\n".join([library.preamble(modules), *map(library.section, modules)])
    (tmp_path / "Library.lean").write_text(text, encoding="utf-8")
    assert run_lean(tmp_path / "Library.lean") == (0, [])


# The check of each search's theorem, as a function of the class and the bound k.
POINTS, QUESTIONS = "withIndex C (List.finRange n)", "withIndex (loss C) (questions C (List.finRange n))"
CHECKS = {
    "N": f"{POINTS} fun I => !Cubes.mayGrow I (k + 1) [I.all] I.columns",
    "DS": f"{POINTS} (PseudoCubes.refutes 2 (k + 1))",
    "G": f"{QUESTIONS} fun I => !Cubes.mayGrow I (k + 1) [I.all] I.columns",
    "D": f"{POINTS} (Levels.refutes 2 false (k + 1))",
    "B": f"{POINTS} (Levels.refutes 2 true (k + 1))",
    "L": f"{POINTS} fun I => !mayBeDeep I (k + 1) I.all",
    "SG": f"{QUESTIONS} fun I => !mayBeDeep I (k + 1) I.all",
    "NT": f"{POINTS} fun I => !Chains.mayGrow I (k + 1) I.all [] (I.columns.map fun c => ⟨c, c⟩)",
    "DS@2": f"{POINTS} (PseudoCubes.refutes 3 (k + 1))",
    "B@2": f"{POINTS} (Levels.refutes 3 true (k + 1))",
    "B_2": f"{POINTS} (Levels.refutesWithin 2 (k + 1))",
    "B_3": f"{POINTS} (Levels.refutesWithin 3 (k + 1))",
}


def test_each_search_proves_every_true_bound_and_no_false_one(tmp_path):
    """Lean proves that they are sound. That they miss nothing, only a test can show."""
    lean_program()
    classes = [(entry["concepts"], entry["dimensions"]) for entry in KNOWN_VALUES + TOTAL_CLASSES]
    for rows in [THRESHOLDS, *map(brute_force.random_class, range(20))]:
        classes.append((rows, {f"B_{depth}": brute_force.branching(rows, depth) for depth in (2, 3)}))
    tables = [
        [[sorted(set(map(str, column))).index(str(y)) for y in column] for column in zip(*rows)] for rows, _ in classes
    ]
    listed = ", ".join(str([list(row) for row in dict.fromkeys(zip(*columns))]) for columns in tables)
    evaluations = [
        f"#eval IO.println <| tables.map fun rows => let n := rows.head!.length; let C := table n rows\n"
        f"  (List.range 9).findIdx fun k => {check}"
        for check in CHECKS.values()
    ]
    searches = ["Cubes", "PseudoCubes", "Horizon", "Trees", "Chains", "LossPoints"]
    modules = library.with_imports(f"Search.{name}" for name in searches)
    case = "\n".join([f"def tables : List (List (List Nat)) := [{listed}]", *evaluations])
    (outcome,) = run_cases(modules, [case], tmp_path / "Searches.lean")
    assert outcome.errors == []
    for name, printed in zip(CHECKS, outcome.printed, strict=True):
        for (_, values), least in zip(classes, re.findall(r"\d+", printed), strict=True):
            assert name not in values or int(least) == values[name], name
