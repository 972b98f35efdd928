"""Reads the library in `proofs/`, whose theorems hold for every class, and copies modules of it into one file."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from importlib import resources
from typing import NamedTuple

FOLDER = resources.files(__package__) / "proofs"
DEFINITIONS = "Definitions"
OWN = "Tlverify."
OPTIONS = ("autoImplicit false", "maxHeartbeats 0", "maxRecDepth 100000", "synthInstance.maxSize 100000")


class Proof(NamedTuple):
    """The proof of one statement about the class `C`."""

    term: str  # what follows ":=", where {check} stands for the tactic that runs a check
    modules: tuple[str, ...] = ()  # those of the library that it cites
    data: tuple[str, ...] = ()  # definitions that it needs before it


class Module(NamedTuple):
    imports: list[str]
    text: str


def lean_version() -> str:
    return (FOLDER / "lean-toolchain").read_text(encoding="utf-8").strip().rpartition(":v")[2]


@cache
def module(name: str) -> Module:
    path = f"{OWN}{name}".replace(".", "/") + ".lean"
    source = FOLDER.joinpath(path).read_text(encoding="utf-8")
    an_import = re.compile(r"^import (\S+)\n", re.MULTILINE)
    return Module(an_import.findall(source), an_import.sub("", source).strip())


def with_imports(names: Iterable[str]) -> list[str]:
    """These modules and all of ours that they import, each after its imports."""
    ordered: list[str] = []

    def add(name: str) -> None:
        if name not in ordered:
            for imported in module(name).imports:
                if imported.startswith(OWN):
                    add(imported.removeprefix(OWN))
            ordered.append(name)

    for name in (DEFINITIONS, *names):
        add(name)
    return ordered


def preamble(names: Iterable[str]) -> str:
    """The parts of Lean's own library that these modules import, and the options that let long checks run."""
    imported = {other for name in names for other in module(name).imports if not other.startswith(OWN)}
    return "\n".join(
        [*(f"import {name}" for name in sorted(imported)), *(f"set_option {option}" for option in OPTIONS)]
    )


def section(name: str) -> str:
    """The module's text inside `section ... end`, so that its variables and options do not leak into the next."""
    return f"section\n{module(name).text}\nend"
