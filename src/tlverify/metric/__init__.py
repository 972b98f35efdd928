"""Covers, packings, compression and smoothed samples. The names in `__all__` load on first use."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .compression import compress
    from .covers import cover, pack
    from .entropy import EntropyTable, metric_entropy
    from .estimates import Estimate, empirical_cover, rademacher
    from .results import CompressionResult, MetricResult
    from .schemes import Scheme, smoothed_scheme
    from .transforms import disagreement_class, dual_class, loss_class, product_class, restrict
    from .verifying import SchemeVerdict, verify_scheme

__all__ = [
    "CompressionResult", "EntropyTable", "Estimate", "MetricResult", "Scheme", "SchemeVerdict", "compress", "cover",
    "disagreement_class", "dual_class", "empirical_cover", "loss_class", "metric_entropy", "pack", "product_class",
    "rademacher", "restrict", "smoothed_scheme", "verify_scheme",
]  # fmt: skip
_MODULES = ("schemes", "transforms", "covers", "compression", "verifying", "entropy", "estimates")


def __getattr__(name: str) -> Any:
    for module in _MODULES if name in __all__ else ():
        if value := getattr(import_module(f".{module}", __name__), name, None):
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
