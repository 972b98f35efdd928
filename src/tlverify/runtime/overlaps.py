"""Refuses a command or call whose output would overwrite one of its inputs, or another of its outputs."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from .errors import InputError
from .files import PathLike


@dataclass
class UsedPath:
    """A path that a command reads or writes.

    `role` is what a message calls it, such as "-o" or "the input". If the path may be a folder, `uses_name` says
    whether the command would use a file of a given name in it.
    """

    role: str
    path: PathLike
    is_written: bool = False
    uses_name: Callable[[str], bool] | None = None

    def __str__(self) -> str:
        return "standard input" if self._is_standard_input else f"{self.role} {self.path}"

    @property
    def _is_standard_input(self) -> bool:
        return self.path == "-" and not self.is_written

    @cached_property
    def identity(self) -> Hashable:
        if not self._is_standard_input:
            return identity_of(self.path)
        try:
            return identity_of(sys.stdin.fileno())
        except (OSError, ValueError, AttributeError):  # it is closed, or is no file
            return None

    @cached_property
    def _members(self) -> set[Hashable]:
        """The identities of the folder's files that the command would use. One may be a link to a file elsewhere."""
        with suppress(OSError, ValueError):
            names = filter(self.uses_name, os.listdir(self.path))
            return {identity_of(os.path.join(self.path, name)) for name in names} - {None}
        return set()

    def holds(self, other: UsedPath) -> bool:
        """Whether this is a folder, and the other path is one of the files in it that the command would use."""
        if self.uses_name is None or self.identity is None or other.identity is None:
            return False
        folder, name = os.path.split(os.path.realpath(other.path))
        return other.identity in self._members or (self.uses_name(name) and identity_of(folder) == self.identity)


def identity_of(file: PathLike | int) -> Hashable:
    """A value that is equal for all the names of one file, even if the file does not exist yet.

    It is None for a device or a pipe, since writing to one destroys nothing.
    """
    try:
        status = os.stat(file if isinstance(file, int) else os.fspath(file).rstrip(os.sep) or file)
    except ValueError:  # no file can have this name
        return None
    except OSError:
        return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode) else None


def paths_among(role: str, values: Iterable[object], uses_name: Callable[[str], bool] | None = None) -> list[UsedPath]:
    """The inputs of a library call that are given as paths, and not as objects."""
    return [UsedPath(role, value, uses_name=uses_name) for value in values if isinstance(value, str | os.PathLike)]


def require_apart(paths: list[UsedPath]) -> None:
    for output in (each for each in paths if each.is_written):
        for other in (each for each in paths if each is not output):
            if _are_one_file(output, other):
                raise InputError(f"{output} and {other} are the same file, which would be lost; use different names")
            if other.holds(output) and not other.is_written:
                raise InputError(f"{output} would be read as one of the files in {other.path}; write it elsewhere")
            if output.holds(other):
                raise InputError(f"{output} could replace {other} with a file of its own; choose another folder")


def _are_one_file(output: UsedPath, other: UsedPath) -> bool:
    """Whether the two collide. Certificates may go into the folder of their instances, since a sweep skips them."""
    shares_folder = output.uses_name and other.uses_name and os.path.isdir(other.path)
    return output.identity is not None and output.identity == other.identity and not shares_folder
