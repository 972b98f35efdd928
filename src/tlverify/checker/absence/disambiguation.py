"""Checks that a class is a disambiguation of a partial class.

A disambiguation is a total class on the same points that has an extension of each partial concept.
"""

from __future__ import annotations

from collections.abc import Hashable
from decimal import Decimal
from typing import Any

from ..core.base import Tick, brief, fields, require, ticking
from ..core.column import label_key
from ..core.table import Table, width_of

PartialRows = tuple[tuple[Hashable, ...], ...]  # the key of each label, or None for an undefined cell

ROWS_SHOWN = 40


def read_partial_rows(rows: Any) -> PartialRows:
    """Reads a partial class from a certificate, where an undefined cell is null."""
    require(width_of(rows), "a partial class needs a point")
    return tuple(tuple(None if cell is None else label_key(cell) for cell in row) for row in rows)


def partial_rows_of(table: Table) -> PartialRows:
    return read_partial_rows([[column.label(c) for column in table.columns] for c in range(table.size)])


def written_rows(rows: PartialRows) -> list[list[Any]]:
    return [list(map(_label_with, row)) for row in rows]


def _label_with(key: Hashable) -> Any:
    """The label that has this key. It undoes `label_key`."""
    if not isinstance(key, tuple):
        return key
    kind, *parts = key
    return parts[0] if kind == "boolean" else list(map(_label_with, parts))


def check_disambiguation(table: Table, claim: dict[str, Any], tick: Tick) -> str:
    """Raises Rejected unless the table extends each of the claim's rows. Returns the statement in words."""
    rows = read_partial_rows(fields(claim, "the claim", ["extends"])["extends"])
    require(not table.partial, "a disambiguation has no undefined cells")
    require(len(rows[0]) == len(table.columns), "a disambiguation has as many points as the partial class")
    for number, row in enumerate(ticking(written_rows(rows), tick), 1):
        extensions = table.everyone
        for x, label in enumerate(row):
            extensions &= table.everyone if label is None else table.agreeing(x, label)
        require(extensions, f"no concept extends row {number} of the partial class")
    return "the class is a disambiguation of the partial class"


def given_partial_class(claims: list[dict[str, Any]]) -> PartialRows | None:
    """The partial class that the claims mention, if any. They must all mention the same one."""
    holders = (claim.get("scope") if "none" in claim else claim for claim in claims)
    given = {read_partial_rows(each["extends"]) for each in holders if isinstance(each, dict) and "extends" in each}
    require(len(given) <= 1, "the claims speak of two partial classes")
    return next(iter(given), None)


def require_about_disambiguations(claims: list[dict[str, Any]], has_class: bool, extended: Table) -> None:
    """Confirms that the certificate is about `extended`, the partial class that the user gave, in any order of rows.

    If the certificate holds a class, one of its claims must say that this class is a disambiguation.
    """
    given = given_partial_class(claims)
    is_stated = given and (not has_class or any("extends" in claim for claim in claims))
    require(is_stated, "the certificate is not about a disambiguation")
    require(set(given or ()) == set(partial_rows_of(extended)), "the certificate is about another partial class")


def _cell_in_words(label: Any) -> str:
    return "*" if label is None else str(label)[:60] if isinstance(label, Decimal) else brief(label)


def partial_class_in_words(rows: PartialRows) -> list[str]:
    lines = [" ".join(map(_cell_in_words, row)) for row in written_rows(rows)]
    more = [f"and {len(lines) - ROWS_SHOWN:,} more"] if len(lines) > ROWS_SHOWN else []
    return ["The partial class has these rows, where * is undefined:", *(f"  {s}" for s in lines[:ROWS_SHOWN] + more)]
