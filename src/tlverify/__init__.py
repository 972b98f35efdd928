"""Exact, certified combinatorial dimensions of finite concept classes.

Start with `dimensions`, `decide`, `find` and `check`. The examples in the docstrings assume `import tlverify as tv`.
"""

import importlib as _importlib

from .checker import __version__ as __version__
from .model.shown import Shown as _Shown

# The public names load on first use, so that the checker imports with nothing installed.
# __init__.pyi says the same to editors and type checkers.
_HOMES = {
    "api.certificates": ["Verdict", "check", "export_checker"],
    "api.compression": ["CompressionResult", "Scheme", "SchemeVerdict", "compress", "smoothed_scheme", "verify_scheme"],
    "api.covers": ["EntropyTable", "MetricResult", "cover", "metric_entropy", "pack"],
    "api.definitions": ["Defined", "define", "game", "measure"],
    "api.dimensions": ["Decision", "DimensionResult", "Dimensions", "decide", "dimension", "dimensions"],
    "api.encodings": ["Encoding", "encode"],
    "api.estimates": ["Estimate", "empirical_cover", "rademacher"],
    "api.games": ["Mistakes", "MistakesTable", "Play", "mistakes", "play"],
    "api.instances": ["load"],
    "api.pictures": ["Picture", "Report", "draw", "report"],
    "api.sweeps": ["Growth", "SweepResult", "growth", "sweep"],
    "api.synthesis": ["Atlas", "Finding", "atlas", "find"],
    "api.isomorphism": ["canonical", "classes", "isomorphic"],
    "render.finding_table": ["FindingTable"],
    "api.transforms": ["disagreement_class", "dual_class", "loss_class", "product_class", "restrict"],
    "model.concept_class": ["ConceptClass"],
    "runtime.errors": ["InputError", "Interrupted", "OutputError", "Undecided"],
    "online.game": ["Adversary", "Game", "Learner"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}

__all__ = sorted([*_HOME_OF, "families"])


def __getattr__(name: str) -> object:
    if name == "families":
        return _importlib.import_module(".families", __name__)
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_importlib.import_module(f".{_HOME_OF[name]}", __name__), name)


def __dir__() -> list[str]:
    return list(__all__)


def _html_for(result: _Shown) -> str:
    from .render.notebook import html_for

    return html_for(result)


_Shown._html_for = _html_for
