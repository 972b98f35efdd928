"""Exact, certified combinatorial dimensions of finite concept classes.

The names in `__all__` are the public interface. They load on first use, so the checker imports with nothing installed.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any

__version__ = "1.0.0"

_HOMES = {
    "concept_class": ["ConceptClass"],
    "errors": ["InputError", "Interrupted", "OutputError", "Undecided"],
    "formats": ["load"],
    "measuring": ["dimension", "dimensions"],
    "deciding": ["decide"],
    "checking": ["check", "export_checker"],
    "exporting": ["Encoding", "encode"],
    "results": ["Decision", "DimensionResult", "Dimensions", "Verdict"],
    "sweeping": ["SweepResult", "sweep"],
}
# These packages say in their own `__all__` what they add.
_PACKAGES = ("synthesis", "online", "metric", "render")
_MODULES = ("families",)
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

__all__ = [*_HOME_OF, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f".{name}", __name__)
    if name in _HOME_OF:
        return getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
    for package in _PACKAGES if not name.startswith("_") else ():
        try:
            module = import_module(f".{package}", __name__)
        except ImportError:
            continue
        if name in getattr(module, "__all__", ()):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
