"""Seeded round trips of each format, and damaged files that must give a class or an InputError."""

import csv
import gzip
import io
import json
import random
import re
from contextlib import suppress
from decimal import Decimal

import numpy as np
import pytest
from samples import ROOT

import tlverify as tv
from tlverify.checker.core.table import Table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

PIECES = [*"'\"=+-@#,;|\t\n\r 01.e[]*é\\\0\u00a0\ufeff", "NA", "true", "cat", "sep=", "```", "Total", "id", "１", "inf"]


def word(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(0, 3)))


def label(rng):
    numbers = [0, -1, 1234, 1.234, 1e-9, 10**30 + 1, Decimal("0.1000000000000000000001"), Decimal("1e400"), True]
    return rng.choice([word(rng), word(rng), rng.choice(numbers), [word(rng), [1]], []])


def awkward_class(rng):
    while True:
        m, n = rng.randint(1, 5), rng.randint(1, 3)
        with suppress(tv.InputError):  # a repeated name, or labels that look alike
            return tv.ConceptClass(
                [[label(rng) for _ in range(n)] for _ in range(m)],
                rng.choice([None, [word(rng) for _ in range(n)]]),
                concept_names=rng.choice([None, [word(rng) for _ in range(m)]]),
                weights=rng.choice([None, ["1/3"] * n]),
            )


def distinct(rows):
    return [list(row) for row in dict.fromkeys(map(tuple, rows))]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["c.csv", "c.json"])
def test_saved_classes_read_back_the_same(tmp_path, name):
    rng, path = random.Random(1), tmp_path / name
    for _ in range(200):
        C = awkward_class(rng)
        C.save(path)
        assert tv.load(path).to_dict() == tv.load(C.to_dict()).to_dict() == C.to_dict(), path.read_text()
        for delimiter in ",;" if name == "c.csv" else "":
            for row in csv.reader(io.StringIO(path.read_text("utf-8")), delimiter=delimiter):
                for cell in row:
                    assert not re.match(r"\s*[-=+@]", cell) or re.fullmatch(r"-[0-9.]+", cell)


@pytest.mark.slow
def test_tables_in_every_dress_are_right_or_refused(tmp_path):
    rng, path, accepted = random.Random(2), tmp_path / "t.csv", 0
    for _ in range(600):
        m, n = rng.randint(5, 12), rng.randint(2, 5)
        labels = rng.choice([[0, 1], [0, 1, 2], [0, 1, "*"], ["cat", "dog", "é"], [2.5, -1, 7], [True, False]])
        rows = [rng.choices(labels, k=n) for _ in range(m)]
        names = rng.choice([None, [f"h{i}" for i in range(m)], range(m), range(1, m + 1)])
        header = rng.choice([None, [f"p{x}" for x in range(n)], list(range(n))])
        transpose = names is not None and header is not None and rng.random() < 0.3
        lines = [[*([] if names is None else [names[i]]), *row] for i, row in enumerate(rows)]
        lines = [[*[rng.choice(["", "id", "who"])] * (names is not None), *header], *lines] if header else lines
        stream = io.StringIO()
        quoting, end = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), rng.choice(["\n", "\r\n", "\r"])
        csv.writer(stream, delimiter=rng.choice(",;\t"), quoting=quoting, lineterminator=end).writerows(lines)
        path.write_bytes(stream.getvalue().encode(rng.choice(["utf-8", "utf-8-sig"])))
        expected = distinct(zip(*rows) if transpose else rows)
        assert tv.load(path, header=bool(header), names=names is not None, transpose=transpose).rows == expected
        try:
            assert tv.load(path, transpose=transpose).rows == expected, stream.getvalue()
            accepted += 1
        except tv.InputError as error:
            assert re.search("--no-header|--no-names", str(error))
    assert accepted > 300


def test_set_systems_in_every_format(tmp_path):
    rng = random.Random(3)
    for _ in range(60):
        n = rng.randint(1, 12)
        sets = [rng.sample(range(1, n + 1), rng.randint(0, n)) for _ in range(rng.randint(0, 8))] + [range(1, n + 1)]
        rows = [[int(x in members) for x in range(1, n + 1)] for members in sets]
        lines, bits = [" ".join(map(str, members)) for members in sets], ["".join(map(str, row)) for row in rows]
        context = ["B", "", len(sets), n, "", *range(len(sets)), *range(n)]
        files = {
            "s.sets": [line or "{}" for line in lines],
            "s.hgr": [f"p hs {n} {len(sets)}", *lines],
            "s.cxt": context + [row.replace("0", ".").replace("1", "X") for row in bits],
            "s.json": [json.dumps({"sets": list(map(list, sets))})],
            "b.json": [json.dumps(bits)],
        }
        for name, content in files.items():
            (tmp_path / name).write_text("\n".join(map(str, content)) + "\n")
            assert tv.load(tmp_path / name).rows == distinct(rows), name


@pytest.mark.parametrize("closed", [True, False])
def test_edge_lists_give_neighbourhoods(tmp_path, closed):
    rng, path = random.Random(4), tmp_path / "g.edges"
    for _ in range(60):
        edges = [(rng.randrange(12), rng.randrange(12)) for _ in range(rng.randint(1, 20))]
        path.write_text("".join(f"{u} {v}\n" for u, v in edges))
        vertices = sorted({v for edge in edges for v in edge})
        rows = [[int((u, v) in edges or (v, u) in edges or (closed and u == v)) for v in vertices] for u in vertices]
        assert tv.load(path, open=not closed, header=False).rows == distinct(rows)


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", ">i2", "i8", "u8", "f2", "f8", "U4"])
def test_arrays_are_their_rows(tmp_path, dtype):
    rng = np.random.default_rng(5)
    for low, high, m in [(0, 2, 30), (-128, 128, 600), (0, 256, 600), (-500, 500, 900), (250, 260, 50)]:
        cells = rng.integers(low, high, (m, 2)).astype(dtype)
        cells = np.concatenate([cells, cells[::3]]) / (4 if high == 260 else 1) if dtype[0] == "f" else cells
        np.save(tmp_path / "a.npy", cells)
        assert tv.load(tmp_path / "a.npy").rows == distinct(cells.tolist())
        assert tv.load(cells, transpose=True).rows == distinct(cells.T.tolist())


@pytest.mark.parametrize("labels", [2, 256, 257, 1000])
def test_labels_and_concepts_are_numbered_by_first_appearance(tmp_path, labels):
    rng = random.Random(labels)
    rows = rng.choices([[rng.randrange(labels), rng.randrange(3)] for _ in range(2000)], k=3000)
    (tmp_path / "t.csv").write_text("a,b\n" + "".join(f"{a},{b}\n" for a, b in rows))
    for table in (Table.of_rows(rows), tv.ConceptClass(rows)._table, tv.load(tmp_path / "t.csv")._table):
        concepts = distinct(rows)
        assert [concepts[c] for c in table.row_concepts] == rows
        for column, cells in zip(table.columns, zip(*concepts)):
            assert column.labels == list(dict.fromkeys(cells))
            assert [column.labels[code] for code in column.codes] == list(cells)
            assert isinstance(column.codes, bytes) == (len(column.labels) <= 256)


def seeds():
    array = io.BytesIO()
    np.save(array, np.arange(6, dtype="u4").reshape(3, 2))
    samples = [path for folder in ("formats", "inputs") for path in sorted((ROOT / "tests/data" / folder).iterdir())]
    return {path.name: path.read_bytes() for path in samples if path.name[0].isalpha()} | {
        "a.npy": array.getvalue(),
        "a.json": b'{"name":"n","points":["a","b"],"weights":[1,"1/3"],"concepts":{"u":[1,[2]],"v":[1.5,"x"]}}',
        "b.json": b'{"sets":[[1,2],[],["a"]],"points":[1,2,"a"],"concept_names":["u","v","w"]}',
        "c.json": b'[{"a":1,"b":true},{"b":false,"a":2}]',
        "g.edges": b"# graph\n1 2\n2 3\na b\n",
        "g.gr": b"p ds 3 2\n1 2\n2 3\n",
        "s.dat": b"1 2 3\n2\n1 3\n",
        "z.csv.gz": gzip.compress(b"a,b\n1,1\n", mtime=0),
    }


@pytest.mark.parametrize("name", seeds())
def test_damaged_files_give_a_class_or_an_input_error(tmp_path, name):
    rng, original, refused = random.Random(name), seeds()[name], 0
    pieces = [piece.encode() for piece in [*PIECES, "null", "{}", "[]", "99999999999", "1e999", "U", "%"]]
    pieces += [b"\xff", b""]
    options = [{"transpose": True}, {"header": True}, {"header": False}, {"names": 1}, {"drop": "2"}, {"open": True}]
    options += [{"format": f} for f in ("json", "csv", "npy", "edges", "sets", "cxt")] + [{"delimiter": "none"}]
    for _ in range(80):
        data = bytearray(original)
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(data))
            data[at : at + rng.choice([0, 1, 1, 3, 30])] = rng.choice(pieces)
        path = tmp_path / rng.choice([name, name, "unknown.txt"])
        path.write_bytes(data)
        try:
            C = tv.load(path, **rng.choice([{}] * 10 + options))
        except tv.InputError:
            refused += 1
        else:
            assert tv.load(C.to_dict()).rows == C.rows
            assert Table.of_certificate(C._for_certificate()).size == len(C)
    assert refused


def test_any_json_value_gives_a_class_or_an_input_error():
    rng, accepted = random.Random(6), 0

    def value(depth):
        if depth == 0 or rng.random() < 0.15:
            return rng.choice([0, 1, 2, "a", "01", 1.5, None, True, {}, []])
        if rng.random() < 0.2:
            return {key: value(depth - 1) for key in rng.sample("abc", 2)}
        return [value(depth - 1) for _ in range(rng.choice([1, 2, 2]))]

    for _ in range(4000):
        data = {rng.choice(["concepts", "sets"]): value(rng.choice([2, 2, 3]))}
        data |= {key: value(1) for key in ("points", "concept_names", "weights", "name") if rng.random() < 0.2}
        with suppress(tv.InputError):
            accepted += len(tv.load(data).rows) > 0
    assert accepted > 100
