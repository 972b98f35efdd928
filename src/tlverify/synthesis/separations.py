"""For each ordered pair of dimensions, the relation that orders it or the smallest class that separates it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Any

from ..checker.absence.scope import Scope
from ..checker.core.table import Domain
from ..checker.measures.relations import at_most
from ..measures import DIMENSIONS
from ..measures.claims import read_claim
from ..model.shown import Shown
from ..runtime.budget import Budget
from ..runtime.files import PathLike, make_folder
from .coverage import Coverage
from .finder import Finder
from .results import Finding
from .subclaims import binary_only

GENERAL_DIMENSIONS = [name for name in DIMENSIONS if not binary_only([name])]
# With two labels, some dimensions are equal. The first of each such group stands for it.
BINARY_DIMENSIONS = [
    name
    for i, name in enumerate(DIMENSIONS)
    if not any(at_most(name, other, Domain.BINARY) and at_most(other, name, Domain.BINARY) for other in DIMENSIONS[:i])
]
DEFAULT_CONCEPTS = 15

Pair = tuple[str, str, bool]  # the dimension that is to be smaller, the other one, and whether labels are binary
PAIRS = [(a, b, False) for a, b in permutations(GENERAL_DIMENSIONS, 2)]
PAIRS += [(a, b, True) for a, b in permutations(BINARY_DIMENSIONS, 2)]


def _key(pair: Pair) -> str:
    return f"{'binary ' if pair[2] else ''}{pair[0]}<{pair[1]}"


class Atlas(Shown, Mapping[str, Finding]):
    """A mapping to a `Finding` from each pair of dimensions, under keys such as "N<DS" and "binary VC<B".

    Examples:
        >>> tv.atlas(concepts=2)["L<D"].relations
        ['D <= B <= L']
    """

    def __init__(self, findings: Mapping[Pair, Finding]) -> None:
        self._pairs = {_key(pair): pair for pair in PAIRS}
        self._findings = {_key(pair): findings[pair] for pair in PAIRS}

    def __getitem__(self, key: str) -> Finding:
        return self._findings[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._findings)

    def __len__(self) -> int:
        return len(self._findings)

    def __repr__(self) -> str:
        statuses = [_status(finding) for finding in self.values()]
        return f"<Atlas: {', '.join(f'{statuses.count(status)} {status}' for status in dict.fromkeys(statuses))}>"

    @property
    def certified(self) -> bool:
        """Whether the work was finished and the checker accepted all of it. A pair may still be open."""
        return all(finding.certified and finding.reason is None for finding in self.values())

    def rows(self) -> list[list[str]]:
        """The atlas as a table of plain strings. The first row is the heading."""
        rows = [["labels", "claim", "status", "relation, or smallest class"]]
        for key, finding in self.items():
            smaller, larger, binary = self._pairs[key]
            text = "; ".join(finding.relations)
            if finding.answer == "found":
                text = f"{finding._size()}: {finding._values([smaller, larger])}"
                text += "" if finding.smallest else " (perhaps not the smallest)"
            elif not text and finding.scope:
                most = finding.scope["concepts"]
                text = "no class" + (f" with at most {most} concepts" if most else "")
            text += "" if finding.certified or finding.answer == "unknown" else " (not certified)"
            rows.append(["2" if binary else "any", f"{smaller} < {larger}", _status(finding), text])
        return rows

    def to_dict(self) -> dict[str, Any]:
        parts: dict[str, Any] = {"pairs": [], "binary_pairs": []}
        for key, finding in self.items():
            smaller, larger, binary = self._pairs[key]
            entry = {"smaller": smaller, "larger": larger, "status": _status(finding), **finding.to_dict()}
            parts["binary_pairs" if binary else "pairs"].append(entry)
        return parts | {"certified": self.certified}

    def save(self, folder: PathLike) -> None:
        """Writes NAME.cert.json.gz for each pair and NAME.json for each class, with names such as N-below-DS."""
        for finding, class_path, certificate_path in self._files(folder):
            if finding.concept_class is not None:
                finding.concept_class.save(class_path)
            if finding._has_certificate:
                finding.save(certificate_path)

    def _files(self, folder: PathLike) -> Iterator[tuple[Finding, PathLike, PathLike]]:
        place = make_folder(folder)
        for key, finding in self.items():
            name = key.replace(" ", "-").replace("<", "-below-")
            yield finding, place / f"{name}.json", place / f"{name}.cert.json.gz"


def _status(finding: Finding) -> str:
    ordered = finding.answer == "none" and not (finding.scope or {})["concepts"]
    return "separated" if finding.answer == "found" else "impossible" if ordered else "open"


def finder_for(shared: tuple[Scope, bool, int], pair: Pair, budget: Budget) -> Finder:
    (scope, certify, seed), (smaller, larger, binary) = shared, pair
    scope = scope._replace(labels=2 if binary else None)
    claim = read_claim(f"{smaller}<{larger}")
    finder = Finder(claim, scope, Coverage((), certify, seed, budget))
    finder.smallest = True
    return finder


def separate(shared: tuple[Scope, bool, int], pair: Pair, budget: Budget) -> Finding:
    """The job for one pair, which may run on a worker. `shared` is the scope, whether to certify, and the seed."""
    finding = finder_for(shared, pair, budget).run()
    if finding.reason:
        budget.tick()  # a share of the time may have run out rather than all of it, and then the pair is run again
    return finding
