"""Where a bound on one of the nine dimensions comes from, before relations pass it on."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, NamedTuple

from ..checker.core.base import Runner
from ..checker.core.table import Table
from .layout import listed, one_a_line, wrapped
from .library import Proof
from .strategies import cited_states


class Argument(IntEnum):
    """In the order of what they cost Lean."""

    COUNTING_CONCEPTS = 0
    COUNTING_POINTS = 1
    STRATEGY = 2
    SEARCH = 3


class UpperSource(NamedTuple):
    name: str
    bound: int
    argument: Argument
    evidence: Any = None


class LowerSource(NamedTuple):
    name: str
    size: int
    witness: Any  # None for size 0


SEARCHES = {
    "VC": Proof("(N_by_search every_point (by {check})).by_relation VC_le_N", ("Search.Cubes", "Relations.VC_N")),
    "N": Proof("N_by_search every_point (by {check})", ("Search.Cubes",)),
    "DS": Proof("DS_by_search every_point (by {check})", ("Search.PseudoCubes",)),
    "G": Proof(
        "(N_by_search every_question (by {check})).by_relation HasG.loss_cube",
        ("Search.Cubes", "Search.LossPoints", "Forms.LossCube"),
    ),
    "D": Proof("D_by_search every_point (by {check})", ("Search.Levels",)),
    "B": Proof("B_by_search every_point (by {check})", ("Search.Levels",)),
    "L": Proof("L_by_search every_point (by {check})", ("Search.Trees",)),
    "SG": Proof("L_by_search every_question (by {check})", ("Search.Trees", "Search.LossPoints")),
    "NT": Proof("NT_by_search every_point (by {check})", ("Search.Chains",)),
}


def counting_sources(table: Table) -> list[UpperSource]:
    halvings, points = table.size.bit_length() - 1, len(table.essential)
    return [
        UpperSource("L", halvings, Argument.COUNTING_CONCEPTS),
        UpperSource("SG", halvings, Argument.COUNTING_CONCEPTS),
        UpperSource("NT", table.size - 1, Argument.COUNTING_CONCEPTS),
        UpperSource("SG", points, Argument.COUNTING_POINTS),
        UpperSource("NT", points, Argument.COUNTING_POINTS),
    ]


def upper_proof(source: UpperSource, table: Table, runner: Runner) -> Proof:
    is_chain = source.name == "NT"
    if source.argument is Argument.COUNTING_CONCEPTS:
        module = "Counting.ChainConcepts" if is_chain else "Counting.Halving"
        return Proof(f"{source.name}_by_concepts (by {{check}})", (module,))
    if source.argument is Argument.COUNTING_POINTS:
        module = "Counting.ChainPoints" if is_chain else "Counting.TreePoints"
        return Proof(f"{source.name}_by_points {wrapped(table.essential)} (by {{check}})", (module,))
    if source.argument is Argument.STRATEGY:
        return _by_strategy(source, table, runner)
    return SEARCHES[source.name]


def _by_strategy(source: UpperSource, table: Table, runner: Runner) -> Proof:
    states = cited_states(table, source.name, source.bound, source.evidence, runner)
    name = f"{source.name}_strategy_{source.bound}"
    lines = one_a_line(f"⟨{state.mistakes}, {state.concepts:#x}, {listed(state.cites)}⟩" for state in states)
    spans, modules = ("every_question", ("Search.LossPoints",)) if source.name == "SG" else ("every_point", ())
    term = f"(L_by_strategy (k := {states[0].mistakes}) {spans} {name} (by {{check}})).weaken (by decide)"
    return Proof(term, ("Search.Strategy", *modules), (f"def {name} : List State := {lines}",))
