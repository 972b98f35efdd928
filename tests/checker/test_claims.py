"""The language of claims: what it accepts, what it means, and that nothing typed can crash it."""

import random

import pytest

from tlverify.checker.claims.parser import parse_claim
from tlverify.checker.core.base import Unreadable
from tlverify.measures.claims import read_claim
from tlverify.runtime.errors import InputError

NAMES = ["VC", "N", "DS", "G", "D", "B", "L", "SG", "NT"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" D >= 3 ", "D>=3"),
        ("l==3", "L=3"),
        ("graph ≥ 2*D, littlestone≤b+2", "G>=2*D, L<=B+2"),
        ("Natarajan threshold < 2**B", "NT<2^B"),
        ("B>=log2(NT+1)", "B>=log(NT+1)"),
        ("N<DS<D", "N<DS, DS<D"),
    ],
)
def test_spellings(typed, read):
    assert str(parse_claim(typed)) == read


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("d>=3", "write D"),
        ("n<DS", "write N"),
        ("littleston=2", "did you mean L"),
        ("1<2", "names no dimension"),
        ("D", "at its end"),
        ("", "needs"),
        ("D=>3", "needs"),
        ("D>=1.5", "needs"),
        ("D>=1 2", "needs"),
        ("D>=(1", "closing bracket"),
        ("D>=" + "9" * 5000, "limit"),
        ("(" * 5000 + "D", "limit"),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(InputError, match=message):
        read_claim(typed)


@pytest.mark.parametrize(
    ("claim", "holds"),
    [("B=log(7)", True), ("B=log(8)", False), ("2^B^3=256", True), ("5-B-1=2", True), ("1+B*3=9", False)],
)
def test_rounding_and_precedence(claim, holds):
    assert parse_claim(claim).holds({"B": 2}) is holds


def test_a_tower_of_powers_is_refused():
    with pytest.raises(Unreadable, match="too large"):
        parse_claim("D<9^9^9^9").holds({"D": 1})


@pytest.mark.slow
def test_random_claims_mean_what_python_says():
    rng = random.Random(0)

    def term(depth):
        if depth == 0:
            return rng.choice([*NAMES, "0", "1", "12"])
        a, b = term(depth - 1), term(rng.randrange(depth))
        return rng.choice([f"{a} + {b}", f"{a}-{b}", f"{a}*{b}", f"({a})", f"({b})**2"])

    for _ in range(1000):
        parts = [f"{term(2)} {rng.choice(['<', '<=', '==', '!=', '>=', '>'])} {term(1)}+L" for _ in range(2)]
        values, claim = {name: rng.randrange(4) for name in NAMES}, parse_claim(", ".join(parts))
        assert claim.holds(values) == eval(" and ".join(parts), dict(values))
        assert parse_claim(str(claim)) == claim


def test_random_text_is_a_claim_or_unreadable():
    rng, accepted = random.Random(1), 0
    pieces = [*"DL012<=^-" * 3, *"nd()+*,!>. ≥²٣\0İ", "log", "graph", "9" * 30]
    for _ in range(20_000):
        try:
            claim = parse_claim("".join(rng.choices(pieces, k=rng.randint(1, 7))))
            claim.holds(dict.fromkeys(NAMES, rng.randrange(3)))
        except Unreadable:
            continue
        assert parse_claim(str(claim)) == claim
        accepted += 1
    assert accepted > 50
