"""The hook by which notebooks show our objects."""

from __future__ import annotations


class Shown:
    def _repr_html_(self) -> str | None:
        from .render.notebook import html_for

        return html_for(self)
