"""Finds the header, the names and the totals of any table, be it a file, a print, a bare list, an array or a frame."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Sequence
from functools import cache
from math import isclose, nan
from typing import Any

from ..runtime.errors import InputError, brief
from .cells import PLAIN_NUMBER, is_blank, is_heading, is_word
from .grid import Coded, Grid
from .labels import NO_CONCEPT, TOTALS, folded, is_name_word
from .layout import Profile, has_header, has_names, is_index
from .options import FIRST, Reading, find_column

NO_LABELS = "looks like totals, weights, notes or the ground truth"


def take_header(grid: Grid, reading: Reading) -> None:
    """Moves the first row to `grid.header` if it holds headings."""
    first = [column.values[0] for column in grid.columns]
    if grid.header is not None:
        return require_wide_form(grid.header, grid.columns, reading)
    if reading.header is False or (grid.matrix and not reading.header and not any(map(is_heading, first))):
        return None
    header, place = ["" if is_blank(cell) else grid.name_of(cell) for cell in first], grid.line(0)
    body = [column.without(0) for column in grid.columns]
    require_wide_form(header, body, reading)
    chosen = {folded(str(entry)) for entry in [reading.names, *reading.to_drop(header)] if is_word(entry)}
    told = reading.header or not chosen.isdisjoint(map(folded, header))
    decided = told or has_header(first, [Profile(column, reading) for column in body], grid.matrix, reading)
    if decided is None:
        raise InputError(f"{place}: is {brief(first)} a header or a row of labels? Pass --header or --no-header")
    if decided:
        if grid.rows == 1:
            raise InputError("there are no concepts below the header; add some, or pass --no-header")
        reading.notes.append(f"header on {place}")
        grid.remove_row(0, body)
        grid.header, grid.top = header, first
        _doubt_second_header(grid, first, reading)


def _doubt_second_header(grid: Grid, first: list[Any], reading: Reading) -> None:
    """The header again, where two files were joined; or text above numbers, as a row of units is."""
    cells = list(zip(first, grid.columns))[is_blank(first[0]) :]
    if cells and all(is_heading(cell) and cell in map(str, column.values) for cell, column in cells):
        row, *others = {column.first_row(list(map(str, column.values)).index(cell)) for cell, column in cells}
        if not others and all(2 * column.codes.count(column.codes[row]) <= grid.rows for _, column in cells):
            reading.doubt(f"{grid.line(row)} repeats the header; remove it")
    elif grid.rows > 1 and all(is_word(column.values[0]) for column in grid.columns) and not is_blank(first[0]):
        tops = ((column.values[0], Profile(column.without(0), reading)) for column in grid.columns)
        if any(is_heading(cell) and not reading.is_undefined(cell) and below.numeric for cell, below in tops):
            skip = f", or pass --skip-lines {grid.lines[0] - 1} to use it as the header" * (grid.unit == "line")
            reading.doubt(f"{grid.line(0)} looks like a second header; remove it{skip}")


def choose_names(grid: Grid, reading: Reading) -> None:
    """Settles `reading.names`, and doubts the rows and columns that seem to hold something other than labels."""
    naming = find_column(reading.names, grid.header, len(grid.columns)) if reading.names_given else 0
    _drop_rows(grid, naming, reading)
    gone = reading.dropped(grid.header, len(grid.columns))
    kept = {x: Profile(column, reading) for x, column in enumerate(grid.columns) if x not in gone}
    matrix = grid.matrix and not any(map(is_word, grid.header or ()))
    if reading.names is None and grid.row_names is None and 0 in kept and len(kept) > 1:
        first, *others = kept.values()
        named = has_names(grid.header[0] if grid.header else None, first, others, matrix)
        reading.names = FIRST if named else None if named is False else _ask_about_names(grid, 0)
    if reading.names_given:
        kept.pop(naming, None)
    if reading.names is not False and len(kept) > 1 and grid.rows > 1:
        _doubt_more_names(grid, kept, matrix, reading)
    _doubt_totals(grid, naming, list(kept), reading)


def _ask_about_names(grid: Grid, x: int) -> Any:
    cells, header = brief(grid.columns[x].values[:3]), grid.header or []
    column = shlex.quote(header[x]) if str(x + 1) in header else x + 1  # a heading outranks a number
    raise InputError(f"does column {x + 1}, with {cells}, hold names or labels? Pass --names {column} or --no-names")


def _doubt_more_names(grid: Grid, kept: dict[int, Profile], matrix: bool, reading: Reading) -> None:
    leading, *rest = kept.values()
    for x, column in kept.items():
        if not column.distinct:
            continue
        worded = grid.rows > 2 and column.words and all(other.numeric for other in kept.values() if other is not column)
        counting = column is leading and column.counts_rows and not reading.literal and is_index(column, rest, matrix)
        if worded or counting or (grid.header and is_name_word(grid.header[x])):
            if not reading.names_given and grid.row_names is None:
                _ask_about_names(grid, x)
            reading.doubt(f"{grid.heading(x)} seems to name or count the rows; {grid.advice_to_drop(x)}")


def _only_row_called(names: list[Any], name: str) -> int | None:
    rows = [row for row, cell in enumerate(names) if isinstance(cell, str) and folded(cell) == folded(name)]
    return rows[0] if len(rows) == 1 < len(names) else None


def _drop_rows(grid: Grid, naming: int, reading: Reading) -> None:
    """Leaves in `reading.drop` what names a column. Of a row and a column with one name, only totals both go."""
    reading.drop, headings = reading.to_drop(grid.header), set(map(folded, grid.header or ()))
    for name in [entry for entry in reading.drop if is_word(entry)]:
        row, heads = _only_row_called(grid.row_names or grid.columns[naming].cells(), name), folded(name) in headings
        if row is not None and (not heads or TOTALS.fullmatch(name)):
            reading.notes.append(f"dropped {grid.line(row)}")
            grid.remove_row(row, [column.without(row) for column in grid.columns])
            reading.drop = [entry for entry in reading.drop if heads or entry != name]


def _doubt_totals(grid: Grid, naming: int, kept: list[int], reading: Reading) -> None:
    """Rows and columns whose names say that they are no concept or no point. A saved class may have any names."""
    in_rows, in_columns = (TOTALS, NO_CONCEPT) if reading.transpose else (NO_CONCEPT, TOTALS)
    columns, suspects = cache(lambda: [grid.columns[x].cells() for x in kept]), list[tuple[str, str, bool]]()
    for x, name in enumerate(map(str, grid.top or grid.header or ())):
        if (in_columns.fullmatch(name) or (reading.transpose and name == "y")) and x in kept and len(kept) > 1:
            meant = reading.literal and not _adds_up(columns(), kept.index(x))
            suspects.append((grid.heading(x), grid.advice_to_drop(x), meant))
    for name in dict.fromkeys(y for y in grid.row_names or grid.columns[naming].values if isinstance(y, str)):
        row = in_rows.fullmatch(name) and _only_row_called(grid.row_names or grid.columns[naming].cells(), name)
        if row is not None:
            cure = f"pass {'--no-header ' * (grid.header is None)}--drop {shlex.quote(name.strip())}"
            meant = reading.literal and not (kept and _adds_up(zip(*columns()), row))
            suspects.append((f"{grid.line(row)}, {brief(name)},", cure, meant))
    for what, cure, meant in suspects:
        (reading.warnings if meant else reading.doubts).append(f"{what} {NO_LABELS}; {cure}")


def _adds_up(lines: Iterable[Sequence[str]], own: int) -> bool:
    """Whether one row or column has a number of its own, and is the others' sum or mean, or a distribution."""
    rest = [[float(cell) if PLAIN_NUMBER.fullmatch(cell) else nan for cell in line] for line in lines]
    numbers, sums = rest.pop(own), list(map(sum, zip(*rest)))
    fits = any(all(isclose(y * k, total) for y, total in zip(numbers, sums)) for k in (1, len(rest)))
    shares = isclose(sum(numbers), 1) and all(0 < y < 1 for y in numbers)
    return min(len(rest), len(numbers)) > 1 and (fits or shares) and not set(numbers) <= set().union(*rest)


PREDICTION = re.compile(r"(?i)(y[ _]?)?pred(iction|icted)?([ _](label|class))?")
LABEL = re.compile(r"(?i)label|value|output|answer|class|y")
CONCEPT = re.compile(r"(?i)(model|concept|hypothesis|classifier)([ _.-](id|name))?")


def require_wide_form(headings: list[str], columns: list[Coded], reading: Reading) -> None:
    """Refuses a table that lists one prediction a line, and so is not yet a table of concepts by points."""
    if not headings[0]:  # pandas and R number the rows
        headings, columns = headings[1:], columns[1:]
    settled = reading.names is False or reading.drop or reading.literal or reading.as_is
    if settled or not 3 <= len(columns) <= 5 or not all(map(is_heading, headings)):
        return
    label = next((x for x in range(2, len(columns)) if PREDICTION.fullmatch(headings[x])), None)
    if label is None and any(map(is_name_word, headings[:2])):
        label = 2 if len(columns) == 3 or LABEL.fullmatch(headings[2]) else None
    one, other, rows = len(columns[0].values), len(columns[1].values), len(columns[0].codes)
    # The first two columns repeat their cells, while together they tell the rows apart.
    if label is None or max(one, other) >= rows or len(set(zip(columns[0].codes, columns[1].codes))) < rows:
        return
    concept, point = headings[1::-1] if CONCEPT.fullmatch(headings[1]) else headings[:2]
    pivot = f"pandas.read_csv(FILE).pivot(index={concept!r}, columns={point!r}, values={headings[label]!r})"
    gaps = ", and read that with --undefined '', as some pairs have no line" * (one * other > rows)
    cure = f"If each line is a concept, pass --no-names; otherwise pivot it with {pivot}.to_csv('wide.csv'){gaps}"
    raise InputError(f"it seems to hold one prediction a line. {cure}")
