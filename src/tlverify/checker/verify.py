"""The front page of the checker: a certificate is verified when every one of its claims is."""

from __future__ import annotations

from typing import Any

from .absence.verdict import check_absence
from .claims import Claim, parse_claim
from .core.base import Rejected, Runner, TooLarge, Unreadable, array, fields, integer, kind_of, require
from .core.table import Table
from .facts import Facts
from .measures import named
from .same_class import require_same_class

FORMAT = "tlverify-certificate"
VERSION = 1


def verify(certificate: Any, runner: Runner, instance: Table | None = None, implied: str | None = None) -> list[str]:
    """Returns the claims in words, or raises Rejected, Unreadable or TooLarge.

    With `instance` the claims must be about that class, and with `implied` they must imply that claim.
    """
    wanted = None if implied is None else parse_claim(implied)
    table, claims = open_certificate(certificate)
    if instance is not None:
        require_same_class(table, claims, instance)
    facts = None if table is None else Facts(table)
    statements = {}
    # A relation rests on claims checked before it, so relations go last, in the order given.
    for i in sorted(range(len(claims)), key=lambda i: kind_of(claims[i].get("evidence")) == "relation"):
        try:
            statements[i] = _admit(facts, claims[i], runner)
        except Rejected as error:
            raise Rejected(f"claim {i + 1}: {error}") from None
    if wanted is not None:
        _require_implied(facts, wanted)
    return [statements[i] for i in range(len(claims))]


def open_certificate(certificate: Any) -> tuple[Table | None, list[dict[str, Any]]]:
    """Its class, if it has one, and its claims, still unchecked."""
    if not isinstance(certificate, dict) or certificate.get("format") != FORMAT:
        raise Unreadable("this is not a certificate; make one from an instance with `tlverify dim --certificate FILE`")
    if integer(certificate.get("version"), "the version", 1) > VERSION:
        raise Unreadable(f"the certificate has version {certificate['version']}; check it with a newer tlverify")
    fields(certificate, "the certificate", ["format", "version", "claims"], ["class"])
    claims = array(certificate["claims"], "claims")
    require(claims and all(isinstance(claim, dict) for claim in claims), "claims must be a non-empty list of objects")
    table = Table.of_certificate(certificate["class"]) if "class" in certificate else None
    return table, claims


def _admit(facts: Facts | None, claim: dict[str, Any], runner: Runner) -> str:
    if "none" in claim:
        return check_absence(claim, runner)
    if facts is None:
        raise Rejected("the certificate holds no class")
    return facts.admit(claim, runner)


def _require_implied(facts: Facts | None, wanted: Claim) -> None:
    if facts is None:
        raise Rejected(f"the certificate holds no class, so it does not imply {wanted}")
    bounds = {name: facts.bounds(named(name)) for name in wanted.dimensions}
    parts = [Claim((comparison,)) for comparison in wanted.comparisons]
    too_wide = [part for part in parts if part.has_too_many_assignments(bounds)]
    for part in parts:
        if part not in too_wide:
            require(part.verdict(bounds, facts.table.binary), f"its claims hold, but do not imply {wanted}")
    if too_wide:
        raise TooLarge(f"its claims hold, but leave too many values to try in {too_wide[0]}; certify tighter bounds")
