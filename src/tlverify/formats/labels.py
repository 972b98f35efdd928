"""Python values as labels, and the labels that are probably not what their author meant."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Iterator
from decimal import Decimal
from typing import Any

from ..runtime.errors import brief
from ..tables import SparseColumn, Table, label_key

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,15})?"
# What people call a column that says which row this is.
NAME_WORDS = (
    r"#|(.*[ _.-])?(id|name)s?|concepts?|hypothes[ie]s|models?|classifiers?|index|rows?|rownames?|unnamed: 0|\.\.\.1"
)


def folded(text: str) -> str:
    """Text without the differences that a reader overlooks: letter case, width, spacing and a final full stop."""
    if not text.isascii():
        text = re.sub("[\u200b\ufeff\u00ad]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.casefold().split()).removesuffix(".")


def is_name_word(heading: str) -> bool:
    return re.fullmatch(NAME_WORDS, heading.lower()[:200]) is not None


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


def doubts(table: Table) -> Iterator[str]:
    """Warnings about a table's labels, one of each kind at most."""
    if table.columns and isinstance(table.columns[0], SparseColumn):
        return
    alike, fractions = "", set[Any]()
    for point, column in zip(table.points, table.columns):
        labels = [label for label in column.labels if label is not None] if table.partial else column.labels
        kinds = set(map(type, labels))
        if str in kinds and not alike and (pair := _nearly_equal([y for y in labels if type(y) is str])):
            what = "letter case" if pair[0].casefold() == pair[1].casefold() else "letter case, spacing or form"
            alike = f"at point {brief(point)}, {brief(pair[0])} and {brief(pair[1])} differ only by {what}"
        if len(fractions) < 3 and kinds != {int} and kinds <= {int, float, Decimal}:
            within = all(0 <= y <= 1 for y in labels)
            fractions.update(y for y in labels if within and 0 < y < 1)
    if alike:
        yield f"{alike}, and count as two labels"
    if len(fractions) >= 3:
        yield (
            f"labels such as {min(fractions)} look like probabilities, and each value counts as a label of its own; "
            "turn them into predicted classes first"
        )


def _nearly_equal(words: list[str]) -> tuple[str, str] | None:
    joined = "".join(words)
    quick = joined.isascii() and joined.isprintable() and " " not in joined and "." not in joined
    keys = list(map(str.lower if quick else folded, words))
    if len(set(keys)) == len(keys):
        return None
    first: dict[str, str] = {}
    return next((first[key], word) for key, word in zip(keys, words) if first.setdefault(key, word) != word)
