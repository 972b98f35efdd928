"""The sources of bounds, and the Lean proof of each upper one.

An upper bound is proved by counting, by replaying a learner's strategy or a teaching plan, or by a search that Lean
runs itself. `supply.py` chooses among them.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple

from ..checker.core.base import Runner, Tick
from ..checker.core.table import Table
from ..checker.measures import named, registered_name
from ..checker.refuters.strategy import played_bounds
from ..checker.witnesses.teachers import read_teacher
from ..runtime.budget import Budget
from ..search.littlestone import whole_strategy
from ..search.teaching_sets import TeachingSearch
from .dimensions import function_of, horizon_of, list_size, proved_as
from .library import Proof
from .notation import listed, one_a_line, wrapped

SEARCHES = {
    "VC": Proof("(N_by_search every_point (by {check})).by_relation VC_le_N", ("Search.Cubes", "Relations.VC_N")),
    "N": Proof("N_by_search every_point (by {check})", ("Search.Cubes",)),
    "DS": Proof("DS_by_search every_point (by {check})", ("Search.PseudoCubes",)),
    "G": Proof(
        "(N_by_search every_question (by {check})).by_relation HasG.loss_cube",
        ("Search.Cubes", "Search.LossPoints", "Forms.LossCube"),
    ),
    "D": Proof("D_by_search every_point (by {check})", ("Search.LevelTrees",)),
    "B": Proof("B_by_search every_point (by {check})", ("Search.LevelTrees",)),
    "L": Proof("L_by_search every_point (by {check})", ("Search.Trees",)),
    "SG": Proof("L_by_search every_question (by {check})", ("Search.Trees", "Search.LossPoints")),
    "NT": Proof("NT_by_search every_point (by {check})", ("Search.Chains",)),
    "DS@k": Proof(
        "AtMost.by_relation (relation := HasListDS.closed) (closed_by_search every_point (by {check}))",
        ("Search.PseudoCubes", "Forms.ListPseudoCube"),
    ),
    "B@k": Proof("ListB_by_search every_point (by {check})", ("Search.ListLevels",)),
    "B_T": Proof("BT_by_search every_point (by {check})", ("Search.Horizon",)),
}
BY_CONCEPTS = {
    "L": "Counting.Halving",
    "SG": "Counting.Halving",
    "NT": "Counting.ChainConcepts",
    "DS@k": "Counting.Lists",
    "B@k": "Counting.Lists",
}


def by_plan(table: Table, bound: int, evidence: Any, tick: Tick) -> Proof:
    """Proves RTD <= bound by a teaching plan.

    If the certificate got the bound from counting or a relation, `evidence` is None, and a plan is found here.
    """
    plan = _found_plan(table, bound, tick) if evidence is None else read_teacher(table, evidence, tick)
    steps = wrapped(f"({concept}, {listed(sorted(points))})" for concept, points in plan.items())
    return Proof(f"RTD_by_plan {steps} (by {{check}})", ("Witness.Plans",))


def _found_plan(table: Table, bound: int, tick: Tick) -> Mapping[int, Collection[int]]:
    plan = TeachingSearch(table, tick).plan(bound)
    plan.remove_all_that_can_go(tick)
    return plan.sets


class CitingState(NamedTuple):
    mistakes: int
    concepts: int
    cites: list[int]


def cited_states(table: Table, name: str, bound: int, evidence: Any, runner: Runner) -> list[CitingState]:
    """The states that a learner's strategy reaches, each citing those that it leads to. The whole class comes first."""
    loss = name == "SG"
    allowance = played_bounds(named(name), table, bound, evidence, runner, loss)
    reached, places, states = [table.everyone], {table.everyone: 0}, []
    for concepts in reached:  # which grows as it is read
        runner.tick()
        needed = _needed(list(_costly_answers(table, concepts, allowance[concepts], loss)), concepts, allowance)
        for other in needed:
            if other not in places:
                places[other] = len(reached)
                reached.append(other)
        states.append(CitingState(allowance[concepts], concepts, [places[other] for other in needed]))
    return states


def _costly_answers(table: Table, concepts: int, mistakes: int, loss: bool) -> Iterator[list[int]]:
    """The answers that leave too many concepts for halving to settle, for each question that has two or more such."""
    for x in table.essential:
        parts = list(table.columns[x].split(concepts).values())
        for answers in [[part, concepts ^ part] for part in parts] if loss else [parts]:
            costly = [part for part in answers if part.bit_count() >> mistakes]
            if len(costly) > 1:
                yield costly


def _needed(questions: list[list[int]], concepts: int, allowance: dict[int, int]) -> list[int]:
    """States with fewer mistakes that contain all the costly answers but one of each question.

    The learner predicts the remaining answer, so that one costs no mistake.
    """
    mistakes = allowance[concepts]
    cheaper = [part for answers in questions for part in answers if allowance.get(part, mistakes) < mistakes]
    needed: list[int] = []
    for answers in questions:
        uncovered = [part for part in answers if not any(part & state == part for state in needed)]
        covers = [next((state for state in cheaper if part & state == part), None) for part in uncovered]
        needed += [state for state in covers if state is not None][: max(len(uncovered) - 1, 0)]
    return needed


class Argument(IntEnum):
    """The kinds of proof of an upper bound, from the cheapest for Lean to the dearest."""

    COUNTING_CONCEPTS = 0
    COUNTING_POINTS = 1
    REPLAY = 2  # of a strategy or a teaching plan
    SEARCH = 3


class UpperSource(NamedTuple):
    """An upper bound that is proved directly. Relations may then pass it on to smaller dimensions."""

    name: str
    bound: int
    argument: Argument
    evidence: Any = None


class LowerSource(NamedTuple):
    """A lower bound that has a witness of its own. Relations may then pass it on to larger dimensions."""

    name: str
    size: int
    witness: Any  # None for size 0


def two_concepts_need_a_point(table: Table) -> LowerSource:
    """RTD >= 1 for any class of two concepts or more. It is the only lower bound that counting gives."""
    return LowerSource("RTD", min(1, table.size - 1), {"concepts": table.concepts[:2]})


def counting_sources(table: Table, name: str) -> list[UpperSource]:
    """The upper bounds from counting concepts or points that may apply to this dimension, directly or by relations."""
    if name == "RTD":
        return [UpperSource(name, len(table.columns), Argument.COUNTING_POINTS)]
    if "@" in name:
        arity = list_size(name) + 1
        too_large = next(size for size in count() if arity**size > table.size)
        return [UpperSource(name, too_large - 1, Argument.COUNTING_CONCEPTS)]
    halvings, points = table.size.bit_length() - 1, len(table.essential)
    levels = [UpperSource(proved_as(name), int(horizon_of(name)), Argument.COUNTING_POINTS)] if horizon_of(name) else []
    return [
        *levels,
        UpperSource("L", halvings, Argument.COUNTING_CONCEPTS),
        UpperSource("SG", halvings, Argument.COUNTING_CONCEPTS),
        UpperSource("NT", table.size - 1, Argument.COUNTING_CONCEPTS),
        UpperSource("SG", points, Argument.COUNTING_POINTS),
        UpperSource("NT", points, Argument.COUNTING_POINTS),
    ]


def upper_proof(source: UpperSource, table: Table, runner: Budget) -> Proof:
    if source.name == "RTD" and source.argument is Argument.COUNTING_POINTS:
        return Proof("RTD_by_points", ("Counting.Lessons",))
    if source.name == "RTD":
        return by_plan(table, source.bound, source.evidence, runner.tick)
    if horizon_of(source.name) and source.argument is Argument.COUNTING_POINTS:
        return Proof("BT_by_levels", ("Forms.Horizon",))
    if source.argument is Argument.COUNTING_CONCEPTS:
        module = BY_CONCEPTS[registered_name(source.name)]
        return Proof(f"{function_of(source.name)}_by_concepts (by {{check}})", (module,))
    if source.argument is Argument.COUNTING_POINTS:
        module = "Counting.ChainPoints" if source.name == "NT" else "Counting.TreePoints"
        return Proof(f"{source.name}_by_points {wrapped(table.essential)} (by {{check}})", (module,))
    if source.argument is Argument.REPLAY:
        strategy = source.evidence
        if strategy["kind"] == "cases":  # the certificate leaves out a long strategy, but Lean is far quicker with one
            strategy = whole_strategy(table, source.name == "SG", source.bound, runner)
        if strategy is not None:
            return _by_strategy(source._replace(evidence=strategy), table, runner)
    return SEARCHES[registered_name(source.name)]


def _by_strategy(source: UpperSource, table: Table, runner: Runner) -> Proof:
    states = cited_states(table, source.name, source.bound, source.evidence, runner)
    name = f"{source.name}_strategy_{source.bound}"
    lines = one_a_line(f"⟨{state.mistakes}, {state.concepts:#x}, {listed(state.cites)}⟩" for state in states)
    spans, modules = ("every_question", ("Search.LossPoints",)) if source.name == "SG" else ("every_point", ())
    term = f"(L_by_strategy (k := {states[0].mistakes}) {spans} {name} (by {{check}})).weaken (by decide)"
    return Proof(term, ("Search.Strategy", *modules), (f"def {name} : List State := {lines}",))
