"""Puts the Lean file together: first what a reader must read (definitions, class and claim), and then the proofs."""

from __future__ import annotations

from typing import Any

from ..checker import __version__
from ..checker.claims.logic import Claim, Comparison
from ..checker.claims.names import name_in_claims
from ..checker.claims.parser import parse_claim
from ..checker.core.table import Table
from ..checker.given import given_games, given_shapes
from ..checker.implication import meant
from ..checker.verify import open_certificate
from ..runtime.budget import Budget
from . import library
from .absences import absence_by_relations, absence_in_words
from .arithmetic import needed_ranges
from .dimensions import BITS, definition_modules, is_number
from .library import Proof
from .notation import class_in_lean, paragraph
from .supply import Supply, name_with_horizon, refuse
from .theorems import HOW_TO_READ, Bounds, Conclusion, Theorem, joined, shape_in_lean

BINOMIAL = "MoreDefinitions.Binomial"
MOST_CELLS = 2_000_000
RULE = "-- " + "=" * 97
BY_KERNEL = (
    "It must print no error, and no axioms but propext, Classical.choice and Quot.sound. The kernel runs every check, "
    "which for a large class can take minutes and many gigabytes; `tlverify check --help` names a faster way."
)
NATIVELY = (
    "It must print no error. Its checks run as compiled code, so beside the kernel and the axioms propext, "
    "Classical.choice and Quot.sound it TRUSTS LEAN'S COMPILER AND INTERPRETER: each check adds an axiom, "
    "with _native in its name, that the code returned true."
)


def lean_file(certificate: Any, claim_text: str | None, native: bool, runner: Budget) -> str:
    """The text of a Lean file that proves the claim, which the certificate must be verified to imply.

    With no claim, the theorem states all that the certificate proves. With `native`, Lean runs its checks as compiled
    code.
    """
    table, claims = open_certificate(certificate, runner.tick)
    if table is None:
        return _about_every_class(claims, runner)
    supply = Supply(_covered(table, claims, claim_text is None), claims, runner.tick)
    claim = _everything(supply) if claim_text is None else _as_meant(claim_text, claims, supply)
    ranges = needed_ranges(claim, supply)
    bounds = Bounds(supply, ranges)
    conclusion = Conclusion(claim, ranges, bounds, supply.table.domain)
    numbering = bounds.numbering(conclusion.chains)
    theorems = _with_bits([*bounds.theorems(numbering, native, runner), *joined(conclusion.parts)])
    has_shapes = any(not is_number(name) for name in claim.dimensions)
    caveat = ", in the sense that is explained above `Claim`" if has_shapes else ""
    to_read = [
        "/-! # The class and the claim -/",
        class_in_lean(numbering, certificate["class"].get("name")),
        *(shape_in_lean(shape, numbering) for shape in bounds.shapes),
        *([paragraph(HOW_TO_READ)] if has_shapes else []),
    ]
    definitions = [*definition_modules(claim.dimensions), *[BINOMIAL] * ("binom(" in str(claim))]
    return _assembled(f"{claim} for the class C below{caveat}", definitions, to_read, theorems, native)


def _about_every_class(claims: list[dict[str, Any]], runner: Budget) -> str:
    """The file for a certificate that no class exists. It runs no check, so there is nothing to run natively."""
    absences = [absence_by_relations(claim, runner) for claim in claims]
    subject = "the claim below, that " + ", and that ".join(map(absence_in_words, claims))
    return _assembled(subject, [], ["/-! # The claim -/"], joined(absences), native=False)


def _assembled(subject: str, definitions: list[str], to_read: list[str], theorems: list[Theorem], native: bool) -> str:
    """`to_read` stands between the definitions and the claim, which is what the last of the theorems states."""
    definitions = library.with_imports(definitions)
    modules = library.with_imports(module for theorem in theorems for module in theorem.proof.modules)
    pieces = [
        _heading(subject, native),
        library.preamble(modules),
        *map(library.section, definitions),
        *to_read,
        f"def Claim : Prop :=\n  {theorems[-1].statement}",
        f"{RULE}\n-- You may stop reading here. What follows is proof, and Lean checks it.\n{RULE}",
        *(library.section(module) for module in modules if module not in definitions),
        "/-! # The proof of the claim -/",
        *(_written(theorem, native) for theorem in theorems),
        "example : Claim := main",
        "#print axioms main",
    ]
    return "\n\n".join(pieces) + "\n"


def _covered(table: Table, claims: list[dict[str, Any]], whole: bool) -> Table:
    """The table, if the export can handle it. With `whole`, it must also handle every claim of the certificate."""
    if table.partial:
        refuse("a class with undefined cells", "send the certificate with the checker from --export-checker")
    if table.size * len(table.columns) > MOST_CELLS:
        refuse(f"a class of more than {MOST_CELLS:,} cells", "use a part of it")
    for key, what in (
        ("none", "a class beside a proof that no class exists"),
        ("extends", "that a class is a disambiguation"),
    ):
        if whole and any(key in claim for claim in claims):
            refuse(what, "name a claim about the class itself")
    return table


def _as_meant(text: str, claims: list[dict[str, Any]], supply: Supply) -> Claim:
    """The claim, with the horizon of a bare "mistakes" filled in as the checker did."""
    claim = parse_claim(text, [*given_shapes(claims), *given_games(claims)])
    return claim.renamed({name: name_in_claims(meant(supply.facts, name)) for name in claim.dimensions})


def _everything(supply: Supply) -> Claim:
    comparisons = []
    for measure in supply.facts.measures:
        name = name_with_horizon(measure)
        supply.measure(name)  # which refuses one that is not covered
        low, high = supply.facts.lower.get(measure), supply.facts.upper.get(measure)
        sides = {"=": low} if low == high else {">=": low, "<=": high}
        comparisons += [Comparison(name, relation, bound) for relation, bound in sides.items() if bound is not None]
    telling = [comparison for comparison in comparisons if comparison[1:] != (">=", 0)]
    return Claim(tuple(telling or comparisons))


def _with_bits(theorems: list[Theorem]) -> list[Theorem]:
    """Puts first the theorem that every label is 0 or 1, if one of the others cites it."""
    if not any(BITS in theorem.proof.term for theorem in theorems):
        return theorems
    return [Theorem(BITS, "∀ c ∈ C, ∀ x, c x ≤ 1", Proof("by {check}")), *theorems]


def _heading(subject: str, native: bool) -> str:
    writer = f"tlverify {__version__} for Lean {library.lean_version()}"
    paragraphs = [
        f"A proof of {subject}. Written by {writer}.",
        f"Run `lean` on this file, or paste it into Lean's web editor. {NATIVELY if native else BY_KERNEL}",
        "To know what is proved, read down to the double line: the definitions, any class, and the claim.",
    ]
    return "\n--\n".join(map(paragraph, paragraphs))


def _written(theorem: Theorem, native: bool) -> str:
    term = theorem.proof.term.replace("{check}", "decide +native" if native else "decide +kernel")
    return "\n\n".join([*theorem.proof.data, f"theorem {theorem.name} : {theorem.statement} :=\n  {term}"])
