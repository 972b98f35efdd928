"""`tlverify draw` and `tlverify report`."""

from __future__ import annotations

from typing import Any

import click

from . import options, paths
from .calls import despite_interrupt
from .delivery import deliver, place_for_report
from .instances import read_instance, reading_options
from .output import Exit, emit, warn
from .text import warn_of_unfinished


@click.command(
    epilog=options.example(
        "tlverify dim instances/thresholds-7.json --certificate proof.json",
        "tlverify draw proof.json -d B -o tree.svg",
        "tlverify draw proof.json -d L --no-caption -o tree.tex",
    )
)
@click.argument("certificate", type=paths.INPUT)
@click.option("-d", "--dimension", metavar="D", help="Whose witness; needed if the certificate holds several.")
@click.option(
    "--format", "language", type=click.Choice(["svg", "tex", "tikz", "dot"]), help="Default: by the ending, or svg."
)
@click.option(
    "--player", type=click.Choice(["adversary", "learner"]), help="For a game, whose strategy. Default: adversary."
)
@click.option("--no-fold", "fold", flag_value=False, default=True, help="Draw a large witness and long names whole.")
@click.option("--no-caption", "caption", flag_value=False, default=True, help="Leave out the title and the notes.")
@options.output
def draw(certificate: str, dimension: str | None, language: str | None, output: str | None, **style: Any) -> int:
    """A certificate's witness as SVG, TikZ or DOT.

    The file's ending chooses: .svg; .tex, TikZ that compiles alone and can be \\input; .tikz, the bare picture;
    or .dot. A witness that the checker rejects is not drawn, and the exit code is 1.
    """
    from ..api import pictures
    from ..render.pictures import RejectedWitness, format_of

    language = language or ("svg" if output is None or output == "-" else format_of(output))
    try:
        picture = pictures.draw(certificate, dimension, **style)
    except RejectedWitness as error:
        warn(f"{certificate}: {error}")
        return Exit.NO
    emit(getattr(picture, language), output)
    return Exit.YES


@click.command(
    epilog=options.example(
        "tlverify report instances/hexagon.json -o hexagon.html",
        "tlverify report instances/torus54.json -d N,DS -o torus.html",
    )
)
@click.argument("instance", type=paths.INPUT)
@click.option("-d", "--dimensions", "names", multiple=True, metavar="D,B", help="Only these dimensions. Default: all.")
@options.define
@options.together(options.engine, options.time_limit(), options.certificate, options.no_certify)
@click.option("-o", "--output", metavar="FILE.html", type=paths.REPORT, help="Write here, not to standard output.")
@options.together(options.long_run)
@reading_options
def report(
    instance: str, names: tuple[str, ...], certificate: str | None, output: str | None, scheduler: str | None,
    reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    """One HTML page with a class's dimensions, witnesses and certificate.

    The page needs no other file and no network. When time runs out it shows the bounds reached.
    """
    from ..api import pictures
    from ..render.report import require_page

    if output is not None and output != "-":
        require_page(output)
    concept_class = read_instance(instance, reading)
    with options.cluster(scheduler) as executor:
        page, interrupted = despite_interrupt(
            pictures.report, concept_class, names=",".join(names) if names else "all", executor=executor, **work
        )
    unfinished = warn_of_unfinished(page.dimensions)
    try:
        emit(page.html, place_for_report(output, page.html, unfinished) if output and output != "-" else output)
    finally:
        deliver(None, None, unfinished, page.dimensions, certificate)
    return Exit.INTERRUPTED if interrupted else Exit.UNKNOWN if unfinished else Exit.YES
