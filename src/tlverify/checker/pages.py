"""The pages of the manual on which the checker relies. They are for its reader: no check depends on this file."""

from __future__ import annotations

from importlib import resources
from pathlib import Path
from typing import Any

from .core.base import Unreadable

DEFINITIONS = ("docs/definitions.md", "docs/certificates.md")
PROOFS = ("docs/trust.md", "encodings")  # a folder stands for all its pages


def read_pages(*paths: str) -> dict[str, str]:
    """The text of each page, by its path."""
    root = _root()
    pages: dict[str, str] = {}
    for path in paths:
        place = root / path
        if place.is_dir():
            names = sorted(entry.name for entry in place.iterdir() if entry.name.endswith(".md"))
            pages |= read_pages(*(f"{path}/{name}" for name in names))
        elif place.is_file():
            pages[path] = place.read_text(encoding="utf-8")
        else:
            raise Unreadable(f"this copy of the checker lacks its page {path}; install tlverify again")
    return pages


def _root() -> Any:
    """A wheel and checker.pyz carry the pages inside this package. A checkout has them at its top."""
    carried = resources.files(__package__) / "manual"
    return carried if carried.is_dir() else Path(__file__).parent.parent.parent.parent
