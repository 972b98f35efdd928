"""What may be another class is read rightly or refused, and the advice in a refusal leads to the right class."""

import csv
import io
import json
import random
import warnings
from pathlib import Path

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from advice import advised
from samples import ROOT

import tlverify as tv

pytestmark = pytest.mark.filterwarnings("error")

INPUTS = ROOT / "tests/data/inputs"
CORNER = [[0, 0], [0, 1], [1, 0]]
HEXAGON = [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]
PATH = [[1, 1, 0], [1, 1, 1], [0, 1, 1]]  # the closed neighbourhoods of 1 - 2 - 3
MARKET = "%%MatrixMarket matrix coordinate "


def follow(source, *steps, **options):
    """Each step is a flag that the refusal before it has to name."""
    for step in steps:
        with pytest.raises(tv.InputError) as refusal:
            tv.load(source, **options)
        assert step in list(advised(str(refusal.value))), refusal.value
        options |= step
    return tv.load(source, **options)


@pytest.mark.parametrize(
    ("name", "steps", "rows"),
    [
        ("dash.csv", [{"undefined": "-"}], [*CORNER, [1, "-"]]),
        ("na.json", [{"undefined": "n/a"}], [*CORNER, [1, "n/a"]]),
        ("hexagon-braces.txt", [{"format": "csv"}], HEXAGON),
        ("hexagon-braces.txt", [{"format": "sets"}], [[int(x in row) for x in range(1, 7)] for row in HEXAGON]),
        ("zero-weight.edges", [{"zero_edges": False}], [[1, 0, 1], [0, 1, 0]]),
        ("zero-weight.edges", [{"zero_edges": True}], [[1, 1, 1]]),
        ("header-row.json", [], CORNER),
        ("r-index-column.csv", [{"drop": "X"}], [[0, 0], [1, 1]]),
        ("weight-row.csv", [{"drop": "weight"}], CORNER),
        ("total-column.csv", [{"drop": "Total"}], [[0, 0], [0, 1], [1, 1]]),
        ("named-rows.txt", [], [[1, 0], [0, 1], [1, 1], [0, 0]]),
        ("signs.txt", [{"delimiter": "none"}], [[0, "+", 0], [0, "+", "+"], [0, 0, "+"], [0, "-", "+"]]),
        ("plus-minus.txt", [{"delimiter": "none"}], [["+", "+"], ["+", "-"], ["-", "+"], ["-", "-"]]),
        ("bars.txt", [], [[0, 0], [1, 0]]),
        ("repeated.gml", [], [[1, 1, 0], [0, 0, 1]]),
        ("rounding.xlsx", [], [[0.3, 1]]),
        ("empty-formula.xlsx", [{"header": False}, {"undefined": ""}], [[0, 1], [1, 0], [1, None]]),
        ("fimi0.dat", [{"format": "sets"}, {"drop": "0"}], [[1, 1, 0], [0, 1, 1], [1, 0, 1], [0, 0, 1]]),
    ],
)
def test_each_input_gives_its_class(name, steps, rows):
    C = follow(INPUTS / name, *steps)
    assert (C.rows, C.is_partial) == (rows, any("undefined" in step for step in steps))


@pytest.mark.parametrize(
    ("name", "flags", "dimension", "value"),
    [
        ("cp866.csv", ["--encoding", "cp866"], "N", 2),
        ("dash.csv", ["--undefined", "-"], "L", 1),
        ("dash.csv", ["--as-is"], "L", 2),
        ("na.json", ["--undefined", "n/a"], "L", 1),
        ("zero-weight.edges", ["--no-zero-edges"], "VC", 1),
    ],
)
def test_the_flags_on_the_command_line(cli, name, flags, dimension, value):
    refusal = cli("dim", INPUTS / name, "-d", dimension)
    assert refusal.code == 2 and flags[0] in refusal.err
    assert cli("dim", INPUTS / name, "-d", dimension, "--json", *flags).json["dimensions"][dimension]["value"] == value


def test_the_advised_call_converts_hif(cli):
    refusal = cli("dim", INPUTS / "hif.json")
    assert refusal.code == 2 and "Hypergraph Interchange Format" in refusal.err
    hif = json.loads((INPUTS / "hif.json").read_text()) | {"edges": [{"edge": "empty"}]}
    eval(refusal.err.partition("convert it by ")[2], {"tv": tv, "hif": hif})
    assert tv.load("sets.json").rows == [[1, 0], [0, 1], [0, 0]]


def as_csv(rows):
    with open("t.csv", "w", newline="") as stream:
        csv.writer(stream).writerows(rows)
    return "t.csv"


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("t.xlsx")
    return "t.xlsx"


def as_file(name, text):
    Path(name).write_text(text)
    return name


CONTAINERS = {
    "csv": as_csv,
    "workbook": as_workbook,
    "print": lambda rows: as_file("t.txt", "\n".join(str(tuple(row)) for row in rows)),
    "json": lambda rows: as_file("t.json", json.dumps(rows)),
    "array": lambda rows: np.array(rows, object),
    "frame": lambda rows: pd.DataFrame(rows[1:], columns=rows[0]),
}
NAMED = [["id", "a", "b"], ["u", 0, 0], ["v", 0, 1], ["w", 1, 0]]
TABLES = {
    "header": ([["a", "b"], *CORNER], []),
    "names": (NAMED, []),
    "names under any heading": ([["who", "a", "b"], *NAMED[1:]], []),
    "index": ([["k", "a", "b"], [1, 0, 0], [2, 0, 1], [3, 1, 0]], [{"names": 1}]),
    "index beside names": ([[row[0], k, *row[1:]] for row, k in zip(NAMED, ["X", 1, 2, 3])], [{"drop": "X"}]),
    "names last": ([[*row[1:], row[0]] for row in NAMED], [{"names": 3}]),
    "row of totals": ([*NAMED[:2], ["Sum", 1, 1], *NAMED[2:]], [{"drop": "Sum"}]),
    "row of weights": ([*NAMED, ["weights", 0.5, 0.5]], [{"drop": "weights"}]),
    "column of means": ([[*row, y] for row, y in zip(NAMED, ["mean", 0, 0.5, 0.5])], [{"drop": "mean"}]),
    "column of remarks": ([[*row, y] for row, y in zip(NAMED, ["Notes", "ok", "ok", "odd"])], [{"drop": "Notes"}]),
    "both totals": ([[*r, y] for r, y in zip([*NAMED, ["All", 1, 1]], ["All", 0, 1, 1, 2])], [{"drop": "All"}]),
}


@pytest.mark.parametrize("container", CONTAINERS)
def test_one_set_of_rules_serves_every_table(tmp_path, monkeypatch, container):
    monkeypatch.chdir(tmp_path)
    for kind, (rows, steps) in TABLES.items():
        C = follow(CONTAINERS[container](rows), *steps)
        assert (C.points, C.rows) == (["a", "b"], CORNER), kind
    for mark in ("-", ".", "—", "n/a", "NA", "?", "unknown"):
        source = CONTAINERS[container]([*NAMED, ["z", 1, mark]])
        assert follow(source, {"undefined": mark}) == tv.ConceptClass([*CORNER, [1, None]], ["a", "b"], undefined=None)
        assert follow(source, {"as_is": True}) == tv.ConceptClass([*CORNER, [1, mark]], ["a", "b"])
    with pytest.warns(UserWarning, match="like any other"):
        assert not tv.load(CONTAINERS[container]([*NAMED, ["z", 1, "*"]])).is_partial


@pytest.mark.parametrize("rows", [*(rows for rows, _ in TABLES.values()), [[0, "-"], [1, "n/a"], [2, 0], [3, 0]]])
def test_instances_certificates_and_the_constructor_are_literal(tmp_path, rows):
    warnings.simplefilter("ignore", UserWarning)
    C = tv.ConceptClass(rows)
    assert C.rows == tv.load({"concepts": rows}).rows == tv.load(tv.dimension(C, "N").certificate).rows == rows
    assert tv.dimension(rows, "N").certificate["class"]["concepts"] == rows
    C.save(tmp_path / "c.csv")
    assert tv.load(tmp_path / "c.csv").rows == rows


def test_a_table_that_a_release_saved_opens_unchanged(read):
    warnings.simplefilter("ignore", UserWarning)
    assert read("t.csv", ",mean,spread\nc0,0.5,1\nc1,2,1\n").rows == [[0.5, 1], [2, 1]]
    C = read("t.csv", ",id,weight,Total\nweight,0,cat,1\nAll,1,Cat,'-\ntotal,2,0,abstain\n")
    assert C.rows == [[0, "cat", 1], [1, "Cat", "-"], [2, 0, "abstain"]]


def test_what_pandas_adds_to_a_table_of_that_form_is_refused(tmp_path):
    frame, path = pd.DataFrame([[0, 1], [1, 1], [1, 0]], list("uvw"), list("ab")), tmp_path / "t.csv"
    frame.assign(Total=frame.sum(axis=1)).to_csv(path)
    assert follow(path, {"drop": "Total"}).rows == frame.values.tolist()
    pd.concat([frame, frame.mean().to_frame("mean").T]).to_csv(path)
    assert follow(path, {"drop": "mean"}).rows == frame.values.tolist()
    frame.where(frame > 0).to_csv(path, na_rep="-")
    assert follow(path, {"undefined": "-"}).is_partial


def test_a_matrix_of_small_numbers_is_all_labels():
    rng = random.Random(1)
    for _ in range(300):
        width = rng.randint(1, 4)
        rows = [rng.choices(range(3), k=width) for _ in range(rng.randint(1, 6))]
        assert tv.load(rows) == tv.load(np.array(rows)) == tv.ConceptClass(rows)
    assert follow([[1, 0, 0], [2, 0, 1], [3, 1, 0], [4, 1, 0]], {"names": 1}).rows == CORNER


RING = "".join(f"{i % 9},{(i + 1) % 9}\n" for i in range(1, 10))


@pytest.mark.parametrize(
    ("name", "content", "steps", "rows"),
    [
        ("t.csv", "a,b\n0,cat\n0,Cat\n", [{"as_is": True}], [[0, "cat"], [0, "Cat"]]),
        ("t.csv", "a,b\n0,1\n0,'１\n", [{"as_is": True}], [[0, 1], [0, "１"]]),
        ("t.csv", "a,b\n0,u1\n0,1\n", [], [[0, "u1"], [0, 1]]),
        ("t.csv", "My data,today\na,b\n0,0\n0,1\n1,0\n", [{"header": True}, {"skip_lines": 1}], CORNER),
        ("t.csv", "id,b\na,x\nid,b\nc,y\n", [{"header": True}, {"as_is": True}], [["x"], ["b"], ["y"]]),
        ("t.csv", "u,0,0\nv,0,1\nw,1,0\nTotal,1,1\n", [{"drop": "Total"}], CORNER),
        ("t.csv", "a,b\n0,0\n0,1\n1,0\nTotal,1\n", [{"drop": "Total"}], CORNER),
        ("t.csv", RING, [{"format": "edges"}], [[int((u - v) % 9 in (0, 1, 8)) for v in range(9)] for u in range(9)]),
        ("t.csv", "ab\nba\n", [{"delimiter": "none"}, {"header": False}], [["a", "b"], ["b", "a"]]),
        ("t.txt", "(00)\n(01)\n(10)\n", [{"delimiter": "none"}], CORNER),
        ("t.txt", "[[1.33333333 2.]\n [2. 2.]]", [{"as_is": True}], [[1.33333333, 2], [2, 2]]),
        ("t.txt", "1 2 3\n2 3\n3\n", [{"format": "adjlist"}], [[1, 1, 1]]),
        ("t.sets", "1 2\n\n2\n", [{"as_is": True}], [[1, 1], [0, 1]]),
        ("t.sets", "\n1\n2\n", [{"as_is": True}], [[1, 0], [0, 1]]),
        ("t.sets", "0 0\n1 1\n", [{"format": "csv"}], [[0, 0], [1, 1]]),
        ("t.edges", "1 2 0.5\n2 3 -1\n", [], PATH),
        ("t.edges", "1 2 {}\n2 3 {'weight': 2}\n1 3 {'weight': 0.0}\n", [{"zero_edges": False}], PATH),
        ("t.mtx", MARKET + "real symmetric\n3 3 3\n2 1 1\n3 2 1\n3 1 0e0\n", [{"zero_edges": False}], PATH),
        ("t.edges", "4 2\n0 1\n1 2\n", [{"header": True}], [*([*row, 0] for row in PATH), [0, 0, 0, 1]]),
        ("t.gr", "p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", [], PATH),
    ],
)
def test_the_advice_leads_to_the_class(tmp_path, name, content, steps, rows):
    (tmp_path / name).write_text(content)
    assert follow(tmp_path / name, *steps).rows == rows


def test_ground_truth_is_no_concept(read, tmp_path):
    (tmp_path / "t.csv").write_text("id,truth,m\nu,0,1\nv,1,1\n")
    assert follow(tmp_path / "t.csv", {"drop": "truth"}, transpose=True).rows == [[1, 1]]


def test_all_doubts_are_told_before_as_is_sets_them_aside(read):
    with pytest.raises(tv.InputError, match="'Total'.*'-'.*--as-is"):
        read("t.csv", "id,a,Total\nu,0,0\nv,-,0\n")


def test_odd_python_rows_below_a_header():
    assert tv.load([["a", "b"], [np.array([1, 2]), 0]]).rows == [[[1, 2], 0]]
    with pytest.raises(tv.InputError, match="no column of labels|empty heading"):
        tv.load([[None], [0]], header=True)


def test_dropping_a_point_keeps_the_concept_of_that_name(read):
    assert read("t.csv", ",a,b\na,0,1\nb,1,0\n", drop="a").rows == [[1], [0]]


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml, nx.write_gexf, None])
def test_a_weight_of_zero_in_a_graph(tmp_path, write):
    graph = nx.path_graph(3)
    graph.add_edge(0, 2, weight=0.0)
    if write:
        write(graph, stream := io.BytesIO())
        (tmp_path / "g.txt").write_bytes(stream.getvalue())
    assert follow(tmp_path / "g.txt" if write else graph, {"zero_edges": False}).rows == PATH
    assert tv.ConceptClass(graph).rows == [[1, 1, 1]]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("cut.mtx", (INPUTS / "cut.mtx").read_text(), {}),
        ("t.mtx", MARKET + "pattern symmetric\n3 3 1\n2 1\n1 2\n", {}),
        ("t.gr", "p edge 4 4\ne 1 2\ne 2 3\n", {}),
        ("t.gr", "p edge 4 1\ne 1 2\ne 2 3\n", {}),
        ("t.txt", "# Nodes: 4 Edges: 4\n1 2\n2 3\n", {}),
        ("t.edges", "% sym unweighted\n% 4 4 4\n1 2\n2 3\n", {}),
        ("t.edges", "4 4\n1 2\n2 3\n", {"header": True}),
        ("t.hgr", "3 3\n1 2\n2 3\n", {"format": "sets"}),
        ("t.txt", "A =\n\n  3×2 int8 matrix\n\n   0   1\n   1   1\n", {}),
    ],
)
def test_a_declared_count_is_held_to(read, name, content, options):
    with pytest.raises(tv.InputError, match="it declares .* but holds"):
        read(name, content, **options)


def test_the_advice_on_a_closing_zero_works_for_a_file_that_is_known_by_its_content(cli, tmp_path):
    (tmp_path / "z.txt").write_text("1 2 0\n2 3 4 0\n1 0\n")
    flags = cli("convert", "z.txt").err.partition("pass ")[2].partition(". ")[0].split()
    assert cli("convert", "z.txt", *flags).json["concepts"] == [[1, 1, 0, 0], [0, 1, 1, 1], [1, 0, 0, 0]]
