"""The dimensions of one class, whether a claim about them holds, and dimensions of a user's own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..checker.measures import require_free_name
from ..measures.claims import measures_of, read_claim
from ..measures.user_definitions import Defined, Definitions, Describe, Glossary
from ..model.concept_class import ClassLike
from ..model.loading import as_class
from ..proving.decisions import FIRST_SHARE_SECONDS, decision_so_far, judge_witness, work_on
from ..proving.prover import Prover
from ..proving.requests import Names, Request, measure_all
from ..proving.results import Decision, DimensionResult, Dimensions
from ..proving.schedule import spell_out_witnesses
from ..runtime.budget import Progress, budget_for
from ..runtime.errors import InputError, Interrupted, OutOfTime, as_input_error, brief
from ..runtime.files import PathLike
from ..runtime.subprocesses import keeping_solver
from ..search.questions import checkpoint_name

if TYPE_CHECKING:
    from concurrent.futures import Executor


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


def dimension(concept_class: ClassLike, name: str | Defined, **options: Any) -> DimensionResult:
    """One dimension. The options are those of `dimensions`."""
    try:
        return next(iter(dimensions(concept_class, [name], **options).values()))
    except Interrupted as interrupt:
        raise Interrupted(next(iter(interrupt.partial.values()))) from None


def decide(
    concept_class: ClassLike,
    claim: str,
    *,
    depth: int | None = None,
    sequence: str | Iterable[Any] | None = None,
    witness: Mapping[str, Any] | PathLike | None = None,
    model: str | Iterable[int] | None = None,
    plain: bool = False,
    define: Definitions = (),
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    jobs: int = 1,
    executor: Executor | None = None,
    resume: PathLike | None = None,
    progress: Progress | None = None,
) -> Decision:
    """Whether the claim holds.

    `depth` limits B's tree to that many levels, and `sequence` limits D's or B's levels to a subsequence of it.
    With `witness` (or `model`, another solver's output for `encode`), the answer is whether that proves the claim.
    `plain` must be as it was for `encode`. `define` holds dimensions of your own that the claim names.
    """
    glossary = Glossary.of(define)
    parsed, prover = read_claim(claim, glossary.names), Prover(as_class(concept_class, partial=True), engine, certify)
    measures = measures_of(prover.table, parsed, depth, sequence, glossary)
    if witness is not None and model is not None:
        raise InputError("give a witness or a model, not both")
    if plain and model is None:
        raise InputError("plain says which formula a model is for; give a model, or drop it")
    if witness is not None or model is not None:
        return judge_witness(prover, parsed, measures, witness, model, plain)

    def question() -> Any:
        names = [checkpoint_name(measure) for measure in measures.values()]
        about = prover.concept_class._for_certificate(only_to_save=True)
        return ["decide", about, str(parsed), names, engine, *glossary.identities()]

    with budget_for(time_limit, jobs, executor, progress, resume, question) as budget, as_input_error():
        prover.bound_from_above(measures.values(), budget)
        try:
            prover.concept_class._get_ready()
            prover.resume(measures.values(), budget)
            with keeping_solver():
                work_on(prover, parsed, measures, budget)
                spell_out_witnesses(prover, measures.values(), budget.within(FIRST_SHARE_SECONDS))
        except KeyboardInterrupt:
            raise Interrupted(decision_so_far(prover, parsed, measures, "interrupted")) from None
        return decision_so_far(prover, parsed, measures, str(OutOfTime()))


def define(name: str) -> Callable[[Describe], Defined]:
    """Makes a dimension of a function `(w, d)` that describes a witness of size d, for any d from 1.

    `w.point()` is some point, and `w.label(x)` some label of it, or with `value=` that very label. `w.differ(a, b)`
    makes labels of one point different. `w.concept(gives=..., avoids=...)` says that some concept fits.
    """
    if callable(name):
        raise InputError('define needs the name of the dimension; write it like @tv.define("MYSTAR")')
    with as_input_error():
        require_free_name(name)

    def made_from(describe: Describe) -> Defined:
        if not callable(describe):
            raise InputError(f"define makes a dimension of a function (w, d), not of {brief(describe)}")
        return Defined(name, describe)

    return made_from
