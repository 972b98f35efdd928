"""Pictures, reports, tables and plots. The public names load on first use, so that a table starts quickly."""

from __future__ import annotations

from importlib import import_module
from typing import Any

_HOME_OF = {"Picture": "drawing", "draw": "drawing", "Report": "reporting", "report": "reporting"}

__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
