"""Compiles every kernel into the package. The build runs this."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

from ..runtime.budget import Budget
from .chains import climb
from .cubes import shatter
from .levels import descend
from .littlestone_kernel import has_tree
from .machine_code import PRECOMPILED, compiled, file_name

KERNELS = (has_tree, shatter, descend, climb)


def main() -> None:
    wanted = {PRECOMPILED / file_name(kernel): kernel for kernel in KERNELS}
    for stale in set(PRECOMPILED.glob("*.o")) - wanted.keys():
        stale.unlink()
    missing = [kernel for path, kernel in wanted.items() if not path.exists()]
    with ThreadPoolExecutor() as threads:  # each compiles in a process of its own
        list(threads.map(lambda kernel: compiled(kernel, Budget(), PRECOMPILED), missing))


if __name__ == "__main__":
    main()
