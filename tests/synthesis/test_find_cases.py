"""A hard refutation in `find`: split into cases, run side by side, and resumed."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hard_refutation import HARD, cases_of

import tlverify as tv
from tlverify.synthesis import cegar

RUN_TASK = cegar._run_task
STATEMENT = "no class with at most 2 labels a point has NT<=2, L>=3"


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    """So that a small refutation counts as hard."""
    monkeypatch.setattr(cegar, "FIRST_EFFORT", 10)
    monkeypatch.setattr(cegar, "UNSPLIT_ROUNDS", 2)


@pytest.fixture
def tasks_run(monkeypatch):
    """Runs the tasks in this process, and lists them."""
    done = []

    def settle(problems, task, budget):
        done.append(repr((problems, task)))
        return cegar._solve_case(problems[task.problem], task, budget)

    monkeypatch.setattr(cegar, "_run_task", settle)
    return done


@pytest.mark.slow
def test_one_job_works_in_a_child_process_and_does_not_split():
    finding = tv.find(**HARD)
    assert finding.certified and [case["assume"] for case in cases_of(finding.certificate)] == [[]]


@pytest.mark.slow
@pytest.mark.parametrize("with_executor", [False, True])
def test_workers_share_the_cases_and_the_checker_needs_them_all(with_executor, monkeypatch):
    monkeypatch.setattr(cegar, "isolated", lambda function, arguments, budget: function(*arguments))
    monkeypatch.setattr("tlverify.runtime.batches.HEAD_START", 0)
    with ThreadPoolExecutor(2) as executor:
        finding = tv.find(**HARD, **{"executor": executor} if with_executor else {"jobs": 2})
    cases = cases_of(finding.certificate)
    assert finding.certified and len(cases) >= 8 and tv.check(finding.certificate).claims == [STATEMENT]
    del cases[3]
    assert "do not cover" in tv.check(finding.certificate).reason


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_cases(tasks_run, tmp_path):
    from distributed import Client, LocalCluster

    alone = tv.find(**HARD, resume=tmp_path / "log").certificate
    with (
        pytest.MonkeyPatch.context() as patch,
        LocalCluster(n_workers=2, processes=False, protocol="inproc://", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        patch.setattr(cegar, "_run_task", RUN_TASK)
        patch.setattr(cegar, "isolated", lambda function, arguments, budget: function(*arguments))
        patch.setattr("tlverify.runtime.batches.HEAD_START", 0)
        assert tv.find(**HARD, executor=client.get_executor(pure=False)).certificate == alone


def test_a_class_is_found_within_a_case(tasks_run, tmp_path):
    finding = tv.find("N<=1, DS>=2, NT<=2, G<=2", resume=tmp_path / "log")
    assert finding.certified and tv.decide(finding.concept_class, "N=1, DS=2")


@pytest.mark.slow
def test_a_rerun_does_only_what_is_left(tasks_run, tmp_path):
    log = tmp_path / "log"
    whole = tv.find(**HARD, resume=log).certificate
    tasks, lines = list(tasks_run), log.read_text().splitlines(keepends=True)
    assert any('"check/' in line for line in lines)
    lines = [line for line in lines if '"check/' not in line]
    assert len(lines) == 1 + len(tasks) and len(cases_of(whole)) >= 8
    kept = len(lines) - 5
    log.write_text("".join(lines[:kept]) + lines[kept][:20])  # as a crash leaves it
    tasks_run.clear()
    assert json.dumps(tv.find(**HARD, resume=log).certificate) == json.dumps(whole)
    assert tasks_run == tasks[-5:]
    with pytest.raises(tv.InputError, match="another question"):
        tv.find(HARD["claim"], labels=3, resume=log)
