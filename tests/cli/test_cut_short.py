"""A run that is cut short loses no finished file, and repeated short runs finish."""

import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pytest
from samples import ROOT

import tlverify as tv
from tlverify.checker.refuters import cases
from tlverify.cli import dim_sweep
from tlverify.runtime import budget

F = tv.families
AT_ONCE = ["--time-limit", "1e-9"]
HEXAGON = ROOT / "instances/hexagon.json"


@pytest.mark.parametrize("command", [
    ["dim", HEXAGON, "--certificate", "c.json.gz", "-o", "o.txt"],
    ["decide", HEXAGON, "N<DS", "--certificate", "c.json", "-o", "o"],
    ["report", HEXAGON, "--certificate", "c.json", "-o", "o.html"],
    ["cover", HEXAGON, "--eps", "1/2", "--certificate", "c.json", "-o", "o.txt", "--plot", "p.svg"],
    ["compress", HEXAGON, "-o", "o.txt"],
    ["mistakes", HEXAGON, "--certificate", "c.json", "-o", "o.txt", "--plot", "p.svg"],
    ["play", HEXAGON, "-o", "o.txt"],
    ["estimate", "cover", HEXAGON, "--eps", "0", "--sample-size", "1", "-o", "o.txt"],
    ["find", "N<DS", "--json", "-o", "o.json"],
    ["check", ROOT / "tests/data/certificates/v1-sat.json.gz", "-o", "o.txt"],
    ["dim", HEXAGON, ROOT / "instances/warmuth.json", "--certificate", "proofs", "-o", "o.txt", "--jobs", "1"],
], ids=lambda command: command[0])  # fmt: skip
def test_finished_files_are_kept_and_the_partial_ones_put_beside_them(cli, command):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    assert cli(*command).code == 0
    finished = files()
    outcome = cli(*command, *AT_ONCE)
    beside = files().keys() - finished.keys()
    assert outcome.code == 3 and finished.items() <= files().items()
    assert {Path(str(path).replace(".partial", "")) for path in beside} == finished.keys()
    assert all(f"the partial result is in {path}" in outcome.err for path in beside)


def test_a_partial_result_takes_a_free_place_and_replaces_a_certificate_that_says_no_more(cli):
    Path("empty.txt").touch()
    for _ in range(2):
        assert cli("dim", HEXAGON, "--certificate", "c.json", *AT_ONCE).code == 3
    cli("dim", HEXAGON, "-o", "empty.txt", *AT_ONCE)
    assert sorted(os.listdir()) == ["c.json", "empty.txt"] and "open" in Path("empty.txt").read_text()
    assert cli("dim", HEXAGON, "--certificate", "c.json").code == 0 and tv.check("c.json", claim="N=1")


@pytest.mark.parametrize("content", ["notes", "[1]", '{"claims": [3]}', "another class"])
def test_nor_is_anything_else_replaced_by_a_partial_certificate(cli, content):
    if content == "another class":
        content = json.dumps(tv.dimensions(F.torus54(), "N", time_limit=1e-9).certificate)
    Path("c.json").write_text(content)
    cli("dim", ROOT / "instances/hexagon.json", "-d", "N", "--certificate", "c.json", *AT_ONCE)
    assert Path("c.json").read_text() == content and tv.check("c.partial.json")


@pytest.mark.parametrize("style", [[], ["--json"], ["--table", "latex"], ["--table", "markdown"]])
def test_an_interrupted_sweep_is_marked_and_spares_a_finished_one(cli, monkeypatch, style):
    def interrupted(*arguments, **options):
        yield from islice(tv.sweep(*arguments, **options), 2)
        raise KeyboardInterrupt

    command = ["dim", *[HEXAGON] * 3, "--jobs", "1", *style, "-o"]
    cli(*command, "whole.txt")
    whole = Path("whole.txt").read_text()
    monkeypatch.setattr(dim_sweep, "sweep", interrupted)
    assert cli(*command, "whole.txt").code == cli(*command, "new.txt").code == 130
    assert Path("whole.txt").read_text() == whole and "interrupted" not in whole
    for name in ("whole.partial.txt", "new.txt"):
        assert "interrupted" in Path(name).read_text().splitlines()[-1]


@pytest.fixture
def steady_clock(monkeypatch):
    """A clock that moves on a millisecond whenever it is read, so that a run of some length does the same work."""
    readings = iter(range(10**12))
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: next(readings) / 1000))


def runs_until_certified(call, most):
    for runs in range(1, most + 1):
        if (result := call()).certified:
            return runs, result
    pytest.fail(f"{most} runs did not finish")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:this run added nothing")
@pytest.mark.parametrize(("name", "concepts", "points"), [("N", 500, 26), ("DS", 400, 26)])
def test_repeated_short_runs_finish(steady_clock, tmp_path, name, concepts, points):
    rows = F.uniform(concepts, points, 3, 1).rows
    runs, result = runs_until_certified(lambda: tv.dimension(rows, name, time_limit=0.7, resume=tmp_path / "log"), 200)
    assert runs > 1 and '"check/' in (tmp_path / "log").read_text()
    assert tv.check(result, claim=f"{name}={result.value}")


def test_a_case_that_outlasts_every_run_is_divided(steady_clock, tmp_path, monkeypatch):
    is_closed = cases.is_closed

    def slow_unless_deep(walk, case, tick):
        for _ in range(10_000 * (len(case[0]) < 2)):
            tick()
        return is_closed(walk, case, tick)

    monkeypatch.setattr(cases, "is_closed", slow_unless_deep)
    rows = [row for row in F.cube(5).rows if sum(row) <= 2]
    _, result = runs_until_certified(lambda: tv.dimension(rows, "VC", time_limit=1, resume=tmp_path / "log"), 20)
    assert result == 2 and "too long" in (tmp_path / "log").read_text()


def test_a_finished_check_is_not_done_again_but_check_never_trusts_it(tmp_path, monkeypatch):
    first = tv.dimension(F.hexagon(), "N", resume=tmp_path / "log")
    monkeypatch.setattr(cases, "is_closed", lambda *_: False)
    again = tv.dimension(F.hexagon(), "N", resume=tmp_path / "log")
    assert again.certified and again.certificate == first.certificate
    assert tv.check(again).verified is False


def test_a_run_that_gains_nothing_says_so(tmp_path):
    with pytest.warns(UserWarning, match="added nothing.*raise the time limit"):
        tv.dimension(F.hexagon(), "N", time_limit=1e-9, resume=tmp_path / "log")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["dim", "--help"]])
def test_help_that_cannot_be_written(arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([sys.executable, "-m", "tlverify", *arguments], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 74 and b"cannot write" in done.stderr and b"Traceback" not in done.stderr


def test_a_partial_certificate_spares_a_better_partial_one(cli):
    Path("c.json").write_text("notes")
    tv.dimension(HEXAGON, "N", certify=False).save("c.partial.json")
    cli("dim", HEXAGON, "-d", "N", "--certificate", "c.json", *AT_ONCE)
    assert tv.check("c.partial.json", claim="N>=1") and tv.check("c.partial2.json")


def test_a_saved_checkpoint_with_answers_and_checks_still_opens(tmp_path):
    saved = (ROOT / "tests/data/checkpoints/v1-answers-and-checks.jsonl").read_bytes()
    (tmp_path / "log").write_bytes(saved)
    assert tv.dimensions(F.hexagon(), "N,DS", resume=tmp_path / "log").certified
    assert (tmp_path / "log").read_bytes() == saved
