"""Writes "no class ..." and its evidence as a certificate holds them, and has the checker accept that."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..checker.absence.refutations import is_refuted
from ..checker.absence.scope import Scope, written_scope
from ..checker.absence.unknown_table import ENCODING_VERSION
from ..checker.core.base import Finer
from ..checker.core.definition import Definition
from ..checker.core.rules import write_rules
from ..checker.given import GivenShapes
from ..checker.shapes.written import write_shape
from ..proving.ledger import checked_absence
from ..runtime.budget import Runner, Tick
from ..runtime.resumption import recording
from .cegar import CegarSearch
from .columns.search import ColumnSearch
from .subclaims import sizes_in, with_shapes

ProvingSearch = CegarSearch | ColumnSearch


class Absent(NamedTuple):
    """The result that a scope has no class that meets a claim."""

    statement: str
    claim: dict[str, Any] | None  # the certificate's entry, as the checker accepted it; None if there is no evidence
    enumerated: bool
    names_labels: bool  # then it speaks only of the classes whose labels are 0, 1, and so on


class StatementWriter(Runner):
    """It is also the runner of its own checks, so that it can skip the cases that the checker has accepted before."""

    def __init__(self, defined: tuple[Definition, ...]) -> None:
        self.defined, self._runner = defined, Runner()
        self._accepted: list[Any] = []

    def checked(
        self, claim: str, scope: Scope, proofs: list[ProvingSearch], more: dict[str, Any], runner: Runner
    ) -> dict[str, Any]:
        """`more` holds the further keys of the statement."""
        shapes = {name: list(map(write_shape, used.values())) for name, used in self.shapes_used(proofs).items()}
        games = {measure.name: write_rules(measure.rules) for measure in self.defined if measure.rules}
        written = {
            "none": claim,
            "scope": written_scope(scope),
            **({"shapes": shapes} if shapes else {}),
            **more,
            **({"games": games} if games else {}),
            "evidence": {"kind": "boxes", "encoding": ENCODING_VERSION, "boxes": [each.evidence() for each in proofs]},
        }
        self._runner = recording(runner, lambda: written)
        return checked_absence(written, self)

    def shapes_used(self, proofs: list[ProvingSearch]) -> GivenShapes:
        subclaims, used = [proof.subclaim for proof in proofs], {}
        for measure in with_shapes(self.defined):
            sizes = {size for subclaim in subclaims for size in sizes_in(subclaim, measure.name)}
            used[measure.name] = {size: measure.shape(size) for size in sorted(sizes)}
        return used

    def tick(self) -> None:
        self._runner.tick()

    def count(
        self, job: Callable[[Any, Any, Tick], bool], shared: Any, parts: Sequence[Any], finer: Finer | None = None
    ) -> int:
        if job is not is_refuted:  # these are not the cases of a subclaim, but of a bound on a listed class
            return Runner.count(self, job, shared, parts, finer)
        new = [part for part in parts if part not in self._accepted]
        accepted = self._runner.count(job, shared, new, finer) if new else 0
        self._accepted += new if accepted == len(new) else []
        return len(parts) - len(new) + accepted
