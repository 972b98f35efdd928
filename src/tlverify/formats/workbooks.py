"""One sheet of an .xlsx workbook, as openpyxl reads it, turned into the lines that a CSV file would have."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from ..runtime.errors import InputError, brief, suggestion
from .cells import INFINITE, SPACES, as_cell, spell
from .libraries import XmlElement, failures_as_input_errors, library, screen_xml
from .options import Reading
from .text import TextFile, TextOfRows

MAX_UNPACKED_BYTES = 2**27
MAX_SHEET_CELLS = 5_000_000  # of the rectangle from A1, empty ones included


def text_of_workbook(data: bytes, reading: Reading) -> TextFile:
    with failures_as_input_errors("a workbook"):
        parts = _screened_parts(data)
        load = library("openpyxl", "a workbook").load_workbook
        formulas = _chosen_sheet(load(io.BytesIO(data), read_only=True), reading)
        sheet = load(io.BytesIO(data), read_only=True, data_only=True)[formulas.title]
        _require_no_merged_cells(parts[sheet._worksheet_path], reading)
        # A program that writes formulas without working them out saves zeros, and asks for this.
        stale = any(settings.get("fullCalcOnLoad") in ("1", "true") for _, settings in parts["xl/workbook.xml"])
        rows = [
            (number, [_text_of(cell, source.data_type == "f", stale, reading) for cell, source in zip(cells, sources)])
            for number, (cells, sources) in enumerate(zip(_rows(sheet), _rows(formulas)), 1)
            if number > reading.skip_lines
        ]
    reading.notes.append(f"sheet {brief(sheet.title)} of a workbook")
    reading.decimal = "."  # as its numbers are spelt here, whatever the spreadsheet shows
    width = max((len(cells) for _, cells in rows), default=0)
    return TextOfRows([(number, cells and cells + [""] * (width - len(cells))) for number, cells in rows])


def _screened_parts(data: bytes) -> dict[str, list[XmlElement]]:
    """For each file in the archive, what openpyxl does not tell when it streams: merged cells and stale formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("this is a zip archive, but not an .xlsx workbook; save the table as CSV, JSON or .npy")
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB; save it as CSV")
        return {part.filename: screen_xml(_unpacked(archive, part), ["mergeCell", "calcPr"]) for part in parts}


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """Reads in small steps, so that a part that is larger than it says fails its checksum before it fills memory."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("it is not packed as a workbook is; save it again")
    with archive.open(part) as stream:
        return b"".join(iter(lambda: stream.read(2**20), b""))


def _chosen_sheet(workbook: Any, reading: Reading) -> Any:
    sheets = {sheet.title: sheet for sheet in workbook.worksheets}
    if reading.sheet is not None:
        if reading.sheet not in sheets:
            raise InputError(f"no sheet is called {brief(reading.sheet)}; {suggestion(reading.sheet, sheets)}")
        return sheets[reading.sheet]
    used = [name for name, sheet in sheets.items() if any(c.value is not None for row in _rows(sheet) for c in row)]
    if len(used) > 1:
        raise InputError(f"which of the sheets {brief(used)} holds the class? Pass --sheet NAME")
    if not used:
        raise InputError("there are no concepts: every sheet is empty")
    return sheets[used[0]]


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # the size that a sheet declares may be wrong, and would cut it short
    width = 1
    for count, cells in enumerate(sheet.iter_rows(), 1):
        width = max(width, len(cells))
        if count * width > MAX_SHEET_CELLS:
            raise InputError(f"a sheet spans more than the limit of {MAX_SHEET_CELLS:,} cells; save it as CSV")
        yield cells


def _require_no_merged_cells(merged: list[XmlElement], reading: Reading) -> None:
    for _, attributes in merged:
        last_row = int(attributes["ref"].rpartition(":")[2].lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        if last_row > reading.skip_lines:
            cure = ", or pass --skip-lines 1 if they hold a title" if last_row == 1 else ""
            raise InputError(f"the cells {attributes['ref']} are merged; unmerge them{cure}")


def _text_of(cell: Any, formula: bool, stale: bool, reading: Reading) -> str:
    value = cell.value
    # The type `str` is saved with a formula that was worked out to text, even if that is empty.
    if formula and (cell.data_type != "str" if value is None else stale):
        raise InputError(f"cell {cell.coordinate} has a formula without its value; open it in a spreadsheet and save")
    if value is None:
        return ""
    if isinstance(value, str) and value.strip(SPACES) == reading.mark_text:  # perhaps an error value, such as #N/A
        return value
    if cell.data_type == "e":
        raise InputError(f"cell {cell.coordinate} holds the error {brief(value)}; mend it")
    if isinstance(value, str):
        word = value.strip(SPACES)
        return word if INFINITE.fullmatch(word) else as_cell(word)
    if not isinstance(value, int | float):
        raise InputError(f"cell {cell.coordinate} is a date or time, as 1/2 becomes when typed; enter it as text")
    return f"{value:.15g}" if isinstance(value, float) else spell(value)  # a spreadsheet shows and compares 15 digits
