"""A certificate's strategy as Lean reads it: only the states that are reached, each citing those that it leads to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..checker.core.base import Runner
from ..checker.core.table import Table
from ..checker.measures import named
from ..checker.refuters.strategy import played_bounds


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
