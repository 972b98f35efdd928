"""The formula for few points: it is satisfiable if a class on exactly n points meets a subclaim.

It has a variable for each possible concept, and states each bound with a circuit.
Some measures, such as NCTD, have no circuit. For those, a refutation adds *lemmas*: see `LemmaClauses`.

Saved refutations depend on every clause and its position. The proofs are in encodings/few-points.md.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from math import gcd
from typing import Any

from ..core.base import Runner, Tick, TooLarge, array, brief, fields, integer, require
from ..core.definition import Definition, Domain, Reduction
from ..core.table import Table
from ..facts import Facts
from ..measures import listing_order
from ..measures.defined import DefinedDimension
from .circuits import require_all_hard, require_hard_subclass
from .disambiguation import PartialRows
from .lex_leader import state_lex_leader
from .measures import circuit_for
from .members import Gates, Members
from .scope import Scope
from .subclaims import Subclaim, domain_of
from .witnesses import exchange

MAX_POSSIBLE = 2**13
MAX_POINTS = 13
MAX_LABELS = 64

MAX_IMAGES = 5000
MAX_MOVED = 2_000_000  # concepts, in all the images of one lemma that are held at once


def is_stated(measure: Definition) -> bool:
    """Whether the formula itself enforces a bound on the measure. Otherwise a refutation must add lemmas."""
    return circuit_for(measure) is not None or measure.name == "concepts"


def is_supported(measure: Definition) -> bool:
    """Whether this method can handle a bound on the measure, in the formula or by lemmas."""
    return is_stated(measure) or (measure.grows_with_concepts and not measure.parameters)


def require_room(points: int, labels: int) -> None:
    if points > MAX_POINTS or labels > MAX_LABELS or labels**points > MAX_POSSIBLE:
        raise TooLarge(f"{points} points with {labels} labels have more than {MAX_POSSIBLE:,} possible concepts")


def labels_in_use(scope: Scope, measures: Iterable[Definition]) -> int:
    """How many labels the formula has.

    TH and its like tell a point of zeros from a point of ones, so they need two even if each point has only one.
    """
    return 2 if Domain.BITS in domain_of(scope, measures) else scope.labels or 0


def label_codes(extends: PartialRows, labels: int) -> list[dict[Hashable, int]]:
    """For each point, a map from the partial class's labels to the formula's, which are 0 to `labels` - 1.

    A point whose labels are all in that range keeps them. Any other has its labels numbered as they appear.
    """
    codes = []
    for column in zip(*extends):
        keys = [key for key in dict.fromkeys(column) if key is not None]
        require(len(keys) <= labels, f"the partial class has more than {labels} labels at a point")
        numbers = {number: number for number in range(labels)}
        stays = all(key in numbers for key in keys)
        codes.append({key: numbers[key] if stays else code for code, key in enumerate(keys)})
    return codes


class PossibleConcepts:
    """The formula, in `clauses`. The subclaim must fix the number of points, and its scope must limit the labels."""

    def __init__(self, subclaim: Subclaim, tick: Tick) -> None:
        points, labels = (
            subclaim.upper["points"],
            labels_in_use(subclaim.scope, map(subclaim.measure, (*subclaim.lower, *subclaim.upper))),
        )
        require_room(points, labels)
        self.subclaim, self.gates = subclaim, Gates(tick)
        self.members = Members(self.gates, points, labels, subclaim.scope.rotation)
        for name in sorted(subclaim.lower, key=listing_order):
            self._state_at_least(subclaim.measure(name), subclaim.lower[name])
        for name in sorted(subclaim.upper, key=listing_order):
            self._state_at_most(subclaim.measure(name), subclaim.upper[name])
        if subclaim.scope.concepts is not None:
            self._state_at_most(subclaim.measure("concepts"), subclaim.scope.concepts)
        if labels != subclaim.scope.labels:
            self._state_at_most(subclaim.measure("labels"), 1)
        if subclaim.scope.extends:
            self._state_extensions(subclaim.scope.extends)
        else:
            self._break_symmetries()
        self.clauses = self.gates.formula.cnf()
        self.named_variables = len(self.gates.formula.variables)

    def _state_at_least(self, measure: Definition, size: int) -> None:
        if measure.name == "concepts":
            self.gates.formula.at_least(self.members.literals, size)
        elif circuit := circuit_for(measure):
            self.gates.require(circuit(self.members, size))
        elif measure.name == "RTD" and self._holds_hard_subclass():
            require_all_hard(self.members, size)
        elif measure.name in ("RTD", "NCTD"):  # NCTD <= RTD
            require_hard_subclass(self.members, size)

    def _holds_hard_subclass(self) -> bool:
        """Whether the subclass that shows the lower bound on RTD also meets the subclaim, and can replace the class."""
        if self.subclaim.listed:  # it would stand for other classes than itself
            return False
        keeps_upper = all(self.subclaim.measure(name).grows_with_concepts for name in self.subclaim.upper)
        return keeps_upper and self.subclaim.lower.keys() == {"points", "RTD"} and not self.subclaim.scope.extends

    def _state_at_most(self, measure: Definition, bound: int) -> None:
        if measure.name == "concepts":
            self.gates.formula.at_most(self.members.literals, bound)
        elif circuit := circuit_for(measure):
            self.gates.require(-circuit(self.members, bound + 1))

    def _state_extensions(self, extends: PartialRows) -> None:
        members = self.members
        require(len(members.points) == len(extends[0]), "a disambiguation has as many points as the partial class")
        codes = label_codes(extends, members.labels)
        renames = any(key != code for at_point in codes for key, code in at_point.items())
        require(not renames or self._ignore(Reduction.LABEL_NAMES), "the labels must be 0, 1, and so on")
        for row in extends:
            given = [[members.parts[x][codes[x][key]]] for x, key in enumerate(row) if key is not None]
            self.gates.require(*map(members.some, members.cells(given)))

    def _ignore(self, reduction: Reduction) -> bool:
        """Whether this reduction, such as renaming the labels, leaves every bound of the subclaim unaffected."""
        sizes = [*self.subclaim.lower.items(), *((name, bound + 1) for name, bound in self.subclaim.upper.items())]
        return all(_ignores(self.subclaim.measure(name), size, reduction) for name, size in sizes)

    def _break_symmetries(self) -> None:
        members, literals = self.members, self.members.literals
        moves = point_moves(members, members.rotation) if self._ignore(Reduction.POINT_NAMES) else []
        moves += label_moves(members, members.rotation) if self._ignore(Reduction.LABEL_NAMES) else []
        for images in moves:
            state_lex_leader(self.gates.formula, self.gates.require, zip(literals, map(literals.__getitem__, images)))


def _ignores(measure: Definition, size: int, reduction: Reduction) -> bool:
    if isinstance(measure, DefinedDimension) and reduction is Reduction.LABEL_NAMES:
        return not measure.shape(size).has_values
    return reduction in measure.ignores


def point_moves(members: Members, keep_rotations: bool) -> list[list[int]]:
    """The permutations of the possible concepts that exchange two adjacent points.

    Those would not keep a class closed under rotation. With `keep_rotations`, point x goes to ux mod n for a unit u.
    """
    count = len(members.points)
    if keep_rotations:
        orders = [[x * unit % count for x in members.points] for unit in range(2, count) if gcd(unit, count) == 1]
    else:
        orders = _adjacent_exchanges(count)
    return [_numbers(members, ([row[x] for x in order] for row in members.rows)) for order in orders]


def label_moves(members: Members, keep_rotations: bool) -> list[list[int]]:
    """The permutations that exchange two adjacent labels at one point; with `keep_rotations`, at all points at once."""
    places = [members.points] if keep_rotations else [range(x, x + 1) for x in members.points]
    return [
        _numbers(members, ([renamed[y] if x in place else y for x, y in enumerate(row)] for row in members.rows))
        for place, renamed in product(places, _adjacent_exchanges(members.labels))
    ]


def _adjacent_exchanges(count: int) -> list[list[int]]:
    return [exchange(count, [i], [i + 1]) for i in range(count - 1)]


def _numbers(members: Members, rows: Iterable[Sequence[int]]) -> list[int]:
    return [members.number[tuple(row)] for row in rows]


class LemmaClauses:
    """Clauses for a measure that never falls when concepts are added.

    A lemma is a class with a certified value that breaks a bound.
    If the value is too large, that rules out every superclass. If it is too small, that rules out every subclass.
    """

    def __init__(self, formula: PossibleConcepts, tick: Tick) -> None:
        self.subclaim, self.members, self.tick = formula.subclaim, formula.members, tick

    def require_proved(self, lemma: Any) -> None:
        """Checks the lemma's claims as in an ordinary certificate. They must show that its class breaks the bound."""
        concepts, name = self._concepts(lemma), lemma["measure"]
        bounds = self.subclaim.upper if lemma["value"] == "too large" else self.subclaim.lower
        require(isinstance(name, str) and name in bounds, f"a lemma is about {brief(name)}, which has no such bound")
        measure = self.subclaim.measure(name)
        require(measure.grows_with_concepts, f"{name} may not grow with the concepts, so it takes no lemma")
        measure.require_ignored(Reduction.POINT_NAMES, Reduction.LABEL_NAMES, use="a lemma")
        facts, runner = Facts(Table.of_rows([list(self.members.rows[c]) for c in concepts])), _Clock(self.tick)
        for claim in array(lemma["claims"], "a lemma's claims"):
            is_built_in = isinstance(claim, dict) and claim.keys().isdisjoint(["shape", "game"])
            require(is_built_in, "a lemma's claim must be about a built-in measure")
            facts.admit(claim, runner)
        low, high = facts.bounds(measure)
        is_outside = low > bounds[name] if lemma["value"] == "too large" else high < bounds[name]
        require(is_outside, f"a lemma's claims do not show that {name} is {lemma['value']}")

    def against(self, lemma: Any) -> Iterator[list[int]]:
        """A clause for the lemma's class and for each of its images under symmetry, up to the number that it gives."""
        concepts, literals = self._concepts(lemma), self.members.literals
        for image in islice(self._images(concepts), integer(lemma["images"], "a lemma's images", 1, MAX_IMAGES)):
            if lemma["value"] == "too large":
                yield sorted({-literals[c] for c in image})
            else:
                yield sorted({literal for c, literal in enumerate(literals) if c not in image})

    def _concepts(self, lemma: Any) -> list[int]:
        fields(lemma, "a lemma", ["measure", "value", "concepts", "images", "claims"])
        require(lemma["value"] in ("too large", "too small"), "a lemma's value must be 'too large' or 'too small'")
        last = len(self.members.rows) - 1
        return [integer(c, "a concept of a lemma", 0, last) for c in array(lemma["concepts"], "a lemma's concepts")]

    @cached_property
    def _moves(self) -> list[list[int]]:
        return point_moves(self.members, keep_rotations=False) + label_moves(self.members, keep_rotations=False)

    def _images(self, concepts: list[int]) -> Iterator[frozenset[int]]:
        """The class, and then its images under permutations of the points and of the labels, breadth first."""
        found = [frozenset(concepts)]
        seen = set(found)
        for image in found:  # which grows as it is read
            self.tick()
            yield image
            for move in self._moves:
                moved = frozenset(map(move.__getitem__, image))
                if moved not in seen:
                    seen.add(moved)
                    found.append(moved)
            if len(found) * len(image) > MAX_MOVED:
                return


class _Clock(Runner):
    """A runner that checks in this process, and keeps the caller's time limit."""

    def __init__(self, tick: Tick) -> None:
        self._tick = tick

    def tick(self) -> None:
        self._tick()
