"""Finds the rows in what a program or a paper prints for a matrix or a set of sets.

One rule serves them all. Take off the frame. A row is what one pair of brackets holds; without those, it ends at a
semicolon, LaTeX's double backslash or the end of a line. Cells are set apart by `&`, commas or spaces.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from ..runtime.errors import InputError
from . import frames
from .cells import SPACES
from .records import NumberedRecord
from .text import NumberedLine, TextFile

MAX_PRINTED_BYTES = 2**23
QUOTED = r""""[^"\n]*"|'[^'\n]*'"""
PAIRS = ("[]", "{}", "()")

_UNBRACKETED = r"""[^][{}()"']*"""
ROW = re.compile(rf"[\[{{(]{_UNBRACKETED}(?:(?:{QUOTED}){_UNBRACKETED})*[]}})]")
BETWEEN_ROWS = re.compile(r"\s*(?:[,;]\s*)?(?:\.\.\.,?\s*)?")
LATEX_ROW_END = rf"\\\\(?:\[[\d.]+[a-z]{{2}}\])?|\\(?:begin|end){frames.LATEX_ENVIRONMENT}{frames.LATEX_COLUMNS}"
BLOCKS = "the matrix is printed in several blocks; print it with wider lines, or save it as CSV"


class Printed(NamedTuple):
    rows: list[NumberedRecord]
    style: str  # the pair of brackets around each row; or "bare", "latex", or "margins" for names as R prints them
    a_row_a_line: bool = False  # each line is one pair of brackets, and there is no frame
    bordered: bool = False  # a LaTeX table, as opposed to a matrix


def find_printed(text: TextFile) -> Printed | None:
    """None if the text has none of these shapes."""
    sample = text.sample()
    head = [line for line in sample[:50] if not frames.PROMPT.match(line) and not line.startswith("%")]
    if any(map(frames.MATLAB_BLOCK.fullmatch, sample)):
        raise InputError(BLOCKS)
    if len(text.content) > MAX_PRINTED_BYTES or not head:
        return None
    if _is_latex(head):
        return _latex(_body(text))
    if _has_margins(head):
        return _with_margins(_body(text))
    start = _start_of("\n".join(head))
    if start.string.startswith(("[", "{", "(", "\\{"), start.end()):
        return _bracketed(_body(text))
    if start["name"] and head[0].rstrip().endswith("="):  # MATLAB's display
        body = _whole(_body(text))
        rows = _split(_pieces(body, "\n", _start_of(body).end()))
        size = f"{len(rows)}×{len(rows[0][1]) if rows else 0}"
        if start["size"] and start["size"].replace("x", "×") != size:
            raise InputError(f"it declares a {start['size']} matrix, but holds {size}; print all of it")
        return Printed(rows, "bare")
    return None


def _body(text: TextFile) -> str:
    """The text with blank lines for comments and for the prompts above it, so that each line keeps its number."""
    lines = [""] * text.skipped
    lines += ["" if line.lstrip().startswith(("#", "%", "```")) else line for _, line in text.lines()]
    for i, line in enumerate(lines):
        if line.strip() and not frames.PROMPT.match(line):
            break
        lines[i] = ""
    return "\n".join(lines).replace("\u00a0", " ").rstrip(SPACES)


def _start_of(body: str) -> re.Match[str]:
    start = frames.START.match(body)
    assert start, "every part of the pattern is optional"
    return start


def _whole(body: str) -> str:
    """The body, unless the print left cells out."""
    unquoted = re.sub(QUOTED, "", body)
    if gap := frames.ELISION.search(unquoted):
        line = 1 + unquoted.count("\n", 0, gap.start())
        raise InputError(f"line {line}: {gap[0]} stands for cells that were left out; print all, or save them as CSV")
    return body


def _pieces(body: str, row_end: str, start: int, end: int | None = None) -> list[NumberedLine]:
    """What stands between the row ends, each with the line on which it begins."""
    pieces, line = [], 1 + body.count("\n", 0, start)
    for i, piece in enumerate(re.split(f"({row_end})", body[start:end])):
        if i % 2 == 0 and piece.strip():
            pieces.append((line + piece.count("\n", 0, len(piece) - len(piece.lstrip())), piece.strip()))
        line += piece.count("\n")
    return pieces


def _split(pieces: list[NumberedLine], marks: str = ",") -> list[NumberedRecord]:
    """At the first of the marks that any row has, and otherwise at spaces."""
    unquoted = re.sub(QUOTED, "", "\n".join(piece for _, piece in pieces))
    mark = next((mark for mark in marks if mark in unquoted), None)
    if mark is None:
        return [(line, _words(piece)) for line, piece in pieces]
    cell = re.compile(rf"(?=.)\s*((?:{QUOTED})?[^{mark}]*){mark}?", re.DOTALL)
    return [(line, [word.strip() for word in cell.findall(piece)]) for line, piece in pieces]


def _words(line: str) -> list[str]:
    return re.findall(rf"(?:{QUOTED})(?!\S)|\S+", line)


def _bracketed(printed: str) -> Printed | None:
    body = re.sub(r"∅|\\emptyset|\\varnothing|\b(frozen)?set\(\)", "{}", printed)
    body = re.sub(r"frozenset\((\{[^{}]*\})\)", r"\1", body).replace("\\{", "{").replace("\\}", "}")
    frame = _start_of(body)
    closing = re.search(rf"{frames.CALL_END if frame['call'] else ''}[;$]*\Z", body)
    if not closing:
        return None
    start, end = frame.end(), closing.start()
    pair = body[start : start + 1] + body[end - 1]
    if pair == "[]" and ROW.fullmatch(body, start, end):  # MATLAB's one pair of brackets
        pieces = _pieces(_whole(body), "[;\n]", start + 1, end - 1)
        one_list = len(pieces) < 2 or any(piece.endswith(",") for _, piece in pieces)
        return None if one_list else Printed(_split(pieces), "bare")
    nested = pair in PAIRS and not ROW.match(body, start)
    rows = _rows_in_brackets(body, start + nested, end - nested)
    styles = {row[0] + row[-1] for _, row in rows}
    if len(styles) != 1 or (style := styles.pop()) not in PAIRS:
        return None
    lines = len({line for line, _ in rows})
    if not nested and lines < len(rows) and (lines > 1 or style != "{}"):  # a table whose labels are lists
        return None
    a_row_a_line = [row for _, row in rows] == [line.strip() for line in _whole(body).split("\n") if line.strip()]
    pieces = [(line, row[1:-1].strip()) for line, row in rows]
    return Printed(_split(pieces, ";," if style == "{}" else ","), style, a_row_a_line)


def _rows_in_brackets(body: str, start: int, end: int) -> list[NumberedLine]:
    """No rows if anything else stands between them."""
    rows, line, counted = [], 1, 0
    while (gap := BETWEEN_ROWS.match(body, start, end)) and gap.end() < end:
        row = ROW.match(body, gap.end(), end)
        if not row:
            return []
        line += body.count("\n", counted, row.start())
        rows.append((line, row[0]))
        counted, start = row.span()
    return rows


def _is_latex(head: list[str]) -> bool:
    """A line of a CSV file, which may hold a label in LaTeX, shows itself by a comma."""
    lines = [line.partition(",")[0] for line in head]
    if any(re.search(rf"\\begin{frames.LATEX_ENVIRONMENT}", line) for line in lines):
        return True
    return any("\\\\" in line.partition("&")[2] for line in lines[:3]) or all(
        " & " in line and not re.search("[,;\t]", line) for line in head
    )


def _latex(printed: str) -> Printed:
    environments = re.findall(rf"\\begin{frames.LATEX_ENVIRONMENT}{frames.LATEX_COLUMNS}", printed)
    if len(environments) > 1:
        raise InputError(f"it holds {len(environments)} matrices or tables; give each a file of its own")
    body = _whole(frames.LATEX_FRAME.sub("", printed))
    body = re.sub(r"_\{(\w+)\}", r"_\1", body).replace("\\_", "_")
    row_end = LATEX_ROW_END if re.search(LATEX_ROW_END, body) else "\n"
    pieces = _pieces(body, row_end, _start_of(body).end())
    rows = [(line, [cell.strip() for cell in piece.split("&")]) for line, piece in pieces if piece not in (".", ",")]
    ruled = re.search(frames.LATEX_RULE, printed) is not None
    plain = any("tabular" not in name and "|" not in name for name in environments)
    return Printed(rows, "latex", bordered=ruled or not plain)


def _has_margins(head: list[str]) -> bool:
    """Whether a line of column names stands clear of the row names below it, as R and pandas print them."""
    top, first = _words(head[0].removesuffix("\\")), _words("".join(head[1:2]))
    if not top or not first:
        return False
    if frames.R_COLUMN_NUMBER.fullmatch(top[0]) or frames.R_ROW_NUMBER.fullmatch(first[0]):
        return True
    clear = head[0].startswith(" " * (len(first[0]) + 1)) and head[1].startswith(first[0])
    ends = [len(line.removesuffix("\\").rstrip()) for line in head[:2]]
    aligned = ends[0] == ends[1] or ends[0] - len(top[-1]) == ends[1] - len(first[-1])  # which a title is not
    return clear and aligned and len(first) == len(top) + 1 and not re.search("[,;|\t]", head[0] + head[1])


def _with_margins(body: str) -> Printed:
    rows = [(line, _words(piece)) for line, piece in _pieces(_whole(body), "\n", 0)]
    first_name = rows[1][1][0]
    for (_, above), (_, row) in zip(rows[1:], rows[2:]):
        if row[0] == first_name and (len(above) != len(row) or above[-1] == "\\"):
            raise InputError(BLOCKS)
    return Printed([(rows[0][0], ["", *rows[0][1]]), *rows[1:]], "margins")
