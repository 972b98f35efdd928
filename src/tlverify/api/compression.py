"""Sample compression: the smallest size of a scheme, and whether a user's own scheme is right."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..checker.measures.compress import CompressionSize
from ..compression.schemes import CompressionResult, Examples, Scheme
from ..compression.verification import SchemeVerdict, verdict_on
from ..model.concept_class import ClassLike
from ..model.sources import as_class
from ..proving.prover import Prover
from ..proving.results import result_as
from ..proving.schedule import settle
from ..runtime.budget import Progress, budget_for
from ..runtime.errors import InputError, Interrupted, OutOfTime, Stopped, brief

COMPRESS = CompressionSize()


def compress(
    concept_class: ClassLike, *, time_limit: float | None = None, certify: bool = True, progress: Progress | None = None
) -> CompressionResult:
    """Finds the smallest size of a sample compression scheme that uses no order and no side information.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.
        time_limit, certify, progress: As in `dimensions`.

    Returns:
        A `CompressionResult`, with the scheme that was found.

    Raises:
        InputError: The class cannot be read, or is partial.

    Examples:
        >>> tv.compress(tv.families.thresholds(4))
        <compress = 1, certified>
    """
    prover = Prover(as_class(concept_class, asked_by="compress"), "auto", certify)

    def reached(stopped: str) -> CompressionResult:
        result = result_as(CompressionResult, prover, COMPRESS, stopped)
        result.witness = result.witness if result.witness["kind"] == "scheme" else None
        return result

    with budget_for(time_limit, progress=progress) as budget:
        try:
            settle(prover, [COMPRESS], budget)
            with suppress(Stopped):  # a table is wanted, however long it takes
                if COMPRESS not in prover.failures:
                    prover.spell_out(COMPRESS, budget)
        except KeyboardInterrupt:
            raise Interrupted(reached("interrupted")) from None
    return reached(str(OutOfTime()))


def verify_scheme(
    concept_class: ClassLike,
    compress: Scheme | Callable[[Examples], Any],
    reconstruct: Callable[[Examples], Any] | None = None,
    *,
    size: int | None = None,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> SchemeVerdict:
    """Tries a compression scheme on every sample of a class. The shortest samples come first.

    Args:
        concept_class: A class with no undefined cell, or anything that `load` reads as one.
        compress: A `Scheme`, or its first function.
        reconstruct: Its second function, if `compress` is the first.
        size: The most examples that the scheme may keep.
        time_limit, progress: As in `dimensions`.

    Returns:
        A `SchemeVerdict`. An exception in either function counts as a failure on that sample.

    Raises:
        InputError: The class cannot be read or is partial, or the arguments are no scheme.

    Examples:
        >>> def last_one(sample):
        ...     return [example for example in sample if example[1] == 1][-1:]
        >>> def ones_up_to(kept):
        ...     return lambda point: int(any(point <= x for x, _ in kept))
        >>> tv.verify_scheme(tv.families.thresholds(5), last_one, ones_up_to, size=1).verified
        True
    """
    concept_class = as_class(concept_class, asked_by="verify_scheme (compress --scheme)")
    scheme = Scheme(compress, reconstruct) if callable(compress) and callable(reconstruct) else compress
    if not isinstance(scheme, Scheme) or (scheme is compress and reconstruct is not None):
        raise InputError("give a Scheme, or the two functions compress and reconstruct")
    if size is not None and (type(size) is not int or size < 0):
        raise InputError(f"the size must be a whole number of examples, not {size!r}")
    with budget_for(time_limit, progress=progress) as budget:
        return verdict_on(concept_class, scheme, size, budget)


def smoothed_scheme() -> Scheme:
    """The paper's scheme of size 1 for `families.smoothed(k)`, for every k.

    Returns:
        A `Scheme` that keeps the example with the most bits, or none if every label is `*`.

    Examples:
        >>> tv.verify_scheme(tv.families.smoothed(2), tv.smoothed_scheme(), size=1).verified
        True
    """
    return Scheme(_longest, _prefixes)


def _longest(sample: Examples) -> Examples:
    # A concept's labels other than * differ only in their number of bits.
    marked = [example for example in sample if example[1] != "*"]
    return [max(marked, key=lambda example: len(str(example[1])))] if marked else []


def _prefixes(kept: Examples) -> Callable[[str], str]:
    labels = {}
    for _, label in kept:
        if not re.fullmatch(r"\d+(,\d+)*:[01]+", str(label)):
            raise InputError(f"{brief(label)} is not a label of the family smoothed; this scheme is for no other")
        sequence, bits = label.split(":")
        labels = {f"x{x}": f"{sequence}:{bits[:t]}" for t, x in enumerate(sequence.split(",")[: len(bits)], 1)}
    return lambda point: labels.get(point, "*")
