"""Judges a claim that no class of some scope meets a claim."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from ..claims import Claim, parse_claim
from ..core.base import Rejected, Runner, Tick, TooLarge, Unreadable, array, brief, fields, integer, kind_of, require
from ..core.definition import Definition
from ..given import given_shapes
from ..layouts.scope import Scope
from ..measures.defined import DefinedDimension
from ..refuters.lrat import refutation_cases, replay, require_encoding
from .blocked import BlockingClauses
from .boxes import Box, region_of, require_in_scope, uncovered
from .unknown_table import ENCODING_VERSION, MAX_ROWS, UnknownTable, point_cycles

MAX_BLOCKING_LITERALS = 100_000_000

Defined = tuple[Definition, ...]


class BoxCase(NamedTuple):
    """One case of the refutation of one box."""

    box: Box
    cycles: tuple[int, ...]  # how a symmetry moves the points
    evidence: dict[str, Any]


class Absence(NamedTuple):
    claim: Claim
    scope: Scope
    defined: Defined
    boxes: list[Box]
    cases: list[BoxCase]


def check_absence(claim: dict[str, Any], runner: Runner) -> str:
    """The boxes hold all the values that meet the claim, and each box is empty. Returns the statement in words."""
    wanted, scope, defined, boxes, cases = read_absence(claim)
    names = [*wanted.dimensions, *(name for box in boxes for name in (*box.lower, *box.upper))]
    for gap in uncovered(wanted, region_of(scope, names, defined), scope.domain, boxes, runner.tick):
        values = ", ".join(f"{name}={gap[name][0]}" for name in wanted.dimensions)
        raise Rejected(f"nothing rules out a {scope} that has {values}")
    require(runner.count(_is_refuted, None, cases) == len(cases), "a proof does not reach the empty clause")
    return absence_in_words(wanted, scope, [measure.name for measure in defined])


def absence_in_words(claim: Claim, scope: Scope, defined: list[str]) -> str:
    """One refuted shape stands for all the larger ones, which is true only of a dimension with no gap."""
    return f"no {scope} has {claim}" + "".join(f", if {name} has no gap" for name in defined)


def read_absence(claim: dict[str, Any]) -> Absence:
    evidence = fields(claim, "the claim", ["none", "scope", "evidence"], ["shapes"])["evidence"]
    require(kind_of(evidence) == "boxes", f"{brief(kind_of(evidence))} is not a kind of evidence that no class exists")
    fields(evidence, "the evidence", ["kind", "encoding", "boxes"])
    require_encoding(evidence, ENCODING_VERSION)
    require(isinstance(claim["none"], str), "'none' must be a claim, as a string")
    shapes = given_shapes([claim])
    defined = tuple(DefinedDimension(name, by_size.get) for name, by_size in shapes.items())
    try:
        wanted = parse_claim(claim["none"], shapes)
    except Unreadable as error:
        raise Rejected(str(error)) from None
    scope = _read_scope(claim["scope"], wanted.dimensions, defined)
    boxes: list[Box] = []
    cases: list[BoxCase] = []
    for entry in array(evidence["boxes"], "boxes"):
        box = _read_box(entry, defined)
        require(box.scope.contains(scope), f"a box is refuted for each {box.scope} only, not for each {scope}")
        boxes.append(box)
        cases += _read_cases(box, array(entry["refutations"], "refutations"))
    return Absence(wanted, scope, defined, boxes, cases)


def _read_scope(value: Any, dimensions: list[str], defined: Defined) -> Scope:
    fields(value, "a scope", Scope._fields)
    limits = [None if value[key] is None else integer(value[key], f"a scope's {key}", 1) for key in Scope._fields]
    scope = Scope(*limits)
    for name in dimensions:
        require_in_scope(name, scope, defined)
    if scope.cyclic is not None:
        integer(scope.cyclic, "the order of a symmetry", 2, MAX_ROWS)
        has_room = scope.concepts is None or scope.concepts >= scope.cyclic
        require(has_room, "a symmetry of this order needs more concepts")
    return scope


def _read_box(entry: Any, defined: Defined) -> Box:
    fields(entry, "a box", ["lower", "upper", "scope", "refutations"])
    lower, upper = _read_bounds(entry["lower"], 1), _read_bounds(entry["upper"], 0)
    scope = _read_scope(entry["scope"], [*lower, *upper], defined)
    box = Box(lower, upper, scope, defined)
    for name in lower:
        if not box.layout(name).has_rows_in(scope):
            raise Rejected(
                f"no size of table is enough for a lower bound on {name} with any number of concepts and labels"
            )
    if scope.cyclic:
        require(scope.concepts and scope.points, "a box with a symmetry must limit the concepts and the points")
        integer(scope.points, "the points of a box with a symmetry", 1, MAX_ROWS)
    return box


def _read_bounds(value: Any, least: int) -> dict[str, int]:
    require(isinstance(value, dict), f"a box's bounds must be an object, not {brief(value)}")
    return {name: integer(bound, f"the bound on {brief(name)}", least) for name, bound in value.items()}


def _read_cases(box: Box, refutations: list[Any]) -> Iterator[BoxCase]:
    movements = list(islice(point_cycles(box.scope), len(refutations) + 1))
    require(len(movements) == len(refutations), "a box needs one refutation for each way in which the points can move")
    for cycles, refutation in zip(movements, refutations):
        cases = [fields(case, "a case", ["assume", "blocked", "proof"]) for case in array(refutation, "a refutation")]
        refutation_cases([{"assume": case["assume"], "proof": case["proof"]} for case in cases])
        yield from (BoxCase(box, cycles, case) for case in cases)


def clauses_of(case: BoxCase, tick: Tick) -> list[list[int]]:
    """What the case's proof must refute: the table, the blocking clauses, and the assumed literals."""
    table = UnknownTable(case.box, case.cycles, tick)
    assumed = case.evidence["assume"]
    # The variables that blocking adds mean different things in different cases, so a split on them would cover nothing.
    shared = all(abs(literal) <= table.named_variables for literal in assumed)
    require(shared, "a case assumes a variable that the cases do not share")
    blocking, clauses, literals = BlockingClauses(table), table.clauses, 0
    for witness in array(case.evidence["blocked"], "blocked"):
        tick()
        added = blocking.against(witness)
        literals += sum(map(len, added))
        if literals > MAX_BLOCKING_LITERALS:
            raise TooLarge(f"a case's blocking clauses are larger than the limit of {MAX_BLOCKING_LITERALS:,} literals")
        clauses += added
    return clauses + [[literal] for literal in assumed]


def _is_refuted(_: None, case: BoxCase, tick: Tick) -> bool:
    return replay(clauses_of(case, tick), case.evidence["proof"], tick)
