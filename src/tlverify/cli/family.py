"""`tlverify family`."""

from __future__ import annotations

import re

import click

from .. import families
from ..families.registry import FAMILIES, usage
from ..model.wording import aligned
from ..runtime.errors import InputError, suggestion
from ..runtime.files import to_json
from . import options
from .output import emit


@click.command(epilog=options.example("tlverify family", "tlverify family branch_tree 3 -o tree.json"))
@click.argument("name", required=False)
@click.argument("arguments", metavar="[ARG]...", nargs=-1)
@click.option("--shuffle", type=int, metavar="SEED", help="Put the concepts and points in a random order.")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON. Ignored for a class, which always is.")
@options.output
def family(
    name: str | None, arguments: tuple[str, ...], shuffle: int | None, as_json: bool, output: str | None
) -> None:
    """A built-in class as a JSON instance. Without a name, the list."""
    if name is None:
        rows = [(usage(build), str(build.__doc__)) for _, build in sorted(FAMILIES.items())]
        return emit(to_json(dict(rows)) if as_json else aligned(rows), output)
    name, *words = re.findall(r"[^\s(),]+", " ".join([name.replace("-", "_").lower(), *arguments])) or [name]
    if name not in FAMILIES:
        raise InputError(f"{name!r} is not a family; {suggestion(name, FAMILIES)}")
    made = FAMILIES[name](*(int(word) if re.fullmatch(r"-?[0-9]{1,30}", word) else word for word in words))
    emit(to_json((made if shuffle is None else families.shuffled(made, shuffle)).to_dict()), output)
