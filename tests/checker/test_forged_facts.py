"""What the checker concludes with no search: from counting, from relations, and about whose class it is."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from samples import KNOWN_VALUES

import tlverify as tv
from tlverify.checker.claims.parser import parse_claim
from tlverify.checker.core.base import Rejected, Unreadable
from tlverify.checker.core.strict_json import parse_json
from tlverify.checker.core.table import Domain, Table
from tlverify.checker.measures import DEFINITIONS, named
from tlverify.checker.measures.relations import implied_upper
from tlverify.checker.same_class import require_same_class

COUNTING = {"kind": "counting"}
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def verdict(record, *claims, **options):
    record = {"concepts": record} if isinstance(record, list) else record
    certificate = {"format": "tlverify-certificate", "version": 1, "class": record, "claims": list(claims)}
    return tv.check(certificate, **options)


def claim(name, relation, bound, evidence=COUNTING, **arguments):
    return {"dimension": name, **arguments, "relation": relation, "bound": bound, "evidence": evidence}


@pytest.mark.parametrize("name", ["VC", "N", "DS", "G", "D", "B", "L", "SG", "NT"])
def test_counting_leaves_room_for_a_class_of_one_concept(name):
    assert named(name).counting_bounds(Table.of_rows([[0, 1]])) == (0, 0)


@pytest.mark.parametrize(("rows", "name", "arguments", "value"), [
    ([[0]], "compress", {}, 0), ([[0, 0], [1, 1], [0, 1], [2, 2]], "compress", {}, 1),
    (SQUARE, "cover", {"eps": 1}, 1), (SQUARE, "cover", {"eps": 0}, 4),
    (SQUARE, "pack", {"eps": 1}, 1), (SQUARE, "pack", {"eps": 0}, 4),
])  # fmt: skip
def test_counting_proves_no_false_bound_on_either_side(rows, name, arguments, value):
    assert not verdict(rows, claim(name, ">=", value + 1, **arguments))
    assert not verdict(rows, claim(name, "<=", value - 1, **arguments))
    weak = ("<=", len(rows)) if name == "pack" else (">=", 0)
    assert verdict(rows, claim(name, *weak, **arguments))


def test_no_relation_is_broken_by_a_known_class():
    for entry in KNOWN_VALUES:
        values, classes = entry["dimensions"], Domain.BINARY if "VC" in entry["dimensions"] else Domain.TOTAL
        for source, target in product(values, repeat=2):
            bound = implied_upper(target, source, values[source], classes)
            assert bound is None or values[target] <= bound, (source, target, values)


def test_a_bound_on_d_gives_none_on_nt():
    """Thresholds have D = 1 and any NT."""
    assert implied_upper("NT", "D", 1, Domain.BINARY) is None


def test_a_relation_never_proves_a_lower_bound():
    assert not verdict(SQUARE, claim("L", "<=", 2), claim("N", ">=", 3, {"kind": "relation", "from": "L"}))


def test_one_point_with_three_labels_is_enough_to_lose_the_binary_relations():
    hexagon = [[*row, 0] for row in tv.families.hexagon().rows]
    natarajan = claim("N", "<=", 1, {"kind": "cases", "cases": None})
    assert verdict(hexagon, natarajan)
    assert not verdict(hexagon, natarajan, claim("DS", "<=", 1, {"kind": "relation", "from": "N"}))
    assert not verdict(hexagon, natarajan, claim="VC<=5")


@pytest.mark.parametrize("depth", [-1, 1.5, True, "2"])
def test_a_depth_is_a_whole_number(depth):
    assert verdict(SQUARE, claim("B_T", "<=", 2, depth=depth)).verified is False


def test_measures_with_other_names_or_arguments_are_other_measures():
    at_depth = DEFINITIONS["B_T"]
    assert at_depth(depth=1) == at_depth(depth=1) != at_depth(depth=2) and named("B") != named("L")


@pytest.mark.parametrize("seed", range(3))
def test_a_verdict_on_several_comparisons_holds_for_all_values_within_the_bounds(seed):
    r, verdicts = Random(seed), set()
    for _ in range(200):
        parts = [(r.choice(["G", "NT"]), r.choice(["<", "==", ">"]), r.choice(["G", "NT", "1", "2"])) for _ in "ab"]
        bounds = {name: tuple(sorted(r.choices(range(4), k=2))) for name in ("G", "NT")}
        in_python = " and ".join(map("".join, parts))
        ranges = (range(low, high + 1) for low, high in bounds.values())
        truths = {eval(in_python, {"G": g, "NT": t}) for g, t in product(*ranges)}
        verdicts.add(found := parse_claim(in_python.replace(" and", ",")).verdict(bounds, Domain.TOTAL))
        assert found == (truths.pop() if len(truths) == 1 else None), (in_python, bounds)
    assert verdicts == {True, False, None}


def test_a_fractional_power_is_not_rounded():
    with pytest.raises(Unreadable, match="not a whole number"):
        parse_claim("4^(2^(0-1)) = L").holds({"L": 1})


def as_sets(rows):
    sets = [[x for x, label in enumerate(row) if label] for row in rows]
    return {"points": [f"x{x}" for x in range(len(rows[0]))], "sets": sets}


@pytest.mark.parametrize("seed", range(60))
def test_a_class_written_as_sets_is_the_same_table(seed):
    r = Random(seed)
    rows = [[int(r.random() < share) for share in (0.5, 0.5, 0.2, 0.8, 0, 1)] for _ in range(r.randint(1, 6))]
    rows = [[*row, 1 - row[0], row[2]] for row in rows]
    sparse, dense = Table.of_certificate(as_sets(rows)), Table.of_rows(rows)
    distinct = list(dict.fromkeys(map(tuple, rows)))
    for column, cells in zip(sparse.columns, zip(*distinct)):
        assert column.labels == list(dict.fromkeys(cells))
        assert [column.label(c) for c in range(len(cells))] == list(cells)
        for code, label in enumerate(column.labels):
            assert column.counts[code] == cells.count(label)
            assert column.mask(code) == sum(1 << c for c, cell in enumerate(cells) if cell == label)
    assert sparse.essential == dense.essential


@pytest.mark.parametrize("record", [
    {"concepts": [[0], [0, 1]]}, {"concepts": [[0], "1"]}, {"concepts": []},
    {"concepts": SQUARE, "weights": [1]}, {"concepts": SQUARE, "weights": [1, 1, 9]},
    {"concepts": SQUARE, "weights": [0, 0]}, {"concepts": SQUARE, "wieghts": [1, 2]},
    {"concepts": SQUARE, "points": ["a"]}, {"concepts": SQUARE, "points": ["a", 1]},
    {"concepts": SQUARE, "concept_names": ["a"]},
    {"points": ["a"], "sets": [[-1], []]}, {"points": ["a"], "sets": [[1], []]},
    {"points": ["a", "b"], "sets": [[1], [True]]}, {"points": ["a"], "sets": []},
    {"points": ["a"], "sets": [[]], "concepts": [[0], [1]]},
])  # fmt: skip
def test_a_class_that_could_be_read_in_two_ways_is_rejected(record):
    with pytest.raises(Rejected):
        Table.of_certificate(record)


def test_no_digit_or_key_is_lost_in_reading():
    near = parse_json("[0.1, 0.10000000000000000001, 9007199254740993.0, 9007199254740992, 1e23]")
    assert Table.of_rows([[label] for label in near]).size == 5
    with pytest.raises(Unreadable, match="repeated"):
        parse_json('{"bound": 1, "bound": 2}')


def test_rows_stay_apart_at_a_point_with_hundreds_of_labels():
    for count in (256, 257):
        assert Table.of_rows([[0, label] for label in range(count)]).size == count


def is_same(first, second, *claims):
    try:
        require_same_class(Table.of_certificate(first), list(claims), Table.of_certificate(second), int)
    except Rejected:
        return False
    return True


def test_an_instance_must_have_exactly_the_rows_of_the_certificate():
    classes = [[[0, 0], [1, 1]], [[1, 1], [0, 0]], [[0, 1], [1, 0]], [[0, 0], [1, 1], [0, 1]], [[0, 0, 0], [1, 1, 1]]]
    forms = [as_sets, lambda rows: {"concepts": rows}]
    for a, b, write_a, write_b in product(classes, classes, forms, forms):
        assert is_same(write_a(a), write_b(b), claim("L", "<=", 9)) == (sorted(a) == sorted(b))


def test_one_claim_that_depends_on_weights_or_names_is_enough_to_demand_them():
    mine = {"concepts": SQUARE, "points": ["a", "b"], "weights": [1, 2]}
    plain, weighted = claim("L", "<=", 2), claim("cover", ">=", 1, eps=0)
    on_a_sequence = claim("D_seq", "<=", 2, sequence=["a"])
    for change, needs_it in (({"weights": [2, 1]}, weighted), ({"points": ["a", "c"]}, on_a_sequence)):
        assert is_same(mine, mine | change, plain)
        assert not is_same(mine, mine | change, plain, needs_it)
    assert is_same(mine, mine | {"weights": [str(Fraction(1, 3)), str(Fraction(2, 3))]}, weighted)
