"""TD, RTD, NCTD, compress and unlabeled: their values, and that they work wherever a dimension does."""

import hashlib
import json
from pathlib import Path

import pytest
from brute_force import random_class
from brute_force_teaching import DEFINITIONS, nctd, rtd, td, unlabeled
from pysat.solvers import Cadical195
from samples import MORE_VALUES, ROOT

import tlverify as tv
from tlverify.checker.encodings.compression import SchemeFormula
from tlverify.checker.encodings.teaching import one_is_taught
from tlverify.checker.measures import named
from tlverify.checker.refuters.teaching import BitRows
from tlverify.proving.engines import AnswerLog, Engines
from tlverify.runtime.errors import OutOfTime

F = tv.families
ENGINES = ["auto", "sat", "cpsat"]
WARMUTH = ROOT / "instances/warmuth.json"
OF_WARMUTH = {"TD": 3, "RTD": 3, "NCTD": 2, "compress": 2, "unlabeled": 3}
KINDS = {
    "TD": "teaching-sets", "RTD": "teaching-plan", "NCTD": "no-clash-teacher", "compress": "scheme",
    "unlabeled": "unlabeled-scheme",
}  # fmt: skip


def require_values(concept_class, values, engine):
    results = tv.dimensions(concept_class, list(values), engine=engine)
    assert {name: result.value for name, result in results.items()} == values and results.certified
    assert all(result.witness["kind"] == KINDS[name] for name, result in results.items())
    claim = ", ".join(f"{name}={value}" for name, value in values.items())
    assert tv.check(json.loads(json.dumps(results.certificate)), instance=concept_class, claim=claim)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_known_values(engine):
    known = [
        (e["concepts"], {name: e["dimensions"][name] for name in KINDS if name in e["dimensions"]}) for e in MORE_VALUES
    ]
    assert sum(bool(values) for _, values in known) > 30
    for rows, values in known:
        for name, value in values.items():  # alone, so that none is carried from another
            require_values(rows, {name: value}, engine)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("made", "size"), [
    (F.thresholds(5), 1), (F.hexagon(), 1), (F.cantor(3), 1), (F.cube(3), 2), (F.intervals(5), 2),
], ids=str)  # fmt: skip
def test_the_known_compression_sizes(made, size, engine):
    require_values(made, {"compress": size}, engine)


@pytest.mark.parametrize("seed", range(18))
def test_teaching_agrees_with_the_definitions(seed):
    rows, larger = random_class(seed, concepts=9, points=5), F.uniform(20 + seed, 7, 2 + seed % 2, seed).rows
    small, large = {"TD": td(rows), "RTD": rtd(rows), "NCTD": nctd(rows)}, {"TD": td(larger), "RTD": rtd(larger)}
    for engine in ENGINES:
        require_values(rows, small, engine)
    require_values(larger, large, ["search", "sat", "cpsat"][seed % 3])


@pytest.mark.parametrize("seed", range(16))
def test_compression_agrees_with_the_definitions(seed):
    made = F.uniform(1 + seed % 8, 3, 3 if seed % 4 == 1 else 2, seed)
    values = {name: DEFINITIONS[name](made.rows) for name in ["compress", *["unlabeled"] * made.is_binary]}
    for engine in ENGINES:
        require_values(made, values, engine)


@pytest.mark.parametrize(("made", "values"), [
    (F.cube(7), {"TD": 7, "RTD": 7, "NCTD": 4}),  # n, n and half of n, rounded up
    (F.intervals(20), {"TD": 20, "RTD": 2, "NCTD": 2}),  # the empty concept needs every point
    (F.shuffled(F.thresholds(150), 1), {"TD": 2, "RTD": 1, "NCTD": 1}),
    (F.polynomials(5, 2), {"TD": 3, "RTD": 3}),  # every pattern occurs on any three points
    (F.cube(5), {"unlabeled": 5}),
], ids=str)  # fmt: skip
def test_larger_classes(made, values):
    require_values(made, values, "auto")


def test_no_unlabeled_scheme_exists_for_three_labels(cli):
    assert unlabeled([[0], [1], [2]]) is None
    outcome = cli("dim", ROOT / "instances/hexagon.json", "-d", "unlabeled")
    assert outcome.code == 2 and "unlabeled is defined only where each point has at most two labels" in outcome.err


@pytest.mark.parametrize("name", KINDS)
def test_a_class_with_undefined_cells_is_refused(name):
    certificate = tv.dimension([[0, 2], [1, 1]], name).certificate
    certificate["class"]["undefined"] = 2
    assert "undefined cells" in tv.check(certificate).reason


@pytest.mark.parametrize("name", ["NCTD", "compress", "unlabeled"])
def test_the_search_engine_is_refused_where_there_is_no_search(name):
    with pytest.raises(tv.InputError, match="has no search; use the engine auto, sat or cpsat"):
        tv.dimension(WARMUTH, name, engine="search")


def test_long_names():
    spelt = "teaching, recursive teaching, no-clash teaching, compression, unlabelled"
    assert list(tv.dimensions([[0], [1]], spelt)) == list(KINDS)
    assert tv.decide([[0], [1]], "no-clash teaching <= recursive teaching").claim == "NCTD<=RTD"


def test_removing_points_can_raise_the_teaching_dimensions():
    with_names = [[*row, number] for number, row in enumerate(F.cube(3).rows)]
    require_values(with_names, {"TD": 1, "RTD": 1, "NCTD": 1}, "auto")
    require_values(F.cube(3), {"TD": 3, "RTD": 3, "NCTD": 2}, "auto")


def test_a_bound_that_a_relation_would_give_still_has_its_witness():
    results = tv.dimensions(F.thresholds(3), "L,TD,RTD,NCTD,unlabeled,compress")
    assert results.certified and all(results[name].witness["kind"] == kind for name, kind in KINDS.items())


@pytest.mark.parametrize(("name", "value"), OF_WARMUTH.items())
def test_every_command_works(cli, name, value):
    assert cli("dim", WARMUTH, "-d", name, "--engine", "sat", "--certificate", "c.json").code == 0
    assert cli("check", "c.json", "--claim", f"{name}={value}", "--extract", "out").code == 0
    assert Path(f"out/claim1-{name}-at-least-{value}.lrat").exists()
    assert cli("check", "c.json", "--claim", f"{name}<{value}").code == 1

    assert f"{name} <= {value}, by this" in cli("decide", WARMUTH, f"{name}<={value}").out
    Path("w.json").write_text(cli("decide", WARMUTH, f"{name}<={value}", "--json").out)
    assert json.loads(Path("w.json").read_text())["witness"]["kind"] == KINDS[name]
    assert cli("decide", WARMUTH, f"{name}<={value}", "--witness", "w.json").code == 0
    assert cli("decide", WARMUTH, f"{name}<{value}", "--witness", "w.json").code == 1
    assert cli("decide", WARMUTH, f"{name}>VC").code == (0 if value > 2 else 1)


def test_a_comparison_is_decided_from_above_when_the_lower_bound_is_stuck(monkeypatch):
    work_out = Engines._recalled_or_found

    def stuck_at_the_bottom(engines, engine, method, size, budget):
        if (method.measure.name, size) == ("NCTD", 1):
            raise OutOfTime
        return work_out(engines, engine, method, size, budget)

    monkeypatch.setattr(Engines, "_recalled_or_found", stuck_at_the_bottom)
    decision = tv.decide(WARMUTH, "NCTD<RTD", time_limit=20)
    assert decision.answer and decision.certified and decision.dimensions["NCTD"].lower == 1


def test_a_table_that_is_too_large_to_show_does_not_stop_a_decision():
    decision = tv.decide(F.thresholds(200), "compress<=7")
    assert decision.certified and decision.witness == {"kind": "counting"}
    assert decision.dimensions["compress"].stopped is None


def test_reports_and_sweeps(cli):
    assert cli("report", WARMUTH, "-d", ",".join(KINDS), "-o", "report.html").code == 0
    page = Path("report.html").read_text(encoding="utf-8")
    assert "Recursive teaching dimension" in page and "can be the first to be removed" in page
    swept = cli("dim", WARMUTH, ROOT / "instances/thresholds-7.json", "-d", "RTD,compress", "--json")
    lines = {Path(line["source"]).stem: line["dimensions"] for line in map(json.loads, swept.out.splitlines())}
    values = {name: (line["RTD"]["value"], line["compress"]["value"]) for name, line in lines.items()}
    assert values == {"warmuth": (3, 2), "thresholds-7": (1, 1)}


def test_a_resumed_run_asks_no_engine_again(tmp_path, monkeypatch):
    first = tv.dimensions(WARMUTH, list(KINDS), resume=tmp_path / "run")
    monkeypatch.setattr(AnswerLog, "record", lambda *_: pytest.fail("an engine was asked again"))
    again = tv.dimensions(WARMUTH, list(KINDS), resume=tmp_path / "run")
    assert {name: result.value for name, result in again.items()} == OF_WARMUTH and first.certified and again.certified


@pytest.mark.parametrize("name", KINDS)
def test_with_no_time_the_bounds_are_those_of_counting(name):
    result = tv.dimension(F.thresholds(20), name, time_limit=1e-9)
    assert (
        (result.lower, result.upper, result.value) == (1, 20 if name == "TD" else 4, None)
        and result.stopped
        and tv.check(result)
    )


def test_without_evidence_a_value_is_not_certified():
    results = tv.dimensions(WARMUTH, list(KINDS), certify=False)
    assert {name: result.value for name, result in results.items()} == OF_WARMUTH
    assert not any(result.certified for result in results.values())


def model_of(encoding):
    with Cadical195(bootstrap_with=[clause for clause in encoding.clauses if clause]) as solver:
        return solver.get_model() if all(encoding.clauses) and solver.solve() else None


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_a_formula_is_satisfiable_from_the_value_up_and_its_model_reads_back(name, seed):
    rows = F.uniform(3 + seed, 3, 2, seed).rows if name.islower() else F.uniform(4 + seed, 4, 2 + seed % 2, seed).rows
    rows, plain = [[7, *row] for row in rows] if name.isupper() else rows, seed % 2 == 1
    value = DEFINITIONS[name](rows)
    assert model_of(tv.encode(rows, f"{name}<{value}", plain=plain)) is None
    for claim in (f"{name}<={value}", f"{name}<=9"):
        decision = tv.decide(rows, claim, model=model_of(tv.encode(rows, claim, plain=plain)), plain=plain)
        assert decision.certified and decision.answer
    assert tv.decide(rows, f"{name}<={value}", model=[-1]).answer is False


def released_formulas():
    for made in (F.warmuth(), F.uniform(14, 9, 3, 1)):
        table, everyone = made._table, range(made._table.size)
        rows = BitRows(table, table.essential, int)
        yield f"{made.name} TD", one_is_taught(rows, [1], everyone, 2, int)
        yield f"{made.name} RTD", one_is_taught(rows, everyone[1:], everyone[1:], 2, int)
        yield f"{made.name} NCTD", named("NCTD").formula(table, 2, int)
        for name in ("TD", "RTD"):
            yield f"{made.name} {name} whole", tv.encode(made, f"{name}<=2")._formula
    yield "warmuth unlabeled whole", tv.encode(F.warmuth(), "unlabeled<=2")._formula
    yield (
        "unlabeled",
        SchemeFormula(1, int, labelled=False).require([((0, 1),), ((0, 0), (2, 1)), ((0, 1), (1, 1), (2, 0))]),
    )


def digests():
    return {name: hashlib.sha256(json.dumps(f.cnf()).encode()).hexdigest()[:16] for name, f in released_formulas()}


def test_the_encodings_never_change():
    """Saved refutations cite these clauses by position."""
    assert digests() == json.loads((ROOT / "tests/data/teaching-encoding-1-digests.json").read_text())
