"""The commands, and the exported programs in other solvers' hands."""

import re
import subprocess
from itertools import product
from pathlib import Path

import pytest
from outside_tools import tool
from samples import ROOT

import tlverify as tv

WARMUTH, THRESHOLDS = ROOT / "instances/warmuth.json", ROOT / "instances/thresholds-7.json"


@pytest.mark.parametrize(("command", "value"), [("cover", 3), ("pack", 4)])
def test_one_radius(cli, command, value):
    done = cli(command, THRESHOLDS, "--eps", "1/7", "--json", "--certificate", "proof.json.gz")
    assert done.code == 0
    assert [done.json[key] for key in ("value", "lower", "upper", "certified")] == [value, value, value, True]
    assert cli("check", "proof.json.gz", "--instance", THRESHOLDS).code == 0
    assert f"{command}(1/7) = {value} (certified)" in cli(command, THRESHOLDS, "--eps", "1/7").out


def test_claimed_and_certified_are_printed_apart(cli):
    out = cli("cover", THRESHOLDS, "--eps", "1/7", "--no-certify").out
    assert "= 3 (not certified)" in out and re.search(r"certified +>= 1", out) and re.search(r"claimed +>= 3", out)


def test_table_and_plot(cli):
    done = cli("cover", THRESHOLDS, "--eps", "1/7,1/2", "--eps", "2/3", "--plot", "entropy.svg", "--json")
    assert [row["value"] for row in done.json["rows"]] == [3, 2, 1]
    assert "<svg" in Path("entropy.svg").read_text()
    assert "(82/eps)^VC, VC = 1" in cli("pack", THRESHOLDS, "--eps", "1/7,1/2").out


def test_out_of_time(cli):
    for arguments in (["cover", "--eps", "1/5"], ["pack", "--eps", "1/5,2/5"], ["compress"]):
        done = cli(*arguments, WARMUTH, "--time-limit", "1e-9", "--json")
        assert done.code == 3 and not done.json["certified"] and "time limit" in done.err


def test_compress_extract_and_learn(cli):
    Path("sample.json").write_text('{"x0": 1, "x1": 1, "x3": 0}')
    done = cli("compress", WARMUTH, "--certificate", "proof.json", "--learn", "sample.json", "--json")
    assert done.json["value"] == 2 and done.json["hypothesis"].items() >= {"x0": 1, "x1": 1, "x3": 0}.items()
    assert cli("check", "proof.json", "--extract", "out").code == 0
    assert subprocess.run([tool("cadical"), "-q", "out/claim1-compress-at-least-2.cnf"]).returncode == 20


def test_a_scheme_from_a_file(cli):
    Path("mine.py").write_text(
        "def compress(sample): return [e for e in sample if e[1]][-1:]\n"
        "def reconstruct(kept): return lambda point: int(any(point <= x for x, _ in kept))\n"
    )
    assert cli("compress", THRESHOLDS, "--scheme", "mine.py", "--size", 1).code == 0
    failed = cli("compress", WARMUTH, "--scheme", "mine.py", "--certificate", "proof.json")
    assert failed.code == 1 and "fails on the sample x0=0, x1=1" in failed.out and not Path("proof.json").exists()


def test_transform_and_estimate(cli):
    assert cli("transform", "restrict", THRESHOLDS, "--points", "x0,x4", "-o", "part.json").code == 0
    assert tv.load("part.json").rows == [[0, 0], [1, 0], [1, 1]]
    assert len(cli("transform", "product", "part.json", "part.json").json["concepts"]) == 9
    assert "exactly 3/8" in cli("estimate", "rademacher", "part.json").out
    assert "an estimate from 200 trials" in cli("estimate", "cover", "part.json", "--eps", 0, "--sample-size", 2).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cover", WARMUTH, "--eps", "-1"], "non-negative"),
        (["compress", WARMUTH, "--scheme", "missing.py"], "cannot read"),
        (["compress", WARMUTH, "--scheme", "smoothed"], "for no other"),
        (["transform", "product", WARMUTH], "two instances"),
        (["transform", "restrict", WARMUTH, "--points", "x9"], "no point named"),
        (["estimate", "cover", WARMUTH, "--eps", "0", "--sample-size", "0"], "sample size"),
        (["encode", WARMUTH, "cover<=3"], "give eps"),
        (["encode", WARMUTH, "cover>=3", "--eps", "0"], "one upper bound"),
        (["encode", WARMUTH, "cover", "--eps", "0"], "no objective"),
        (["encode", WARMUTH, "D>=1", "--eps", "0"], "only for a cover"),
    ],
)
def test_bad_input(cli, arguments, message):
    done = cli(*arguments)
    assert done.code == 2 and message in done.err


@pytest.mark.parametrize(
    ("instance", "true", "false", "eps"),
    [
        (THRESHOLDS, "cover<=3", "cover<3", ["--eps", "1/7"]),
        (THRESHOLDS, "pack>=4", "pack>4", ["--eps", "1/7"]),
        (WARMUTH, "compress<=2", "compress<=1", []),
    ],
)
def test_an_outside_solver_on_both_sides_of_the_optimum(cli, instance, true, false, eps):
    for claim, code in ((false, 20), (true, 10)):
        assert cli("encode", instance, claim, *eps, "-o", "question.cnf").code == 0
        solved = subprocess.run([tool("cadical"), "question.cnf"], capture_output=True, text=True)
        assert solved.returncode == code
    if eps:
        Path("model.txt").write_text(solved.stdout)
        command = re.match("[a-z]+", true)[0]
        assert cli(command, instance, *eps, "--model", "model.txt").code == 0
        other = "0" if command == "cover" else "1"
        assert "no solution" in cli(command, instance, "--eps", other, "--model", "model.txt").err


@pytest.mark.parametrize(("name", "optimum"), [("cover", 3), ("pack", 4)])
def test_exported_objectives(name, optimum):
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format(tv.encode(THRESHOLDS, name, "cpsat", eps="1/7").text)
    assert solver.solve(model) == cp_model.OPTIMAL and solver.objective_value == optimum

    def total(line, values):
        return sum(int(weight) * values[int(v) - 1] for weight, v in re.findall(r"([-+]\d+) x(\d+)", line))

    for format in ("opb", "lp"):
        lines = [
            line for line in tv.encode(THRESHOLDS, name, format, eps="1/7").text.splitlines() if line[0] not in "*\\"
        ]
        rows = [(line, int(line.split(">=")[1].strip(" ;"))) for line in lines if ">=" in line]
        goal = next(line for line in lines if line.startswith(("min:", " size:")))
        reached = [total(goal, v) for v in product((0, 1), repeat=8) if all(total(r, v) >= low for r, low in rows)]
        assert abs((max if "Maximize" in lines else min)(reached)) == optimum
