"""The values of the transductive game: forged witnesses, case analyses and claims, judged against brute force."""

import operator
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from random import Random

import pytest
from brute_force import branching, level_littlestone, random_class
from brute_force_games import ON_SEQUENCE, at_horizon, bandit_littlestone, distinct, names
from corruption import damaged

from tlverify.checker.arithmetic import Arithmetic
from tlverify.checker.claims.parser import parse_claim
from tlverify.checker.core.base import Rejected, Runner, TooLarge, Unreadable
from tlverify.checker.core.table import Domain, Table
from tlverify.checker.facts import Facts
from tlverify.checker.implication import follows
from tlverify.checker.measures.relations import implied_upper
from tlverify.checker.verify import verify

COUNTING = {"kind": "counting"}
RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge}

worst = cache(at_horizon)


def step(name):
    """A bound that is off by this much is false."""
    return 1 if name == "bandit" else Fraction(1, 10**15)


def claim(name, argument, relation, bound, evidence):
    """The argument is a horizon, or a sequence of points."""
    about = {"dimension": name, "horizon": argument}
    if not isinstance(argument, int):
        about = {"dimension": f"{name}_seq", "sequence": names(argument)}
    return about | {"relation": relation, "bound": bound if name == "bandit" else str(bound), "evidence": evidence}


def witness(sequence):
    return {"kind": "sequence", "sequence": names(sequence)}


def accepts(rows, *parts):
    try:
        Facts(Table.of_rows(list(map(list, rows)))).admit(claim(*parts), Runner())
    except Rejected:
        return False
    return True


def verifies(rows, claims, implied=None, instance=None, **more):
    record = {"concepts": list(map(list, rows)), **more}
    document = {"format": "tlverify-certificate", "version": 1, "class": record, "claims": claims}
    try:
        verify(document, Runner(), instance, implied)
    except (Rejected, Unreadable, TooLarge):
        return False
    return True


def small_class(seed):
    """Every fourth is closed under rotating its points, and so has symmetries."""
    if seed % 4:
        return distinct(random_class(seed, 7, points=3))
    r = Random(seed)
    rows = [[r.randrange(2 + (seed % 12 > 0)) for _ in range(3)] for _ in range(2)]
    return distinct(row[turn:] + row[:turn] for row in rows for turn in range(3))


def symmetries_of(rows):
    images = ([tuple(row[x] for x in order) for row in rows] for order in permutations(range(len(rows[0]))))
    return [list(map(rows.index, image)) for image in images if set(image) == set(rows)]


def random_cases(points, depth, r):
    if not depth or r.random() < 0.25:
        return None
    chosen = r.sample(range(points), r.choice([points, 1, r.randint(0, points)]))
    return [[x, random_cases(points, depth - 1, r)] for x in chosen]


@pytest.mark.parametrize("name", ON_SEQUENCE)
def test_a_sequence_proves_exactly_what_it_is_worth(name):
    for seed in range(120):
        rows, r = small_class(seed), Random(seed)
        sequence = r.choices(range(len(rows[0])), k=r.randint(0, 4))
        value, length = ON_SEQUENCE[name](rows, sequence), len(sequence)
        for argument in (sequence, [*sequence, 0], length, length + 2):
            assert accepts(rows, name, argument, ">=", value, witness(sequence))
            assert not accepts(rows, name, argument, ">=", value + step(name), witness(sequence))
        assert accepts(rows, name, sequence, "<=", value, {"kind": "induction"})
        for evidence in ({"kind": "induction"}, COUNTING, witness(sequence), {"kind": "cases", "cases": None}):
            assert not accepts(rows, name, sequence, "<=", value - step(name), evidence)
        assert not accepts(rows, name, length, "<=", 9, {"kind": "induction"})
        for other in (length - 1, sequence[:-1], [0] * length):
            assert other == sequence or not accepts(rows, name, other, ">=", 0, witness(sequence))


@pytest.mark.parametrize("name", ON_SEQUENCE)
def test_no_case_analysis_proves_a_false_bound(name):
    proved = Counter()
    for seed in range(100):
        rows, r, horizon = small_class(seed), Random(seed), [2, 3, 1, 2, 3, 0, 3][seed % 7]
        value, true = worst(name, rows, horizon), symmetries_of(rows)
        assert not accepts(rows, name, horizon, "<=", value - step(name), COUNTING)
        plain = {"kind": "cases", "cases": None}
        assert accepts(rows, name, horizon, "<=", value, plain) or accepts(rows, name, horizon, "<=", value, COUNTING)
        assert not accepts(rows, name, horizon, "<=", value - step(name), plain)
        for _ in range(10):
            listed = r.choice([[], true, true, [r.sample(range(len(rows)), len(rows))]])
            cases = random_cases(len(rows[0]), r.randint(1, horizon + 1), r)
            evidence = {"kind": "cases", "cases": cases, "symmetries": listed}
            assert not accepts(rows, name, horizon, "<=", value - step(name), evidence), (seed, evidence)
            if cases and accepts(rows, name, horizon, "<=", value, evidence):
                proved[len(listed) > 1] += 1
    assert min(proved[False], proved[True]) > 2, proved


@pytest.mark.parametrize("name", ["bandit", "regret"])
def test_a_case_may_repeat_its_point(name):
    rows = ((0,), (1,), (2,))
    value = worst(name, rows, 3)
    assert value > worst(name, rows, 1)
    for cases in ([0], [[0, [0]]]):
        assert accepts(rows, name, 3, "<=", value, {"kind": "cases", "cases": cases})
    for cases in ([], [0], [[0, []]], [[0, [0]]]):
        assert not accepts(rows, name, 3, "<=", value - step(name), {"kind": "cases", "cases": cases})


def test_the_order_of_the_points_counts_with_three_labels():
    unordered = Counter()
    for seed, name in product(range(60), ["bandit", "regret"]):
        r = Random(seed)
        rows = distinct([r.randrange(3), r.randrange(3)] for _ in range(6))
        value = worst(name, rows, 3)
        assert not accepts(rows, name, 3, "<=", value - step(name), {"kind": "cases", "cases": None})
        rising = ([0] * count + [1] * (3 - count) for count in range(4))
        unordered[name] += value > max(ON_SEQUENCE[name](rows, sequence) for sequence in rising)
    assert unordered["regret"]


def test_branch_and_bound_misses_no_better_sequence():
    for seed in range(90):
        r, horizon = Random(seed), 2 + seed % 3
        labels = [2, 2, 3, 4, 20][seed % 5]
        rows = distinct([r.randrange(labels) * (r.random() < 0.7) for _ in range(5)] for _ in range(r.randint(5, 16)))
        rows += tuple((label, 0, 0, 0, 0) for label in range(20, 38) if seed % 15 == 4)
        value = max(ON_SEQUENCE["randomized"](rows, sequence) for sequence in permutations(range(5), horizon))
        for bound in (value, value - step("randomized")):
            assert accepts(rows, "randomized", horizon, "<=", bound, {"kind": "cases", "cases": None}) == (
                bound == value
            )


def test_a_trie_that_is_reached_again_with_more_rounds_left_is_followed_again():
    words = ["0000000", "0001110", "1111000", "0101101", "0100100", "1100100", "0100011"]
    rows = [tuple(map(int, word)) for word in words]
    value = max(ON_SEQUENCE["randomized"](rows, sequence) for sequence in permutations(range(7), 4))
    for bound in (value, value - step("randomized")):
        assert accepts(rows, "randomized", 4, "<=", bound, {"kind": "cases", "cases": None}) == (bound == value)


def test_a_bound_that_is_no_multiple_of_the_scale_is_rounded_up():
    rows = tuple((label,) for label in range(41))
    value, plain = worst("randomized", rows, 1), {"kind": "cases", "cases": None}
    assert accepts(rows, "randomized", 1, "<=", value, plain)
    assert not accepts(rows, "randomized", 1, "<=", value - Fraction(1, 10**60), plain)


def test_counting_allows_for_the_regret_of_a_long_game():
    for rows, horizon in product([((0,), (1,)), ((0,), (1,), (2,))], range(1, 8)):
        assert not accepts(rows, "regret", horizon, "<=", worst("regret", rows, horizon) - step("regret"), COUNTING)
    assert accepts([[0], [1]], "regret", 100, "<=", 6, COUNTING)


def test_the_relations_hold_at_every_horizon():
    tight = set()
    for seed, horizon in product(range(100), range(4)):
        rows = small_class(seed)
        domain = Table.of_rows(list(map(list, rows))).domain
        sources = {"B": branching(rows), "D": level_littlestone(rows), "BL": bandit_littlestone(rows)}
        values = {name: worst(name, rows, horizon) for name in ("bandit", "randomized")}
        values |= {"mistakes": branching(rows, horizon), "regret": worst("regret", rows, horizon)}
        for (name, value), (source, known) in product(values.items(), sources.items()):
            high = implied_upper(name, source, known, domain, horizon=horizon)
            assert high is None or value <= high, (rows, name, source)
            tight |= {f"{name} {source}"} if high is not None and high - 1 < value > 0 else set()
    assert {"mistakes B", "randomized B", "randomized D", "bandit BL", "bandit B", "bandit D"} <= tight


@pytest.mark.parametrize("name", ON_SEQUENCE)
def test_a_partial_class_is_refused_and_a_class_with_no_point_is_worth_nothing(name):
    for argument in (0, 2, []):
        assert not verifies([[0, None], [1, 0]], [claim(name, argument, "<=", 9, COUNTING)], undefined=None)
        assert accepts([[]], name, argument, "<=", 9, COUNTING)
        assert not accepts([[]], name, argument, ">=", step(name), witness([]))


@pytest.mark.parametrize("name", ON_SEQUENCE)
def test_a_sequence_is_about_the_points_that_it_names(name):
    rows = [[0, 0], [1, 0]]
    swapped = Table.of_rows(rows, points=["x1", "x0"])
    assert verifies(rows, [claim(name, 1, ">=", 0, witness([0]))], instance=swapped)
    assert not verifies(rows, [claim(name, [0], ">=", 0, witness([0]))], instance=swapped)


@pytest.mark.parametrize("bound", [1, 0.5, "-1", "1/0", "0.5", "1/2 ", "١", "", None, ["1"]])
def test_a_fraction_is_written_in_one_way(bound):
    written = claim("regret", 1, "<=", 1, COUNTING)
    assert verifies([[0], [1]], [written]) and not verifies([[0], [1]], [written | {"bound": bound}])


def test_a_damaged_certificate_gets_a_verdict_and_says_nothing_false():
    rows, verdicts = ((0, 0), (0, 1), (1, 0), (2, 2)), Counter()
    for seed in range(1500):
        name = list(ON_SEQUENCE)[seed % 3]
        argument, relation, evidence = [
            (2, "<=", {"kind": "cases", "cases": [[0, [1]], 1], "symmetries": []}),
            (2, "<=", {"kind": "cases", "cases": [0], "symmetries": [[0, 2, 1, 3]]}),
            (2, ">=", witness([0, 1])),
            ([0, 1], "<=", {"kind": "induction"}),
        ][seed % 4]
        made = damaged(claim(name, argument, relation, worst(name, rows, 2), evidence), Random(seed))
        verdicts[verified := verifies(rows, [made])] += 1
        if verified:
            sequence = [int(x[1:]) for x in made.get("sequence", [])]
            value = worst(name, rows, made["horizon"]) if "horizon" in made else ON_SEQUENCE[name](rows, sequence)
            assert RELATIONS[made["relation"]](value, Fraction(made["bound"]))
    assert min(verdicts.values()) > 30


def random_term(r, leaves, depth):
    """A text, and its value. That is None where it is undefined, and a float where it is irrational."""
    if not depth or r.random() < 0.25:
        return r.choice([*leaves.items(), *leaves.items(), *((str(n), Fraction(n)) for n in range(3))])
    (a, x), (b, y), symbol = random_term(r, leaves, depth - 1), random_term(r, leaves, depth - 1), r.choice("+-*//^lm")
    text = {"^": f"2^({a})", "l": f"log({a})", "m": f"min({a},{b})"}.get(symbol, f"({a}{symbol}{b})")
    if x is None or y is None or (symbol == "/" and y == 0):
        return text, None
    if symbol in "^l":
        return text, 2**x if symbol == "^" else Fraction(sum(x >= 2**k for k in range(1, 99)))
    return text, {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "m": min}[symbol](
        x, y
    )


def test_nothing_false_follows_from_an_interval_of_fractions():
    confirmed = 0
    for seed in range(2500):
        r = Random(seed)
        leaves = {name: Fraction(r.randint(0, 8), 4) for name in ("regret(2)", "randomized(2)")}
        widths = [0, Fraction(1, 4), Fraction(1, 2), 1]
        bounds = {name: (max(0, x - r.choice(widths)), x + r.choice(widths)) for name, x in leaves.items()}
        (a, x), (b, y), relation = random_term(r, leaves, 2), random_term(r, leaves, 2), r.choice(list(RELATIONS))
        try:
            is_confirmed = follows(parse_claim(f"{a}{relation}{b}"), bounds, Domain.BINARY)
        except Unreadable:
            continue
        if is_confirmed and None not in (x, y):
            assert RELATIONS[relation](x, y), (a, relation, b, leaves, bounds)
            confirmed += 1
    assert confirmed > 300


@pytest.mark.parametrize(("wanted", "holds"), [
    ("regret(1)<=1/2", True), ("2*regret<=1", True), ("regret(1)/2<=1/4", True), ("regret(1)<=2^regret(1)", True),
    ("1/(1+regret(1))>=0", True), ("regret(1)=0", False), ("regret(1)<1/2", False), ("regret(1)!=1/2", False),
    ("regret(2)<=1/2, regret(3)<=1/2", False), ("regret(1)+1<=2^regret(1)", False), ("1/(1/2-regret(1))>=0", False),
    ("regret(1)/0>=0", False), ("1/(regret(1)-1)>=0", False), ("regret(1)*(1/2-regret(1))<=0", False),
])  # fmt: skip
def test_a_claim_is_confirmed_only_if_it_holds_throughout_the_interval(wanted, holds):
    rows = ((0,), (1,))
    assert verifies(rows, [claim("regret", 1, "<=", worst("regret", rows, 1), COUNTING)], wanted) == holds


def test_a_whole_number_keeps_its_margin_below_a_power():
    assert Arithmetic({"L": (0, float("inf"))}, Domain.TOTAL).excludes(parse_claim("L+1>2^L"))
