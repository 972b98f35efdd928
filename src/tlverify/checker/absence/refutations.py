"""Reads the proof that one subclaim is empty, and divides it into cases that can be checked independently.

A proof uses one of three methods: a table of witnesses (unknown_table.py), a variable for each possible concept
(possible_concepts.py), or a case analysis on whole columns (columns.py).
The first two are SAT refutations by cube-and-conquer: each case assumes some literals, and has its own LRAT proof.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..core.base import Rejected, Tick, TooLarge, array, brief, fields, integer, require
from ..refuters.lrat import refutation_cases, replay
from .columns import ColumnCase, column_cases, is_column_case_refuted
from .examples import clause_against, is_example, require_listed
from .possible_concepts import LemmaClauses, PossibleConcepts, is_supported
from .scope import MAX_ROWS
from .subclaims import Subclaim
from .unknown_table import BlockingClauses, UnknownTable, point_cycles

MAX_BLOCKING_LITERALS = 100_000_000

BY_WITNESSES = None  # a subclaim that names no method is refuted in a table of witnesses
BY_CONCEPTS = "possible-concepts"
BY_COLUMNS = "columns"


class FormulaCase(NamedTuple):
    """One cube of a SAT refutation, with its blocked witnesses or lemmas and its proof."""

    subclaim: Subclaim
    method: str | None
    cycles: tuple[int, ...]  # the cycle type of the scope's symmetry on the points; empty if it has none
    evidence: Any


def read_cases(subclaim: Subclaim, method: Any, refutations: Any, tick: Tick) -> Sequence[FormulaCase | ColumnCase]:
    """The subclaim is empty if `is_refuted` accepts every one of these cases."""
    if method == BY_COLUMNS:
        return column_cases(subclaim, refutations, tick)
    if method is BY_WITNESSES:
        subclaim = subclaim.with_sizes_in_scope()
        _require_table_of_witnesses(subclaim)
        return list(_formula_cases(subclaim, method, point_cycles(subclaim.scope), array(refutations, "refutations")))
    if method == BY_CONCEPTS:
        _require_possible_concepts(subclaim)
        return list(_formula_cases(subclaim, method, iter([()]), array(refutations, "refutations")))
    raise Rejected(f"{brief(method)} is not a method by which a subclaim is refuted")


def _require_table_of_witnesses(subclaim: Subclaim) -> None:
    for name in subclaim.upper:
        subclaim.template(name)  # raises if the measure has none
    for name in subclaim.lower:
        if not subclaim.template(name).has_rows_in(subclaim.scope):
            raise Rejected(
                f"no size of table is enough for a lower bound on {name} with any number of concepts and labels"
            )
    if subclaim.scope.cyclic:
        require(
            subclaim.scope.concepts and subclaim.scope.points,
            "a subclaim with a symmetry must limit the concepts and the points",
        )
        integer(subclaim.scope.points, "the points of a subclaim with a symmetry", 1, MAX_ROWS)


def _require_possible_concepts(subclaim: Subclaim) -> None:
    fixes_points = "points" in subclaim.lower and subclaim.lower["points"] == subclaim.upper.get("points")
    require(
        fixes_points and subclaim.scope.labels,
        "a subclaim of possible concepts must fix the points and limit the labels",
    )
    for name in (*subclaim.lower, *subclaim.upper):
        if not is_supported(measure := subclaim.measure(name)):
            raise measure.unstated("circuit, and may not grow with the concepts, so no formula takes it")


def _formula_cases(
    subclaim: Subclaim, method: str | None, cycle_types: Iterator[tuple[int, ...]], refutations: list[Any]
) -> Iterator[FormulaCase]:
    """Each cycle type has a formula of its own, and so needs a refutation whose cubes cover all assignments."""
    expected = list(islice(cycle_types, len(refutations) + 1))
    require(
        len(expected) == len(refutations), "a subclaim needs one refutation for each way in which the points can move"
    )
    for cycles, refutation in zip(expected, refutations):
        cases = [fields(case, "a case", ["assume", "blocked", "proof"]) for case in array(refutation, "a refutation")]
        # This raises unless the cubes are the leaves of a decision tree.
        refutation_cases([{"assume": case["assume"], "proof": case["proof"]} for case in cases])
        yield from (FormulaCase(subclaim, method, cycles, case) for case in cases)


def formula_for(
    subclaim: Subclaim, method: str | None, cycles: tuple[int, ...], tick: Tick
) -> tuple[UnknownTable | PossibleConcepts, BlockingClauses | LemmaClauses]:
    """The subclaim's formula, and the object that turns each entry of a case's "blocked" list into further clauses."""
    if method == BY_CONCEPTS:
        concepts = PossibleConcepts(subclaim, tick)
        return concepts, LemmaClauses(concepts, tick)
    table = UnknownTable(subclaim, cycles, tick)
    return table, BlockingClauses(table)


def clauses_of(case: FormulaCase, tick: Tick) -> list[list[int]]:
    """What the case's proof must refute: the formula, the blocking clauses, and the assumed literals."""
    formula, blocking = formula_for(case.subclaim, case.method, case.cycles, tick)
    assumed = case.evidence["assume"]
    # The variables that blocking adds mean different things in different cases, so a split on them would cover nothing.
    shared = all(abs(literal) <= formula.named_variables for literal in assumed)
    require(shared, "a case assumes a variable that the cases do not share")
    clauses, literals = formula.clauses, 0
    for entry in array(case.evidence["blocked"], "blocked"):
        tick()
        if is_example(entry):
            require_listed(entry, formula, tick)
        elif isinstance(blocking, LemmaClauses):
            blocking.require_proved(entry)
        for clause in [clause_against(entry, formula)] if is_example(entry) else blocking.against(entry):
            clauses.append(clause)
            literals += len(clause)
            if literals > MAX_BLOCKING_LITERALS:
                limit = f"{MAX_BLOCKING_LITERALS:,} literals"
                raise TooLarge(f"a case's blocking clauses are larger than the limit of {limit}")
    return clauses + [[literal] for literal in assumed]


def is_refuted(_: None, case: FormulaCase | ColumnCase, tick: Tick) -> bool:
    if isinstance(case, ColumnCase):
        return is_column_case_refuted(case, tick)
    return replay(clauses_of(case, tick), case.evidence["proof"], tick)
