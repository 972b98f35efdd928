"""The fixtures that every folder of tests has, and the flag --quick."""

import gc
import json
import signal
from typing import NamedTuple

import pytest

import tlverify as tv
from tlverify.cli import run

# A shell starts a background job with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the slow tests, and most cases of the others.")


def pytest_collection_modifyitems(config, items):
    """With --quick, each test that is not marked slow keeps its first case."""
    if config.getoption("--quick"):
        first_cases = {}
        for item in items:
            if not item.get_closest_marker("slow"):
                first_cases.setdefault((item.path, item.originalname), item)
        items[:] = first_cases.values()


def pytest_collection_finish():
    gc.freeze()  # or every full garbage collection walks through thousands of collected tests


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def read(tmp_path):
    """Loads a class from a file with this name and content."""

    def load(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tv.load(tmp_path / name, **options)

    return load
