"""That a shape does not occur."""

from __future__ import annotations

from typing import Any

from ...checker.core.base import bitset, never_stop
from ...checker.core.definition import Definition
from ...checker.core.shape import Shape
from ...checker.shapes.plan import ordered_choices
from ...search.shapes import automorphisms_of
from ..library import Proof
from ..numbering import Numbering
from .hints import clashing, order_definition, outline_definition, owners
from .literals import packed
from .plans import ShapePlanWriter
from .replays import RefutationWriter


def absence(
    name: str, measure: Definition, size: int, evidence: Any | None, numbering: Numbering, native: bool
) -> Proof:
    """Proves `¬ Occurs C name`, where `name` is the measure's shape of this size. Any evidence must be verified."""
    shape, table = measure.shape(size), numbering.table
    if shape.least_concepts > table.size:
        return by_too_few_concepts(shape)
    if shape.needs_more_points_than(len(measure.points(table)), never_stop):
        return by_too_few_points(name, measure, shape, numbering)
    # The kernel cannot run Lean's LRAT checker, even on two clauses.
    if native and evidence is not None and evidence["kind"] == "lrat":
        return by_replay(name, measure, shape, evidence, numbering)
    return by_search(name, measure, shape, numbering, native)


def by_homomorphism(absent: str, small: Shape, large: Shape, evidence: Any) -> Proof:
    """`absent` names the theorem that the small shape does not occur."""
    labels = evidence["labels"]
    points = [large.labels[labels[own[0]]].point if own else 0 for own in small.labels_of]
    term = f"Shapes.absent_by_homomorphism {absent}\n    {packed(points)} {packed(labels)} (by {{check}})"
    return Proof(term, ("Shapes.Homomorphism",))


def by_too_few_concepts(shape: Shape) -> Proof:
    conditions = clashing(shape, (1 << len(shape.conditions)) - 1)
    return Proof(f"Shapes.too_few_concepts {owners(shape)} {conditions:#x} (by {{check}})", ("Shapes.Counting",))


def by_too_few_points(name: str, measure: Definition, shape: Shape, numbering: Numbering) -> Proof:
    distinct = bitset(shape.distinct_points(len(measure.points(numbering.table)) + 1, never_stop), shape.points)
    return Proof(
        f"Shapes.too_few_points {name}_outline {distinct:#x} (by {{check}})",
        ("Shapes.Counting",),
        (outline_definition(name, measure, shape, numbering.table),),
    )


def by_search(name: str, measure: Definition, shape: Shape, numbering: Numbering, native: bool) -> Proof:
    automorphisms = automorphisms_of(shape, never_stop)
    plan = ShapePlanWriter(name, shape, ordered_choices(shape, automorphisms, never_stop), numbering)
    fails = "(Shapes.with_memory (by {check}))" if native else "(by {check})"
    return Proof(
        f"Shapes.absent_by_search {name}_outline {name}_order {name}_plan\n    (by {{check}}) {fails}",
        ("Shapes.Plans", "Shapes.Memory") if native else ("Shapes.Plans",),
        (
            outline_definition(name, measure, shape, numbering.table),
            order_definition(name, shape, automorphisms),
            *plan.definitions(),
        ),
    )


def by_replay(name: str, measure: Definition, shape: Shape, evidence: Any, numbering: Numbering) -> Proof:
    return Proof(
        f"Shapes.absent_by_replay {name}_outline {name}_order {name}_refutation (by {{check}})",
        ("Shapes.Replay",),
        (
            outline_definition(name, measure, shape, numbering.table),
            order_definition(name, shape, evidence["automorphisms"]),
            RefutationWriter(measure, shape, evidence, numbering).definition(name),
        ),
    )
