"""`tlverify convert` and `tlverify transform`, which write a class made from others."""

from __future__ import annotations

import io
import sys
from typing import Any

import click

import tlverify as tv

from ..formats.csv_export import csv_lines
from ..formats.dispatch import FORMAT_OF_ENDING
from ..runtime.errors import as_input_error
from ..runtime.files import parse_json, to_json, write_file
from . import options, paths
from .instances import read_instance, reading_options
from .output import emit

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


@click.command(
    epilog=options.example(
        "tlverify transform loss instances/hexagon.json | tlverify dim - -d VC",
        "tlverify transform restrict instances/warmuth.json --points x0,x1,x2",
        "tlverify transform product instances/hexagon.json instances/warmuth.json -o both.json",
    )
)
@click.argument("operation", type=click.Choice(["loss", "disagreement", "restrict", "dual", "product"]))
@click.argument("instances", type=paths.INPUT, metavar="INSTANCE...", nargs=-1, required=True)
@click.option("--points", metavar="A,B,C", help="For restrict: keep these points (or a JSON list).")
@click.option("--concepts", metavar="A,B,C", help="For restrict: keep these concepts (or a JSON list).")
@options.output
@reading_options
def transform(
    operation: str, instances: tuple[str, ...], points: str | None, concepts: str | None,
    output: str | None, reading: dict[str, Any],
) -> None:  # fmt: skip
    """A class made from one class, or the product of two, as a JSON instance."""
    if len(instances) != (2 if operation == "product" else 1):
        raise click.UsageError(f"{operation} takes {'two instances' if operation == 'product' else 'one instance'}")
    if (operation == "restrict") == (points is None and concepts is None):
        raise click.UsageError("restrict needs --points or --concepts, and no other operation takes them")
    classes = [read_instance(source, reading) for source in instances]
    if operation == "restrict":
        made = tv.restrict(classes[0], _names(points, classes[0].points), _names(concepts, classes[0].concept_names))
    else:
        made = getattr(tv, f"{operation}_class")(*classes)
    emit(to_json(made.to_dict()), output)


def _names(text: str | None, known: list[str]) -> list[Any] | None:
    if text is None or text in known:
        return None if text is None else [text]
    with as_input_error("the list of names"):
        return list(parse_json(text)) if text.lstrip().startswith("[") else [name.strip() for name in text.split(",")]
