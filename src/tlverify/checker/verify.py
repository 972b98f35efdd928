"""The front page of the checker: a certificate is verified when every one of its claims is.

Most certificates hold only bounds on built-in measures of one class, which facts.py judges. Each other kind of claim,
and each demand that the reader may add, has code of its own. That is imported only where it is needed.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from .core.base import Rejected, Runner, Tick, Unreadable, array, fields, integer, kind_of, never_stop, require
from .core.table import Table
from .facts import Facts
from .summary import Summary, class_facts

FORMAT = "tlverify-certificate"
VERSION = 1


def verify(
    certificate: Any,
    runner: Runner,
    instance: Table | None = None,
    implied: str | None = None,
    extended: Table | None = None,
) -> Summary:
    """Returns what is proved, or raises Rejected, Unreadable or TooLarge.

    With `instance` the claims must be about that class, with `implied` they must imply that claim, and with `extended`
    they must be about disambiguations of that partial class.
    """
    table, claims = open_certificate(certificate, runner.tick)
    defined, definitions = _own_definitions(claims, runner.tick)
    wanted = apart_from = confirmed = None
    if implied is not None:
        from .claims.parser import parse_claim

        wanted = parse_claim(implied, defined)
    if instance is not None:
        from .same_class import require_same_class

        apart_from = require_same_class(table, claims, instance, runner.tick)
    if extended is not None:
        from .absence.disambiguation import require_about_disambiguations

        require_about_disambiguations(claims, table is not None, extended)
    facts = None if table is None else Facts(table)
    statements = _admit_all(facts, claims, runner)
    if wanted is not None:
        from .implication import require_implied

        confirmed = require_implied(facts, wanted, runner.tick)
    others = [statement for statement, claim in zip(statements, claims) if "dimension" not in claim]
    summary = Summary(statements, others, None, confirmed, apart_from, definitions, extended is not None)
    if facts is None:
        return summary
    about = class_facts(facts.table, certificate["class"].get("name"), runner.tick)
    return summary._replace(proved=facts.in_words() + others, about=about)


def joined(demands: Sequence[str]) -> str | None:
    """One claim that says all that these do. Without the brackets, a comma would bind tighter than "or" and "=>"."""
    return ", ".join(f"({text})" for text in demands) if len(demands) > 1 else next(iter(demands), None)


def open_certificate(certificate: Any, tick: Tick = never_stop) -> tuple[Table | None, list[dict[str, Any]]]:
    """Its class, if it has one, and its claims, still unchecked."""
    if not isinstance(certificate, dict) or certificate.get("format") != FORMAT:
        raise Unreadable("this is not a certificate; make one from an instance with `tlverify dim --certificate FILE`")
    if integer(certificate.get("version"), "the version", 1) > VERSION:
        raise Unreadable(f"the certificate has version {certificate['version']}; check it with a newer tlverify")
    fields(certificate, "the certificate", ["format", "version", "claims"], ["class"])
    claims = array(certificate["claims"], "claims")
    require(claims and all(isinstance(claim, dict) for claim in claims), "claims must be a non-empty list of objects")
    table = Table.of_certificate(certificate["class"], tick) if "class" in certificate else None
    if any("shape" in claim or "shapes" in claim for claim in claims):
        from .renamed import with_own_names_primed

        claims = list(map(with_own_names_primed, claims))
    return table, claims


def _own_definitions(claims: list[dict[str, Any]], tick: Tick) -> tuple[Collection[str], list[str]]:
    """The names of the measures that the certificate defines; and in words, those and its partial class."""
    names, in_words = list[str](), list[str]()
    if any("except" in claim for claim in claims):
        from .absence.examples import claims_of_examples

        claims = [*claims, *(each for claim in claims for each in claims_of_examples(claim))]
    if any(key in claim for claim in claims for key in ("shape", "shapes", "sizes", "game", "games")):
        from .given import definitions_in_words, given_games, given_shapes, stated_shapes

        shapes, games = given_shapes(claims, tick), given_games(claims)
        names, in_words = [*shapes, *games], definitions_in_words(shapes, stated_shapes(claims), games)
    if any(key in claim for claim in claims for key in ("extends", "none")):
        from .absence.disambiguation import given_partial_class, partial_class_in_words

        partial = given_partial_class(claims)
        in_words += partial_class_in_words(partial) if partial else []
    return names, in_words


def _admit_all(facts: Facts | None, claims: list[dict[str, Any]], runner: Runner) -> list[str]:
    statements = {}
    # A relation rests on claims checked before it, so relations go last, in the order given.
    for i in sorted(range(len(claims)), key=lambda i: _cites_relation(claims[i])):
        try:
            statements[i] = _admit(facts, claims[i], runner)
        except Rejected as error:
            raise Rejected(f"claim {i + 1}: {error}") from None
    return [statements[i] for i in range(len(claims))]


def _cites_relation(claim: dict[str, Any]) -> bool:
    return "extends" not in claim and kind_of(claim.get("evidence")) == "relation"


def _admit(facts: Facts | None, claim: dict[str, Any], runner: Runner) -> str:
    if "none" in claim:
        from .absence.verdict import check_absence

        return check_absence(claim, runner)
    if facts is None:
        raise Rejected("the certificate holds no class")
    if "extends" in claim:
        from .absence.disambiguation import check_disambiguation

        return check_disambiguation(facts.table, claim, runner.tick)
    return facts.admit(claim, runner)
