"""Files as people bring them give the right class or a refusal, under every ending, --from and advised flag."""

import re
import warnings
from itertools import combinations, product

import networkx as nx
import pytest
from advice import advised
from samples import ROOT

import tlverify as tv
from tlverify.formats.dispatch import ENDINGS
from tlverify.formats.options import FORMATS

INPUTS = ROOT / "tests/data/inputs"
SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
THREE = [[0, 0, 1], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
PETERSEN = [[int(u == v or nx.petersen_graph().has_edge(u, v)) for v in range(10)] for u in range(10)]
ARROWS = [[0, 0, 1, 1], [0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0]]
UNDIRECTED = [[1, 0, 1, 1], [0, 1, 1, 0], [1, 1, 1, 1]]
READ = {
    "set_of_sets.txt": [[0, 0], [1, 0], [0, 1], [1, 1]],
    "mathematica_export.txt": SQUARE,
    "mathematica_oneline.txt": THREE,
    "sage.txt": SQUARE,
    "numpy_print.txt": SQUARE,
    "r_print.txt": SQUARE,
    "latex.txt": SQUARE,
    "matlab_literal.txt": THREE,
    "rect.mtx": SQUARE,
    "dense.mtx": [[*row, 0, 0] for row in SQUARE],
    "k4.adjlist": [[1, 1, 1, 1]],
    "petersen.gml": PETERSEN,
    "petersen.g6": PETERSEN,
    "hexagon.xlsx": [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]],
    "cross_table.csv": [[1, 1], [0, 0], [1, 0], [0, 1]],
}
# None of these has a right reading.
KIN = {
    "dot": "graph G {\n  1 -- 2;\n  2 -- 3;\n}\n",
    "bare dot": "1 -- 2\n2 -- 3\n",
    "arrows": "a -> b\nb -> c\n",
    "pajek": '*Vertices 2\n1 "a"\n2 "b"\n*Edges\n1 2\n',
    "xml": "<rows>\n<row>0 1</row>\n<row>1 1</row>\n</rows>\n",
    "cnf": "p cnf 3 2\n1 2 0\n2 3 0\n",
    "dictionary": "{0: [1, 2], 1: [0], 2: [0]}\n",
    "yaml": "- [0, 1]\n- [1, 1]\n",
    "named sets": "A = {1, 2}\nB = {2, 3}\n",
    "unclosed sets": "{{1}, {2}, {1, 2}\n",
    "unclosed matrix": "[[0 0]\n [0 1]\n",
    "unclosed literal": "[0 0 1; 0 1 0\n",
    "transposed literal": "[0 0 1; 0 1 0]'\n",
    "three dimensions": "[[[0 0]\n  [0 1]]\n\n [[1 0]\n  [1 1]]]\n",
    "elided": "[[0 0 ... 0 1]\n [0 1 ... 1 1]\n ...\n [1 1 ... 0 0]]\n",
    "subdivided": "[0 0|1]\n[---+-]\n[1 1|0]\n",
    "latex commands": "\\alpha & 1 \\\\\n0 & \\beta\n",
    "unknown environment": "\\begin{cases}\n0 & 1 \\\\\n1 & 1\n\\end{cases}\n",
    "r blocks": "   a b\nh1 0 1\nh2 1 1\n   c d\nh1 0 0\nh2 1 0\n",
    "matlab blocks": "  Columns 1 through 2\n\n  0  1\n  1  1\n\n  Columns 3 through 4\n\n  0  0\n  1  0\n",
    "colours": "\x1b[32m%%MatrixMarket matrix coordinate pattern general\x1b[0m\n3 2 1\n1 2 1\n",
    "digraph6": "&DI?AO?\n",
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", READ)
def test_each_file_gives_its_class(name):
    assert tv.load(INPUTS / name).rows == READ[name]


def test_a_square_general_matrix_names_flags_that_give_its_two_classes(cli):
    refusal = cli("convert", INPUTS / "square_general.mtx")
    assert refusal.code == 2 and re.findall(r"--from (\w+)", refusal.err) == ["csv", "edges"]
    assert cli("convert", INPUTS / "square_general.mtx", "--from", "csv").json["concepts"] == ARROWS
    graph = cli("convert", INPUTS / "square_general.mtx", "--from", "edges")
    assert graph.json["concepts"][:3] == UNDIRECTED


@pytest.mark.parametrize("order", [(1, 2, 3), (2, 1, 3), (0, 1, 2, 3)])
def test_the_advised_pivot_makes_a_class_of_one_prediction_a_line(cli, tmp_path, order):
    import pandas

    rows = [[str(i or ""), *line.split(",")] for i, line in enumerate((INPUTS / "long.csv").read_text().split())]
    (tmp_path / "long.csv").write_text("".join(",".join(row[x] for x in order) + "\n" for row in rows))
    refusal = cli("dim", "long.csv")
    assert refusal.code == 2 and "one prediction a line" in refusal.err
    eval(refusal.err.partition("pivot it with ")[2], {"pandas": pandas, "FILE": "long.csv"})
    wide = tv.load("wide.csv")
    assert wide.points == ["a", "b"] and sorted(map(tuple, wide.rows)) == list(product(["cat", "dog"], repeat=2))


def test_arff_is_refused_by_name():
    with pytest.raises(tv.InputError, match="this is ARFF; save it as CSV"):
        tv.load(INPUTS / "toy.arff")


def test_a_blank_is_a_no_only_in_a_table_of_crosses(read):
    assert read("t.csv", ",a,b\nu,x,\nv,,✓\n").rows == [[1, 0], [0, 1]]
    assert read("t.csv", ",a,b\nu,X,\nv,,X\n", undefined="").rows == [["X", None], [None, "X"]]
    with pytest.raises(tv.InputError, match="the cell is empty"):
        read("t.csv", ",a,b\nu,1,\nv,,1\n")


def classes_reached(path, options, seen):
    """The class that these options give or, if they are refused, those that the advice leads to."""
    if options in seen:
        return
    seen.append(options)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            made = tv.load(path, **options)
    except tv.InputError as error:
        for more in advised(str(error).removeprefix(str(path))):
            yield from classes_reached(path, options | more, seen)
    else:
        yield options, made


def every_reading(folder, content):
    starts = [(ending, {}) for ending in (*ENDINGS, "")] + [(".txt", {"format": format}) for format in FORMATS]
    for ending, options in starts:
        (path := folder / f"file{ending}").write_bytes(content)
        yield from ((ending, *reached) for reached in classes_reached(path, options, []))


# The others are plain words, which any reader may be told to take.
WITH_SYNTAX = {name: [rows] for name, rows in READ.items() if name not in ("k4.adjlist", "cross_table.csv")}
WITH_SYNTAX |= {"square_general.mtx": [ARROWS, UNDIRECTED], "toy.arff": []}
WITH_SYNTAX |= {"stars.json": [[[0, 0], [0, 1], ["*", 0], ["*", 1]]]}


@pytest.mark.parametrize("name", sorted(WITH_SYNTAX.keys() - {"hexagon.xlsx"}))
def test_no_ending_and_no_advice_leads_to_another_class(tmp_path, name):
    readings = list(every_reading(tmp_path, (INPUTS / name).read_bytes()))
    assert bool(readings) == bool(WITH_SYNTAX[name])
    for ending, options, made in readings:
        assert made.rows in WITH_SYNTAX[name], (ending, options)


@pytest.mark.parametrize("name", KIN)
def test_syntax_never_becomes_a_class(tmp_path, name):
    found = [(*how, made.points, made.rows) for *how, made in every_reading(tmp_path, KIN[name].encode())]
    assert found == []


@pytest.mark.parametrize(
    ("name", "content", "rows"),
    [
        ("t.csv", 'a,b\n0,"(0, 1]"\n0,"[1, 2"\n', [[0, "(0, 1]"], [0, "[1, 2"]]),
        ("t.csv", "a,b\n0,:)\n0,:(\n0,R&D\n1,:)\n", [[0, ":)"], [0, ":("], [0, "R&D"], [1, ":)"]]),
        ("t.csv", "[1],[2]\n[1],[1]\n[2],[2]\n", [[[1], [2]], [[1], [1]], [[2], [2]]]),
        ("t.csv", "a,b\n0,{1}\n0,{}\n", [[0, "{1}"], [0, "{}"]]),
        ("t.txt", "a b c\n< 0 0\n= 1 1\n= 1 0\n", [["<", 0, 0], ["=", 1, 1], ["=", 1, 0]]),
        ("t.sets", '"&" a\nf(x) a\n', [[1, 1, 0], [0, 1, 1]]),
        ("t.edges", "graph theory {}\n", [[1, 1]]),
        ("t.sets", "1 2\n∅\n", [[1, 1], [0, 0]]),
        ("t.edges", "a[0] a[1]\na[1] a[2]\n", [[1, 1, 0], [1, 1, 1], [0, 1, 1]]),
    ],
)
def test_punctuation_that_is_meant_stays(read, name, content, rows):
    assert read(name, content).rows == rows


def test_a_folder_of_them_is_swept():
    found = {result.source.removeprefix(f"{INPUTS}/"): result for result in tv.sweep(INPUTS, "N")}
    for name, rows in READ.items():
        pairs = combinations(zip(*rows), 2)
        shattered = name != "hexagon.xlsx" and any(len(set(zip(*pair))) == 4 for pair in pairs)
        assert found[name].certified and found[name].values == {"N": 2 if shattered else int(len(rows) > 1)}, name


@pytest.mark.parametrize("command", ["dim", "decide", "check", "convert", "cover", "report", "estimate rademacher"])
def test_reader_flags_have_their_own_heading_in_help(cli, command):
    own, heading, reading = cli(*command.split(), "--help").out.partition("Reading an instance:\n")
    assert heading and "--help" in own and "--skip-lines" not in own
    assert "--from FORMAT" in reading and "--undefined MARK" in reading and "--help" not in reading


@pytest.mark.parametrize("separator", [" ", "\t", ","])
@pytest.mark.parametrize("ending", ["", "\n", "\n\n", "\n# the end\n"])
def test_a_long_edge_list_is_read_as_a_short_one_is(tmp_path, separator, ending):
    graph = nx.gnm_random_graph(200, 12_000, seed=1)
    lines = ["# Nodes: 200 Edges: 12000", "", *(f"{u}{separator}{v}" for u, v in graph.edges)]
    path = tmp_path / "graph.edges"
    path.write_text("\n".join(lines) + ending)
    assert tv.load(path).rows == [[int(u == v or graph.has_edge(u, v)) for v in range(200)] for u in range(200)]
    for last, problem in (([], "cut short"), (["7"], "line 12002 has 1 entries")):
        path.write_text("\n".join([*lines[:-1], *last]) + ending)
        with pytest.raises(tv.InputError, match=problem):
            tv.load(path)
