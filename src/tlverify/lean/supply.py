"""The bounds that Lean can prove from a verified certificate, and the cheapest route to each.

A *route* is a source, such as a witness or a counting argument, and a chain of relations from the source's dimension to
the one that is wanted. A witness for D followed by D <= L is a route to a lower bound on L.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple, NoReturn

from ..checker.claims.names import has_parameters, measure_named, without_argument
from ..checker.core.base import Tick
from ..checker.core.definition import UNBOUNDED, Definition
from ..checker.core.table import Table
from ..checker.facts import Facts
from ..checker.measures import measure_of
from ..checker.measures.defined import DefinedDimension
from ..checker.measures.relations import implied_upper
from ..checker.measures.shaped import ShapedDimension
from ..checker.shapes.sizes import read_sizes
from ..runtime.errors import InputError
from .dimensions import (
    NINE,
    Chain,
    Link,
    bound_before,
    chain_between,
    horizon_of,
    is_number,
    proved_as,
    size_after,
)
from .upper_bounds import Argument, LowerSource, UpperSource, counting_sources, two_concepts_need_a_point

COVERED = (
    f"{' '.join(NINE)} DS@k B@k RTD mistakes(T), "
    "and the shapes: STAR ELUDER TH DVC N@k D@k L@k and dimensions of your own"
)


def name_with_horizon(measure: Definition) -> str:
    return f"B_T({measure.arguments['depth']})" if measure.name == "B_T" else measure.name


def refuse(what: str, cure: str = f"it covers {COVERED}; name a claim about those") -> NoReturn:
    raise InputError(f"the export to Lean does not cover {what}; {cure}")


class Range(NamedTuple):
    low: int
    high: float  # only a shape can be left with no bound


class ShapeClaim(NamedTuple):
    """That the shape of this size occurs, or that it does not."""

    measure: Definition
    size: int
    evidence: Any


class Supply:
    """What one certificate offers to the export: its witnesses, its upper bounds and its shapes."""

    def __init__(self, table: Table, claims: list[dict[str, Any]], tick: Tick) -> None:
        self.table, self.facts, self.tick = table, Facts(table), tick
        self._claims = [(measure_of(table, claim), claim) for claim in claims if "dimension" in claim]
        self._lower = [two_concepts_need_a_point(table)]
        self._upper: list[UpperSource] = []
        for measure, claim in self._claims:
            self.facts.record(measure, claim)
            if is_number(measure.name):
                self._add_source(measure, claim)

    def _add_source(self, measure: Definition, claim: dict[str, Any]) -> None:
        name, evidence, kind = name_with_horizon(measure), claim["evidence"], claim["evidence"]["kind"]
        if kind in ("counting", "relation"):
            return
        if claim["relation"] == ">=":
            self._lower.append(LowerSource(name, self._size_of(measure, claim), evidence))
        else:
            can_get_strategy = name in ("L", "SG") and kind == "cases" and claim["bound"] > 0
            is_replayed = can_get_strategy or kind in ("strategy", "teaching-plan")
            argument = Argument.REPLAY if is_replayed else Argument.SEARCH
            self._upper.append(UpperSource(name, claim["bound"], argument, evidence))

    def measure(self, name: str) -> Definition:
        """The definition of this name. Raises InputError if the export does not cover it."""
        if has_parameters(without_argument(name)) and not is_number(name):
            refuse(without_argument(name))
        measure = measure_named(self.table, name, [measure for measure, _ in self._claims])
        if not is_number(name) and not isinstance(measure, ShapedDimension):
            refuse(name)
        if (horizon_of(name) or not is_number(name)) and not self.table.columns:
            refuse(f"{name} of a class with no points", "add a point")
        return measure

    def tightest(self, name: str) -> Range:
        high = self.facts.bounds(self.measure(name))[1]
        if is_number(name):
            sizes = [size_after(chain, source.size) for source, chain in self._witnesses(name)]
            return Range(max(sizes, default=0), high)
        occurring = self.occurring(name)
        return Range(occurring.size if occurring else 0, math.inf if high == UNBOUNDED else high)

    def counted(self, name: str) -> int:
        """The upper bound that counting alone gives."""
        routes = self._bounds(name, counting_sources(self.table, name))
        return min(bound_before(chain, source.bound) for source, chain in routes)

    def lower_route(self, name: str, low: int) -> tuple[LowerSource, Chain]:
        if low == 0:
            return LowerSource(proved_as(name), 0, None), chain_between(proved_as(name), name, self.table.domain) or ()
        routes = [(source, chain) for source, chain in self._witnesses(name) if size_after(chain, source.size) == low]
        return min(routes, key=lambda route: len(route[1]))

    def upper_route(self, name: str, high: int, proved: list[UpperSource]) -> tuple[UpperSource, Chain]:
        """The cheapest route to `name` <= `high`.

        A source in `proved` is in the file already, and so costs nothing. If nothing else gives the bound, Lean
        searches.
        """
        search = UpperSource(proved_as(name), high, Argument.SEARCH)
        sources = [*proved, *counting_sources(self.table, name), *self._upper, search]
        routes = [route for route in self._bounds(name, sources) if bound_before(route[1], route[0].bound) <= high]

        def cost(route: tuple[UpperSource, Chain]) -> tuple[int, bool, int]:
            source, chain = route
            return 0 if source in proved else source.argument, source is search, len(chain)

        source, chain = min(routes, key=cost)
        if source.argument is Argument.SEARCH and source not in proved and horizon_of(name):
            return self._through_d(name, high, proved) or (source, chain)
        if source.argument is Argument.SEARCH and source not in proved:  # a larger witness is ruled out sooner
            source = source._replace(bound=max(source.bound, size_after(chain, high + 1) - 1))
        return source, chain

    def _through_d(self, name: str, high: int, proved: list[UpperSource]) -> tuple[UpperSource, Chain] | None:
        """A route by 2^(B_T) <= C(T, 0) + ... + C(T, D), if that gives the bound. D is far quicker to search."""
        most = int(self.facts.bounds(self.measure("D"))[1])
        implied = implied_upper("B_T", "D", most, self.table.domain, depth=int(horizon_of(name)))
        if implied is None or implied > high:
            return None
        source, chain = self.upper_route("D", most, proved)
        to_trees = chain_between(name, proved_as(name), self.table.domain) or ()
        return source, (*to_trees, Link(proved_as(name), "D", False), *chain)

    def _witnesses(self, name: str) -> list[tuple[LowerSource, Chain]]:
        routes = ((source, chain_between(source.name, name, self.table.domain)) for source in self._lower)
        return [(source, chain) for source, chain in routes if chain is not None]

    def _bounds(self, name: str, sources: list[UpperSource]) -> list[tuple[UpperSource, Chain]]:
        routes = ((source, chain_between(name, source.name, self.table.domain)) for source in sources)
        return [(source, chain) for source, chain in routes if chain is not None]

    def occurring(self, name: str) -> ShapeClaim | None:
        """The largest shape of this dimension that has a witness."""
        found = [
            ShapeClaim(measure, self._size_of(measure, claim), claim["evidence"])
            for measure, claim in self._claims
            if measure.name == name and claim["relation"] == ">="
        ]
        return max(found, key=lambda shape: shape.size, default=None)

    def _size_of(self, measure: Definition, claim: dict[str, Any]) -> int:
        """What the evidence for a lower bound shows. A witness may be larger than its claim says."""
        if isinstance(measure, DefinedDimension) or measure.witness_side != ">=":
            return int(claim["bound"])
        return measure.witnessed(self.table, claim["evidence"], self.tick)

    def absent(self, name: str, high: int) -> list[ShapeClaim]:
        """The shapes that must not occur for `name` <= `high` to hold.

        For a built-in dimension that is the next size alone. For a user's own it is every size up to the horizon.
        """
        for measure, claim in self._claims:
            if (measure.name, claim["relation"], claim["bound"]) != (name, "<=", high):
                continue
            if not isinstance(measure, DefinedDimension):
                return [ShapeClaim(measure, high + 1, claim["evidence"])]
            if claim["evidence"]["kind"] == "sizes":
                listed = read_sizes(claim["evidence"]["sizes"], self.tick)
                measure = DefinedDimension(name, {shape.size: shape for shape, _ in listed}.get)
                return [ShapeClaim(measure, shape.size, evidence) for shape, evidence in listed]
        return [ShapeClaim(self.measure(name), high + 1, None)]
