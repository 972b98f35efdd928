"""The front page of the checker: a certificate is verified when every one of its claims is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from .claims import parse_claim
from .core.base import Rejected, Runner, Unreadable, array, fields, integer, kind_of, require
from .core.column import SparseColumn, label_key
from .core.table import Table
from .dimensions import Facts, formula_of

FORMAT = "tlverify-certificate"
VERSION = 1
PROGRAMS = ("cover", "pack", "compress")


def verify(certificate: Any, runner: Runner, instance: Table | None = None, implied: str | None = None) -> list[str]:
    """Returns the claims in words, or raises Rejected, Unreadable or TooLarge.

    With `instance` the claims must be about that class, and with `implied` they must imply that claim.
    """
    wanted = None if implied is None else parse_claim(implied)
    table, claims = open_certificate(certificate)
    if instance is not None:
        weighted = any(claim.get("dimension") in ("cover", "pack") for claim in claims)
        require(table and any("none" not in claim for claim in claims), "the certificate is about no one class")
        require(table and same_class(table, instance, weighted), "the certificate is about another class")
        named = any("sequence" in claim for claim in claims)  # such a claim means what the names say
        require(not named or (table and table.points == instance.points), "the certificate names the points otherwise")
    facts = None if table is None else Facts(table)
    statements = {}
    # A relation rests on claims checked before it, so relations go last, in the order given.
    for i, claim in sorted(enumerate(claims), key=lambda entry: kind_of(entry[1].get("evidence")) == "relation"):
        try:
            statements[i] = _admit(facts, claim, runner)
        except Rejected as error:
            raise Rejected(f"claim {i + 1}: {error}") from None
    if wanted is not None:
        if facts is None:
            raise Rejected(f"the certificate holds no class, so it does not imply {wanted}")
        require("VC" not in wanted.dimensions or facts.table.binary, "VC is not defined for this class")
        require(wanted.verdict(facts.bounds(), facts.table.binary), f"its claims hold, but do not imply {wanted}")
    return [statements[i] for i in range(len(claims))]


def open_certificate(certificate: Any) -> tuple[Table | None, list[dict[str, Any]]]:
    if not isinstance(certificate, dict) or certificate.get("format") != FORMAT:
        raise Unreadable("this is not a certificate; make one from an instance with `tlverify dim --certificate FILE`")
    if integer(certificate.get("version"), "the version", 1) > VERSION:
        raise Unreadable(f"the certificate has version {certificate['version']}; check it with a newer tlverify")
    claims = array(
        fields(certificate, "the certificate", ["format", "version", "claims"], ["class"])["claims"], "claims"
    )
    require(claims and all(isinstance(claim, dict) for claim in claims), "claims must be a non-empty list of objects")
    return Table.of_certificate(certificate["class"]) if "class" in certificate else None, claims


def _admit(facts: Facts | None, claim: dict[str, Any], runner: Runner) -> str:
    if "none" in claim:
        from .absence import check_absence

        return check_absence(claim, runner)
    if facts is None:
        raise Rejected("the certificate holds no class")
    if claim.get("dimension") == "b_seq":
        from .sequence_rank import check_sequence_rank

        return check_sequence_rank(facts.table, claim, runner)
    if claim.get("dimension") in PROGRAMS:
        from .programs import check_program

        return check_program(facts.table, claim, runner)
    return facts.admit(claim, runner)


def refutations(certificate: Any, runner: Runner) -> Iterator[tuple[str, list[list[int]], Any]]:
    """For a verified certificate: a file name, the clauses and the LRAT cases of each refutation in it."""
    table, claims = open_certificate(certificate)
    for i, claim in enumerate(claims, 1):
        if "none" in claim or table is None:
            from .absence import absence_refutations

            found = list(absence_refutations(claim, runner))
        elif claim["dimension"] in PROGRAMS:
            from .programs import program_refutations

            found = list(program_refutations(table, claim, runner))
        elif claim["evidence"]["kind"] == "lrat":
            name = f"{claim['dimension']}-at-most-{claim['bound']}"
            found = [(name, formula_of(table, claim, runner), claim["evidence"]["cases"])]
        else:
            continue
        yield from ((f"claim{i}-{name}", clauses, cases) for name, clauses, cases in found)


def same_class(a: Table, b: Table, weighted: bool) -> bool:
    """Whether the tables have the same rows in any order, and if `weighted` the same distribution on the points."""
    if a.size != b.size or len(a.columns) != len(b.columns):
        return False
    if weighted:
        u, v = (table.weights or [Fraction(1)] * len(table.columns) for table in (a, b))
        scale_u, scale_v = sum(u), sum(v)
        if any(x * scale_v != y * scale_u for x, y in zip(u, v)):
            return False
    rows: list[list[Any]] = [[[] for _ in range(a.size)] for _ in (a, b)]
    for x, pair in enumerate(zip(a.columns, b.columns)):
        if pair[0].code_of.keys() != pair[1].code_of.keys():
            return False
        for column, cells in zip(pair, rows):
            if isinstance(pair[0], SparseColumn) and isinstance(pair[1], SparseColumn):
                for c in column.ones:  # type: ignore[attr-defined]
                    cells[c].append(x)
            else:
                shared = [pair[0].code_of[label_key(label)] for label in column.labels]
                for row, code in zip(cells, column.codes):
                    row.append(shared[code])
    return Counter(map(tuple, rows[0])) == Counter(map(tuple, rows[1]))
