"""Sets up .venv and compiles the extensions if need be, and runs the tests. Arguments go to pytest.

With --quick it runs a part of them, in under a minute. With --setup it runs none.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMPILED = [ROOT / "src/tlverify" / folder for folder in ("search/kernels", "twins", "twins/cpp")]


def files(*patterns: str) -> list[Path]:
    return [path for folder in COMPILED for pattern in patterns for path in folder.glob(pattern)]


def extensions() -> list[Path]:
    return files("*.so", "*.pyd")


def state_of_install() -> str:
    """A digest of all that the editable install is built from, and of the extensions that it built."""
    sources = files("*.py", "*.pxd", "*.h", "*.hpp", "*.cpp")
    digest = hashlib.sha256()
    for path in sorted([ROOT / "pyproject.toml", ROOT / "setup.py", *sources, *extensions()]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def main() -> int:
    stamp = ENVIRONMENT / "installed-for"
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    if not stamp.exists() or stamp.read_text() != state_of_install():
        for extension in extensions():  # if compiling fails, an old one must not stand in for the new source
            extension.unlink()
        subprocess.run([PYTHON, "-m", "pip", "install", "-q", "-e", ".[dev]"], cwd=ROOT, check=True)
        stamp.write_text(state_of_install())
    if sys.argv[1:] == ["--setup"]:
        return 0
    on_every_core = ["-n", "auto", "--dist", "worksteal"]
    code = subprocess.run([PYTHON, "-m", "pytest", *on_every_core, *sys.argv[1:]], cwd=ROOT).returncode
    if not shutil.which("lean"):
        print("Lean is not installed, so the tests that run it were skipped. docs/lean.md says how to install it.")
    return code


if __name__ == "__main__":
    sys.exit(main())
