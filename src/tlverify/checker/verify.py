"""The front page of the checker: a certificate is verified when every one of its claims is."""

from __future__ import annotations

import math
from typing import Any

from .absence.disambiguation import (
    check_disambiguation,
    given_partial_class,
    partial_class_in_words,
    require_about_disambiguations,
)
from .absence.verdict import check_absence
from .arithmetic import Arithmetic
from .claims import Claim, has_parameters, measure_named, name_in_claims, parse_claim
from .core.base import (
    Rejected,
    Runner,
    Tick,
    TooLarge,
    Unreadable,
    array,
    fields,
    integer,
    kind_of,
    never_stop,
    require,
)
from .core.definition import Definition
from .core.table import Table
from .facts import Facts, bounds_in_words
from .given import definitions_in_words, given_shapes, stated_shapes
from .measures.defined import UNBOUNDED
from .measures.read_off import ReadOff
from .same_class import require_same_class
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
    shapes, partial = given_shapes(claims, runner.tick), given_partial_class(claims)
    wanted = None if implied is None else parse_claim(implied, shapes)
    apart_from = None if instance is None else require_same_class(table, claims, instance, runner.tick)
    if extended is not None:
        require_about_disambiguations(claims, table is not None, extended)
    facts = None if table is None else Facts(table)
    statements = _admit_all(facts, claims, runner)
    confirmed = None if wanted is None else str(_require_implied(facts, wanted, runner.tick))
    others = [statement for statement, claim in zip(statements, claims) if "dimension" not in claim]
    definitions = definitions_in_words(shapes, stated_shapes(claims))
    definitions += partial_class_in_words(partial) if partial else []
    summary = Summary(statements, others, None, confirmed, apart_from, definitions, extended is not None)
    if facts is None:
        return summary
    about = class_facts(facts.table, certificate["class"].get("name"), runner.tick)
    return summary._replace(proved=facts.in_words() + others, about=about)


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
    return table, claims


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
        return check_absence(claim, runner)
    if facts is None:
        raise Rejected("the certificate holds no class")
    if "extends" in claim:
        return check_disambiguation(facts.table, claim, runner.tick)
    return facts.admit(claim, runner)


def _require_implied(facts: Facts | None, wanted: Claim, tick: Tick) -> Claim:
    """Returns the claim with every argument spelt out."""
    if facts is None:
        raise Rejected(f"the certificate holds no class, so it does not imply {wanted}")
    measures = {name: _meant(facts, name) for name in wanted.dimensions}
    wanted = wanted.renamed({name: name_in_claims(measure) for name, measure in measures.items()})
    bounds = {name_in_claims(measure): _bounds(facts, measure, tick) for measure in measures.values()}
    too_wide = []
    for part in (Claim((comparison,)) for comparison in wanted.comparisons):
        region = {name: _interval(*bounds[name]) for name in part.dimensions}
        if any(high == math.inf for _, high in region.values()):
            follows = Arithmetic(region, facts.table.domain).excludes(Claim((part.comparisons[0].negated(),)))
        elif part.has_too_many_assignments(bounds):
            too_wide.append(part)
            continue
        else:
            follows = bool(part.verdict(bounds, facts.table.domain))
        if not follows:
            known = (bounds_in_words(name, *interval) for name, interval in region.items())
            raise Rejected(f"its claims hold, but do not imply {part}: they give {', '.join(known)}")
    if too_wide:
        raise TooLarge(f"its claims hold, but leave too many values to try in {too_wide[0]}; certify tighter bounds")
    return wanted


def _bounds(facts: Facts, measure: Definition, tick: Tick) -> tuple[int, int]:
    """A size or a property needs no claim in the certificate."""
    if not isinstance(measure, ReadOff):
        return facts.bounds(measure)
    measure.require_defined(facts.table)
    value = measure.value(facts.table, tick)
    return value, value


def _interval(low: int, high: int) -> tuple[int, float]:
    """A dimension that the certificate defines has no upper bound but those that it proves."""
    return low, math.inf if high == UNBOUNDED else high


def _meant(facts: Facts, name: str) -> Definition:
    """A name that lacks its argument, such as "cover", stands for the one such measure in the certificate."""
    candidates = [measure for measure in facts.measures if measure.name == name]
    if not has_parameters(name):
        return measure_named(facts.table, name, candidates)
    require(candidates, f"its claims hold, but none is about {name}")
    if len(candidates) > 1:
        names = " and ".join(sorted(map(name_in_claims, candidates)))
        raise Unreadable(f"the certificate is about {names}; write one of those in the claim")
    return candidates[0]
