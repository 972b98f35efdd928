"""Workbooks and graph files, which openpyxl and NetworkX read."""

import datetime
import io
import json
import random
import subprocess
import sys
import zipfile

import networkx as nx
import openpyxl
import pytest

import tlverify as tv

pytestmark = pytest.mark.filterwarnings("error")

TABLE = [["name", "a", "b"], ["u", 0, 1.5], ["v", 1, 1.5]]
ROWS = [[0, 1.5], [1, 1.5]]
SHEET = "xl/worksheets/sheet1.xml"
WRITERS = {
    "g.gml": nx.write_gml, "g.graphml": nx.write_graphml, "g.gexf": nx.write_gexf, "g.g6": nx.write_graph6,
    "g.s6": nx.write_sparse6, "g.adjlist": nx.write_adjlist,
}  # fmt: skip


def workbook(merge=None, **sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
    book.save(stream)
    return stream.getvalue()


def edited(data, part, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as target:
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return stream.getvalue()


def written(name, graph):
    stream = io.BytesIO()
    WRITERS[name](graph, stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (workbook(one=TABLE), {}),
        (workbook(empty=[], one=TABLE), {}),
        (workbook(notes=[["by me"]], one=TABLE), {"sheet": "one"}),
        (workbook(one=[["My results"], [], *TABLE]), {}),
        (workbook(one=[[], *([None, *row] for row in TABLE)]), {}),
        (workbook(one=[["My results"], *TABLE], merge="A1:C1"), {"skip_lines": 1}),
        (edited(workbook(one=TABLE), SHEET, b'ref="A1:C3"', b'ref="A1:B2"'), {}),
    ],
    ids=["plain", "empty sheet", "chosen sheet", "title", "margins", "merged title", "wrong size"],
)
def test_a_sheet_is_read_like_a_table(read, content, options):
    C = read("t.xlsx", content, **options)
    assert (C.points, C.concept_names, C.rows) == (["a", "b"], ["u", "v"], ROWS)


def test_cells_keep_their_types(read):
    rows = [["1.10", True, "a,\nb", 1e-7], ["1.1", False, "#x", -3]]
    assert read("t.xlsx", workbook(one=rows), header=False, names=False).rows == rows


def test_a_sheet_of_crosses_or_of_edges(read):
    assert read("t.xlsx", workbook(one=[[None, "a", "b"], ["u", "X"], ["v"]])).rows == [[1, 0], [0, 0]]
    edges = workbook(one=[["source", "target"], [1, 2], [2, 3]])
    assert read("t.xlsx", edges, format="edges").rows == [[1, 1, 0], [1, 1, 1], [0, 1, 1]]


def test_a_formula_counts_only_with_a_value_that_was_worked_out(read):
    bare = workbook(one=[*TABLE[:2], ["v", "=B2+1", 1.5]])
    guessed = edited(bare, SHEET, b"<v />", b"<v>1</v>")
    assert read("t.xlsx", edited(guessed, "xl/workbook.xml", b'fullCalcOnLoad="1"', b"")).rows == ROWS
    for content in (bare, guessed, edited(bare, "xl/workbook.xml", b'fullCalcOnLoad="1"', b"")):
        with pytest.raises(tv.InputError, match="cell B3 has a formula without its value"):
            read("t.xlsx", content)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(one=TABLE, two=TABLE), "Pass --sheet"),
        (lambda: workbook(one=[]), "every sheet is empty"),
        (lambda: workbook(one=[*TABLE, ["w", datetime.date(2020, 1, 2), 0]]), "cell B4 is a date"),
        (lambda: workbook(one=[*TABLE, ["w", "#DIV/0!", 0]]), "cell B4 holds the error"),
        (lambda: workbook(one=[*TABLE, ["w", "n/a", 0]]), "line 4, column 2: 'n/a' looks like a missing"),
        (lambda: workbook(one=[*TABLE, ["w", 0]]), "line 4, column 3: the cell is empty"),
        (lambda: workbook(one=[*TABLE, ["w", "1", 0]]), "mixes 1"),
        (lambda: workbook(one=TABLE, merge="C2:C3"), "C2:C3 are merged"),
        (lambda: edited(workbook(one=TABLE), SHEET, b"<sheetData>", b" " * 2**27), "unpacks to more"),
        (lambda: edited(workbook(one=TABLE), SHEET, b"<works", b'<!DOCTYPE w [<!ENTITY a "b">]><works'), "entities"),
        (lambda: edited(workbook(one=[{"XFD": 1}, [1]]), SHEET, b'<row r="2"', b'<row r="999999999"'), "limit"),
        (lambda: workbook(one=TABLE)[:-30], "cannot be read as a workbook"),
    ],
)
def test_a_workbook_is_refused(read, make, message):
    with pytest.raises(tv.InputError, match=message):
        read("t.xlsx", make())


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("closed", [True, False])
def test_graph_files_give_neighbourhoods(read, name, closed):
    rng = random.Random(name)
    for n in (2, 5, 12, 70):
        graph = nx.gnp_random_graph(n, 0.3, seed=rng)
        expected = {frozenset(map(str, [*graph[v], *[v] * closed])) for v in graph}
        for called in (name, "g.txt"):
            C = read(called, written(name, graph), open=not closed)
            assert {frozenset(x for x, bit in zip(C.points, row) if bit) for row in C.rows} == expected


GRAPHML = written("g.graphml", nx.path_graph(2)).decode()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        *((name, written(name, nx.DiGraph([(0, 1)])), "directed") for name in ("g.gml", "g.graphml", "g.gexf")),
        ("g.gml", written("g.gml", nx.path_graph(2)) * 2, "more than one graph"),
        ("g.gml", "graph [ node [ id 0 ", "cannot be read as GML"),
        ("g.gml", "graph [ ]", "no vertices"),
        ("g.graphml", GRAPHML.replace("</graph>", "</graph><graph/>"), "2 graphs"),
        ("g.graphml", GRAPHML.replace("<graphml", '<!DOCTYPE g [<!ENTITY a "b">]><graphml'), "entities"),
        ("g.g6", "Bw\nBg\n", "give the file to `tlverify dim`"),
        ("g.g6", "IheA@GUA\n", "is it complete"),
        ("g.s6", ":~~~~~~~~\n", "limit"),
        ("g.adjlist", "0,1,2\n1,2\n", "only spaces"),
        ("g.adjlist", "\n".join(nx.generate_multiline_adjlist(nx.path_graph(3))), "syntax"),
    ],
)
def test_a_graph_is_refused(read, name, content, message):
    with pytest.raises(tv.InputError, match=message):
        read(name, content)


def test_dim_sweeps_the_lines_of_graph6(cli, tmp_path):
    (tmp_path / "three.g6").write_text("Bw\nB?\n")  # a triangle, and three lone vertices
    lines = map(json.loads, cli("dim", "three.g6", "-d", "VC", "--json", "--jobs", 1).out.splitlines())
    assert [line["dimensions"]["VC"]["value"] for line in lines] == [0, 1]


@pytest.mark.parametrize(
    ("module", "content"), [("networkx", b"Bw\n"), ("openpyxl", workbook(one=TABLE))], ids=["g6", "xlsx"]
)
def test_a_missing_library_names_the_extra(read, monkeypatch, module, content):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(tv.InputError, match=rf"needs {module}.*tlverify\[formats\]"):
        read("t.txt", content)


def test_other_files_import_neither_library(tmp_path):
    (tmp_path / "t.txt").write_text("[0 1; 1 1]")
    script = "import sys, tlverify; tlverify.load(sys.argv[1]); print({'networkx', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "t.txt"], text=True) == "set()\n"
