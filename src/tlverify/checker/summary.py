"""What a verified certificate proves, in the words and the JSON that both checkers print."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .canonical import digest
from .core.base import Tick, brief
from .core.table import Table


class Summary(NamedTuple):
    """An empty one stands for a certificate that was not verified."""

    claims: list[str]  # each of the certificate's claims, in its place
    proved: list[str]  # the same, with the bounds on each measure joined
    about: dict[str, Any] | None = None  # the class, if there is one
    implied: str | None = None  # the reader's own claim, as it was understood
    apart_from: list[str] | None = None  # if the reader's own class matched: how it still differs
    definitions: Sequence[str] = ()  # in words, the shapes and the partial class that the certificate itself gives
    extends_theirs: bool = False  # the reader's own partial class matched

    def lines(self, instance_name: str = "the instance") -> list[str]:
        lines = []
        if self.about is not None:
            name = "" if self.about["name"] is None else f" {brief(self.about['name'])}"  # quoted: it is not checked
            sizes = f"{_counted(self.about['concepts'], 'concept')}, {_counted(self.about['points'], 'point')}"
            if "undefined_cells" in self.about:
                cells = _counted(self.about["undefined_cells"], "undefined cell")
                sizes += f", partial: {cells}, marked {self.about['undefined_mark']}"
            lines += [f"class{name}: {sizes}", f"digest {self.about['digest']}"]
        lines += self.proved
        if self.apart_from is not None:
            note = f", apart from {' and '.join(self.apart_from)}" if self.apart_from else ""
            lines.append(f"confirmed: the class is that of {instance_name}{note}")
        if self.extends_theirs:
            lines.append("confirmed: the partial class is yours")
        if self.implied is not None:
            lines.append(f"confirmed: the claim {self.implied}")
        return ["verified:", *(f"  {line}" for line in (*lines, *self.definitions))]

    def to_dict(self) -> dict[str, Any]:
        confirmed = {
            "instance": self.apart_from is not None,
            "apart_from": self.apart_from or [],
            "claim": self.implied,
            **({"extends": True} if self.extends_theirs else {}),
        }
        found = {"claims": self.claims, "proved": self.proved, "class": self.about, "confirmed": confirmed}
        return found | ({"definitions": list(self.definitions)} if self.definitions else {})


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def class_facts(table: Table, name: str | None, tick: Tick) -> dict[str, Any]:
    facts = {"name": name, "concepts": table.size, "points": len(table.columns), "digest": digest(table, tick)}
    if table.partial:
        cells = sum(table.size - column.defined.bit_count() for column in table.columns)
        facts |= {"undefined_cells": cells, "undefined_mark": "null" if table.mark is None else brief(table.mark)}
    return facts
