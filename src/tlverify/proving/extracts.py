"""Writes a certificate's refutations as files for an outside LRAT checker."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..checker.absence.refutations import FormulaCase, clauses_of
from ..checker.absence.verdict import read_absence
from ..checker.core.base import never_stop
from ..checker.measures import measure_of
from ..checker.refuters.lrat import ByLrat, Clauses, refutation_cases
from ..checker.verify import open_certificate
from ..runtime.files import write_file
from ..solvers.exchange import dimacs_text
from ..tables import Table


def extract_refutations(certificate: Any, folder: Path) -> None:
    """For a verified certificate: NAME.cnf and NAME.lrat for each case of each refutation."""
    table, claims = open_certificate(certificate)
    for number, claim in enumerate(claims, 1):
        if "extends" in claim:
            continue
        found = _of_absence(claim) if table is None or "none" in claim else _of_bound(table, claim)
        for name, clauses, notes, proof in found:
            write_file(folder / f"claim{number}-{name}.cnf", dimacs_text(clauses, notes))
            write_file(folder / f"claim{number}-{name}.lrat", (f"{line}\n" for line in proof))


def is_extract(name: str) -> bool:
    """Whether a refutation may be written under this name."""
    return name.startswith("claim") and name.endswith((".cnf", ".lrat"))


class Extract(NamedTuple):
    name: str
    clauses: Clauses
    notes: list[str]
    proof: list[str]


def _of_absence(claim: dict[str, Any]) -> Iterator[Extract]:
    for number, case in enumerate(read_absence(claim).cases, 1):
        if isinstance(case, FormulaCase):  # a proof by columns has no formula
            yield Extract(f"none-{number}", clauses_of(case, never_stop), [], case.evidence["proof"])


def _of_bound(table: Table, claim: dict[str, Any]) -> Iterator[Extract]:
    measure, evidence = measure_of(table, claim), claim["evidence"]
    if evidence["kind"] == "sizes":  # each has a shape and a refutation of its own
        for bound, size in enumerate(evidence["sizes"], claim["bound"]):
            yield from _of_bound(table, claim | size | {"bound": bound})
    refuter = measure.refuters.get(evidence["kind"])
    if not isinstance(refuter, ByLrat):
        return
    name = f"{measure.name}-at-{'most' if claim['relation'] == '<=' else 'least'}-{claim['bound']}"
    clauses = refuter.clauses(measure, table, claim["bound"], evidence, never_stop)
    cases = refutation_cases(evidence["cases"])
    for number, (assumed, proof) in enumerate(cases, 1):
        notes = [f"case {number} of {len(cases)}, assuming {' '.join(map(str, assumed))}"] if assumed else []
        units = [[literal] for literal in assumed]
        yield Extract(name if len(cases) == 1 else f"{name}-case{number}", clauses + units, notes, proof)
