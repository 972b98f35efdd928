"""Finds the header, the names and the totals of any table, be it a file, a print, a bare list, an array or a frame."""

from __future__ import annotations

import shlex
from typing import Any

from ..runtime.errors import InputError, brief
from .cells import is_blank, is_heading, is_word
from .grid import Grid
from .labels import NO_CONCEPT, TOTALS, folded, is_name_word
from .layout import Profile, has_header, has_names, is_index, key_of, labels_in
from .long_form import require_wide_form
from .reading import FIRST, Reading, find_column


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
    decided = reading.header or not chosen.isdisjoint(map(folded, header))
    decided = decided or has_header(first, [Profile(column, reading) for column in body], grid.matrix, reading)
    if decided is None:
        raise InputError(f"{place}: is {brief(first)} a header or a row of labels? Pass --header or --no-header")
    if decided:
        if grid.rows == 1:
            raise InputError("there are no concepts below the header; add some, or pass --no-header")
        reading.notes.append(f"header on {place}")
        grid.remove_row(0, body)
        grid.header, grid.unheaded = header, {x for x, cell in enumerate(first) if is_blank(cell)}
        _doubt_second_header(grid, first, reading)


def _doubt_second_header(grid: Grid, first: list[Any], reading: Reading) -> None:
    """The header again, where two files were joined; or text above numbers, as a row of units is."""
    cells = list(zip(first, grid.columns))[is_blank(first[0]) :]
    if all(is_heading(cell) and cell in column.values for cell, column in cells):
        row, *others = {column.first_row(column.values.index(cell)) for cell, column in cells}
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
    _doubt_totals(grid, naming, kept, reading)


def _ask_about_names(grid: Grid, x: int) -> Any:
    cells = brief(grid.columns[x].values[:3])
    raise InputError(f"does column {x + 1}, with {cells}, hold names or labels? Pass --names {x + 1} or --no-names")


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
            reading.doubt(f"{grid.heading(x)} seems to name or count the rows; {_drop(grid, x)}")


def _rows_by_name(grid: Grid, naming: int) -> list[Any]:
    """Without a column of names, a row of totals still has its name in the first column."""
    return grid.columns[naming].values if grid.row_names is None else grid.row_names


def _only_row_called(grid: Grid, naming: int, name: Any) -> int | None:
    names = grid.columns[naming].cells() if grid.row_names is None else grid.row_names
    rows = [row for row, cell in enumerate(names) if isinstance(cell, str) and folded(cell) == folded(name)]
    return rows[0] if len(rows) == 1 < grid.rows else None


def _drop_rows(grid: Grid, naming: int, reading: Reading) -> None:
    """Leaves in `reading.drop` only what names a column."""
    reading.drop, headings = reading.to_drop(grid.header), set(map(folded, grid.header or ()))
    for name in list(filter(is_word, reading.drop)):
        if (row := _only_row_called(grid, naming, name)) is not None:
            reading.notes.append(f"dropped {grid.line(row)}")
            grid.remove_row(row, [column.without(row) for column in grid.columns])
            if folded(str(name)) not in headings:
                reading.drop.remove(name)


def _doubt_totals(grid: Grid, naming: int, kept: dict[int, Profile], reading: Reading) -> None:
    """A saved class may have such names too, so there it also takes a number that no other row or column holds."""
    in_rows, in_columns = (TOTALS, NO_CONCEPT) if reading.transpose else (NO_CONCEPT, TOTALS)
    for x, column in kept.items() if grid.header and len(kept) > 1 else ():
        if grid.header and (in_columns.fullmatch(grid.header[x]) or (reading.transpose and grid.header[x] == "y")):
            others = [other for other in kept.values() if other is not column]
            if not reading.literal or (column.numeric and not labels_in(others).issuperset(column.keys)):
                what = "concept" if reading.transpose else "point"
                reading.doubts.append(f"by its heading, {grid.heading(x)} is no {what}; {_drop(grid, x)}")
    for name in _rows_by_name(grid, naming):
        row = _only_row_called(grid, naming, name) if isinstance(name, str) and in_rows.fullmatch(name) else None
        if row is not None and (not reading.literal or _has_own_number(grid, row, kept, reading)):
            what, flag = "point" if reading.transpose else "concept", f"--drop {shlex.quote(name.strip())}"
            reading.doubts.append(f"by its name {brief(name)}, {grid.line(row)} is no {what}; pass {flag}")


def _has_own_number(grid: Grid, row: int, kept: dict[int, Profile], reading: Reading) -> bool:
    cells = [grid.columns[x].values[grid.columns[x].codes[row]] for x in kept]
    others = labels_in([Profile(grid.columns[x].without(row), reading) for x in kept])
    return any(not is_word(cell) and key_of(cell) not in others for cell in cells)


def _drop(grid: Grid, x: int) -> str:
    return f"pass --drop {shlex.quote(grid.header[x]) if grid.header and is_heading(grid.header[x]) else x + 1}"
