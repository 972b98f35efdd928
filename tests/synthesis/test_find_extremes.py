"""`find` with connectives, an objective or `all`, against a census of every small class."""

import json
import pickle
from fractions import Fraction
from itertools import combinations, product
from random import Random

import gapped_dimensions
import own_dimensions
import own_games
import pytest
from brute_force import branching, littlestone
from brute_force_census import census, invariant, on_the_grid, random_claim, random_term
from brute_force_properties import values_of

import tlverify as tv

BINARY = ["VC", "L", "NT", "TD", "RTD", "STAR", "concepts", "points", "ample"]
TERNARY = ["N", "DS", "G", "B", "NCTD", "concepts", "labels"]


def question(seed):
    """A claim, a term, the limits, and the values on each class within them."""
    random = Random(seed)
    names, points, labels = random.choice([(BINARY, 3, 2), (TERNARY, 2, 3)])
    names = random.sample(names, 3)
    term = next(term for term in iter(lambda: random_term(random, names), None) if any(n in term[0] for n in names))
    limits = {"points": points, "labels": labels, "concepts": random.choice([None, None, 4])}
    classes = [rows for rows in census(points, labels) if len(rows) <= (limits["concepts"] or 99)]
    return random_claim(random, names), term, limits, {rows: values_of(rows, names) for rows in classes}


def forms(finding, labels):
    return sorted(on_the_grid(each.rows, labels) for each in finding.classes)


def assert_checks(finding):
    assert finding.certified and finding.reason is None
    assert set(finding.statements) <= set(tv.check(json.loads(json.dumps(finding.certificate))).proved)


@pytest.mark.parametrize("seed", range(18))
def test_all_lists_what_the_census_has(seed):
    (text, truth), _, limits, values = question(seed)
    refute = seed % 3 == 0
    finding = tv.find(text, all=True, refute=refute, **limits)
    assert forms(finding, limits["labels"]) == sorted(
        rows for rows in values if truth(values[rows]) is not refute and truth(values[rows]) is not None
    )
    assert finding.complete and bool(finding) == bool(finding.count)
    assert_checks(finding)


@pytest.mark.parametrize("seed", range(50, 74))
def test_the_best_value_and_its_smallest_classes_are_those_of_the_census(seed):
    (text, truth), (expression, term), limits, values = question(seed)
    goal, best_of = [("maximize", max), ("minimize", min)][seed % 2]
    scores = {rows: term(each) for rows, each in values.items() if truth(each) and term(each) is not None}
    finding = tv.find(text, **{goal: expression}, smallest=seed % 3 == 0, all=seed % 4 < 2, **limits)
    assert finding.value == best_of(scores.values(), default=None)
    best = [rows for rows in scores if scores[rows] == finding.value]
    if best and seed % 3 == 0:
        size = min((len(rows), len(rows[0])) for rows in best)
        best = [rows for rows in best if (len(rows), len(rows[0])) == size]
    assert not best or on_the_grid(finding.concept_class.rows, limits["labels"]) in best
    assert finding.classes is None or forms(finding, limits["labels"]) == sorted(best)
    assert_checks(finding)


def test_an_implication_is_not_broken_by_its_premise():
    assert tv.find("VC=1 => RTD<=1", refute=True, points=4).answer == "none"
    finding = tv.find("VC=1 => B>=1, L<=1", refute=True)
    assert finding.breaks == finding.to_dict()["breaks"] == ["L<=1"] and finding.dimensions["VC"] == 1
    assert tv.find("L>=0, (N=2 or L=7)", refute=True).breaks == ["N=2 or L=7"]


def test_a_class_that_divides_by_zero_is_passed_over():
    for text, refute in (("L/D>1", False), ("L/D>1, D>=1", False), ("L/D<=1", True)):
        values = tv.find(text, refute=refute, smallest=True).dimensions
        assert (values["L"].value, values["D"].value) == (2, 1)


def test_the_smallest_binary_classes_with_b_below_l():
    cube = list(product((0, 1), repeat=4))
    halves = (rows for rows in combinations(cube, 8) if rows[0] == cube[0] and sum(row[0] for row in rows) == 4)
    finding = tv.find("B<L", labels=2, smallest=True, all=True)
    listed = {tv.canonical(each) for each in finding.classes}
    candidates = {tv.canonical(rows) for rows in halves}  # the root of a tree of depth 3 halves 8 concepts
    assert listed == {each for each in candidates if branching(each.rows) < littlestone(each.rows)}
    assert finding.count == 10 and finding.certified


@pytest.mark.parametrize("claim", ["N<D", "D<B", "L<G", "N<NT"])
def test_a_table_of_witnesses_lists_the_smallest_as_the_other_formula_does(claim):
    smallest = tv.find(claim, smallest=True, all=True)
    size = {"concepts": len(smallest.concept_class), "points": len(smallest.concept_class.points)}
    assert_checks(smallest)
    assert smallest.classes == tv.find(claim, all=True, **size).classes
    assert len({invariant(each.rows) for each in smallest.classes}) == smallest.count


def test_hard_subclasses_do_not_stand_in_for_their_classes():
    expected = [rows for rows in census(3, 2) if values_of(rows, ["RTD"])["RTD"] >= 2]
    assert forms(tv.find("RTD>=2", all=True, points=3, labels=2), 2) == sorted(expected)


def test_twin_points_make_further_classes():
    assert tv.find("TD=1", all=True, concepts=2, points=4).count == 1 + 2 + 3 + 4  # by how many points differ


def test_a_measure_that_depends_on_the_labels_keeps_them():
    finding = tv.find("intersection_closed, concepts=3, VC=1", all=True, points=2)
    assert finding.count == 1 and values_of(finding.classes[0].rows, ["intersection_closed"])["intersection_closed"]
    assert_checks(finding)


def test_rotations_and_disambiguations_are_listed():
    closed = tv.find("points=3", all=True, rotation=True, labels=2)
    assert sorted(map(len, closed.classes)) == [1, 2, 3, 4, 4, 5, 6, 7, 8]  # unions of the four weights, up to a flip
    partial = tv.ConceptClass([["a", "*"], ["b", "x"]], undefined="*")
    extended = tv.find("VC<=1", all=True, extends=partial)
    assert sorted(map(len, extended.classes)) == [2, 2, 3] and all(["b", "x"] in each.rows for each in extended.classes)
    assert tv.find("VC<=1", largest=True, extends=partial).value == 3
    assert_checks(closed), assert_checks(extended)


@pytest.mark.parametrize(("own", "built_in"), [(own_dimensions.littlestone, "L"), (own_games.membership, "MQ")])
def test_a_definition_gives_what_the_built_in_measure_does(own, built_in):
    for options in ({"all": True}, {"largest": True}, {"all": True, "smallest": True}):
        mine, theirs = (
            tv.find(f"{name}=2", define=own, points=3, labels=2, **options) for name in (own.name, built_in)
        )
        assert (mine.count, mine.value) == (theirs.count, theirs.value)
        assert_checks(mine)


def test_a_class_whose_sizes_have_a_gap_is_not_listed_for_the_smaller_value():
    cycle = gapped_dimensions.cycle(4)  # it has the size 4, and not the size 3
    finding = tv.find("CYC<=2, concepts=4", define=gapped_dimensions.induced_cycle, all=True, extends=cycle)
    assert (finding.answer, finding.classes, finding.complete) == ("unknown", [], False) and "gap" in finding.reason


def test_a_function_is_listed_and_maximized_but_never_certified():
    cells = tv.measure("CELLS")(lambda C: Fraction(len(C), 2 * len(C.points)))
    best = tv.find("VC<=1", maximize="CELLS", define=cells, points=3, all=True)
    assert (best.value, best.count, best.complete, best.certified, best.enumerated) == (1, 1, True, False, True)
    table = tv.find("L<=2", minimize="1-CELLS", define=cells, points=range(1, 3), labels=range(2, 4), concepts=5)
    assert table.values == [0, Fraction(-1, 2)] * 2 and not table.certified


def test_too_many_possible_concepts_are_listed_without_a_certificate():
    finding = tv.find("concepts=2, points=14", all=True, labels=2)
    assert (finding.count, finding.complete, finding.certified) == (14, True, False)


def test_the_zarankiewicz_numbers():
    table = tv.find("N<=1", largest=True, points=2, labels=range(2, 8))
    assert table.values == [3, 6, 9, 12, 16, 21] and table.certified  # OEIS A001197, less 1
    assert pickle.loads(pickle.dumps(table)).table() == table.table() and "21" in table._repr_html_()
    assert_checks(table[3])


def test_a_table_is_true_only_if_it_has_a_class_and_says_what_it_is_about(tmp_path):
    assert not tv.find("L<D", points=range(2, 4))
    late = tv.find("B<L", largest=True, all=True, points=range(1, 11), labels=range(1, 11), time_limit=1e-9)
    assert {(each.answer, each.value, each.complete) for each in late} == {("unknown", None, False)} and late.table()
    with pytest.raises(tv.Undecided):
        bool(late)
    table = tv.find("VC<=1", largest=True, rotation=True, points=range(2, 4))
    table.save(tmp_path)
    assert table and "closed under rotation" in table.table() and tv.check(tmp_path / "points-3.certificate.json")


def test_an_optimum_may_hold_for_all_classes():
    finding = tv.find("B<=1", maximize="L")
    assert finding.value == 1 and finding.statements == ["no class, finite or infinite, has B<=1, L>1"]


def test_an_unfinished_search_gives_its_bounds_and_no_value():
    def stop_at_the_hard_part(text):
        if "concepts>=25" in text:
            raise KeyboardInterrupt

    with pytest.raises(tv.Interrupted) as stop:
        tv.find("N<=1", largest=True, points=2, labels=8, all=True, progress=stop_at_the_hard_part)
    finding = stop.value.partial
    assert (finding.value, finding.lower, finding.upper, finding.certified) == (None, 24, 25, False)
    assert finding.classes == []  # the best class so far is not known to be one of the best
    assert not finding.complete and tv.check(finding.certificate, claim="N<=1, concepts=24")


def test_an_unfinished_list_keeps_what_was_streamed():
    seen = []

    def five_are_enough(found):
        seen.append(found)
        if len(seen) == 5:
            raise KeyboardInterrupt

    with pytest.raises(tv.Interrupted) as stop:
        tv.find("VC<=2", all=True, points=4, on_class=five_are_enough)
    finding = stop.value.partial
    assert set(seen[:4]) <= set(finding.classes) and not (finding.complete or finding.certified or finding.statements)


@pytest.mark.parametrize("options", [{"jobs": 2}, {"certify": False}, {}])
def test_a_long_list_is_the_same_with_jobs_and_from_a_checkpoint(options, tmp_path, monkeypatch):
    monkeypatch.setattr("tlverify.synthesis.cegar.UNSPLIT_ROUNDS", 1)
    monkeypatch.setattr("tlverify.synthesis.cegar.FIRST_EFFORT", 300)
    expected = sorted(rows for rows in census(3, 2) if len(rows) >= 2)
    for _ in range(2):
        finding = tv.find("concepts>=2", all=True, points=3, labels=2, resume=tmp_path / "run", **options)
        assert forms(finding, 2) == expected and finding.complete and finding.certified == ("certify" not in options)


@pytest.mark.parametrize(("options", "message"), [
    ({"all": True}, "limit the points"), ({"all": True, "points": 3}, "the labels or the concepts"),
    ({"all": True, "cyclic": 3, "points": 2}, "cyclic"), ({"largest": True, "cyclic": 3, "points": 2}, "cyclic"),
    ({"largest": True, "minimize": "L"}, "give one"), ({"maximize": "L>1"}, "needs an operator"),
    ({"maximize": "3"}, "names no dimension"), ({"maximize": 3}, "a string"), ({"points": range(0)}, "from 1 to"),
    ({"points": range(0, 2)}, "whole number from 1"), ({"maximize": "VC", "labels": range(2, 4)}, "two labels"),
])  # fmt: skip
def test_what_cannot_be_asked_is_refused_by_name(options, message):
    with pytest.raises(tv.InputError, match=message):
        tv.find("N<=1", **options)
