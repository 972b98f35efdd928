"""The formulas: what they mean, that they never change, and that outside solvers agree."""

import hashlib
import json
import re
import subprocess
from itertools import product
from math import comb

import brute_force
import pytest
from outside_tools import tool
from pysat.solvers import Cadical195
from samples import ROOT

import tlverify as tv
from tlverify.checker.core.formula import Formula
from tlverify.checker.measures import DEFINITIONS, named
from tlverify.measures import DIMENSIONS
from tlverify.solvers.exchange import formula_text

F = tv.families
HEXAGON = ROOT / "instances/hexagon.json"


@pytest.mark.parametrize("size", [1, 2, 5, 8])
def test_a_counter_has_exactly_the_models_that_it_should(size):
    for count in range(size + 2):
        formula = Formula()
        inputs, guard = [formula.new("in", i) for i in range(size)], formula.new("guard")
        formula.at_least(inputs, count, guard)
        with Cadical195(bootstrap_with=formula.cnf()) as solver:
            assignments = list(product(*((v, -v) for v in inputs)))
            assert sum(solver.solve([guard, *a]) for a in assignments) == sum(
                comb(size, k) for k in range(count, size + 1)
            )
            assert all(solver.solve([-guard, *a]) for a in assignments)


def released_formulas(version):
    classes = [F.warmuth(), F.smoothed(2), F.cantor(4)]
    if version == 2:  # the last uses up the allowance for overlaps
        classes = [F.uniform(24, 6, 2, 1), F.argmax(5, 3), F.uniform(40, 45, 3, 1)]
    measures = [
        *map(named, DIMENSIONS),
        DEFINITIONS["B_T"](depth=3),
        DEFINITIONS["B_seq"](sequence=(2, 0, 2, 1)),
        DEFINITIONS["D_seq"](sequence=(3, 1, 0)),
    ]
    for concept_class, measure in product(classes, measures):
        if (measure.name != "VC" or concept_class.is_binary) and version <= measure.encoding_version:
            clauses = measure.formula(concept_class._table, 2 + version, int, version=version).cnf()
            yield f"{concept_class.name} {measure.name}", hashlib.sha256(json.dumps(clauses).encode()).hexdigest()[:16]


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
def test_a_version_never_changes(version):
    """Saved refutations cite these clauses by position."""
    released = json.loads((ROOT / f"tests/data/encoding-{version}-digests.json").read_text())
    assert dict(released_formulas(version)) == released


@pytest.mark.parametrize("name", ["N", "G", "D", "B", "L", "SG", "NT"])
@pytest.mark.parametrize("seed", range(7))
@pytest.mark.parametrize("version", [1, 2])
def test_a_formula_is_satisfiable_exactly_up_to_the_value(version, seed, name):
    """These classes are large enough for the pairs and triples of labels to rule something out."""
    rows = (F.ragged(20 + seed, 5, seed) if seed % 3 == 2 else F.uniform(18 + 2 * seed, 5, 2 + seed % 3, seed)).rows
    rows = rows[:14] if name == "SG" else rows
    table, value = tv.ConceptClass(rows)._table, brute_force.DEFINITIONS[name](rows)
    for size in (value, value + 1):
        with Cadical195() as solver:
            clauses = named(name).formula(table, size, int, version=version).cnf()
            solver.append_formula(clause for clause in clauses if clause)
            assert (all(clauses) and solver.solve()) == (size == value)


@pytest.mark.parametrize(("claim", "eps", "released"), [
    ("NT>=2", None, "d97d5e9297db"), ("compress<=1", None, "917c7ffd293a"),
    ("cover<=2", "1/2", "669c209c4db4"), ("pack>=3", "1/2", "a907055b3de5"),
])  # fmt: skip
def test_version_1_never_changes_for_the_hexagon(claim, eps, released):
    if claim == "NT>=2":  # `encode` now writes its version 2
        text = formula_text(named("NT").formula(F.hexagon()._table, 2, int, version=1), "dimacs", [], None)
    else:
        text = tv.encode(F.hexagon(), claim, eps=eps).text
    lines = [line for line in text.splitlines() if not line.startswith("c")]
    assert hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12] == released


@pytest.mark.parametrize(("name", "value"), {"N": 1, "DS": 1, "G": 1, "D": 2, "B": 2, "L": 3, "SG": 3}.items())
def test_an_outside_solver_agrees_and_its_model_reads_back(cli, name, value, tmp_path):
    instance = ROOT / "instances/branch_tree-3.json"
    for size, code in ((value + 1, 20), (value, 10)):
        assert cli("encode", instance, f"{name}>={size}", "-o", "q.cnf").code == 0
        solved = subprocess.run([tool("cadical"), "q.cnf"], capture_output=True)
        assert solved.returncode == code
        (tmp_path / "model").write_bytes(solved.stdout)
        assert cli("decide", instance, f"{name}>={size}", "--model", "model").code == (0 if code == 10 else 2)
    (tmp_path / "model").write_text("v -1 -2 0\n")
    assert cli("decide", instance, f"{name}>={value}", "--model", "model").code == 1


def solve_inequalities(rows):
    from ortools.sat.python import cp_model

    model, variables = cp_model.CpModel(), {}
    for terms, bound in rows:
        pairs = re.findall(r"([-+]\d+) (x\d+)", terms)
        variables |= {name: model.new_bool_var(name) for _, name in pairs if name not in variables}
        model.add(sum(int(weight) * variables[name] for weight, name in pairs) >= int(bound))
    solver = cp_model.CpSolver()
    if solver.solve(model) == cp_model.INFEASIBLE:
        return None
    return {name: solver.value(variable) for name, variable in variables.items()}


@pytest.mark.parametrize("format", ["opb", "lp"])
@pytest.mark.parametrize(("claim", "holds"), [("DS>=3", True), ("N>=2", False), ("L>=4", False), ("NT>=3", True)])
def test_the_linear_forms_mean_the_same(format, claim, holds):
    text = tv.encode(F.torus54(), claim, format).text
    body = "\n".join(line for line in text.splitlines() if line[0] not in "*\\")
    values = solve_inequalities(re.findall(r"((?:[-+]\d+ x\d+\s+)+)>= (-?\d+)", body))
    assert (values is not None) == holds
    if holds:
        opb = "v " + " ".join(("" if value else "-") + name for name, value in values.items())
        lp = "\n".join(f"{name} {value}" for name, value in values.items())
        assert tv.decide(F.torus54(), claim, model=opb if format == "opb" else lp).certified


def test_the_cpsat_form_loads_and_its_response_reads_back():
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(tv.encode(HEXAGON, "DS>=2", "cpsat").text)
    assert solver.solve(model) == cp_model.OPTIMAL
    assert tv.decide(HEXAGON, "DS>=2", model=str(solver.response_proto)).certified


def test_extracted_refutations_are_standard(cli, tmp_path):
    """Checked by a reading of LRAT written for this test: ids rise from the last clause, and each hint is a unit."""
    assert cli("check", ROOT / "tests/data/certificates/v1-sat.json.gz", "--extract", "out").code == 0
    formulas = list((tmp_path / "out").glob("*.cnf"))
    assert formulas
    for path in formulas:
        assert subprocess.run([tool("cadical"), "-q", path], capture_output=True).returncode == 20
        header, *lines = path.read_text().splitlines()
        clauses = [None, *(set(map(int, line.split()[:-1])) for line in lines)]
        assert int(header.split()[3]) == len(lines)
        for line in path.with_suffix(".lrat").read_text().splitlines():
            name, *numbers = map(int, line.split())
            lemma, hints = set(numbers[: numbers.index(0)]), numbers[numbers.index(0) + 1 : -1]
            false = set(lemma)
            for hint in hints[:-1]:
                (unit,) = clauses[hint] - false
                false.add(-unit)
            assert name == len(clauses) and clauses[hints[-1]] <= false
            clauses.append(lemma)
        assert clauses[-1] == set()
