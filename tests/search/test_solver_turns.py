"""With the engine `auto`, SAT takes turns with the search for a shape."""

import own_dimensions as own
import pytest

import tlverify as tv
from tlverify.measures import shapes
from tlverify.runtime.errors import OutOfTime, TooLarge
from tlverify.search import case_split
from tlverify.search.shapes import ShapeExplorer

# The set {5} is the centre of a star on the points 0 to 5. Point 6 would need {5, 6}.
SETS = [[], [5], [6], *([i, 5] for i in range(5))]
STAR = 6


@pytest.fixture
def stuck_search(monkeypatch):
    """A search that never refutes the size above the value."""
    explore = ShapeExplorer.explore

    def never_ending(self, prefix, others, budget):
        while self.size == STAR + 1:
            budget.tick()
        return explore(self, prefix, others, budget)

    monkeypatch.setattr(ShapeExplorer, "explore", never_ending)
    monkeypatch.setattr(case_split, "FIRST_TURN_SECONDS", 0.1)


@pytest.mark.parametrize("dimension", ["STAR", own.star], ids=["built in", "defined"])
@pytest.mark.parametrize("certify", [True, False])
def test_sat_answers_what_the_search_does_not(stuck_search, dimension, certify):
    result = tv.dimension(tv.ConceptClass.from_sets(SETS), dimension, certify=certify)
    assert (result.value, result.certified) == (STAR, certify)
    if certify:
        assert result.engine == "sat" and result.upper_proof.startswith("LRAT") and tv.check(result)


def test_a_resumed_run_takes_up_what_sat_answered(stuck_search, tmp_path, monkeypatch):
    first = tv.dimension(tv.ConceptClass.from_sets(SETS), "STAR", resume=tmp_path / "log")
    monkeypatch.setattr(shapes.ShapeMethod, "solve", None)
    again = tv.dimension(tv.ConceptClass.from_sets(SETS), "STAR", resume=tmp_path / "log")
    assert again.certified and again.certificate == first.certificate


def test_the_engine_search_calls_no_solver(stuck_search):
    result = tv.dimension(tv.ConceptClass.from_sets(SETS), "STAR", engine="search", time_limit=0.8)
    assert (result.lower, result.upper) == (STAR, STAR + 1)


def test_a_formula_that_is_too_large_leaves_the_question_to_the_search(monkeypatch):
    explore, formulas = ShapeExplorer.explore, []

    def after_the_solver(self, prefix, others, budget):
        if self.size == STAR + 1 and not formulas:
            raise OutOfTime
        return explore(self, prefix, others, budget)

    def too_large(*arguments):
        formulas.append(arguments)
        raise TooLarge("the formula is too large")

    monkeypatch.setattr(ShapeExplorer, "explore", after_the_solver)
    monkeypatch.setattr(shapes.ShapeMethod, "formula", too_large)
    result = tv.dimension(tv.ConceptClass.from_sets(SETS), "STAR")
    assert (result.value, result.certified, result.engine, len(formulas)) == (STAR, True, "search", 1)
