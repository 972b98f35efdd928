"""A user's own dimension, in every command."""

import json
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import brute_force_further as further
import own_dimensions as own
import pytest
from random_shapes import random_dimension, shape_of
from samples import KNOWN_VALUES

import tlverify as tv
from tlverify.measures import shapes
from tlverify.search import case_split

F = tv.families
OWN = str(Path(own.__file__))
REWRITTEN = [
    own.natarajan,
    own.graph,
    own.level_littlestone,
    own.littlestone,
    own.sequential_graph,
    own.natarajan_threshold,
]


@pytest.fixture
def by_cases(monkeypatch):
    """Every question counts as hard, so it gets automorphisms, symmetries and cases."""
    monkeypatch.setattr(shapes, "PLAIN_SECONDS", 0)
    monkeypatch.setattr(case_split, "QUICK_SECONDS", 0)


@pytest.mark.slow
@pytest.mark.parametrize("entry", KNOWN_VALUES, ids=lambda entry: entry["name"])
def test_the_rewritten_dimensions_give_every_known_value(entry):
    known = entry["dimensions"]
    results = tv.dimensions(entry["concepts"], [each for each in REWRITTEN if each.name[2:] in known])
    assert {name[2:]: result.value for name, result in results.items()}.items() <= known.items()
    assert results.certified and tv.check(results.certificate, define=REWRITTEN)


@pytest.mark.parametrize("engine", ["search", "sat", "cpsat"])
@pytest.mark.parametrize("seed", range(8))
def test_they_agree_with_brute_force_when_symmetries_are_used(by_cases, seed, engine):
    rows = further.random_class(seed, concepts=20)
    expected = further.all_values(rows, list_sizes=[1])
    results = tv.dimensions(tv.ConceptClass(rows, undefined=None), [*REWRITTEN[:4], own.star], engine=engine)
    assert all(result == expected[name[2:]] for name, result in results.items())
    assert results.certified and tv.check(results.certificate)


@pytest.mark.parametrize("concept_class", [F.ball(6, 2), F.parities(3), F.squares(11), F.hexagon()], ids=str)
def test_a_symmetric_class_gives_the_values_of_the_built_in_searches(by_cases, concept_class):
    built_in = tv.dimensions(concept_class, "all")
    results = tv.dimensions(concept_class, REWRITTEN)
    assert results.certified and all(result == built_in[name[2:]].value for name, result in results.items())


@pytest.mark.filterwarnings("ignore:X names the label")
@pytest.mark.parametrize("seed", range(40))
def test_a_random_shape_occurs_exactly_when_brute_force_says_so(by_cases, seed):
    dimension, rows = random_dimension(seed), further.random_class(seed, concepts=7, points=3)
    expected = further.occurs(rows, shape_of(dimension, 1))
    for engine in ("search", random.Random(seed).choice(["sat", "sat", "cpsat"])):
        decision = tv.decide(tv.ConceptClass(rows, undefined=None), "X>=1", define=dimension, engine=engine)
        assert decision.answer == expected and decision.certified and tv.check(decision.certificate)


@pytest.mark.slow
def test_every_command_takes_it(cli):
    F.ball(4, 1).save("class.json")  # no 1, or one 1 among four points
    found = cli("dim", "class.json", "--define", OWN, "-d", "mystar,L", "--json", "--certificate", "c.json").json
    assert {name: result["value"] for name, result in found["dimensions"].items()} == {"MYSTAR": 4, "L": 1}
    assert "MYSTAR" in cli("dim", "class.json", "--define", OWN).out
    assert "MYSTAR: Your own" in cli("dim", "--list", "--define", OWN).out
    assert cli("decide", "class.json", "MYSTAR>L", "--define", OWN).code == 0
    assert cli("decide", "class.json", "MYSTAR>=5", "--define", OWN).code == 1
    assert "exactly when MYSTAR >= 3" in cli("encode", "class.json", "MYSTAR>=3", "--define", OWN).out
    assert "MYSTAR ≥ 4" in cli("draw", "c.json", "-d", "mystar").out
    assert cli("report", "class.json", "--define", OWN, "-o", "page.html").code == 0
    assert "MYSTAR &gt;= 4 means" in Path("page.html").read_text()
    assert cli("check", "c.json", "--claim", "MYSTAR>L", "--define", OWN, "--instance", "class.json").code == 0
    assert cli("check", "c.json", "--claim", "MYSTAR>4").code == 1
    assert "did you mean MYSTAR?" in cli("check", "c.json", "--claim", "MYSTR>4").err
    assert "is not a dimension" in cli("decide", "class.json", "MYSTAR>L").err


def test_check_prints_the_shapes_in_words(cli):
    tv.dimension([[0], [1]], own.star).save("c.json")
    lines = [line.strip() for line in cli("check", "c.json").out.splitlines()]
    assert lines[lines.index("MYSTAR >= 2 means: there are") :][1:] == [
        "points x1, x2, which need not differ,",
        "labels y1 of x1, y2 of x2,",
        "and for each line below some concept c with",
        "c(x1) = y1, c(x2) = y2",
        "c(x1) != y1, c(x2) = y2",
        "c(x1) = y1, c(x2) != y2",
    ]
    assert "MYSTAR = 1, among sizes up to 2" in lines and "MYSTAR >= 1 means: there are" in lines


def test_a_users_witness_is_judged():
    witness = {"kind": "shape", "size": 2, "points": ["x0", "x1"], "labels": [0, 0]}
    assert tv.decide(F.ball(3, 1), "MYSTAR>=2", define=own.star, witness=witness)
    failed = tv.decide(F.ball(3, 1), "MYSTAR>=2", define=own.star, witness=witness | {"labels": [1, 0]})
    assert failed.answer is False and "'x0'=1, 'x1'≠0" in failed.reason


def test_a_sweep_sends_the_definition_to_workers_that_never_saw_its_file():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        results = tv.sweep([F.ball(n, 1) for n in (2, 3, 4)], "MYD,MYSTAR", define=OWN, executor=pool)
        assert sorted(result.values["MYSTAR"] for result in results) == [2, 3, 4]
    assert tv.growth("thresholds", range(1, 4), [own.natarajan_threshold]).values == {"MYNT": [1, 2, 3]}


def test_a_result_can_be_pickled_and_looked_up_by_its_definition():
    results = pickle.loads(pickle.dumps(tv.dimensions(F.ball(3, 1), [own.star, "L"])))
    assert results[own.star] == results["mystar"] == 3 and tv.check(results.certificate)


def test_a_checkpoint_belongs_to_one_definition(tmp_path):
    assert tv.dimension(F.ball(3, 1), own.star, resume=tmp_path / "log") == 3
    assert tv.dimension(F.ball(3, 1), own.star, resume=tmp_path / "log") == 3
    with pytest.raises(tv.InputError, match="another"):
        tv.dimension(F.ball(3, 1), tv.define("MYSTAR")(own.graph._drawer.describe), resume=tmp_path / "log")


def star_of(size_for):
    return tv.define("X")(lambda w, d: own.star._drawer.describe(w, size_for(d)))


def test_no_end_is_reported(cli):
    @tv.define("X")
    def forgets_to_differ(w, d):
        pairs = [(w.label(x), w.label(x)) for x in [w.point() for _ in range(d)]]
        for i in range(d + 1):
            w.concept(gives=[pair[j < i] for j, pair in enumerate(pairs)])

    for dimension in (forgets_to_differ, star_of(lambda d: min(d, 2))):
        with pytest.raises(tv.InputError, match="X has no end on this class"):
            tv.dimension(F.ball(3, 1), dimension)


def test_a_dimension_that_only_a_search_can_bound_has_a_value():
    @tv.define("X")
    def many_labels(w, d):
        """Only the pairs next to each other differ, and beyond size 3 the shape contradicts itself."""
        x = w.point()
        labels = [w.label(x) for _ in range(d)]
        for a, b in zip(labels, labels[1:]):
            w.differ(a, b)
        w.concept(gives=labels[:2] if d > 3 else [])

    result = tv.dimension(F.cube(3), many_labels)
    assert result == 3 and result.certified and result.upper_proof == "case analysis"


@pytest.mark.parametrize(("body", "message"), [
    ("w.concept(gives=[w.point()])", "gives takes labels from w.label"),
    ("w.concept(avoids=[1])", "avoids takes labels"),
    ("w.label(0)", "w.label needs a point"),
    ("w.label(w.point(), value={})", "is not a label"),
    ("w.differ(w.label(w.point()), w.label(w.point()))", "labels of one point"),
    ("y = w.label(w.point()); w.differ(y, y)", "one label twice"),
    ("kept.append(w.point()); w.concept(gives=w.label(kept[0]))", "left from another size"),
    ("w.concept(give=[])", "TypeError"),
    ("[][d]", "IndexError: list index out of range (with d = 1)"),
    ("raise SystemExit", "SystemExit"),
])  # fmt: skip
def test_a_mistake_is_reported_at_the_users_line(cli, body, message):
    Path("mine.py").write_text(f'import tlverify as tv\nkept = []\n@tv.define("X")\ndef x(w, d):\n    {body}\n')
    F.cube(2).save("class.json")
    outcome = cli("dim", "class.json", "--define", "mine.py")
    assert outcome.code == 2 and outcome.err.startswith("error: mine.py, line 5: ") and message in outcome.err


@pytest.mark.parametrize(("text", "message"), [
    ('@tv.define("X")\ndef x(w, d):\n    pass', "line 2: with d = 1 it describes no concept"),
    ('@tv.define("X")\ndef x(w):\n    pass', "line 2: TypeError"),
    ("@tv.define\ndef x(w, d):\n    pass", 'line 2: define needs the name'),
    ('@tv.define("Ldim")\ndef x(w, d):\n    pass', "line 2: the name Ldim is built in"),
    ("def x(:", "SyntaxError"),
    ("", "defines no dimension"),
    ('a = tv.define("X")(print)\nb = tv.define("x")(print)', "two dimensions are defined as x"),
])  # fmt: skip
def test_a_faulty_file_is_refused(cli, text, message):
    Path("mine.py").write_text(f"import tlverify as tv\n{text}\n")
    F.cube(2).save("class.json")
    outcome = cli("dim", "class.json", "--define", "mine.py")
    assert outcome.code == 2 and message in outcome.err


@pytest.mark.parametrize(
    "name", ["L", "star", "VC_dim", "b_t", "graph", "cover", "log", "max", "N@2", "my star", "", "Ｌ", 3]
)
def test_a_name_cannot_pass_for_a_built_in_one(name):
    with pytest.raises(tv.InputError, match="is built in|cannot name a dimension"):
        tv.define(name)


@pytest.mark.parametrize("name", ["MYSTAR", "STAR"])
def test_find_gives_the_smallest_separation(name):
    # A star of size 2 has three concepts on two points, and L = 2 needs four.
    finding = tv.find(f"{name}>L", define=own.star, smallest=True)
    assert (
        finding.certified
        and finding.smallest
        and (len(finding.concept_class), len(finding.concept_class.points)) == (3, 2)
    )
    assert tv.check(finding.certificate, claim=f"{name}>L")


@pytest.mark.slow
@pytest.mark.parametrize(("claim", "limits", "answer"), [
    ("MYL>=2, L<=1", {}, "none"),
    ("MYL<=1, L>=2", {}, "none"),
    ("MYD<MYL", {"concepts": 3}, "none"),
    ("MYD<MYL", {"concepts": 4}, "found"),
    ("MYN>MYG", {"points": 2}, "none"),
    ("MYSTAR<ELUDER", {"labels": 2}, "found"),
    ("D@2<L@2", {"concepts": 8}, "none"),
    ("D@2<L@2", {"concepts": 9}, "found"),
])  # fmt: skip
def test_find_agrees_with_what_is_known_of_the_built_in_ones(claim, limits, answer):
    finding = tv.find(claim, define=OWN, **limits)
    assert (finding.answer, finding.certified) == (answer, True)
    assert tv.check(json.loads(json.dumps(finding.certificate)))


@pytest.mark.slow
def test_find_takes_a_shape_that_a_table_of_witnesses_cannot():
    @tv.define("X")
    def idle_point(w, d):
        own.star._drawer.describe(w, d)
        w.point()

    found = tv.find("X>L", define=idle_point, labels=2, smallest=True, points=3)
    assert found.certified and len(found.concept_class) == 3  # a star on two points
    with pytest.raises(tv.InputError, match="cyclic symmetry takes no claim or objective about X"):
        tv.find("X>L", define=idle_point, cyclic=2, points=3)


def test_ctrl_c_before_any_upper_bound_leaves_no_result():
    asked = []

    @tv.define("X")
    def interrupted(w, d):
        asked.append(d)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tv.dimension(F.cube(2), interrupted)
    assert asked == [1]


def test_time_that_ends_before_any_upper_bound_is_no_answer(cli):
    with pytest.raises(tv.Undecided, match="nothing bounds MYSTAR"):
        tv.dimension(F.cube(2), own.star, time_limit=1e-9)
    F.cube(2).save("class.json")
    assert cli("dim", "class.json", "--define", OWN, "--time-limit", 1e-9).code == 3


def test_a_value_of_another_type_gets_a_warning():
    singletons = tv.define("X")(lambda w, d: own_singletons(w, d, True, False))
    with pytest.warns(UserWarning, match="names the label True, which no concept gives"):
        assert tv.dimension(F.cube(2), singletons) == 0
    assert tv.dimension(F.cube(2), tv.define("X")(lambda w, d: own_singletons(w, d, 1, 0))) == 2


def own_singletons(w, d, one, zero):
    points = [w.point() for _ in range(d)]
    for chosen in points:
        w.concept(gives=[w.label(x, one if x == chosen else zero) for x in points])


def test_one_value_of_a_point_is_one_label():
    @tv.define("SAME")
    def same(w, d):
        x = w.point()
        labels = {w.label(x, value=1), w.label(x, value=1), w.label(x, value=0), w.label(x), w.label(x)}
        assert len(labels) == 4
        w.concept(gives=labels)

    assert same.describe(1).startswith("SAME >= 1")
