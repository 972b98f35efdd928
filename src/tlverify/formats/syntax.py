"""The last guard of the text readers: a piece of some notation must never become a point or a label."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NoReturn

from ..runtime.errors import InputError, brief
from .cells import SPACES
from .options import NOTHING, SPACE
from .text import TextFile

PUNCTUATION = re.compile(r"[][{}()\\&<>=:;,|…]|--|\.\.\.")  # a word without these is never syntax
# What joins the parts of a line in LaTeX, in DOT and in programs.
JOINER = re.compile(r"&|--|->|<->?|:?=|:|\|")
# What is left when such a line is split at its spaces.
FRAGMENT = re.compile(r"[][{}]+|\[,\d+\]|\[\d+,\]|\\[a-z]{2,}.*|\\|</.*|.*/>|.+[;,]|\.\.\.|…")


def is_cut_off(word: str) -> bool:
    """Whether a word holds half a pair of brackets, or the end of a LaTeX row."""
    return word.endswith("\\\\") or (_unclosed(word) != 0 and re.search(r"\w", word) is not None)


def _unclosed(word: str) -> int:
    return sum(map(word.count, "([{")) - sum(map(word.count, ")]}"))


def require_plain_points(points: Iterable[str], text: TextFile, in_sets: bool = False) -> None:
    """For the members of sets and the vertices of graphs. A vertex may be called {1,2}, as in a Kneser graph."""
    for word in _suspects(points, text):
        framing = word.endswith(":") or (in_sets and word.startswith("{"))
        if framing or is_cut_off(word) or JOINER.fullmatch(word) or FRAGMENT.fullmatch(word):
            _refuse(word, "a point", text)


def require_plain_cells(columns: list[Collection[str]], delimiter: str, text: TextFile) -> None:
    """For the different cells of each column. Labels are freer than points: `a)`, `:(` and `=` may well be meant."""
    spaced = delimiter in (SPACE, NOTHING)
    words = list(_suspects((cell for column in columns for cell in column), text))
    constant = {cell for column in columns if len(column) == 1 for cell in column}
    cut_off = [word for word in words if is_cut_off(word)]
    spanning = len({_unclosed(word) > 0 for word in cut_off}) == 2  # one cell opens what another closes
    for word in cut_off:
        if spanning or re.search(r"[][{}\\]", word):
            _refuse(word, "a label", text)
    for word in words if spaced else ():
        if FRAGMENT.fullmatch(word) or (JOINER.fullmatch(word) and word in constant):
            _refuse(word, "a label", text)


def _suspects(words: Iterable[str], text: TextFile) -> Iterator[str]:
    """The words with punctuation, but not those that the file sets in quotation marks."""
    suspects = [word.strip(SPACES) for word in filter(PUNCTUATION.search, words)]
    quoted = re.findall(r'"([^"]*(?:""[^"]*)*)"', text.content) if suspects else []
    meant = {word.replace('""', '"').strip(SPACES) for word in dict.fromkeys(quoted)}
    return (word for word in suspects if word not in meant)


def _refuse(word: str, role: str, text: TextFile) -> NoReturn:
    place = next((f"line {number}: " for number, line in text.lines() if word in line), "")
    raise InputError(
        f"{place}{brief(word)} looks like syntax, and not like {role}; "
        "remove it, or put it in double quotation marks if it is meant"
    )
