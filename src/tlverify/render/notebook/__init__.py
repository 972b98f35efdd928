"""How results show themselves in Jupyter. Styles are inline and set no colour, so that any theme will do."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from .pieces import display

# Each has a module of displays here, which loads only for that package's own results.
PACKAGES = ("synthesis", "online")


def html_for(result: Any) -> str:
    homes = {kind.__module__.removeprefix("tlverify.").split(".")[0] for kind in type(result).__mro__}
    for module in ("core", *homes.intersection(PACKAGES)):
        import_module(f".{module}", __name__)
    # The classes keep MathJax from reading a name with dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="overflow-x:auto">{display(result)}</div>'
