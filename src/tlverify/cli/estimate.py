"""`tlverify estimate`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

import tlverify as tv

from ..model.phrases import counted
from ..runtime.files import read_json, to_json
from . import options, paths
from .calls import despite_interrupt, exit_code
from .delivery import deliver
from .instances import read_instance, reading_options, what_was_read

COVER_EXAMPLE = "tlverify estimate cover instances/thresholds-7.json --eps 0.1 --sigma 1/2 --sample-size 20"
RADEMACHER_EXAMPLE = "tlverify estimate rademacher instances/thresholds-7.json --sample x0,x3,x3,x6"

estimate_options = options.together(
    options.time_limit(), options.seed, options.as_json, options.output, reading_options
)


@click.group(epilog=options.example(COVER_EXAMPLE, RADEMACHER_EXAMPLE))
def estimate() -> None:
    """Means over random draws, with a confidence interval."""


@estimate.command("cover", epilog=options.example(COVER_EXAMPLE))
@click.argument("instance", type=paths.INPUT)
@click.option("--eps", required=True, metavar="E", help="The radius, such as 0.1 or 1/3.")
@click.option("--sample-size", "--horizon", type=int, required=True, metavar="T", help="The points drawn in a trial.")
@click.option("--sigma", default="1", metavar="S", help="The smoothness. Default: 1.")
@click.option(
    "--distributions", metavar="FILE", type=paths.INPUT,
    help="JSON: one distribution, or a list of T. Default: all mass on the first points, as far as sigma allows.",
)  # fmt: skip
@click.option("--trials", type=int, default=200, metavar="N", help="Default: 200.")
@estimate_options
def empirical_cover(distributions: str | None, **arguments: Any) -> int:
    """The expected covering number under the empirical measure of a smoothed sample."""
    given = None if distributions is None else read_json(distributions)
    title = "expected empirical cover({eps}) on {sample_size} draws, sigma = {sigma}"
    return _estimated(tv.empirical_cover, title, distributions=given, **arguments)


@estimate.command(epilog=options.example(RADEMACHER_EXAMPLE))
@click.argument("instance", type=paths.INPUT)
@click.option("--sample", metavar="A,B,C", help="The points, which may repeat. Default: each point once.")
@click.option("--trials", type=int, metavar="N", help="Estimate from N random signs, even on a short sample.")
@estimate_options
def rademacher(**arguments: Any) -> int:
    """The empirical Rademacher complexity of a binary class: exact on a short sample."""
    return _estimated(tv.rademacher, "Rademacher complexity on a sample of {sample_size}", **arguments)


def _estimated(
    call: Callable[..., tv.Estimate], title: str, instance: str, as_json: bool, output: str | None,
    reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    concept_class = read_instance(instance, reading)
    result, interrupted = despite_interrupt(call, concept_class, **work)
    if result.exact is not None:
        answer = f"exactly {result.exact} = {result.mean:.4g}"
    elif result.mean is None:
        answer = "unknown"
    else:
        answer = f"about {result.mean:.4g}\nan estimate from {counted(result.trials, 'trial')}, "
        answer += f"95% confidence interval {result.low:.4g} to {result.high:.4g}"
    text = f"{what_was_read(concept_class, instance)}\n\n{title.format(**result.settings)}: {answer}"
    deliver(to_json(result.to_dict()) if as_json else text, output, bool(result.stopped))
    return exit_code(interrupted, [result.stopped])
