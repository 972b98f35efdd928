"""Hostile files are refused in a process with little memory, and large honest ones load."""

import gzip
import json
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import tlverify as tv
from tlverify.checker.core import column, formula, strict_json
from tlverify.checker.core.base import Unreadable
from tlverify.formats import grid

LITTLE_MEMORY = """
import sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from tlverify.cli import main
main()
"""


def repeated(piece, mebibytes, start=b""):
    """A small gzip file that unpacks to a large one."""
    return gzip.compress(start) + gzip.compress(piece * (2**20 // len(piece))) * mebibytes


def npy_header(shape, length=None):
    header = f"{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}}}\n".encode()
    return b"\x93NUMPY\x02\x00" + (length or len(header)).to_bytes(4, "little") + header


HOSTILE = {
    "bomb": ("check", lambda: repeated(b" ", 1100), "unpacks to more"),
    "lists": ("check", lambda: repeated(b"[],", 64, b"["), "lists and objects"),
    "entries": ("check", lambda: repeated(b"0,", 64, b"["), "entries"),
    "deep": ("check", lambda: b"[" * 200_000, "nested too deeply"),
    "digits": ("check", lambda: b"[0." + b"1" * 10**6 + b"]", "digits"),
    "exponent.json": ("convert", lambda: b"[[1e99999999999999999999]]", "exponent"),
    "weight.json": ("convert", lambda: b'{"concepts": [[1]], "weights": [1e999999999]}', "weight"),
    "label.json": ("convert", lambda: b"[" * 200 + b"]" * 200, "not a label"),
    "digits.csv": ("convert", lambda: b"a\n" + b"9" * 10**6, "digits"),
    "line.csv": ("convert", lambda: repeated(b"0,", 64), "longer than the limit"),
    "lines.csv": ("convert", lambda: repeated(b"0\n", 64), "lines"),
    "points.hgr": ("convert", lambda: b"p hs 99999999999 1\n1\n", "points"),
    "sets.hgr": ("convert", lambda: b"p hs 1 99999999999\n1\n", "concepts"),
    "vertices.gr": ("convert", lambda: b"p ds 99999999999 0\n", "points"),
    "objects.cxt": ("convert", lambda: b"B\n\n99999999999\n99999999999\n", "do not add up"),
    "shape.npy": ("convert", lambda: npy_header((10**12, 10**12)), "limit"),
    "short.npy": ("convert", lambda: npy_header((10**6, 300)), "promises"),
    "header.npy": ("convert", lambda: npy_header((1, 1), 2**32 - 1), "header"),
}


def refusal(*arguments):
    done = subprocess.run([sys.executable, "-c", LITTLE_MEMORY, *arguments], capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    return done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_files(tmp_path, name):
    command, content, message = HOSTILE[name]
    (tmp_path / name).write_bytes(content())
    assert message in refusal(command, tmp_path / name).partition(f"{name}: ")[2]


def test_a_family_past_the_limit():
    assert "limit" in refusal("family", "cube", "60")


def test_an_encoding_past_the_limit(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(formula, "MAX_LITERALS", 10_000)
    tv.families.cube(8).save(tmp_path / "c.json")
    outcome = cli("encode", "c.json", "L>=8")
    assert outcome.code in (2, 3) and "limit" in outcome.err and not outcome.out


def test_an_instance_is_not_a_certificate(cli, tmp_path):
    (tmp_path / "c.json").write_text("[[1]]")
    outcome = cli("check", "c.json")
    assert outcome.code == 2 and "not a certificate" in outcome.err


def test_a_huge_exponent_is_never_expanded(tmp_path):
    (tmp_path / "c.json").write_text("[[1e999999999999], [10e999999999998], [1], [0]]")
    assert len(tv.load(tmp_path / "c.json")) == 3


def test_memory_for_json_values_is_estimated_first(monkeypatch):
    monkeypatch.setattr(strict_json, "MAX_CONTAINERS", 100)
    monkeypatch.setattr(strict_json, "MAX_PARSED_BYTES", 10_000)
    assert strict_json.parse_json(json.dumps([0] * 1000)) == [0] * 1000
    for value in (1000, "ab", -9, 0.5):
        with pytest.raises(Unreadable, match="memory"):
            strict_json.parse_json(json.dumps([value] * 1000))


def test_too_many_different_values(tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "MAX_LABELS", 100)
    cells = np.arange(102).reshape(51, 2)
    np.savetxt(tmp_path / "t.csv", cells, delimiter=",")
    for source in (cells, tmp_path / "t.csv"):
        with pytest.raises(tv.InputError, match="different values"):
            tv.load(source)


@pytest.mark.slow
def test_a_large_set_system_is_never_a_table(tmp_path, monkeypatch):
    C = tv.ConceptClass.from_sets([[i] for i in range(30_000)])
    assert C.to_dict()["sets"][-1] == ["29999"]
    for expand in (lambda: C.rows, lambda: C.save(tmp_path / "c.csv")):
        with pytest.raises(tv.InputError, match="limit"):
            expand()
    monkeypatch.setattr(column, "MAX_EXPANDED_BYTES", 10**6)
    with pytest.raises(MemoryError, match="limit"):
        [c.mask(0) for c in C._table.columns]


@pytest.mark.parametrize("name", ["t.npy", "t.csv"])
def test_a_cell_takes_less_than_a_python_object(tmp_path, name):
    cells = np.random.default_rng(0).integers(1000, 1003, (2000, 400), dtype=np.int16)
    np.save(tmp_path / "t.npy", cells)
    np.savetxt(tmp_path / "t.csv", cells, "%d", ",")
    tracemalloc.start()
    try:
        C = tv.load(tmp_path / name)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert C.rows == cells.tolist() and peak < 20 * cells.size


@pytest.mark.parametrize("shape", [(10**6, 3), (3, 10**5)])
def test_the_promised_numbers_of_concepts_and_points(shape):
    cells = np.indices(shape)[0] // 100 ** (np.arange(shape[1]) % 3) % 100
    C = tv.ConceptClass(cells)
    assert (len(C), len(C.points)) == shape
