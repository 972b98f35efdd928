"""Judges a claim that no class of some scope meets a claim. Proofs and the format: encodings/find.md."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from .boxes import Box, Scope, uncovered
from .claims import Claim, parse_claim
from .core.base import Rejected, Runner, Tick, TooLarge, Unreadable, array, brief, fields, integer, kind_of, require
from .encodings.unknown_table import MAX_ROWS, VERSION, UnknownTable, point_cycles
from .lrat import refutation_cases, replay
from .theorems import DIMENSIONS

MAX_BLOCKING_LITERALS = 100_000_000

Case = tuple[Box, tuple[int, ...], dict[str, Any]]  # a box, the cycles of the points, and one case of its refutation


def check_absence(claim: dict[str, Any], runner: Runner) -> str:
    """Returns the statement in words."""
    wanted, scope, boxes, cases = _read(claim)
    for gap in uncovered(wanted, scope.region(), scope.binary, boxes, runner.tick):
        values = ", ".join(f"{name}={gap[name][0]}" for name in wanted.dimensions)
        raise Rejected(f"nothing rules out a {scope} that has {values}")
    require(runner.count(_refuted, None, cases) == len(cases), "a proof does not reach the empty clause")
    return f"no {scope} has {wanted}"


def absence_refutations(claim: dict[str, Any], runner: Runner) -> Iterator[tuple[str, list[list[int]], Any]]:
    """For a verified claim: a name, the clauses and the proof of each case. A case's assumptions are clauses here."""
    for number, case in enumerate(_read(claim)[3], 1):
        yield f"none-{number}", _clauses(case, runner.tick), [{"assume": [], "proof": case[2]["proof"]}]


def _read(claim: dict[str, Any]) -> tuple[Claim, Scope, list[Box], list[Case]]:
    evidence = fields(claim, "the claim", ["none", "scope", "evidence"])["evidence"]
    require(kind_of(evidence) == "boxes", f"{brief(kind_of(evidence))} is not a kind of evidence that no class exists")
    version = integer(fields(evidence, "the evidence", ["kind", "encoding", "boxes"])["encoding"], "encoding", 1)
    if version != VERSION:
        raise Unreadable(f"the refutation uses encoding version {version}; check it with a newer tlverify")
    require(isinstance(claim["none"], str), "'none' must be a claim, as a string")
    try:
        wanted = parse_claim(claim["none"])
    except Unreadable as error:
        raise Rejected(str(error)) from None
    scope = _scope(claim["scope"], wanted.dimensions)
    boxes, cases = [], list[Case]()
    for entry in array(evidence["boxes"], "boxes"):
        fields(entry, "a box", ["lower", "upper", "scope", "refutations"])
        lower, upper = _bounds(entry["lower"], 1), _bounds(entry["upper"], 0)
        box = Box(lower, upper, _scope(entry["scope"], [*lower, *upper]))
        require(box.scope.contains(scope), f"a box is refuted for each {box.scope} only, not for each {scope}")
        sized = "DS" not in lower or box.scope.concepts or box.scope.labels
        require(sized, "no size of table is enough for a lower bound on DS with any number of concepts and labels")
        boxes.append(box)
        cases += _cases(box, array(entry["refutations"], "refutations"))
    return wanted, scope, boxes, cases


def _scope(value: Any, dimensions: list[str]) -> Scope:
    fields(value, "a scope", Scope._fields)
    scope = Scope(
        *(None if value[key] is None else integer(value[key], f"a scope's {key}", 1) for key in Scope._fields)
    )
    require("VC" not in dimensions or scope.binary, "VC is defined only where each point has at most two labels")
    if scope.cyclic is not None:
        integer(scope.cyclic, "the order of a symmetry", 2, MAX_ROWS)
        require(
            scope.concepts is None or scope.concepts >= scope.cyclic, "a symmetry of this order needs more concepts"
        )
    return scope


def _bounds(value: Any, least: int) -> dict[str, int]:
    fields(value, "a box's bounds", [], DIMENSIONS)
    return {name: integer(bound, f"the bound on {name}", least) for name, bound in value.items()}


def _cases(box: Box, refutations: list[Any]) -> Iterator[Case]:
    if box.scope.cyclic:
        require(box.scope.concepts and box.scope.points, "a box with a symmetry must limit the concepts and the points")
        integer(box.scope.points, "the points of a box with a symmetry", 1, MAX_ROWS)
    shapes = list(islice(point_cycles(box.scope), len(refutations) + 1))
    require(len(shapes) == len(refutations), "a box needs one refutation for each way in which the points can move")
    for cycles, refutation in zip(shapes, refutations):
        cases = [fields(case, "a case", ["assume", "blocked", "proof"]) for case in array(refutation, "a refutation")]
        refutation_cases([{"assume": case["assume"], "proof": case["proof"]} for case in cases])
        yield from ((box, cycles, case) for case in cases)


def _clauses(case: Case, tick: Tick) -> list[list[int]]:
    box, cycles, evidence = case
    table = UnknownTable(box, cycles, tick)
    # The variables that blocking adds mean different things in different cases, so a split on them would cover nothing.
    shared = all(abs(literal) <= table.named_variables for literal in evidence["assume"])
    require(shared, "a case assumes a variable that the cases do not share")
    clauses, literals = table.clauses, 0
    for witness in array(evidence["blocked"], "blocked"):
        tick()
        added = table.blocking(witness)
        if (literals := literals + sum(map(len, added))) > MAX_BLOCKING_LITERALS:
            raise TooLarge(f"a case's blocking clauses are larger than the limit of {MAX_BLOCKING_LITERALS:,} literals")
        clauses += added
    return clauses + [[literal] for literal in evidence["assume"]]


def _refuted(_: None, case: Case, tick: Tick) -> bool:
    return replay(_clauses(case, tick), case[2]["proof"], tick)
