"""The formula of possible concepts, with its class fixed, against the definitions."""

import hashlib
import json
import random
from contextlib import closing
from itertools import product

import brute_force_further as further
import own_dimensions as own
import pytest
from brute_force_properties import values_of
from random_shapes import random_dimension, shape_of
from samples import ROOT

from tlverify.checker.absence.circuits import require_hard_subclass
from tlverify.checker.absence.measures import circuit_for, measure_called
from tlverify.checker.absence.members import Gates, Members
from tlverify.checker.absence.possible_concepts import LemmaClauses, PossibleConcepts
from tlverify.checker.absence.scope import Scope
from tlverify.checker.absence.subclaims import Subclaim
from tlverify.checker.core.base import never_stop
from tlverify.solvers.cadical import Cadical

ANY_LABELS = ["N", "DS", "G", "D", "B", "L", "SG", "NT", "STAR", "ELUDER", "TD", "labels", "points"]
WITH_LISTS = ["N@2", "DS@2", "D@2", "B@2", "L@2"]
TWO_LABELS = ["VC", "TH", "DVC", "maximum", "ample", "intersection_closed"]
SPACES = [(4, 2, ANY_LABELS + TWO_LABELS), (3, 2, TWO_LABELS), (3, 3, ANY_LABELS + WITH_LISTS), (2, 4, ["DS", "DS@2"])]


def random_members(members, generator):
    """The variables that are true. Dense and sparse classes both come."""
    variables, share = sorted(set(members.literals)), generator.choice([0.15, 0.3, 0.5, 0.8, 0.95])
    return {variable for variable in variables if generator.random() < share} or {generator.choice(variables)}


def fixed_classes(members, count):
    """Random classes, each with a test of whether a literal can be true in it."""
    with closing(Cadical()) as solver:
        solver.add(members.gates.formula.cnf())
        for seed in range(count):
            true = random_members(members, random.Random(seed))
            rows = [row for row, literal in zip(members.rows, members.literals) if literal in true]
            fixing = [variable if variable in true else -variable for variable in set(members.literals)]
            yield rows, lambda literal, fixing=fixing: solver.solve(10**6, [*fixing, literal])


@pytest.mark.parametrize("rotation", [False, True])
@pytest.mark.parametrize(("points", "labels", "names"), SPACES)
def test_each_circuit_is_true_exactly_when_the_definition_says(points, labels, names, rotation):
    members = Members(Gates(never_stop), points, labels, rotation)
    sizes = range(1, max(points, labels) + 2)
    reaches = {(name, size): circuit_for(measure_called(name))(members, size) for name in names for size in sizes}
    for rows, can_be_true in fixed_classes(members, 25):
        values = values_of(rows, names)
        for (name, size), literal in reaches.items():
            expected = values[name] >= size
            assert (can_be_true(literal), can_be_true(-literal)) == (expected, not expected), (rows, name, size)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_shape_occurs_exactly_when_brute_force_says_so(seed):
    dimension, members = random_dimension(seed), Members(Gates(never_stop), 3 - seed % 2, 2 + seed % 2, False)
    literal = circuit_for(dimension._measure)(members, 1)
    for rows, can_be_true in fixed_classes(members, 8):
        expected = further.occurs(rows, shape_of(dimension, 1))
        assert (can_be_true(literal), can_be_true(-literal)) == (expected, not expected)


@pytest.mark.parametrize(("rotation", "size"), list(product([False, True], [1, 2, 3, 4, 5])))
def test_a_hard_subclass_exists_exactly_when_rtd_is_that_large(rotation, size):
    members = Members(Gates(never_stop), 4, 2, rotation)
    require_hard_subclass(members, size)
    for rows, can_be_true in fixed_classes(members, 30):
        assert can_be_true(1) == (values_of(rows, ["RTD"])["RTD"] >= size)


def digests():
    """Every circuit, every kind of scope, and both kinds of lemma."""
    partial = ((0, None, 1), (None, 1, 1), (1, 0, None))
    scopes = {
        "binary": Scope(concepts=6, labels=2), "three labels": Scope(labels=3),
        "rotation": Scope(labels=2, rotation=True), "extends": Scope(points=3, labels=2, extends=partial),
    }  # fmt: skip
    found = {}
    for kind, scope in scopes.items():
        names = [*ANY_LABELS[:-1], *(TWO_LABELS if scope.binary else WITH_LISTS), "RTD", "NCTD", "concepts", "MYD"]
        for name in names:
            lower, upper = (
                {"points": 3, name: 1 + (name not in TWO_LABELS)},
                {"points": 3, name: 2 if scope.binary else 1},
            )
            formula = PossibleConcepts(Subclaim(lower, upper, scope, (own.level_littlestone._measure,)), never_stop)
            for value in ("too large", "too small"):
                lemma = {"measure": name, "value": value, "concepts": [0, 1, 3, 6], "images": 20, "claims": []}
                formula.clauses += LemmaClauses(formula, never_stop).against(lemma)
            found[f"{kind} {name}"] = hashlib.sha256(json.dumps(formula.clauses).encode()).hexdigest()[:16]
    return found


def test_the_encoding_never_changes():
    """Saved refutations cite these clauses by position."""
    assert digests() == json.loads((ROOT / "tests/data/possible-concepts-encoding-1-digests.json").read_text())
