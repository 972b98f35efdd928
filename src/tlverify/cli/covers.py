"""`tlverify cover` and `tlverify pack`."""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import click

import tlverify as tv

from ..model.phrases import aligned, printable, span
from ..runtime.files import read_file, to_json
from . import options, paths
from .calls import despite_interrupt, exit_code
from .delivery import deliver, place_for
from .instances import read_instance, reading_options, what_was_read
from .text import MAX_SHOWN, optimum_text

radius_options = options.together(
    click.argument("instance", type=paths.INPUT),
    click.option("--eps", "radii", multiple=True, required=True, metavar="E[,E...]", help="Such as 0.1 or 1/3."),
    options.plot("the table against eps"),
    click.option("--model", metavar="FILE", type=paths.INPUT, help="Start from another solver's model of `encode`."),
    options.together(options.engine, options.time_limit(), options.certificate, options.no_certify),
    options.together(options.as_json, options.output, options.jobs, options.seed),
    reading_options,
)


@click.command(
    epilog=options.example(
        "tlverify cover instances/warmuth.json --eps 1/5",
        "tlverify cover instances/thresholds-7.json --eps 0.1,0.2,0.5 --plot entropy.svg",
    )
)
@radius_options
def cover(**arguments: Any) -> int:
    """The fewest concepts that have every concept within eps of one of them.

    Distance is the mass of the points where two concepts differ. Several values of eps give the metric-entropy table.
    """
    return _at_radii("cover", **arguments)


@click.command(epilog=options.example("tlverify family cube 6 | tlverify pack - --eps 2/6"))
@radius_options
def pack(**arguments: Any) -> int:
    """The most concepts at pairwise distance above eps.

    Distance is the mass of the points where two concepts differ. Several values of eps give a table.
    """
    return _at_radii("pack", **arguments)


def _at_radii(
    quantity: str, instance: str, radii: tuple[str, ...], plot: str | None, model: str | None, certificate: str | None,
    as_json: bool, output: str | None, reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    eps = ",".join(radii).split(",")
    if model is not None and (len(eps) > 1 or plot):
        raise click.UsageError("--model is for one value of eps, without --plot")
    concept_class = read_instance(instance, reading)
    if len(eps) > 1 or plot:
        entropy, interrupted = despite_interrupt(tv.metric_entropy, concept_class, eps, quantity, **work)
        result: Any = entropy if len(eps) > 1 else entropy.rows[0].result
    else:
        work["model"] = None if model is None else read_file(model).decode("utf-8-sig", "replace")
        result, interrupted = despite_interrupt(getattr(tv, quantity), concept_class, eps[0], **work)
    if len(eps) > 1:
        text = _entropy_text(result)
    else:
        members = f"{'cover' if quantity == 'cover' else 'packing'}: {', '.join(result.concepts[:MAX_SHOWN])}"
        more = ", ... (--json lists all)" if len(result.concepts) > MAX_SHOWN else ""
        text = f"{optimum_text(result)}\n\n{printable(members)}{more}"
    measure = "the uniform measure" if concept_class.weights is None else "the instance's weights"
    text = f"{what_was_read(concept_class, instance)}, under {measure}\n\n{text}"
    deliver(to_json(result.to_dict()) if as_json else text, output, bool(result.stopped), result, certificate)
    if plot:
        entropy.plot(place_for(plot, bool(result.stopped)))
    return exit_code(interrupted, [result.stopped])


def _entropy_text(entropy: tv.EntropyTable) -> str:
    below, above = entropy.neighbours
    rows: list[Iterable[Any]] = [
        ("eps", entropy.quantity, "log2", "certified", f">= {below}", f"<= {above}", f"<= {entropy.formula or '?'}")
    ]
    for row in entropy.rows:
        result, bound = row.result, row.dimension_bound
        certified = "yes" if result.certified else f"only {result.certified_lower}..{result.certified_upper}"
        bits = "-" if result.value is None else f"{math.log2(result.value):.2f}"
        sides = ["-" if side is None else span(side) for side in (row.at_least, row.at_most)]
        shown = "-" if bound is None else bound if bound < 10**9 else f"{Decimal(bound):.2e}"
        rows.append((result.eps, span(result), bits, certified, *sides, shown))
    return aligned(map(list, rows))
