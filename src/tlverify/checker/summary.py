"""What a verified certificate proves, in the words and the JSON that both checkers print.

Its class is named by a digest, which is the same whatever the order of the rows or the spelling of the labels.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from .core.base import Tick, brief, ticking
from .core.column import Column, SparseColumn, label_key
from .core.table import Table


def label_text(key: Hashable) -> str:
    """JSON that is the same for two labels exactly when they are equal. A number is its digits and a power of ten."""
    if isinstance(key, str):
        return json.dumps(key)
    if isinstance(key, tuple):
        kind, *parts = key
        return json.dumps(parts[0]) if kind == "boolean" else f"[{','.join(map(label_text, parts))}]"
    sign, digits, exponent = Decimal(key).as_tuple()  # type: ignore[arg-type]
    significant = "".join(map(str, digits)).rstrip("0")
    if not significant:
        return "0"
    power = int(exponent) + len(digits) - len(significant)
    return f"{'-' * sign}{significant}{f'e{power}' if power else ''}"


def row_texts(table: Table, order: Sequence[int], tick: Tick) -> list[bytes]:
    """For each concept, "PLACE=LABEL;" at each point in this order. The label 0 is left out, so sets stay small."""
    rows = [bytearray() for _ in range(table.size)]
    for place, x in enumerate(ticking(order, tick)):
        column = table.columns[x]
        texts = ["null" if label is None else label_text(label_key(label)) for label in column.labels]
        cells = [b"" if text == "0" else f"{place}={text};".encode() for text in texts]
        for concept, code in _codes_that_may_count(column):
            rows[concept] += cells[code]
    return list(map(bytes, rows))


def _codes_that_may_count(column: Column) -> Iterable[tuple[int, int]]:
    if isinstance(column, SparseColumn):
        return ((concept, column.labels.index(1)) for concept in column.ones)
    return enumerate(column.codes)


def relative_weights(table: Table) -> list[Fraction]:
    """Each weight as a multiple of the first that is not 0."""
    if table.weights is None:
        return [Fraction(1)] * len(table.columns)
    unit = next(filter(None, table.weights))
    return [weight / unit for weight in table.weights]


def digest(table: Table, tick: Tick) -> str:
    """SHA-256 of some lines: the number of points, the weights unless they are all equal, and the sorted rows."""
    uniform = table.weights is None or len(set(table.weights)) == 1
    written = [] if uniform else [f"{w.numerator:x}/{w.denominator:x}" for w in relative_weights(table)]
    hashed = hashlib.sha256(f"{len(table.columns)}\n{' '.join(written)}\n".encode())
    for row in sorted(row_texts(table, range(len(table.columns)), tick)):
        hashed.update(row + b"\n")
    return hashed.hexdigest()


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


def among_sizes(horizons: Mapping[str, int | None]) -> str:
    """What a statement about dimensions of a user's own must add. A built-in one has no horizon, and adds nothing."""
    return "".join(f", among sizes of {name} up to {size}" for name, size in horizons.items() if size is not None)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def class_facts(table: Table, name: str | None, tick: Tick) -> dict[str, Any]:
    facts = {"name": name, "concepts": table.size, "points": len(table.columns), "digest": digest(table, tick)}
    if table.partial:
        cells = sum(table.size - column.defined.bit_count() for column in table.columns)
        facts |= {"undefined_cells": cells, "undefined_mark": "null" if table.mark is None else brief(table.mark)}
    return facts
