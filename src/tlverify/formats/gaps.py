"""Text that probably stands where a label is missing, in any table."""

from __future__ import annotations

import re
from typing import Any

from ..runtime.errors import brief
from .cells import MISSING, SPACES, is_word, spell
from .grid import Coded, Grid
from .layout import key_of
from .options import Reading
from .undefined import advice_on_gap

DASHES = re.compile(r"[-‐‑‒–—―−_.…]+")
CODE = re.compile(r"[A-Za-z_]+[0-9]+")  # such as u12, which nobody writes for a gap
MAX_TEXTS = 100  # to find the place of each takes a pass over its column


def doubt_gaps(grid: Grid, reading: Reading) -> None:
    texts = {x: _texts(grid.given[x], kept) for x, kept in enumerate(grid.columns) if str in map(type, kept.values)}
    meant = {"*", "+", *("-−" if any("+" in found.values() for found in texts.values()) else "")}  # signs are labels
    any_number = reading.transpose and any(any(map(_is_number, column.values)) for column in grid.given)
    for x, found in texts.items():
        among_numbers = any_number or any(map(_is_number, reading.defined(grid.given[x].values)))
        for code, text in found.items():
            odd = (among_numbers and not CODE.fullmatch(text)) or MISSING.fullmatch(text) or DASHES.fullmatch(text)
            if odd and text not in meant and len(meant) < MAX_TEXTS:
                meant.add(text)  # so that it is said once
                cause = "stands among numbers" if among_numbers and is_word(text) else "looks like a missing label"
                doubt = f"{grid.cell(grid.given[x].first_row(code), x)}: {brief(text)} {cause}; mend it"
                saved = reading.literal and spell(text) == text
                (reading.warnings if saved else reading.doubts).append(doubt + advice_on_gap(text, reading.mark))


def _texts(cells: Coded, labels: Coded) -> dict[int, str]:
    """The texts of a column by their codes, but not numerals, nor what an apostrophe marks as meant."""
    texts = {code: str(cells.values[code]).strip(SPACES) for code, y in enumerate(labels.values) if isinstance(y, str)}
    return {code: text for code, text in texts.items() if text[:1] != "'" and (is_word(text) or key_of(text) is None)}


def _is_number(cell: Any) -> bool:
    return not isinstance(key := key_of(cell), str | tuple | None) or key in (key_of(True), key_of(False))
