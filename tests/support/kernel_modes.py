"""Chooses between the kernels' source and their extensions."""

import math
import os

import pytest

from tlverify.search.kernels import KERNELS, extensions
from tlverify.twins.walks import compiled


def interpret_kernels(monkeypatch, ticks_before_warning=math.inf):
    """As in a new run of a package that was installed with no C compiler."""
    for kernel in KERNELS:
        monkeypatch.setattr(
            kernel, "_loaded", extensions.Loaded(extensions.from_source(kernel.name), extensions.NOT_BUILT)
        )
    monkeypatch.setattr(extensions, "_notice", extensions.SlownessNotice())
    monkeypatch.setattr(extensions, "TICKS_BEFORE_WARNING", ticks_before_warning)


def require_compiled_kernels():
    _require_compiled(all(kernel.compiled for kernel in KERNELS), "kernels")


def require_compiled_twins():
    _require_compiled(compiled(), "twins")


def _require_compiled(is_compiled, what):
    """CI sets TLVERIFY_REQUIRE_TOOLS, so that a failure to compile cannot pass unnoticed."""
    if not is_compiled:
        (pytest.fail if os.environ.get("TLVERIFY_REQUIRE_TOOLS") else pytest.skip)(f"the {what} are not compiled")
