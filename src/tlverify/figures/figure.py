"""What the three kinds of figure (tree, table and neighbour graph) share: their interface, and how they show names."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from itertools import accumulate, count
from typing import Any, Protocol

from ..model.phrases import printable
from ..runtime.errors import InputError
from ..tables import Table, first_concept
from .scene import Shape, text_width

NAME_WIDTH = 150  # pixels
MAX_CHARACTERS = 1000  # of a name that is shown whole
UNDEFINED = "*"  # whatever the mark is, since one such as -1 would pass for a label

MAX_UNFOLDED_PARTS = 100_000


def literal(label: Any) -> str:
    """The label as JSON, but with no escapes for non-ASCII letters and no rounding of numbers."""
    if isinstance(label, list):
        return f"[{', '.join(map(literal, label))}]"
    return json.dumps(label, ensure_ascii=False) if isinstance(label, str | bool) else str(label)


def bare(text: str) -> str:
    """A string without quotes, unless its spaces or its emptiness would go unseen."""
    if text and text == " ".join(filter(None, text.split(" "))) and text[0] != '"':
        return text
    return literal(text).replace("  ", " \\x20")


class Names:
    """The names and labels of one picture, shortened to fit but never so that two different ones read alike.

    `spell` rewrites the characters that the picture's format cannot show.
    """

    def __init__(self, table: Table, spell: Callable[[str], str] = printable, width: float = NAME_WIDTH) -> None:
        self.table, self.spell, self.width = table, spell, width
        self._shown: dict[str, str] = {}
        self._taken: set[str] = set()
        self._non_strings: dict[int, set[str]] = {}

    @property
    def full_names(self) -> dict[str, str]:
        return {shown: text[:MAX_CHARACTERS] for text, shown in self._shown.items() if shown != text}

    def point(self, x: int) -> str:
        return self.fit(bare(self.table.points[x]))

    def concept(self, concept: int) -> str:
        return self.fit(bare(self.table.concepts[concept]))

    def cell(self, concept: int, x: int) -> str:
        return self.label(x, self.table.columns[x].code(concept))

    def label(self, x: int, code: int) -> str:
        labels = self.table.columns[x].labels
        if labels[code] is None:
            return self.fit(UNDEFINED)
        if x not in self._non_strings:
            self._non_strings[x] = {literal(label) for label in labels if not isinstance(label, str | None)}
            self._non_strings[x].update([UNDEFINED] * self.table.partial)
        label = labels[code]
        # The string "1" keeps its quotes at a point that also has the number 1.
        return self.fit(bare(label) if isinstance(label, str) and label not in self._non_strings[x] else literal(label))

    def fit(self, text: str) -> str:
        """The text with its middle left out if it is too wide, and numbered if it would then read as another."""
        if text not in self._shown:
            short = self._shortened(text)
            candidates = (short if number == 1 else f"{short} #{number}" for number in count(1))
            self._shown[text] = next(shown for shown in candidates if shown not in self._taken)
            self._taken.add(self._shown[text])
        return self._shown[text]

    def _shortened(self, text: str) -> str:
        if len(text) <= MAX_CHARACTERS and text_width(whole := self.spell(text)) <= self.width:
            return whole
        head, tail = self._fitting(text, 0.5), self._fitting(text[::-1], 0.38)
        return f"{self.spell(text[:head]).rstrip()}…{self.spell(text[len(text) - tail :]).lstrip()}"

    def _fitting(self, text: str, share: float) -> int:
        """How many of the first characters fit in this share of the width."""
        widths = accumulate(text_width(self.spell(c)) for c in text[: MAX_CHARACTERS // 3])
        return sum(width <= share * self.width for width in widths)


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
