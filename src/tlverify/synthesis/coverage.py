"""Covers a claim with subclaims, until one of them yields a class or all of them are refuted.

The loop asks the checker for a *gap*: values that meet the claim and lie in no refuted subclaim.
For "B < L" that might be B = 1 and L = 2. It widens them to a subclaim, B <= 1 and L >= 2, and runs the portfolio.
Every refuted subclaim is kept, since one refutation may serve many scopes.
"""

from __future__ import annotations

import math
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..checker.absence.refutations import BY_COLUMNS
from ..checker.absence.scope import Scope
from ..checker.absence.subclaims import Subclaim, is_too_large, ruled_out, uncovered
from ..checker.absence.verdict import absence_in_words, searched_part, values_within
from ..checker.claims.logic import Claim
from ..checker.core.base import never_stop
from ..checker.core.definition import Definition
from ..checker.given import names_labels
from ..runtime.budget import Budget, Runner, Tick
from ..runtime.errors import OutOfTime, TooLarge
from .cegar import CegarSearch
from .columns.search import ColumnSearch
from .enumeration import Enumeration
from .examples import ExampleList
from .extraction import class_from
from .local_search import LocalSearch
from .portfolio import BY_ENUMERATION, BY_LOCAL_SEARCH, Role, Strategy, has_template, strategies_for, strategies_to_list
from .rounds import SubclaimSearch
from .statements import Absent, ProvingSearch, StatementWriter
from .subclaims import Nestings, at_most_steps, require_labels_searched, subclaim_around, with_shapes
from .tables import Rows, quickly_meets

MAX_WAITING = 8  # open subclaims that one pass may skip over in a scope
STEPS_TO_SPARE_A_SUBCLAIM = 3000  # for each try at leaving a refutation out of the certificate
MOST_SETBACK = 2  # a subclaim gets one round less for each open one before it, but loses at most so many
SYMMETRIC_LEAD = 1  # extra rounds for the formula under rotation, which has far fewer variables
LONE_LOCAL_ROUNDS = 3  # a local search goes on for so many, even if no formula can
GRACE_SECONDS = 0.5  # to work out what was covered, once the time is up


class Coverage:
    """What is known so far about the classes that meet one of the `sought` claims."""

    def __init__(self, defined: tuple[Definition, ...], certify: bool, seed: int, budget: Budget) -> None:
        self.defined, self.certify, self.seed, self.budget = defined, certify, seed, budget
        self.sought: list[Claim] = []
        self.labels = 0  # the most labels a point that any search will use
        self.examples: ExampleList | None = None  # if all the classes are wanted, those that have turned up
        self._shaped = with_shapes(defined)
        self._nestings = Nestings(self._shaped, never_stop)
        self.obstacle: str | None = None  # a reason for giving up that more time would not cure
        self.postponed: set[str] = set()  # the subclaims that were left for a later round
        self._searches: dict[str, SubclaimSearch] = {}
        self._refuted: list[SubclaimSearch] = []
        self._gave_no_class: set[tuple[Claim, Scope, int]] = set()  # with the id of a finished search
        self._subclaims: dict[Any, Subclaim] = {}
        self._writer = StatementWriter(defined)

    def seek(self, sought: list[Claim], is_narrower: bool = False, examples: ExampleList | None = None) -> None:
        """Turns to other claims. A refuted subclaim stays refuted, but an enumeration or a listing served the old ones.

        `is_narrower` promises that every class which was passed over before fails the new claims too.
        """

        def lasts(search: SubclaimSearch) -> bool:
            return not search.subclaim.listed and (is_narrower or not isinstance(search, Enumeration))

        self.sought, self.examples, self.obstacle = sought, examples, None
        self._searches = {key: search for key, search in self._searches.items() if lasts(search)}
        self._refuted = list(filter(lasts, self._refuted))
        self._gave_no_class.clear()
        for search in self._searches.values():
            if isinstance(search, Enumeration):
                search.sought, search.rows = sought, None

    def excludes(self, scope: Scope, steps: int = sys.maxsize, sought: list[Claim] | None = None) -> bool:
        """Whether what is refuted so far shows that the scope has no such class, other than those that are listed."""
        tick, claims = at_most_steps(steps, self._clock_with_grace()), sought or self.sought
        with suppress(OutOfTime, TooLarge):
            return all(self._gap(claim, scope, self._usable(claim, scope), tick) is None for claim in claims)
        return False

    def _part(self, claim: Claim, scope: Scope) -> Scope:
        return searched_part(claim, scope, self.defined, counts=self.examples is not None)

    def _clock_with_grace(self) -> Tick:
        return Budget(max(GRACE_SECONDS, self.budget.remaining)).tick

    def search(self, scope: Scope, last_round: int, roles: Collection[Role] = frozenset(Role)) -> Rows | None:
        """A class of the scope that meets a sought claim, if one turns up by the end of this round."""
        return next(filter(None, (self._fill_gaps(claim, scope, last_round, roles) for claim in self.sought)), None)

    def search_symmetric(self, scope: Scope, last_round: int) -> Rows | None:
        """The same, by local search and among the classes that are closed under rotation. That refutes nothing."""
        guessed = self.search(scope, last_round, {Role.TO_GUESS})
        return guessed or self.search(scope, last_round + SYMMETRIC_LEAD, {Role.TO_FIND})

    def _fill_gaps(self, claim: Claim, scope: Scope, last_round: int, roles: Collection[Role]) -> Rows | None:
        """Works on one gap after another. A subclaim that stays open is set aside, so that the next gap gets a turn."""
        waiting: list[Subclaim] = []
        while (values := self._gap(claim, scope, self._usable(claim, scope), self.budget.tick, waiting)) is not None:
            if not claim.holds(values) or any(is_too_large(*value) for value in values.items()):
                self.obstacle = self.obstacle or "the claim leaves ever larger values to try"
                break
            subclaim = self._subclaim_around(claim, values, scope)
            refuted_before = len(self._refuted)
            reduced_round = max(0, last_round - min(len(waiting), MOST_SETBACK))
            part = self._part(claim, scope)
            if rows := self._run_portfolio(claim, subclaim, part, reduced_round, roles):
                return rows
            if len(self._refuted) == refuted_before:
                waiting.append(subclaim)
                if scope.extent.concepts == math.inf or len(waiting) > MAX_WAITING:  # the gaps may never end
                    break
        return None

    def _subclaim_around(self, claim: Claim, values: dict[str, int], scope: Scope) -> Subclaim:
        classes = values_within(claim, scope, (), self.defined).classes
        if (key := (claim, classes, *values.items())) not in self._subclaims:
            wide = subclaim_around(claim, values, classes, self.defined, self.budget.tick)
            self._subclaims[key] = wide._replace(lower=self._lower_implied(values, wide.lower))
        require_labels_searched(self._subclaims[key], self.labels)
        return self._subclaims[key]

    def _lower_implied(self, values: dict[str, int], lower: dict[str, int]) -> dict[str, int]:
        """The lower bounds, raised where needed so that a class with these values has a witness of each bound's size.

        Only a user's own dimension needs this, since it may skip sizes.
        """
        own = (measure for measure in self._shaped if measure.name in lower)
        return lower | {m.name: self._nestings.least_implied(m, values[m.name], lower[m.name]) for m in own}

    def _run_portfolio(
        self, claim: Claim, subclaim: Subclaim, scope: Scope, last_round: int, roles: Collection[Role]
    ) -> Rows | None:
        """Gives each strategy a turn, until one finds a class or refutes the subclaim for any number of points."""
        if self._holds_trivial_class(claim, subclaim, scope):
            return [[0]]
        # Both go by the number of points that a strategy fixes, or None if it fixes none.
        tried: dict[int | None, list[SubclaimSearch]] = defaultdict(list)
        strategies = list(self._strategies(subclaim, scope, last_round))
        settled = {each.points for each in strategies if each.points and self._has_settled(each)}
        for strategy in strategies:
            is_implied = self._lower_implied(subclaim.lower, strategy.subclaim.lower) == strategy.subclaim.lower
            if strategy.role not in roles or strategy.points in settled or not is_implied:
                continue
            search = self._advanced(strategy)
            if search.refuted and strategy.role is not Role.TO_FIND:
                self._keep(search)
                if strategy.points is None:
                    return None
                settled.add(strategy.points)
            elif rows := self._extract(search, strategy, claim, scope):
                return rows
            elif _is_worth_waiting_for(strategy, last_round):
                tried[strategy.points].append(search)
        left_open = [search for points, searches in tried.items() if points not in settled for search in searches]
        self.obstacle = self.obstacle or next(filter(None, (search.obstacle for search in reversed(left_open))), None)
        can_go_on = not all(search.finished for search in left_open)
        if can_go_on or (last_round == 0 and self._has_later_strategy(subclaim, scope)):
            self.postponed.add(repr((subclaim, scope)))
        return None

    def _has_settled(self, strategy: Strategy) -> bool:
        return strategy.role in (Role.SAME, Role.WIDER) and self._searches.get(_key(strategy)) in self._refuted

    def _strategies(self, subclaim: Subclaim, scope: Scope, last_round: int) -> Iterator[Strategy]:
        if self.examples is None:
            return strategies_for(subclaim, scope, last_round)
        return strategies_to_list(subclaim, scope, last_round, self.examples.listed, self.examples.are_smallest)

    def _holds_trivial_class(self, claim: Claim, subclaim: Subclaim, scope: Scope) -> bool:
        """Whether one concept on one point will do, as it does when there are only upper bounds on dimensions."""
        if subclaim.lower or scope.cyclic or scope.extends or self.examples:
            return False
        if not all(has_template(name, self.defined) for name in subclaim.upper):
            return False
        return not self.defined or quickly_meets([[0]], claim, self.defined, self.budget)

    def _extract(self, search: SubclaimSearch, strategy: Strategy, claim: Claim, scope: Scope) -> Rows | None:
        """The class that a finished search gives for this claim. If it gives none, it is not asked again."""
        question = claim, scope, id(search)
        if strategy.role is Role.TO_REFUTE or not search.finished or question in self._gave_no_class:
            return None
        rows = class_from(search, strategy, claim, scope, self.budget)
        if not rows:
            self._gave_no_class.add(question)
            if search.rows and strategy.role is Role.SAME:
                self.obstacle = self.obstacle or "a class that was tried has a gap in its sizes, and so a larger value"
        return rows

    def _has_later_strategy(self, subclaim: Subclaim, scope: Scope) -> bool:
        """Whether the portfolio has a strategy that joins in only after the first round."""
        return any(_key(strategy) not in self._searches for strategy in self._strategies(subclaim, scope, 1))

    def _advanced(self, strategy: Strategy) -> SubclaimSearch:
        """Starts or continues the strategy's search, and runs it up to its last round."""
        if _key(strategy) not in self._searches:
            self._searches[_key(strategy)] = self._new_search(strategy)
        search, subclaim = self._searches[_key(strategy)], strategy.subclaim
        while not search.finished and search.rounds_done <= strategy.last_round:
            wanted = f"a {subclaim.scope} that has {_bounds(subclaim)}"
            self.budget.report(f"looking for {wanted}: round {search.rounds_done + 1}")
            try:
                search.advance(self.budget)
            finally:  # what it has met is listed even if the round did not end
                while self.examples and search.examples:
                    self.examples.add(search.examples.pop(0))
        return search

    def _new_search(self, strategy: Strategy) -> SubclaimSearch:
        if strategy.method == BY_ENUMERATION:
            return Enumeration(strategy.subclaim, self.sought, self.budget)
        if strategy.method == BY_LOCAL_SEARCH:
            return LocalSearch(strategy.subclaim, self.seed)
        if strategy.method == BY_COLUMNS:
            return ColumnSearch(strategy.subclaim, self.certify, self.seed)
        needs_proof = self.certify and strategy.role is not Role.TO_FIND
        return CegarSearch(strategy.subclaim, needs_proof, self.seed, strategy.method)

    def _keep(self, refuted: SubclaimSearch) -> None:
        """Has a refutation checked at once, so that whatever is covered is certified whenever the time runs out."""
        if refuted in self._refuted:
            return
        if self.certify and isinstance(refuted, ProvingSearch) and not refuted.subclaim.listed:
            self.budget.report(f"checking that no {refuted.subclaim.scope} has {_bounds(refuted.subclaim)}")
            self._writer.checked(_bounds(refuted.subclaim), refuted.subclaim.scope, [refuted], {}, self.budget)
        self._refuted.append(refuted)

    def _usable(self, claim: Claim, scope: Scope) -> list[SubclaimSearch]:
        """The refutations that hold throughout this scope."""
        part = self._part(claim, scope)
        return [search for search in self._refuted if search.subclaim.scope.contains(part)]

    def _needed(self, claim: Claim, scope: Scope) -> list[SubclaimSearch]:
        """Few refutations that still cover the claim. Enumerations are dropped first, since they have no evidence."""
        needed, clock = self._usable(claim, scope), self._clock_with_grace()
        for search in sorted(needed, key=lambda search: not isinstance(search, Enumeration)):
            others = [other for other in needed if other is not search]
            with suppress(OutOfTime, TooLarge):
                if self._gap(claim, scope, others, at_most_steps(STEPS_TO_SPARE_A_SUBCLAIM, clock)) is None:
                    needed = others
        return needed

    def absence(self, claim: Claim, scope: Scope) -> Absent:
        """The statement that an excluded scope has no class that meets the claim, with its evidence if there is any."""
        needed = self._needed(claim, scope)
        proofs = [search for search in needed if isinstance(search, ProvingSearch)]
        shapes, enumerated = self._writer.shapes_used(proofs), len(proofs) < len(needed)
        if enumerated:  # an enumeration also tries only the labels 0, 1, and so on, and the statement must say so
            shapes = {measure.name: {1: measure.shape(1), **shapes[measure.name]} for measure in self._shaped}
        subclaims, written = [search.subclaim for search in needed], None
        if not enumerated and (self.certify or not needed):
            more: dict[str, Any] = {"sizes": sizes} if (sizes := self._nestings.written(subclaims, scope)) else {}
            more |= {"except": self.examples.written()} if self.examples else {}
            written = self._writer.checked(str(claim), scope, proofs, more, self.budget if self.examples else Runner())
        nestings = self._nestings.of(subclaims, scope)
        statement = absence_in_words(claim, scope, self.defined, shapes, subclaims, nestings, self._exceptions())
        return Absent(statement, written, enumerated, bool(scope.labels) and names_labels(shapes))

    def _exceptions(self) -> str:
        return self.examples.in_words() if self.examples else ""

    def _gap(
        self, claim: Claim, scope: Scope, refuted: list[SubclaimSearch], tick: Tick, waiting: Sequence[Subclaim] = ()
    ) -> dict[str, int] | None:
        """Values of the claim's measures that nothing rules out yet."""
        subclaims = [*(search.subclaim for search in refuted), *waiting]
        names = dict.fromkeys(name for subclaim in subclaims for name in (*subclaim.lower, *subclaim.upper))
        nestings = self._nestings.of(subclaims, scope)
        empty = [ruled_out(subclaim, nestings) for subclaim in subclaims]
        values = values_within(claim, scope, names, self.defined, counts=self.examples is not None)
        gap = next(uncovered(claim, values, empty, tick), None)
        return None if gap is None else {name: gap[name][0] for name in claim.dimensions}


def _is_worth_waiting_for(strategy: Strategy, last_round: int) -> bool:
    """Whether the subclaim stays open while this strategy is unfinished. A local search never finishes by itself."""
    if strategy.role is Role.TO_GUESS:
        return strategy.last_round < LONE_LOCAL_ROUNDS
    return strategy.last_round >= last_round or strategy.role is not Role.TO_REFUTE


def _key(strategy: Strategy) -> str:
    return repr((strategy.subclaim, strategy.method, strategy.role is Role.TO_FIND))


def _bounds(subclaim: Subclaim) -> str:
    """The subclaim as the text of a claim, such as "L>=2, B<=1"."""
    lower = [f"{name}>={bound}" for name, bound in subclaim.lower.items()]
    upper = [f"{name}<={bound}" for name, bound in subclaim.upper.items()]
    return ", ".join(lower + upper)
