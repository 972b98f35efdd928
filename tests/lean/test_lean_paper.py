"""The first paper's results: that Lean proves them, and that they speak of the product's families."""

import json
import re

import pytest
from lean_runs import STANDARD_AXIOMS, compiled_library, lean_program, outcome_of, run_cases, run_lean
from samples import ROOT

import tlverify as tv
from tlverify.lean import library

STATEMENTS = library.module("Paper.Statements").text
DEPTHS = range(1, 5)

# Prints a class of depth k as a table, with its branches and its points in the order of the Python families.
TABLE = """
open Paper
def words : Nat → List Word
  | 0 => [[]]
  | k + 1 => (words k).map (false :: ·) ++ (words k).map (true :: ·)
def branches (k : Nat) : List (Branch k) :=
  (words k).map fun word => ⟨fun t => word.getD t false && t < k, fun t h => show t < k by simp_all⟩
def levels (k : Nat) : List (Level k) := (List.finRange k).map fun t : Fin k => ⟨t.val, t.isLt⟩
def nodes (k : Nat) : List (Node k) :=
  ((List.range k).flatMap words).filterMap fun word => if h : word.length < k then some ⟨word, h⟩ else none
instance {k : Nat} : ToString (Branch k) := ⟨fun branch => toString (branch.node k)⟩
def tableOf {X Y} [ToString Y] {k : Nat} (concept : Branch k → X → Y) (points : List X) :=
  IO.println ((branches k).map fun branch => points.map fun x => (toString (concept branch x)).quote)
"""
FAMILIES = {
    "edge_tree": ("edgeTree", "levels"),
    "cantor": ("cantor", "levels"),
    "branch_tree": ("branchTree", "nodes"),
    "staggered_tree": ("staggeredTree", "nodes"),
}


def test_the_statements_are_short_and_rest_on_definitions_alone():
    assert len(STATEMENTS.splitlines()) <= 120
    for name in library.with_imports(["Paper.Statements"]):
        text = library.module(name).text
        assert not re.search(r"(?m)^(theorem|lemma)\b", text), name
        assert max(map(len, text.splitlines())) <= 100, name


def test_the_manual_names_every_statement_and_no_other():
    page = (ROOT / "docs/papers.md").read_text(encoding="utf-8")
    listing = page[page.index("| name in Lean |") : page.index("### Checking the proofs")]
    assert set(re.findall(r"`(\w+)`", listing)) == set(re.findall(r"(?m)^  (\w+) .*:$", STATEMENTS))


@pytest.mark.slow
def test_the_results_are_proved_from_the_standard_axioms(tmp_path):
    lean_program()
    case = "example : Paper.Results := Paper.results\n#print axioms Paper.results"
    (outcome,) = run_cases(["Paper.Proofs"], [case], tmp_path / "Results.lean")
    assert (outcome.errors, outcome.axioms) == ([], STANDARD_AXIOMS)


def partitions(rows):
    """For each point, which concepts agree there. That is all of a class but the names of its labels."""
    return [[column.index(label) for label in column] for column in zip(*rows)]


@pytest.mark.slow
def test_each_family_is_the_one_that_python_builds(tmp_path):
    lean_program()
    tables = [(name, depth) for name in FAMILIES for depth in DEPTHS]
    lines = [f"#eval tableOf ({FAMILIES[name][0]} ({k} : Nat)) ({FAMILIES[name][1]} {k})" for name, k in tables]
    (outcome,) = run_cases(["Paper.Definitions"], ["\n".join([TABLE, *lines])], tmp_path / "Families.lean")
    assert outcome.errors == []
    for (name, depth), printed in zip(tables, outcome.printed, strict=True):
        rows = getattr(tv.families, name)(depth).to_dict()["concepts"]
        assert partitions(json.loads(printed)) == partitions(rows), (name, depth)


@pytest.mark.slow
def test_the_example_of_a_theorem_for_every_size():
    lean_program()
    code, messages = run_lean(ROOT / "examples/Thresholds.lean", LEAN_PATH=str(compiled_library()))
    outcome = outcome_of(messages)
    assert (code, outcome.errors) == (0, []) and outcome.axioms <= STANDARD_AXIOMS  # a sorry would also be a warning
