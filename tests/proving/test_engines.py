"""Every engine against the table of known values and against the definitions."""

import random
from itertools import combinations

import brute_force
import pytest
from samples import KNOWN_VALUES

import tlverify as tv

ENGINES = ["auto", "search", "sat", "cpsat"]


def certified_values(rows, engine):
    results = tv.dimensions(rows, "all", engine=engine)
    assert results.certified
    assert tv.check(results.certificate, instance=rows)
    return {name: result.value for name, result in results.items()}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("entry", KNOWN_VALUES, ids=lambda entry: entry["name"])
def test_known_values(entry, engine):
    assert certified_values(entry["concepts"], engine).items() >= entry["dimensions"].items()


@pytest.mark.parametrize("seed", range(36))
def test_random_classes_match_the_definitions(seed):
    rows = brute_force.random_class(seed)
    expected = brute_force.all_dimensions(rows)
    for engine in ENGINES:
        assert certified_values(rows, engine) == expected, engine


def exact(rows, name, value, **options):
    """Whether the measure is certified to be `value`."""
    decision = tv.decide(rows, f"{name}={value}", **options)
    return decision.answer and decision.certified and tv.check(decision.certificate)


@pytest.mark.parametrize("seed", range(1, 31))
def test_depth_and_sequence_match_the_definitions(seed):
    rows, r = brute_force.random_class(seed), random.Random(seed)
    sequence = r.choices(range(len(rows[0])), k=r.randint(0, 6))
    subsequences = [s for size in range(len(sequence) + 1) for s in combinations(sequence, size)]
    names = [f"x{x}" for x in sequence]
    shattered = max(len(s) for s in subsequences if brute_force.level_shattered(rows, s))
    for engine in ENGINES:
        for depth in range(5):
            assert exact(rows, "B", brute_force.branching(rows, depth), depth=depth, engine=engine)
        assert exact(rows, "B", max(brute_force.rank(rows, s) for s in subsequences), sequence=names, engine=engine)
        assert exact(rows, "D", shattered, sequence=names, engine=engine)


@pytest.mark.parametrize("entry", KNOWN_VALUES[::4], ids=lambda entry: entry["name"])
def test_sat_upper_bounds_are_counting_or_lrat(entry):
    claims = tv.dimensions(entry["concepts"], "all", engine="sat").certificate["claims"]
    assert {claim["evidence"]["kind"] for claim in claims if claim["relation"] == "<="} <= {"counting", "lrat"}
