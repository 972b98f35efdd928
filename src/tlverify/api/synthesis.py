"""Calls in which the class is the unknown: find one, or separate pairs of dimensions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import product
from typing import TYPE_CHECKING, Any, overload

from ..checker.absence.scope import Scope, written_scope
from ..measures.claims import read_claim, read_term
from ..measures.user_definitions import Definitions, Glossary
from ..model.arguments import read_seed
from ..model.concept_class import ClassLike, ConceptClass
from ..model.sources import as_class
from ..runtime.budget import Budget, Progress, budget_for
from ..runtime.errors import InputError, Interrupted, Stopped
from ..runtime.files import PathLike
from ..synthesis.optimiser import Goal
from ..synthesis.questions import Answerer, FindRequest
from ..synthesis.results import Finding
from ..synthesis.scopes import checked_scope
from ..synthesis.separations import DEFAULT_CONCEPTS, PAIRS, Atlas, Pair, finder_for, separate

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..render.finding_table import FindingTable

MAX_SIZES_IN_A_RANGE = 100


@overload
def find(claim: str, *, points: int | None = None, labels: int | None = None, **options: Any) -> Finding: ...
@overload
def find(claim: str, *, points: range, labels: int | range | None = None, **options: Any) -> FindingTable: ...
@overload
def find(claim: str, *, points: int | None = None, labels: range, **options: Any) -> FindingTable: ...
def find(  # type: ignore[misc]
    claim: str,
    *,
    concepts: int | None = None,
    points: int | range | None = None,
    labels: int | range | None = None,
    cyclic: int | None = None,
    rotation: bool = False,
    extends: ClassLike | None = None,
    smallest: bool = False,
    refute: bool = False,
    maximize: str | None = None,
    minimize: str | None = None,
    largest: bool = False,
    all: bool = False,
    on_class: Callable[[ConceptClass], object] | None = None,
    define: Definitions = (),
    time_limit: float | None = None,
    certify: bool = True,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor | None = None,
    resume: PathLike | None = None,
    progress: Progress | None = None,
) -> Finding | FindingTable:
    """Finds a class that meets a claim, or proves that there is none.

    Args:
        claim: Such as "N<DS", "VC<=1, L>=3" or "VC=1 => RTD<=1".
        concepts: The most concepts that the class may have. None means no limit.
        points: The most points, or a `range` of such limits.
        labels: The most labels at one point, or a `range`.
        cyclic: Only classes with a symmetry of this order that moves every concept.
        rotation: Only classes that are closed under rotating the points.
        extends: Only disambiguations of this partial class.
        smallest: Finds the fewest concepts, and among those the fewest points, with a proof.
        refute: Looks for a class that breaks the claim.
        maximize, minimize: An expression, such as "L-B". Finds the class on which it is best, with a proof.
        largest: The same as `maximize="concepts"`.
        all: Lists every such class once up to isomorphism, with a proof that there is no other.
        on_class: With `all`, it is called with each class as that is found.
        seed: Changes the order of the search, and so perhaps which class is found.
        define, time_limit, certify, jobs, executor, resume, progress: As in `dimensions`.

    Returns:
        A `Finding`, whose `answer` is "found", "none" or "unknown". With a range, a `FindingTable` of them.

    Raises:
        InputError: The claim cannot be read, or needs a limit that is not given.

    Examples:
        >>> tv.find("N<DS", smallest=True).concept_class
        <ConceptClass ...6 x 2>
        >>> tv.find("D>L").answer
        'none'
        >>> tv.find("VC<=1", largest=True, points=4).value
        5
        >>> tv.find("B<L", labels=2, smallest=True, all=True).count
        10
    """
    glossary = Glossary.of(define)
    parsed, objective = read_claim(claim, glossary.names), _objective(maximize, minimize, largest, glossary)
    names = [*parsed.dimensions, *(objective.dimensions if objective else [])]
    glossary = Glossary(each for each in glossary if each.name in names)
    read_seed(seed)
    partial = None if extends is None else as_class(extends, partial=True)
    request = FindRequest(parsed, bool(refute), objective, bool(smallest), bool(all), partial, glossary)
    sizes = _sizes(points, labels)
    scopes = [request.scope_within(Scope(concepts, at["points"], at["labels"], cyclic, bool(rotation))) for at in sizes]

    def question() -> Any:
        limits = [limit for scope in scopes for limit in written_scope(scope).values()]
        return ["find", str(parsed), limits, bool(refute), bool(certify), seed, *glossary.identities()]

    with budget_for(time_limit, jobs, executor, progress, resume, question) as budget:
        answerer = Answerer(request, bool(certify), seed, budget, on_class)
        if not isinstance(points, range) and not isinstance(labels, range):
            return answerer.answer(scopes[0])
        return _table(answerer, sizes, scopes)


def _objective(maximize: str | None, minimize: str | None, largest: bool, glossary: Glossary) -> Goal | None:
    goals = [(maximize, 1), (minimize, -1), ("concepts" if largest else None, 1)]
    asked = [Goal(read_term(text, glossary.names), sign) for text, sign in goals if text is not None]
    if len(asked) > 1:
        raise InputError("maximize, minimize and largest do not go together; give one of them")
    return next(iter(asked), None)


def _sizes(points: int | range | None, labels: int | range | None) -> list[dict[str, int | None]]:
    """The limits of each row of the table. Without a range there is one row."""
    sizes = [{"points": n, "labels": k} for n, k in product(_each("points", points), _each("labels", labels))]
    if len(sizes) > MAX_SIZES_IN_A_RANGE:
        raise InputError(f"a table has at most {MAX_SIZES_IN_A_RANGE} rows, not {len(sizes)}; shorten a range")
    return sizes


def _each(name: str, limits: int | range | None) -> Sequence[int | None]:
    if not isinstance(limits, range):
        return [limits]
    if not limits or limits[MAX_SIZES_IN_A_RANGE:]:
        raise InputError(f"a range of {name} must hold from 1 to {MAX_SIZES_IN_A_RANGE} sizes")
    return limits


def _table(answerer: Answerer, sizes: list[dict[str, int | None]], scopes: list[Scope]) -> FindingTable:
    from ..render.finding_table import FindingTable

    table = FindingTable([], [], _restrictions(scopes[0]))
    for size, scope in zip(sizes, scopes):
        table.sizes.append(size)
        try:
            table.findings.append(
                answerer.answer(scope) if answerer.coverage.budget.remaining else answerer.unstarted()
            )
        except Interrupted as interrupt:
            table.findings.append(interrupt.partial)
            raise Interrupted(table) from None
    return table


def _restrictions(scope: Scope) -> str:
    """What limits every row of a table besides its points and labels."""
    words = {
        f"concepts ≤ {scope.concepts}": scope.concepts,
        f"cyclic symmetry of order {scope.cyclic}": scope.cyclic,
        "closed under rotation": scope.rotation,
        "disambiguations": scope.extends,
    }
    return ", ".join(text for text, applies in words.items() if applies)


def atlas(
    *,
    concepts: int = DEFAULT_CONCEPTS,
    time_limit: float | None = None,
    certify: bool = True,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Atlas:
    """Runs `find("A<B", smallest=True)` for each ordered pair of the dimensions.

    Args:
        concepts: A pair stays open if no class of at most this many concepts separates it.
        time_limit, certify, seed, jobs, executor, progress: As in `find`. The time limit is for all the pairs.

    Returns:
        An `Atlas`.

    Raises:
        InputError: An option cannot be read.

    Examples:
        >>> tv.atlas(concepts=4)["N<G"].answer
        'found'
    """
    read_seed(seed)
    shared = checked_scope([read_claim("N<DS")], Scope(concepts)), bool(certify), seed
    findings: dict[Pair, Finding] = {}

    def completed(reason: str) -> Atlas:
        left = [pair for pair in PAIRS if pair not in findings]
        return Atlas(findings | {pair: finder_for(shared, pair, Budget()).unstarted(reason) for pair in left})

    with budget_for(time_limit, jobs, executor, progress) as budget:
        try:
            with closing(budget.map(separate, shared, PAIRS)) as results:
                for position, finding in results:
                    findings[PAIRS[position]] = finding
                    budget.report(f"{len(findings)} of {len(PAIRS)} pairs")
        except Stopped as stop:
            return completed(str(stop))
        except KeyboardInterrupt:
            raise Interrupted(completed("interrupted")) from None
    return Atlas(findings)
