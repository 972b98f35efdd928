"""NumPy arrays, .npy files and data frames, column by column. Only this reader imports NumPy."""

from __future__ import annotations

import io
import math
import warnings
from array import array
from typing import Any

import numpy as np

from ..runtime.errors import InputError, brief
from .grid import Coded, Grid, require_few_labels, require_size
from .options import Reading
from .rows import grid_of_rows

MAX_HEADER_BYTES = 10_000


def read_npy(data: Any, reading: Reading) -> Any:
    """The array in the bytes of a .npy file, without copying them. Its header is only believed if they fit it."""
    head = io.BytesIO(data[: MAX_HEADER_BYTES + 12])
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            first = np.lib.format.read_magic(head) == (1, 0)
            read = np.lib.format.read_array_header_1_0 if first else np.lib.format.read_array_header_2_0
            shape, fortran, dtype = read(head)
    except Exception:  # NumPy hands the header to Python's parser, which fails in many ways
        raise InputError("its .npy header is damaged or too long; write the file again with numpy.save") from None
    if dtype.hasobject:
        raise InputError("it holds pickled Python objects, which are never loaded; save numbers or strings")
    if len(shape) != (1 if dtype.names else 2) or dtype.subdtype or any(type(n) is not int or n < 0 for n in shape):
        raise InputError(f"the array has the shape {brief(shape)}; save two dimensions, concepts by points")
    require_size(shape[0], len(dtype.names) if dtype.names else shape[1], reading)
    size = math.prod(shape) * dtype.itemsize
    if not size:
        raise InputError("the array is empty; a class needs at least one concept")
    if size != len(data) - head.tell():
        raise InputError(f"its header promises {size:,} bytes, and {len(data) - head.tell():,} follow; save it again")
    return np.frombuffer(data, dtype, offset=head.tell()).reshape(shape, order="F" if fortran else "C")


def grid_of_array(source: Any, reading: Reading) -> Grid:
    if hasattr(source, "columns"):
        return _frame(source, reading)
    if hasattr(source, "toarray"):
        raise InputError("pass a sparse matrix as ConceptClass.from_sets(matrix.tolil().rows), or use .toarray()")
    if np.ma.isMaskedArray(source) and np.ma.is_masked(source):
        return grid_of_rows(source.tolist(), None, reading)  # a masked cell is None there
    cells = np.asarray(source)
    if cells.dtype.names and cells.ndim == 1:
        return _grid([cells[name] for name in cells.dtype.names], len(cells), list(cells.dtype.names), reading)
    if cells.ndim != 2:
        return grid_of_rows(cells.tolist(), None, reading)
    require_size(len(cells), cells.shape[1], reading)
    return _grid(cells.T, len(cells), None, reading)


def _frame(frame: Any, reading: Reading) -> Grid:
    header = list(getattr(frame, "column_names", frame.columns))
    pandas = hasattr(frame, "iloc")
    series = [column for _, column in frame.items()] if pandas else [frame[name] for name in header]
    grid = _grid(list(map(_array_of, series)), len(frame), list(map(str, header)), reading)
    if pandas and frame.index.is_unique and not np.array_equal(frame.index, np.arange(len(frame))):
        grid.row_names = list(map(str, frame.index))
    return grid


def _array_of(column: Any) -> Any:
    """To hold a gap, a frame would turn its whole numbers into floats, which lose digits."""
    if getattr(column, "hasnans", False) and column.dtype.kind in "iu":
        return column.to_numpy(dtype=object)
    return np.asarray(column)


def _grid(columns: Any, rows: int, header: list[str] | None, reading: Reading) -> Grid:
    require_size(rows, len(columns), reading)
    coded, labels = [], 0
    for column in columns if rows else ():
        coded.append(_coded(np.ascontiguousarray(column)))
        labels += 0 if column.dtype.hasobject else len(coded[-1].values)
        require_few_labels(labels)
    return Grid(coded, rows, header if rows else None)


def _coded(column: Any) -> Coded:
    kind = column.dtype.kind
    if kind in "OT" or column.ndim > 1:
        return Coded.of_cells(column.tolist())
    if kind not in "biufUS" or (kind == "f" and column.itemsize > 8):
        raise InputError(f"values of type {column.dtype} are not labels; use numbers, booleans or strings")
    if kind == "b":
        return Coded.tidied([False, True], (column.view(np.uint8) != 0).tobytes())
    with np.errstate(invalid="ignore"):
        if kind in "iuf" and (low := column.min().item()) >= -128 and (high := column.max().item()) < min(low, 0) + 256:
            whole, low = column.astype(np.int16), math.floor(low)
            if kind != "f" or (whole == column).all():  # most tables: no sorting needed
                return Coded.tidied(range(low, int(high) + 1), (whole - low).astype(np.uint8).tobytes())
        values, first, codes = np.unique(column, return_index=True, return_inverse=True)
    order = np.argsort(first)
    codes = np.argsort(order)[codes]
    packed = codes.astype(np.uint8).tobytes() if len(order) <= 256 else array("I", codes.astype(np.uint32).tobytes())
    return Coded(_python_values(values[order]), packed)


def _python_values(values: Any) -> list[Any]:
    if values.dtype.kind == "S":
        return [value.decode("utf-8", "surrogateescape") for value in values.tolist()]
    if values.dtype.kind == "U" and values.astype(values.dtype.newbyteorder("=")).view(np.uint32).max() > 0x10FFFF:
        raise InputError("the array's strings are damaged; save it again")
    return list(values.tolist())
