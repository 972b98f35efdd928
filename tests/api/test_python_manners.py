"""Classes and results behave as a Python user expects, and what is unknown never passes for "no"."""

import operator
import pickle
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import tlverify as tv

F = tv.families
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def between(low, high):
    return replace(tv.dimension(F.cube(1), "VC"), lower=low, upper=high)


def outcome(compare, first, second):
    try:
        return {compare(first, second)}
    except tv.Undecided:
        return {True, False}


@pytest.mark.parametrize("compare", COMPARISONS)
def test_a_comparison_is_answered_exactly_when_the_bounds_settle_it(compare):
    spans = [(low, high) for low, high in product(range(4), repeat=2) if low <= high]
    for (low, high), number in product(spans, range(4)):
        values = range(low, high + 1)
        assert outcome(compare, between(low, high), number) == {compare(value, number) for value in values}
        assert outcome(compare, number, between(low, high)) == {compare(number, value) for value in values}
    for first, second in product(spans, repeat=2):
        pairs = product(range(first[0], first[1] + 1), range(second[0], second[1] + 1))
        assert outcome(compare, between(*first), between(*second)) == {compare(*pair) for pair in pairs}


def test_every_result_equals_its_value():
    cube = F.cube(3)
    assert tv.dimension(cube, "VC") == 3 == int(tv.dimension(cube, "L")) and tv.dimension(cube, "VC") == np.int64(3)
    assert tv.dimensions(cube, "VC,L") == {"VC": 3, "L": 3}
    assert tv.cover(cube, "1/3") == 2 < tv.pack(cube, "1/3") and tv.compress(F.cube(1)) == 1
    assert tv.mistakes(cube, 2) == 2
    for yes in (tv.decide(cube, "VC=3"), tv.check(tv.dimension(cube, "VC")), tv.find("VC>=1")):
        assert operator.eq(yes, True) and operator.ne(yes, False)


def test_the_unknown_equals_neither_answer():
    unknown = tv.decide(F.uniform(200, 20, 3, 1), "N>=5", time_limit=1e-9)
    for use in (lambda: operator.eq(unknown, False), lambda: operator.ne(unknown, True), lambda: int(between(1, 2))):
        with pytest.raises(tv.Undecided):
            use()


def test_a_repr_says_whether_it_is_certified():
    assert repr(tv.dimension(F.hexagon(), "N")) == "<N = 1, certified>"
    assert repr(tv.dimension(F.hexagon(), "N", certify=False)) == "<N = 1, not certified>"
    assert repr(between(1, 2)) == "<VC = 1..2, open>"
    assert repr(tv.dimensions(F.hexagon(), "N,D,L", certify=False)) == (
        "<Dimensions N=1 (not certified); D=2, L=2 (certified)>"
    )
    assert repr(tv.cover(F.thresholds(7), "1/7", certify=False)) == "<cover(1/7) = 3, not certified>"


def test_any_spelling_finds_a_result():
    hexagon = F.hexagon()
    (swept,) = tv.sweep(hexagon, "Ldim")
    for name in ("L", "l", "littlestone", "Ldim", "L-dim", "Littlestone dimension"):
        assert tv.dimensions(hexagon, [name])[name] == tv.decide(hexagon, "Ldim=2").dimensions[name] == 2
        assert name in tv.dimensions(hexagon) and swept.values == {"L": 2}
    for name in ("graph", "nonsense", "dim", 3):
        assert name not in tv.dimensions(hexagon, "L")
        with pytest.raises(KeyError):
            tv.dimensions(hexagon, "L")[name]


def test_equal_classes_are_equal():
    rows, points = [[0, "a"], [1, "b"]], ["p", "q"]
    mine = tv.ConceptClass(rows, points)
    for same in (
        tv.ConceptClass([[1.0, "b"], [0, "a"], [0, "a"]], points, name="other"),
        tv.ConceptClass([row[::-1] for row in rows], points[::-1], weights=[2, 2]),
        pickle.loads(pickle.dumps(mine)),
    ):
        assert mine == same and len({mine, same}) == 1
    for other in (
        tv.ConceptClass([[0, "b"], [1, "a"]], points),
        tv.ConceptClass([[False, "a"], [True, "b"]], points),
        tv.ConceptClass(rows, points[::-1]),
        tv.ConceptClass(rows, points, weights=[1, 2]),
        rows,
    ):
        assert mine != other
    assert tv.ConceptClass.from_sets([["p"], ["q"]]) == tv.ConceptClass([[0, 1], [1, 0]], points)


@pytest.mark.parametrize(("rows", "kind"), [
    ([[0, 1], [1, 1]], "i"), ([[0.5, 1], [1, 1]], "f"), ([["a"], ["bc"]], "U"), ([[True], [False]], "b"),
    ([[1, "1"], [2, "2"]], "O"), ([[[1, 2]], [[3, 4]]], "O"), ([[2**60 + 1], [0.5]], "O"), ([[2], [True]], "O"),
])  # fmt: skip
def test_a_class_is_its_rows_to_python_and_to_numpy(rows, kind):
    concept_class = tv.ConceptClass(rows)
    cells = np.array(concept_class)
    assert list(concept_class) == cells.tolist() == rows and rows[0] in concept_class
    assert cells.dtype.kind == kind and cells.shape == (2, len(rows[0]))


def test_a_result_survives_pickling_with_its_certificate(tmp_path):
    copy = pickle.loads(pickle.dumps(tv.dimension(F.hexagon(), "DS")))
    copy.save(tmp_path / "proof.json")
    assert copy == 2 and tv.check(copy, claim="DS=2") and tv.check(tmp_path / "proof.json", claim="DS=2")


def test_a_set_of_words_gives_one_name_in_every_run():
    words = frozenset("edcba")
    named = tv.ConceptClass.from_rule(lambda c, x: c == x, [words], [words])
    assert named.points == named.concept_names == ["frozenset({'a', 'b', 'c', 'd', 'e'})"]


def test_a_class_is_never_taken_for_a_row_or_for_sets():
    square = F.cube(2)
    for use in (tv.ConceptClass, tv.ConceptClass.from_sets, lambda C: tv.dimensions([C, C], "VC")):
        with pytest.raises(tv.InputError):
            use(square)


def test_two_decisions_are_not_equal_for_having_the_same_answer():
    assert tv.decide(F.cube(2), "N>=1") != tv.decide(F.hexagon(), "N>=1")
    assert tv.check(tv.dimension([[0]], "L")) == tv.Verdict(True, ["L >= 0", "L <= 0"])
