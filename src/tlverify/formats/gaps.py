"""Text that probably stands where a label is missing, in any table."""

from __future__ import annotations

import re
from typing import Any

from ..runtime.errors import brief
from .cells import MISSING, SPACES, is_word, spell
from .grid import Coded, Grid
from .layout import key_of
from .reading import Reading
from .undefined import advice_on_gap

DASHES = re.compile(r"[-‐‑‒–—―−_.…]+")


def doubt_gaps(grid: Grid, reading: Reading) -> None:
    given = grid.given
    texts = {x: _texts(given[x], column) for x, column in enumerate(grid.columns) if str in map(type, column.values)}
    meant = {"*", "+", *("-−" if any("+" in found for found in texts.values()) else "")}
    any_number = reading.transpose and any(any(map(_is_number, column.values)) for column in given)
    for x, found in texts.items():
        among_numbers = any_number or any(map(_is_number, reading.defined(given[x].values)))
        for text, code in found.items():
            if text not in meant and (among_numbers or MISSING.fullmatch(text) or DASHES.fullmatch(text)):
                meant.add(text)  # so that it is said once
                cause = "stands among numbers" if among_numbers and is_word(text) else "looks like a missing label"
                doubt = f"{grid.cell(given[x].first_row(code), x)}: {brief(text)} {cause}; mend it"
                saved = reading.literal and spell(text) == text
                (reading.warnings if saved else reading.doubts).append(doubt + advice_on_gap(text, reading.mark))


def _texts(cells: Coded, labels: Coded) -> dict[str, int]:
    """The texts of a column with their codes, but not numerals, nor what an apostrophe marks as meant."""
    strings = ((cells.values[code], code) for code, label in enumerate(labels.values) if isinstance(label, str))
    stripped = ((str(cell).strip(SPACES), code) for cell, code in strings)
    kept = [(text, code) for text, code in stripped if text[:1] != "'" and (is_word(text) or key_of(text) is None)]
    return dict(reversed(kept))  # each with its first code


def _is_number(cell: Any) -> bool:
    key = key_of(cell)
    return key in (key_of(True), key_of(False)) or not isinstance(key, str | tuple | None)
