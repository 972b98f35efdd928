"""dim and decide as users meet them."""

import json
import pickle
import re

import pytest
from samples import ROOT

import tlverify as tv
from tlverify.cli import COMMANDS
from tlverify.proving.engines import Engines
from tlverify.search.questions import Found, Refuted

F = tv.families
HEXAGON, THRESHOLDS = ROOT / "instances/hexagon.json", ROOT / "instances/thresholds-7.json"
HARD = F.uniform(3000, 90, 2, 1)


def test_dim_json_and_certificate(cli):
    outcome = cli("dim", HEXAGON, "--json", "--certificate", "proof.json.gz")
    assert outcome.code == 0
    assert outcome.json["class"] == {"name": "hexagon", "concepts": 6, "points": 2, "labels": 6}
    assert list(outcome.json["dimensions"]) == ["N", "DS", "G", "D", "B", "L"]
    expected = {"value": 2, "lower": 2, "upper": 2, "certified": True, "lower_certified": True, "upper_certified": True}
    assert outcome.json["dimensions"]["DS"].items() >= expected.items()
    assert cli("check", "proof.json.gz", "--instance", HEXAGON, "--claim", "N=1, DS=2", "--json").json["verified"]


def test_dim_says_what_it_read(cli, tmp_path):
    (tmp_path / "c.json").write_text("[[0, 1], [1, 1], [0, 1.0]]")
    out = cli("dim", "c.json").out
    assert "2 concepts, 2 points, 2 labels (1 duplicate row dropped)" in out and "VC" in out


def test_no_certify_claims_only_what_was_checked(cli):
    outcome = cli("dim", HEXAGON, "-d", "N", "--no-certify", "--json", "--certificate", "p.json")
    record = outcome.json["dimensions"]["N"]
    assert (outcome.code, record["value"], record["certified"], record["upper_certified"]) == (0, 1, False, False)
    assert cli("check", "p.json", "--claim", "N>=1").code == 0
    assert cli("check", "p.json", "--claim", "N=1").code == 1


@pytest.mark.parametrize(("arguments", "code"), [
    ([HEXAGON, "N<DS"], 0), ([HEXAGON, "natarajan ≥ 2"], 1), ([HEXAGON, "B<=L"], 0), ([HEXAGON, "D>=0"], 0),
    ([HEXAGON, "D>=99"], 1), ([THRESHOLDS, "B>=log(NT+1), NT<2^B"], 0), ([THRESHOLDS, "D!=B, L>=D+3"], 1),
    ([THRESHOLDS, "B>=2", "--depth", 2], 1), ([THRESHOLDS, "B>=2", "--depth", 3], 0),
    ([THRESHOLDS, "B>=2", "--sequence", "x0,x1,x2"], 1), ([THRESHOLDS, "B>=2", "--sequence", '["x1","x0","x2"]'], 0),
])  # fmt: skip
@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_decide_answers_and_certifies(cli, arguments, code, engine):
    outcome = cli("decide", *arguments, "--engine", engine, "--json", "--certificate", "p.json")
    assert (outcome.code, outcome.json["answer"], outcome.json["certified"]) == (code, code == 0, True)
    assert cli("check", "p.json").code == 0


@pytest.mark.parametrize(("arguments", "message"), [
    (["dim", HEXAGON, "-d", "VC"], "two labels"), (["dim", HEXAGON, "-d", "litlestone"], "did you mean L"),
    (["dim", "absent.json"], "check the path"), (["dmi"], "'dim'"),
    (["dim", HEXAGON, "--time-limit", "nan"], "seconds"),
    (["decide", HEXAGON, "d>=2"], "write D"), (["decide", HEXAGON, "L>=2", "--depth", 2], "only B"),
    (["decide", HEXAGON, "D>=1", "--sequence", "a,z"], "no point named 'z'"),
    (["encode", HEXAGON, "D<=1"], "lower bound"),
    (["check", HEXAGON], "not a certificate"),
])  # fmt: skip
def test_bad_input_is_explained(cli, arguments, message):
    outcome = cli(*arguments)
    assert (outcome.code, outcome.out) == (2, "") and message in outcome.err


@pytest.mark.parametrize("name", ["N", "DS", "G", "D", "B", "L", "SG", "NT"])
def test_a_printed_witness_is_accepted_back(cli, name, tmp_path):
    (tmp_path / "w.json").write_text(cli("decide", ROOT / "instances/warmuth.json", f"{name}>=2", "--json").out)
    assert cli("decide", ROOT / "instances/warmuth.json", f"{name}>=2", "--witness", "w.json").code == 0
    assert "proves only" in cli("decide", ROOT / "instances/warmuth.json", f"{name}>=9", "--witness", "w.json").out


def node(point, *edges):
    return {"point": point, "children": [{"label": label, **below} for label, below in edges]}


def test_a_users_tree_is_judged_and_its_fault_located():
    good = node("a", (1, node("b", (2, {}), (6, {}))), (3, node("b", (2, {}), (4, {}))))
    assert tv.decide(HEXAGON, "D>=2", witness=good).certified
    good["children"][1]["children"][1]["label"] = 6
    assert tv.decide(HEXAGON, "D>=2", witness=good).reason == "after 'a'=3, 'b'=6: no concept agrees with this path"
    littlestone = node("x3", (0, node("x1", (0, {}), (1, {}))), (1, node("x5", (0, {}), (1, {}))))
    assert tv.decide(THRESHOLDS, "L>=2", witness=littlestone)
    assert "another point" in tv.decide(THRESHOLDS, "D>=2", witness=littlestone).reason


def test_a_node_that_does_not_branch_still_fixes_a_label():
    def fork(point, zero, one):
        return node(point, (0, zero), (1, one))

    def passing(point, label, below):
        return node(point, (label, below), (label, below))

    def tree(label):
        low = fork("x1", passing("x5", 0, {}), passing("x5", 0, {}))
        return fork("x3", low, passing("x1", label, fork("x5", {}, {})))

    assert tv.decide(THRESHOLDS, "B>=2", witness=tree(1), depth=3)
    assert not tv.decide(THRESHOLDS, "B>=2", witness=tree(1), depth=2)
    assert not tv.decide(THRESHOLDS, "B>=2", witness=tree(0))


@pytest.mark.slow
def test_a_time_limit_gives_checked_bounds_for_every_dimension(cli):
    HARD.save("hard.json")
    outcome = cli("dim", "hard.json", "-d", "VC,NT", "--time-limit", 1.5, "--json", "--certificate", "p.json")
    assert outcome.code == 3 and "time limit" in outcome.err
    for record in outcome.json["dimensions"].values():
        assert record["value"] is None and not record["certified"] and 1 <= record["lower"] < record["upper"]
    assert cli("check", "p.json").code == 0


def test_unknown_is_never_no():
    decision = tv.decide(HARD, "VC>=10", time_limit=0.2)
    assert decision.answer is None and not decision.certified
    for undecided in (decision, tv.dimension(HARD, "VC", time_limit=0.2)):
        with pytest.raises(tv.Undecided):
            bool(undecided)
    slow = tv.decide(HARD, "VC>=1").certificate
    slow["claims"] = [{"dimension": "VC", "relation": "<=", "bound": 9, "evidence": {"kind": "cases", "cases": None}}]
    assert tv.check(slow, time_limit=0.2).verified is None


@pytest.mark.parametrize("lie", [Found(2, [0, 1], [0, 1, 2, 3]), Refuted({"kind": "cases", "cases": None})])
def test_an_engine_that_lies_is_a_bug_and_prints_no_answer(cli, monkeypatch, lie):
    monkeypatch.setattr(Engines, "answer", lambda *_: lie)
    outcome = cli("dim", HEXAGON, "-d", "N" if isinstance(lie, Found) else "DS")
    assert (outcome.code, outcome.out) == (70, "")


def test_a_false_infeasible_from_cpsat_is_caught(cli, monkeypatch):
    monkeypatch.setattr("tlverify.solvers.cpsat.solve", lambda *_: None)
    assert cli("decide", HEXAGON, "DS>=2", "--engine", "cpsat").code == 70


def test_auto_uses_relations_instead_of_solving_again():
    results = tv.dimensions(F.squares(41))
    assert [results[name].upper_proof for name in ("N", "DS", "G", "D")] == ["from the bound on VC"] * 4
    assert all(tv.check(result.certificate, claim=f"{name}={result.value}") for name, result in results.items())


def test_results_pickle_with_their_evidence():
    copy = pickle.loads(pickle.dumps(tv.dimensions(HEXAGON)))
    assert tv.check(json.loads(json.dumps(copy["N"].certificate)), claim="N=1")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(cli, command):
    assert f"tlverify {command}" in cli(command, "--help").out.partition("Example")[2]


def test_the_main_help_lists_every_command_with_its_whole_summary(cli):
    shown = cli("--help").out
    assert set(re.findall(r"(?m)^  ([a-z]+)  ", shown)) == set(COMMANDS)
    assert "..." not in shown.partition("\n")[2] and "Lean" in shown


def test_a_commands_own_flags_come_before_the_shared_ones(cli):
    shown = cli("find", "--help").out
    places = [shown.index(f"  {flag}") for flag in ("--smallest", "--time-limit", "--certificate FILE", "--delimiter")]
    assert places == sorted(places)


def test_a_check_that_runs_out_of_memory_says_so(monkeypatch):
    def no_memory(*_):
        raise MemoryError

    monkeypatch.setattr("tlverify.checker.refuters.cases.is_closed", no_memory)
    assert tv.dimension(tv.families.hexagon(), "N").stopped == "the check ran out of room: memory ran out"
