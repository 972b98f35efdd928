"""A saved certificate may call a dimension of its own SD. It goes on verifying, and says nothing of the built-in SD.

In the sample, SD is the Littlestone dimension and SD2 the Natarajan dimension, each written as a shape.
"""

import json

import pytest
from brute_force import littlestone
from brute_force_games import distinct, self_directed
from samples import ROOT

from tlverify.checker.core.base import Rejected, Runner
from tlverify.checker.verify import verify
from tlverify.runtime.files import read_json

SAMPLE = ROOT / "tests/data/certificates/v1-own-name-now-built-in.json.gz"


def sample(name="SD"):
    text = json.dumps(read_json(SAMPLE))
    return json.loads(text.replace("SD2", "\0").replace("SD", name).replace("\0", f"{name}2"))


def without_absence():
    document = read_json(SAMPLE)
    return document | {"claims": document["claims"][:2]}


@pytest.mark.parametrize("name", ["SD", "self_directed", "MQdim", "mistakes", "regret_seq"])
def test_a_name_that_is_now_built_in_gets_a_prime(name):
    low, high, none = verify(sample(name), Runner(), implied=f"{name}'=2").claims
    assert low == f"{name}' >= 2" and high.startswith(f"{name}' <= 2")
    assert f"has {name}2>=2, {name}'<=1" in none


@pytest.mark.parametrize("name", ["L", "littlestone", "B_T", "cover", "log"])
def test_a_name_that_was_always_built_in_is_still_refused(name):
    with pytest.raises(Rejected, match="is built in"):
        verify(sample(name), Runner())


def test_its_bounds_are_not_taken_for_those_of_the_built_in_measure():
    document = without_absence()
    rows = distinct(document["class"]["concepts"])
    assert (littlestone(rows), self_directed(rows)) == (2, 1)
    for wanted in ("SD>=2", "SD=SD'", "self-directed>=2", "MQ>=2"):
        with pytest.raises(Rejected, match="do not imply"):
            verify(document, Runner(), implied=wanted)


@pytest.mark.parametrize("source", ["SD", "SD'"])
@pytest.mark.parametrize(("name", "relation"), [("SD", ">="), ("BL", ">="), ("RTD", "<=")])
def test_no_relation_cites_it(source, name, relation):
    document, evidence = without_absence(), {"kind": "relation", "from": source}
    document["claims"].append({"dimension": name, "relation": relation, "bound": 2, "evidence": evidence})
    with pytest.raises(Rejected, match="that a relation may cite"):
        verify(document, Runner())


def test_the_built_in_measure_may_stand_beside_it():
    document = without_absence()
    evidence = {"kind": "learner", "counted": 1, "states": [[1, "f"], [1, "e"], [1, "c"]]}
    document["claims"].append({"dimension": "SD", "relation": "<=", "bound": 1, "evidence": evidence})
    assert verify(document, Runner(), implied="SD<SD'").implied.startswith("SD<SD'")


def test_a_subclaim_about_it_rules_out_no_value_of_the_built_in_measure():
    document = sample()
    document["claims"][-1]["none"] = "SD2>=2, self_directed<=1"
    with pytest.raises(Rejected, match="nothing rules out"):
        verify(document, Runner())
