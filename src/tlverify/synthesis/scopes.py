"""The classes among which `find` looks: it validates the user's size bounds, and lists ever larger parts of them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from itertools import product

from ..checker.absence.disambiguation import partial_rows_of
from ..checker.absence.measures import measure_called
from ..checker.absence.possible_concepts import MAX_POINTS, MAX_POSSIBLE, is_supported
from ..checker.absence.scope import LIMITS, MAX_ROWS, Scope
from ..checker.absence.subclaims import LARGEST_VALUE, MOST_CONCEPTS, domain_of, region_of
from ..checker.absence.verdict import Defined
from ..checker.arithmetic import Arithmetic
from ..checker.claims.logic import Claim, all_of
from ..checker.core.definition import Definition, Domain, Reduction
from ..checker.measures import SIZES
from ..checker.measures.defined import DefinedDimension
from ..model.concept_class import ConceptClass
from ..runtime.errors import InputError, as_input_error
from .measuring import needs_enumeration
from .portfolio import has_template
from .subclaims import binary_only

MAX_LIMIT = 10**9
MOST_LABELS_CLIMBED = 8  # with no limit on the labels, a search on few points goes up to so many
# The limits on the concepts that are tried: 1 to 8, and then four steps for each doubling (10, 12, 14, 16, 20, ...).
LADDER = [*range(1, 8), *(quarters << shift for shift in range(1, 6) for quarters in (4, 5, 6, 7)), MAX_ROWS]


def checked_scope(
    sought: list[Claim], scope: Scope, defined: Defined = (), partial: ConceptClass | None = None
) -> Scope:
    """The scope to search, with the limits that the claims imply. Raises InputError for bad options.

    For example, a claim about VC limits the labels to two, since VC is defined only there.
    """
    names = list(dict.fromkeys(name for claim in sought for name in claim.dimensions))
    _require_sound_limits(scope, partial)
    if not scope.binary and (binary := binary_only(names)):
        if scope.labels is not None:
            raise InputError(
                f"{binary[0]} needs at most two labels a point, not {scope.labels}; allow two, or ask for N, DS or G"
            )
        scope = scope._replace(labels=2)
    with as_input_error():
        measures = [measure_called(name, defined) for name in names]
        whole = [_with_whole_values(claim, defined) for claim in sought]
        scope = _with_limits_of(whole, scope, defined) if partial is None else _extending(partial, scope, measures)
        for name, measure in zip(names, measures):
            measure.require_defined_on(domain_of(scope, [measure]))
            _require_searchable(name, measure, scope, defined)
    return scope


def _with_whole_values(claim: Claim, defined: Defined) -> Claim:
    """Without the comparisons of whose values nothing can be assumed."""
    return all_of(part for part in claim.conjuncts if not needs_enumeration([part], defined))


def _require_sound_limits(scope: Scope, partial: ConceptClass | None) -> None:
    for name in LIMITS:
        value, (low, high) = getattr(scope, name), (2, MAX_ROWS) if name == "cyclic" else (1, MAX_LIMIT)
        if value is not None and (type(value) is not int or not low <= value <= high):
            raise InputError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    if bool(scope.cyclic) + scope.rotation + (partial is not None) > 1:
        raise InputError("cyclic, rotation and extends do not go together; give one of them")
    if scope.cyclic and not 0 < (scope.points or 0) <= MAX_ROWS:
        raise InputError(f"a search under a cyclic symmetry needs a limit on the points, at most {MAX_ROWS}; give one")
    if scope.cyclic and scope.concepts and scope.concepts < scope.cyclic:
        raise InputError(f"a symmetry of order {scope.cyclic} needs at least that many concepts; allow more")


def _require_searchable(name: str, measure: Definition, scope: Scope, defined: Defined) -> None:
    if scope.cyclic and not has_template(name, defined):
        raise InputError(
            f"a search under a cyclic symmetry takes no claim or objective about {name}; ask for rotation instead"
        )
    if (scope.rotation or scope.extends) and not is_supported(measure):
        option = "rotation" if scope.rotation else "extends"
        raise InputError(f"classes are searched for {name} only by enumeration, which does not take {option}; drop it")


def _extending(partial: ConceptClass, scope: Scope, measures: list[Definition]) -> Scope:
    """The scope of the disambiguations. By default a point may have as many labels as any point has now, or two."""
    table = partial._table
    if scope.points is not None and scope.points < len(table.columns):
        raise InputError(f"a disambiguation has the {len(table.columns)} points of the partial class; drop the limit")
    most = table.most_labels
    labels = scope.labels or max(2, most)
    if most > labels:
        cause = next(iter(binary_only(measure.name for measure in measures)), "the limit on the labels")
        raise InputError(f"the partial class has {most} labels at a point, and {cause} allows {labels}")
    rows = partial_rows_of(table)
    named_labels = [measure.name for measure in measures if _depends_on_labels(measure)]
    if named_labels and any(key is not None and key not in range(labels) for row in rows for key in row):
        raise InputError(f"for {named_labels[0]}, the partial class needs labels from 0 to {labels - 1}; rename them")
    return scope._replace(points=len(table.columns), labels=labels, extends=rows)


def _depends_on_labels(measure: Definition) -> bool:
    if isinstance(measure, DefinedDimension):
        return measure.shape(1).has_values or measure.shape(2).has_values
    return Reduction.LABEL_NAMES not in measure.ignores


def _with_limits_of(sought: list[Claim], scope: Scope, defined: Defined) -> Scope:
    """A claim such as "points<=4" limits the search as the option does."""
    for size in SIZES:
        tried = range(1, (MOST_CONCEPTS if size == "concepts" else LARGEST_VALUE) + 1)
        named = all(size in claim.dimensions for claim in sought)
        most = bisect_left(tried, True, key=lambda low: _rule_out(sought, size, low, scope, defined)) if named else 0
        if 0 < most < min(len(tried), getattr(scope, size) or MAX_LIMIT):
            scope = scope._replace(**{size: most})  # type: ignore[arg-type]
    return scope


def _rule_out(sought: list[Claim], size: str, low: int, scope: Scope, defined: Defined) -> bool:
    """Whether all the sought claims are false for every class whose `size` is at least `low`."""
    regions = ({**region_of(scope, claim.dimensions, defined), size: (low, float("inf"))} for claim in sought)
    return all(Arithmetic(region, Domain.TOTAL).excludes(claim) for region, claim in zip(regions, sought))


def needs_few_points(sought: list[Claim], scope: Scope, defined: Defined) -> bool:
    """Whether the search must fix the number of points, because a table of witnesses cannot express the question.

    A comparison that is true throughout the scope does not count.
    """

    def is_beyond(part: Claim) -> bool:
        if all(has_template(name, defined) for name in part.dimensions):
            return False
        return not Arithmetic(region_of(scope, part.dimensions, defined), Domain.TOTAL).implies(part)

    if scope.rotation or needs_enumeration(sought, defined):
        return True
    return any(is_beyond(part) for claim in sought for part in claim.conjuncts)


def by_concepts(target: Scope, every_size: bool) -> Iterator[Scope]:
    """Parts of the target with ever more concepts. Under a symmetry, those come in whole cycles."""
    order, most = target.cyclic or 1, target.concepts or MAX_ROWS + 1
    sizes = range(order, MAX_ROWS + 1, order) if target.cyclic or every_size else LADDER
    yield from (target._replace(concepts=m) for m in sizes if m <= most - order)
    if target.concepts or not target.cyclic:
        yield target._replace(concepts=target.concepts and target.concepts // order * order)


def by_points(target: Scope) -> Iterator[Scope]:
    """The parts of the target that have few enough possible concepts, those with the fewest first."""
    most_labels = min(target.labels or MAX_LIMIT, target.concepts or MAX_LIMIT, MOST_LABELS_CLIMBED)
    labels = sorted({*range(2, most_labels + 1), target.labels or most_labels})
    sizes = product(range(1, min(target.points or MAX_POINTS, MAX_POINTS) + 1), labels)
    for points, count in sorted(sizes, key=lambda size: size[1] ** size[0]):
        if count**points <= MAX_POSSIBLE:
            yield target._replace(points=points, labels=count)
