"""`tlverify convert`."""

from __future__ import annotations

import io
import sys
from typing import Any

import click

from ..formats.parsing import FORMAT_OF_ENDING
from ..formats.writing import csv_lines
from ..runtime.files import to_json, write_file
from . import options, paths
from .output import emit
from .reading import read_instance, reading_options

ONLY_READ = (".tsv", *(end for end, format in FORMAT_OF_ENDING.items() if format not in (None, "json", "csv")))


@click.command(
    epilog=options.example(
        "tlverify convert instances/hexagon.json -o hexagon.csv",
        "tlverify convert predictions.csv --transpose --names id --drop truth -o models.json",
        "tlverify convert graph.txt --from edges --open",
    )
)
@click.argument("instance", type=paths.INPUT)
@click.option(
    "--to", "--format", "target", type=click.Choice(["json", "csv"], case_sensitive=False),
    help="Default: csv if the output's name ends in .csv, otherwise json.",
)  # fmt: skip
@options.together(options.as_json, options.output)
@reading_options
def convert(instance: str, target: str | None, as_json: bool, output: str | None, reading: dict[str, Any]) -> None:
    """A class in any format, or the class of a certificate, written as a JSON instance or as CSV."""
    ending = (output or "").lower().removesuffix(".gz")
    if as_json and target == "csv":
        raise click.UsageError("give either --json or --to csv")
    if not (target or as_json) and ending.endswith(ONLY_READ):
        raise click.UsageError(f"convert writes only JSON and CSV; end the name {output} in .json or .csv")
    concept_class = read_instance(instance, reading)
    if (target or ("csv" if ending.endswith(".csv") and not as_json else "json")) == "json":
        emit(to_json(concept_class.to_dict()), output)
    elif output in (None, "-"):
        if isinstance(sys.stdout, io.TextIOWrapper):  # in a narrower encoding, labels would change
            sys.stdout.reconfigure(encoding="utf-8")
        emit("".join(csv_lines(concept_class._table)))
    else:
        write_file(str(output), csv_lines(concept_class._table))
