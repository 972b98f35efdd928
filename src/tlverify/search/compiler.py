"""Compiles a kernel with numba into an object file that needs no runtime. Runs in a child process, once a machine."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.extending import intrinsic, overload

from . import kernels
from .machine_code import ENTRY_POINT, host_machine

OPTIONS = {"error_model": "numpy"}  # with no exceptions and no allocation, a kernel never calls into numba


def _count_ones(context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


def _carve(control, length):  # type: ignore[no-untyped-def]
    start = control[2]
    control[2] += length
    piece = control[start : start + length]  # cut short if there is no room
    for i in range(len(piece)):
        piece[i] = 0
    return piece


_machine_popcount = intrinsic(_count_ones)
overload(kernels.popcount, jit_options=OPTIONS)(lambda word: lambda word: _machine_popcount(word))
overload(kernels.zeros, jit_options=OPTIONS)(lambda control, length: _carve)
overload(kernels.short_of_room, jit_options=OPTIONS)(lambda control: lambda control: control[2] > len(control))


def object_code(kernel: Callable[..., int]) -> bytes:
    """The entry point takes a number for each number, and an address and a length for each array."""
    types, parameters, arguments = [], [], []
    for name, parameter in inspect.signature(kernel).parameters.items():
        is_array = parameter.annotation != "int"
        types += [numba.types.CPointer(numba.int64), numba.int64] if is_array else [numba.int64]
        parameters += [name, f"{name}_length"] if is_array else [name]
        arguments.append(f"carray({name}, {name}_length)" if is_array else name)
    inner = numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **OPTIONS)(kernel)
    source = f"lambda {', '.join(parameters)}: kernel({', '.join(arguments)})"
    entry = numba.cfunc(numba.int64(*types), **OPTIONS)(eval(source, {"kernel": inner, "carray": numba.carray}))
    module = llvm.parse_assembly(entry.inspect_llvm())
    module.get_function(entry.native_name).name = ENTRY_POINT
    # Only code that never runs, to report errors and free arrays, refers to numba or Python. Let it find stand-ins.
    missing = [f.name for f in module.functions if f.is_declaration and not f.name.startswith("llvm.")]
    stand_ins = [f'define void @"{name}"() {{ call void @llvm.trap() unreachable }}' for name in missing]
    stand_ins += [f'@"{g.name}" = global i64 0' for g in module.global_variables if g.is_declaration]
    module.link_in(llvm.parse_assembly("\n".join(["declare void @llvm.trap()", *stand_ins])))
    return bytes(host_machine().emit_object(module))
