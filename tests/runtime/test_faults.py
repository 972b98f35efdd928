"""Killed solvers, full disks, closed pipes and Ctrl-C, for real."""

import json
import os
import signal
import subprocess
import sys

import pytest
from processes import AS_OFF_LINUX, TLVERIFY, all_gone, busy_children, start_pythons_with, started
from samples import ROOT

import tlverify as tv
from tlverify.runtime.errors import Stopped
from tlverify.solvers.cadical import standard_proof

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals, limits and devices"),
]
HEXAGON = ROOT / "instances/hexagon.json"


@pytest.fixture
def hard(tmp_path, monkeypatch):
    """The start of a command that no engine finishes, with its own folder for temporary files."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temp"))
    tv.families.uniform(300, 60, 2, 1).save("hard.json")
    yield [*TLVERIFY, "decide", "hard.json", "NT>=18", "--json", "--time-limit", 0, "--certificate", "proof.json"]
    assert not os.listdir(tmp_path / "temp")


def with_files_of_at_most(size):
    """Options for a process. It writes no bytecode, which would be cut short and break every later import."""
    import resource

    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        "env": {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    }


@pytest.fixture(params=["as on Linux", "as elsewhere"])
def on_each_system(request, tmp_path, monkeypatch):
    if request.param == "as elsewhere":
        start_pythons_with(AS_OFF_LINUX, tmp_path, monkeypatch)


@pytest.mark.parametrize("engine", ["search", "sat", "cpsat"])
def test_ctrl_c_prints_the_bounds_and_leaves_no_process(hard, engine, on_each_system):
    with started([*hard, "--engine", engine, "--jobs", 2], start_new_session=True) as process:
        children = busy_children(process)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate()
        assert (process.returncode, json.loads(out)["answer"]) == (130, None) and "Traceback" not in err
        assert all_gone(children)
    assert tv.check("proof.json")


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_workers_die_with_their_parent(hard, engine, on_each_system):
    with started([*hard, "--engine", engine, "--jobs", 2]) as process:
        children = busy_children(process, 0.5)
        process.kill()
        assert all_gone(children)


def test_a_crashed_solver_is_not_blamed_on_memory(hard):
    with started([*hard, "--engine", "sat", "--jobs", 1]) as process:
        busy_children(process, 0.3)[0].terminate()
        assert json.loads(process.communicate()[0])["reason"] == "the solver died of SIGTERM"


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_a_killed_solver_gives_unknown(hard, engine):
    with started([*hard, "--engine", engine, "--jobs", 1]) as process:
        busy_children(process, 0.3)[0].kill()
        answer = json.loads(process.communicate()[0])
        assert (process.returncode, answer["answer"]) == (3, None) and "died of SIGKILL" in answer["reason"]


def test_a_solver_out_of_memory_gives_unknown(hard):
    import resource

    with started([*hard, "--engine", "sat", "--jobs", 1]) as process:
        solver = busy_children(process, 0.1)[0]
        solver.rlimit(resource.RLIMIT_AS, (solver.memory_info().vms,) * 2)
        answer = json.loads(process.communicate()[0])
        assert (process.returncode, answer["answer"]) == (3, None) and "memory" in answer["reason"]


def test_a_proof_cut_short_by_a_full_disk_gives_unknown():
    command = [*TLVERIFY, "decide", ROOT / "instances/torus54.json", "N>=2", "--engine", "sat", "--json"]
    done = subprocess.run(command, capture_output=True, **with_files_of_at_most(2000))
    assert (done.returncode, json.loads(done.stdout)["answer"]) == (3, None)


@pytest.mark.parametrize("trace", [[], [b"3 1 0 1 2 0\n"], [b"3 1 0 1 2 0\n", b"4 0 3"], [b"9 0 1 8 0\n"]])
def test_a_truncated_proof_is_never_passed_on(trace):
    with pytest.raises(Stopped):
        standard_proof(trace, 2)


def test_a_full_disk_keeps_the_old_file(tmp_path):
    (tmp_path / "proof.json").write_text("precious")
    command = [*TLVERIFY, "dim", HEXAGON, "--certificate", tmp_path / "proof.json"]
    done = subprocess.run(command, capture_output=True, text=True, **with_files_of_at_most(100))
    assert done.returncode == 74 and "certified" in done.stdout and "Traceback" not in done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("proof.json", "precious")]


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("arguments", [["family", "cube", "12"], ["dim", HEXAGON], ["dim", ROOT / "instances"]])
def test_a_closed_pipe_or_full_device_is_exit_74(arguments, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "w") as full, open(writer, "w") as pipe:
        for sink in (full, pipe):
            environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
            done = subprocess.run([*TLVERIFY, *arguments], stdout=sink, stderr=subprocess.PIPE, env=environment)
            assert done.returncode == 74 and b"Traceback" not in done.stderr and b"Exception" not in done.stderr


def test_an_encoding_too_large_to_build_is_refused(cli, monkeypatch):
    monkeypatch.setattr("tlverify.checker.core.formula.MAX_LITERALS", 500)
    instance = ROOT / "instances/torus54.json"
    assert cli("encode", instance, "DS>=3").code == 2
    assert cli("dim", instance, "-d", "DS", "--engine", "sat").code == 3


def test_a_script_needs_no_main_guard(tmp_path, on_each_system):
    script = "import tlverify as tv\nprint(tv.dimension(tv.families.squares(149), 'VC', jobs=2).value)\n"
    script += "print(tv.decide(tv.families.uniform(300, 60, 2, 1), 'VC>=7', engine='sat', time_limit=2).answer)"
    (tmp_path / "script.py").write_text(script)
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True).split() == ["6", "None"]
