"""Many instances, several workers, and checkpoints."""

import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from processes import TLVERIFY, busy_children, eventually, started
from samples import KNOWN_VALUES, ROOT
from swept_classes import EXPECTED, NAMES, values_of, write_lines

import tlverify as tv
from tlverify.proving import sweeps
from tlverify.search import case_split
from tlverify.solvers import sat

F = tv.families


def tasks_in(path):
    return [json.loads(line)["task"] for line in path.read_text().splitlines()[1:]]


@pytest.mark.parametrize("workers", ["one", "processes", "threads"])
def test_sweep_gives_the_known_values(workers):
    with ThreadPoolExecutor(3) as threads:
        options = {"one": {}, "processes": {"jobs": 2}, "threads": {"executor": threads}}[workers]
        results = list(tv.sweep((entry["concepts"] for entry in KNOWN_VALUES), NAMES, certificates=True, **options))
    assert [result.values for result in sorted(results, key=lambda result: result.index)] == EXPECTED
    assert all(result.certified and tv.check(result.certificate) for result in results)


def test_sweep_draws_instances_only_as_it_needs_them():
    drawn = count()
    results = tv.sweep((F.cube(2) for _ in drawn), "VC", jobs=2)
    assert [result.values for result in islice(results, 5)] == [{"VC": 2}] * 5
    results.close()
    assert next(drawn) < 2000


def test_a_bad_instance_gets_its_own_line(cli, tmp_path):
    (tmp_path / "many.jsonl").write_text('[[0], [1]]\n{"concepts": [[0], []]}\n\nnonsense\n[[0, 0]]\n')
    outcome = cli("dim", "many.jsonl", "absent.json", "--json", "--certificate", "proofs")
    failed = {record["source"]: "error" in record for record in map(json.loads, outcome.out.splitlines())}
    assert outcome.code == 2
    assert failed == {"absent.json": True} | {f"many.jsonl:{i}": i in (2, 4) for i in (1, 2, 4, 5)}
    assert sorted(path.name for path in (tmp_path / "proofs").iterdir()) == [
        f"many-{i}.certificate.json" for i in (1, 5)
    ]


@pytest.mark.slow
def test_the_time_limit_is_for_each_instance(cli, tmp_path):
    for folder, concept_class in (("a", F.uniform(3000, 90, 2, 1)), ("b", F.cube(3))):
        (tmp_path / folder).mkdir()
        concept_class.save(tmp_path / folder / "class.json")
    outcome = cli("dim", "a", "b", "-d", "VC", "--time-limit", 1, "--jobs", 1, "--certificate", "proofs")
    assert outcome.code == 3 and "VC=3 (certified)" in outcome.out
    assert len(list((tmp_path / "proofs").iterdir())) == 2


def test_json_lines_on_standard_input(tmp_path):
    lines = write_lines(tmp_path / "many.jsonl").read_text()
    assert values_of(subprocess.check_output([*TLVERIFY, "dim", "-", "--json"], input=lines, text=True)) == EXPECTED


@pytest.mark.slow
def test_a_killed_local_worker_loses_nothing(tmp_path):
    with started(
        [*TLVERIFY, "dim", write_lines(tmp_path / "many.jsonl", 10), "--json", "--jobs", 2, "-o", tmp_path / "out"]
    ) as run:
        busy_children(run, 0.2)[0].kill()
        assert run.wait() == 0
    assert values_of((tmp_path / "out").read_text()) == EXPECTED * 10


@pytest.mark.slow
def test_a_killed_sweep_resumes_without_repeating_a_task(cli, tmp_path, monkeypatch):
    arguments = ["dim", write_lines(tmp_path / "many.jsonl", 10), "--json", "--resume", checkpoint := tmp_path / "run"]
    with started([*TLVERIFY, *arguments], stdout=subprocess.DEVNULL) as run:
        eventually(lambda: checkpoint.exists() and checkpoint.read_text().count("\n") > 20)
        run.kill()
    finished = checkpoint.read_text().count("\n") - 1
    with checkpoint.open("a") as file:
        file.write('{"task": "torn')
    work, measure_all = [], sweeps.measure_all
    monkeypatch.setattr(sweeps, "measure_all", lambda *given: work.append(1) or measure_all(*given))
    assert values_of(cli(*arguments, "--jobs", 1).out) == EXPECTED * 10
    assert 0 < len(work) == 560 - finished
    assert len(tasks_in(checkpoint)) == len(set(tasks_in(checkpoint))) == 560


@pytest.mark.slow
def test_a_killed_refutation_resumes_without_repeating_a_case(cli, tmp_path, monkeypatch):
    F.uniform(900, 34, 3, 1).save("class.json")
    arguments = [
        "decide",
        "class.json",
        "N>=6",
        "--no-certify",
        "--jobs",
        1,
        "--resume",
        checkpoint := tmp_path / "run",
    ]
    with started([*TLVERIFY, *arguments]) as run:
        eventually(lambda: checkpoint.exists() and checkpoint.read_text().count("\n") > 20)
        run.kill()
    finished = checkpoint.read_text().count("\n")
    work, explore = [], case_split._explore
    monkeypatch.setattr(case_split, "_explore", lambda *given: work.append(1) or explore(*given))
    assert cli(*arguments).code == 1
    assert 0 < len(work) == checkpoint.read_text().count("\n") - finished - 1  # the last line is the answer
    assert len(tasks_in(checkpoint)) == len(set(tasks_in(checkpoint)))


def test_a_forged_checkpoint_certifies_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(case_split, "QUICK_SECONDS", 0)
    with monkeypatch.context() as blind:
        blind.setattr(case_split, "_explore", lambda *_: None)
        tv.decide(F.squares(37), "VC>=5", certify=False, resume=tmp_path / "run")
    with pytest.raises(RuntimeError, match="failed the check"):
        tv.decide(F.squares(37), "VC>=5", resume=tmp_path / "run")


def test_a_checkpoint_for_another_question_is_refused_and_kept(cli, tmp_path):
    hexagon, torus = ROOT / "instances/hexagon.json", ROOT / "instances/torus54.json"
    assert cli("dim", hexagon, torus, "--resume", "run").code == 0
    before = (tmp_path / "run").read_bytes()
    for other in (["dim", hexagon, torus, "-d", "D"], ["dim", hexagon, hexagon], ["decide", hexagon, "D>=1"]):
        outcome = cli(*other, "--resume", "run")
        assert outcome.code == 2 and "another question" in outcome.err
    assert (tmp_path / "run").read_bytes() == before
    shutil.copy(hexagon, "class.json")
    assert "not a checkpoint" in cli("dim", hexagon, "--resume", "class.json").err


def test_saved_checkpoints_still_open(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests/data/checkpoints", tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(sweeps, "measure_all", None)
    monkeypatch.setattr(case_split, "_explore", None)
    monkeypatch.setattr(case_split, "QUICK_SECONDS", 0)
    results = tv.sweep([F.hexagon(), F.cube(2)], "N,DS", resume=tmp_path / "v1-sweep.jsonl")
    assert [result.values for result in results] == [{"N": 1, "DS": 2}, {"N": 2, "DS": 2}]
    assert tv.decide(F.squares(41), "VC<=4", resume=tmp_path / "v1-cases.jsonl").certified


def test_a_saved_checkpoint_of_find_still_opens(tmp_path):
    saved = ROOT / "tests/data/checkpoints/v1-find.jsonl"
    shutil.copy(saved, tmp_path / "run")
    assert tv.find("B<=1, L>=2", resume=tmp_path / "run").all_classes
    assert [task for task in tasks_in(tmp_path / "run") if not task.startswith("check/")] == tasks_in(saved) != []


def test_a_saved_checkpoint_of_walks_and_of_a_list_still_opens(tmp_path):
    saved = ROOT / "tests/data/checkpoints/v1-find-all.jsonl"
    shutil.copy(saved, tmp_path / "run")
    assert tv.find("VC<=1", points=3, largest=True, all=True, resume=tmp_path / "run").count == 2  # a path and a star
    assert [task for task in tasks_in(tmp_path / "run") if task not in tasks_in(saved) and "check/" not in task] == []


def test_a_sat_refutation_is_split_and_its_certificate_holds_the_split(monkeypatch):
    monkeypatch.setattr(sat, "UNSPLIT_SECONDS", 0)
    decision = tv.decide(F.torus54(), "N<=1", engine="sat", jobs=2)
    assert len(decision.certificate["claims"][-1]["evidence"]["cases"]) > 1
    assert tv.check(decision.certificate, claim="N<=1")
    assert tv.decide(F.torus54(), "DS>=3", engine="sat", jobs=2).certified


def test_an_unknown_option_is_refused_before_any_work():
    with pytest.raises(tv.InputError, match="'transposed' is not an option; did you mean 'transpose'"):
        tv.sweep([tv.families.cube(1)], transposed=True)
