"""Teaches numba the two helpers that kernels use, and compiles a kernel. Imported only for hard questions."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic, overload

from . import kernels


def _count_ones(context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


_machine_popcount = intrinsic(_count_ones)
overload(kernels.popcount)(lambda word: lambda word: _machine_popcount(word))
overload(kernels.zeros)(lambda length: lambda length: np.zeros(length, np.int64))


def compiled(kernel: Callable[..., int]) -> Callable[..., int]:
    """Parameters annotated `int` are numbers and the others arrays."""
    parameters = inspect.signature(kernel).parameters.values()
    signature = numba.int64(*(numba.int64 if p.annotation == "int" else numba.int64[::1] for p in parameters))
    options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return numba.njit(signature, cache=True, **options)(kernel)  # type: ignore[no-any-return]
    except (RuntimeError, OSError):  # there is no folder in which the cache can be written
        return numba.njit(signature, **options)(kernel)  # type: ignore[no-any-return]
