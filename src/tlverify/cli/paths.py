"""The types of the parameters that name files. From these alone, a command that would lose a file is refused."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from ..runtime.errors import InputError, OutputError
from ..runtime.overlaps import UsedPath, identity_of, require_apart
from .saved_work import kind_of_work

USED = "tlverify.paths"  # in the context: the paths that the running command was given


@dataclass(eq=False)
class FileParameter(click.types.StringParamType):
    is_written: bool = False
    path_in: Callable[[str], str | None] = str  # None for a value that names no file
    uses_name: Callable[[str], bool] | None = None  # if it may be a folder: which files in it are meant
    may_hold: str | None = None  # the kind of saved work that is expected at an output
    makes_folders: bool = False

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """Refuses an output in a missing folder before the work, rather than after it."""
        if self.is_written and not self.makes_folders and not os.path.isdir(os.path.dirname(value.rstrip("/")) or "."):
            raise OutputError(f"cannot write {value}: its folder does not exist; make it first")
        if self.is_written and self.uses_name is None and value.endswith(("/", os.sep)):
            raise InputError(f"{value} names a folder, and this output is a file; drop the last slash")
        return value


def output_folder(uses_name: Callable[[str], bool]) -> FileParameter:
    """`uses_name` must hold of every name that the command may write in it."""
    return FileParameter(is_written=True, uses_name=uses_name, makes_folders=True)


def _is_certificate_of_sweep(name: str) -> bool:
    return ".certificate." in name and name.endswith(".json")


def _python_file(text: str) -> str | None:
    path = text.rpartition(":")[0]
    return path if path.endswith(".py") else None


INPUT = FileParameter()
PYTHON_MEMBER = FileParameter(path_in=_python_file)  # a built-in name, or FILE.py:NAME
OUTPUT = FileParameter(is_written=True)
ANSWER = FileParameter(is_written=True, path_in=lambda text: None if text == "-" else text)
REPORT = FileParameter(is_written=True, path_in=ANSWER.path_in, may_hold="report")
CERTIFICATE = FileParameter(is_written=True, uses_name=_is_certificate_of_sweep, may_hold="certificate")
CHECKPOINT = FileParameter(is_written=True, may_hold="checkpoint")


def invoke_safely(command: click.Command, context: click.Context) -> Any:
    """Runs the command, unless an output is an input, another output, or a file that holds earlier work."""
    given = [
        (UsedPath(_role(parameter), path, kind.is_written, kind.uses_name), kind)
        for parameter in command.params
        if isinstance(kind := parameter.type, FileParameter)
        for text in _values(context.params.get(str(parameter.name)))
        if (path := kind.path_in(text))
    ]
    context.meta[USED] = [used for used, _ in given]
    require_apart(context.meta[USED])
    for used, kind in given:
        if used.is_written and (work := kind_of_work(used.path)) not in (None, kind.may_hold):
            raise InputError(f"{used} would replace a {work}; choose another name, or remove that file first")
    return click.Command.invoke(command, context)


def is_in_use(path: str) -> bool:
    """Whether the running command was given this file, under any name."""
    identity = identity_of(path)
    return identity is not None and any(used.identity == identity for used in click.get_current_context().meta[USED])


def _role(parameter: click.Parameter) -> str:
    return parameter.opts[0] if isinstance(parameter, click.Option) else "the input"


def _values(value: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value or ()
