"""The dimensions of one class, and whether a claim about them holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ..measures.claims import measures_of, read_claim
from ..measures.user_definitions import Defined, Definitions, Glossary
from ..model.concept_class import ClassLike
from ..model.sources import as_class
from ..proving.decisions import FIRST_SHARE_SECONDS, Inquiry, judge_witness
from ..proving.prover import Prover
from ..proving.requests import Names, Request, measure_all
from ..proving.results import Decision, DimensionResult, Dimensions
from ..proving.schedule import spell_out_witnesses
from ..runtime.budget import Progress, budget_for
from ..runtime.errors import InputError, Interrupted, OutOfTime, as_input_error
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
    """Computes several dimensions of a class, each with a proof of both bounds.

    Args:
        concept_class: A `ConceptClass`, or anything that `load` reads. In a list of rows, every cell is a label.
        names: The measures, such as "D,B" or ["L", "cover(1/4)"]. The default is N, DS, G, D, B and L, with VC if no
            point has more than two labels. "all" adds SG and NT, unless the class is partial.
        define: Measures of your own: what `define`, `game` or `measure` made, or the paths of Python files with some.
        engine: "auto", "search", "sat" or "cpsat".
        time_limit: Seconds for all the work, or None for no limit. When they run out, you get the bounds reached.
        certify: False skips the evidence for the bounds that have no witness, which is quicker.
        jobs: The number of processes for long work.
        executor: A `concurrent.futures.Executor`, such as a cluster's, to run long work on.
        resume: A checkpoint file. Finished work is recorded there, and a later run skips it.
        progress: A function that is called with a line of text now and then.

    Returns:
        A `Dimensions`, which maps each name to its result.

    Raises:
        InputError: The class or a name cannot be read, or a measure is not defined for this class.
        Undecided: Time ran out before a dimension of your own had any upper bound.
        Interrupted: On Ctrl-C. Its `partial` holds the bounds reached.

    Examples:
        >>> tv.dimensions(tv.families.thresholds(7), "D,B,L")
        <Dimensions D=1, B=3, L=3 (certified)>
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
    """Computes one dimension of a class.

    Args:
        concept_class: A class, or anything that `load` reads.
        name: A measure's name, such as "DS" or "L@2", or a dimension that `define` made.
        **options: Those of `dimensions`, such as `engine` and `time_limit`.

    Returns:
        A `DimensionResult`, which compares like a number.

    Raises:
        InputError: The class or the name cannot be read, or the measure is not defined for this class.
        Undecided: As in `dimensions`.

    Examples:
        >>> tv.dimension([[0, 0], [0, 1], [1, 0], [1, 1]], "VC")
        <VC = 2, certified>
    """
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
    """Says whether a claim holds for a class, and computes no more than the claim needs.

    Args:
        concept_class: A class, or anything that `load` reads.
        claim: Comparisons that must all hold, such as "D>=3" or "DS<D, L=4".
        depth: Limits the tree of B or B@k to this many levels.
        sequence: Limits the levels of D or B to a subsequence of these points.
        witness: A witness, or the path of one, to judge in place of a search.
        model: Another solver's model of the formula from `encode`, to judge in place of a search.
        plain: Whether that formula was made with `plain=True`.
        define, engine, time_limit, certify, jobs, executor, resume, progress: As in `dimensions`.

    Returns:
        A `Decision`. With `witness` or `model`, its answer is whether that proves the claim.

    Raises:
        InputError: The class or the claim cannot be read, or the options do not fit the claim.
        Undecided: As in `dimensions`.

    Examples:
        >>> tv.decide(tv.families.hexagon(), "N<DS")
        Decision(claim='N<DS', answer=True, certified=True, reason=None)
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
        inquiry = Inquiry(prover, parsed, measures)
        prover.bound_from_above(inquiry.measures.values(), budget)
        try:
            prover.concept_class._get_ready()
            prover.resume(inquiry.measures.values(), budget)
            with keeping_solver():
                inquiry.work(budget)
                spell_out_witnesses(prover, inquiry.measures.values(), budget.within(FIRST_SHARE_SECONDS))
        except KeyboardInterrupt:
            raise Interrupted(inquiry.decision("interrupted")) from None
        return inquiry.decision(str(OutOfTime()))
