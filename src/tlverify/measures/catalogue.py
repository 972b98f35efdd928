"""The list of every measure, as `dim --list` and the manual print it."""

from __future__ import annotations

from typing import NamedTuple

from ..checker.core.table import Domain
from ..checker.measures import DEFINITIONS, PARTIAL_FORMS
from . import METHODS


class Listing(NamedTuple):
    name: str
    title: str
    classes: str  # on which it is defined
    definition: str


def catalogue() -> list[Listing]:
    """Without the forms that a depth or a sequence limits."""
    methods = [(name, METHODS[name]) for name in DEFINITIONS if name in METHODS]
    return [Listing(name, m.title, _classes(name), m.meaning) for name, m in methods if m.title and not m.restricts]


def _classes(name: str) -> str:
    domain = PARTIAL_FORMS.get(name, DEFINITIONS[name]).domain or Domain.ANY
    labels = "labels 0 and 1" if Domain.BITS in domain else "two labels a point" * (Domain.TWO_LABELS in domain)
    return ", ".join(filter(None, ["total" if Domain.TOTAL in domain else "total or partial", labels]))
