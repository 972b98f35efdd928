"""What the methods of the built-in dimensions share, and how the witness of one becomes a witness of another.

Those conversions follow the proofs of the relations in docs/trust.md.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from itertools import accumulate
from typing import Any, ClassVar

from ..checker.core.formula import Formula, Name
from ..runtime.budget import Budget
from ..search.linear import rank_evidence
from ..search.questions import Found, Question, Refuted
from ..search.workspace import Workspace
from ..tables import Table
from ..tables.tries import tree_among
from .method import Method, Witness
from .text import pattern_lines, tree_lines, variable_in_words


class Arrangement(Enum):
    """What the points and concepts of a `Found` are, for a method that would rearrange it."""

    CUBE = "the points, and a concept for each pattern in binary order"
    GRAPH_CUBE = "the same, where a pattern says at which points a concept differs from the first"
    PSEUDO_CUBE = "the points, and a concept for each pattern in any order"
    LEVELS = "the sequence, and the leaves in order"
    NODES = "the point of each node in heap order, and the leaves in order"
    CHAIN = "the sequence, and the concepts from the one that follows g throughout"


class PrunedMethod(Method):
    """For a dimension with a search of its own, whose witness in a part of the class is one in the whole."""

    arrangement: ClassVar[Arrangement]

    choice_group: ClassVar[Name] = ("point", 1)
    """The variables that choose the witness's first point."""

    def concepts_needed(self, size: int) -> int:
        return 1 << size

    def offered(self, table: Table) -> Sequence[int]:
        """The points that the formula's slots stand for."""
        return self.measure.points(table)

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        table = workspace.table
        if size == 1 and "sequence" not in self.measure.arguments:  # any two concepts, and a point where they differ
            x = table.essential[0]
            return Found(1, [x], [0, table.columns[x].codes.index(1)])
        if "rank" in self.measure.refuters and (evidence := rank_evidence(table, size - 1, budget.tick)):
            return Refuted(evidence)
        found = workspace.in_samples(self.measure, size, self.concepts_needed(size), self.search, budget)
        return found or self.search_whole(workspace, Question(table, self.measure, size), budget)

    def search_whole(self, workspace: Workspace, question: Question, budget: Budget) -> Found | Refuted:
        raise NotImplementedError

    def written_arguments(self, table: Table) -> dict[str, Any]:
        return with_point_names(table, self.measure.arguments)

    def first_choice(self, formula: Formula) -> list[int]:
        return [variable for name, variable in formula.variables.items() if name[:-1] == self.choice_group]

    def variable_meaning(self, table: Table, name: Name) -> str:
        return variable_in_words(table, self.offered(table), name)

    def witness_lines(self, table: Table, witness: Witness) -> Iterable[str]:
        return tree_lines(witness["root"]) if "root" in witness else pattern_lines(table, witness)

    def explain_counting(self, table: Table, bound: int) -> str:
        larger, concepts = f"A witness of size {bound + 1}", self.concepts_needed(bound + 1)
        if table.size < concepts:
            return f"{larger} needs {concepts:,} concepts, and the class has {table.size:,}."
        return (
            f"{larger} needs {bound + 1} points that split the concepts in different ways, and the class has "
            f"{len(table.essential):,}."
        )


def arrangement_of(method: Method) -> Arrangement | None:
    return method.arrangement if isinstance(method, PrunedMethod) else None


def with_point_names(table: Table, arguments: dict[str, Any]) -> dict[str, Any]:
    if "sequence" not in arguments:
        return dict(arguments)
    return arguments | {"sequence": [table.points[x] for x in arguments["sequence"]]}


def _neighbours(table: Table, cube: Found) -> Callable[[int, int], int]:
    """From a concept of a pseudo-cube and a coordinate, to a concept whose pattern differs there alone."""
    pattern_of = {c: tuple(table.columns[x].code(c) for x in cube.points) for c in cube.concepts}
    lines: list[dict[tuple[int, ...], list[int]]] = [{} for _ in cube.points]

    def neighbour(concept: int, i: int) -> int:
        if not lines[i]:
            for c, pattern in pattern_of.items():
                lines[i].setdefault(pattern[:i] + pattern[i + 1 :], []).append(c)
        own = pattern_of[concept]
        return next(c for c in lines[i][own[:i] + own[i + 1 :]] if pattern_of[c] != own)

    return neighbour


def graph_cube_in(table: Table, cube: Found) -> Found:
    """DS <= G."""
    neighbour, concepts = _neighbours(table, cube), cube.concepts[:1]
    for i in range(cube.size):
        concepts = [each for concept in concepts for each in (concept, neighbour(concept, i))]
    return cube._replace(concepts=concepts)


def chain_in(table: Table, cube: Found) -> Found:
    """DS <= NT."""
    steps = accumulate(range(cube.size), _neighbours(table, cube), initial=cube.concepts[0])
    return cube._replace(concepts=list(steps))


def tree_in_chain(table: Table, chain: Found) -> Found:
    """floor(log(NT + 1)) <= B: the points in the order in which a binary search meets them."""
    size = (chain.size + 1).bit_length() - 1
    halves = [1 << level for level in reversed(range(size))]
    points = [chain.points[cut - 1] for half in halves for cut in range(half, 1 << size, 2 * half)]
    return Found(size, *tree_among(table, points, chain.concepts[: 1 << size], size))
