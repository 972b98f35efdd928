"""A real Dask scheduler and two worker processes on loopback. The workers run in a folder of their own."""

import json
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client
from processes import TLVERIFY, eventually, started
from swept_classes import EXPECTED, values_of, write_lines

import tlverify as tv

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    quiet = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", folder / "scheduler.json"]
    with ExitStack() as stack:
        stack.enter_context(started([sys.executable, "-m", "dask", "scheduler", "--port", 0, *common], **quiet))
        worker = [sys.executable, "-m", "dask", "worker", "--nthreads", 1, "--no-nanny", *common]
        workers = [stack.enter_context(started(worker, **quiet)) for _ in range(2)]
        client = stack.enter_context(Client(scheduler_file=folder / "scheduler.json", timeout=120))
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_a_sweep_survives_the_loss_of_a_worker(cluster, tmp_path):
    client, workers = cluster
    write_lines(tmp_path / "many.jsonl", 10)
    command = [*TLVERIFY, "dim", "many.jsonl", "--json", "--scheduler", client.scheduler.address, "--resume", "run"]
    with started([*command, "-o", "out"], cwd=tmp_path) as run:
        eventually(lambda: (tmp_path / "run").exists() and (tmp_path / "run").read_text().count("\n") > 10)
        assert tasks_run(client) > 0 and run.poll() is None
        workers[0].kill()
        assert run.wait() == 0
    assert values_of((tmp_path / "out").read_text()) == EXPECTED * 10


def test_a_hard_refutation_survives_the_loss_of_a_worker(cluster, tmp_path):
    client, workers = cluster
    concept_class = tv.families.uniform(500, 26, 3, 1)
    concept_class.save(tmp_path / "class.json")
    command = [*TLVERIFY, "decide", "class.json", "G>=7", "--json", "--certificate", "proof.json", "--time-limit", 0]
    with started([*command, "--scheduler", client.scheduler.address], cwd=tmp_path) as run:
        eventually(lambda: tasks_run(client))
        workers[1].kill()
        answer = json.loads(run.communicate()[0])
    assert (run.returncode, answer["answer"], answer["certified"]) == (1, False, True)
    assert tv.check(tmp_path / "proof.json", instance=concept_class, claim="G<=6", executor=client.get_executor())


def tasks_running(client):
    """Counts cancelled tasks too, for as long as they hold a thread."""
    return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())


def test_running_tasks_stop_when_nobody_waits_for_them(cluster, tmp_path):
    client, workers = cluster
    endless = tv.families.uniform(3000, 90, 2, 1)
    endless.save(tmp_path / "class.json")
    common = ["-d", "VC", "--time-limit", 0, "--scheduler", client.scheduler.address]
    for work, ending in (
        (["class.json"], signal.SIGINT),
        (["class.json", "class.json", "--engine", "sat"], signal.SIGINT),
        (["class.json", "class.json"], signal.SIGKILL),
    ):
        with started([*TLVERIFY, "dim", *work, *common], cwd=tmp_path) as run:
            eventually(lambda: has_run_for_a_while(client))
            run.send_signal(ending)
            assert "Traceback" not in run.communicate()[1]
        eventually(lambda: not tasks_running(client))
        assert not any(worker.children() for worker in workers)

    results = tv.sweep([tv.families.cube(2), endless], "VC", executor=client.get_executor(pure=False))
    assert next(results).values == {"VC": 2}
    eventually(lambda: tasks_running(client))
    results.close()
    eventually(lambda: not tasks_running(client))


def has_run_for_a_while(client):
    def longest(dask_worker):
        return max(
            (time.time() - task.start_time for task in dask_worker.state.executing if task.start_time), default=0
        )

    return max(client.run(longest).values()) > 1
