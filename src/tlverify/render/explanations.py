"""How a bound is proved where it has no witness, in the words of the report."""

from __future__ import annotations

from ..checker.core.table import Domain
from ..checker.measures import measure_of
from ..checker.measures.relations import at_most
from ..checker.refuters.cases import ByCases
from ..checker.refuters.lrat import ByLrat
from ..checker.refuters.strategy import ByStrategy
from ..measures import method_of
from ..model.wording import counted, describe_proof
from ..proving.certificates import WrittenClaim
from ..tables import Table


def proof_in_words(table: Table, claim: WrittenClaim, claims: list[WrittenClaim]) -> str:
    """How the checker proves this claim, one of a certificate's `claims`."""
    measure, bound, evidence = measure_of(table, claim), claim["bound"], claim["evidence"]
    kind, beyond = evidence["kind"], f"witness of size {measure.size_beyond(bound)}"
    refuter = measure.refuters.get(kind)
    if kind == "sizes":
        first = proof_in_words(table, claim | evidence["sizes"][0], claims)
        return f"{first} The checker rules out each size up to {bound + len(evidence['sizes'])}, and none beyond that."
    if kind == "counting":
        return f"By counting. {method_of(measure).explain_counting(table, bound)}"
    if kind in (method := method_of(measure)).evidence_meanings:
        return f"By this evidence: {method.describe(evidence)}. {method.evidence_meanings[kind]}"
    if kind == "relation":
        source = tightest_claim(claims, evidence["from"], "<=")
        theorem = _theorem(measure.name, source["dimension"], table.domain)
        premise = f"{source['dimension']} ≤ {source['bound']}"
        how = proof_in_words(table, source, claims).removeprefix("By ")
        return f"By the theorem that {theorem}, since {premise}. That is proved by {how}"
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
        return (
            f"By a recursion over sub-classes, with {counted(len(evidence['states']), 'state')}. The checker tries "
            "every way to go on with a chain from each of them."
        )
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


def _theorem(small: str, large: str, classes: Domain) -> str:
    if at_most(small, large, Domain.TOTAL):
        return f"{small} ≤ {large}"
    if at_most(small, large, Domain.BINARY):
        return f"{small} ≤ {large} where each point has at most two labels"
    if at_most(small, large, classes):
        return f"{small} ≤ {large} where the labels are 0 and 1"
    return f"⌊log₂({small} + 1)⌋ ≤ {large}"


def tightest_claim(claims: list[WrittenClaim], name: str, relation: str) -> WrittenClaim:
    """Of two equal bounds, the one that rests on no other."""
    sign = 1 if relation == "<=" else -1
    found = [claim for claim in claims if (claim["dimension"], claim["relation"]) == (name, relation)]
    return min(found, key=lambda claim: (sign * claim["bound"], claim["evidence"]["kind"] == "relation"))
