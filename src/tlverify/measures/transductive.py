"""bandit(T), randomized(T) and regret(T), and their forms on one sequence. A witness is a sequence of points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, ClassVar

from ..checker.core.definition import Definition, Value
from ..checker.measures import transductive
from ..checker.measures.cubes import VapnikChervonenkis
from ..checker.measures.games import BanditLittlestone
from ..checker.measures.trees import BranchingAtDepth
from ..runtime.budget import Budget
from ..search.questions import Found, Refuted
from ..search.sequences import SplittingPoints, WorstSequenceSearch, beginnings, witness_of
from ..search.workspace import Workspace
from ..tables import Table
from .dimensions import with_point_names
from .level_trees import BranchingAtDepthMethod
from .method import Method, Witness

Improvements = Iterator[tuple[Value, Found | Refuted]]


def splitting_points(workspace: Workspace) -> SplittingPoints:
    if SplittingPoints not in workspace.notes:
        workspace.notes[SplittingPoints] = SplittingPoints(workspace.table)
    points: SplittingPoints = workspace.notes[SplittingPoints]
    return points


class TransductiveMethod(Method):
    measure: transductive.TransductiveValue
    has_formula = False
    evidence_names = {"sequence": "sequence of points", "induction": "backward induction"}
    evidence_meanings = {
        "cases": "The checker confirms that the cases leave no sequence out, and works out the game on each that could "
        "be worth more."
    }
    turn = 160

    def bounds(self, workspace: Workspace, start: Found, budget: Budget) -> Improvements:
        """Each better witness and each refutation, with the bound that it proves."""
        raise NotImplementedError

    def improvements(self, workspace: Workspace, start: Found, engine: str, seed: int, budget: Budget) -> Improvements:
        for value, outcome in self.bounds(workspace, start, budget):
            if isinstance(outcome, Found):
                yield value, outcome
            else:
                yield self.measure.size_beyond(value), outcome if workspace.certify else Refuted(None)

    def trivial_witness(self, table: Table) -> Found:
        return Found(self.measure.counting_bounds(table)[0], [], [])

    def written_arguments(self, table: Table) -> dict[str, Any]:
        return with_point_names(table, self.measure.arguments)

    def write_witness(self, table: Table, found: Found) -> Witness:
        return {"kind": "sequence", "sequence": [table.points[x] for x in found.points]}

    def witness_lines(self, table: Table, witness: Witness) -> Iterable[str]:
        return [", ".join(witness["sequence"])]


class AtHorizonMethod(TransductiveMethod):
    def bounds(self, workspace: Workspace, start: Found, budget: Budget) -> Improvements:
        """Horizons that come to the same number of rounds share a search. The next shorter one gives a hint."""
        searches: dict[int, WorstSequenceSearch] = workspace.notes.setdefault(
            (WorstSequenceSearch, self.measure.name), {}
        )
        walk = self.measure.walk(workspace.table, self.trivial_witness(workspace.table).size)
        search = searches.setdefault(walk.rounds, WorstSequenceSearch(walk))
        shorter = searches[max((rounds for rounds in searches if rounds < walk.rounds), default=walk.rounds)]
        return search.improvements([start.points, shorter.best], splitting_points(workspace), budget)


class BanditMethod(AtHorizonMethod):
    definition: ClassVar[type[Definition]] = transductive.BanditAtHorizon
    title = "Transductive mistakes under bandit feedback"
    meaning = (
        "The fewest mistakes that a deterministic learner can promise in T rounds, if it sees the points in advance "
        "and hears only whether each guess was right."
    )

    def cheaper(self, table: Table) -> Definition | None:
        return VapnikChervonenkis() if table.binary else BanditLittlestone()

    def bounds(self, workspace: Workspace, start: Found, budget: Budget) -> Improvements:
        if workspace.table.binary:
            return self._with_full_feedback(workspace, start.size, budget)
        return super().bounds(workspace, start, budget)

    def _with_full_feedback(self, workspace: Workspace, reached: int, budget: Budget) -> Improvements:
        """With two labels the measure is B_T, and has its evidence."""
        method = BranchingAtDepthMethod(BranchingAtDepth(depth=self.measure.horizon))
        for size in count(reached + 1):
            outcome = method.search(workspace, size, budget)
            yield (size, witness_of(size, outcome.points)) if isinstance(outcome, Found) else (size - 1, outcome)


class RandomizedMethod(AtHorizonMethod):
    definition = transductive.RandomizedAtHorizon
    title = "Expected transductive mistakes, M*"
    meaning = "The fewest expected mistakes that a randomized learner can promise in T rounds. It is a fraction."

    def cheaper(self, table: Table) -> Definition | None:
        return VapnikChervonenkis() if table.binary else None


class RegretMethod(AtHorizonMethod):
    definition = transductive.RegretAtHorizon
    title = "Minimax transductive regret, R_T"
    meaning = (
        "The least expected regret that a randomized learner can promise in T rounds, if each point may get any label "
        "that some concept gives it. It is a fraction."
    )


class OnSequenceMethod(TransductiveMethod):
    def bounds(self, workspace: Workspace, start: Found, budget: Budget) -> Improvements:
        walk = self.measure.walk(workspace.table)
        for sequence in beginnings(walk, self.measure.arguments["sequence"]):
            value = walk.value(sequence, budget.tick)
            yield value, witness_of(value, sequence)
        yield value, Refuted({"kind": "induction"})


class BanditOnSequenceMethod(OnSequenceMethod):
    definition = transductive.BanditOnSequence


class RandomizedOnSequenceMethod(OnSequenceMethod):
    definition = transductive.RandomizedOnSequence


class RegretOnSequenceMethod(OnSequenceMethod):
    definition = transductive.RegretOnSequence
