"""Judges claims about one class, one after another."""

from __future__ import annotations

import math
from typing import Any

from .core.base import Rejected, Runner, brief, fields, integer, kind_of, require
from .core.definition import Definition, implies
from .core.table import Table
from .measures import listing_order, measure_of
from .measures.relations import implied_lower, implied_upper


class Facts:
    """The bounds proved so far. A relation may cite only these, so none can be circular."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.lower: dict[Definition, int] = {}
        self.upper: dict[Definition, int] = {}
        self.horizons: dict[Definition, int] = {}  # of the tightest upper bound on each defined dimension
        self._single_sizes: list[str] = []  # refutations of one size of a defined dimension, which bound nothing

    def admit(self, claim: dict[str, Any], runner: Runner) -> str:
        """Checks the claim, records it, and returns it in words."""
        measure = measure_of(self.table, claim)
        relation, evidence = claim["relation"], claim["evidence"]
        require(relation in (">=", "<="), f"the relation must be >= or <=, not {brief(relation)}")
        bound = integer(claim["bound"], "the bound")
        if relation == "<=" and kind_of(evidence) == "relation" and measure.is_built_in:
            self._check_relation(measure, bound, evidence)
        elif relation == measure.witness_side:
            size = measure.witnessed(self.table, evidence, runner.tick)
            require(implies(relation, size, bound), f"the witness has size {size}, not {bound}")
        else:
            measure.refute(self.table, bound, evidence, runner)
        return self.record(measure, claim)

    def record(self, measure: Definition, claim: dict[str, Any]) -> str:
        """For a claim whose evidence has been accepted. Returns it in words."""
        relation, bound, scope = claim["relation"], claim["bound"], measure.qualifier(self.table)
        if relation == "<=" and not measure.is_built_in:
            from .measures.defined import horizon_of

            horizon = horizon_of(claim)
            if horizon is None:
                self.lower.setdefault(measure, 0)
                self._single_sizes.append(f"{measure.name} has no witness of size {bound + 1}; a larger may exist")
                return self._single_sizes[-1]
            if bound < self.upper.get(measure, math.inf):
                self.horizons[measure] = horizon
            scope = _among_sizes(horizon)
        if relation == ">=":
            self.lower[measure] = max(bound, self.lower.get(measure, bound))
        else:
            self.upper[measure] = min(bound, self.upper.get(measure, bound))
        if measure in self.horizons and self.lower.get(measure, 0) > self.upper[measure]:
            raise Rejected(f"{measure.name} has a witness beyond the horizon of its upper bound")
        return f"{measure.name} {relation} {bound}{scope}"

    @property
    def measures(self) -> list[Definition]:
        """Those that have a proved bound, in the order of every listing."""
        return sorted({**self.lower, **self.upper}, key=lambda measure: listing_order(measure.name))

    def in_words(self) -> list[str]:
        """A line for each measure, with its tightest bounds."""
        bounds = [
            bounds_in_words(measure.name, self.lower.get(measure, 0), self.upper.get(measure, math.inf))
            + (_among_sizes(self.horizons[measure]) if measure in self.horizons else measure.qualifier(self.table))
            for measure in self.measures
        ]
        return bounds + self._single_sizes

    def _check_relation(self, measure: Definition, bound: int, evidence: Any) -> None:
        source = fields(evidence, "the evidence", ["kind", "from"])["from"]
        proved = _by_name(self.upper)
        require(
            isinstance(source, str) and source in proved,
            f"no bound on {brief(source)} that a relation may cite is proved",
        )
        implied = implied_upper(measure.name, source, proved[source], self.table.domain, **measure.arguments)
        require(implied is not None and implied <= bound, f"the bound on {source} does not give this bound")

    def bounds(self, measure: Definition) -> tuple[int, int]:
        """What counting, the proved bounds and the relations say about a measure."""
        measure.require_defined(self.table)
        name, classes = measure.name, self.table.domain
        low, high = measure.counting_bounds(self.table)
        low, high = max(low, self.lower.get(measure, low)), min(high, self.upper.get(measure, high))
        if measure.parameters:
            return low, high
        for other, bound in _by_name(self.upper).items():
            implied = implied_upper(name, other, bound, classes)
            if implied is not None:
                high = min(high, implied)
        for other, reached in _by_name(self.lower).items():
            low = max(low, implied_lower(name, other, reached, classes))
        return low, high


def bounds_in_words(name: str, low: int, high: float) -> str:
    if low == high:
        return f"{name} = {low}"
    if high == math.inf:
        return f"{name} >= {low}"
    return f"{low} <= {name} <= {high}" if low else f"{name} <= {high}"


def _among_sizes(horizon: int) -> str:
    return f", among sizes up to {horizon}"


def _by_name(bounds: dict[Definition, int]) -> dict[str, int]:
    """Those of the bounds that a name alone identifies. A restricted or a defined one implies nothing about others."""
    related = (measure for measure in bounds if measure.is_built_in and not measure.parameters)
    return {measure.name: bounds[measure] for measure in related}
