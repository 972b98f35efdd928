"""SD, BL, MQ, EQ and a user's own games. A `Found` holds the adversary's strategy as its one entry."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from ..checker.core.base import integer
from ..checker.core.definition import Definition
from ..checker.core.rules import ADVERSARY, LEARNER, write_rules
from ..checker.measures import games
from ..checker.measures.teaching import RecursiveTeaching, Teaching
from ..checker.measures.trees import Littlestone
from ..model.phrases import counted
from ..runtime.budget import Budget
from ..runtime.errors import InputError, Rejected, Stopped
from ..runtime.files import to_json
from ..search.games import GameSearch
from ..search.questions import Found, Refuted
from ..search.workspace import Workspace
from ..tables import Table
from .method import Method, Witness
from .text import MAX_WITNESS_LINES

if TYPE_CHECKING:
    from ..figures.figure import Figure

SECONDS_TO_DRAW = 30.0  # to find a strategy that the certificate does not hold

MOST_CELLS_SHOWN = 100


class GameMethod(Method):
    measure: games.GameValue
    has_formula = False
    evidence_meanings = {
        LEARNER: "The checker plays a round from each state, and the adversary can force no more than the state says."
    }
    turn = 150

    def _search_of(self, workspace: Workspace) -> GameSearch:
        if self.measure not in workspace.notes:
            workspace.notes[self.measure] = GameSearch(self.measure, workspace.table)
        search: GameSearch = workspace.notes[self.measure]
        return search

    def trivial_witness(self, table: Table) -> Found:
        return Found(0, [], [])

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        search = self._search_of(workspace)
        try:
            is_worth = search.is_worth(size, budget.tick)
        except Stopped:
            if search.is_full:
                del workspace.notes[self.measure]  # so that its memory is free for other work
            raise
        if is_worth:
            reached = int(search.tables[ADVERSARY].of(workspace.table.everyone))
            return Found(reached, [], [], [search.strategy(ADVERSARY, budget.tick)])
        return Refuted(search.strategy(LEARNER, budget.tick) if workspace.certify else None)

    def write_witness(self, table: Table, found: Found) -> Witness:
        return found.entries[0] if found.entries else {"kind": ADVERSARY, "counted": 1, "states": []}

    def describe(self, evidence: dict[str, Any]) -> str:
        if evidence["kind"] not in (ADVERSARY, LEARNER):
            return super().describe(evidence)
        states = counted(len(evidence["states"]), "state") if evidence["states"] else "by sizes alone"
        return f"{evidence['kind']}'s strategy, {states}"

    def explain_counting(self, table: Table, bound: int) -> str:
        return f"A learner that follows a remaining concept pays at most {bound:,} in a class of this size."

    def witness_lines(self, table: Table, witness: Witness) -> Iterable[str]:
        from .strategy_outline import Outline

        if witness["kind"] != ADVERSARY:
            return []
        return Outline(self.measure, table, witness, MAX_WITNESS_LINES // 3).as_text()

    def bound_shown(self, table: Table, evidence: Witness) -> tuple[str, int]:
        from .strategy_outline import Outline

        return ">=" if evidence["kind"] == ADVERSARY else "<=", Outline(self.measure, table, evidence, 0).value

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        from ..figures.strategy_figure import MOST_ROWS, StrategyFigure
        from .strategy_outline import Outline

        outline = Outline(self.measure, table, witness, MOST_ROWS if fold else None)
        return StrategyFigure(witness["kind"], outline.rows)

    def drawn_as(self, table: Table, claim: dict[str, Any]) -> dict[str, Any]:
        """A bound that rests on counting or on a relation gets a strategy now."""
        if not isinstance(claim["evidence"], dict) or claim["evidence"].get("kind") not in ("counting", "relation"):
            return claim
        player = ADVERSARY if claim["relation"] == ">=" else LEARNER
        search, tick = GameSearch(self.measure, table), Budget(SECONDS_TO_DRAW).tick
        try:
            value = integer(claim["bound"], "the bound") + (player == LEARNER)
            if search.is_worth(value, tick) != (player == ADVERSARY):
                raise Rejected(f"the {player} has no strategy for this bound")
            return claim | {"evidence": search.strategy(player, tick)}
        except Stopped:
            raise InputError(
                f"this bound is proved with no strategy, and the {player}'s is too large to draw"
            ) from None


class SelfDirectedMethod(GameMethod):
    definition: ClassVar[type[Definition]] = games.SelfDirected
    title = "Self-directed learning complexity"
    meaning = "The fewest mistakes that a learner can promise if it chooses the next point itself."

    def cheaper(self, table: Table) -> Definition | None:
        return RecursiveTeaching()


class BanditLittlestoneMethod(GameMethod):
    definition = games.BanditLittlestone
    title = "Bandit Littlestone dimension"
    meaning = "The fewest mistakes that an online learner can promise if it hears only whether each guess was right."

    def cheaper(self, table: Table) -> Definition | None:
        return Littlestone()


class MembershipQueriesMethod(GameMethod):
    definition = games.MembershipQueries
    title = "Membership query complexity"
    meaning = "The fewest points whose labels a learner must ask for, one after another, to be sure of the concept."

    def cheaper(self, table: Table) -> Definition | None:
        return Teaching()


class EquivalenceQueriesMethod(GameMethod):
    definition = games.EquivalenceQueries
    title = "Equivalence query complexity"
    meaning = (
        "The fewest counterexamples that a learner needs to be sure of the concept, if it proposes concepts of the "
        "class, and each wrong one is answered by a point with its true label."
    )

    def cheaper(self, table: Table) -> Definition | None:
        return Littlestone()


class NoValue(InputError):
    """A user's game can go on for ever on some class."""


def _shown(table: Table) -> str:
    """A small class is spelt out, since `find` may have made it up."""
    if table.size * len(table.columns) > MOST_CELLS_SHOWN:
        return ""
    return f", {to_json([[column.label(c) for column in table.columns] for c in range(table.size)])}"


class DefinedGameMethod(GameMethod):
    definition = games.DefinedGame
    title = "Defined by its rules"
    meaning = "The value of the game below."

    def claim_keys(self, table: Table, relation: str, bound: int) -> dict[str, Any]:
        return {"game": write_rules(self.measure.rules)}

    def first_refutation(self, workspace: Workspace, budget: Budget) -> tuple[int, Refuted] | None:
        """If the rules do not show that the game has a value, a strategy must. A finite value is below the size."""
        if self.measure.rules.always_has_value:
            return None
        search, value = self._search_of(workspace), 1
        while search.is_worth(value, budget.tick):
            if value == workspace.table.size:
                raise NoValue(
                    f"{getattr(self.measure, 'place', 'the definition')}: {self.measure.name} has no value on this "
                    f"class{_shown(workspace.table)}, since the adversary can force a costly reply that removes no "
                    "concept, again and again; let the learner choose the point, or let each costly reply avoid a "
                    "label of the learner's"
                )
            value = min(2 * value, workspace.table.size)
        return value, Refuted(search.strategy(LEARNER, budget.tick))
