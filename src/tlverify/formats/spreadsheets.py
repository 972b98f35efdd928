"""CSV, TSV and whitespace tables, as people and programs write them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from ..runtime.errors import InputError, Rejected, brief
from ..tables import MAX_CONCEPTS, Table
from ..tables.construction import column_of
from .cells import MISSING, SPACES, is_blank, is_heading, is_word, label_of, name_of, number
from .gaps import doubt_gaps
from .grid import Coded, Grid, require_size
from .layout import Profile, names_edges, text_over_numbers
from .margins import choose_names, take_header
from .options import DELIMITERS, NOTHING, SPACE, Reading, find_column
from .records import NumberedRecord, Records, gather, guess_delimiter, trimmed
from .syntax import require_plain_cells
from .text import SAMPLE_LENGTH, TextFile, TextOfRows
from .undefined import MARK_LINE, Mark

HEAD_ROWS = 100  # these decide the width of a table
WEIGHTS = "# weights:"
CROSSES = {"X", "x", "×", "✓", "✔"}

Rows = Iterator[NumberedRecord]


def read_table(text: TextFile, reading: Reading, spreadsheet: bool) -> Table:
    records = _records(text, reading, spreadsheet)
    grid = _grid(records, text, reading)
    text.content = ""  # a large file need not stay in memory while its rows are compared
    _require_no_edge_list(grid, reading)
    choose_names(grid, reading)
    for weights in records.stated(WEIGHTS):
        grid.weights = weights.split()
        if reading.names_given:
            grid.weights.insert(find_column(reading.names, grid.header, len(grid.columns)), "0")
    grid.select(reading)
    _fill_in_cross_table(grid, reading)
    marks = _decimal_marks(grid, records.delimiter, reading)
    grid.convert(lambda cell: None if reading.is_undefined(cell) else _label_or_word(cell, marks), reading.mark)
    doubt_gaps(grid, reading)
    return grid.table(reading)


def _label_or_word(cell: str, marks: str) -> Any:
    """A word for a missing label stays for `doubt_gaps` to judge."""
    text = cell.strip(SPACES)
    return text if text and MISSING.fullmatch(text) else label_of(text, marks)


def _require_no_edge_list(grid: Grid, reading: Reading) -> None:
    if reading.format is not None or (grid.matrix and not grid.header) or len(grid.columns) not in (2, 3):
        return
    one, other, *more = (column.values for column in grid.columns)
    if names_edges(grid.header) if grid.header else not more and len(set(one).intersection(other)) > 5:
        raise InputError("is each line a row of a table or an edge of a graph? Pass --from csv or --from edges")


def _fill_in_cross_table(grid: Grid, reading: Reading) -> None:
    """Named rows and columns with only crosses and blanks are a context, in which a blank means no."""
    if grid.header is None or grid.row_names is None:
        return
    found = {cell.strip(SPACES) for column in grid.columns for cell in column.values} - {reading.mark_text}
    if {""} < found <= {"", *CROSSES}:
        bits = {cell: str(int(cell != "")) for cell in found}
        grid.convert(lambda cell: bits.get(cell.strip(SPACES), cell), None)
        reading.notes.append("a cross as 1 and a blank as 0")


def _records(text: TextFile, reading: Reading, spreadsheet: bool) -> Records:
    sample = text.sample() or [""]
    declared = re.fullmatch(r'"?sep=([^"])"?[,;]*', sample[0])  # Excel's way to say it
    lines = text.lines(2 * MAX_CONCEPTS + 1000)
    if declared:
        next(line for _, line in lines if line == sample[0])
    delimiter = text.delimiter
    if delimiter is None:
        delimiter = declared[1] if declared else guess_delimiter(sample, spreadsheet)
    name = next((name for name, mark in DELIMITERS.items() if mark == delimiter), repr(delimiter))
    if not isinstance(text, TextOfRows):
        reading.notes.append("a character a cell" if delimiter == NOTHING else f"{name}-separated")
    return Records(lines, delimiter, reading)


def _grid(records: Records, text: TextFile, reading: Reading) -> Grid:
    """The cells below the header."""
    rows, width, title = _below_title(iter(records), text.matrix, reading)
    require_size(0, width - 1, reading)
    columns, lines = gather(rows, width, reading)
    records.require_no_row_in_comments(width)
    for mark in filter(None, records.stated(MARK_LINE)):
        reading.take_mark(Mark.of_cell(mark))
    if records.hollow and reading.is_undefined(""):
        reading.doubt(f"line {records.hollow} has only empty cells; remove it, or name the rows if it is a concept")
    require_plain_cells([reading.defined(column.values) for column in columns], records.delimiter, text)
    margin = next(x for x, column in enumerate(columns) if not all(map(is_blank, column.values)))
    while reading.is_undefined("") and all(map(is_blank, columns[-1].values)):
        columns.pop()  # what trailing separators leave
    reading.literal = _is_saved_class(columns, text) and not reading.transpose
    grid = Grid(columns[margin:], len(lines), None, None, None, text.matrix, name_of, lines, "line", margin)
    take_header(grid, reading)
    if grid.header is None:
        if title:
            row = ", or --no-header if it is a row" * reading.is_undefined("")
            raise InputError(f"line {title} is unlike the rows below it; mend it, or pass --skip-lines {title}{row}")
        reading.notes.append("no header")
    return grid


def _is_saved_class(columns: list[Coded], text: TextFile) -> bool:
    """Whether the file has the form that `writing` gives it: an empty corner, and text for every name."""
    if isinstance(text, TextOfRows) or not text.sample()[0].startswith(",") or len(columns[0].values) < 2:
        return False
    return all(map(is_word, [*columns[0].values[1:], *(column.values[0] for column in columns[1:])]))


def _widths(head: list[NumberedRecord], reading: Reading) -> list[int]:
    """Empty cells at the end of a line count only if they are undefined cells, and the line is no title."""
    widths = [len(trimmed(cells)) for _, cells in head]
    if not reading.is_undefined(""):
        return widths
    titles = [width == 1 and is_heading(cells[0]) for width, (_, cells) in zip(widths, head)]
    start = 0 if reading.header is False or all(titles) else titles.index(False)
    whole = len(head) < HEAD_ROWS  # otherwise a later row may fill a column that is empty so far
    return widths[:start] + [min(len(cells), max(widths)) if whole else len(cells) for _, cells in head[start:]]


def _below_title(records: Rows, matrix: bool, reading: Reading) -> tuple[Rows, int, int]:
    """The table's rows, its width, and the last line of a title that only a header below it would confirm, or 0."""
    head: list[NumberedRecord] = []
    size = 0
    for line, cells in records:
        if trimmed(cells):
            head.append((line, cells))
            size += len(cells)
        if len(head) >= HEAD_ROWS or (size > SAMPLE_LENGTH and len(head) >= 3):
            break
    if not head:
        raise InputError("there are no concepts: it holds no rows")
    if matrix:
        return chain(head, records), len(head[0][1]), 0
    widths = _widths(head, reading)
    usual = max(Counter(widths).items(), key=lambda entry: entry[::-1])[0]
    start, title = _start_and_title(head, widths, usual, reading)
    if start:
        reading.notes.append(f"title above line {head[start][0]}")
    # A first row that ends in empty cells is as wide as the others, so that the error names the empty cell.
    return chain(head[start:], records), max(widths[start], min(usual, len(head[start][1]))), title


def _start_and_title(head: list[NumberedRecord], widths: list[int], usual: int, reading: Reading) -> tuple[int, int]:
    """Also gives a header without a corner its corner."""
    apart = [False, *(below > above + 1 for (above, _), (below, _) in pairwise(head))]
    worded = next((i for i, (_, cells) in enumerate(head) if not is_heading(cells[0])), len(head))
    for start in range(1, min(len(head) - 1, 10, worded)):  # a plain header, below lines that are not shaped like rows
        unlike = widths[start] == usual and (apart[start] or usual not in widths[:start])
        if unlike and text_over_numbers(head[start][1][:usual], _profiles(head[start + 1 :], usual, reading)):
            return start, head[start - 1][0]
    start = next(i for i, width in enumerate(widths) if width >= usual)
    if start and widths[start - 1] == usual - 1 and _lacks_corner(head[start - 1], head[start:], usual, reading):
        start -= 1
        head[start][1].insert(0, "")
    above = [[cell for cell in cells if not is_blank(cell)] for _, cells in head[:start]]
    if not start or not all(is_heading(cells[0]) and (apart[start] or len(cells) == 1) for cells in above):
        return 0, 0
    return start, 0 if apart[start] and all(len(cells) == 1 for cells in above) else head[start - 1][0]


def _profiles(rows: list[NumberedRecord], width: int, reading: Reading) -> list[Profile]:
    full = [cells for _, cells in rows if len(cells) >= width]
    return [Profile(Coded.of_cells([cells[x] for cells in full]), reading) for x in range(width)]


def _lacks_corner(above: NumberedRecord, below: list[NumberedRecord], width: int, reading: Reading) -> bool:
    """Whether a row is a header as R's write.table makes it, with no cell over the row names."""
    if below[0][0] > above[0] + 1 or len(above[1]) > width - 1 or any(len(cells) < width for _, cells in below):
        return False
    columns = _profiles(below, width, reading)
    named = columns[0].distinct and (columns[0].words or columns[0].counts_rows)
    labels = {cell for column in columns[1:] for cell in column.values}
    apart = labels.isdisjoint(above[1]) and (not columns[0].words or labels.isdisjoint(columns[0].values))
    return named and apart and len(below) > 1 and all(map(is_heading, above[1])) and (width > 2 or columns[1].numeric)


def _decimal_marks(grid: Grid, delimiter: str, reading: Reading) -> str:
    """The decimal marks to try, in order. Refuses where another reading would make other cells equal."""
    if reading.decimal:
        return reading.decimal
    if delimiter != ";" and not any("," in cell for column in grid.columns for cell in column.values):
        return "."
    groups = [reading.defined(column.values) for column in grid.columns]
    marked = {cell.strip(SPACES) for group in groups for cell in group if "," in cell or "." in cell}
    try:
        fits = {tuple(number(cell, mark) is not None for mark in ".,") for cell in marked}
        point, comma = (True, False) in fits, (False, True) in fits
        marks = ",." if comma and not point else ".,"
        rivals = [marks[::-1]] if point == comma and (comma or delimiter != ",") else []
        rivals += ["."] if comma and delimiter not in (";", "\t", SPACE) else []
        for group in [list(set(chain.from_iterable(groups)))] if reading.transpose else groups:
            for rival in rivals if not marked.isdisjoint(cell.strip(SPACES) for cell in group) else ():
                ours, theirs = (list(column_of([_label_or_word(c, m) for c in group]).codes) for m in (marks, rival))
                if ours != theirs:
                    i = next(i for i, (a, b) in enumerate(zip(ours, theirs)) if a != b)
                    codes = ours if ours[i] < theirs[i] else theirs
                    pair = f"{brief(group[codes.index(codes[i])])} and {brief(group[i])}"
                    raise InputError(f"are {pair} the same number? Pass --decimal point or --decimal comma")
    except Rejected:  # a cell that is no label, which is reported with its place next
        return ".,"
    if comma:
        reading.notes.append("decimal commas")
    return marks
