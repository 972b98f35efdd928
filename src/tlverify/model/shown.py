"""The hook by which notebooks show our objects."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar


class Shown:
    # render/ imports the results, so they cannot import it. The package's __init__ fills this in.
    _html_for: ClassVar[Callable[[Shown], str]]

    def _repr_html_(self) -> str:
        return Shown._html_for(self)
