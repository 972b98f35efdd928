"""What each dimension is, and how a bound on it is proved, in the words of the report."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..checker.theorems import at_most
from ..model.wording import counted, describe_proof
from ..tables import Table

# Each dimension's name, and the object of size d whose largest size it is.
DEFINITIONS = {
    "VC": ("Vapnik–Chervonenkis dimension", "d points on which every pattern of labels occurs"),
    "N": (
        "Natarajan dimension",
        "d points and labellings f and g that differ on each, such that every way to choose between f and g point "
        "by point occurs",
    ),
    "DS": (
        "Daniely–Shalev-Shwartz dimension",
        "d points and some patterns that occur on them, each of which has, for every point, another that differs "
        "from it there alone",
    ),
    "G": (
        "Graph dimension",
        "d points and a labelling f of them, such that for every subset some concept agrees with f on exactly that "
        "subset",
    ),
    "D": (
        "Level-constrained Littlestone dimension",
        "a complete binary tree of depth d with one point a level and different labels on each node's edges, every "
        "path of which agrees with a concept",
    ),
    "B": (
        "Level-constrained branching dimension",
        "a complete binary tree with one point a level, every path of which agrees with a concept and passes at "
        "least d nodes whose edges have different labels",
    ),
    "L": (
        "Littlestone dimension",
        "a complete binary tree of depth d with a point at each node and different labels on its edges, every path "
        "of which agrees with a concept",
    ),
    "SG": (
        "Sequential Graph dimension",
        "a complete binary tree of depth d whose nodes each ask whether a point has a given label, such that every "
        "path of answers fits a concept",
    ),
    "NT": (
        "Natarajan threshold dimension",
        "a sequence of d points and labellings f and g that differ on each, such that for every i from 0 to d some "
        "concept follows f on the first i points and g on the rest",
    ),
}


def upper_bound_proof(table: Table, claim: Mapping[str, Any], claims: list[dict[str, Any]]) -> str:
    """How the checker proves this claim, one of a certificate's `claims`."""
    name, bound, evidence = claim["dimension"], claim["bound"], claim["evidence"]
    kind, larger = evidence["kind"], f"A witness of size {bound + 1}"
    if kind == "counting":
        concepts = bound + 2 if name == "NT" else 1 << bound + 1
        if table.size < concepts:
            return f"By counting. {larger} needs {concepts:,} concepts, and the class has {table.size:,}."
        return (
            f"By counting. {larger} needs {bound + 1} points that split the concepts in different ways, and the "
            f"class has {len(table.essential):,}."
        )
    if kind == "relation":
        source = upper_claim(claims, evidence["from"])
        other = source["dimension"]
        theorem = f"{name} ≤ {other}"
        if not at_most(name, other, table.binary):
            theorem = "⌊log₂(NT + 1)⌋ ≤ " + other
        elif not at_most(name, other, False):
            theorem += " where each point has at most two labels"
        rest = upper_bound_proof(table, source, claims)
        return f"By the theorem that {theorem}, since {other} ≤ {source['bound']}. That is proved b{rest[1:]}"
    if kind == "strategy":
        return (
            f"By a learner's strategy, with {counted(len(evidence['states']) + 1, 'state')}, that makes at most "
            f"{counted(bound, 'mistake')}{' on the loss class' * (name == 'SG')}. The checker plays every reply "
            f"against it. {larger} would force one mistake more."
        )
    if kind == "lrat":
        return (
            f"By an {describe_proof(evidence)}. The checker builds from the table a formula that is satisfiable if "
            f"there is a witness of size {bound + 1}, and replays the refutation."
        )
    if kind != "cases":
        return f"By evidence of the kind {kind!r}, which the checker accepted."
    symmetries = len(evidence.get("symmetries", ()))
    shortened = f", shortened by {counted(symmetries, 'symmetry', 'symmetries')} of the class" * (symmetries > 0)
    return (
        f"By a case analysis on the points of a witness of size {bound + 1}{shortened}. The checker confirms that "
        "the cases leave none out, and searches each of them itself."
    )


def upper_claim(claims: list[dict[str, Any]], name: str) -> dict[str, Any]:
    """The tightest upper bound on a dimension, and of two equal ones the one that rests on no other."""
    found = [claim for claim in claims if (claim["dimension"], claim["relation"]) == (name, "<=")]
    return min(found, key=lambda claim: (claim["bound"], claim["evidence"]["kind"] == "relation"))
