"""Worker processes and solver children: wherever they are started from, however they start, and however they end."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from hard_refutation import HARD, cases_of
from processes import AS_OFF_LINUX, eventually, output_of_script, start_pythons_with, started
from samples import KNOWN_VALUES
from swept_classes import EXPECTED, NAMES

import tlverify as tv
from tlverify.proving import sweeps
from tlverify.runtime import batches
from tlverify.runtime.budget import Budget, Resources
from tlverify.runtime.errors import OutOfTime, Stopped
from tlverify.runtime.subprocesses import Child, isolated
from tlverify.search import case_split
from tlverify.solvers import sat
from tlverify.synthesis import cegar

F = tv.families
EASY_AND_ENDLESS = "[tv.families.cube(2), tv.families.uniform(3000, 90, 2, 1)]"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


def on_two_workers(job, items):
    return dict(batches.dispatch(job, None, enumerate(items), Budget(None, Resources(jobs=2))))


# Where they are started from


@pytest.mark.parametrize("workers", ["jobs=2", "executor=ThreadPoolExecutor(2)", "executor=ProcessPoolExecutor(2)"])
def test_a_script_that_keeps_a_half_read_sweep_ends(workers, tmp_path):
    script = f"""
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
import tlverify as tv

if __name__ == "__main__":
    results = tv.sweep({EASY_AND_ENDLESS}, "VC", {workers})
    for result in results:
        print(result.values)
        break
"""
    assert output_of_script(script, tmp_path) == "{'VC': 2}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.parametrize("workers", ["jobs=2", "executor=ThreadPoolExecutor(2)"])
def test_a_fork_of_the_script_ends_and_leaves_the_sweep_alone(workers, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("PYTHONWARNINGS", "ignore")
    script = f"""
import glob, os, sys
from concurrent.futures import ThreadPoolExecutor
import tlverify as tv

results = tv.sweep({EASY_AND_ENDLESS}, "VC", {workers})
next(results)
if os.fork() == 0:
    sys.exit()
print(os.wait()[1], glob.glob("tlverify-stop-*"))
"""
    assert output_of_script(script, tmp_path) == "0 []\n"


def sweep_two_cubes():
    return sorted(result.values["VC"] for result in tv.sweep([F.cube(2), F.cube(3)], "VC", jobs=2))


def test_a_worker_of_a_multiprocessing_pool_can_have_workers():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply_async(sweep_two_cubes).get(120) == [2, 3]


@pytest.mark.slow
def test_a_sweep_outlives_the_thread_that_began_it():
    results = tv.sweep((F.cube(2) for _ in range(600)), "VC", jobs=4)
    thread = threading.Thread(target=next, args=(results,))
    thread.start()
    thread.join()
    assert [result.values for result in results] == [{"VC": 2}] * 599


def test_a_child_starts_whatever_is_on_the_import_path(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [tmp_path, *sys.path, b"bytes", None])
    assert isolated(abs, (-3,), Budget()) == 3


def test_a_child_may_print_as_python_starts(monkeypatch, tmp_path):
    start_pythons_with("print('Welcome to the cluster', end='', flush=True)", tmp_path, monkeypatch)
    assert isolated(abs, (-3,), Budget()) == 3


@posix_only
@pytest.mark.parametrize("fork", [sys.platform == "linux", False])
def test_workers_leave_no_process_or_descriptor(fork, monkeypatch):
    monkeypatch.setattr("tlverify.runtime.subprocesses.CAN_FORK", fork)
    me = psutil.Process()
    children, descriptors = set(me.children()), me.num_fds()
    assert sweep_two_cubes() == [2, 3]
    assert set(me.children()) <= children
    eventually(lambda: me.num_fds() <= descriptors)


# Without fork


@pytest.fixture
def fresh_workers(monkeypatch):
    """Sends even easy work to workers, none of them forked. Lists the jobs that they were given."""
    jobs, call = set(), Child.call

    def listing(child, function, *arguments):
        if getattr(function, "func", None) is batches.remember:
            jobs.add(function.args[1].__name__)
        return call(child, function, *arguments)

    monkeypatch.setattr(Child, "call", listing)
    monkeypatch.setattr("tlverify.runtime.subprocesses.CAN_FORK", False)
    monkeypatch.delattr(os, "fork", raising=False)
    monkeypatch.setattr(batches, "HEAD_START", 0)
    return jobs


@pytest.mark.slow
def test_a_sweep_without_fork(fresh_workers):
    results = tv.sweep((entry["concepts"] for entry in KNOWN_VALUES), NAMES, jobs=2)
    assert [result.values for result in sorted(results, key=lambda result: result.index)] == EXPECTED
    assert fresh_workers == {"_measure"}


@pytest.mark.parametrize("name", ["VC", "N", "DS", "G", "D", "B", "NT"])
def test_a_split_search_without_fork(name, fresh_workers, monkeypatch):
    concept_class = F.uniform(32, 12, 2, 1)
    value = tv.dimension(concept_class, name).value
    monkeypatch.setattr(case_split, "QUICK_SECONDS", 0)
    decision = tv.decide(concept_class, f"{name}<={value}", engine="search", jobs=2)
    assert decision.answer and decision.certified
    assert "_explore" in fresh_workers


@pytest.mark.parametrize("name", ["VC", "L"])
def test_a_split_check_without_fork(name, fresh_workers, monkeypatch):
    monkeypatch.setattr("tlverify.checker.refuters.strategy.STATES_A_PART", 1)
    result = tv.dimension(F.uniform(20, 8, 3, 1) if name == "L" else F.uniform(32, 12, 2, 1), name, engine="search")
    assert tv.check(result.certificate, claim=f"{name}={result.value}", jobs=2)
    assert fresh_workers


def test_sat_cases_without_fork(fresh_workers, monkeypatch):
    monkeypatch.setattr(sat, "UNSPLIT_SECONDS", 0)
    assert tv.decide(F.torus54(), "N<=1", engine="sat", jobs=2).certified
    assert "_solve_case" in fresh_workers


@pytest.mark.slow
def test_find_without_fork(fresh_workers, monkeypatch):
    monkeypatch.setattr(cegar, "FIRST_EFFORT", 10)
    monkeypatch.setattr(cegar, "UNSPLIT_ROUNDS", 2)
    finding = tv.find(**HARD, jobs=2)
    assert finding.certified and len(cases_of(finding.certificate)) >= 8
    assert "_run_task" in fresh_workers


def test_an_unguarded_script_with_classes_of_its_own_without_fork(tmp_path):
    script = f"""{AS_OFF_LINUX}
import enum
import tlverify as tv

class Vote(enum.IntEnum):
    NO, YES = 0, 1

class Colour(str, enum.Enum):
    RED, BLUE = "red", "blue"

class Mine(tv.ConceptClass):
    pass

rows = [[vote, colour] for vote in Vote for colour in Colour]
print([result.values for result in tv.sweep([Mine(rows)], "N", jobs=2)])
"""
    assert output_of_script(script, tmp_path) == "[{'N': 2}]\n"


# Why they died


def die(last_words, exit_code):
    os.write(2, last_words)
    if exit_code < 0:
        signal.raise_signal(-exit_code)
    os._exit(exit_code)


def die_as_a_job(shared, item, budget):
    die(*item)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    "last_words, exit_code, cause",
    [
        (b"", 7, "with exit code 7"),
        (b"noise\n" * 50_000 + b"no licence\n\n", 1, 'with exit code 1, after writing "no licence"'),
        (b"", -15, "of SIGTERM"),
        (b"what(): std::bad_alloc\n", 1, "for lack of memory"),
    ],
    ids=["exit code", "last words", "signal", "memory"],
)
def test_the_real_cause_of_a_death_is_given(last_words, exit_code, cause):
    with pytest.raises(Stopped) as solver:
        isolated(die, (last_words, exit_code), Budget())
    with pytest.raises(Stopped) as worker:
        on_two_workers(die_as_a_job, [(last_words, exit_code)])
    assert str(solver.value) == f"the solver died {cause}"
    assert str(worker.value) == f"a worker process died {cause}"


def test_a_python_that_cannot_start_gives_unknown(monkeypatch, tmp_path):
    monkeypatch.setattr(sat, "QUICK_CLAUSES", 0)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    decision = tv.decide(F.torus54(), "N>=2", engine="sat")
    assert decision.answer is None and "could not be started" in decision.reason


MEASURE = sweeps._measure


def measure_unless_named_fatal(order, task, budget):
    return die(b"", 7) if task[1].source == "fatal" else MEASURE(order, task, budget)


def test_an_instance_that_kills_its_workers_costs_no_other(monkeypatch):
    monkeypatch.setattr(sweeps, "_measure", measure_unless_named_fatal)
    classes = [tv.ConceptClass([[0], [1]], name=name) for name in ["a", "fatal", "b", "c", "d", "e"]]
    errors = {result.source: result.error for result in tv.sweep(classes, "VC", jobs=2)}
    assert errors == dict.fromkeys("abcde") | {"fatal": "every try failed: a worker process died with exit code 7"}


def test_an_executor_that_spawns_an_unguarded_script_is_told_of_the_guard(tmp_path):
    (tmp_path / "script.py").write_text("""
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
import tlverify as tv

executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
try:
    list(tv.sweep([tv.families.cube(2)], "VC", executor=executor))
except Exception as error:
    if __name__ != "__main__":
        raise
    print(error)
""")
    with started([sys.executable, tmp_path / "script.py"]) as process:
        said = process.communicate(timeout=120)[0]
    assert 'if __name__ == "__main__"' in said and "memory" not in said


# On someone else's executor


def work_for_two_minutes(folder, item, budget):
    """Has a clock of its own, as an instance of a sweep has."""
    if item == "quick":
        return eventually(Path(folder, "begun").exists)
    Path(folder, "begun").touch()
    clock = Budget(120)
    try:
        while True:
            clock.tick()
            time.sleep(0.01)
    except OutOfTime:
        Path(folder, "ran to the end").touch()


@pytest.mark.parametrize("kind", ["threads", "processes"])
@pytest.mark.parametrize("ending", ["closed", "time limit", "Ctrl-C"])
def test_running_tasks_stop_when_nobody_waits_for_them(kind, ending, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    spawn = multiprocessing.get_context("spawn")
    with ThreadPoolExecutor(2) if kind == "threads" else ProcessPoolExecutor(2, spawn) as executor:
        budget = Budget(None, Resources(executor=executor))
        results = batches.dispatch(work_for_two_minutes, tmp_path, enumerate(["quick", "long"]), budget)
        assert next(results) == (0, True)
        if ending == "time limit":
            budget.deadline = 0
            pytest.raises(OutOfTime, next, results)
        elif ending == "Ctrl-C":
            pytest.raises(KeyboardInterrupt, results.throw, KeyboardInterrupt())
        else:
            results.close()
    assert os.listdir(tmp_path) == ["begun"]
