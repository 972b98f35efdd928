"""The dimensions of many classes: a list or stream of instances, or the members of a family."""

from __future__ import annotations

import inspect
import operator
import os
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any

from ..families.registry import built_in, member
from ..measures.user_definitions import Definitions
from ..measures.user_functions import computed_among
from ..model.concept_class import ClassLike, ConceptClass
from ..proving.engines import engine_named
from ..proving.requests import Names, Request
from ..proving.sweeps import SweepOrder, SweepResult, is_swept, run_sweep
from ..render.tables import Growth
from ..runtime.budget import seconds_of
from ..runtime.errors import InputError, Interrupted, brief, suggestion
from ..runtime.files import PathLike
from ..runtime.overlaps import UsedPath, paths_among, require_apart
from ..tables.labels import is_missing
from .instances import load

if TYPE_CHECKING:
    from concurrent.futures import Executor

READING_OPTIONS = list(inspect.signature(load).parameters)[1:]


def sweep(
    instances: Iterable[ClassLike] | PathLike | ConceptClass,
    names: Names = None,
    *,
    define: Definitions = (),
    engine: str = "auto",
    time_limit: float | None = None,
    certify: bool = True,
    certificates: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
    resume: PathLike | None = None,
    **reading: Any,
) -> Generator[SweepResult, None, None]:
    """Computes the dimensions of many classes, and yields each result as it finishes.

    Args:
        instances: Anything that `load` reads, one for each class. A folder or a JSON Lines file stands for all those in
            it.
        time_limit: Seconds for each class.
        certificates: Whether each result is to hold its certificate.
        resume: A checkpoint file. Answers are recorded there, and a later run yields them again without the work.
        names, define, engine, certify, jobs, executor: As in `dimensions`.
        **reading: The options of `load`.

    Yields:
        A `SweepResult` for each class. One that cannot be read gets the status "bad input", and the rest go on.

    Raises:
        InputError: A name or an option cannot be read, or the checkpoint is that of another run.

    Examples:
        >>> [result.values for result in tv.sweep([tv.families.cube(1), tv.families.cube(2)], "VC")]
        [{'VC': 1}, {'VC': 2}]
    """
    for option in reading.keys() - READING_OPTIONS:
        raise InputError(f"{option!r} is not an option; {suggestion(option, READING_OPTIONS)}")
    if is_missing(mark := reading.get("undefined", 0)) and not isinstance(mark, str):
        reading["undefined"] = None  # a checkpoint cannot hold NaN
    chosen = Request.of(names, define)
    for measure in computed_among(chosen.glossary.measures) if resume is not None else ():
        if not isinstance(chosen.names, list) or measure.name in chosen.names:
            raise InputError(
                f"a checkpoint cannot tell whether the function for {measure.name} has changed; sweep without resume"
            )
    order = SweepOrder(chosen, engine_named(engine), certify, certificates, reading, seconds_of(time_limit))
    instances = [instances] if isinstance(instances, str | os.PathLike | ConceptClass) else instances
    if resume is not None and isinstance(instances, list | tuple):
        require_apart([*paths_among("the input", instances, is_swept), UsedPath("resume", resume, is_written=True)])
    return run_sweep(instances, order, jobs, executor, resume)


def growth(
    family: str | Callable[[int], ClassLike], sizes: Iterable[int], names: Names = None,
    **options: Any,
) -> Growth:  # fmt: skip
    """Computes the dimensions of a family at several sizes.

    Args:
        family: A function from a size to a class, or the name of a built-in family.
        sizes: Whole numbers, such as range(2, 7).
        names: The measures, as in `dimensions`.
        **options: Those of `sweep`.

    Returns:
        A `Growth`, which makes a table or a plot.

    Raises:
        InputError: The family is unknown, or does not return a class.
        Interrupted: On Ctrl-C. Its `partial` holds the sizes that were finished.

    Examples:
        >>> tv.growth("thresholds", [1, 3, 7], "D,L").values
        {'D': [1, 1, 1], 'L': [1, 2, 3]}
    """
    function, ks = built_in(family) if isinstance(family, str) else family, _whole_numbers(sizes)
    if not callable(function):
        raise InputError(f"a family is a function of the size, or the name of a built-in one, not {brief(family)}")
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "family"
    reading = {key: options.pop(key) for key in READING_OPTIONS if key in options}
    done: list[SweepResult] = []

    def reached() -> Growth:
        done.sort(key=lambda result: result.index)
        return Growth(name, [ks[result.index] for result in done], done)

    try:
        with closing(sweep((member(function, [k], name, **reading) for k in ks), names, **options)) as results:
            done.extend(results)
    except KeyboardInterrupt:
        raise Interrupted(reached()) from None
    return reached()


def _whole_numbers(sizes: Iterable[int]) -> list[int]:
    try:
        numbers = list(dict.fromkeys(map(operator.index, sizes)))
    except TypeError:
        raise InputError(f"the sizes must be whole numbers, such as range(2, 7), not {brief(sizes)}") from None
    if not numbers:
        raise InputError("there are no sizes; give some, such as range(2, 7)")
    return numbers
