"""`tlverify transform`."""

from __future__ import annotations

from typing import Any

import click

import tlverify as tv

from ..runtime.errors import as_input_error
from ..runtime.files import parse_json, to_json
from . import options, paths
from .output import emit
from .reading import read_instance, reading_options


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
@options.together(options.ignored_json, options.output)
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
