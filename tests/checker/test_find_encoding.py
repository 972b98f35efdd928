"""Version 1 of the `find` encoding. Saved proofs that no class exists cite its clauses by position."""

import hashlib
import json
from random import Random

import pytest
from samples import ROOT

from tlverify.checker.absence.refutations import FormulaCase, clauses_of
from tlverify.checker.absence.scope import Scope
from tlverify.checker.absence.subclaims import Subclaim
from tlverify.checker.absence.unknown_table import point_cycles
from tlverify.checker.core.base import Rejected, TooLarge

DIGESTS = ROOT / "tests/data/find-encoding-1-digests.json"
NAMES = ["VC", "N", "DS", "G", "D", "B", "L", "SG", "NT"]


def random_subclaim(r):
    if r.random() < 0.3:
        scope = Scope(r.randint(6, 9), r.randint(2, 4), r.choice([None, 2, 3]), r.choice([2, 3]))
    else:
        scope = Scope(r.choice([None, 5, 8]), r.choice([None, 3, 6]), r.choice([None, 2, 3]), None)
    names = r.sample(NAMES if scope.labels == 2 else NAMES[1:], 4)
    lower = {name: r.choice([2, 2, 3]) for name in names[: r.randint(1, 2)]}
    return Subclaim(lower, dict.fromkeys(names[2:], 1), scope)


def blocked_witness(r, name):
    """One of size 2 among the first four rows."""
    concepts = r.sample(range(4), 3 if name == "NT" else 4)
    witness = {"dimension": name, "concepts": concepts}
    if name == "B":
        witness["levels"] = [0]
    if name == "DS":
        witness["neighbours"] = [[concepts[i ^ 1], concepts[i ^ 2]] for i in range(4)]
    return witness


def digest(seed):
    r = Random(seed)
    subclaim = random_subclaim(r)
    cycles = r.choice(list(point_cycles(subclaim.scope)))
    evidence = {"assume": [], "blocked": [blocked_witness(r, name) for name in [*subclaim.upper] * 2]}
    try:
        clauses = clauses_of(FormulaCase(subclaim, None, cycles, evidence), int)
    except (Rejected, TooLarge):
        return None
    return hashlib.sha256(json.dumps(clauses).encode()).hexdigest()[:12]


@pytest.mark.slow
def test_version_1_never_changes():
    """The digests were taken from the release that introduced the encoding. None stands for a refusal."""
    released = json.loads(DIGESTS.read_text())
    assert [digest(seed) for seed in range(len(released))] == released


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "labels", "released"), [
    (24, 2, "b50dd7233664"), (25, 2, "5f647eb50d9f"), (25, None, "d2ca7bada5da"),
])  # fmt: skip
def test_version_1_never_changes_where_a_binary_table_starts_to_state_fewer_triangles(rows, labels, released):
    subclaim = Subclaim({"L": 4, "NT": rows - 17}, {}, Scope(labels=labels))
    clauses = clauses_of(FormulaCase(subclaim, None, (), {"assume": [], "blocked": []}), int)
    assert hashlib.sha256(json.dumps(clauses).encode()).hexdigest()[:12] == released
