"""The list in "no class in this scope meets this claim, except these". It is checked as in encodings/find.md, Lemma 13.

Each listed class must lie in the scope and meet the claim, and no two may be isomorphic. A refutation may then add a
clause against any one solution of its formula that is shown to be a listed class.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ..claims.logic import Claim
from ..core.base import Rejected, Runner, Tick, array, fields, integer, require, ticking
from ..core.column import label_key
from ..core.isomorphism import Form, canonical_form, numbered
from ..core.table import Table
from ..facts import Facts
from ..implication import require_implied
from .disambiguation import check_disambiguation, written_rows
from .members import FALSE
from .possible_concepts import PossibleConcepts
from .scope import Scope
from .subclaims import Listed
from .unknown_table import UnknownTable

Rows = list[tuple[Any, ...]]


def claims_of_examples(claim: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """All that a statement's list says of its classes, still unchecked."""
    for example in array(claim.get("except", []), "except"):
        for each in array(fields(example, "a listed class", ["class", "claims"])["claims"], "its claims"):
            require(isinstance(each, dict), "the claims of a listed class must be objects")
            yield each


def read_listed(claim: dict[str, Any], scope: Scope, numbers_only: bool, tick: Tick) -> Listed:
    """With `numbers_only`, the statement speaks only of the classes whose labels are 0, 1, and so on."""
    forms: set[Form] = set()
    for number, table in enumerate(listed_tables(claim, tick), 1):
        require(table.weights is None, f"listed class {number} has weights, and the classes of a scope have none")
        rows = [tuple(label_key(each.label(c)) for each in table.columns) for c in ticking(range(table.size), tick)]
        sizes = table.size, len(table.columns), table.most_labels
        is_within = bool(table.columns) and not table.partial and all(a <= b for a, b in zip(sizes, scope.extent))
        is_within &= not scope.rotation or {row[1:] + row[:1] for row in rows} == set(rows)
        is_within &= not numbers_only or all(
            type(y) is int and y in range(scope.labels or 0) for row in rows for y in row
        )
        require(is_within and not scope.cyclic, f"listed class {number} is not shown to be a {scope}")
        if scope.extends:
            check_disambiguation(table, {"extends": written_rows(scope.extends)}, tick)
        forms.add(canonical_form(rows, tick))
        require(len(forms) == number, f"listed class {number} is isomorphic to an earlier one")
    return Listed(scope, frozenset(forms))


def check_examples(claim: dict[str, Any], wanted: Claim, runner: Runner) -> str:
    """Raises Rejected unless each listed class meets the claim. Returns the words that the statement must add."""
    with_horizon: set[str] = set()
    list(claims_of_examples(claim))  # raises if they are malformed
    for number, (table, example) in enumerate(zip(listed_tables(claim, runner.tick), claim["except"]), 1):
        facts = Facts(table)
        try:
            for each in example["claims"]:
                facts.admit(each, runner)
            require_implied(facts, wanted, runner.tick)
        except Rejected as error:
            raise Rejected(f"listed class {number}: {error}") from None
        with_horizon.update(measure.name for measure in facts.horizons)
    return exceptions_in_words(len(claim["except"]), with_horizon)


def exceptions_in_words(count: int, with_horizon: set[str]) -> str:
    """`with_horizon` names the user's dimensions that a listed class has bounded only up to some size."""
    provisos = "".join(f", each with its own horizon for {name}" for name in sorted(with_horizon))
    return f", except exactly {count:,} up to isomorphism{provisos}" if count else ""


def listed_tables(claim: dict[str, Any], tick: Tick) -> Iterator[Table]:
    for example in array(claim["except"], "except"):
        yield Table.of_certificate(fields(example, "a listed class", ["class", "claims"])["class"], tick)


def is_example(entry: Any) -> bool:
    """Whether an entry of a case's "blocked" list is a solution, and not a witness or a lemma."""
    return isinstance(entry, dict) and "example" in entry


def _rows_in(entry: Any, columns: int) -> Rows:
    rows = array(fields(entry, "a blocked example", ["example"])["example"], "a blocked example")
    return [tuple(integer(label, "a label") for label in array(row, "a row of an example", columns)) for row in rows]


def clause_against(entry: Any, formula: UnknownTable | PossibleConcepts) -> list[int]:
    """It says that the unknown class, or the unknown table, is not just this one."""
    if isinstance(formula, PossibleConcepts):
        members = formula.members
        rows = set(_rows_in(entry, len(members.points)))
        require(rows <= members.number.keys(), "a blocked example has a label that the formula lacks")
        return sorted({-literal if row in rows else literal for row, literal in zip(members.rows, members.literals)})
    table = array(_rows_in(entry, formula.columns), "a blocked example", formula.rows)
    pairs = list(combinations(range(formula.rows), 2))
    cells = (formula.literal(x, a, b, table[a][x] == table[b][x]) for x in range(formula.columns) for a, b in pairs)
    return sorted({-literal for literal in cells} - {FALSE})


def class_shown(entry: Any, formula: UnknownTable | PossibleConcepts, scope: Scope) -> Rows:
    """The one class of the scope, up to isomorphism, that can give this solution.

    A table of witnesses holds only some concepts and points of a class. So it must hold as many as the scope allows.
    """
    if isinstance(formula, PossibleConcepts):
        return list(dict.fromkeys(_rows_in(entry, len(formula.members.points))))
    rows = dict.fromkeys(_rows_in(entry, formula.columns))
    columns = [column for column in dict.fromkeys(map(numbered, zip(*rows))) if any(column)]
    is_whole = (len(rows), len(columns)) == (scope.concepts, scope.points) and not scope.extends
    require(is_whole, "a blocked table of witnesses may be only a part of a class")
    return list(zip(*columns))


def require_listed(entry: Any, formula: UnknownTable | PossibleConcepts, tick: Tick) -> None:
    listed = formula.subclaim.listed
    if listed is None:
        raise Rejected("an example is blocked in a subclaim that makes no exceptions")
    rows = class_shown(entry, formula, listed.scope)
    require(rows and canonical_form(rows, tick) in listed.forms, "a class that a proof sets aside is not listed")
