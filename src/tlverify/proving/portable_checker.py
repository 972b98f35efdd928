"""Packs the checker into one file that needs only Python: all of it, or just the part that one certificate uses."""

from __future__ import annotations

import io
import secrets
import sys
import zipfile
from collections.abc import Sequence
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from .. import checker
from ..checker.pages import DEFINITIONS, PROOFS, read_pages
from ..checker.verify import verify
from ..runtime.budget import Budget, Tick
from ..runtime.errors import Bug, InputError, Rejected, TooLarge, Unreadable

FOLDER = Path(checker.__file__).parent
ENTRY_POINT = b"from checker.__main__ import main\n\nmain()\n"
FOR_EVERY_READER = ("__main__", "claims.parser", "implication", "same_class")  # the command line, --claim, --instance


def all_sources() -> list[Path]:
    return sorted(FOLDER.rglob("*.py"))


def sources_for(certificate: Any, budget: Budget) -> list[Path]:
    """The files that a check of this certificate loads.

    The checker in this process may have loaded others already, so a fresh copy runs the check under a name of its own.
    """
    try:
        verify(certificate, budget)
    except (Rejected, Unreadable, TooLarge) as error:
        raise InputError(f"the certificate is not verified ({error}); export the whole checker instead") from None
    package = f"tlverify_checker_{secrets.token_hex(4)}"
    spec = spec_from_file_location(package, checker.__file__)
    if spec is None or spec.loader is None:
        raise Bug("the checker's source cannot be loaded")
    sys.modules[package] = module_from_spec(spec)
    try:
        spec.loader.exec_module(sys.modules[package])
        _run_check(package, certificate, budget.tick)
        return sorted(Path(str(sys.modules[name].__file__)) for name in _modules_of(package))
    finally:
        for name in _modules_of(package):
            del sys.modules[name]


def _modules_of(package: str) -> list[str]:
    return [name for name in list(sys.modules) if name.partition(".")[0] == package]


def _run_check(package: str, certificate: Any, tick: Tick) -> None:
    runner = import_module(f"{package}.core.base").Runner()
    count = runner.count

    def count_all_but_cases(job: Any, shared: Any, parts: Sequence[Any], finer: Any = None) -> Any:
        """The cases have been closed already, by twins that this copy lacks. Closing one loads no file."""
        return len(parts) if job.__name__ == "is_closed" else count(job, shared, parts, finer)

    runner.tick, runner.count = tick, count_all_but_cases
    import_module(f"{package}.verify").verify(certificate, runner)
    for name in FOR_EVERY_READER:
        import_module(f"{package}.{name}")
    if f"{package}.given" in sys.modules:  # --claim then meets dimensions that have no upper bound
        import_module(f"{package}.arithmetic")


def packed(sources: list[Path]) -> bytes:
    """A zip file that Python runs. It also holds the pages with the definitions and the proofs."""
    files = {"__main__.py": ENTRY_POINT}
    files |= {f"checker/{path.relative_to(FOLDER).as_posix()}": path.read_bytes() for path in sources}
    files |= {f"checker/manual/{path}": text.encode() for path, text in read_pages(*DEFINITIONS, *PROOFS).items()}
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # undated, so always the same bytes
    return stream.getvalue()
