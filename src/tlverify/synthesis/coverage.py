"""x"""

from __future__ import annotations

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..checker.absence.refutations import BY_COLUMNS
from ..checker.absence.scope import Scope, written_scope
from ..checker.absence.subclaims import Box, is_too_large, ruled_out, uncovered
from ..checker.absence.unknown_table import ENCODING_VERSION
from ..checker.absence.verdict import absence_in_words, searched_part, values_within
from ..checker.claims import Claim
from ..checker.core.base import Finer, never_stop
from ..checker.core.definition import Definition
from ..checker.given import GivenShapes, names_labels
from ..checker.shapes.written import write_shape
from ..proving.ledger import checked_absence
from ..runtime.budget import Budget, Runner, Tick
from ..runtime.errors import OutOfTime, TooLarge
from ..runtime.resuming import recording
from .cegar import Attempt
from .columns.search import ColumnAttempt
from .enumeration import Enumeration
from .extraction import class_from
from .portfolio import BY_ENUMERATION, Use, Way, has_layout, ways_for
from .rounds import Work
from .subclaims import Nestings, at_most_steps, box_around, require_labels_searched, sizes_in
from .tables import Rows, plainly_meets

MAX_WAITING = 8
STEPS_TO_SPARE_A_BOX = 3000
MOST_SETBACK = 2  # stages by which a box lags, as it has larger values than others that are still open
GRACE_SECONDS = 0.5  # to work out what was covered, once the time is up


class Survey:
    """Looks for a class that meets at least one of the `goals`. No search has more than so many `labels`."""

    def __init__(
        self, goals: list[Claim], defined: tuple[Definition, ...], labels: int, certify: bool, seed: int, budget: Budget
    ) -> None:
        self.goals, self.certify, self.seed, self.budget = goals, certify, seed, budget
        self.defined, self.labels = defined, labels
        self._nestings = Nestings(defined, never_stop)
        self.obstacle: str | None = None  # what more time would not cure
        self.postponed: set[str] = set()  # the boxes that were left for a later stage
        self._works: dict[str, Work] = {}
        self._refuted: list[Work] = []
        self._barren: set[tuple[Claim, Scope, int]] = set()
        self._boxes: dict[Any, Box] = {}
        self._replayed = _ReplayingRunner()

    def excludes(self, scope: Scope, steps: int = sys.maxsize) -> bool:
        """Whether what is refuted so far shows that the scope has no such class."""
        tick = at_most_steps(steps, self._clock_with_grace())
        with suppress(OutOfTime, TooLarge):
            return all(self._gap(goal, scope, self._usable(goal, scope), tick) is None for goal in self.goals)
        return False

    def _clock_with_grace(self) -> Tick:
        return Budget(max(GRACE_SECONDS, self.budget.remaining)).tick

    def visit(self, scope: Scope, stage: int) -> Rows | None:
        """A class of the scope, if one turns up with no box taken beyond this stage."""
        return next(filter(None, (self._pursue(goal, scope, stage) for goal in self.goals)), None)

    def scout(self, scope: Scope, stage: int) -> Rows | None:
        """The same, but it searches only the narrow parts of the scope in which a class is easy to find."""
        return next(filter(None, (self._pursue(goal, scope, stage, {Use.TO_FIND}) for goal in self.goals)), None)

    def _pursue(self, goal: Claim, scope: Scope, stage: int, uses: Collection[Use] = frozenset(Use)) -> Rows | None:
        waiting: list[Box] = []
        while (values := self._gap(goal, scope, self._usable(goal, scope), self.budget.tick, waiting)) is not None:
            if not goal.holds(values) or any(is_too_large(*value) for value in values.items()):
                self.obstacle = self.obstacle or "the claim leaves ever larger values to try"
                break
            box, refuted_before = self._box_around(goal, values, scope), len(self._refuted)
            turn = max(0, stage - min(len(waiting), MOST_SETBACK))
            if rows := self._try_ways(goal, box, searched_part(goal, scope, self.defined), turn, uses):
                return rows
            if len(self._refuted) == refuted_before:
                waiting.append(box)
                if scope.extent.concepts == math.inf or len(waiting) > MAX_WAITING:  # there may be no end of boxes
                    break
        return None

    def _box_around(self, goal: Claim, values: dict[str, int], scope: Scope) -> Box:
        _, classes = values_within(goal, scope, (), self.defined)
        if (key := (goal, classes, *values.items())) not in self._boxes:
            wide = box_around(goal, values, classes, self.defined, self.budget.tick)
            self._boxes[key] = wide._replace(lower=self._lower_implied(values, wide.lower))
            require_labels_searched(self._boxes[key], self.labels)
        return self._boxes[key]

    def _lower_implied(self, values: dict[str, int], lower: dict[str, int]) -> dict[str, int]:
        """The bounds, raised where a user's own dimension may have its value and yet no witness of the bound's size."""
        own = (measure for measure in self.defined if measure.name in lower)
        return lower | {m.name: self._nestings.least_implied(m, values[m.name], lower[m.name]) for m in own}

    def _try_ways(self, goal: Claim, box: Box, scope: Scope, stage: int, uses: Collection[Use]) -> Rows | None:
        """Ends with a class, or when a table of witnesses is refuted, or when every way has had its turn."""
        if self._holds_trivial_class(goal, box, scope):
            return [[0]]
        tried: dict[int | None, list[Work]] = defaultdict(list)  # by the number of points, if the way fixes it
        settled = set[int | None]()
        for way in ways_for(box, scope, stage):
            is_implied = self._lower_implied(box.lower, way.box.lower) == way.box.lower
            if way.use not in uses or way.points in settled or not is_implied:
                continue
            work = self._advanced(way)
            if work.refuted and way.use is not Use.TO_FIND:
                self._keep(work)
                if way.points is None:
                    return None
                settled.add(way.points)
            elif rows := self._harvest(work, way, goal, scope):
                return rows
            elif way.stage >= stage or way.use is not Use.TO_REFUTE:
                tried[way.points].append(work)
        left_open = [work for points, works in tried.items() if points not in settled for work in works]
        self.obstacle = self.obstacle or next(filter(None, (work.too_large for work in reversed(left_open))), None)
        if not all(work.finished for work in left_open) or (not stage and self._has_later_way(box, scope)):
            self.postponed.add(repr((box, scope)))
        return None

    def _holds_trivial_class(self, goal: Claim, box: Box, scope: Scope) -> bool:
        if box.lower or scope.cyclic or scope.extends or not all(has_layout(n, self.defined) for n in box.upper):
            return False
        return not self.defined or plainly_meets([[0]], goal, self.defined, self.budget)

    def _harvest(self, work: Work, way: Way, goal: Claim, scope: Scope) -> Rows | None:
        """Work that gave no class for this goal is not asked again."""
        if way.use is Use.TO_REFUTE or not work.finished or (goal, scope, id(work)) in self._barren:
            return None
        rows = class_from(work, way, goal, scope, self.budget)
        if not rows:
            self._barren.add((goal, scope, id(work)))
            if work.rows and way.use is Use.SAME:
                self.obstacle = self.obstacle or "a class that was tried has a gap in its sizes, and so a larger value"
        return rows

    def _has_later_way(self, box: Box, scope: Scope) -> bool:
        return any(_key(way) not in self._works for way in ways_for(box, scope, 1))

    def _advanced(self, way: Way) -> Work:
        """The work on the way's box, taken as far as its stage."""
        if _key(way) not in self._works:
            self._works[_key(way)] = self._new_work(way)
        work = self._works[_key(way)]
        while not work.finished and work.stage <= way.stage:
            self.budget.report(f"looking for a {way.box.scope} that has {_bounds(way.box)}: stage {work.stage + 1}")
            work.advance(self.budget)
        return work

    def _new_work(self, way: Way) -> Work:
        if way.method == BY_ENUMERATION:
            return Enumeration(way.box, self.goals, self.budget)
        if way.method == BY_COLUMNS:
            return ColumnAttempt(way.box, self.certify, self.seed)
        return Attempt(way.box, self.certify and way.use is not Use.TO_FIND, self.seed, way.method)

    def _keep(self, refuted: Work) -> None:
        if refuted in self._refuted:
            return
        if self.certify and isinstance(refuted, Attempt | ColumnAttempt):
            self.budget.report(f"checking that no {refuted.box.scope} has {_bounds(refuted.box)}")
            self._check(_bounds(refuted.box), refuted.box.scope, [refuted], {}, self.budget)
        self._refuted.append(refuted)

    def _usable(self, goal: Claim, scope: Scope) -> list[Work]:
        part = searched_part(goal, scope, self.defined)
        return [work for work in self._refuted if work.box.scope.contains(part)]

    def _needed(self, goal: Claim, scope: Scope) -> list[Work]:
        """For an excluded scope. It does without an enumeration if it can."""
        needed, clock = self._usable(goal, scope), self._clock_with_grace()
        for work in sorted(needed, key=lambda work: not isinstance(work, Enumeration)):
            others = [other for other in needed if other is not work]
            with suppress(OutOfTime, TooLarge):
                if self._gap(goal, scope, others, at_most_steps(STEPS_TO_SPARE_A_BOX, clock)) is None:
                    needed = others
        return needed

    def absence(self, goal: Claim, scope: Scope) -> Absent:
        """For an excluded scope. Without `certify`, it has a claim only if that needs no refutation."""
        needed = self._needed(goal, scope)
        attempts = [work for work in needed if isinstance(work, Attempt | ColumnAttempt)]
        shapes, enumerated = self._shapes_used(attempts), len(attempts) < len(needed)
        if enumerated:  # it too uses the labels 0, 1, and so on
            shapes = {measure.name: {1: measure.shape(1), **shapes[measure.name]} for measure in self.defined}
        has_claim = not enumerated and (self.certify or not needed)
        boxes = [work.box for work in needed]
        claim = None
        if has_claim:
            claim = self._check(str(goal), scope, attempts, self._nestings.written(boxes, scope), Runner())
        statement = absence_in_words(goal, scope, shapes, boxes, self._nestings.of(boxes, scope))
        return Absent(statement, claim, enumerated, bool(scope.labels) and names_labels(shapes))

    def _check(
        self, goal: str, scope: Scope, attempts: list[Attempt | ColumnAttempt], sizes: dict[str, Any], runner: Runner
    ) -> dict[str, Any]:
        boxes = [attempt.evidence() for attempt in attempts]
        shapes = {name: list(map(write_shape, used.values())) for name, used in self._shapes_used(attempts).items()}
        claim = {
            "none": goal,
            "scope": written_scope(scope),
            **({"shapes": shapes} if shapes else {}),
            **({"sizes": sizes} if sizes else {}),
            "evidence": {"kind": "boxes", "encoding": ENCODING_VERSION, "boxes": boxes},
        }
        self._replayed.runner = recording(runner, lambda: claim)
        return checked_absence(claim, self._replayed)

    def _shapes_used(self, attempts: list[Attempt | ColumnAttempt]) -> GivenShapes:
        boxes, used = [attempt.box for attempt in attempts], {}
        for measure in self.defined:
            sizes = {size for box in boxes for size in sizes_in(box, measure.name)}
            used[measure.name] = {size: measure.shape(size) for size in sorted(sizes)}
        return used

    def _gap(
        self, goal: Claim, scope: Scope, refuted: list[Work], tick: Tick, waiting: Sequence[Box] = ()
    ) -> dict[str, int] | None:
        """Values of the goal's measures that nothing rules out yet."""
        boxes = [*(work.box for work in refuted), *waiting]
        names = dict.fromkeys(name for box in boxes for name in (*box.lower, *box.upper))
        nestings = self._nestings.of(boxes, scope)
        empty = [ruled_out(box, nestings) for box in boxes]
        gap = next(uncovered(goal, *values_within(goal, scope, names, self.defined), empty, tick), None)
        return None if gap is None else {name: gap[name][0] for name in goal.dimensions}


class Absent(NamedTuple):
    """That a scope has no class that meets a goal."""

    statement: str
    claim: dict[str, Any] | None  # as the checker accepted it
    enumerated: bool
    names_labels: bool  # then it speaks only of the classes whose labels are 0, 1, and so on


def _key(way: Way) -> str:
    return repr((way.box, way.method, way.use is Use.TO_FIND))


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
