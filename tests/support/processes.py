"""Runs the command line as a real process, and watches what it starts."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil

TLVERIFY = [sys.executable, "-m", "tlverify"]
AS_OFF_LINUX = """
from tlverify.runtime import subprocesses
subprocesses.CAN_FORK = subprocesses.KERNEL_ENDS_ORPHANS = False
"""


def start_pythons_with(code, folder, monkeypatch):
    """Every interpreter that the test starts, directly or not, first runs the code."""
    (folder / "site").mkdir()
    (folder / "site/sitecustomize.py").write_text(code)
    monkeypatch.setenv("PYTHONPATH", str(folder / "site"), prepend=os.pathsep)


def output_of_script(code, folder):
    """What a script prints. It must end by itself, and without complaint."""
    (folder / "script.py").write_text(code)
    with started([sys.executable, "script.py"], cwd=folder) as process:
        out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (0, "")
    return out


def eventually(condition, seconds=120):
    """Waits for the condition and returns its value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


@contextmanager
def started(command, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    with psutil.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                for member in [*process.children(recursive=True), process]:
                    member.kill()


def busy_children(process, seconds=1.0):
    """The children, once one of them has worked for a while."""

    def look():
        assert process.poll() is None, process.stderr.read()
        with suppress(psutil.NoSuchProcess):
            children = process.children(recursive=True)
            return any(child.cpu_times().user > seconds for child in children) and children

    return eventually(look)


def all_gone(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    try:
        return eventually(lambda: not any(map(alive, processes)))
    finally:
        for survivor in filter(alive, processes):
            survivor.kill()
