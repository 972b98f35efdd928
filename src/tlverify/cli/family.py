"""`tlverify family`."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from .. import families
from ..api.instances import load
from ..families.registry import FAMILIES, built_in, call_text, member, usage
from ..model.concept_class import ConceptClass
from ..model.phrases import aligned
from ..runtime.errors import InputError
from ..runtime.files import to_json, write_file
from ..runtime.user_code import guarded, member_of, run_file
from . import options, paths
from .output import emit

WHOLE = r"-?[0-9]{1,30}"
Arguments = list[int | str]
Builder = Callable[[Arguments], ConceptClass]


@click.command(
    epilog=options.example(
        "tlverify family",
        "tlverify family branch_tree 3 -o tree.json",
        "tlverify family branch_tree 2..4 | tlverify dim - -d B,L --table latex --plot growth.pdf",
    )
)
@click.argument("name", metavar="[NAME|FILE.py:FUNCTION]", type=paths.PYTHON_MEMBER, required=False)
@click.argument("arguments", metavar="[ARG]...", nargs=-1)
@click.option("--shuffle", type=int, metavar="SEED", help="Put the concepts and points in a random order.")
@click.option("--undefined", metavar="MARK", help="Cells with this mark have no label; null stands for None.")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON. Ignored for a class, which always is.")
@options.output
def family(
    name: str | None, arguments: tuple[str, ...], shuffle: int | None, undefined: str | None, as_json: bool,
    output: str | None,
) -> None:  # fmt: skip
    """A built-in class, or one that your function returns, as a JSON instance. Without a name, the list.

    One argument may be a range, such as 2..6. Each size then gets a line, and `dim -` reads them all.
    """
    if name is None:
        rows = [(usage(build), str(build.__doc__)) for _, build in sorted(FAMILIES.items())]
        return emit(to_json(dict(rows)) if as_json else aligned(rows), output)
    path, text = _file_and_rest(name)
    name, *words = re.findall(r"[^\s(),]+", " ".join([text, *arguments])) or [text]
    calls, reading = _calls(words), {} if undefined is None else {"undefined": undefined}
    build = _own(path, name, reading) if path else _built_in(name, reading)
    classes = (build(call) if shuffle is None else families.shuffled(build(call), shuffle) for call in calls)
    _write((to_json(made.to_dict()) + "\n" for made in classes), output)


def _file_and_rest(name: str) -> tuple[str | None, str]:
    path, _, rest = name.rpartition(":")
    if name.endswith((".py", ".py:")):
        file = name.removesuffix(":")
        raise InputError(f"say which function of {file} makes the classes, as in {file}:my_family")
    return (path, rest) if path.endswith(".py") else (None, name)


def _calls(words: list[str]) -> Iterable[Arguments]:
    """The arguments of each class."""
    fixed: Arguments = [int(word) if re.fullmatch(WHOLE, word) else word for word in words]
    places = [i for i, word in enumerate(words) if ".." in word]
    if not places:
        return [fixed]
    if len(places) > 1:
        raise InputError(f"{words[places[0]]} and {words[places[1]]} are both ranges; give one of them a single value")
    return ([*fixed[: places[0]], size, *fixed[places[0] + 1 :]] for size in _sizes(words[places[0]]))


def _sizes(word: str) -> range:
    ends = re.fullmatch(rf"({WHOLE})\.\.({WHOLE})", word)
    if not ends:
        raise InputError(f"{word!r} is not a range; give both ends as whole numbers, as in 2..6")
    if int(ends[1]) > int(ends[2]):
        raise InputError(f"the range {word} is empty; write {ends[2]}..{ends[1]}")
    return range(int(ends[1]), int(ends[2]) + 1)


def _built_in(name: str, reading: dict[str, Any]) -> Builder:
    function = built_in(name)
    return lambda arguments: load(function(*arguments), **reading)


def _own(path: str, name: str, reading: dict[str, Any]) -> Builder:
    function = member_of(run_file(path), name, inspect.isfunction)
    if not callable(function):
        raise InputError(f"{name} in {path} is not a function; define {name}(k), which returns the class of size k")

    def build(arguments: Arguments) -> ConceptClass:
        for word in arguments:
            if isinstance(word, str):
                raise InputError(f"{name} takes whole numbers or a range such as 2..6, not {word!r}")
        try:  # reading is guarded too, as it runs the body of a generator
            return guarded(member, path)(function, arguments, name, **reading)
        except InputError as error:
            call = call_text(name, arguments)
            raise InputError(str(error) if f"{call} returned" in str(error) else f"{error}, in {call}") from None

    return build


def _write(lines: Iterator[str], output: str | None) -> None:
    """Standard output gets each line as it is made; a file gets all of them or none."""
    if output not in (None, "-"):
        return write_file(str(output), lines)
    for line in lines:
        emit(line)
