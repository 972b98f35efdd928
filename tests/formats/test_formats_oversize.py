"""One huge row is refused long before its end."""

import gzip
import io
import json
import sys

import pytest

import tlverify as tv
from tlverify.formats import oversize

ROWS = {
    "csv": (b"", b"0,"),
    "sets": (b"{", b"1 "),
    "json": (b"[[0], [", b"0,"),
    "strings": (b'{"sets": [[', b'"]",'),
    "lists": (b"[[", b"[0],"),
    "bits": (b'["', b"01"),
}


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(oversize, "MAX_STRETCH", 2**21)
    monkeypatch.setattr(oversize, "MAX_LIST_LENGTH", 2**19)
    monkeypatch.setattr(oversize, "MAX_CONTAINERS", 2**19)


def damaged_at_its_end(start, piece):
    """A reader that got to the end would report the damage, and not the limit."""
    return gzip.compress(start) + gzip.compress(piece * (2**20 // len(piece))) * 40 + b"\x1f\x8b damage"


@pytest.mark.parametrize("kind", ROWS)
def test_in_files_standard_input_and_sweeps(tmp_path, monkeypatch, kind):
    content = damaged_at_its_end(*ROWS[kind])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    for name in ("row.dat.gz", "row.jsonl.gz"):
        (tmp_path / name).write_bytes(content)
    for source in (tmp_path / "row.dat.gz", "-"):
        with pytest.raises(tv.InputError, match="than the limit"):
            tv.load(source)
    assert ["than the limit" in result.error for result in tv.sweep(tmp_path)] == [True, True]


def test_commas_in_names_and_many_short_rows_are_no_huge_row(read):
    names = [f'"{i}' + "," * 3000 for i in range(1000)]
    assert read("t.json", json.dumps({"concept_names": names, "concepts": [[0] * 1000] * 1000})).duplicates == 999
