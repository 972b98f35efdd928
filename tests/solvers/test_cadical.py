"""CaDiCaL leaves nothing behind, and a solve in slices still gives a proof."""

import sys
from itertools import combinations

import pytest
from processes import AS_OFF_LINUX, all_gone, busy_children, output_of_script, start_pythons_with, started

import tlverify as tv
from tlverify.solvers import cadical, sat

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and descriptors")


def pigeonhole(holes):
    pigeons = [[pigeon * holes + hole + 1 for hole in range(holes)] for pigeon in range(holes + 1)]
    return pigeons + [[-a, -b] for one, other in combinations(pigeons, 2) for a, b in zip(one, other)]


def test_ctrl_c_works_again_after_one_inside_the_solver(tmp_path):
    script = f"""
import os, signal, subprocess
from tlverify.solvers.cadical import Cadical

signal.signal(signal.SIGINT, signal.default_int_handler)
solver = Cadical()
solver.add({pigeonhole(14)})
try:
    subprocess.Popen(["sh", "-c", f"sleep 0.3; kill -INT {{os.getpid()}}"])
    while True:
        solver.solve(5000)
except KeyboardInterrupt:
    print("blocked:", signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, []))
try:
    signal.raise_signal(signal.SIGINT)
except KeyboardInterrupt:
    print("heard again")
"""
    assert output_of_script(script, tmp_path).splitlines() == ["blocked: False", "heard again"]


def test_proving_leaks_no_memory_and_no_descriptor(tmp_path):
    script = f"""
import psutil
from tlverify.solvers.cadical import run_cadical

for _ in range(2):
    for _ in range(2000):
        assert run_cadical({pigeonhole(2)}, prove=True, conflicts=100).proof
    print(psutil.Process().memory_info().rss, psutil.Process().num_fds())
"""
    memory, descriptors, later_memory, later_descriptors = map(int, output_of_script(script, tmp_path).split())
    assert later_descriptors == descriptors
    assert later_memory - memory < 2000 * 500


@pytest.mark.slow
def test_without_the_kernels_help_a_solver_still_ends_with_its_parent(tmp_path, monkeypatch):
    start_pythons_with(AS_OFF_LINUX, tmp_path, monkeypatch)
    script = f"""
from tlverify.runtime.budget import Budget
from tlverify.solvers import sat

sat.solve({pigeonhole(14)}, Budget(), prove=False)
"""
    with started([sys.executable, "-c", script]) as parent:
        solvers = busy_children(parent)
        parent.kill()
        assert all_gone(solvers)


@pytest.mark.slow
def test_a_proof_made_in_many_slices_is_accepted(monkeypatch):
    slices, solve = [], cadical.Cadical.solve
    monkeypatch.setattr(cadical.Cadical, "solve", lambda *given: slices.append(given[1]) or solve(*given))
    monkeypatch.setattr("tlverify.runtime.subprocesses.KERNEL_ENDS_ORPHANS", False)
    monkeypatch.setattr(cadical, "CONFLICTS_IN_A_SLICE", 7)
    monkeypatch.setattr(sat, "QUICK_CONFLICTS", None)
    decision = tv.decide(tv.families.uniform(32, 10, 2, 1), "NT<=7", engine="sat")
    assert tv.check(decision.certificate, claim="NT<=7")
    assert slices.count(7) > 10
