"""A proof that no class exists, where the relations between the nine dimensions are all that it needs.

The theorem is about every finite class. Each dimension of such a class has a value, those values obey the relations,
and no numbers that obey them meet the claim. Lean's `omega` shows the last step, so the claim must be linear.
"""

from __future__ import annotations

import re
from typing import Any, NoReturn

from ..checker.absence.scope import Scope, read_scope, written_scope
from ..checker.absence.verdict import check_absence, read_absence
from ..checker.claims.logic import Claim
from ..checker.claims.parser import parse_claim
from ..checker.claims.terms import spell
from ..checker.core.base import Rejected
from ..checker.core.definition import Domain
from ..runtime.budget import Budget
from .arithmetic import claim_in_lean, is_linear
from .dimensions import BITS, NINE, Chain, bound_along, chain_between, chains_among, takes_log, value_of
from .library import Proof
from .supply import refuse
from .theorems import Conjunct, modules_of, relation_proof, relation_statement, variable_of

LOGARITHM = "log(NT+1)"
MOST_CASES = 200  # of the value of B
# For each dimension that counting bounds, the proof that it is at most the number of concepts.
BY_CONCEPTS = {
    "NT": Proof("NT_by_concepts (Nat.le_succ C.length)", ("Counting.ChainConcepts",)),
    "L": Proof("L_by_concepts (Nat.lt_of_succ_lt Nat.lt_two_pow_self)", ("Counting.Halving",)),
    "SG": Proof("SG_by_concepts (Nat.lt_of_succ_lt Nat.lt_two_pow_self)", ("Counting.Halving",)),
}


def absence_by_relations(entry: dict[str, Any], runner: Budget) -> Conjunct:
    """The theorem for this verified entry of a certificate. Raises InputError if it needs more than the relations."""
    claim, scope, *_ = read_absence(entry, runner.tick)
    unlimited = Scope(labels=2 if scope.binary else None)
    _require_relations_suffice(claim, unlimited, entry["evidence"], runner)
    classes = unlimited.domain
    # Only B bounds NT, so the two go together even if the claim names L or SG in place of B.
    bounds_nt = "NT" in claim.dimensions and (LOGARITHM in str(claim) or not {"L", "SG"}.isdisjoint(claim.dimensions))
    names = list(dict.fromkeys([*claim.dimensions, *["B"] * bounds_nt]))
    chains = [chain for chain in chains_among(names, classes) if not takes_log(chain) or len(chain) == 1]
    values = [_has_a_value(name, classes) for name in names]
    lines = [
        "fun X C nonempty" + f" {BITS}" * scope.binary + " =>",
        *(proof.term for proof in values),
        _arithmetic(claim, names, chains),
        "arithmetic " + " ".join(f"({term})" for term in [*map(value_of, names), *map(relation_proof, chains)]),
    ]
    modules = [*(module for proof in values for module in proof.modules), *modules_of(*chains)]
    bits = " (∀ c ∈ C, ∀ x, c x ≤ 1) →" * scope.binary
    denial = claim_in_lean(claim, {name: value_of(name) for name in names})
    return Conjunct(f"∀ (X : Type) (C : Class X), C ≠ [] →{bits} ¬ ({denial})", Proof("\n  ".join(lines), (*modules,)))


def absence_in_words(entry: dict[str, Any]) -> str:
    labels = " whose labels are 0 and 1" * read_scope(entry["scope"]).binary
    return f"no finite class{labels} has {entry['none']}"


def _refuse(what: str) -> NoReturn:
    cure = f"it covers one that follows from the relations between {' '.join(NINE)}, and is linear in them"
    refuse(f"a proof that no class exists {what}", f"{cure}; send this one with the checker from --export-checker")


def _require_relations_suffice(claim: Claim, unlimited: Scope, evidence: dict[str, Any], runner: Budget) -> None:
    """Asks the checker whether the statement stands with no refutation and no limit on the size of the class."""
    for name in claim.dimensions:
        if name not in NINE:
            _refuse(f"about {name}")
    weaker = _without_logarithm(claim)
    if not is_linear(weaker):
        _refuse(f"for {claim}")
    if _cases_of_b(claim) > MOST_CASES:
        _refuse("with such large numbers")
    entry = {"none": str(weaker), "scope": written_scope(unlimited), "evidence": evidence | {"boxes": []}}
    try:
        check_absence(entry, runner)
    except Rejected:
        _refuse("that needs a refutation or counting")


def _without_logarithm(claim: Claim) -> Claim:
    """Where log(NT+1) is the larger side of every comparison that has it, B in its place makes a weaker claim."""
    for left, relation, right in claim.leaves:
        small, large = map(spell, (left, right) if "<" in relation else (right, left))
        is_larger_side = large == LOGARITHM and relation in ("<", "<=", ">", ">=")
        if LOGARITHM in small or (LOGARITHM in large and not is_larger_side):
            return claim
    return parse_claim(str(claim).replace(LOGARITHM, "B"))


def _cases_of_b(claim: Claim) -> int:
    """Beyond this many values of B, the bound on NT is larger than any that the claim's numbers can ask for."""
    return 8 + sum(int(number).bit_length() for number in re.findall(r"\d+", str(claim)))


def _has_a_value(name: str, classes: Domain) -> Proof:
    """The step that shows that the dimension has a largest size: one of size 0 exists, and counting bounds them all."""
    routes = {large: chain for large in BY_CONCEPTS if (chain := chain_between(name, large, classes)) is not None}
    nearest = min(routes, key=lambda large: len(routes[large]))
    chain, counted = routes[nearest], BY_CONCEPTS[nearest]
    statement = f"have {name}_between : Between (Has{value_of(name)}) 0 C.length"
    term = f"{statement} :=\n    ⟨{name}_zero nonempty, {bound_along(chain, counted.term)}⟩"
    return Proof(term, ("Witness.Empty", *counted.modules, *modules_of(chain)))


def _arithmetic(claim: Claim, names: list[str], chains: list[Chain]) -> str:
    """That no numbers obey the relations and meet the claim."""
    variables = {name: variable_of(name) for name in names}
    numbers, relations = " ".join(variables.values()), "".join(f"{relation_statement(chain)} → " for chain in chains)
    steps = ["intros", "omega"]
    if any(map(takes_log, chains)):  # omega knows no logarithm, but knows 2^B for each value of B
        steps = [
            f"intro {numbers}",
            "have power := (Nat.log2_lt (n := NT' + 1) (k := B' + 1) (by omega)).1",
            f"rcases B' with {'_ | ' * _cases_of_b(claim)}B' <;> omega",
        ]
    statement = f"∀ {numbers} : Nat, {relations}¬ ({claim_in_lean(claim, variables)})"
    return "\n    ".join([f"have arithmetic : {statement} := by", *steps])
