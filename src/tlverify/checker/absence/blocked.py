"""The clauses that forbid some rows to form a witness that would break an upper bound. This is Lemma 8."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..core.base import array, brief, fields, integer, require
from .boxes import Box
from .templates.agreements import FALSE, TRUE
from .templates.base import Demand
from .unknown_table import UnknownTable


def demands_of(witness: Any, box: Box, rows: int) -> list[Demand]:
    """A table that meets each of these demands at some point breaks the upper bound on the witness's dimension."""
    require(isinstance(witness, dict), f"a blocked witness must be an object, not {brief(witness)}")
    name = witness.get("dimension")
    require(isinstance(name, str) and name in box.upper, f"a witness is blocked for {brief(name)}, which has no bound")
    layout, size = box.layout(name), box.upper[name] + 1
    fields(witness, "a blocked witness", ["dimension", "concepts", *layout.further_keys])
    listed = array(witness["concepts"], "concepts")
    concepts = [integer(c, "a concept of a blocked witness", 0, rows - 1) for c in listed]
    layout.require_room(name, size, concepts, rows)
    return layout.demands(size, concepts, witness)


class BlockingClauses:
    """Gives each demand one variable, after those of the table, that says "some column meets it"."""

    def __init__(self, table: UnknownTable) -> None:
        self.table = table
        self._columns = range(table.own_columns or table.columns)  # the others are copies of these
        self._variables: dict[frozenset[tuple[int, int, bool]], int] = {}
        used = max(abs(literal) for clause in table.clauses for literal in (TRUE, *clause))
        self._last_variable = max(table.named_variables, used)

    def against(self, witness: Any) -> list[list[int]]:
        """The clauses of the demands that are new, and last the clause that says that not all are met."""
        clauses: list[list[int]] = []
        not_all_met = []
        for pairs in demands_of(witness, self.table.box, self.table.rows):
            demand = frozenset((min(a, b), max(a, b), same) for a, b, same in pairs)
            if demand not in self._variables:
                self._last_variable += 1
                self._variables[demand] = self._last_variable
                clauses += self._defining(self._last_variable, sorted(demand))
            not_all_met.append(-self._variables[demand])
        return [*clauses, not_all_met]

    def _defining(self, met: int, demand: Demand) -> Iterator[list[int]]:
        """For each column: it fails the demand on some pair, or `met` is true."""
        for x in self._columns:
            agree = self.table.agree[x]
            failures = dict.fromkeys([-agree[a][b] if same else agree[a][b] for a, b, same in demand])
            if TRUE not in failures:
                failures.pop(FALSE, None)
                yield [met, *failures]
