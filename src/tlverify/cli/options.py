"""The flags that mean the same in every command."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from ..runtime.errors import InputError
from . import paths

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def example(*lines: str) -> str:
    """The epilog of a command's help."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _plottable(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        from ..figures.plots import require_plotting

        require_plotting(path)
    return path


def plot(what: str = "it too") -> Decorator:
    return click.option(
        "--plot", metavar="FILE", type=paths.OUTPUT, callback=_plottable, help=f"Draw {what}: .pdf, .png or .svg."
    )


def time_limit(default: float = 60) -> Decorator:
    return click.option(
        "--time-limit", type=click.FloatRange(0), default=default, show_default=True, metavar="SECONDS",
        help="For all the work on one instance; 0 for none.",
    )  # fmt: skip


engine = click.option(
    "--engine", type=click.Choice(["auto", "search", "sat", "cpsat"]), default="auto", help="Default: auto."
)
certificate = click.option(
    "--certificate", metavar="FILE", type=paths.CERTIFICATE, help="Save the evidence; .gz packs it."
)
no_certify = click.option(
    "--no-certify", "certify", flag_value=False, default=True, help="Skip the evidence for upper bounds."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
output = click.option("-o", "--output", metavar="FILE", type=paths.ANSWER, help="Write here, not to standard output.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 4096),
    default=cores,
    metavar="N",
    help="Processes for long work. Default: all cores.",
)
seed = click.option("--seed", type=int, default=0, metavar="N", help="For whatever is random. Default: 0.")
define = click.option(
    "--define", metavar="FILE.py", type=paths.INPUT, multiple=True,
    help="Measures of your own, made by tv.define, tv.game or tv.measure. The file is run.",
)  # fmt: skip
restrictions = together(
    click.option("--depth", type=click.IntRange(0), metavar="T", help="Limit B's tree to T levels."),
    click.option("--sequence", metavar="A,B,C", help="Limit D's or B's levels to a subsequence of these points."),
)
long_run = together(
    jobs,
    click.option("--scheduler", metavar="ADDRESS", help="Run long work on this Dask cluster."),
    click.option(
        "--resume", metavar="FILE", type=paths.CHECKPOINT, help="Record finished work here, and skip it next time."
    ),
)


@contextmanager
def cluster(address: str | None) -> Iterator[Any]:
    """The executor for --scheduler, or None without it."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask; install tlverify with the extra [cluster]") from None
    try:
        client = Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address} ({error}); check the address") from None
    with client:
        yield client.get_executor(pure=False)
