"""How kernels are loaded and stopped, and what a user is told when they are not compiled."""

import json
import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import brute_force
import brute_force_further as further
import pytest
from kernel_modes import interpret_kernels, require_compiled_kernels
from random_shapes import random_dimension, shape_of

import tlverify as tv
from tlverify.checker.core.table import Table
from tlverify.checker.measures import named
from tlverify.measures import method_of
from tlverify.runtime.budget import Budget, Resources
from tlverify.search import case_split, chains, shapes
from tlverify.search.branching_trees import BranchingExplorer
from tlverify.search.chains import ChainExplorer
from tlverify.search.cubes import CubeExplorer
from tlverify.search.kernels import CLIMB, KERNELS, extensions
from tlverify.search.levels import LevelExplorer
from tlverify.search.littlestone import LittlestoneSearch
from tlverify.search.questions import Found, Question

F = tv.families

# The command line, warning at the first tick so that a question of moderate size counts as hard.
IMPATIENT = """
from tlverify.search.kernels import extensions
extensions.TICKS_BEFORE_WARNING = 1
from tlverify.cli import main
main()
"""


@pytest.fixture(params=["interpreted", "compiled"])
def mode(request, monkeypatch):
    if request.param == "interpreted":
        interpret_kernels(monkeypatch)
    else:
        require_compiled_kernels()


@pytest.fixture
def uncompiled(tmp_path, monkeypatch):
    """The kernels' folder in a copy of the package that has no extensions. New processes import that copy."""
    package = tmp_path / "site/tlverify"
    shutil.copytree(Path(tv.__file__).parent, package, ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    monkeypatch.chdir(tmp_path)
    return package / "search/kernels"


def run_impatiently(*arguments):
    """What the command prints as JSON, and the lines of its standard error."""
    done = subprocess.run([sys.executable, "-c", IMPATIENT, *arguments, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout, done.stderr.splitlines()


def values(output):
    return {name: record["value"] for name, record in json.loads(output)["dimensions"].items()}


def test_an_easy_question_says_nothing(uncompiled):
    F.hexagon().save("easy.json")
    output, messages = run_impatiently("dim", "easy.json")
    assert values(output)["DS"] == 2 and messages == []


@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_hard_question_says_once_why_it_is_slow(uncompiled, jobs):
    F.uniform(32, 10, 2, 1).save("hard.json")
    output, [message] = run_impatiently("dim", "hard.json", "-d", "NT", "--jobs", jobs)
    assert values(output) == {"NT": 7}
    assert message == f"warning: this search is slow because {extensions.NOT_BUILT}; to cure it, {extensions.CURE}"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="its workers are not forked")
def test_the_workers_of_a_sweep_warn_once_between_them(uncompiled):
    os.mkdir("many")
    for seed in range(4):
        F.uniform(32, 10, 2, seed).save(f"many/{seed}.json")
    output, [message] = run_impatiently("dim", "many", "-d", "NT", "--jobs", "2")
    assert len(output.splitlines()) == 4 and extensions.CURE in message


@pytest.mark.slow
def test_extensions_that_cannot_be_loaded_give_way_to_the_source(uncompiled):
    for kernel in KERNELS:
        (uncompiled / f"{kernel.name}{EXTENSION_SUFFIXES[0]}").write_bytes(b"not machine code")
    concept_class, names = F.uniform(32, 10, 2, 1), "VC,D,L,NT"
    concept_class.save("hard.json")
    output, [message] = run_impatiently("dim", "hard.json", "-d", names)
    assert values(output) == {name: tv.dimension(concept_class, name).value for name in names.split(",")}
    assert "cannot be loaded" in message and extensions.CURE in message


@pytest.mark.slow
def test_a_library_user_gets_one_warning_for_many_questions(monkeypatch):
    interpret_kernels(monkeypatch, ticks_before_warning=1)
    with pytest.warns(RuntimeWarning, match="C compiler") as caught:
        assert [tv.dimension(F.uniform(32, 10, 2, 1), "NT").value for _ in range(2)] == [7, 7]
    assert len(caught) == 1


def test_the_parent_warns_for_workers_that_are_not_forked(monkeypatch):
    interpret_kernels(monkeypatch)
    monkeypatch.setattr(case_split, "QUICK_SECONDS", 0)
    with ThreadPoolExecutor(2) as threads, pytest.warns(RuntimeWarning, match="C compiler") as caught:
        assert tv.decide(F.uniform(32, 10, 2, 1), "NT>=8", executor=threads).answer is False
    assert len(caught) == 1


def warnings_of_a_notice():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        extensions.SlownessNotice().give("of a test")
    return len(caught)


def test_a_spawned_worker_leaves_the_warning_to_its_parent():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert (warnings_of_a_notice(), pool.submit(warnings_of_a_notice).result()) == (1, 0)


def test_compiled_kernels_never_warn(monkeypatch, recwarn):
    require_compiled_kernels()
    monkeypatch.setattr(extensions, "_notice", extensions.SlownessNotice())
    monkeypatch.setattr(extensions, "TICKS_BEFORE_WARNING", 1)
    assert tv.decide(F.uniform(64, 20, 2, 1), "NT>=11", certify=False).answer is False
    with ThreadPoolExecutor(2) as threads:
        CLIMB.before_sharing_out(Budget(None, Resources(executor=threads)))
    assert not recwarn


def explorer_for(table, name, size):
    question = Question(table, named(name), size)
    if name == "B":
        return BranchingExplorer(question, LittlestoneSearch(table, loss=False, keep_strategy=False), int)
    return {"VC": CubeExplorer, "D": LevelExplorer, "NT": ChainExplorer}[name](question, int)


class InterruptedBudget(Budget):
    """Ctrl-C arrives at the third tick, of which only the first comes before the kernel starts."""

    ticks = 0

    def alone(self, seconds=None):
        return self

    def tick(self):
        self.ticks += 1
        if self.ticks == 3:
            raise KeyboardInterrupt


@pytest.mark.parametrize(("name", "size"), [("VC", 9), ("D", 10), ("NT", 22)])
def test_ctrl_c_ends_a_long_exploration(mode, name, size):
    table = F.uniform(1200, 64, 2, 1)._table
    explorer = explorer_for(table, name, size)
    with pytest.raises(KeyboardInterrupt):
        explorer.explore((), explorer.points, InterruptedBudget())


def test_ctrl_c_ends_a_long_search_for_a_tree(mode):
    table = F.orders(8)._table
    search = LittlestoneSearch(table, loss=False, keep_strategy=False)
    with pytest.raises(KeyboardInterrupt):
        search.reaches(table.everyone, 15, InterruptedBudget())


def test_a_chain_may_be_longer_than_the_recursion_limit():
    require_compiled_kernels()
    size = sys.getrecursionlimit() + 100
    table = tv.ConceptClass([[int(x < c) for x in range(size)] for c in range(size + 1)])._table
    explorer = explorer_for(table, "NT", size)
    assert len(set(explorer.explore((), explorer.points, Budget()).concepts)) == size + 1


@pytest.mark.parametrize("name", ["VC", "D", "B", "NT"])
def test_a_used_search_can_be_pickled_and_its_copies_run_side_by_side(mode, name):
    table = F.uniform(32, 10, 2, 1)._table
    explorer = explorer_for(table, name, 4)
    found = explorer.explore((), explorer.points, Budget())
    copies = [pickle.loads(pickle.dumps(explorer)) for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        again = list(threads.map(lambda copy: copy.explore((), copy.points, Budget()), copies))
    assert isinstance(found, Found) and again == [found] * 4


@pytest.mark.parametrize("memo", ["roomy", "tiny"])
@pytest.mark.parametrize("heights", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_the_longest_chain_is_found_with_probes_or_heights_and_any_memo(mode, memo, heights, seed, monkeypatch):
    if memo == "tiny":
        monkeypatch.setattr(chains, "HEAP_WORDS", 40)
    made = F.sparse(12 + seed, 6, 2 + seed % 2, 25, seed)
    value = brute_force.DEFINITIONS["NT"](made.rows)
    for size in (value, value + 1):
        explorer = explorer_for(made._table, "NT", size)
        explorer.labels.is_sparse = heights
        explorer.labels.memory.counts[3] = 10**6  # failures so far
        found = next(filter(None, (explorer.explore([x], [], Budget()) for x in explorer.points)), None)
        assert (found is not None) == (size == value)
        if found:
            witness = method_of(named("NT")).write_witness(made._table, found)
            assert named("NT").witnessed(made._table, witness, int) == size


@pytest.mark.parametrize("seed", range(150))
def test_a_random_shape_is_found_exactly_when_it_occurs(mode, seed):
    dimension, rows = random_dimension(seed), further.random_class(seed, concepts=7, points=3)
    table, measure = Table.of_partial_rows(list(map(list, rows)), None), dimension._measure
    explorer = shapes.ShapeExplorer(Question(table, measure, 1), shapes.automorphisms_of(measure.shape(1), int), int)
    found = explorer.explore((), (), Budget())
    assert (found is not None) == further.occurs(rows, shape_of(dimension, 1))
    if found:
        witness = method_of(measure).write_witness(table, found)
        assert measure.witnessed(table, witness, int) == 1


def test_a_table_too_large_to_pack_gives_witnesses_but_no_refutation(monkeypatch):
    monkeypatch.setattr(shapes, "MOST_BITS", 4 * 3 * 22)  # four points of the class
    assert tv.decide(F.ball(6, 2), "STAR>=4", engine="search").answer is True
    assert tv.decide(F.ball(6, 2), "STAR>=5", engine="search").answer is None
