"""Judges one claim about a dimension of a class."""

from __future__ import annotations

from typing import Any

from . import encodings
from .cases import check_cases
from .core.base import Rejected, Runner, Unreadable, array, brief, fields, integer, kind_of, require
from .core.table import Table
from .lrat import check_refutation
from .strategy import check_strategy
from .theorems import DIMENSIONS, Measure, counting_bound, implied_upper
from .witnesses import witness_size

RESTRICTIONS = {"B_T": "depth", "B_seq": "sequence", "D_seq": "sequence"}


def measure_of(table: Table, claim: dict[str, Any]) -> Measure:
    name = claim.get("dimension")
    if not isinstance(name, str) or name not in (*DIMENSIONS, *RESTRICTIONS):
        raise Rejected(f"{brief(name)} is not a known dimension")
    restriction = [RESTRICTIONS[name]] if name in RESTRICTIONS else []
    fields(claim, "the claim", ["dimension", "relation", "bound", "evidence", *restriction])
    require(name != "VC" or table.binary, "VC is defined only where each point has at most two labels")
    depth = integer(claim["depth"], "the depth") if "depth" in claim else None
    sequence = tuple(map(table.point, array(claim["sequence"], "the sequence"))) if "sequence" in claim else None
    return Measure(name.split("_")[0], depth, sequence)


def formula_of(table: Table, claim: dict[str, Any], runner: Runner) -> list[list[int]]:
    """The clauses that an upper bound's refutation must refute, built from the class and the claim alone."""
    version = integer(
        fields(claim["evidence"], "the evidence", ["kind", "encoding", "cases"])["encoding"], "encoding", 1
    )
    if version != encodings.VERSION:
        raise Unreadable(f"the refutation uses encoding version {version}; check it with a newer tlverify")
    return encodings.encode(table, measure_of(table, claim), claim["bound"] + 1, runner.tick).cnf()


class Facts:
    """The bounds proved so far for one class. A relation may cite only these, so none can be circular."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.lower: dict[Measure, int] = {}
        self.upper: dict[Measure, int] = {}

    def admit(self, claim: dict[str, Any], runner: Runner) -> str:
        """Checks the claim, records it, and returns it in words."""
        measure = measure_of(self.table, claim)
        bound, relation = integer(claim["bound"], "the bound"), claim["relation"]
        require(relation in (">=", "<="), f"the relation must be >= or <=, not {brief(relation)}")
        if relation == ">=":
            size = witness_size(self.table, measure, claim["evidence"])
            require(size >= bound, f"the witness has size {size}, not {bound}")
            self.lower[measure] = max(bound, self.lower.get(measure, 0))
        else:
            self._check_upper(measure, bound, claim, runner)
            self.upper[measure] = min(bound, self.upper.get(measure, bound))
        restriction = f" at depth {measure.depth}" if measure.depth is not None else ""
        if measure.sequence is not None:
            restriction = f" on the sequence {[self.table.points[x] for x in measure.sequence]}"
        return f"{measure.name} {relation} {bound}{restriction}"

    def _check_upper(self, measure: Measure, bound: int, claim: dict[str, Any], runner: Runner) -> None:
        table, evidence = self.table, claim["evidence"]
        kind, counted = kind_of(evidence), counting_bound(table, measure)
        if kind == "counting":
            fields(evidence, "the evidence", ["kind"])
            require(counted <= bound, f"counting gives only the bound {counted}")
        elif kind == "relation":
            source = fields(evidence, "the evidence", ["kind", "from"])["from"]
            require(source in DIMENSIONS and Measure(source) in self.upper, f"no bound on {brief(source)} is proved")
            implied = implied_upper(measure.dimension, source, self.upper[Measure(source)], table.binary, measure.depth)
            require(implied is not None and implied <= bound, f"the bound on {source} does not give this bound")
        elif bound >= counted:
            raise Rejected("a bound that counting gives must cite counting")  # which also keeps 2^bound small
        elif kind == "strategy" and measure.dimension in ("L", "SG"):
            check_strategy(table, measure.dimension == "SG", bound, evidence, runner)
        elif kind == "cases":
            check_cases(table, measure, bound, evidence, runner)
        elif kind == "lrat":
            check_refutation(formula_of(table, claim, runner), evidence["cases"], runner)
        else:
            raise Rejected(f"{brief(kind)} is not a kind of evidence for an upper bound on {measure.name}")

    def bounds(self) -> dict[str, tuple[int, int]]:
        """For each unrestricted dimension, what the proved bounds say with the help of the theorems."""
        found = {}
        for name in DIMENSIONS:
            low, high = 0, counting_bound(self.table, Measure(name))
            for other in DIMENSIONS:
                if Measure(other) in self.upper:
                    implied = implied_upper(name, other, self.upper[Measure(other)], self.table.binary)
                    high = high if implied is None else min(high, implied)
                reached = self.lower.get(Measure(other), 0)
                while (implied := implied_upper(other, name, low, self.table.binary)) is not None and implied < reached:
                    low += 1
            found[name] = low, high
        return found
