"""The theorems that give each dimension of a claim its bounds."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..checker.core.base import Runner
from . import shapes
from .dimensions import is_number, lean_name, value_of
from .library import Proof
from .needs import Ranges
from .numbering import Numbering
from .relations import Chain, bound_along, object_along
from .shape_text import shape_name
from .sources import UpperSource, upper_proof
from .supply import ShapeClaim, Supply, refuse
from .witnesses import WitnessWriter, empty_witness


class Theorem(NamedTuple):
    name: str
    statement: str
    proof: Proof


def modules_of(chain: Chain) -> tuple[str, ...]:
    return tuple(link.module for link in chain)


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

    def theorems(self, numbering: Numbering, native: bool, runner: Runner) -> list[Theorem]:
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
        modules = ("Largest", *modules_of(rising), *modules_of(falling))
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
