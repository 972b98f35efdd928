"""STAR, ELUDER, TH and DVC."""

from __future__ import annotations

from typing import ClassVar

from ..checker.core.definition import Definition
from ..checker.measures.shaped import DualVapnikChervonenkis, Eluder, Star, Threshold
from ..search.questions import Found
from ..tables import Table
from .method import Method
from .pruned import Arrangement, arrangement_of
from .shaped import ShapeMethod


class StarMethod(ShapeMethod):
    definition: ClassVar[type[Definition]] = Star
    title = "Star number"
    meaning = (
        "The largest d for which the class has d points, a centre concept, and for each of the points a concept that "
        "differs from the centre at that one of them alone."
    )
    evidence_names = {"shape": "star"}

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        if arrangement_of(source) not in (Arrangement.CUBE, Arrangement.GRAPH_CUBE):
            return None
        rays = [found.concepts[1 << i] for i in reversed(range(found.size))]
        return found._replace(concepts=[found.concepts[0], *rays])


class EluderMethod(StarMethod):
    definition = Eluder
    title = "Eluder dimension"
    meaning = (
        "The largest d for which the class has a sequence of d points, a centre concept, and for each of the points a "
        "concept that agrees with the centre before it and differs there."
    )
    evidence_names = {"shape": "eluder sequence"}

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        if arrangement_of(source) is Arrangement.CHAIN or isinstance(source, ThresholdMethod):
            return found._replace(concepts=[found.concepts[-1], *found.concepts[:-1]])
        return found if isinstance(source, StarMethod) else super().lift(table, source, found)


class ThresholdMethod(ShapeMethod):
    definition = Threshold
    title = "Threshold dimension"
    meaning = (
        "The largest d for which the class has a sequence of d points and, for each i from 0 to d, a concept that "
        "gives 1 to the first i of them and 0 to the rest."
    )
    evidence_names = {"shape": "staircase"}


class DualVapnikChervonenkisMethod(ShapeMethod):
    definition = DualVapnikChervonenkis
    title = "Dual VC dimension"
    meaning = "The largest d for which the class has d concepts and a point for each of their 2^d patterns of 0 and 1."
    evidence_names = {"shape": "shattered set of concepts"}

    def explain_counting(self, table: Table, bound: int) -> str:
        return f"A witness of size {bound + 1} needs {bound + 1} concepts and {2 ** (bound + 1):,} points."
