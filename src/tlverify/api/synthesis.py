"""Calls in which the class is the unknown: find one, list them all, or separate pairs of dimensions."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

from ..checker.absence.scope import Scope, written_scope
from ..checker.core.base import never_stop
from ..measures.claims import read_claim
from ..measures.user_definitions import Definitions, Glossary
from ..model.arguments import read_seed
from ..model.concept_class import ClassLike, ConceptClass
from ..model.sources import as_class
from ..runtime.budget import Budget, Progress, budget_for
from ..runtime.errors import InputError, Interrupted, Stopped
from ..runtime.files import PathLike
from ..synthesis.enumeration import MAX_LISTED_CONCEPTS, MAX_LISTED_POINTS, Form, least_forms_of, most_concepts
from ..synthesis.finder import Finder
from ..synthesis.results import Finding
from ..synthesis.scopes import checked_scope
from ..synthesis.separations import DEFAULT_CONCEPTS, PAIRS, Atlas, Pair, finder_for, separate
from ..synthesis.subclaims import negations
from ..tables import Column, Table

if TYPE_CHECKING:
    from concurrent.futures import Executor


def find(
    claim: str,
    *,
    concepts: int | None = None,
    points: int | None = None,
    labels: int | None = None,
    cyclic: int | None = None,
    rotation: bool = False,
    extends: ClassLike | None = None,
    smallest: bool = False,
    refute: bool = False,
    define: Definitions = (),
    time_limit: float | None = None,
    certify: bool = True,
    seed: int = 0,
    jobs: int = 1,
    executor: Executor | None = None,
    resume: PathLike | None = None,
    progress: Progress | None = None,
) -> Finding:
    """Finds a class that meets a claim, or proves that there is none.

    Args:
        claim: Comparisons that must all hold, such as "N<DS" or "VC<=1, L>=3".
        concepts: The most concepts that the class may have. None means no limit.
        points: The most points.
        labels: The most labels at one point.
        cyclic: Only classes with a symmetry of this order that moves every concept.
        rotation: Only classes that are closed under rotating the points.
        extends: Only disambiguations of this partial class.
        smallest: Finds the fewest concepts, and among those the fewest points, with a proof.
        refute: Looks for a class that breaks the claim.
        seed: Changes the order of the search, and so perhaps which class is found.
        define, time_limit, certify, jobs, executor, resume, progress: As in `dimensions`.

    Returns:
        A `Finding`, whose `answer` is "found", "none" or "unknown".

    Raises:
        InputError: The claim cannot be read, or needs a limit that is not given.

    Examples:
        >>> tv.find("N<DS", smallest=True).concept_class
        <ConceptClass ...6 x 2>
        >>> tv.find("D>L").answer
        'none'
    """
    glossary = Glossary.of(define)
    parsed = read_claim(claim, glossary.names)
    glossary = Glossary(each for each in glossary if each.name in parsed.dimensions)
    read_seed(seed)
    partial = None if extends is None else as_class(extends, partial=True)
    sought = negations(parsed) if refute else [parsed]
    asked = Scope(concepts, points, labels, cyclic, bool(rotation))
    scope = checked_scope(sought, asked, glossary.measures, partial)

    def question() -> Any:
        limits = list(written_scope(scope).values())
        return ["find", str(parsed), limits, bool(refute), bool(certify), seed, *glossary.identities()]

    with budget_for(time_limit, jobs, executor, progress, resume, question) as budget:
        finder = Finder(parsed, scope, bool(smallest), bool(refute), bool(certify), seed, budget, glossary)
        finder.point_names = None if partial is None else partial.points
        return finder.run()


def classes(points: int, labels: int = 2, concepts: int | None = None) -> Iterator[ConceptClass]:
    """Lists every non-empty class of a small size, once up to isomorphism.

    Two classes are isomorphic if they differ only in the order of the points and in the names of each point's labels.

    Args:
        points: The exact number of points.
        labels: The most labels at one point.
        concepts: The most concepts, or None for no limit.

    Returns:
        An iterator of classes. Those with fewer concepts come first.

    Raises:
        InputError: The sizes are not whole numbers from 1, or are too large to list.

    Examples:
        >>> [len(each) for each in tv.classes(points=2)]
        [1, 2, 2, 3, 4]
    """
    _require_count("points", points)
    _require_count("labels", labels)
    if concepts is not None:
        _require_count("concepts", concepts)
    if points > MAX_LISTED_POINTS:
        raise InputError(f"classes are listed on at most {MAX_LISTED_POINTS} points; ask for fewer, or use find")
    if most_concepts(points, labels, concepts) > MAX_LISTED_CONCEPTS:
        raise InputError(
            f"classes are listed up to {MAX_LISTED_CONCEPTS} concepts, and these can have more; "
            "give a small limit such as concepts=6, or ask for fewer points or labels"
        )
    return map(_class_of, least_forms_of(points, labels, concepts, never_stop))


def _require_count(name: str, value: object) -> None:
    if type(value) is not int or value < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {value!r}")


def _class_of(form: Form) -> ConceptClass:
    """A least form has distinct rows and numbers its labels as a table does, so nothing needs reading."""
    columns = [Column(list(range(max(cells) + 1)), bytes(cells)) for cells in zip(*form)]
    return ConceptClass._of(Table(columns, range(len(form)), None, None, None))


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
