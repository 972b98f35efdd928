"""CSV, TSV and whitespace tables, as people and programs write them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ..runtime.errors import InputError, Rejected, brief
from ..tables import MAX_CONCEPTS, Table
from ..tables.building import column_of
from .cells import SPACES, is_word, label_of, name_of, number
from .grid import Coded, Grid, require_size
from .labels import folded, is_name_word
from .layout import Profile, has_header, has_names, is_heading, names_edges, text_over_numbers
from .long_form import require_wide_form
from .reading import DELIMITERS, FIRST, NOTHING, SPACE, Reading, find_column
from .records import NumberedRecord, Records, gather, guess_delimiter, trimmed
from .syntax import require_plain_cells
from .text import SAMPLE_LENGTH, TextFile, TextOfRows
from .undefined import MARK_LINE, Mark

HEAD_ROWS = 100  # these decide the width of a table
WEIGHTS = "# weights:"
CROSSES = {"X", "x", "×", "✓", "✔"}
TOTALS = ("total", "totals", "grand total", "sum", "summe", "gesamt", "mean", "average")


def read_table(text: TextFile, reading: Reading, spreadsheet: bool) -> Table:
    grid, delimiter = _grid(text, reading, spreadsheet)
    _fill_in_cross_table(grid, reading)
    marks = _decimal_marks(grid, delimiter, reading)
    grid.convert(lambda cell: None if reading.is_undefined(cell) else label_of(cell, marks), reading.mark)
    for x, column in enumerate(grid.columns):
        words = [y for y in column.values if isinstance(y, str) and is_heading(y)]
        if words and not all(isinstance(y, str | None) for y in column.values):
            place = grid.place(column.first_row(column.values.index(words[0])), grid.origins[x])
            reading.warnings.append(f"{place}: the text {brief(words[0])} stands among numbers, and counts as a label")
            break
    if reading.format is None and grid.header is None and len(grid.columns) == 2:
        shared = set(map(str, grid.columns[0].values)).intersection(map(str, grid.columns[1].values))
        if len(shared) > 5:
            reading.warnings.append("it is read as a table of two points; if it lists edges, pass --from edges")
    text.content = ""  # a large file need not stay in memory while its rows are compared
    return grid.table(reading)


def _fill_in_cross_table(grid: Grid, reading: Reading) -> None:
    """Named rows and columns with only crosses and blanks are a context, in which a blank means no."""
    if grid.header is None or grid.row_names is None:
        return
    marks = {*CROSSES, ""} - {reading.mark_text}
    allowed = marks if reading.mark_text in (*CROSSES, "") else {*marks, reading.mark_text}
    if not all(cell.strip(SPACES) in allowed for column in grid.columns for cell in column.values):
        return
    found = {cell.strip(SPACES) for column in grid.columns for cell in column.values} & marks
    if set(map(bool, found)) == {True, False}:
        grid.convert(lambda cell: cell if cell.strip(SPACES) not in marks else "1" if cell.strip(SPACES) else "0", None)
        reading.notes.append("a cross as 1 and a blank as 0")


def _records(text: TextFile, reading: Reading, spreadsheet: bool) -> Records:
    text.require_lines(2 * MAX_CONCEPTS + 1000)
    sample = text.sample()
    declared = re.fullmatch(r'"?sep=([^"])"?[,;]*', sample[0]) if sample else None  # Excel's way to say it
    lines = text.lines()
    if declared:
        next(line for _, line in lines if line == sample[0])
    delimiter = text.delimiter
    if delimiter is None:
        delimiter = declared[1] if declared else guess_delimiter(sample, spreadsheet, reading) if sample else ","
    text.require_cells(delimiter)
    name = next((name for name, mark in DELIMITERS.items() if mark == delimiter), repr(delimiter))
    if not isinstance(text, TextOfRows):
        reading.notes.append("a character a cell" if delimiter == NOTHING else f"{name}-separated")
    return Records(lines, delimiter, reading)


def _grid(text: TextFile, reading: Reading, spreadsheet: bool) -> tuple[Grid, str]:
    """The cells that hold labels, with the header and the names taken out."""
    records = _records(text, reading, spreadsheet)
    rows, width, title = _below_title(iter(records), reading)
    require_size(0, width - 1, reading)
    columns, lines = gather(rows, width, reading)
    if records.hollow:
        reading.warnings.append(f"line {records.hollow} has only empty cells, and is passed over")
    records.require_no_row_in_comments(width)
    _take_stated_mark(records, reading)
    require_plain_cells([reading.defined(column.values) for column in columns], records.delimiter, text)
    margin = 0
    while not any(cell.strip(SPACES) for cell in columns[margin].values):
        margin += 1
    del columns[:margin]
    while reading.is_undefined("") and not any(cell.strip(SPACES) for cell in columns[-1].values):
        columns.pop()  # what trailing separators leave
    require_wide_form(columns, reading)
    first = [column.values[0] for column in columns]
    header = _header(columns, lines, reading)
    if header is None and title:
        row = ", or --no-header if it is a row" * reading.is_undefined("")
        raise InputError(f"line {title} is unlike the rows below it; mend it, or pass --skip-lines {title}{row}")
    if header is not None:
        if len(lines) == 1:
            raise InputError("there are no concepts below the header; add some, or pass --no-header")
        if reading.format is None and len(header) <= 3 and names_edges(header):
            raise InputError(f"is it a table or, as {brief(header)} suggests, a graph? Pass --from csv or --from edges")
        _warn_of_repeated_header(first, columns, lines, reading)
    reading.notes.append("no header" if header is None else f"header on line {lines[0]}")
    if records.comment_count:
        reading.notes.append(f"{records.comment_count} comment line{'s' * (records.comment_count > 1)}")
    top = int(header is not None)
    grid = Grid(columns, len(lines) - top, header)
    grid.place = lambda row, x: f"line {lines[row + top]}, column {x + margin + 1}"
    _choose_names(grid, reading)
    for _, comment in records.comments:
        if comment.startswith(WEIGHTS):
            grid.weights = comment.removeprefix(WEIGHTS).strip(",;").split()
            if reading.names_given:
                grid.weights.insert(find_column(reading.names, header, len(columns)), "0")
    grid.select(reading, name_of)
    if top:
        _require_headings(grid, first, f"line {lines[0]}", margin)
    if grid.rows > 1 and first[0].strip():
        ends = (grid.row_names or [""])[-1], grid.columns[0].values[-1]
        once = grid.columns[0].first_row(len(grid.columns[0].values) - 1) == grid.rows - 1
        if any(folded(cell).rstrip(":") in TOTALS for cell in ends[: 1 + once]):
            raise InputError(f"line {lines[-1]} looks like a row of totals; remove it, or rename it if it is not")
    return grid, records.delimiter


def _take_stated_mark(records: Records, reading: Reading) -> None:
    for _, comment in records.comments:
        if comment.startswith(MARK_LINE) and (cell := comment.removeprefix(MARK_LINE).strip(",;" + SPACES)):
            reading.take_mark(Mark.of_cell(cell))


def _widths(head: list[NumberedRecord], reading: Reading) -> list[int]:
    """Empty cells at the end of a line count only if they are undefined cells, and the line is no title."""
    widths = [len(trimmed(cells)) for _, cells in head]
    if not reading.is_undefined(""):
        return widths
    titles = [width == 1 and is_heading(cells[0]) for width, (_, cells) in zip(widths, head)]
    start = 0 if reading.header is False or all(titles) else titles.index(False)
    whole = len(head) < HEAD_ROWS  # otherwise a later row may fill a column that is empty so far
    return widths[:start] + [min(len(cells), max(widths)) if whole else len(cells) for _, cells in head[start:]]


def _below_title(records: Iterator[NumberedRecord], reading: Reading) -> tuple[Iterator[NumberedRecord], int, int]:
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
    widths = _widths(head, reading)
    counts = Counter(widths)
    usual = max(counts, key=lambda width: (counts[width], width))
    for start in range(1, min(len(head) - 1, 10)):  # a plain header, below lines that are not shaped like rows
        apart = head[start][0] > head[start - 1][0] + 1
        unlike = widths[start] == usual and (apart or usual not in widths[:start])
        if unlike and _is_plain_header(head, start, usual, reading):
            reading.notes.append(f"title above line {head[start][0]}")
            return chain(head[start:], records), usual, head[start - 1][0]
    start = next(i for i, width in enumerate(widths) if width >= usual)
    if start and widths[start - 1] == usual - 1 and _lacks_corner(head[start - 1], head[start:], usual, reading):
        start -= 1
        head[start] = head[start][0], ["", *head[start][1]]
        widths[start] = usual
    title = 0
    if start:
        apart = head[start][0] > head[start - 1][0] + 1
        above = [[cell for cell in cells if cell.strip(SPACES)] for _, cells in head[:start]]
        if all(is_heading(cells[0]) and (apart or len(cells) == 1) for cells in above):
            title = 0 if apart and all(len(cells) == 1 for cells in above) else head[start - 1][0]
            reading.notes.append(f"title above line {head[start][0]}")
        else:
            start = 0
    # A first row that ends in empty cells is as wide as the others, so that the error names the empty cell.
    width = max(widths[start], min(usual, len(head[start][1])))
    return chain(islice(head, start, None), records), width, title


def _profiles(rows: list[NumberedRecord], width: int, reading: Reading) -> list[Profile]:
    full = [cells for _, cells in rows if len(cells) >= width]
    return [Profile(Coded.of_cells([cells[x] for cells in full]), reading) for x in range(width)]


def _is_plain_header(head: list[NumberedRecord], row: int, width: int, reading: Reading) -> bool:
    cells = head[row][1][:width]
    if not all(map(is_heading, cells)) or not all(is_heading(trimmed(above)[0]) for _, above in head[:row]):
        return False
    return text_over_numbers(cells, _profiles(head[row + 1 :], width, reading))


def _lacks_corner(above: NumberedRecord, below: list[NumberedRecord], width: int, reading: Reading) -> bool:
    """Whether a row is a header as R's write.table makes it, with no cell over the row names."""
    if below[0][0] > above[0] + 1 or len(above[1]) > width - 1 or any(len(cells) < width for _, cells in below):
        return False
    columns = _profiles(below, width, reading)
    named = columns[0].distinct and (columns[0].words or columns[0].counts_rows)
    labels = {cell for column in columns[1:] for cell in column.values}
    apart = labels.isdisjoint(above[1]) and (not columns[0].words or labels.isdisjoint(columns[0].values))
    return named and apart and len(below) > 1 and all(map(is_heading, above[1])) and (width > 2 or columns[1].numeric)


def _header(columns: list[Coded], lines: Sequence[int], reading: Reading) -> list[str] | None:
    """The headings, if the first row holds them; `columns` then lose that row."""
    first = [column.values[0] for column in columns]
    header, decided = list(map(name_of, first)), reading.header
    if decided is False:
        return None
    body = [Coded.tidied(column.values, column.codes[1:]) for column in columns]
    if decided is None:
        chosen = [reading.names] * reading.names_given + ([reading.drop] if isinstance(reading.drop, str) else [])
        chosen += reading.drop if isinstance(reading.drop, list) else []
        by_name = any(re.search(r"[^\d\s,-]", str(entry)) for entry in chosen)
        _require_one_header(first, body, lines, reading)
        decided = by_name or has_header(first, [Profile(column, reading) for column in body], lines[0], reading)
    if decided:
        columns[:] = body
    return header if decided else None


def _warn_of_repeated_header(first: list[str], columns: list[Coded], lines: Sequence[int], reading: Reading) -> None:
    if all(is_heading(cell) and cell in column.values for cell, column in zip(first, columns)):
        rows = {column.first_row(column.values.index(cell)) for cell, column in zip(first, columns)}
        if len(rows) == 1 and all(c.codes.count(c.codes[min(rows)]) < len(lines) / 2 for c in columns):
            reading.warnings.append(f"line {lines[min(rows) + 1]} repeats the header, and counts as a row")


def _require_one_header(first: list[str], body: list[Coded], lines: Sequence[int], reading: Reading) -> None:
    """Refuses two rows of text above numbers: a title and a header, or a header and its units."""
    second = [cell for column in body for cell in column.values[:1]]
    if len(lines) > 2 and all(map(is_heading, first)) and all(map(is_word, second)):
        below = [Profile(Coded.tidied(column.values, column.codes[1:]), reading) for column in body]
        pairs = (
            (cell, rest) for cell, rest in zip(second, below) if cell.strip() != "*" and not reading.is_undefined(cell)
        )
        if any(rest.numeric and cell not in rest.values for cell, rest in pairs):
            raise InputError(
                f"line {lines[1]} looks like a second header; pass --skip-lines {lines[0]} to use it as the header, "
                "or --header if it is a row"
            )


def _choose_names(grid: Grid, reading: Reading) -> None:
    gone = reading.dropped(grid.header, len(grid.columns))
    profiles = {x: Profile(column, reading) for x, column in enumerate(grid.columns) if x not in gone}
    automatic = reading.names is None
    if automatic and 0 in profiles:
        header = grid.header and [grid.header[x] for x in profiles]
        reading.names = FIRST if has_names(header, list(profiles.values()), 1) else None
    if reading.names is False:
        return
    if reading.names_given:
        profiles.pop(find_column(reading.names, grid.header, len(grid.columns)), None)
    for x, profile in profiles.items():
        if len(profiles) > 1 and profile.distinct and grid.rows > 1:
            if grid.header and is_name_word(grid.header[x]):
                if not reading.names_given:
                    raise InputError(f"does {grid.heading(x)} hold names or labels? Pass --names or --no-names")
                reading.warnings.append(f"{grid.heading(x)} counts as labels; --drop it if it holds names")
            elif grid.rows > 2 and profile.words and all(p.numeric for p in profiles.values() if p is not profile):
                reading.warnings.append(f"{grid.heading(x)} counts as labels; use --names or --drop if it holds names")


def _require_headings(grid: Grid, first: list[str], line: str, margin: int) -> None:
    seen: dict[str, int] = {}
    for x, name in zip(grid.origins, grid.header or ()):
        if not first[x].strip(SPACES):
            raise InputError(f"{line}, column {x + margin + 1}: the heading is empty; name the column or --drop it")
        if seen.setdefault(name, x) != x:
            columns = f"columns {seen[name] + margin + 1} and {x + margin + 1}"
            raise InputError(f"{line}: {columns} are both named {brief(name)}; rename one")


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
                ours, theirs = (list(column_of([label_of(cell, m) for cell in group]).codes) for m in (marks, rival))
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
