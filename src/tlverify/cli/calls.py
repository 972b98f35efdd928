"""Runs the public call behind a command, and turns the way it ended into an exit code."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from ..model.concept_class import ConceptClass
from ..runtime.budget import time_left_after
from ..runtime.errors import Interrupted
from .output import Exit, progress_line, warn

T = TypeVar("T")


def despite_interrupt(call: Callable[..., T], *arguments: Any, **options: Any) -> tuple[T, bool]:
    """With a progress line. After Ctrl-C, gives what the call had reached, and True."""
    try:
        with progress_line() as progress:
            if arguments and isinstance(arguments[0], ConceptClass):
                limit = time_left_after(lambda: _prepare(arguments[0]), options["time_limit"])
                options["time_limit"] = limit and max(limit - arguments[0]._reading_seconds, 1e-9)
            return call(*arguments, progress=progress, **options), False
    except Interrupted as interrupt:
        if interrupt.partial is None:
            raise
        return interrupt.partial, True


def _prepare(concept_class: ConceptClass) -> None:
    """What printing and saving the result will need is done first, so that it counts towards the time limit."""
    concept_class._get_ready(to_save=click.get_current_context().params.get("certificate") is not None)


def exit_code(interrupted: bool, reasons: Iterable[str | None]) -> int:
    """Also says each reason why some work is unfinished."""
    unfinished = dict.fromkeys(filter(None, reasons))
    for reason in unfinished:
        warn(f"unfinished: {reason}")
    return Exit.INTERRUPTED if interrupted else Exit.UNKNOWN if unfinished else Exit.YES
