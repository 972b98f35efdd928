"""Reads what a program or a paper prints for a matrix or a set of sets.

One rule serves them all. Take off the frame. A row is what one pair of brackets holds; without those, it ends at a
semicolon, LaTeX's double backslash or the end of a line. Cells are set apart by `&`, commas or spaces.
`find_printed` finds the rows, and `interpret` decides whether they are a table, sets or edges.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from ..runtime.errors import InputError, brief
from .cells import SPACES, as_cell
from .options import FIRST, NOTHING, Reading
from .records import NumberedRecord, require_no_rows_of_characters
from .syntax import is_cut_off
from .text import NumberedLine, TextFile, TextOfRows

# The frames that programs and papers put around a matrix. They hold no labels.
PROMPT = re.compile(r"(>{1,3}|sage:|julia>|In ?\[\d+\]:=?) ")

_NAME = r"(?:Out\[\d+\][:=]|[\w.]+ *(?::?=|<-))"
_MATLAB_SIZE = r"(?P<size>\d+[×x]\d+) (?:logical array|u?int\d+ matrix|single matrix)"
_CALL = r"(?:\w+\.)?(?:array|[mM]atrix|tensor)\("
START = re.compile(rf"\s*(?:\$\s*)?(?P<name>{_NAME})?\s*(?:{_MATLAB_SIZE})?(?P<call>{_CALL})?\s*")
CALL_END = r"(?:,\s*(?:dtype=[\w.'<>|]+|shape=\([\d, ]+\)))*\)"

LATEX_ENVIRONMENT = r"\{(?:[pbBvV]?(?:small)?matrix|array|tabular)\}"
LATEX_COLUMNS = r"(?:\{(?:[lcr| ]|@\{\}|p\{[\w.]+\})*\})?"
LATEX_RULE = r"\\(?:hline|toprule|midrule|bottomrule)\b"
LATEX_FRAME = re.compile(
    rf"(?<!\\)%.*|\$|{LATEX_RULE}"  # comments, dollars and rules
    r"|(?<!\\)\\[][()]|\\(?:left|right)[][()]"  # the marks of a formula, and its large brackets
    r"|\\(?:begin|end)\{(?:table|center|equation)\*?\}(?:\[[!htbpH]+\])?"
    r"|\\centering\b|\\(?:caption|label)\{[^{}\n]*\}"
)

R_ROW_NUMBER, R_COLUMN_NUMBER = re.compile(r"\[\d+,\]"), re.compile(r"\[,\d+\]")
MATLAB_BLOCK = re.compile(r"\s*(Columns \d+ (through|and) \d+|Column ([2-9]|\d\d+)):?\s*")
ELISION = re.compile(r"\.\.\.|[…⋮⋯]|\\[cvdl]?dots|<<\d+>>|\[ reached")


MAX_PRINTED_BYTES = 2**23
QUOTED = r""""[^"\n]*"|'[^'\n]*'"""
PAIRS = ("[]", "{}", "()")

_UNBRACKETED = r"""[^][{}()"']*"""
ROW = re.compile(rf"[\[{{(]{_UNBRACKETED}(?:(?:{QUOTED}){_UNBRACKETED})*[]}})]")
BETWEEN_ROWS = re.compile(r"\s*(?:[,;]\s*)?(?:\.\.\.,?\s*)?")
LATEX_ROW_END = rf"\\\\(?:\[[\d.]+[a-z]{{2}}\])?|\\(?:begin|end){LATEX_ENVIRONMENT}{LATEX_COLUMNS}"
BLOCKS = "the matrix is printed in several blocks; print it with wider lines, or save it as CSV"


class Printed(NamedTuple):
    rows: list[NumberedRecord]
    style: str  # the pair of brackets around each row; or "bare", "latex", or "margins" for names as R prints them
    a_row_a_line: bool = False  # each line is one pair of brackets, and there is no frame
    bordered: bool = False  # a LaTeX table, as opposed to a matrix


def find_printed(text: TextFile) -> Printed | None:
    """None if the text has none of these shapes."""
    sample = text.sample()
    head = [line for line in sample[:50] if not PROMPT.match(line) and not line.startswith("%")]
    if any(map(MATLAB_BLOCK.fullmatch, sample)):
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
        if line.strip() and not PROMPT.match(line):
            break
        lines[i] = ""
    return "\n".join(lines).replace("\u00a0", " ").rstrip(SPACES)


def _start_of(body: str) -> re.Match[str]:
    start = START.match(body)
    assert start, "every part of the pattern is optional"
    return start


def _whole(body: str) -> str:
    """The body, unless the print left cells out."""
    unquoted = re.sub(QUOTED, "", body)
    if gap := ELISION.search(unquoted):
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
    closing = re.search(rf"{CALL_END if frame['call'] else ''}[;$]*\Z", body)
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
    if any(re.search(rf"\\begin{LATEX_ENVIRONMENT}", line) for line in lines):
        return True
    return any("\\\\" in line.partition("&")[2] for line in lines[:3]) or all(
        " & " in line and not re.search("[,;\t]", line) for line in head
    )


def _latex(printed: str) -> Printed:
    environments = re.findall(rf"\\begin{LATEX_ENVIRONMENT}{LATEX_COLUMNS}", printed)
    if len(environments) > 1:
        raise InputError(f"it holds {len(environments)} matrices or tables; give each a file of its own")
    body = _whole(LATEX_FRAME.sub("", printed))
    body = re.sub(r"_\{(\w+)\}", r"_\1", body).replace("\\_", "_")
    row_end = LATEX_ROW_END if re.search(LATEX_ROW_END, body) else "\n"
    pieces = _pieces(body, row_end, _start_of(body).end())
    rows = [(line, [cell.strip() for cell in piece.split("&")]) for line, piece in pieces if piece not in (".", ",")]
    ruled = re.search(LATEX_RULE, printed) is not None
    plain = any("tabular" not in name and "|" not in name for name in environments)
    return Printed(rows, "latex", bordered=ruled or not plain)


def _has_margins(head: list[str]) -> bool:
    """Whether a line of column names stands clear of the row names below it, as R and pandas print them."""
    top, first = _words(head[0].removesuffix("\\")), _words("".join(head[1:2]))
    if not top or not first:
        return False
    if R_COLUMN_NUMBER.fullmatch(top[0]) or R_ROW_NUMBER.fullmatch(first[0]):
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


PLAIN_CELL = re.compile(r"[-+*?]|[-+.]*\w[\w.+*/-]*")
INDEX = re.compile(r"(?<=\w)\[\w+\]")  # as in the name x[1]
ROUNDED = re.compile(r"[-+]?[0-9]*\.[0-9]{4,}([eE][-+]?[0-9]+)?")
MEANINGS = {"csv": "rows of a table", "sets": "sets", "edges": "edges of a graph"}


def interpret(printed: Printed, text: TextFile, wanted: str | None, reading: Reading) -> tuple[str, TextFile]:
    """The format and the lines to read. `wanted` is what --from or the file's ending asks for."""
    if not printed.rows:
        raise InputError("there are no concepts: the matrix is empty")
    rows = printed.rows
    if reading.delimiter == NOTHING:
        rows = [(line, list("".join(row))) for line, row in rows]
    format = _format_of(printed._replace(rows=rows), wanted)
    if format == "sets" and printed.a_row_a_line:
        return format, text
    reading.notes.append("in printed form")
    if format == "csv":
        for line in [line for line, row in rows if not row][:1]:
            raise InputError(f"line {line}: a row has no cells; give each row one cell a column")
        if reading.delimiter is None and all(len(row) == 1 for _, row in rows):
            require_no_rows_of_characters([row[0] for _, row in rows])
        rows = _without_numbered_margins(rows, reading) if printed.style == "margins" else rows
        for line, cell in [(line, c) for line, row in rows for c in row if ROUNDED.fullmatch(c)][:1]:
            reading.doubt(f"line {line}: a print rounds numbers such as {cell}, which may merge labels; save it as CSV")
    elif reading.header is None:
        reading.header = False
    rows = [(line, _cells(row, line, printed.style, format, reading) or ["{}"]) for line, row in rows]
    return format, TextOfRows(rows, matrix=not printed.bordered)


def _format_of(printed: Printed, wanted: str | None) -> str:
    possible = _possible_formats(printed, wanted)
    if wanted in possible or (wanted is None and len(possible) == 1):
        return wanted or possible[0]
    cause = f"this cannot be read as {MEANINGS.get(wanted, wanted)}" if wanted else "its brackets have two meanings"
    raise InputError(f"{cause}; pass {', or '.join(f'--from {format} for {MEANINGS[format]}' for format in possible)}")


def _possible_formats(printed: Printed, wanted: str | None) -> list[str]:
    rows = [row for _, row in printed.rows]
    widths = set(map(len, rows))
    repeats = any(len(set(row)) < len(row) for row in rows)
    pairs = widths == {2} and not repeats
    if printed.style == "()" and pairs:
        return ["csv", "edges"]
    if printed.style != "{}":
        return ["csv"]
    if len(widths) > 1 or widths == {0}:
        return ["csv"] if repeats and wanted != "sets" else ["sets"]
    return ["csv"] if repeats else ["csv", "sets", "edges"] if pairs and wanted == "edges" else ["csv", "sets"]


def _without_numbered_margins(rows: list[NumberedRecord], reading: Reading) -> list[NumberedRecord]:
    """R's [1,] and [,1] only count, so they are not names."""
    header = not all(map(R_COLUMN_NUMBER.fullmatch, rows[0][1][1:]))
    names = not all(R_ROW_NUMBER.fullmatch(row[0]) for _, row in rows[1:])
    if (header and reading.header is False) or (names and reading.names is False):
        raise InputError("the margins of this print hold names; leave out --no-header and --no-names")
    reading.header = header or reading.header
    reading.names = FIRST if names and reading.names is None else reading.names
    return [(line, row if names else row[1:]) for line, row in (rows if header else rows[1:])]


def _cells(row: list[str], line: int, style: str, format: str, reading: Reading) -> list[str]:
    """Each as a CSV file would spell it."""
    factor = len(row) == 2 and re.fullmatch(r"1\.0+e[-+]\d+", row[0])  # MATLAB's, whatever the mark is
    others = [cell for cell in row if factor or format != "csv" or not reading.is_undefined(cell)]
    # Beside digits a lone sign is a label. Beside anything else it is arithmetic, as in MATLAB's `1.0e+03 *`.
    if style in ("[]", "bare") and {"+", "-", "*"} & set(others) and re.search(r"[^-+*0-9]", "".join(others)):
        raise InputError(f"line {line}: {brief(' '.join(row))} holds a sum or a factor; write each cell as one value")
    for cell in others:
        if not _is_understood(cell, style, format):
            raise InputError(f"line {line}: {brief(cell)} is not one plain value; write a number or a word")
    return [as_cell(cell[1:-1]) if re.fullmatch(QUOTED, cell) else cell for cell in row]


def _is_understood(cell: str, style: str, format: str) -> bool:
    if re.fullmatch(QUOTED, cell):
        return "\\" not in cell
    if style == "latex":
        return re.search(r"[][\\{}\n]", cell) is None and not is_cut_off(cell)
    if style == "margins":
        return re.search(r"[][{}]", INDEX.sub("", cell)) is None
    words = cell.split(" ") if format == "sets" else [cell]
    return all(map(PLAIN_CELL.fullmatch, words))
