"""The claim as a statement in Lean, and its proof from the bounds."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..checker.claims import Claim, Comparison
from ..checker.core.definition import Domain
from .bounds import Bounds, Theorem, modules_of
from .dimensions import is_number, lean_name, value_of
from .layout import WIDTH
from .library import Proof
from .needs import Ranges, is_unbounded, own_ranges, supporting_chains
from .relations import Chain, object_along, takes_log
from .shape_text import shape_name
from .supply import Range
from .terms import comparison_in_lean


class Conjunct(NamedTuple):
    """One of the statements that the last theorem joins."""

    statement: str
    proof: str


class Conclusion:
    """The claim as Lean states it, and its proof from the bounds.

    A dimension that is defined by shapes has no numeric value in Lean. For such a one the statement says which sizes
    occur and which do not.
    """

    def __init__(self, claim: Claim, ranges: Ranges, bounds: Bounds, classes: Domain) -> None:
        self.chains: list[Chain] = []
        parts = [part for name in ranges for part in _shape_parts(name, bounds)]
        for comparison in dict.fromkeys(claim.comparisons):
            own = own_ranges(comparison, ranges)
            if not _restates_shapes(comparison, own):
                chains = supporting_chains(comparison, ranges, classes) or []
                parts.append(Conjunct(_statement(comparison, own), _arithmetic(comparison, own, chains)))
                self.chains += chains
        self.parts = parts

    @property
    def statement(self) -> str:
        if len(self.parts) == 1:
            return self.parts[0].statement
        statements = [
            f"({part.statement})" if part.statement.startswith("∀") else part.statement for part in self.parts
        ]
        return (" ∧ " if sum(map(len, statements)) + 3 * len(statements) < WIDTH else " ∧\n    ").join(statements)

    def theorems(self) -> list[Theorem]:
        """The last is `main`."""
        modules = tuple(module for chain in self.chains for module in modules_of(chain))
        if len(self.parts) == 1:
            return [Theorem("main", self.statement, Proof(self.parts[0].proof, modules))]
        steps = [Theorem(f"part_{i}", part.statement, Proof(part.proof)) for i, part in enumerate(self.parts, 1)]
        joined = Proof(f"⟨{', '.join(step.name for step in steps)}⟩", modules)
        return [*steps, Theorem("main", self.statement, joined)]


def _shape_parts(name: str, bounds: Bounds) -> list[Conjunct]:
    occurring = [shape_name(name, claim.size) for claim in bounds.occurring if claim.measure.name == name]
    absent = [shape_name(name, claim.size) for claim in bounds.absent if claim.measure.name == name]
    return [
        *(Conjunct(f"Occurs C {shape}", f"{shape}_occurs") for shape in occurring),
        *(Conjunct(f"¬ Occurs C {shape}", f"{shape}_is_absent") for shape in absent),
    ]


def _restates_shapes(comparison: Comparison, ranges: Ranges) -> bool:
    """Whether the comparison only repeats which shapes occur, and so needs no statement of its own.

    By definition X >= k says that the shape of size k occurs, and X <= k that the larger ones do not.
    """
    name, relation, number = comparison
    if name not in ranges or is_number(name) or not isinstance(number, int):
        return False
    low, high = ranges[name]
    restating = {">=": 0 < low == number, ">": low == number + 1, "<=": high == number, "<": high == number - 1}
    return restating.get(relation, relation == "=")


def _variable(name: str) -> str:
    """The variable for a dimension's value, such as STAR'. The prime avoids a clash with any keyword or definition."""
    return f"{lean_name(name)}'"


def _for_all(name: str, bounds: Range) -> str:
    variable = _variable(name)
    upper = f"{variable} ≤ {bounds.high} → " if bounds.high < math.inf else ""
    return f"∀ {variable} : Nat, {upper}{bounds.low} ≤ {variable} → "


def _statement(comparison: Comparison, ranges: Ranges) -> str:
    values = {name: value_of(name) if is_number(name) else _variable(name) for name in ranges}
    shapes = "".join(_for_all(name, bounds) for name, bounds in ranges.items() if not is_number(name))
    return shapes + comparison_in_lean(comparison, values)


def _arithmetic(comparison: Comparison, ranges: Ranges, chains: list[Chain]) -> str:
    """A proof of the comparison that tries every value within the proved bounds, or uses `omega` if one is infinite."""
    numbers, shapes = ([name for name in ranges if is_number(name) == side] for side in (True, False))
    general = "".join(
        [
            *(_for_all(name, ranges[name]) for name in numbers),
            *(f"{_relation(chain)} → " for chain in chains),
            *(_for_all(name, ranges[name]) for name in shapes),
            comparison_in_lean(comparison, {name: _variable(name) for name in ranges}),
        ]
    )
    arguments = [f"_ {name}_between.upper {name}_between.lower" for name in map(lean_name, numbers)]
    for chain in chains:
        attained = object_along(chain, f"{chain[0].small}_between.attained")
        arguments.append(f"({chain[-1].large}_between.le_largest ({attained}))")
    tactic = "intros; omega" if is_unbounded(ranges) else "decide +kernel"
    return f"have arithmetic : {general} := by\n    {tactic}\n  arithmetic {' '.join(arguments)}".rstrip()


def _relation(chain: Chain) -> str:
    small = _variable(chain[0].small)
    return f"{f'Nat.log2 ({small} + 1)' if takes_log(chain) else small} ≤ {_variable(chain[-1].large)}"
