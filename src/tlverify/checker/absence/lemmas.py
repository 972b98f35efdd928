"""Lemmas for a measure that has no circuit but grows with the concepts. Proofs: encodings/few-points.md.

A class whose value is too large rules out every class that holds it, and one whose value is too small every part of it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from ..core.base import Runner, Tick, array, brief, fields, integer, require
from ..core.definition import Reduction
from ..core.table import Table
from ..facts import Facts
from .possible_concepts import PossibleConcepts, label_moves, point_moves

MAX_IMAGES = 5000
MAX_MOVED = 2_000_000  # concepts, in all the images of one lemma that are held at once


class LemmaClauses:
    def __init__(self, formula: PossibleConcepts, tick: Tick) -> None:
        self.box, self.members, self.tick = formula.box, formula.members, tick

    def require_proved(self, lemma: Any) -> None:
        """Its claims, which are those of an ordinary certificate, must put its class outside the box."""
        concepts, name = self._concepts(lemma), lemma["measure"]
        bounds = self.box.upper if lemma["value"] == "too large" else self.box.lower
        require(isinstance(name, str) and name in bounds, f"a lemma is about {brief(name)}, which has no such bound")
        measure = self.box.measure(name)
        require(measure.grows_with_concepts, f"{name} may not grow with the concepts, so it takes no lemma")
        measure.require_ignored(Reduction.POINT_NAMES, Reduction.LABEL_NAMES, use="a lemma")
        facts, runner = Facts(Table.of_rows([list(self.members.rows[c]) for c in concepts])), _Clock(self.tick)
        for claim in array(lemma["claims"], "a lemma's claims"):
            require(
                isinstance(claim, dict) and "shape" not in claim, "a lemma's claim must be about a built-in measure"
            )
            facts.admit(claim, runner)
        low, high = facts.bounds(measure)
        is_outside = low > bounds[name] if lemma["value"] == "too large" else high < bounds[name]
        require(is_outside, f"a lemma's claims do not show that {name} is {lemma['value']}")

    def against(self, lemma: Any) -> Iterator[list[int]]:
        """A clause for the lemma's class and for each of its first images."""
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
        """The class, then all that moving its points and renaming its labels make of it, breadth first."""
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
    def __init__(self, tick: Tick) -> None:
        self._tick = tick

    def tick(self) -> None:
        self._tick()
