"""The checker loads only what a certificate needs, and that part can be exported alone."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from samples import ROOT

import tlverify as tv
from tlverify.checker.measures import DEFINITIONS, PARTIAL_FORMS

SAMPLES = sorted([*(ROOT / "tests/data/certificates").iterdir(), *(ROOT / "tests/data/find").iterdir()])


def run(*arguments):
    return subprocess.run([sys.executable, "-I", "-S", *map(str, arguments)], capture_output=True, encoding="utf-8")


def sources_in(path):
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.startswith("checker/") and name.endswith(".py")]
        return {name.removeprefix("checker/"): archive.read(name) for name in names}


def test_every_path_in_the_tables_leads_to_what_it_names():
    assert [definition.name for definition in DEFINITIONS.values()] == [
        {"mistakes": "B_T"}.get(n, n) for n in DEFINITIONS
    ]
    assert [form().name for form in PARTIAL_FORMS.values()] == list(PARTIAL_FORMS)
    for definition in (*DEFINITIONS.values(), *PARTIAL_FORMS.values()):
        assert definition.refuters and all(map(callable, definition.refuters.values()))


def test_the_part_for_the_default_dimensions_is_small_and_serves_a_referee(cli):
    hexagon = ROOT / "instances/hexagon.json"
    cli("dim", hexagon, "--certificate", "proof.json")
    done = cli("check", "proof.json", "--export-checker", "part.pyz")
    sources = sources_in("part.pyz")
    lines = sum(source.count(b"\n") for source in sources.values())
    assert done.code == 0 and f"{lines:,} lines" in done.err and lines <= 3750
    assert not [name for name in sources if name.startswith(("absence/", "encodings/", "shapes/"))]
    assert run("part.pyz", "proof.json", "--instance", hexagon, "--claim", "N<DS").returncode == 0
    assert run("part.pyz", "proof.json", "--claim", "N=DS").returncode == 1


def test_a_part_gives_no_verdict_on_what_it_lacks(tmp_path):
    tv.export_checker(tmp_path / "part.pyz", tv.dimensions(tv.families.hexagon(), "N"))
    done = run(tmp_path / "part.pyz", ROOT / "tests/data/certificates/v1-sat.json.gz")
    assert (done.returncode, done.stdout) == (2, "") and "export it whole" in done.stderr


@pytest.mark.parametrize("path", [path for path in SAMPLES if path.stat().st_size < 1500], ids=lambda path: path.name)
def test_the_part_for_a_saved_certificate_verifies_it(path, tmp_path):
    assert tv.export_checker(tmp_path / "part.pyz", path) < tv.export_checker(tmp_path / "whole.pyz")
    assert run(tmp_path / "part.pyz", path).returncode == 0


def test_nothing_is_exported_for_a_rejected_certificate(cli):
    forged = tv.dimensions(tv.families.hexagon(), "N").certificate
    forged["claims"][0]["bound"] += 1
    Path("forged.json").write_text(json.dumps(forged))
    assert cli("check", "forged.json", "--export-checker", "part.pyz").code == 1
    with pytest.raises(tv.InputError, match="not verified"):
        tv.export_checker("part.pyz", forged)
    assert not Path("part.pyz").exists()
