"""Which dimensions a user asks for, and the work that finds them all."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..checker.claims import dimension_name, measure_named
from ..checker.core.definition import Definition
from ..checker.measures import named
from ..measures import DIMENSIONS
from ..measures.names import reading_names, require_dimension
from ..measures.user_definitions import NO_DEFINITIONS, Defined, Definitions, Glossary
from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget
from ..runtime.errors import InputError, Interrupted, OutOfTime
from .prover import Prover
from .results import Dimensions, result_of
from .schedule import settle

if TYPE_CHECKING:
    pass


DEFAULT = ("VC", "N", "DS", "G", "D", "B", "L")  # those of them that are defined for the class

Names: TypeAlias = str | Defined | Iterable[str | Defined] | None


class Request(NamedTuple):
    """The dimensions that are asked for."""

    names: list[str] | str | None  # None and "all" stay, as their meaning depends on the class
    glossary: Glossary = NO_DEFINITIONS

    @staticmethod
    def of(names: Names, define: Definitions = ()) -> Request:
        if names is None or names == "all":
            return Request(names, Glossary.of(define))
        listed = names.split(",") if isinstance(names, str) else list(names) if isinstance(names, Iterable) else [names]
        glossary, words = Glossary.of(define, listed), [str(word).strip() for word in listed]
        if not any(words):
            raise InputError(f"no dimension is named; choose from {' '.join(DIMENSIONS)}")
        with reading_names(glossary.names):
            short_names = list(dict.fromkeys(dimension_name(word, glossary.names) for word in words if word))
        for name in short_names:
            require_dimension(name)
        return Request(short_names, glossary)

    def measures(self, concept_class: ConceptClass) -> list[Definition]:
        """Unless some are named, a user's own come after the usual ones."""
        names = self.names
        if not isinstance(names, list):
            names = [*defined_for(concept_class, DIMENSIONS if names else DEFAULT), *self.glossary.names]
        return [measure_named(concept_class._table, name, self.glossary.measures) for name in names]


def defined_for(concept_class: ConceptClass, names: Iterable[str]) -> list[str]:
    table = concept_class._table
    return [name for name in names if (domain := named(name, table).domain) is not None and domain in table.domain]


def measure_all(concept_class: ConceptClass, chosen: Request, engine: str, certify: bool, budget: Budget) -> Dimensions:
    prover, measures = Prover(concept_class, engine, certify), chosen.measures(concept_class)
    prover.require_defined(measures)
    concept_class._get_ready()
    prover.bound_from_above(measures, budget)

    def reached(stopped: str) -> Dimensions:
        claims = prover.claims(*measures)
        results = [result_of(prover, measure, stopped) for measure in measures]
        return Dimensions(concept_class, results, lambda: prover.ledger.certificate(claims))

    try:
        prover.resume(measures, budget)
        settle(prover, measures, budget)
    except KeyboardInterrupt:
        raise Interrupted(reached("interrupted")) from None
    return reached(str(OutOfTime()))
