"""The manual says what the product does."""

import ast
import re
import shutil

import pytest
from doc_examples import blocks, run_page
from samples import ROOT

import tlverify as tv
from tlverify.checker.measures import SPELLINGS
from tlverify.checker.measures.relations import WITH_LISTS
from tlverify.cli import COMMANDS

PAGES = [
    ROOT / "README.md",
    *(page for folder in ("docs", "encodings", "instances") for page in sorted((ROOT / folder).rglob("*.md"))),
]


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=name_of)
def test_examples_run_as_written(page, tmp_path, monkeypatch):
    for folder in ("instances", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or every command compiles the package again
    assert run_page(page)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_everything_public_is_documented_and_typed():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    for name in [*tv.__all__, *COMMANDS]:
        assert re.search(rf"`{name}\b", reference), name
    assert all(getattr(tv, name) for name in tv.__all__)
    stub = ast.parse((ROOT / "src/tlverify/__init__.pyi").read_text())
    assert sorted(alias.asname for node in stub.body[:-1] for alias in node.names) == tv.__all__


def test_each_instance_shows_what_its_table_says():
    rows = re.findall(
        r"(?m)^\| `(\S+\.json)` \| `(.+?)` \|", (ROOT / "instances/README.md").read_text(encoding="utf-8")
    )
    assert {name for name, _ in rows} == {path.name for path in (ROOT / "instances").glob("*.json")}
    for name, claim in rows:
        decision = tv.decide(ROOT / "instances" / name, claim)
        assert decision.answer and decision.certified


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_source_files_that_are_named_exist(page):
    folders = ("src", "tests", "benchmarks", "examples")
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.py")]
    for named in re.findall(r"`([a-z_/]+\.py)`", page.read_text(encoding="utf-8")):
        assert any(file.endswith(f"/{named}") for file in files), named


def test_the_list_of_measures_is_the_codes_own(cli):
    assert cli("dim", "--list", "--table", "markdown").out in (ROOT / "docs/definitions.md").read_text(encoding="utf-8")
    listed = cli("dim", "--list", "--json").json
    assert all(entry["title"] and entry["definition"] for entry in listed.values())
    assert {*SPELLINGS.values(), *(f"{name}@k" for name in WITH_LISTS)} == set(listed)
