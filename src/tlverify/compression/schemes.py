"""Compression schemes as pairs of functions, and the learners that they give."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from ..model.concept_class import ConceptClass
from ..proving.results import OptimumResult
from ..runtime.errors import InputError, as_input_error, brief, suggestion
from ..tables import label_key
from ..tables.labels import plain_label

Examples = list[tuple[str, Any]]


@dataclass(frozen=True)
class Scheme:
    """A sample compression scheme. An example is a pair (point name, label).

    Attributes:
        compress: Takes a sample, as a list of examples, and returns those to keep.
        reconstruct: Takes the kept examples and returns a labelling. That is a function of a point's name, a mapping
            from names, or a list in the order of the class's points.

    Examples:
        >>> constant = tv.Scheme(lambda sample: sample[:1], lambda kept: lambda point: kept[0][1] if kept else 0)
        >>> constant.learn([("a", 7), ("b", 7)])("c")
        7
    """

    compress: Callable[[Examples], Any]
    reconstruct: Callable[[Examples], Any]

    def learn(self, sample: Any, points: Iterable[Any] | None = None) -> Callable[[Any], Any]:
        """Runs the scheme as a batch learner. The hypothesis is a function of a point's name.

        `points`, the class's points, are needed only if `reconstruct` returns a list.
        """
        examples = as_examples(sample, "the sample")
        kept = as_examples(self.compress(list(examples)), "what compress returns")
        for example in kept:
            if example not in examples:
                raise InputError(f"compress kept {brief(example)}, which is not in the sample; keep only its examples")
        predict = as_function(self.reconstruct(sorted(kept)), None if points is None else list(map(str, points)))
        return lambda point: predict(str(point))


def as_examples(sample: Any, what: str) -> Examples:
    """Pairs from pairs or a mapping, with a repeated example once."""
    try:
        pairs = [(str(x), y) for x, y in (sample.items() if isinstance(sample, Mapping) else sample)]
    except (TypeError, ValueError):
        raise InputError(f"{what} must be a list of (point, label) pairs, not {brief(sample)}") from None
    labels: dict[str, Any] = {}
    for x, y in pairs:
        if labels.setdefault(x, y) != y:
            raise InputError(f"{what} gives the point {brief(x)} two labels, which no concept does; remove one")
    return list(labels.items())


def as_function(labelling: Any, points: list[str] | None) -> Callable[[str], Any]:
    if callable(labelling):
        return labelling  # type: ignore[no-any-return]
    if not isinstance(labelling, Mapping):
        if points is None or not isinstance(labelling, Iterable) or len(labelling := list(labelling)) != len(points):
            raise InputError(
                f"reconstruct returned {brief(labelling)}; return a function, a mapping from point names, "
                "or a list with one label for each of the given points"
            )
        labelling = dict(zip(points, labelling))

    def look_up(point: str) -> Any:
        if point not in labelling:
            raise InputError(
                f"the reconstruction has no point {brief(point)}; {suggestion(point, map(str, labelling))}"
            )
        return labelling[point]

    return look_up


def table_scheme(concept_class: ConceptClass, witness: dict[str, Any]) -> Scheme:
    """The scheme that keeps the first subset whose entry in the table is right on the whole sample."""

    def key(examples: Iterable[Any]) -> frozenset[Any]:
        with as_input_error("the sample"):
            return frozenset((concept_class._table.point(x), label_key(plain_label(y))) for x, y in examples)

    entries = {key(entry["kept"]): entry["labels"] for entry in witness["table"]}
    size = max(map(len, entries))

    def compress(sample: Examples) -> Examples:
        wanted = key(sample)
        for kept in (kept for count in range(size + 1) for kept in combinations(sample, count)):
            labels = entries.get(key(kept))
            if labels is not None and all(label_key(labels[x]) == y for x, y in wanted):
                return list(kept)
        raise InputError("no concept agrees with the sample, so the scheme does not apply; check its labels")

    return Scheme(compress, lambda kept: dict(zip(concept_class.points, entries[key(kept)])))


class CompressionResult(OptimumResult):
    """The smallest size of a compression scheme. It has the attributes of a `DimensionResult`.

    Attributes:
        witness: The reconstruction table, or None if time ran out before one was found.
        scheme: That table as a `Scheme`, or None.

    Examples:
        >>> thresholds = tv.families.thresholds(4)
        >>> tv.verify_scheme(thresholds, tv.compress(thresholds).scheme).size
        1
    """

    witness: Any

    @property
    def scheme(self) -> Scheme | None:
        return None if self.witness is None else table_scheme(self.concept_class, self.witness)
