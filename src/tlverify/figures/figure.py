"""What the three kinds of figure (tree, highlighted table, neighbour graph) have in common."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from ..runtime.errors import InputError
from ..tables import Table
from .naming import Names
from .scene import Shape

MAX_UNFOLDED_PARTS = 100_000


class Figure(Protocol):
    """A checked witness, already folded."""

    def shapes(self, names: Names) -> list[Shape]:
        """The layout that SVG and TikZ share."""

    def dot(self, names: Names) -> Iterable[str]:
        """The statements of a DOT graph, which Graphviz lays out."""

    def notes(self, names: Names) -> str:
        """How to read it, and what was folded away."""


def first_concept(concepts: int) -> int:
    return (concepts & -concepts).bit_length() - 1


def concept_of(table: Table, name: str | None, fitting: int) -> int:
    """The concept that a witness names, or the first that fits where it names none."""
    return first_concept(fitting) if name is None else table.concept(name)


def require_drawable(parts: int, what: str) -> None:
    if parts > MAX_UNFOLDED_PARTS:
        raise InputError(f"the whole picture would have over {MAX_UNFOLDED_PARTS:,} {what}; let it fold")
