"""Proves that a shape occurs, or that it does not: by counting, a homomorphism, a search or a replay."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...checker.core.base import bitset, never_stop
from ...checker.core.definition import Definition
from ...checker.core.shape import Shape
from ...checker.core.table import Table
from ...checker.measures.lists import ListLevelLittlestone
from ...checker.shapes.plan import ordered_choices
from ...search.shapes import automorphisms_of
from ...tables import first_concept
from ..library import Proof
from ..notation import Numbering, wrapped
from .literals import clashing, order_definition, outline_definition, owners, packed
from .plans import ShapePlanWriter
from .replays import RefutationWriter


def occurrence(name: str, measure: Definition, size: int, witness: Any, numbering: Numbering) -> Proof:
    """Proves `Occurs C name` from a verified witness. `name` is the measure's shape of this size."""
    shape, table = measure.shape(size), numbering.table
    names, labels = _points_and_labels(measure, witness)
    points = [table.point(point) for point in names]
    numbers = [
        numbering.at(points[point], chosen) if value is None else numbering.of(value)
        for (point, value), chosen in zip(shape.labels, labels)
    ]
    arguments = {"points": points, "labels": numbers, "rows": _first_rows(table, shape, points, labels)}
    lines = [f"({key} := {wrapped(values, 6)})" for key, values in arguments.items()]
    return Proof("\n    ".join(["Shapes.occurs", *lines, "(by {check})"]), ("Shapes.Occurrence",))


def _points_and_labels(measure: Definition, witness: Any) -> tuple[list[str], list[Any]]:
    """The witness's points and labels, in the order in which the measure's shape lists its own."""
    if witness["kind"] == "shape":
        return witness["points"], witness["labels"]
    if witness["kind"] == "cube":
        return witness["points"], [label for labels in witness["labels"] for label in labels]
    levels = list(_levels(witness["root"]))
    nodes = [node for level in levels for node in level]
    with_own_point = [level[0] for level in levels] if isinstance(measure, ListLevelLittlestone) else nodes
    return [node["point"] for node in with_own_point], [child["label"] for node in nodes for child in node["children"]]


def _levels(root: Any) -> Iterator[list[Any]]:
    """The inner nodes of a complete tree."""
    level = [root]
    while "point" in level[0]:
        yield level
        level = [child for node in level for child in node["children"]]


def _first_rows(table: Table, shape: Shape, points: list[int], labels: list[Any]) -> Iterator[int]:
    """For each condition, the first concept that meets it."""
    giving = [table.agreeing(points[label.point], chosen) for label, chosen in zip(shape.labels, labels)]
    for gives, avoids in shape.conditions:
        fitting = table.everyone
        for y in gives:
            fitting &= giving[y]
        for y in avoids:
            fitting &= ~giving[y]
        yield max(0, first_concept(fitting))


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
