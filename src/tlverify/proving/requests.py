"""Which measures a user asks for, and the work that finds their values."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ..checker.claims.names import measure_named
from ..checker.core.definition import Definition
from ..checker.measures import DEFINITIONS, named
from ..measures import DIMENSIONS, method_of
from ..measures.claims import short_name
from ..measures.covers import selection
from ..measures.user_definitions import NO_DEFINITIONS, Defined, Definitions, Glossary
from ..measures.user_functions import computed_among
from ..model.concept_class import ConceptClass
from ..runtime.budget import Budget
from ..runtime.errors import InputError, Interrupted, OutOfTime, Rejected, Stopped, TooLarge
from ..solvers.exchange import read_model
from .ledger import Bound
from .prover import Prover
from .results import DimensionResult, Dimensions, MetricResult, computed_result, result_as, result_of
from .schedule import settle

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
        short_names = (short_name(word, glossary.names) for word in words if word)
        return Request(list(dict.fromkeys(short_names)), glossary)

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
    prover, asked = Prover(concept_class, engine, certify), chosen.measures(concept_class)
    prover.require_defined(asked)
    concept_class._get_ready()
    computed: dict[Definition, DimensionResult] = {m: computed_result(m, concept_class) for m in computed_among(asked)}
    measures = [measure for measure in asked if measure not in computed]
    prover.bound_from_above(measures, budget)

    def reached(stopped: str) -> Dimensions:
        claims = prover.claims(*measures)
        results = [computed[m] if m in computed else result_of(prover, m, stopped) for m in asked]
        return Dimensions(concept_class, results, lambda: prover.ledger.certificate(claims))

    try:
        prover.resume(measures, budget)
        settle(prover, measures, budget)
    except KeyboardInterrupt:
        raise Interrupted(reached("interrupted")) from None
    return reached(str(OutOfTime()))


def measure_at_radius(
    concept_class: ConceptClass, quantity: str, eps: Fraction, budget: Budget, engine: str = "auto",
    certify: bool = True, seed: int = 0, model: str | Iterable[int] | None = None,
) -> MetricResult:  # fmt: skip
    """The covering or the packing number. `model` is another solver's solution to start from."""
    prover, measure = Prover(concept_class, engine, certify, seed), DEFINITIONS[quantity](eps=eps)
    try:
        if model is not None:
            _start_from(model, prover, measure, budget)
        prover.optimise(measure, budget)
    except (Stopped, TooLarge) as error:
        return result_as(MetricResult, prover, measure, str(error))
    except KeyboardInterrupt:
        raise Interrupted(result_as(MetricResult, prover, measure, "interrupted")) from None
    return result_as(MetricResult, prover, measure, None)


def _start_from(model: str | Iterable[int], prover: Prover, measure: Definition, budget: Budget) -> None:
    true, table = read_model(model) if isinstance(model, str) else set(map(int, model)), prover.table
    found = selection(c for c in range(table.size) if c + 1 in true)
    try:
        measure.witnessed(table, method_of(measure).write_witness(table, found), budget.tick)
    except Rejected as error:
        raise InputError(f"the model is no solution: {error}; encode the same class and eps") from None
    prover.ledger.admit(Bound(measure, measure.witness_side, found.size, found=found), budget)
