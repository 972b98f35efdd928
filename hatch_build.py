"""Compiles the search kernels for this machine while a wheel is built, so that no first question waits for them.

On another processor they are ignored, and each kernel is compiled when first needed.
"""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileKernels(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        command = [sys.executable, "-B", "-m", "tlverify.search.precompile"]
        if subprocess.run(command, cwd=Path(self.root, "src")).returncode != 0:
            self.app.display_warning("The kernels were not compiled; each will be when it is first needed.")
        build_data["artifacts"].append("/src/tlverify/search/precompiled/*.o")
