"""How the checker proves a claim of a certificate, in a few sentences."""

from __future__ import annotations

from fractions import Fraction

from ..checker.core.table import Domain
from ..checker.measures import measure_of
from ..checker.measures.relations import at_most
from ..checker.measures.transductive import BanditAtHorizon
from ..checker.measures.trees import BranchingAtDepth
from ..checker.refuters.cases import ByCases
from ..checker.refuters.lrat import ByLrat
from ..checker.refuters.strategy import ByStrategy
from ..measures import method_of
from ..model.phrases import counted, describe_proof
from ..proving.ledger import WrittenClaim
from ..tables import Table


def proof_in_words(table: Table, claim: WrittenClaim, claims: list[WrittenClaim]) -> str:
    """How the checker proves this claim, one of a certificate's `claims`."""
    measure, evidence = measure_of(table, claim), claim["evidence"]
    if isinstance(measure, BanditAtHorizon) and table.binary:  # it has the evidence of B_T
        measure = BranchingAtDepth(depth=measure.horizon)
    kind, bound = evidence["kind"], measure.read_bound(claim["bound"])
    beyond = f"witness of size {measure.size_beyond(bound)}"
    refuter = measure.refuters.get(kind)
    if kind == "sizes":
        first = proof_in_words(table, claim | evidence["sizes"][0], claims)
        return f"{first} The checker rules out each size up to {bound + len(evidence['sizes'])}, and none beyond that."
    if kind == "counting":
        return f"By counting. {method_of(measure).explain_counting(table, bound)}"
    if kind in (method := method_of(measure)).evidence_meanings:
        return f"By this evidence: {method.describe(evidence)}. {method.evidence_meanings[kind]}"
    if kind == "relation":
        return _by_relation(table, measure.name, claim, claims)
    if isinstance(refuter, ByStrategy):
        return (
            f"By a learner's strategy, with {counted(len(evidence['states']) + 1, 'state')}, that makes at most "
            f"{counted(bound, 'mistake')}{' on the loss class' * refuter.loss}. The checker plays every reply "
            f"against it. A {beyond} would force one mistake more."
        )
    if kind == "rank":
        return (
            f"By linear algebra. With the labels read as numbers modulo {evidence['prime']}, the differences between "
            f"concepts span at most {counted(bound, 'dimension')}. Those of a {beyond} would span one more."
        )
    if kind == "neighbourhoods":
        return f"By a search of each neighbourhood. A {beyond} would lie in one concept; the checker looks in them all."
    if kind == "chain-states":
        return "By a recursion over sub-classes. The checker tries every way to go on with a chain from each of them."
    if isinstance(refuter, ByLrat):
        return (
            f"By an {describe_proof(evidence)}. The checker builds from the table a formula that is satisfiable if "
            f"there is a {beyond}, and replays the refutation."
        )
    if isinstance(refuter, ByCases):
        symmetries = len(evidence.get("symmetries", ()))
        shortened = f", shortened by {counted(symmetries, 'symmetry', 'symmetries')} of the class" * (symmetries > 0)
        return (
            f"By a case analysis on the points of a {beyond}{shortened}. The checker confirms that the cases leave "
            "none out, and searches each of them itself."
        )
    return f"By evidence of the kind {kind!r}, which the checker accepted."


def _by_relation(table: Table, name: str, claim: WrittenClaim, claims: list[WrittenClaim]) -> str:
    source = tightest_claim(claims, claim["evidence"]["from"], claim["relation"])
    other, is_upper = source["dimension"], claim["relation"] == "<="
    theorem = _theorem(name, other, table.domain) if is_upper else _theorem(other, name, table.domain)
    premise = f"{other} {'≤' if is_upper else '≥'} {source['bound']}"
    how = proof_in_words(table, source, claims).removeprefix("By ")
    return f"By the theorem that {theorem}, since {premise}. That is proved by {how}"


def _theorem(small: str, large: str, classes: Domain) -> str:
    if at_most(small, large, Domain.TOTAL):
        return f"{small} ≤ {large}"
    if at_most(small, large, Domain.BINARY):
        return f"{small} ≤ {large} where each point has at most two labels"
    if at_most(small, large, classes):
        return f"{small} ≤ {large} where the labels are 0 and 1"
    if small in ("B_T", "bandit", "randomized"):
        return f"{large} limits the patterns on so many points, and with them the mistakes"
    return f"⌊log₂({small} + 1)⌋ ≤ {large}"


def _name_of(claim: WrittenClaim) -> str:
    """As a result has it: with the radius or the horizon, if it has one."""
    name = "mistakes" if claim["dimension"] == "B_T" else str(claim["dimension"])
    return name + "".join(f"({claim[key]})" for key in ("eps", "depth", "horizon") if key in claim)


def tightest_claim(claims: list[WrittenClaim], name: str, relation: str) -> WrittenClaim:
    """Of two equal bounds, the one that rests on no other."""
    sign = 1 if relation == "<=" else -1
    found = [claim for claim in claims if (_name_of(claim), claim["relation"]) == (name, relation)]
    return min(found, key=lambda claim: (sign * Fraction(claim["bound"]), claim["evidence"]["kind"] == "relation"))
