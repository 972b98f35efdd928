"""Settles a claim scope by scope, and keeps every refuted box, since one may serve many scopes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ..checker.absence.boxes import Box, region_of, uncovered
from ..checker.absence.unknown_table import ENCODING_VERSION, MAX_ROWS
from ..checker.claims import Claim
from ..checker.core.base import Finer
from ..checker.core.definition import Definition
from ..checker.layouts.scope import Scope
from ..checker.shapes.written import write_shape
from ..proving.ledger import checked_absence
from ..runtime.budget import Budget, Runner, Tick
from ..runtime.errors import OutOfTime
from ..runtime.resuming import recording
from .attempts import Attempt
from .goals import box_around, easier_boxes, within
from .tables import Rows, plain_guess, shrunk

MAX_WAITING = 8
GRACE_SECONDS = 0.5  # to work out what was covered, once the time is up


class Survey:
    """Looks for a class that meets at least one of the `goals`."""

    def __init__(
        self, goals: list[Claim], defined: tuple[Definition, ...], certify: bool, seed: int, budget: Budget
    ) -> None:
        self.goals, self.certify, self.seed, self.budget = goals, certify, seed, budget
        self.defined = defined
        self.obstacle: str | None = None  # what more time would not cure
        self.postponed: set[str] = set()  # the attempts that were left for a later stage
        self._attempts: dict[str, Attempt] = {}
        self._refuted: list[Attempt] = []
        self._boxes: dict[Any, Box] = {}
        self._replayed = _ReplayingRunner()

    def excludes(self, scope: Scope) -> bool:
        """Whether what is refuted so far shows that the scope has no such class."""
        clock = Budget(max(GRACE_SECONDS, self.budget.remaining))
        with suppress(OutOfTime):
            return all(self._gap(goal, scope, self._usable(scope), clock) is None for goal in self.goals)
        return False

    def visit(self, scope: Scope, stage: int) -> Rows | None:
        """A class of the scope, if one turns up with no box taken beyond this stage."""
        for goal in self.goals:
            waiting: list[Box] = []
            while (values := self._gap(goal, scope, self._usable(scope), self.budget, waiting)) is not None:
                if not goal.holds(values) or max(values.values()) > MAX_ROWS:
                    self.obstacle = self.obstacle or "the claim leaves ever larger values to try"
                    break
                if (key := (goal, *values.items())) not in self._boxes:
                    self._boxes[key] = box_around(goal, values, scope.domain, self.defined, self.budget.tick)
                box = within(self._boxes[key], scope)
                if not box.lower and not scope.cyclic:
                    return [[0]]
                if any(self._attempt(easier, 0).refuted for easier in easier_boxes(box)):
                    continue
                attempt = self._attempt(box, stage)
                if rows := attempt.rows or (attempt.too_large and plain_guess(box, self.budget.tick)):
                    return shrunk(rows, box, self.budget.tick)
                if not attempt.refuted:
                    self.obstacle = self.obstacle or attempt.too_large
                    self.postponed |= set() if attempt.finished else {repr(box)}
                    waiting.append(box)
                    if scope.concepts is None or len(waiting) > MAX_WAITING:  # there may be no end of boxes
                        break
        return None

    def _usable(self, scope: Scope) -> list[Attempt]:
        return [attempt for attempt in self._refuted if attempt.box.scope.contains(scope)]

    def _attempt(self, box: Box, stage: int) -> Attempt:
        if repr(box) not in self._attempts:
            self._attempts[repr(box)] = Attempt(box, self.certify, self.seed)
        attempt = self._attempts[repr(box)]
        while not attempt.finished and attempt.stage <= stage:
            self.budget.report(f"looking for a {box.scope} that has {_bounds(box)}: stage {attempt.stage + 1}")
            attempt.advance(self.budget)
            if attempt.refuted:
                if self.certify:
                    self.budget.report(f"checking that no {box.scope} has {_bounds(box)}")
                    self._check(_bounds(box), box.scope, [attempt], self.budget)
                self._refuted.append(attempt)
        return attempt

    def absences(self, scope: Scope) -> list[dict[str, Any]]:
        """For an excluded scope, one checked claim a goal. Without `certify`, only those that need no refutation."""
        claims = []
        for goal in self.goals:
            needed = self._usable(scope)
            for attempt in needed[:]:
                others = [other for other in needed if other is not attempt]
                needed = others if self._gap(goal, scope, others, Runner()) is None else needed
            if self.certify or not needed:
                claims.append(self._check(str(goal), scope, needed, Runner()))
        return claims

    def _check(self, goal: str, scope: Scope, attempts: list[Attempt], runner: Runner) -> dict[str, Any]:
        evidence = {
            "kind": "boxes",
            "encoding": ENCODING_VERSION,
            "boxes": [attempt.evidence() for attempt in attempts],
        }
        shapes = {measure.name: _shapes_used(measure, attempts) for measure in self.defined}
        claim = {"none": goal, "scope": scope._asdict(), **({"shapes": shapes} if shapes else {}), "evidence": evidence}
        self._replayed.runner = recording(runner, lambda: claim)
        return checked_absence(claim, self._replayed)

    def _gap(
        self, goal: Claim, scope: Scope, refuted: list[Attempt], clock: Runner, waiting: Sequence[Box] = ()
    ) -> dict[str, int] | None:
        """Values of the goal's dimensions that nothing rules out yet."""
        boxes = [*(attempt.box for attempt in refuted), *waiting]
        region = region_of(scope, {name for each in self.goals for name in each.dimensions}, self.defined)
        gap = next(uncovered(goal, region, scope.domain, boxes, clock.tick), None)
        return None if gap is None else {name: gap[name][0] for name in goal.dimensions}


def _shapes_used(measure: Definition, attempts: list[Attempt]) -> list[dict[str, Any]]:
    boxes = [attempt.box for attempt in attempts]
    sizes = {box.lower[measure.name] for box in boxes if measure.name in box.lower}
    sizes |= {box.upper[measure.name] + 1 for box in boxes if measure.name in box.upper}
    return [write_shape(measure.shape(size)) for size in sorted(sizes)]


def _bounds(box: Box) -> str:
    bounds = [f"{name}>={k}" for name, k in box.lower.items()] + [f"{name}<={k}" for name, k in box.upper.items()]
    return ", ".join(bounds)


class _ReplayingRunner(Runner):
    """Has the checker replay each case once, as it is refuted, so that what is covered is certified at any moment."""

    def __init__(self) -> None:
        self.runner = Runner()
        self._accepted: list[Any] = []

    def tick(self) -> None:
        self.runner.tick()

    def count(
        self, job: Callable[[Any, Any, Tick], bool], shared: Any, parts: Sequence[Any], finer: Finer | None = None
    ) -> int:
        new = [part for part in parts if part not in self._accepted]
        accepted = self.runner.count(job, shared, new, finer) if new else 0
        self._accepted += new if accepted == len(new) else []
        return len(parts) - len(new) + accepted
