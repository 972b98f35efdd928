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
_TOTALS = r"((grand|row|col|column)[ _]?|sub)?(totals?|sums?|means?)|summe|gesamt|average|avg|count|(?-i:All|Σ|∑)"
_NO_LABELS = r"(sample[ _])?weights?|prob(abilit(y|ies))?|(ground[ _]?)?truth|y[ _]true|labels?|target|gold|actual"
TOTALS = re.compile(rf"(?i)\s*({_TOTALS}|remarks?|notes|comments?)[\s:.]*")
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
        first: dict[str, Any] = {}
        for word in column.labels if str in map(type, column.labels) else ():
            if isinstance(word, str | int | float) and (other := first.setdefault(folded(str(word)), word)) != word:
                pair = f"at point {brief(point)}, {brief(other)} and {brief(word)}"
                yield f"{pair} differ only by letter case, spacing or form; spell them alike if they are one label"
                return


def hints_about_probabilities(table: Table) -> Iterator[str]:
    real = (c.labels for c in table.columns if not {float, Decimal}.isdisjoint(map(type, c.labels)))
    scores = (labels for labels in real if all(not isinstance(y, str | list) and 0 <= (y or 0) <= 1 for y in labels))
    if len(fractions := {y for labels in scores for y in labels if y and y < 1}) >= 3:
        yield f"labels such as {min(fractions)} look like probabilities; each value counts as a label of its own"
