"""The dimensions of a class."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ..checker.claims import dimension_name, measure_named
from ..checker.core.definition import Definition
from ..checker.measures import named
from ..measures import DIMENSIONS
from ..measures.names import reading_names, require_dimension
from ..model.concept_class import ClassLike, ConceptClass
from ..model.loading import as_class
from ..proving.prover import Prover
from ..proving.results import DimensionResult, Dimensions, result_of
from ..proving.schedule import settle
from ..runtime.budget import Budget, Progress, budget_for
from ..runtime.errors import InputError, Interrupted, OutOfTime
from ..runtime.files import PathLike
from .defining import NO_DEFINITIONS, Defined, Definitions, Glossary

if TYPE_CHECKING:
    from concurrent.futures import Executor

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


def dimensions(
    concept_class: ClassLike,
    names: Names = None,
    *,
    define: Definitions = (),
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    resume: PathLike | None = None,
    progress: Progress | None = None,
) -> Dimensions:
    """Several dimensions: those named, "all", or by default N, DS, G, D, B, L and, for two labels a point, VC.

    `define` holds dimensions of your own: what `tv.define` made, or the paths of Python files with some.
    """
    chosen, concept_class = Request.of(names, define), as_class(concept_class, partial=True)

    def question() -> Any:
        return [
            "dim",
            concept_class._for_certificate(only_to_save=True),
            chosen.names,
            engine,
            *chosen.glossary.identities(),
        ]

    with budget_for(time_limit, jobs, executor, progress, resume, question) as budget:
        return measure_all(concept_class, chosen, engine, certify, budget)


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


def dimension(concept_class: ClassLike, name: str | Defined, **options: Any) -> DimensionResult:
    """One dimension. The options are those of `dimensions`."""
    try:
        return next(iter(dimensions(concept_class, [name], **options).values()))
    except Interrupted as interrupt:
        raise Interrupted(next(iter(interrupt.partial.values()))) from None
