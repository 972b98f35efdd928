"""Reading a class."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..formats.undefined import NO_MARK
from ..model.concept_class import ClassLike, ConceptClass
from ..model.sources import class_from


def load(
    source: ClassLike,
    *,
    format: str | None = None,
    header: bool | None = None,
    names: str | int | None = None,
    drop: str | int | Iterable[str | int] = (),
    transpose: bool = False,
    open: bool = False,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    skip_lines: int = 0,
    sheet: str | None = None,
    undefined: Any = NO_MARK,
    zero_edges: bool | None = None,
    as_is: bool = False,
) -> ConceptClass:
    """Reads a class from a file or a Python object. The options are the command line's flags.

    A column is given by its heading, or by its number from 1.

    Args:
        source: A path, "-" for standard input, a parsed instance or certificate, rows, an array, a frame or a graph.
        format: Such as "csv", "edges" or "sets". By default the ending and the content decide.
        header: Whether the first row names the columns. By default the content decides.
        names: The column that names the rows, or False if none does.
        drop: Columns to leave out, or the names of rows to leave out.
        transpose: Whether the source has a concept in each column.
        open: Whether to take a graph's open neighbourhoods, and not its closed ones.
        delimiter: What separates the cells: a character, or "comma", "semicolon", "tab", "bar", "space" or "none".
        decimal: The decimal mark, "point" or "comma".
        encoding: The encoding of a text file, if it is not UTF-8.
        skip_lines: How many lines to pass over at the top.
        sheet: The name of a workbook's sheet.
        undefined: The mark of a cell that has no label. None stands for None, NaN and empty cells.
        zero_edges: Whether a pair of weight 0 is an edge.
        as_is: Whether what looks like a total, an index, a gap or a slip is meant.

    Returns:
        The `ConceptClass`.

    Raises:
        InputError: The source cannot be read, or could mean another class. The message names the option to settle it.

    Examples:
        >>> with open("class.csv", "w") as file:
        ...     print("name,a,b", "f,0,1", "g,1,1", sep="\\n", file=file)
        >>> concepts = tv.load("class.csv")
        >>> concepts.points, concepts.concept_names, concepts.rows
        (['a', 'b'], ['f', 'g'], [[0, 1], [1, 1]])
    """
    return class_from(
        source, format=format, header=header, names=names, drop=drop, transpose=transpose, open=open,
        delimiter=delimiter, decimal=decimal, encoding=encoding, skip_lines=skip_lines, sheet=sheet,
        undefined=undefined, zero_edges=zero_edges, as_is=as_is,
    )  # fmt: skip
