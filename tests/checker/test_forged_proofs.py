"""LRAT proofs and splits, forged for formulas that have a model."""

from itertools import product
from random import Random

import brute_force
import pytest

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner
from tlverify.checker.refuters.lrat import check_refutation, replay

VARIABLES = range(1, 5)
LITERALS = [sign * variable for variable in VARIABLES for sign in (1, -1)]
ASSIGNMENTS = [set(literals) for literals in product(*((variable, -variable) for variable in VARIABLES))]


def models(clauses):
    return [true for true in ASSIGNMENTS if all(true.intersection(clause) for clause in clauses)]


def barely_satisfiable(r):
    """Clauses with a model, and one more clause that would leave none."""
    clauses = []
    while True:
        clause = r.choices(LITERALS, k=r.randint(2, 3))
        if not models([*clauses, clause]):
            return clauses, clause
        clauses.append(clause)


def refutes(clauses, cases):
    try:
        check_refutation(clauses, cases, Runner())
    except Rejected:
        return False
    return True


def line(name, lemma, hints):
    return " ".join(map(str, [name, *lemma, 0, *hints, 0]))


@pytest.mark.parametrize("seed", range(12))
def test_every_line_that_is_accepted_holds_in_every_model(seed):
    """The forger keeps whatever random line gets through, and builds on it."""
    r = Random(seed)
    clauses, _ = barely_satisfiable(r)
    satisfying, proof = models(clauses), []
    for _ in range(600):
        known = len(clauses) + len(proof)
        lemma = r.choices(LITERALS, k=r.randint(0, 2))
        attempt = line(known + 1, lemma, r.choices(range(-1, known + 2), k=r.randint(0, 4)))
        try:
            assert not replay(clauses, [*proof, attempt], int)
        except Rejected:
            continue
        assert all(true.intersection(lemma) for true in satisfying), attempt
        proof.append(attempt)
    assert proof


def case_for(clauses, assumed):
    """A true refutation of the assumed literals, if they falsify a clause or each other."""
    units = list(range(len(clauses) + 1, len(clauses) + len(assumed) + 1))
    name = len(clauses) + len(assumed) + 1
    if any(-literal in assumed for literal in assumed):
        return {"assume": assumed, "proof": [line(name, [], units)]}
    for number, clause in enumerate(clauses, 1):
        if all(-literal in assumed for literal in clause):
            return {"assume": assumed, "proof": [line(name, [], [*units, number])]}
    return None


def random_split(clauses, assumed, r):
    """The leaves of a random decision tree, less those that are models."""
    case = case_for(clauses, assumed)
    free = [literal for literal in LITERALS if literal not in assumed and -literal not in assumed]
    if not free or (case and r.random() < 0.7):
        return [case] if case else []
    literal = r.choice(free)
    return random_split(clauses, [*assumed, literal], r) + random_split(clauses, [*assumed, -literal], r)


@pytest.mark.parametrize("seed", range(60))
def test_true_refutations_of_some_cases_never_add_up_to_one_of_a_satisfiable_formula(seed):
    r = Random(seed)
    clauses, last = barely_satisfiable(r)
    assert refutes([*clauses, last], random_split([*clauses, last], [], r))

    cases = random_split(clauses, [], r)
    more = random_split(clauses, [], r)
    contradictions = [case_for(clauses, [*case["assume"], -case["assume"][0]]) for case in cases]
    reordered = [case_for(clauses, r.sample(case["assume"], len(case["assume"]))) for case in cases]
    for forged in (cases, cases * 2, cases + more, cases + contradictions, contradictions, cases + reordered):
        assert not refutes(clauses, r.sample(forged, len(forged)))

    # The cases that are missing, with no proof or with another case's.
    missing = [{"assume": sorted(true, key=abs)} for true in models(clauses)]
    refuted = [case for true in ASSIGNMENTS if (case := case_for(clauses, sorted(true, key=abs)))]
    for proof in ([], *(case["proof"] for case in refuted)):
        assert not refutes(clauses, refuted + [case | {"proof": proof} for case in missing])


@pytest.mark.parametrize("seed", range(30))
def test_a_proof_does_not_outlive_a_clause_that_it_needs(seed):
    r = Random(seed)
    clauses, last = barely_satisfiable(r)
    cases = random_split([*clauses, last], [], r)
    for literal in r.choice(models(clauses)):
        assert not refutes([*clauses, [*last, literal]], cases)


@pytest.mark.parametrize("name", brute_force.DEFINITIONS)
def test_a_refutation_does_not_outlive_the_concept_that_completes_a_witness(name):
    """A class gains one concept at a time. Each time the value rises, the last proof is offered again."""
    offered = 0
    for seed in range(3):
        rows = Random(seed).sample(list(product(range(2), repeat=4)), 16)
        values = [brute_force.DEFINITIONS[name](rows[:count]) for count in range(1, 17)]
        for count in range(2, 16):
            if values[count] > values[count - 1]:
                proof = tv.dimension(rows[:count], name, engine="sat").certificate
                upper = proof["claims"][-1]
                assert not tv.check(
                    {**proof, "class": {"concepts": list(map(list, rows[: count + 1]))}, "claims": [upper]}
                )
                offered += upper["evidence"]["kind"] == "lrat"
    assert offered
