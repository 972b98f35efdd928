"""Finds a kernel's machine code in the package or in the user's cache folder, or has it compiled, and loads it.

numba's own cache takes most of a second to load, as all of numba is imported first. An object file takes a twentieth.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..runtime.budget import Budget
from ..runtime.child import isolated
from ..runtime.errors import OutOfTime, OutputError
from ..runtime.files import make_folder, write_file

ENTRY_POINT = "tlverify_kernel"
LEAST_SECONDS_TO_COMPILE = 6.0
PRECOMPILED = Path(__file__).parent / "precompiled"

Function = Callable[..., int]


def host_machine() -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(llvm.get_host_cpu_name(), _features(), codemodel="jitdefault", jit=True)


def _features() -> str:
    import llvmlite.binding as llvm

    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:
        return ""


def file_name(kernel: Function) -> str:
    """Named after everything that the code depends on, the processor included, since home folders are often shared."""
    import llvmlite.binding as llvm

    here = Path(__file__).parent
    sources = [Path(kernel.__code__.co_filename), here / "kernels.py", here / "compiler.py"]
    host = llvm.get_process_triple(), llvm.get_host_cpu_name(), _features()
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources) + repr(host).encode()).hexdigest()
    return f"{kernel.__name__}-{digest[:24]}.o"


def _user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "tlverify")


def cached(kernel: Function) -> Function | None:
    for folder in (PRECOMPILED, _user_cache()):
        with suppress(OSError):
            data = (folder / file_name(kernel)).read_bytes()
            if hashlib.sha256(data[32:]).digest() == data[:32]:
                return _loaded(data[32:])
    return None


def compiled(kernel: Function, budget: Budget, folder: Path | None = None) -> Function | None:
    """None if there is too little time, or the compiler fails. Every later question gains, so all may pay for it."""
    budget = budget.whole()
    if budget.remaining < LEAST_SECONDS_TO_COMPILE:
        return None
    budget.report("compiling a search for this machine, once")
    try:
        code = isolated(_compile, (kernel,), budget)
    except OutOfTime:
        raise
    except Exception as error:  # slow is better than broken
        warnings.warn(f"a search could not be compiled, so it runs slowly: {error!r}", RuntimeWarning, stacklevel=1)
        return None
    with suppress(OutputError):
        write_file(make_folder(folder or _user_cache()) / file_name(kernel), hashlib.sha256(code).digest() + code)
    return _loaded(code)


def _compile(kernel: Function) -> bytes:
    from .compiler import object_code

    return object_code(kernel)


def _loaded(code: bytes) -> Function:
    import llvmlite.binding as llvm

    for name, routine in (("memset", ctypes.memset), ("memcpy", ctypes.memmove), ("memmove", ctypes.memmove)):
        llvm.add_symbol(name, ctypes.cast(routine, ctypes.c_void_p).value)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    entry = ctypes.CFUNCTYPE(ctypes.c_int64)(engine.get_function_address(ENTRY_POINT))
    engine.detach()  # the code must outlive this function
    number, view = ctypes.c_int64, ctypes.c_char.from_buffer

    def call(*arguments: Any) -> int:
        flat: list[Any] = []
        for value in arguments:
            if isinstance(value, int):
                flat.append(number(value))
            else:
                flat += ctypes.byref(view(value)) if len(value) else None, number(len(value))
        return int(entry(*flat))

    return call
