"""Matrices as programs and papers print them, sets in braces, and Matrix Market."""

import warnings
from itertools import product

import numpy as np
import pandas as pd
import pytest

import tlverify as tv

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [[0, 1, 2], [1, 1, 0]]
MARKET = "%%MatrixMarket matrix "


@pytest.mark.parametrize(
    "content",
    [
        "sage: M\n[0 1 2]\n[1 1 0]\n",
        "Matrix([\n[0, 1, 2],\n[1, 1, 0]])\n",
        "[0, 1, 2]\n[1, 1, 0]\n",
        "[(0, 1, 2), (1, 1, 0)]",
        "{(0, 1, 2), (1, 1, 0)}",
        "A = [0, 1, 2; 1, 1, 0];\n",
        "A = [0 1 2\n     1 1 0]\n",
        ">> A\n\nA =\n\n     0     1     2\n     1     1     0\n",
        "A =\n\n  2×3 int8 matrix\n\n   0   1   2\n   1   1   0\n",
        "{0; 1; 2}\n{1; 1; 0}\n",
        "Out[3]= {{0, 1, 2},\n {1, 1, 0}}",
        "> m\n     [,1] [,2] [,3]\n[1,]    0    1    2\n[2,]    1    1    0\n",
        r"0&1&2\\1&1&0",
        "$0$ & 1 & 2\n1 & 1 & 0\n",
        "\\[ A = \\begin{pmatrix}\n0 & 1 & 2 \\\\[2pt] % first\n1 & 1 & 0\n\\end{pmatrix}. \\]\n",
        "\\left(\\begin{array}{rrr}\n0 & 1 & 2 \\\\\n1 & 1 & 0\n\\end{array}\\right)\n",
    ],
)
def test_one_matrix_in_many_frames(read, content):
    bare_latex = "&" in content and "begin" not in content  # 0, 1, 2 could head the columns
    assert read("t.txt", content, header=False if bare_latex else None).rows == ROWS


@pytest.mark.parametrize(
    ("content", "points", "names"),
    [
        ("     a b c\n[1,] 0 1 2\n[2,] 1 1 0\n", ["a", "b", "c"], ["c0", "c1"]),
        ("  [,1] [,2] [,3]\nu    0    1    2\nv    1    1    0\n", ["x0", "x1", "x2"], ["u", "v"]),
        ("  a b c\nu 0 1 2\nv 1 1 0\n", ["a", "b", "c"], ["u", "v"]),
        ("  1 2 3\n1 0 1 2\n2 1 1 0\n", ["1", "2", "3"], ["1", "2"]),
        (str(pd.DataFrame(ROWS)), ["0", "1", "2"], ["0", "1"]),
        (
            "\\begin{tabular}{l|ccc}\n\\toprule\n & $x_1$ & $x_{2}$ & x\\_3 \\\\ \\midrule\n"
            "$h_1$ & 0 & 1 & 2 \\\\\n$h_2$ & 1 & 1 & 0 \\\\\n\\bottomrule\n\\end{tabular}\n",
            ["x_1", "x_2", "x_3"],
            ["h_1", "h_2"],
        ),
    ],
)
def test_margins_hold_names(read, content, points, names):
    C = read("t.txt", content)
    assert (C.points, C.concept_names, C.rows) == (points, names, ROWS)


@pytest.mark.parametrize("show", [str, repr])
@pytest.mark.parametrize("dtype", ["i8", "i1", "f8", "f4", "?", "U3"])
def test_what_numpy_prints(read, show, dtype):
    rng = np.random.default_rng(0)
    for shape in [(1, 3), (3, 1), (4, 2), (5, 60)]:  # the last is wrapped
        cells = rng.integers(-2, 3, shape).astype(dtype)
        rows = [list(row) for row in dict.fromkeys(map(tuple, cells.tolist()))]
        text = {"header": False, "names": False, "as_is": True} if dtype == "U3" else {}
        assert read("t.txt", show(cells), **text).rows == rows


@pytest.mark.parametrize("show", [str, repr, lambda cells: str(pd.DataFrame(cells))])
def test_an_elided_print_is_refused(read, show):
    with pytest.raises(tv.InputError, match="left out"):
        read("t.txt", show(np.eye(100, dtype=int)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("     [,1]\n[1,]    0\n[2,]    1\n     [,2]\n[1,]    1\n[2,]    1\n", "several blocks"),
        ("   a  b  \\\nu  0  1\nv  1  1\n\n   c  d\nu  0  1\nv  0  0\n", "several blocks"),
        ("A =\n\n Columns 1 and 2:\n\n 0 1\n 1 1\n\n Column 3:\n\n 0\n 1\n", "several blocks"),
        ('     [,1]\n[1,]    0\n [ reached getOption("max.print") -- omitted 3 rows ]\n', "left out"),
        ("A =\n\n   1.0e+03 *\n\n   1.5   2.5\n", "a sum or a factor"),
        ("[x + 1  0]\n[x + 2  0]\n", "a sum or a factor"),
        ("[[0 1]\n [1]]", "line 2 has 1 cells"),
        ("{{0, 0, 1}, {0, 1}}", "has 2 cells"),
        ("[[ 0. nan]\n [ 1.  1.]]", "line 1, column 2: 'nan' looks like a missing label"),
        ("[[0 --]\n [1 1]]", "'--' is not one plain value"),
        ("[0,,1; 1,1,0]", "'' is not one plain value"),
        ("0 & 0 \\\\\n\\vdots & 1 \\\\\n", "line 2: .* left out"),
        ("\\begin{pmatrix}0 & 0 \\\\ 1 & 1\\end{pmatrix}^T", "has 1 cells"),
        ("\\begin{pmatrix}0\\end{pmatrix}\n\\begin{pmatrix}1\\end{pmatrix}", "2 matrices"),
        ("{{1, 2}, {2, 3}}", "--from csv for rows of a table, or --from sets"),
        ("{0, 1}\n{1, 0}\n", "--from csv for rows of a table, or --from sets"),
        ("[(1, 2), (2, 3)]", "--from csv for rows of a table, or --from edges"),
        ("['01', '10']", "not valid JSON"),
    ],
)
def test_refuses(read, content, message):
    with pytest.raises(tv.InputError, match=message):
        read("t.txt", content)


def test_the_flag_settles_the_doubt(read):
    assert read("t.txt", "{{1, 2}, {2, 3}}", format="csv").rows == [[1, 2], [2, 3]]
    assert read("t.txt", "{{1, 2}, {2, 3}}", format="sets").rows == [[1, 1, 0], [0, 1, 1]]
    assert read("t.txt", "[(1, 2), (2, 3)]", format="edges").rows == [[1, 1, 0], [1, 1, 1], [0, 1, 1]]
    assert read("t.sets", "{1, 2}\n{2, 3}\n").rows == [[1, 1, 0], [0, 1, 1]]


@pytest.mark.parametrize(
    "content",
    [
        "{}\n{a}\n{a, b}\n",
        "{}, {a}, {a, b}",
        "{∅, {a},\n {a, b}}",
        r"$\{\emptyset, \{a\}, \{a, b\}\}$",
        "[set(), {'a'}, {'b', 'a'}]",
        "{frozenset(), frozenset({'a'}), frozenset({'b', 'a'})}",
    ],
)
def test_sets_in_braces(read, content):
    C = read("t.txt", content)
    assert (C.points, C.rows) == (["a", "b"], [[0, 0], [1, 0], [1, 1]])


@pytest.mark.parametrize(
    "whole", ["[[0 1]\n [1 1]]", "{{0, 0}, {1, 0}}", "[0 1; 1 1]", "0 & 0 \\\\\n1 & 0", "     [,1]\n[1,] 0\n[2,] 1"]
)
def test_damaged_prints_give_plain_labels_or_an_input_error(read, whole):
    warnings.simplefilter("ignore", UserWarning)
    outcomes = set()
    for at, lost, added in product(range(len(whole)), range(3), ["", *"[]{}();,\n "]):
        text = whole[:at] + added + whole[at + lost :]
        try:
            C = read("t.txt", text)
        except tv.InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert not set("[]{}&\\") & set("".join(map(str, C.points + C.labels))), text
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("content", "options", "rows"),
    [
        ("coordinate real general\n2 3 3\n1 2 1\n1 3 2.5\n2 1 0\n", {}, [[0, 1, 2.5], [0, 0, 0]]),
        ("coordinate pattern general\n2 3 2\n1 2\n2 3\n", {"transpose": True}, [[0, 0], [1, 0], [0, 1]]),
        ("array integer general\n2 3\n0\n1\n1\n1\n2\n0\n", {}, ROWS),
        ("array integer symmetric\n2 2\n1\n2\n3\n", {}, [[1, 2], [2, 3]]),
        ("array integer skew-symmetric\n2 2\n5\n", {}, [[0, -5], [5, 0]]),
        ("coordinate pattern symmetric\n2 2 1\n2 1\n", {}, [[1, 1]]),
        ("coordinate pattern symmetric\n2 2 1\n2 1\n", {"format": "csv"}, [[0, 1], [1, 0]]),
    ],
)
def test_matrix_market(read, content, options, rows):
    assert read("t.mtx", MARKET + content, **options).rows == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("coordinate integer general\n2 3 2\n1 1 1\n", "declares 2 entries"),
        ("coordinate integer general\n2 3 2\n1 1 1\n1 1 2\n", "line 4 .* a second value"),
        ("coordinate integer general\n2 3 1\n3 1 1\n", "line 3 should start with a row to 2"),
        ("coordinate complex general\n2 3 1\n1 1 1 1\n", "one real number"),
        ("coordinate integer general\n1000000 999999 1\n1 1 2\n", "limit"),
        ("array integer general\n2 2\n1\n", "ends before row 2"),
        ("array integer general\n1 1\n1\n1\n", "line 4 is past the end"),
    ],
)
def test_damaged_matrix_market(read, content, message):
    with pytest.raises(tv.InputError, match=message):
        read("t.mtx", MARKET + content)
