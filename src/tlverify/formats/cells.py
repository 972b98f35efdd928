"""What the text of one cell means, and how to spell a label so that it means that again."""

from __future__ import annotations

import json
import re
import unicodedata
from decimal import Decimal
from typing import Any

from ..runtime.errors import Rejected, Unreadable
from ..runtime.files import MAX_DIGITS, exact_number, parse_json, to_json
from ..tables.labels import MissingLabel, is_missing, plain_label
from .labels import NUMBER

MISSING = re.compile(
    r"|NA|None|NaT|\?|(?i:[-+]?nan|null|n/a|<na>|\\N|#(n/a|nv|na|div/0!|value!|ref!|name\?|num!|null!|spill!))"
)
INFINITE = re.compile(r"(?i)[-+]?inf(inity)?")
PLAIN_NUMBER, PADDED = re.compile(NUMBER), re.compile(r"0[0-9]+")
GROUPED = {
    mark: re.compile(rf"[-+]?[1-9][0-9]{{0,2}}([{group}\u00a0\u202f])[0-9]{{3}}(?:\1[0-9]{{3}})*(?:[{mark}][0-9]+)?")
    for mark, group in (".,", ",.")
}
NARROW = str.maketrans("０１２３４５６７８９．－＋−", "0123456789.-+-")
FORMULA_STARTS = tuple("=+-@＝＋－＠")
SPACES = " \t\n\r\f\v\u00a0\u2009\u202f\u3000\u200b\ufeff"

CellNumber = int | float | Decimal


def number(text: str, mark: str = ".") -> CellNumber | None:
    """The exact value of a number written with this decimal mark, and perhaps with its thousands set apart."""
    if not text.isascii():
        text = text.translate(NARROW)
    if grouped := GROUPED[mark].fullmatch(text):
        text = text.replace(grouped[1], "")
    if mark == ",":
        text = "" if "." in text else text.replace(",", ".")
    if not PLAIN_NUMBER.fullmatch(text):
        return None
    if len(text.lower().partition("e")[0].lstrip("+-").replace(".", "")) > MAX_DIGITS:
        raise Rejected(f"a number has more than the limit of {MAX_DIGITS} digits; put ' before it to make it text")
    if text.lstrip("+-").isdigit():
        return int(text)
    value = exact_number(text)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def label_of(cell: str, marks: str = ".,") -> Any:
    """The label in a cell. A number is read with the first of the decimal marks that fits it."""
    text = cell.strip(SPACES)
    if MISSING.fullmatch(text):
        raise MissingLabel("the cell is empty; fill it in")
    if INFINITE.fullmatch(text):
        raise Rejected(f"{text} is not a finite number; write '{text} if that is the label")
    if text[0] == "'":
        return plain_label(name_of(text))
    if PADDED.fullmatch(text):  # 007 or 0110 is a code, whose zeros may matter
        return text
    for mark in marks:
        if (value := number(text, mark)) is not None:
            return value
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    parts = _json(text) if text[0] == "[" else None
    return unicodedata.normalize("NFC", text) if parts is None else plain_label(parts)


def name_of(cell: str) -> str:
    """A cell as text. As in a spreadsheet, an apostrophe marks text that would otherwise be something else."""
    text = cell.strip(SPACES)
    if text.startswith("'"):
        quoted = _json(text[1:]) if text.startswith("'\"") else None
        if quoted is not None:
            text = quoted
        elif (bare := text.lstrip("'")) and (bare.startswith((*FORMULA_STARTS, "#")) or not is_word(bare)):
            text = text[1:]
    return unicodedata.normalize("NFC", text)


def is_blank(cell: Any) -> bool:
    return not cell.strip(SPACES) if isinstance(cell, str) else is_missing(cell)


def is_heading(cell: Any) -> bool:
    return is_word(cell) and re.search(r"\w", cell) is not None


def is_word(cell: Any) -> bool:
    """Whether a cell is text, and not a number, a boolean, a list or missing."""
    if not isinstance(cell, str) or cell.startswith("'"):
        return isinstance(cell, str)
    try:
        return isinstance(label_of(cell), str) and not PADDED.fullmatch(cell.strip(SPACES))
    except Rejected:
        return False


def _json(text: str) -> Any:
    try:
        return parse_json(text)
    except Unreadable:
        return None


def as_field(cell: str, quoted: bool = False) -> str:
    """A cell as it stands in a line of CSV."""
    return '"' + cell.replace('"', '""') + '"' if quoted or "," in cell or '"' in cell or "|" in cell else cell


def as_cell(text: str) -> str:
    """Text from a workbook or a print. It gets no needless apostrophe, which would say that it is meant as a label."""
    plain = text.isprintable() and name_of(text) == text and (is_word(text) or MISSING.fullmatch(text))
    return text if plain else spell(text)


def spell(label: Any) -> str:
    """A cell that reads back as this label or name, and that a spreadsheet does not run."""
    if not isinstance(label, str):
        # A spreadsheet that splits at semicolons must not find the start of a formula either.
        return to_json(label, compact=True).replace(";", "\\u003b")
    return _spell_text(unicodedata.normalize("NFC", label))


def _spell_text(label: str) -> str:
    if label.isprintable() and ";" not in label and not label.startswith("```"):
        if is_word(label) and name_of(label) == label and not label.startswith((*FORMULA_STARTS, "#", "sep=")):
            return label
        if label and name_of("'" + label) == label:
            return "'" + label
    return "'" + json.dumps(label).replace(";", "\\u003b")
