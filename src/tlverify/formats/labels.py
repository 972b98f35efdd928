"""Labels and names that are probably not what their author meant."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Iterator
from decimal import Decimal
from typing import Any

from ..runtime.errors import brief
from ..tables import Table, label_key

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,15})?"
# What people call a column that says which row this is.
NAME_WORDS = (
    r"#|(.*[ _.-])?(id|name)s?|concepts?|hypothes[ie]s|models?|classifiers?|index|rows?|rownames?|unnamed: 0|\.\.\.1"
)
_TOTALS = r"((grand|row|col|column)[ _]?|sub)?(totals?|sums?|means?)|summe|gesamt|average|avg|count|σ|∑|(?-i:All)"
_NO_LABELS = r"(sample[ _])?weights?|prob(abilit(y|ies))?|(ground[ _]?)?truth|y[ _]true|labels?|target|gold|actual"
TOTALS = re.compile(rf"(?i)\s*({_TOTALS})[\s:.]*")
NO_CONCEPT = re.compile(rf"(?i)\s*({_TOTALS}|{_NO_LABELS})[\s:.]*")  # points may well be called `weight` or `label`


def folded(text: str) -> str:
    """Text without the differences that a reader overlooks: letter case, width, spacing and a final full stop."""
    if not text.isascii():
        text = re.sub("[\u200b\ufeff\u00ad]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.casefold().split()).removesuffix(".")


def is_name_word(heading: Any) -> bool:
    return isinstance(heading, str) and re.fullmatch(NAME_WORDS, heading.strip().lower()[:200]) is not None


def lookalikes(labels: list[Any]) -> tuple[int, int] | None:
    """The positions of two labels of different types that say the same, such as 1, "1" and true."""
    if len(set(map(type, labels))) == 1:
        return None
    first: dict[Hashable, int] = {}
    for i, label in enumerate(labels):
        other = first.setdefault(_meaning(label), i)
        if type(labels[other]) is not type(label):
            return other, i
    return None


def _meaning(label: Any) -> Hashable:
    if isinstance(label, str):
        word = label.strip().lower()
        if word in ("true", "false"):
            return int(word == "true")
        return Decimal(word) if re.fullmatch(NUMBER, word) else label
    return None if label is None else int(label) if isinstance(label, bool) else label_key(label)


def doubts_about_spelling(table: Table) -> Iterator[str]:
    for point, column in zip(table.points, table.columns):
        first: dict[str, str] = {}
        for word in column.labels if str in map(type, column.labels) else ():
            if type(word) is str and (other := first.setdefault(folded(word), word)) != word:
                pair = f"at point {brief(point)}, {brief(other)} and {brief(word)}"
                yield f"{pair} differ only by letter case, spacing or form; spell them alike if they are one label"
                return


def hints_about_probabilities(table: Table) -> Iterator[str]:
    fractions = set[Any]()
    for column in table.columns:
        labels = [label for label in column.labels if label is not None]
        kinds = set(map(type, labels))
        if kinds != {int} and kinds <= {int, float, Decimal} and all(0 <= y <= 1 for y in labels):
            fractions.update(y for y in labels if 0 < y < 1)
        if len(fractions) >= 3:
            yield f"labels such as {min(fractions)} look like probabilities; each value counts as a label of its own"
            return
