"""States and proves the theorems of the file: the bounds on each dimension, and then the claim that follows from them.

Each shape that they mention is shown first in words, and then in Lean.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from ..checker.claims.logic import Claim
from ..checker.core.definition import Definition, Domain
from ..checker.measures import registered_name
from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import shape_in_words
from ..measures.names import catalogue
from ..runtime.budget import Budget
from . import shapes
from .arithmetic import Ranges, claim_in_lean, is_unbounded, own_ranges, supporting_chains
from .dimensions import Chain, bound_along, is_number, lean_name, object_along, takes_log, value_of
from .library import Proof
from .lower_bounds import WitnessWriter, empty_witness
from .notation import WIDTH, Numbering, comment, paragraph
from .shapes import shape_literal
from .supply import Range, ShapeClaim, Supply, refuse
from .upper_bounds import UpperSource, upper_proof

MOST_CONDITIONS_IN_WORDS = 20
HOW_TO_READ = (
    "A dimension X that is given by shapes is the largest size whose shape occurs. The claim says which shapes occur "
    "and which do not, and X' is any number within those bounds. It says nothing of a size that it does not list. "
    "For a built-in dimension one absent size is listed, since by its definition each witness holds one of every "
    "smaller size; that is not proved here."
)


def shape_name(name: str, size: int) -> str:
    return f"shape_{lean_name(name)}_{size}"


def shape_in_lean(claim: ShapeClaim, numbering: Numbering) -> str:
    measure, size, _ = claim
    shape = measure.shape(size)
    lines = [paragraph(_meaning(measure))]
    if len(shape.conditions) <= MOST_CONDITIONS_IN_WORDS:
        lines += map(comment, shape_in_words(measure.name, shape))
    return "\n".join([*lines, f"def {shape_name(measure.name, size)} : Shape := {shape_literal(shape, numbering)}"])


def _meaning(measure: Definition) -> str:
    if isinstance(measure, DefinedDimension):
        return f"{measure.name} is not built into tlverify: its shapes define it."
    listing = next(entry for entry in catalogue() if entry.name == registered_name(measure.name))
    return f"{listing.name}, {listing.title}: {listing.definition}"


class Theorem(NamedTuple):
    name: str
    statement: str
    proof: Proof


def modules_of(*chains: Chain) -> tuple[str, ...]:
    return tuple(link.module for chain in chains for link in chain)


class Bounds:
    """The route to each bound that a claim needs, and the theorems that follow those routes.

    The routes are chosen before any theorem is written, because some of them need the labels to be numbered 0 and 1.
    """

    def __init__(self, supply: Supply, ranges: Ranges) -> None:
        self.table, self.ranges = supply.table, ranges
        self.lower = {name: supply.lower_route(name, ranges[name].low) for name in ranges if is_number(name)}
        self.upper: dict[str, tuple[UpperSource, Chain]] = {}
        for name in reversed(self.lower):  # a bound on a larger dimension may serve the smaller ones
            proved = [source for source, _ in self.upper.values()]
            self.upper[name] = supply.upper_route(name, int(ranges[name].high), proved)
        self.occurring: list[ShapeClaim] = []
        self.absent: list[ShapeClaim] = []
        for name in (name for name in ranges if not is_number(name)):
            if ranges[name].low and (witnessed := supply.occurring(name)):
                self.occurring.append(witnessed)
            if ranges[name].high < math.inf:
                self.absent += supply.absent(name, int(ranges[name].high))

    def numbering(self, further_chains: list[Chain]) -> Numbering:
        """A numbering of the labels that suits every route, and the `further_chains` that the conclusion uses."""
        routes = [*self.lower.values(), *self.upper.values()]
        links = [link for chain in [*further_chains, *(chain for _, chain in routes)] for link in chain]
        bits = "VC" in self.ranges or any(link.needs_bits or link.small == "VC" for link in links)
        labels = [label for claim in self.shapes for label in claim.measure.shape(claim.size).labels]
        values = [label.value for label in labels if label.value is not None]
        numbering = Numbering(self.table, values, bits)
        if values and numbering.by_point:
            what = "a shape that names labels beside a proof that must rename the two labels of each point to 0 and 1"
            refuse(what, "export the claim about the shape by itself")
        return numbering

    @property
    def shapes(self) -> list[ShapeClaim]:
        return sorted([*self.occurring, *self.absent], key=lambda claim: (claim.measure.name, claim.size))

    def theorems(self, numbering: Numbering, native: bool, runner: Budget) -> list[Theorem]:
        """The theorems for all the bounds. One that serves two dimensions is listed once."""
        theorems: dict[str, Theorem] = {}
        for name in self.lower:
            found = self._witness(name, numbering)
            theorems.setdefault(found.name, found)
            source = self.upper[name][0]
            bound = f"{lean_name(source.name)}_at_most_{source.bound}"
            if bound not in theorems:
                statement = f"AtMost (Has{value_of(source.name)}) {source.bound}"
                theorems[bound] = Theorem(bound, statement, upper_proof(source, self.table, runner))
            between = self._between(name, found.name, bound)
            theorems[between.name] = between
        return [*theorems.values(), *self._about_shapes(numbering, native)]

    def _witness(self, name: str, numbering: Numbering) -> Theorem:
        source = self.lower[name][0]
        proof = WitnessWriter(numbering).proof(source.name, source.witness or empty_witness(numbering))
        statement = f"Has{value_of(source.name)} {source.size}"
        return Theorem(f"{lean_name(source.name)}_reaches_{source.size}", statement, proof)

    def _between(self, name: str, witness: str, bound: str) -> Theorem:
        (low, high), rising, falling = self.ranges[name], self.lower[name][1], self.upper[name][1]
        term = f"⟨{object_along(rising, witness)}, {bound_along(falling, bound)}\n    |>.weaken (by decide +kernel)⟩"
        modules = ("Largest", *modules_of(rising, falling))
        statement = f"Between (Has{value_of(name)}) {low} {high}"
        return Theorem(f"{lean_name(name)}_between", statement, Proof(term, modules))

    def _about_shapes(self, numbering: Numbering, native: bool) -> list[Theorem]:
        theorems = []
        for measure, size, witness in self.occurring:
            name = shape_name(measure.name, size)
            proof = shapes.occurrence(name, measure, size, witness, numbering)
            theorems.append(Theorem(f"{name}_occurs", f"Occurs C {name}", proof))
        for measure, size, evidence in self.absent:
            name = shape_name(measure.name, size)
            if evidence is not None and evidence["kind"] == "homomorphism":
                smaller = f"{shape_name(measure.name, size - 1)}_is_absent"
                proof = shapes.by_homomorphism(smaller, measure.shape(size - 1), measure.shape(size), evidence)
            else:
                proof = shapes.absence(name, measure, size, evidence, numbering, native)
            theorems.append(Theorem(f"{name}_is_absent", f"¬ Occurs C {name}", proof))
        return theorems


class Conjunct(NamedTuple):
    """One of the statements that the last theorem joins."""

    statement: str
    proof: Proof


def joined(parts: list[Conjunct]) -> list[Theorem]:
    """A theorem for each part, and last `main`, which states them all."""
    if len(parts) == 1:
        return [Theorem("main", *parts[0])]
    steps = [Theorem(f"part_{i}", *part) for i, part in enumerate(parts, 1)]
    statements = [f"({part.statement})" if part.statement.startswith("∀") else part.statement for part in parts]
    conjunction = (" ∧ " if sum(map(len, statements)) + 3 * len(statements) < WIDTH else " ∧\n    ").join(statements)
    return [*steps, Theorem("main", conjunction, Proof(f"⟨{', '.join(step.name for step in steps)}⟩"))]


class Conclusion:
    """The claim as Lean states it, and its proof from the bounds.

    A dimension that is defined by shapes has no numeric value in Lean. For such a one the statement says which sizes
    occur and which do not.
    """

    def __init__(self, claim: Claim, ranges: Ranges, bounds: Bounds, classes: Domain) -> None:
        self.chains: list[Chain] = []
        parts = [part for name in ranges for part in _shape_parts(name, bounds)]
        for asked in dict.fromkeys(claim.conjuncts):
            own = own_ranges(asked, ranges)
            if not _restates_shapes(asked, own):
                chains = supporting_chains(asked, ranges, classes) or []
                proof = Proof(_arithmetic(asked, own, chains), modules_of(*chains))
                parts.append(Conjunct(_statement(asked, own), proof))
                self.chains += chains
        self.parts = parts


def _shape_parts(name: str, bounds: Bounds) -> list[Conjunct]:
    occurring = [shape_name(name, claim.size) for claim in bounds.occurring if claim.measure.name == name]
    absent = [shape_name(name, claim.size) for claim in bounds.absent if claim.measure.name == name]
    return [
        *(Conjunct(f"Occurs C {shape}", Proof(f"{shape}_occurs")) for shape in occurring),
        *(Conjunct(f"¬ Occurs C {shape}", Proof(f"{shape}_is_absent")) for shape in absent),
    ]


def _restates_shapes(asked: Claim, ranges: Ranges) -> bool:
    """Whether this part of the claim only repeats which shapes occur, and so needs no statement of its own.

    By definition X >= k says that the shape of size k occurs, and X <= k that the larger ones do not.
    """
    (name, relation, number), *others = asked.leaves
    if others or name not in ranges or is_number(name) or not isinstance(number, int):
        return False
    low, high = ranges[name]
    restating = {">=": 0 < low == number, ">": low == number + 1, "<=": high == number, "<": high == number - 1}
    return restating.get(relation, relation == "=")


def variable_of(name: str) -> str:
    """The variable for a dimension's value, such as STAR'. The prime avoids a clash with any keyword or definition."""
    return f"{lean_name(name)}'"


def _for_all(name: str, bounds: Range) -> str:
    variable = variable_of(name)
    upper = f"{variable} ≤ {bounds.high} → " if bounds.high < math.inf else ""
    return f"∀ {variable} : Nat, {upper}{bounds.low} ≤ {variable} → "


def _statement(asked: Claim, ranges: Ranges) -> str:
    values = {name: value_of(name) if is_number(name) else variable_of(name) for name in ranges}
    shapes = "".join(_for_all(name, bounds) for name, bounds in ranges.items() if not is_number(name))
    return shapes + claim_in_lean(asked, values)


def _arithmetic(asked: Claim, ranges: Ranges, chains: list[Chain]) -> str:
    """A proof that tries every value within the proved bounds, or uses `omega` if one is infinite."""
    numbers, shapes = ([name for name in ranges if is_number(name) == side] for side in (True, False))
    general = "".join(
        [
            *(_for_all(name, ranges[name]) for name in numbers),
            *(f"{relation_statement(chain)} → " for chain in chains),
            *(_for_all(name, ranges[name]) for name in shapes),
            claim_in_lean(asked, {name: variable_of(name) for name in ranges}),
        ]
    )
    arguments = [f"_ {name}_between.upper {name}_between.lower" for name in map(lean_name, numbers)]
    arguments += [f"({relation_proof(chain)})" for chain in chains]
    tactic = "intros; omega" if is_unbounded(ranges) else "decide +kernel"
    return f"have arithmetic : {general} := by\n    {tactic}\n  arithmetic {' '.join(arguments)}".rstrip()


def relation_proof(chain: Chain) -> str:
    """Proves the relation between the values of the chain's two ends, from the theorems that both exist."""
    attained = object_along(chain, f"{lean_name(chain[0].small)}_between.attained")
    return f"{lean_name(chain[-1].large)}_between.le_largest ({attained})"


def relation_statement(chain: Chain) -> str:
    small = variable_of(chain[0].small)
    return f"{f'Nat.log2 ({small} + 1)' if takes_log(chain) else small} ≤ {variable_of(chain[-1].large)}"
