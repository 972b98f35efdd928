"""The options of one `load`, and the record of what it decided."""

from __future__ import annotations

import codecs
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..runtime.errors import InputError, brief, suggestion
from .labels import folded
from .undefined import NO_MARK, Mark

GRAPH_FORMATS = ("adjlist", "gml", "graphml", "gexf", "graph6")  # those that NetworkX reads
FORMATS = ("json", "csv", "npy", "edges", "sets", "cxt", "xlsx", *GRAPH_FORMATS)
TITLES = {
    "json": "JSON", "csv": "table", "npy": "NumPy array", "edges": "edge list", "sets": "sets", "cxt": "context",
    "adjlist": "adjacency list", "gml": "GML", "graphml": "GraphML", "gexf": "GEXF", "graph6": "graph6",
    "mtx": "Matrix Market",
}  # fmt: skip
SPACE, NOTHING = " ", ""  # as delimiters: any run of white space, and one character a cell
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": SPACE, "none": NOTHING}
FIRST = True  # as `names`: the first column, whatever the columns are called


@dataclass
class Reading:
    format: str | None = None
    header: bool | None = None
    names: str | int | None = None
    drop: Any = ()  # one name or number, or several
    transpose: bool = False
    open: bool = False
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    skip_lines: int = 0
    sheet: str | None = None
    undefined: Any = NO_MARK
    zero_edges: bool | None = None
    as_is: bool = False
    literal: bool = False  # whether the source says exactly which class it is, as an instance object does
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # signs of another class; they refuse it, all at once, unless as_is
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.mark = None if self.undefined is NO_MARK else Mark.of_option(self.undefined)
        self.mark_is_stated = False  # by the instance itself
        if self.format is not None and self.format not in FORMATS:
            raise InputError(f"{brief(self.format)} is not a format; {suggestion(self.format, FORMATS)}")
        for option, value in (("header", self.header), ("zero_edges", self.zero_edges)):
            if value is not None and not isinstance(value, bool):
                raise InputError(f"{option} must be True, False or None, not {brief(value)}")
        if self.delimiter is not None:
            self.delimiter = {**DELIMITERS, "\\t": "\t"}.get(str(self.delimiter).lower(), str(self.delimiter))
            if len(self.delimiter) > 1 or self.delimiter in ('"', "\n", "\r", "\0"):
                raise InputError(f"the delimiter must be one character or one of {', '.join(DELIMITERS)}")
        if self.decimal is not None:
            self.decimal = {"point": ".", "comma": ","}.get(self.decimal, self.decimal)
            if self.decimal not in (".", ","):
                raise InputError(f"the decimal mark must be point or comma, not {brief(self.decimal)}")
        if type(self.skip_lines) is not int or self.skip_lines < 0:
            raise InputError(f"the lines to skip must be a whole number from 0, not {brief(self.skip_lines)}")
        if self.sheet is not None and not isinstance(self.sheet, str):
            raise InputError(f"the sheet must be given by its name, not {brief(self.sheet)}")
        if self.encoding is not None:
            try:
                "".encode(self.encoding)
                self.encoding = codecs.lookup(self.encoding).name
            except (LookupError, TypeError, ValueError):
                raise InputError(f"{brief(self.encoding)} is not an encoding; give one such as utf-16") from None
        several = isinstance(self.drop, Iterable) and not isinstance(self.drop, str)
        self.drop = list(self.drop) if several else [] if self.drop in (None, "") else [self.drop]

    def doubt(self, message: str) -> None:
        (self.warnings if self.literal else self.doubts).append(message)

    def take_mark(self, own: Mark) -> None:
        """The instance states its own mark."""
        if self.mark is not None and not self.mark.agrees_with(own):
            raise InputError(f"it marks undefined cells with {own}, not with {self.mark}; leave out --undefined")
        self.mark, self.mark_is_stated = own, True

    @property
    def mark_text(self) -> str | None:
        """How a cell of text spells the mark, if there is one way."""
        return None if self.mark is None else self.mark.text

    def is_undefined(self, cell: Any) -> bool:
        return self.mark is not None and self.mark.is_cell(cell)

    def defined(self, cells: list[Any]) -> list[Any]:
        return cells if self.mark is None else [cell for cell in cells if not self.mark.is_cell(cell)]

    @property
    def names_given(self) -> bool:
        """Whether a column was chosen; False says that there is none, and None leaves it open."""
        return self.names is not None and self.names is not False

    @property
    def rearranges(self) -> bool:
        return bool(self.names_given or self.drop or self.transpose)

    def to_drop(self, header: list[str] | None) -> list[str | int]:
        """A comma separates the entries, unless it is part of a heading."""
        wanted: list[str | int] = []
        for entry in self.drop:
            listed = isinstance(entry, str) and entry not in (header or ())
            wanted += [word for word in entry.split(",") if word.strip()] if listed else [entry]
        return wanted

    def dropped(self, header: list[str] | None, width: int) -> set[int]:
        return {find_column(entry, header, width) for entry in self.to_drop(header)}


def find_column(wanted: object, header: list[str] | None, width: int) -> int:
    """The position of a column, from its name or else its number, counted from 1."""
    if wanted is FIRST and width:
        return 0
    text, names = str(wanted), header or []
    for spell in (str, folded):
        found = [x for x, name in enumerate(names) if spell(name) == spell(text)]
        if len(found) == 1:
            return found[0]
    if text.strip().isdecimal() and len(text) < 10 and 1 <= int(text) <= width:
        return int(text) - 1
    hint = f"{suggestion(text, names)} Or give" if names else "there is no header, so give"
    raise InputError(f"no single column is called {brief(wanted)}; {hint} its number, from 1 to {width}")
