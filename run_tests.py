"""Sets up .venv if need be, and runs the tests in it. Arguments go to pytest."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main() -> int:
    stamp, wanted = ENVIRONMENT / "installed-for", hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    if not stamp.exists() or stamp.read_text() != wanted:
        subprocess.run([PYTHON, "-m", "pip", "install", "-q", "-e", ".[dev]"], cwd=ROOT, check=True)
        stamp.write_text(wanted)
    return subprocess.run([PYTHON, "-m", "pytest", "-n", "auto", *sys.argv[1:]], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
