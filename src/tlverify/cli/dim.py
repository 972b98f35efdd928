"""`tlverify dim`."""

from __future__ import annotations

from typing import Any

import click

from ..api.dimensions import dimensions
from ..measures.user_definitions import Glossary
from ..proving.sweeps import holds_many, is_swept
from ..runtime.files import to_json
from . import options, paths
from .calls import despite_interrupt
from .delivery import deliver, place_for
from .instances import read_instance, reading_options, what_was_read
from .output import Exit, emit
from .text import dimension_table, measures_text, warn_of_unfinished


@click.command(
    epilog=options.example(
        "tlverify dim instances/hexagon.json",
        "tlverify dim instances/torus54.json -d N,DS --certificate proof.json",
        "tlverify dim instances --json",
    )
)
@click.argument("sources", metavar="INSTANCE...", type=paths.FileParameter(uses_name=is_swept), nargs=-1)
@click.option("--list", "listing", is_flag=True, help="Show every measure with its definition.")
@click.option("-d", "--dimensions", "names", multiple=True, metavar="D,B", help="Only these dimensions.")
@click.option("--all", "everything", is_flag=True, help="SG and NT as well.")
@options.define
@click.option("--table", "style", type=click.Choice(["latex", "markdown"]), help="Print a table for a paper.")
@options.plot("each dimension against the size")
@options.together(options.engine, options.time_limit(), options.certificate, options.no_certify)
@options.together(options.as_json, options.output, options.long_run)
@reading_options
def dim(
    sources: tuple[str, ...], listing: bool, names: tuple[str, ...], everything: bool, style: str | None,
    certificate: str | None, plot: str | None, as_json: bool, output: str | None, scheduler: str | None,
    reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    """The dimensions of a class, certified from both sides.

    By default N, DS, G, D, B, L, and VC where each point has at most two labels; and those of --define.
    Several files, a folder or a .jsonl stream give one result a line, and --certificate then names a folder.
    """
    if listing:
        if sources:
            raise click.UsageError("--list takes no instance; for a dimension with lists of 2 labels, write -d L@2")
        emit(measures_text(Glossary.of(work["define"]), "json" if as_json else style), output)
        return Exit.YES
    if not sources:
        raise click.UsageError("Missing argument 'INSTANCE...'.")
    if names and everything:
        raise click.UsageError("give either -d or --all")
    if style and as_json:
        raise click.UsageError("give either --table or --json")
    chosen = "all" if everything else ",".join(names) if names else None
    if len(sources) > 1 or holds_many(sources[0]):
        from .dim_sweep import run_sweep

        with options.cluster(scheduler) as executor:
            style = "json" if as_json else style
            work |= reading
            return run_sweep(list(sources), chosen, style, certificate, output, plot, executor=executor, **work)
    concept_class = read_instance(sources[0], reading)
    with options.cluster(scheduler) as executor:
        results, interrupted = despite_interrupt(dimensions, concept_class, chosen, executor=executor, **work)
    if as_json:
        text = to_json(results.to_dict())
    elif style:
        from ..render.tables import dimensions_table

        text = dimensions_table([results.to_dict()], style)
    else:
        text = f"{what_was_read(concept_class, sources[0])}\n\n{dimension_table(results.values())}"
    cut_short = any(result.stopped for result in results.values())
    deliver(text, output, cut_short, results, certificate)
    if plot:
        from ..figures.plots import plot_growth

        plot_growth(place_for(plot, cut_short), [results.to_dict()])
    unfinished = warn_of_unfinished(results)
    return Exit.INTERRUPTED if interrupted else Exit.UNKNOWN if unfinished else Exit.YES
