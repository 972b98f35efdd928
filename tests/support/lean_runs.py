"""Runs Lean. The library is compiled once, and many cases share one file that imports it, each in a namespace."""

import fcntl
import json
import os
import re
import subprocess
from bisect import bisect
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from outside_tools import tool

from tlverify.lean import library

STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
MODULES = sorted(
    ".".join(path.relative_to(library.FOLDER / "Tlverify").with_suffix("").parts)
    for path in (library.FOLDER / "Tlverify").rglob("*.lean")
)


class LeanOutcome(NamedTuple):
    printed: list[str]
    errors: list[str]  # and warnings

    @property
    def axioms(self):
        return set(re.findall(r"[^\s,]+", self.printed[-1].partition("[")[2].rstrip("]\n")))

    @property
    def only_checks_failed(self):
        return all(re.match(r"Tactic `(native_)?decide` (proved|evaluated) that", error) for error in self.errors)


def lean_program():
    return tool("lean")


@cache
def compiled_library():
    """Has Lake check every general proof, and returns the folder from which Lean can import them."""
    with open(library.FOLDER / "lakefile.toml") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # another worker may be building
        subprocess.run([tool("lake"), "build", "--quiet"], cwd=library.FOLDER, check=True, timeout=900)
    return library.FOLDER / ".lake/build/lib/lean"


def run_lean(path, **environment):
    """The exit code and the messages."""
    command, environment = [lean_program(), "--json", path], os.environ | environment
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=400, env=environment)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def outcome_of(messages):
    printed = [message["data"] for message in messages if message["severity"] == "information"]
    return LeanOutcome(printed, [message["data"] for message in messages if message["severity"] != "information"])


def run_cases(modules, cases, path):
    """An outcome for each case, which may use these modules."""
    parts = ["\n".join([*(f"import {library.OWN}{name}" for name in modules), library.preamble(modules)])]
    parts += [f"namespace Case{number}\n{case}\nend Case{number}" for number, case in enumerate(cases)]
    path.write_text("\n".join(parts), encoding="utf-8")
    ends = list(accumulate(part.count("\n") + 1 for part in parts))
    messages = [[] for _ in parts]
    for message in run_lean(path, LEAN_PATH=str(compiled_library()))[1]:
        messages[bisect(ends, message["pos"]["line"] - 1)].append(message)
    assert messages[0] == []
    return [outcome_of(own) for own in messages[1:]]


def modules_in(export):
    return [name for name in MODULES if library.section(name) in export]


def run_exports(exports, path):
    """Of each exported file it takes all but the library, which they share."""
    modules = library.with_imports(name for export in exports for name in modules_in(export))
    cases = []
    for export in exports:
        for name in modules_in(export):
            export = export.replace(library.section(name), "")
        cases.append(export[re.search("/-! # The (class and the )?claim", export).start() :])
    return run_cases(modules, cases, path)
