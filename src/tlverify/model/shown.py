"""The hook by which notebooks show our objects."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar


class Shown:
    # What is shown lies below what shows it, so the package's __init__ supplies this.
    _html_for: ClassVar[Callable[[Shown], str]]

    def _repr_html_(self) -> str:
        return Shown._html_for(self)
