"""Judges claims about one class, one after another."""

from __future__ import annotations

import math
from typing import Any

from .core.base import Rejected, Runner, brief, fields, kind_of, require, value_text
from .core.definition import Definition, Value, implies
from .core.table import Table
from .measures import listing_order, measure_of
from .measures.relations import implied_lower, implied_upper


class Facts:
    """The bounds proved so far. A relation may cite only these, so none can be circular."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.lower: dict[Definition, Value] = {}
        self.upper: dict[Definition, Value] = {}
        self.horizons: dict[Definition, int] = {}  # of the tightest upper bound on each defined dimension
        self._single_sizes: list[str] = []  # refutations of one size of a defined dimension, which bound nothing

    def admit(self, claim: dict[str, Any], runner: Runner) -> str:
        """Checks the claim, records it, and returns it in words."""
        measure = measure_of(self.table, claim)
        relation, evidence = claim["relation"], claim["evidence"]
        require(relation in (">=", "<="), f"the relation must be >= or <=, not {brief(relation)}")
        bound = measure.read_bound(claim["bound"])
        may_cite = measure.is_built_in if relation == "<=" else measure.takes_lower_relations
        if kind_of(evidence) == "relation" and may_cite:
            self._check_relation(measure, relation, bound, evidence)
        elif relation == measure.witness_side:
            size = measure.witnessed(self.table, evidence, runner.tick)
            require(implies(relation, size, bound), f"the witness has size {value_text(size)}, not {value_text(bound)}")
        else:
            measure.refute(self.table, bound, evidence, runner)
        return self.record(measure, claim)

    def record(self, measure: Definition, claim: dict[str, Any]) -> str:
        """For a claim whose evidence has been accepted. Returns it in words."""
        relation, bound, scope = claim["relation"], measure.read_bound(claim["bound"]), measure.qualifier(self.table)
        if relation == "<=" and "shape" in claim:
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
            self.lower[measure] = max(bound, self.lower.get(measure, 0))
        else:
            self.upper[measure] = min(bound, self.upper.get(measure, math.inf))
        if measure in self.horizons and self.lower.get(measure, 0) > self.upper[measure]:
            raise Rejected(f"{measure.name} has a witness beyond the horizon of its upper bound")
        return f"{measure.name} {relation} {value_text(bound)}{scope}"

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

    def _check_relation(self, measure: Definition, relation: str, bound: Value, evidence: Any) -> None:
        source = fields(evidence, "the evidence", ["kind", "from"])["from"]
        proved = _by_name(self.upper if relation == "<=" else self.lower)
        require(
            isinstance(source, str) and source in proved,
            f"no bound on {brief(source)} that a relation may cite is proved",
        )
        implied_by = implied_upper if relation == "<=" else implied_lower
        implied = implied_by(measure.name, source, proved[source], self.table.domain, **measure.arguments)
        follows = implied is not None and implies(relation, implied, bound)
        require(follows, f"the bound on {source} does not give this bound")

    def bounds(self, measure: Definition) -> tuple[Value, Value]:
        """What counting, the proved bounds and the relations say about a measure."""
        measure.require_defined(self.table)
        name, classes = measure.name, self.table.domain
        low, high = measure.counting_bounds(self.table)
        low, high = max(low, self.lower.get(measure, 0)), min(high, self.upper.get(measure, math.inf))
        if measure.parameters:
            return low, high
        for other, bound in _by_name(self.upper).items():
            implied = implied_upper(name, other, bound, classes)
            if implied is not None:
                high = min(high, implied)
        for other, reached in _by_name(self.lower).items():
            low = max(low, implied_lower(name, other, reached, classes))
        return low, high


def bounds_in_words(name: str, low: Value, high: Value) -> str:
    if high == math.inf:
        return f"{name} >= {value_text(low)}"
    if low == high:
        return f"{name} = {value_text(low)}"
    return f"{value_text(low)} <= {name} <= {value_text(high)}" if low else f"{name} <= {value_text(high)}"


def _among_sizes(horizon: int) -> str:
    return f", among sizes up to {horizon}"


def _by_name(bounds: dict[Definition, int]) -> dict[str, int]:
    """Those of the bounds that a name alone identifies. A restricted or a defined one implies nothing about others."""
    related = (measure for measure in bounds if measure.is_built_in and not measure.parameters)
    return {measure.name: bounds[measure] for measure in related}
