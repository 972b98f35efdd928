"""A user's own constraints on an encoding, and what other solvers say of it."""

import pickle
import random
from itertools import permutations, product

import brute_force
import pytest
from pysat.solvers import Cadical195
from samples import ROOT

import tlverify as tv
from tlverify.solvers import sat

OUTPUT = ROOT / "tests/data/solver-output"
HEXAGON = ROOT / "instances/hexagon.json"


def with_twins(seed):
    """Three points, then a twin of the first and a constant one."""
    r = random.Random(seed)
    rows = {tuple(r.randrange(3 if x == 1 else 2) for x in range(3)) for _ in range(r.randint(5, 9))}
    return [[*row, 1 - row[0], 7] for row in sorted(rows)]


def allows(encoding, *meanings):
    try:
        assumptions = [encoding.variable(*meaning) for meaning in meanings]
    except tv.InputError:
        return False
    with Cadical195(bootstrap_with=encoding.clauses) as solver:
        return solver.solve(assumptions)


def is_witness(name, patterns, first, second):
    """For the labels (f, g) of two points, from the definitions."""
    if name == "G":
        return len({(a == first[0], b == second[0]) for a, b in patterns}) == 4
    if name == "NT":
        return {(first[1], second[1]), (first[0], second[1]), (first[0], second[0])} <= patterns
    return set(product(first, second)) <= patterns


@pytest.mark.parametrize(("name", "owners", "sides"), [
    ("N", (1, 2), ("left", "right")), ("G", (1, 2), ("left",)), ("NT", (0, 1), ("f", "g")),
])  # fmt: skip
@pytest.mark.parametrize("seed", range(3))
def test_the_models_of_a_plain_formula_are_exactly_the_witnesses(seed, name, owners, sides):
    rows = with_twins(seed)
    plain, reduced = (tv.encode(rows, f"{name}>=2", plain=plain) for plain in (True, False))
    lost = 0
    for x, y in permutations(range(4), 2):
        patterns = {(row[x], row[y]) for row in rows}
        for pairs in product(*(permutations({row[z] for row in rows}, 2) for z in (x, y))):
            meanings = [
                ("label", owner, side, f"x{z}", label)
                for owner, z, pair in zip(owners, (x, y), pairs)
                for side, label in zip(sides, pair)
            ]
            assert allows(plain, *meanings) == is_witness(name, patterns, *pairs)
            lost += is_witness(name, patterns, *pairs) and not allows(reduced, *meanings)
    assert lost, "which is why the usual formula carries a warning"


@pytest.mark.parametrize("name", ["N", "DS", "G", "D", "B", "L", "SG", "NT"])
@pytest.mark.parametrize("seed", range(4))
def test_a_plain_formula_has_the_same_answer_and_its_model_reads_back(seed, name):
    rows = with_twins(seed)
    value = brute_force.DEFINITIONS[name]([row[:3] for row in rows])
    assert not allows(tv.encode(rows, f"{name}>={value + 1}", plain=True))
    with Cadical195(bootstrap_with=tv.encode(rows, f"{name}>={value}", plain=True).clauses) as solver:
        assert solver.solve()
        assert tv.decide(rows, f"{name}>={value}", model=solver.get_model(), plain=True).certified


@pytest.mark.parametrize("name", ["N", "DS", "G", "D", "B", "L", "SG", "NT"])
def test_the_usual_formula_is_the_one_that_the_engine_solves_and_its_model_reads_back(name, monkeypatch):
    rows, solved, solve = with_twins(0), [], sat.solve
    monkeypatch.setattr(sat, "solve", lambda clauses, *rest: solved.append(clauses) or solve(clauses, *rest))
    claim = f"{name}>={brute_force.DEFINITIONS[name](rows)}"
    assert tv.decide(rows, claim, engine="sat")
    encoding = tv.encode(rows, claim)
    assert encoding.clauses == solved[-1]
    assert all(encoding.variable(meaning) == number for number, meaning in encoding.variables.items())
    with Cadical195(bootstrap_with=encoding.clauses) as solver:
        assert solver.solve() and tv.decide(rows, claim, model=solver.get_model()).certified


@pytest.mark.parametrize("name", ["D", "B", "L"])
def test_a_plain_tree_may_start_at_a_twin_with_its_labels_in_either_order(name):
    encoding = tv.encode([[0, 0], [1, 1]], f"{name}>=1", plain=True)
    for point, label in product(("x0", "x1"), (0, 1)):
        assert allows(encoding, ("label", 1, "left", point, label))


def test_the_header_says_what_is_left_out(cli):
    tv.ConceptClass(with_twins(0)).save("c.json")
    usual, plain = cli("encode", "c.json", "L>=1").out, cli("encode", "c.json", "L>=1", "--plain").out
    assert "breaks symmetries" in usual and "twins (2 here)" in usual and '"x3"' not in usual
    assert "breaks no symmetry" in plain and '"x3"' in plain


def test_clauses_and_variables_are_those_of_the_text():
    encoding = pickle.loads(pickle.dumps(tv.encode(HEXAGON, "DS>=2")))
    lines = [line for line in encoding.text.splitlines() if line[0] not in "cp"]
    assert encoding.clauses == [list(map(int, line.split()[:-1])) for line in lines]
    assert encoding.clauses == tv.encode(HEXAGON, "DS>=2", "lp").clauses
    assert all(encoding.variable(meaning) == number for number, meaning in encoding.variables.items())
    assert encoding.variables[encoding.variable("chosen", "b")] == 'chosen "b"'
    with pytest.raises(tv.InputError, match="the nearest is 'chosen"):
        encoding.variable("chosen", "z")


def test_a_radius_may_stand_in_the_claim():
    for inside, beside in (("cover(1/2)<=2", "cover<=2"), ("pack(0.5)", "pack")):
        assert tv.encode(HEXAGON, inside, "lp").text == tv.encode(HEXAGON, beside, "lp", eps="1/2").text


@pytest.mark.parametrize("path", sorted(OUTPUT.glob("*-infeasible.txt")), ids=lambda path: path.stem)
def test_infeasible_is_no_failed_witness(cli, path):
    """The files are what GLPK 5.0 and CBC 2.10 wrote; the long ones lack their rows."""
    for command in (["decide", HEXAGON, "N>=2"], ["cover", HEXAGON, "--eps", "0"]):
        outcome = cli(*command, "--model", path)
        assert outcome.code == 2 and "reports no model" in outcome.err


@pytest.mark.parametrize("text", [
    (OUTPUT / "cbc-relaxation.txt").read_text(), "s UNKNOWN\n", "Status:     INTEGER UNDEFINED\n 1 x1 * 0 0 1\n",
    "Stopped on time (no integer solution - continuous used) - objective value 0\n 0 x1 1 0\n",
])  # fmt: skip
def test_nor_is_the_output_of_a_solver_that_did_not_finish(text):
    with pytest.raises(tv.InputError, match="the solver"):
        tv.decide(HEXAGON, "N>=2", model=text)


@pytest.mark.parametrize("solver", ["glpk", "cbc"])
def test_their_models_read_back(cli, solver):
    assert cli("decide", HEXAGON, "DS>=2", "--model", OUTPUT / f"{solver}-feasible.txt").code == 0
