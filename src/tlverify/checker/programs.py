"""Judges one claim about a covering number, a packing number or the smallest compression size."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .branching import bound_by_cases
from .core.base import Rejected, Runner, Unreadable, array, brief, fields, integer, kind_of, require
from .core.table import Table, fraction
from .distances import Balls, cover_size, packing_size
from .encodings.compression import SchemeFormula
from .encodings.selection import encode_selection
from .lrat import check_refutation
from .schemes import counting_size, read_sample, scheme_size

ENCODING = 1
KINDS = {
    ("cover", "<="): ("cover",),
    ("cover", ">="): ("counting", "packing", "cases", "lrat"),
    ("pack", ">="): ("packing",),
    ("pack", "<="): ("counting", "cover", "cases", "lrat"),
    ("compress", "<="): ("counting", "scheme"),
    ("compress", ">="): ("counting", "lrat"),
}


def check_program(table: Table, claim: dict[str, Any], runner: Runner, balls: Balls | None = None) -> str:
    """Returns the claim in words. `balls` spares a caller who checks many claims from measuring distances again."""
    name = claim["dimension"]
    fields(claim, "the claim", ["dimension", "relation", "bound", "evidence"] + ["eps"] * (name != "compress"))
    bound, relation, kind = integer(claim["bound"], "the bound"), claim["relation"], kind_of(claim["evidence"])
    require(relation in (">=", "<="), f"the relation must be >= or <=, not {brief(relation)}")
    require(kind in KINDS[name, relation], f"evidence of kind {brief(kind)} cannot show {name} {relation} {bound}")
    if name == "compress":
        balls, where = None, ""
    else:
        eps = fraction(claim["eps"], "eps")
        if balls is None or balls.table is not table or balls.eps != eps:
            balls = Balls(table, eps, runner.tick)
        where = f" at eps = {eps}, under {'the uniform measure' if table.weights is None else 'the given weights'}"
    proved = _proved(table, balls, claim, runner)
    if proved < bound if relation == ">=" else proved > bound:
        raise Rejected(f"the evidence shows only {name} {relation} {proved}")
    return f"{name} {relation} {bound}{where}"


def _proved(table: Table, balls: Balls | None, claim: dict[str, Any], runner: Runner) -> int:
    evidence, covering = claim["evidence"], claim["dimension"] == "cover"
    kind = evidence["kind"]
    if kind == "lrat":
        check_refutation(_clauses(table, balls, claim, runner), evidence["cases"], runner)
        return int(claim["bound"])
    if kind == "counting":
        fields(evidence, "the evidence", ["kind"])
        if balls is None:
            return counting_size(table) if claim["relation"] == "<=" else int(table.size > 1)
        return 1 if covering else table.size
    if balls is None:
        return scheme_size(table, evidence, runner.tick)
    if kind == "cases":
        return bound_by_cases(balls, covering, evidence)
    # pack(2 eps) <= cover(eps), so each kind of witness also bounds the other number.
    if kind == "cover":
        return cover_size(balls if covering else Balls(table, balls.eps / 2, runner.tick), evidence)
    return packing_size(Balls(table, balls.eps * 2, runner.tick) if covering else balls, evidence)


def _clauses(table: Table, balls: Balls | None, claim: dict[str, Any], runner: Runner) -> list[list[int]]:
    """What a refutation must refute: that one step beyond the bound can be reached."""
    evidence = fields(claim["evidence"], "the evidence", ["kind", "encoding", "cases"] + ["samples"] * (balls is None))
    if integer(evidence["encoding"], "encoding", 1) != ENCODING:
        raise Unreadable(f"the refutation uses encoding version {evidence['encoding']}; check it with a newer tlverify")
    size = claim["bound"] + (1 if claim["relation"] == "<=" else -1)
    require(size >= 0, "a bound of 0 needs no refutation")
    if balls is not None:
        return encode_selection(balls, claim["dimension"] == "cover", size).cnf()
    samples = (read_sample(table, sample) for sample in array(evidence["samples"], "samples"))
    return SchemeFormula(size, runner.tick).require(samples).cnf()


def program_refutations(
    table: Table, claim: dict[str, Any], runner: Runner
) -> Iterator[tuple[str, list[list[int]], Any]]:
    """For a verified claim: a file name, the clauses and the LRAT cases of its refutation, if it has one."""
    if claim["evidence"]["kind"] == "lrat":
        balls = Balls(table, fraction(claim["eps"], "eps"), runner.tick) if "eps" in claim else None
        name = f"{claim['dimension']}-at-{'most' if claim['relation'] == '<=' else 'least'}-{claim['bound']}"
        yield name, _clauses(table, balls, claim, runner), claim["evidence"]["cases"]
