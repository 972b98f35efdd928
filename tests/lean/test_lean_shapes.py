"""Lean accepts the proofs that a shape occurs or does not, and refuses false claims and forged hints."""

import re
from typing import NamedTuple

import brute_force_further as further
import own_dimensions as own
import pytest
from lean_runs import STANDARD_AXIOMS, lean_program, run_cases
from random_shapes import random_dimension, shape_of
from samples import MORE_VALUES

import tlverify as tv
from tlverify.checker.core.base import Runner, never_stop
from tlverify.checker.core.table import Table
from tlverify.checker.encodings.shape import ByLratOnShape
from tlverify.checker.measures import named
from tlverify.checker.refuters.lrat import check_refutation
from tlverify.checker.shapes.plan import ordered_choices
from tlverify.lean import library
from tlverify.lean.notation import Numbering
from tlverify.lean.shapes import absence, occurrence, shape_literal
from tlverify.lean.shapes.literals import packed
from tlverify.lean.shapes.proofs import by_replay, by_search
from tlverify.lean.shapes.replays import ReasonedEncoder
from tlverify.search.shapes import automorphisms_of
from tlverify.solvers.cadical import run_cadical
from tlverify.solvers.sat import one_hot_cubes

pytestmark = pytest.mark.slow

BUILT_IN = ["STAR", "ELUDER", "TH", "DVC", "N@2", "D@2", "L@2"]
LISTED = {entry["name"]: entry for entry in MORE_VALUES}
# Its second point is a twin of the first, the third is constant, and the fourth has only two labels.
WITH_TWINS = [[a, "xyz"[a], 5, int(a == 0), b] for a in range(3) for b in range(4) if b != a]


class Claim:
    """About the shape of one size in one class."""

    def __init__(self, rows, measure, size, define=None):
        self.rows, self.size, self.define = rows, size, define
        self.measure = named(measure) if define is None else define._measure
        self.table, self.shape = Table.of_rows(rows), self.measure.shape(size)
        values = [label.value for label in self.shape.labels if label.value is not None]
        self.numbering = Numbering(self.table, values)

    def occurs(self):
        question = f"{self.measure.name}>={self.size}"
        claims = tv.decide(tv.ConceptClass(self.rows), question, define=self.define or ()).certificate["claims"]
        witness = next(claim["evidence"] for claim in claims if claim["relation"] == ">=")
        return Theorem(self, "Occurs C S", occurrence("S", self.measure, self.size, witness, self.numbering), False)

    def absent(self, native=False, evidence=None):
        return self.refuted(absence("S", self.measure, self.size, evidence, self.numbering, native), native)

    def searched(self, native=False):
        return self.refuted(by_search("S", self.measure, self.shape, self.numbering, native), native)

    def replayed(self, split=False):
        evidence = self.lrat(split)
        return self.refuted(by_replay("S", self.measure, self.shape, evidence, self.numbering), True)

    def refuted(self, proof, native):
        return Theorem(self, "¬ Occurs C S", proof, native)

    def lrat(self, split=False):
        evidence = {"kind": "lrat", "encoding": 1, "automorphisms": automorphisms_of(self.shape, never_stop)}
        formula = ByLratOnShape().formula(self.measure, self.table, self.size, evidence, never_stop)
        clauses = formula.cnf()
        # The checker allows a split on a variable that is split already, or that the formula does not have.
        cubes = one_hot_cubes([1, 2, 1, 10**6]) if split else [[]]
        proofs = [run_cadical([*clauses, *([literal] for literal in cube)], True).proof for cube in cubes]
        cases = [{"assume": cube, "proof": proof} for cube, proof in zip(cubes, proofs)]
        check_refutation(clauses, cases, Runner())
        return {**evidence, "cases": cases}


class Theorem(NamedTuple):
    claim: Claim
    statement: str
    proof: library.Proof
    native: bool

    def text(self):
        claim, width = self.claim, len(self.claim.table.columns)
        term = self.proof.term.replace("{check}", "decide +native" if self.native else "decide +kernel")
        return "\n".join([
            f"def C : Class (Fin {width}) := table {width} {claim.numbering.rows()}",
            f"def S : Shape := {shape_literal(claim.shape, claim.numbering)}",
            *self.proof.data,
            f"theorem claim : {self.statement} := {term}",
            "#print axioms claim",
        ])  # fmt: skip

    def about(self, rows):
        """The same proof, of the same shape, in another class."""
        return self._replace(claim=Claim(rows, self.claim.measure.name, self.claim.size, self.claim.define))

    def forged(self, pattern, replacement):
        data = "\n".join(self.proof.data)
        changed = re.sub(pattern, replacement, data)
        assert changed != data
        return self._replace(proof=self.proof._replace(data=(changed,)))


def accepted(theorems, path):
    modules = library.with_imports(name for theorem in theorems for name in theorem.proof.modules)
    cases = [theorem.text() for theorem in theorems]
    for theorem, outcome in zip(theorems, run_cases(modules, cases, path)):
        assert outcome.only_checks_failed, outcome.errors
        assert theorem.native or outcome.axioms - {"sorryAx"} <= STANDARD_AXIOMS
        yield not outcome.errors


def listed(name, dimension, above=0):
    return Claim(LISTED[name]["concepts"], dimension, LISTED[name]["dimensions"][dimension] + above)


def random_claims(count):
    """Each with whether its shape occurs."""
    for seed in range(count):
        dimension, rows = random_dimension(seed), further.random_class(2 * seed, concepts=7, points=3)
        yield Claim(rows, "X", 1, dimension), further.occurs(rows, shape_of(dimension, 1))


def listed_values():
    """Like each group of theorems, returns those that Lean must accept and those that it must not."""
    theorems = []
    for name, dimensions in [
        ("warmuth()", ["STAR", "ELUDER", "TH", "DVC", "L@2"]),
        ("cantor(3)", ["ELUDER"]),
        ("ball(5,1)", ["STAR"]),
        ("random 8", ["D@2", "L@2"]),
        ("random 20", ["N@2"]),
    ]:
        for dimension in dimensions:
            theorems += [listed(name, dimension).occurs(), listed(name, dimension, above=1).absent()]
    routes = {theorem.proof.term.split()[0].removeprefix("Shapes.") for theorem in theorems}
    assert routes == {"occurs", "too_few_concepts", "too_few_points", "absent_by_search"}
    return theorems, []


def random_shapes():
    true, false = [], []
    for number, (claim, occurs) in enumerate(random_claims(12)):
        true.append(claim.occurs() if occurs else claim.absent())
        (false if occurs else true).append(claim.searched(native=number % 2 == 1))
    assert 3 <= len(false) <= 9
    return true, false


def lrat_evidence():
    claims = [claim for claim, occurs in random_claims(8) if not occurs]
    claims += [listed("warmuth()", dimension, above=1) for dimension in ("STAR", "ELUDER", "TH")]
    claims += [listed("random 24", dimension, above=1) for dimension in ("N@2", "D@2", "L@2")]
    claims += [listed("thresholds(5)", "DVC", above=1), Claim(WITH_TWINS, "STAR", 3), Claim(WITH_TWINS, "N@2", 2)]
    assert further.star(WITH_TWINS) == 2 and further.natarajan(WITH_TWINS, 2) == 1
    return [claim.replayed(split=number % 2 == 1) for number, claim in enumerate(claims)], []


def false_claims():
    """Each proof is right for another class, or is the search at a listed value."""
    without_centre = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]
    smaller = Claim(without_centre, "STAR", 3)
    larger = [*without_centre, [0, 0, 0]]
    assert further.star(without_centre) == 2 and further.star(larger) == 3
    true = [smaller.searched(), smaller.searched(native=True), smaller.replayed(), smaller.replayed(split=True)]
    few_concepts, few_points = without_centre[:3], [[0, 0, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]]
    true += [Claim(rows, "STAR", 3).absent() for rows in (few_concepts, few_points)]
    false = [theorem.about(larger) for theorem in true]
    false.append(Claim(larger, "STAR", 3).occurs().about(without_centre))
    false += [listed("warmuth()", dimension).searched() for dimension in ("STAR", "ELUDER", "TH", "DVC")]
    false += [listed("cube(2,3)", dimension).searched(native=True) for dimension in ("N@2", "D@2", "L@2")]
    return true, false


def forged_hints():
    """The claims are true, so it is the check of the hint that fails."""
    rows = LISTED["warmuth()"]["concepts"]
    star, eluder, cube = Claim(rows, "STAR", 4), Claim(rows, "ELUDER", 5), Claim(WITH_TWINS, "N@2", 2)
    assert further.natarajan(rows, 1) == 2
    searched, own_cube = star.searched(native=True), Claim(rows, "MYN", 3, own.natarajan).searched(native=True)
    replayed, with_twins = star.replayed(), cube.searched(native=True)
    swapped = packed([1, 0, 2, 3, 4])
    swap = f"choices := [.point 0]\n  automorphisms := [⟨{swapped}, {swapped}, .point 0, .point 1⟩]"
    forged = [
        searched.forged(r"(\.narrow \d+ true) 4", r"\1 5"),
        searched.forged(r"\.ordered (\d+) 0", r".ordered 0 \1"),
        searched.forged(r"\.ordered", ".differ"),
        searched.forged(r"\.label 1,", ".label 0,"),
        searched.forged(r"\.label 1,", ".value 1 0,"),
        searched.forged(r"\.point 0, \.point 1⟩", ".point 1, .point 0⟩"),
        searched.forged("tried := 0x1f", "tried := 0xf"),
        searched.forged(r"owners := \w+", "owners := 0"),
        eluder.searched(native=True).forged(r"choices := \[\]\s+automorphisms := \[\]", swap),
        own_cube.forged(r"\.keep \[\d+", ".keep [99"),
        with_twins.forged("ways := 3", "ways := 4"),
        with_twins.forged("ways := 3", "ways := 2"),
        Claim([[0, 1], [1, 0], [0, 1]], "TH", 2).searched(native=True).forged("tried := 0x3", "tried := 0x1"),
        replayed.forged(r"\nconcept ", "\nhalves "),
        replayed.forged(r"(\nconcept -?\d+) -?\d+", r"\1"),
        replayed.forged(r"(\nhalves -\d+) -?\d+", r"\1"),
        replayed.forged(r"(\nneed \d+ \d+) \d+", r"\1 0"),
        replayed.forged(r"\nchoices 1 0", "\nchoices 1 1"),
        replayed.forged(r"\npoint 0 ", "\npoint 1 "),
        replayed.forged(r"\n\d+ 0 [^\n]*\n\"$", '\n"'),
        replayed.forged(r"automorphisms := \[[^\]]*\]", "automorphisms := []"),
    ]
    return [searched, own_cube, replayed, with_twins], forged


GROUPS = [listed_values, random_shapes, lrat_evidence, false_claims, forged_hints]


def test_lean_accepts_the_right_proofs_and_no_others(tmp_path):
    """One file serves all the groups, as the library takes seconds."""
    lean_program()
    groups = {group.__name__: group() for group in GROUPS}
    found = accepted([theorem for true, false in groups.values() for theorem in true + false], tmp_path / "All.lean")
    for name, (true, false) in groups.items():
        assert [next(found) for _ in true + false] == [True] * len(true) + [False] * len(false), name


def test_only_compiled_code_is_given_lrat_evidence():
    rows = LISTED["warmuth()"]["concepts"]
    evidence = tv.decide(tv.ConceptClass(rows), "STAR<=3", engine="sat").certificate["claims"][-1]["evidence"]
    claim = Claim(rows, "STAR", 4)
    assert claim.absent(True, evidence).proof.modules == ("Shapes.Replay",)
    assert claim.absent(False, evidence).proof.modules == ("Shapes.Plans",)
    assert claim.absent(True, {"kind": "relation"}).proof.modules == ("Shapes.Plans", "Shapes.Memory")


@pytest.mark.parametrize("dimension", BUILT_IN)
def test_the_clauses_that_get_reasons_are_those_of_the_checker(dimension):
    claim = Claim(LISTED["random 93" if dimension in ("TH", "DVC") else "random 24"]["concepts"], dimension, 2)
    evidence = {"automorphisms": automorphisms_of(claim.shape, never_stop)}
    encoder = ReasonedEncoder(claim.numbering, claim.measure.points(claim.table), claim.shape)
    encoder.encode(ordered_choices(claim.shape, evidence["automorphisms"], never_stop))
    encoder.formula.add_counters()
    assert encoder.formula.clauses == ByLratOnShape().formula(claim.measure, claim.table, 2, evidence, never_stop).cnf()
