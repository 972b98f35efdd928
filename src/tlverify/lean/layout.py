"""Lists and comments in Lean's syntax."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from ..model.wording import printable

WIDTH = 100


def listed(items: Iterable[object]) -> str:
    """Over several lines if it is long."""
    return "\n    ".join(textwrap.wrap(f"[{', '.join(map(str, items))}]", WIDTH, break_long_words=False))


def comment(text: str) -> str:
    """The only way for a user's words into the file. Such a comment ends with its line, and it has no line break."""
    return f"-- {printable(text)}".rstrip()


def paragraph(text: str) -> str:
    lines = textwrap.wrap(printable(text), WIDTH - len("-- "), break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(comment, lines))
