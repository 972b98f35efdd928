"""Each format as people save it: the class that it holds, or a refusal that names the cause."""

import gzip
import io
import json
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from samples import ROOT

import tlverify as tv
from tlverify.formats.dispatch import ENDINGS
from tlverify.model.sources import parse_instance

pytestmark = pytest.mark.filterwarnings("error")

SAMPLES = ROOT / "tests/data/formats"
HEXAGON = [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]
CLEAN = "name,größe,b\nh1,1.5,café\nh2,0,dog\nh3,1000,café\n"


def npy(array, **options):
    stream = io.BytesIO()
    np.save(stream, array, **options)
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        gzip.compress(CLEAN.encode(), mtime=0),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n  \n"),
        CLEAN.replace("\n", ",\n") + ",,,\n",
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ",\t"),
        CLEAN.replace(",", ";").replace("1.5", "1,50").replace("1000", "1.000"),
        CLEAN.replace("1000", '"1,000"'),
        CLEAN.replace("1000", "1e3").replace(",0,", ",-0.0,"),
        CLEAN.replace("dog", ' "dog" '),
        CLEAN.replace("café", "cafe\u0301", 1),
        CLEAN.replace("h2", "# h9,1,cat\nh2"),
        CLEAN.rstrip(),
        "# made by hand, today, twice\n" + CLEAN,
        "My results\n" + CLEAN,
        "My results,,\n,,\n" + CLEAN,
        "Exported,today\nBy,me\n\n" + CLEAN,
        "Results, first run, by me\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        f"```csv\n{CLEAN}```\n",
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "| name | größe | b |\n|---|---|---|\n| h1 | 1.5 | café |\n| h2 | 0 | dog |\n| h3 | 1000 | café |\n",
    ],
)
def test_a_table_as_really_saved_is_the_clean_one(read, content):
    C = read("t.CSV", content)
    assert C.rows == [[1.5, "café"], [0, "dog"], [1000, "café"]]
    assert (C.points, C.concept_names) == (["größe", "b"], ["h1", "h2", "h3"])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"])
@pytest.mark.parametrize(("name", "text"), [("t.csv", CLEAN), ("t.json", '[{"größe": 1.5, "b": "café"}]')])
def test_another_encoding_is_read_only_by_its_name(read, encoding, name, text):
    with pytest.raises(tv.InputError, match="line 1.*--encoding"):
        read(name, text.encode(encoding))
    C = read(name, text.encode(encoding), encoding=encoding)
    assert (C.points, C.rows[0]) == (["größe", "b"], [1.5, "café"])


@pytest.mark.parametrize(
    ("name", "content", "options", "rows"),
    [
        ("t.csv", "1,2\n3,2\n3,4\n5,4\n5,6\n1,6\n", {}, HEXAGON),
        ("t.csv", "h1,0,1\nh2,1,1\n", {}, [[0, 1], [1, 1]]),
        ("t.csv", "*,*,0\n*,1,1\n0,*,1\n", {"undefined": "?"}, [["*", "*", 0], ["*", 1, 1], [0, "*", 1]]),
        ("t.csv", "a\n1\n1.0\n2\n", {}, [[1], [2]]),
        ("t.csv", "a\n9007199254740993\n9007199254740992.0\n9.007199254740993e15\n", {}, [[2**53 + 1], [2**53]]),
        ("t.csv", "a\n0.1\n0.10000000000000000001\n", {}, [[0.1], [Decimal("0.10000000000000000001")]]),
        ("t.csv", "a,b\n001,0\n01,0\n", {}, [["001", 0], ["01", 0]]),
        ("t.csv", 'a,b\n0,"x\n# y"\n0,z\n', {}, [[0, "x\n# y"], [0, "z"]]),
        ("t.csv", "a,b\ncat,dog\n", {"header": False, "names": False}, [["a", "b"], ["cat", "dog"]]),
        ("t.csv", "0,1,2\n1,1,0\n", {"header": True}, [[1, 1, 0]]),
        ("t.csv", "x,a\n1,0\n2,0\n3,1\n", {"names": "X"}, [[0], [1]]),
        ("t.csv", "a,b,c\n1,,0\n1,NA,1\n", {"drop": "b"}, [[1, 0], [1, 1]]),
        ("t.csv", "a;b\n1.000;0\n1;0\n", {"decimal": "comma"}, [[1000, 0], [1, 0]]),
        ("t.csv", "1,2,3\n1,1\n1,0\n", {"skip_lines": 1}, [[1, 1], [1, 0]]),
        ("t.csv", "a,b\n0,кот\n0,пёс\n".encode("cp1251"), {"encoding": "cp1251"}, [[0, "кот"], [0, "пёс"]]),
        ("t.txt", "0 0 1\n1\t0  1\n", {}, [[0, 0, 1], [1, 0, 1]]),
        ("t.txt", "What we found\na b\n1 2\n3 2\n", {}, [[1, 2], [3, 2]]),
        ("t.txt", "      My results\nname a b\nu 1 2\nv 3 2\n", {}, [[1, 2], [3, 2]]),
        ("t.txt", "011\n110\n", {"delimiter": "none"}, [[0, 1, 1], [1, 1, 0]]),
        ("t.txt", "1 2\n2 3\n", {"format": "csv"}, [[1, 2], [2, 3]]),
        ("t.txt", "1 2\n2 3\n", {"format": "edges"}, [[1, 1, 0], [1, 1, 1], [0, 1, 1]]),
        ("t.txt", "1 2\n2 3\n", {"open": True}, [[0, 1, 0], [1, 0, 1]]),
        ("t.txt", "1 2\n2 3\n", {"format": "sets"}, [[1, 1, 0], [0, 1, 1]]),
        ("t.txt", "# FromNodeId\tToNodeId\n10\t9\n9\t10.0\n", {}, [[1, 1]]),
        ("t.txt", "c x\np edge 3 1\ne 1 2\n", {}, [[1, 1, 0], [0, 0, 1]]),
        ("t.txt", "// rows\n[[1], [2]]", {}, [[1], [2]]),
        ("t.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n", {}, [[1, 1, 0], [0, 0, 1]]),
        ("t.edges", "source,target\nann,bob\nbob,cy\n", {}, [[1, 1, 0], [1, 1, 1], [0, 1, 1]]),
        ("t.edgelist", "0 1 {'weight': 4, 'a': 1}\n2 2 {}\n", {}, [[1, 1, 0], [0, 0, 1]]),
        ("t.dat", "1 2 10 \n2 \n1 10 \n", {}, [[1, 1, 1], [0, 1, 0], [1, 0, 1]]),
        ("t.sets", "whole milk,bread\n{}\nbread\n", {}, [[1, 1], [0, 0], [1, 0]]),
        ("t.sets", "1 2\n2\n3\n", {"transpose": True}, [[1, 0, 0], [1, 1, 0], [0, 0, 1]]),
        ("t.hgr", "2 3\n1 2\n3\n", {}, [[1, 1, 0], [0, 0, 1]]),
        ("t.json", '["0110", "1*00"]', {"undefined": "?"}, [[0, 1, 1, 0], [1, "*", 0, 0]]),
        ("t.json", '[{"a": 1, "b": 2}, {"B": 4, "a": 3}]', {}, [[1, 2], [3, 4]]),
        ("t.json", '[{"id": "u", "b": 2}, {"id": "v", "b": 4}]', {"names": "id"}, [[2], [4]]),
        ("t.json", '{"Concepts": {"u": [1], "v": [1.0], "w": [[1]]}}', {}, [[1], [[1]]]),
        ("t.json", '{"sets": [[10, 9], [], [9.0]]}', {}, [[1, 1], [0, 0], [1, 0]]),
        ("t.json", '{"sets": [[1]], "points": ["a", "b"]}', {}, [[0, 1]]),
        ("t.json", "[[1, 2], [1, 3]]", {"transpose": True}, [[1, 1], [2, 3]]),
        ("t.npy", npy(np.asfortranarray(HEXAGON).astype(">i4")), {}, HEXAGON),
        ("t.bin", gzip.compress(npy(np.array([["a"], ["é"], ["a"]])), mtime=0), {}, [["a"], ["é"]]),
    ],
)
def test_reads(read, name, content, options, rows):
    assert read(name, content, **options).rows == rows


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "a,b\ncat,dog\ndog,dog\n", "--header or --no-header"),
        ("t.csv", "0,1,2\n0,1,1\n1,0,2\n", "--header or --no-header"),
        ("t.csv", "2019,2020\n0,1\n1,1\n1,0\n", "--header or --no-header"),
        ("t.csv", "1,2\n0,1\n1,0\n0,0\n", "--header or --no-header"),
        ("t.csv", "Results, by me\na,b\n0,1\n", "line 1: .* --header or --no-header"),
        ("t.csv", "x,a,b\n1,0,1\n2,1,1\n3,0,0\n", "--names 1 or --no-names"),
        ("t.csv", "x,a,b\nann,cat,1\nbob,cat,0\n", "--names 1 or --no-names"),
        ("t.csv", "a,id\n0,7\n0,8\n", "--names 2 or --no-names"),
        ("t.csv", "source,target\n1,2\n2,3\n", "--from edges"),
        ("t.csv", "a;b\n1.000;0\n1;0\n", "--decimal"),
        ("t.csv", 'a,b\n0,"1,1"\n0,"1,10"\n', "--decimal"),
        ("t.csv", "0110\n1010\n", "--delimiter none"),
        ("t.csv", "1,5 2,5\n1,5 3,5\n", "--delimiter space"),
        ("t.csv", "a,b\n1,1\n#1,0\n", "line 3: .* a comment or a row"),
        ("t.csv", "a,b\n1,1\n1\n0,1\n", "line 3 has 1 cells"),
        ("t.csv", "1\n1,1\n0,1\n", "line 2 has 2 cells"),
        ("t.csv", "cat,dog\nemu,cat,dog\nfox,cat,cat\n", "line 2 has 3 cells"),
        ("t.csv", "a,b\n1,1\n0,\n", "line 3, column 2: the cell is empty"),
        ("t.csv", "a,b\n1,1\n\nNaN,1\n", "line 4, column 1: 'NaN' looks like a missing label"),
        ("t.csv", "a,b\n1,1\n1,inf\n", "line 3, column 2: inf is not a finite"),
        ("t.csv", "a,a\n1,1\n", "points 1 and 2 are both named 'a'"),
        ("t.csv", "id,a\nu,1\nu,0\n", "names or labels"),
        ("t.csv", ",a\nu,1\nu,0\n", "line 3, column 1: the name 'u' is also at line 2"),
        ("t.csv", "a,b\n1,1\n1,true\n", r"mixes 1 \(line 2, column 2\) and True \(line 3"),
        ("t.csv", "a,b\n1,7\n1,007\n", "mixes 7"),
        ("t.csv", "a,b\ncm,-\n1,1\n1,0\n", "line 2 looks like a second header"),
        ("t.csv", "name,a\nu,1\nv,2\nTotal,3\n", "line 4, 'Total', looks like totals"),
        ("t.csv", 'a,b\n1,"x\n1,y\n', "line 2: a quotation mark"),
        ("t.csv", "id,a\n", "no concepts"),
        ("t.csv", "", "no concepts"),
        ("t.csv", "a,b\n0,é\n".encode() + "0,é\n".encode("cp1252"), "line 3: byte 12 .* --encoding"),
        ("t.csv", "a,b\r0,0\r0,\0\r", "line 3 holds a NUL byte.* --encoding"),
        ("t.xlsx", b"PK\x03\x04", "cannot be read as a workbook"),
        ("t.txt", "1 2\n2 3\n3 1\n", "--from csv, --from edges or --from sets"),
        ("t.txt", "1 2 1\n2 3 1\n3 4 1\n", "--from csv, --from edges or --from sets"),
        ("t.txt", "1 2 3\n2 3 4\n", "--from csv, --from edges or --from sets"),
        ("t.edges", "1 2\n3\n", "line 2 has 1 entries"),
        ("t.edges", "3 2\n0 1\n1 2\n", "--no-header or --header"),
        ("t.edges", "1 2\n01 3\n", "one point"),
        ("t.gr", "p ds 3 5\n1 2\n", "declares 5 edges"),
        ("t.hgr", "p hs 2 1\n1 3\n", "declares the points 1 to 2"),
        ("t.hgr", "p hs 2 2\n1 2\n", "declares 2 sets"),
        ("t.cxt", "B\n\n1\n2\n\no\na\nb\nX?\n", "line 9 must be 2 characters"),
        ("t.cxt", "B\n\n2\n2\n\no\na\nb\nX.\n", "do not add up"),
        ("t.json", "[[1, 2], [1]]", "row 2"),
        ("t.json", "[]", "no concepts"),
        ("t.json", "[[1, 1], [1, null]]", "row 2, column 2: the label is missing"),
        ("t.json", "[[NaN]]", "row 1, column 1: the label is missing"),
        ("t.json", '[["a"], [""]]', "row 2, column 1: the label is missing"),
        ("t.json", '[[1], ["1"]]', "mixes 1"),
        ("t.json", "[[0], [false]]", "mixes 0"),
        ("t.json", '["cat"]', "bits"),
        ("t.json", '[{"a": 1}, {"b": 1}]', "row 2 has the unknown point 'b'"),
        ("t.json", '{"concepts": [[1]], "concepts": [[2]]}', "repeated"),
        ("t.json", '{"concepts": [[1]], "Concepts": [[2]]}', "repeated"),
        ("t.json", '{"concept": [[1]]}', "did you mean 'concepts'"),
        ("t.json", '{"concepts": [[1, 2]], "points": ["é", "e\u0301"]}', "both named"),
        ("t.json", '{"concepts": [[1, 2]], "points": "ab"}', "list of names"),
        ("t.json", '{"concepts": [[1, 2]], "weights": [1]}', "1 weights for 2 points"),
        ("t.json", '{"concepts": [[1, 2]], "weights": [1, -1]}', "non-negative"),
        ("t.json", '{"sets": [[1]], "points": ["1", "2"]}', "write both the same way"),
        ("t.json", '{"sets": [[1, true]]}', "cannot name a point"),
        ("t.json", '{"format": "tlverify-certificate"}', "holds no class"),
        ("t.json", "[[1],\n[2],]", "line 2, column"),
        ("t.jsonl", "[[1]]\n[[2]]\n", "tlverify dim"),
        ("t.npy", npy(np.array([[{}]]), allow_pickle=True), "pickled"),
        ("t.npy", npy(np.array([[0, 0], [0, np.nan]])), "row 2, column 2: the label is missing"),
        ("t.npy", npy(np.zeros(3)), "two dimensions"),
        ("t.npy", npy(np.zeros((3, 3)))[:-1], "promises 72 bytes"),
    ],
)
def test_refuses(read, name, content, message):
    with pytest.raises(tv.InputError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.json", '{"concepts": [["cat"], ["Cat"]]}', "differ only by letter case"),
        ("t.csv", "a,b\n0.9,0.25\n0.9,0.5\n", "probabilities"),
    ],
)
def test_a_class_that_has_one_reading_may_get_a_hint(read, name, content, message):
    with pytest.warns(UserWarning, match=message):
        assert len(read(name, content)) == 2
    assert len(read(name, content, as_is=True)) == 2


@pytest.mark.parametrize(
    ("name", "points", "names", "rows"),
    [
        ("hexagon.csv", ["a", "b"], [f"c{i}" for i in range(6)], HEXAGON),
        ("excel-german.csv", ["Größe", "Art"], ["h1", "h2", "h3"], [[1.5, "Käfer"], [1.5, "Hund"], [2, "Käfer"]]),
        ("r-write-table.txt", ["a", "b"], ["1", "2", "3"], [[True, "cat"], [False, "big dog"], [True, "big dog"]]),
        ("pace.hgr", ["1", "2", "3", "4"], ["c0", "c1", "c2"], [[1, 1, 0, 0], [0, 0, 0, 0], [0, 1, 1, 0]]),
        ("pond.cxt", ["swims", "green", "roots"], ["frog", "reed"], [[1, 1, 0], [0, 1, 1]]),
    ],
)
def test_samples(name, points, names, rows):
    C = tv.load(SAMPLES / name, encoding="cp1252" if name == "excel-german.csv" else None)
    assert (C.points, C.concept_names, C.rows) == (points, names, rows)
    assert (SAMPLES / name).suffix in ENDINGS


def test_saved_csv_keeps_its_meaning():
    C = tv.load(SAMPLES / "escapes.csv")
    assert (C.points, C.weights) == (["=p", "7"], [Fraction(1, 3), 2])
    assert C.rows == [["=1+1", -2.5], ["1", [1, "a"]], ["NA", " a\n"], ["'tis", True]]


@pytest.mark.parametrize("columns", [["a", "b"], None])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_what_pandas_writes(read, columns, separator):
    assert read("t.csv", pd.DataFrame(HEXAGON, columns=columns).to_csv(sep=separator)).rows == HEXAGON


def test_predictions_on_the_command_line(cli):
    outcome = cli("convert", SAMPLES / "predictions.csv", "--transpose", "--names", "id", "--drop", "truth")
    assert outcome.json == {
        "points": ["img1", "img2"],
        "concept_names": ["knn", "tree", "svm"],
        "concepts": [["cat", "dog"], ["dog", "dog"], ["cat", "cat"]],
    }
    assert "dropped column 'truth', names from column 'id', a concept a column" in outcome.err


def test_what_was_read_is_said_once_and_never_in_json(cli):
    said = "read as table, encoding cp1252, semicolon-separated, title above line 3, header on line 3"
    text = cli("dim", SAMPLES / "excel-german.csv", "--encoding", "cp1252", "-d", "L")
    assert said in text.out and not text.err
    data = cli("dim", SAMPLES / "excel-german.csv", "--encoding", "cp1252", "-d", "L", "--json")
    assert data.json["dimensions"]["L"]["value"] == 1 and data.err.count(said) == 1


def test_standard_input_warnings_and_exit_codes(cli, monkeypatch):
    def convert(content, *flags):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        return cli("convert", "-", *flags)

    assert convert(b"a,b\nx,y\nx,x\n").code == 2
    assert convert(b"a,b\nx,y\nx,x\n", "--header").json["concepts"] == [["x", "y"], ["x", "x"]]
    assert convert(b"a,b\nx,y\nx,x\n", "--no-header", "--no-names").json["concepts"][0] == ["a", "b"]
    assert "warning: standard input: at point 'x0'" in convert(b'{"concepts": [["a"], ["A"]]}').err
    assert "--open is for graphs" in convert(b"[[1]]", "--open").err
    assert "did you mean 'truth'" in convert(b"truth,b\n1,1\n", "--drop", "truht").err


def test_convert_writes_by_ending(cli, tmp_path):
    hexagon = ROOT / "instances/hexagon.json"
    assert cli("convert", hexagon, "--to", "csv").out == (SAMPLES / "hexagon.csv").read_text()
    assert cli("convert", hexagon, "-o", "h.csv.gz").code == cli("convert", "h.csv.gz", "-o", "h.json").code == 0
    assert json.loads((tmp_path / "h.json").read_text())["concepts"] == HEXAGON
    assert cli("convert", hexagon, "-o", "h.npy").code == 2


def test_csv_on_standard_output_is_utf_8_in_any_locale(cli, tmp_path, monkeypatch):
    (tmp_path / "c.json").write_text('[["\\u732b"]]')
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "ascii"))
    cli("convert", "c.json", "--to", "csv")
    assert stream.buffer.getvalue().decode() == ",x0\nc0,猫\n"


def test_one_line_of_json_lines():
    assert parse_instance(b'{"name": "n", "concepts": [[1, 2]]}\n', transpose=True).rows == [[1], [2]]
    with pytest.raises(tv.InputError, match="an instance is"):
        parse_instance(b'"instances/hexagon.json"')
