"""What the three kinds of figure (tree, highlighted table, neighbour graph) have in common."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from ..runtime.errors import InputError
from ..tables import Table, first_concept
from .naming import Names
from .scene import Shape

MAX_UNFOLDED_PARTS = 100_000


class Figure(Protocol):
    """The picture of a checked witness, already folded to fit."""

    def shapes(self, names: Names) -> list[Shape]:
        """The lines, rectangles and texts with their positions, from which both SVG and TikZ are written."""

    def dot(self, names: Names) -> Iterable[str]:
        """The statements of a DOT graph, which Graphviz lays out."""

    def notes(self, names: Names) -> str:
        """The caption: how to read the picture, and what was folded away."""


def concept_of(table: Table, name: str | None, fitting: int) -> int:
    """The concept that a witness names, or the first that fits where it names none."""
    return first_concept(fitting) if name is None else table.concept(name)


def require_drawable(parts: int, what: str) -> None:
    if parts > MAX_UNFOLDED_PARTS:
        raise InputError(f"the whole picture would have over {MAX_UNFOLDED_PARTS:,} {what}; let it fold")
