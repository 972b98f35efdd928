"""No command loses an input, another of its outputs, or proved work."""

import gzip
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from samples import ROOT

import tlverify as tv
from tlverify.cli import COMMANDS, tlverify
from tlverify.cli.saved_work import proves_as_much
from tlverify.runtime.files import to_json
from tlverify.synthesis import separations

F = tv.families
NAME_NO_FILE = {
    "claim", "arguments", "--claim", "--concept", "--concepts", "--decimal", "--delimiter", "--dimension",
    "--dimensions", "--drop", "--encoding", "--eps", "--horizon", "--labels", "--maximize", "--minimize",
    "--names", "--noise", "--points", "--sample",
    "--scheduler", "--sequence", "--sheet", "--sigma", "--undefined",
}  # fmt: skip


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def run(cli):
    """Runs a line, in a folder with the hexagon as a.json and as classes/a.json, and thresholds as b.json."""
    os.mkdir("classes")
    for name, made in (("a.json", F.hexagon()), ("classes/a.json", F.hexagon()), ("b.json", F.thresholds(5))):
        made.save(name)
    return lambda line: cli(*shlex.split(line))


def parameters_of(command):
    if isinstance(command, click.Group):
        return [parameter for each in command.commands.values() for parameter in parameters_of(each)]
    return command.params


def test_every_parameter_says_whether_it_names_a_file():
    """For a new one, take a type from cli/paths.py, or add it to NAME_NO_FILE."""
    parameters = [each for name in COMMANDS for each in parameters_of(tlverify.get_command(None, name))]
    untyped = [
        each for each in parameters if each.type is click.STRING or isinstance(each.type, click.Path | click.File)
    ]
    assert {each.opts[-1] for each in untyped} <= NAME_NO_FILE


@pytest.mark.parametrize("line", [
    "dim a.json -o a.json", "dim a.json --certificate ./a.json", "dim a.json -o soft", "dim soft --certificate hard",
    "dim a.json --resume a.json", "dim b.json a.json -o classes/../a.json", "dim x.svg --plot x.svg",
    "dim a.json --certificate q -o ./q", "dim a.json --resume q --certificate q", "dim a.json -o q.svg --plot q.svg",
    "dim a.json --certificate q -o dangling", "dim a.json b.json --certificate q -o q",
    "dim a.json --define x.py -o x.py", "dim --list --define x.py -o x.py",
    "dim classes -o classes/a.json", "dim classes -o classes/new.txt", "dim classes --resume classes/log.jsonl",
    "dim classes -o b.json", "dim a.json b.json --certificate classes -o classes/a.certificate.json",
    "decide a.json N>=1 --witness x -o x", "decide a.json N>=1 --model x --certificate x",
    "check x -o x", "check x --instance a.json -o a.json", "check x --extends a.json -o a.json",
    "check x --define x.py -o x.py", "check x.lean --lean x.lean", "check x --export-checker x",
    "check x --extract q -o q", "check x --extract . -o claim1-N.cnf", "check claim1.lrat --extract .",
    "encode a.json N>=1 --map a.json", "encode a.json N>=1 --map q -o q", "family x.py:f 2 -o x.py",
    "convert a.json -o a.json", "find N<=1 --extends a.json -o a.json", "find N<DS -o q --certificate q",
    "atlas --certificate . -o N-below-DS.json", "mistakes a.json --certificate a.json", "play a.json -o a.json",
    "play a.json --learner x.py:A -o x.py", "play a.json --adversary x.py:A -o x.py", "play a.json --stream x -o x",
    "play a.json --distribution x -o x", "cover a.json --eps 0 --model x -o x", "pack a.json --eps 0 -o a.json",
    "compress a.json --scheme x.py -o x.py", "compress a.json --learn x --certificate x",
    "transform product b.json a.json -o a.json", "estimate rademacher a.json -o a.json",
    "estimate cover a.json --eps 0 --sample-size 1 --distributions x -o x", "draw x.svg -o x.svg",
    "report a.json -o q.html --certificate q.html", "dim a.json --certificate a.json/",
])  # fmt: skip
def test_an_output_that_is_an_input_or_another_output_is_refused(run, line):
    for name in ("x", "x.py", "x.svg", "x.lean", "claim1.lrat"):
        Path(name).write_text("open('ran', 'w')")
    for link, target in (("soft", "a.json"), ("dangling", "q"), ("classes/link.json", "../b.json")):
        os.symlink(target, link)
    os.link("a.json", "hard")
    before, outcome = files(), run(line)
    assert (outcome.code, outcome.out) == (2, "") and files() == before
    assert any(cure in outcome.err for cure in ("different names", "write it elsewhere", "another folder"))


def test_so_is_the_file_behind_standard_input(run, monkeypatch):
    before = files()
    with open("a.json") as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert "standard input" in run("dim - -o a.json").err and files() == before
        assert run("dim - -o - --certificate p.json").code == 0


@pytest.mark.parametrize("line", [
    "dim a.json -o /dev/null --certificate /dev/null", "transform product a.json a.json -o q", "family cube 2 -o cube",
    "dim classes --certificate classes -o classes/values.log --jobs 1", "dim a.json b.json --json -o q --jobs 1",
    "dim a.json --certificate p.json.gz --resume log", "decide a.json N<DS --engine sat --certificate p.json",
    "find N<DS --certificate p.json -o q --jobs 1", "report a.json -d N -o q.html --certificate p.json",
    "compress b.json --certificate p.json", "cover a.json --eps 1/2 --certificate p.json",
])  # fmt: skip
def test_a_command_can_be_run_twice(run, line):
    assert run(line).code == 0
    names, again = files().keys(), run(line)
    assert again.code == 0 and files().keys() == names and "kept" not in again.err


def test_both_outputs_may_go_down_one_pipe():
    command = ["dim", ROOT / "instances/hexagon.json", "--json", "-o", "/dev/stdout", "--certificate", "/dev/stdout"]
    done = subprocess.run([sys.executable, "-m", "tlverify", *command], capture_output=True, check=True)
    answer, certificate = map(json.loads, done.stdout.splitlines())
    assert "dimensions" in answer and tv.check(certificate)


def test_the_library_loses_no_input_either(run):
    tv.decide("a.json", "N>=1").save("p.lean")
    shutil.copy("a.json", "claim1-N.cnf")
    before = files()
    for call in (
        lambda: tv.check("p.lean", lean=Path("p.lean").absolute()),
        lambda: tv.check("p.lean", instance="claim1-N.cnf", extract="."),
        lambda: tv.sweep("classes", resume="classes/log.jsonl"),
        lambda: tv.dimensions("a.json", resume="a.json"),
    ):
        with pytest.raises(tv.InputError):
            call()
    assert files() == before


@pytest.mark.parametrize(("first", "second"), [
    ("dim a.json", "dim a.json --no-certify"),
    ("dim a.json -d D", "dim a.json -d L"),
    ("dim a.json -d N", "dim b.json -d N"),
    ("decide a.json N<DS", "decide a.json N<DS --no-certify"),
    ("find N<DS --smallest --jobs 1", "find N<DS --smallest --no-certify --jobs 1"),
    ("find N<DS --concepts 5", "find N<DS --concepts 4"),
    ("cover a.json --eps 1/2", "cover a.json --eps 0"),
    ("pack a.json --eps 1/2", "cover a.json --eps 1/2"),
    ("mistakes b.json --horizon 3", "mistakes b.json --horizon 2"),
    ("dim b.json -d N", "compress b.json"),
])  # fmt: skip
def test_a_proof_is_kept_and_one_that_lacks_part_of_it_goes_beside_it(run, first, second):
    run(f"{first} --certificate p.json")
    before = files()
    for _ in range(2):
        assert "the new proof is in p.2.json" in run(f"{second} --certificate p.json").err
    assert files() == before | {"p.2.json": Path("p.2.json").read_bytes()} and tv.check("p.2.json")


@pytest.mark.parametrize(("first", "second"), [
    ("dim a.json --no-certify", "dim a.json"),
    ("dim a.json -d D", "dim a.json -d D,L"),
    ("find N<DS --concepts 4", "find N<DS --concepts 5"),
])  # fmt: skip
def test_a_proof_gives_way_to_one_that_says_more(run, first, second):
    run(f"{first} --certificate p.json")
    before = files()
    run(f"{second} --certificate p.json")
    assert files().keys() == before.keys() and files()["p.json"] != before["p.json"]


def test_a_second_sweep_spares_another_class_of_the_same_name_and_any_other_file(run):
    run("dim classes --certificate proofs --jobs 1")
    shutil.copy("b.json", "classes/a.json")
    Path("proofs/b.certificate.json").write_text("notes")
    assert run("dim classes b.json --certificate proofs --jobs 1").code == 0
    assert tv.check("proofs/a.certificate.json", instance="a.json")
    assert tv.check("proofs/a.certificate.2.json", instance="b.json")
    assert Path("proofs/b.certificate.json").read_text() == "notes"


@pytest.mark.slow
def test_the_atlas_keeps_each_class_with_its_proof(run, monkeypatch):
    monkeypatch.setattr(separations, "PAIRS", [("N", "DS", False)])
    run("atlas --certificate proofs --jobs 1")
    before = files()
    assert run("atlas --certificate proofs --jobs 1 --no-certify").code == 0 and before.items() <= files().items()
    assert tv.check("proofs/N-below-DS.cert.2.json.gz", instance="proofs/N-below-DS.2.json")


def test_a_report_keeps_the_certificate_in_an_earlier_page(run):
    run("report a.json -d N -o r.html")
    before = files()
    assert "r.2.html" in run("report a.json -d N -o r.html --no-certify").err and before.items() <= files().items()


@pytest.mark.parametrize("change", [
    lambda data: data[:-30],
    lambda data: gzip.compress(data)[:-30],
    lambda data: data.replace(b'"version":1', b'"version":2'),
    lambda data: json.dumps(json.loads(data), indent=1, sort_keys=True).encode("utf-16"),
], ids=["cut", "cut gzip", "newer", "edited"])  # fmt: skip
def test_a_doubtful_certificate_is_kept(run, change):
    run("dim a.json --certificate p.json")
    Path("p.json").write_bytes(old := change(Path("p.json").read_bytes()))
    assert run("dim a.json --certificate p.json").code == 0 and run("dim a.json -o p.json").code == 2
    assert Path("p.json").read_bytes() == old and tv.check("p.2.json")


@pytest.mark.parametrize(("old", "new"), [
    ({"dimension": "MINE", "bound": 1}, {"dimension": "MINE", "bound": 2}),
    ({"dimension": "MINE", "shape": [1]}, {"dimension": "MINE", "shape": [True]}),
    ({"unknown": 1}, {}),
])  # fmt: skip
def test_a_claim_that_is_not_understood_is_implied_only_by_itself(old, new):
    def written(keys, evidence):
        claim = {"dimension": "L", "relation": ">=", "bound": 1, **keys, "evidence": evidence}
        return to_json({"version": 1, "claims": [claim]}, compact=True).encode()

    assert proves_as_much(written(old, 1), written(old, 2)) and not proves_as_much(written(new, 1), written(old, 2))


@pytest.mark.parametrize("line", [
    "dim a.json -o p.json.gz", "family cube 2 -o log", "dim a.json --certificate log", "encode a.json N>=1 --map log",
])  # fmt: skip
def test_no_other_output_replaces_a_certificate_or_a_checkpoint(run, line):
    run("dim a.json -d N --certificate p.json.gz --resume log")
    before, outcome = files(), run(line)
    assert outcome.code == 2 and "would replace a c" in outcome.err and files() == before


@pytest.mark.parametrize("line", [
    "dim a.json -o p.json/", "dim b.json --certificate p.json/", "dim a.json -o a.json/", "dim a.json -o helper.py",
    "dim a.json -o page.html", "dim a.json --no-certify --certificate page.html",
])  # fmt: skip
def test_no_last_slash_and_no_other_command_loses_a_proof_a_report_or_code(run, line):
    run("report a.json -d N --certificate p.json -o page.html")
    Path("helper.py").write_text("def shared(): ...")
    before = files()
    assert run(line).code == 2 and files() == before


def test_a_result_that_goes_beside_its_path_avoids_the_other_paths(run):
    shutil.copy("a.json", "b.partial.json")
    assert "b.partial2.json" in run("dim b.partial.json -o b.json --time-limit 1e-9").err
    assert files()["b.partial.json"] == files()["a.json"]
