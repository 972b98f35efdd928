"""Lists and comments in Lean's syntax."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from ..model.wording import printable

WIDTH = 100


def listed(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def filled(items: Iterable[object], indent: int) -> list[str]:
    """Lines of as many items as fit, with commas between them."""
    lines: list[str] = []
    for item in map(str, items):
        if lines and indent + len(lines[-1]) + len(item) + 3 <= WIDTH:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    return lines


def wrapped(items: Iterable[object], indent: int = 4) -> str:
    """A list that may be long. One that needs several lines starts on a new one."""
    lines = filled(items, indent)
    return listed(lines) if len(lines) < 2 else one_a_line(lines, indent)


def one_a_line(items: Iterable[str], indent: int = 4) -> str:
    return "[" + ",".join(f"\n{' ' * indent}{item}" for item in items) + "]"


def comment(text: str) -> str:
    """A one-line comment. All of a user's text enters the file through here.

    `printable` escapes line breaks, so the text cannot end the comment and be read as Lean.
    """
    return f"-- {printable(text)}".rstrip()


def paragraph(text: str) -> str:
    lines = textwrap.wrap(printable(text), WIDTH - len("-- "), break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(comment, lines))
