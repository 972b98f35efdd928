"""`tlverify encode`."""

from __future__ import annotations

from typing import Any

import click

from ..api import encodings
from ..runtime.files import write_json
from ..solvers.exchange import FORMATS
from . import options, paths
from .instances import read_instance, reading_options
from .output import emit


@click.command(
    epilog=options.example(
        'tlverify encode instances/hexagon.json "D>=2" --format dimacs -o question.cnf',
        "tlverify encode instances/warmuth.json cover --eps 1/5 --format lp",
    )
)
@click.argument("instance", type=paths.INPUT)
@click.argument("claim")
@click.option("--format", type=click.Choice(FORMATS), default="dimacs", help="Default: dimacs.")
@click.option("--map", "map_file", metavar="FILE", type=paths.OUTPUT, help="Also save the variable map as JSON.")
@click.option("--eps", metavar="E", help="The radius, for cover and pack.")
@click.option(
    "--plain", is_flag=True, help="Break no symmetry and keep twin points, so that you can add constraints of your own."
)
@options.together(options.define, options.restrictions, options.output)
@reading_options
def encode(
    instance: str, claim: str, map_file: str | None, output: str | None, reading: dict[str, Any], **question: Any
) -> None:
    """One question, such as "D>=3", as a formula for another solver.

    Comments at its top say what each variable means. `decide --model` reads the solver's model back.

    Also "compress<=2" and, with --eps, "cover<=7" or "pack>=4". A bare "cover" or "pack" is the program with its
    objective. `cover --model` and `pack --model` read those models.
    """
    encoding = encodings.encode(read_instance(instance, reading), claim, **question)
    emit(encoding.text, output)
    if map_file:
        write_json(map_file, encoding.variables)
