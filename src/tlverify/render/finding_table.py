"""The answers of `find` for a range of sizes, as a table or a plot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, overload

from ..figures.plots import Reached, bounds_plot
from ..model.shown import Shown
from ..runtime.errors import InputError
from ..runtime.files import PathLike, make_folder
from ..synthesis.results import Finding
from .tables import format_table


@dataclass(eq=False)
class FindingTable(Shown, Sequence[Finding]):
    """A `Finding` for each size in a range. It is true if a class was found at some size.

    Attributes:
        sizes: For each finding, its limits under "points" and "labels". None means no limit.
        findings: The findings, which indexing and iterating also give.
        among: In words, any further limit or symmetry that all the rows share.

    Examples:
        >>> table = tv.find("N<=1", largest=True, points=2, labels=range(2, 5))
        >>> table.values, table.certified
        ([3, 6, 9], True)
    """

    sizes: list[dict[str, int | None]]
    findings: list[Finding]
    among: str = ""

    def __bool__(self) -> bool:
        return any(finding.answer == "found" for finding in self) or any(self.findings)  # an unknown one raises

    def __len__(self) -> int:
        return len(self.findings)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> list[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | list[Finding]:
        return self.findings[index]

    @property
    def values(self) -> list[Any]:
        """The best value at each size, or None where there is none or it is not known."""
        return [finding.value for finding in self]

    @property
    def certified(self) -> bool:
        return all(finding.certified for finding in self)

    def to_dict(self) -> dict[str, Any]:
        return {"rows": [size | finding.to_dict() for size, finding in zip(self.sizes, self)]}

    def rows(self) -> list[list[str]]:
        """The table as text, with its heading first."""
        cells = [dict(self._cells(size, finding)) for size, finding in zip(self.sizes, self)]
        return [list(cells[0]), *(list(row.values()) for row in cells)]

    def _cells(self, size: dict[str, int | None], finding: Finding) -> Iterator[tuple[str, str]]:
        yield from ((name, str(limit)) for name, limit in size.items() if limit is not None)
        if self.among:
            yield "among", self.among
        if finding.objective:
            yield finding._goal(), finding._span() if finding.answer == "found" else finding.answer
        if finding.classes is not None:
            yield "classes", f"{finding.count}{'' if finding.complete else '..'}"
        elif not finding.objective:
            yield "answer", finding._size() if finding.answer == "found" else finding.answer
        yield "status", "open" if finding.reason else "certified" if finding.certified else "not certified"

    def table(self, style: str = "markdown") -> str:
        """A row for each size, in "markdown" or "latex"."""
        return format_table(self.rows(), style)

    def save(self, folder: PathLike) -> None:
        """Writes each row's certificate, if it has one, as a file such as points-2-labels-6.certificate.json."""
        for finding, path in self._files(folder):
            finding.save(path)

    def _files(self, folder: PathLike) -> Iterator[tuple[Finding, Path]]:
        place = make_folder(folder)
        for size, finding in zip(self.sizes, self):
            stem = "-".join(f"{name}-{limit}" for name, limit in size.items() if limit is not None)
            if finding._has_certificate:
                yield finding, place / f"{stem}.certificate.json"

    def _has_values(self) -> bool:
        return any(map(_reached, self))

    def plot(self, path: PathLike) -> None:
        """Draws the best value, or else the number of classes, against the size: .pdf, .png or .svg."""
        first = self[0]
        if not first.objective and first.classes is None:
            raise InputError("only a best value or a number of classes can be drawn; ask for one of them")
        across, other = sorted(("points", "labels"), key=lambda name: -len({size[name] for size in self.sizes}))
        xs = sorted({size[across] or 0 for size in self.sizes})
        curves: dict[str, list[Reached | None]] = {}
        for size, finding in zip(self.sizes, self):
            label = ", ".join(
                filter(None, [first._subject(), f"{other} ≤ {size[other]}" * bool(size[other]), self.among])
            )
            curves.setdefault(label, [None] * len(xs))[xs.index(size[across] or 0)] = _reached(finding)
        if not self._has_values():
            raise InputError(f"no size has a value, so {path} is not drawn")
        bounds_plot(path, xs, curves, f"most {across}", first._goal() if first.objective else "classes")


def _reached(finding: Finding) -> Reached | None:
    """A value that is bounded on one side only leaves a gap."""
    if not finding.objective:
        return Reached(finding.count or 0, finding.count or 0, finding.certified) if finding.complete else None
    if finding.lower is None or finding.upper is None:
        return None
    return Reached(finding.lower, finding.upper, finding.certified)
