"""Checks an install made outside the checkout: `python installed_package.py compiled` or `interpreted`."""

import json
import subprocess
import sys
from importlib import metadata, resources, util

import tlverify as tv
from tlverify.search.kernels import KERNELS
from tlverify.twins import walks


def dimension(concept_class, name):
    """The value that the command gives, and the lines of its standard error."""
    command = [sys.executable, "-m", "tlverify", "dim", "-", "-d", name, "--json", "--no-certify", "--jobs", "2"]
    done = subprocess.run(command, input=json.dumps(concept_class.rows), capture_output=True, text=True, check=True)
    return json.loads(done.stdout)["dimensions"][name]["value"], done.stderr.splitlines()


def main(compiled):
    assert util.find_spec("cython") is None, "this must show that running needs no Cython"
    for name in ("py.typed", "__init__.pyi", "render/report.css"):
        assert resources.files("tlverify").joinpath(name).is_file(), name
    pages = [sys.executable, "-m", "tlverify.checker", "--definitions", "--proofs"]
    assert b"# What is trusted" in subprocess.run(pages, capture_output=True, check=True).stdout
    assert [kernel.compiled for kernel in KERNELS] == [compiled] * len(KERNELS)
    assert (walks.compiled() is not None) == compiled
    assert dimension(tv.families.hexagon(), "L") == (2, [])

    value, messages = dimension(tv.families.uniform(64, 20, 2, 1), "NT")
    assert value == 10
    if compiled:
        wheel = metadata.distribution("tlverify").read_text("WHEEL")
        assert "Root-Is-Purelib: false" in wheel and "-any" not in wheel, wheel
        assert messages == []
    else:
        assert len(messages) == 1 and messages[0].startswith("warning: ") and "C compiler" in messages[0], messages


if __name__ == "__main__":
    main({"compiled": True, "interpreted": False}[sys.argv[1]])
