"""Classes with undefined cells: reading them, writing them, and the calls that refuse them."""

import io
import json
import pickle
from random import Random

import numpy as np
import openpyxl
import pandas as pd
import pytest
from samples import MORE_VALUES

import tlverify as tv
from tlverify.proving.sweeps import entries_of

pytestmark = pytest.mark.filterwarnings("error")

ROWS = [[0, None, 1], [None, 1, None], [1, 0, None], [1, 1, 0]]


def marked(mark, rows=ROWS):
    return [[mark if label is None else label for label in row] for row in rows]


def cells(C):
    """The rows with None in each undefined cell, by the saved instance's own key."""
    data = C.to_dict()
    return [[None if "undefined" in data and y == data["undefined"] else y for y in row] for row in data["concepts"]]


def text_of(mark, delimiter=",", rows=ROWS):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in marked(mark, rows))


def named(mark, rows=ROWS):
    header = ",".join(["", *"abcdef"[: len(rows[0])]])
    return header + "\n" + text_of(mark, rows=[[f"h{i}", *row] for i, row in enumerate(rows)])


@pytest.mark.parametrize("entry", [e for e in MORE_VALUES if "undefined" in e], ids=lambda entry: entry["name"])
def test_the_reference_classes_load_as_they_stand(entry):
    instance = {key: value for key, value in entry.items() if key != "dimensions"}
    assert tv.load(instance).is_partial and tv.load(instance).to_dict() == instance


@pytest.mark.parametrize(
    "mark", [None, "*", "?", "NA", "null", "-", "=x", "a,b", "7", -1, 0.5, True, [2, "a"]], ids=repr
)
def test_any_mark_is_read_saved_and_read_again(mark, tmp_path):
    C = tv.ConceptClass(marked(mark), undefined=mark)
    assert C.is_partial and C.is_binary and C.rows == marked(mark) and sorted(C.labels) == [0, 1]
    assert C.to_dict() == {"undefined": mark, "concepts": marked(mark)} and np.array(C).tolist() == marked(mark)
    for name in ("c.json", "c.csv", "c.csv.gz"):
        C.save(tmp_path / name)
        assert tv.load(tmp_path / name) == tv.ConceptClass(ROWS, undefined=None)
    assert pickle.loads(pickle.dumps(C)).to_dict() == C.to_dict()


def test_equality_ignores_the_mark_and_tells_a_gap_from_a_label():
    one, other = tv.ConceptClass(ROWS, undefined=None), tv.ConceptClass(marked("*")[::-1], undefined="*")
    assert one == other and hash(one) == hash(other)
    assert one != tv.ConceptClass(marked("*")) and one != tv.ConceptClass(marked(0))


@pytest.mark.parametrize("mark", ["*", "?", "NA", "", "null", "NaN", "-", ".", "-1", "undef", "⊥", "#N/A", "inf"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_table_with_any_mark(read, mark, delimiter):
    assert cells(read("t.csv", named(mark).replace(",", delimiter), undefined=mark)) == ROWS
    assert cells(read("t.csv", text_of(mark, delimiter), undefined=mark, header=False, names=False)) == ROWS
    turned = [list(column) for column in zip(*ROWS)]
    assert cells(read("t.csv", named(mark, turned), undefined=mark, transpose=True)) == ROWS


@pytest.mark.slow
@pytest.mark.parametrize("mark", ["", "*", "NA"])
def test_a_random_table_is_read_rightly_or_a_flag_is_asked_for(read, mark):
    random, tables = Random(1), 0
    while tables < 400:
        width, labels = random.randint(2, 4), random.choice([[0, 1], [0, 1, 2], ["cat", "dog"]])
        rows = [[random.choice([*labels, None]) for _ in range(width)] for _ in range(random.randint(3, 6))]
        if any(set(line) == {None} for line in [*rows, *zip(*rows)]) or len(set(zip(*rows))) < width:
            continue
        tables += 1
        assert cells(read("t.csv", named(mark, rows), undefined=mark)) == rows
        assert cells(read("t.csv", text_of(mark, rows=rows), undefined=mark, header=False, names=False)) == rows
        try:
            assert cells(read("t.csv", text_of(mark, rows=rows), undefined=mark)) == rows
        except tv.InputError as error:
            assert "--no-" in str(error) or "--header" in str(error)


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("t.json", json.dumps(ROWS), {"undefined": "null"}),
        ("t.json", json.dumps(ROWS), {"undefined": None}),
        ("t.json", json.dumps(marked(-1)), {"undefined": "-1"}),
        ("t.json", json.dumps({"Undefined": "u", "concepts": dict(zip("abcd", marked("u")))}), {}),
        ("t.json", json.dumps({"undefined": -1, "concepts": marked(-1.0)}), {"undefined": "-1"}),
        ("t.json", json.dumps({"undefined": None, "concepts": [dict(zip("abc", row)) for row in ROWS]}), {}),
        ("t.json", '["0*1", "*1*", "10*", "110"]', {"undefined": "*"}),
        ("t.json", '{"undefined": "?", "concepts": ["0?1", "?1?", "10?", "110"]}', {}),
        ("t.txt", text_of("?", ""), {"undefined": "?", "delimiter": "none"}),
        ("t.txt", text_of("*", " "), {"undefined": "*", "format": "csv"}),
        ("t.txt", str(ROWS), {"undefined": None}),
        ("t.txt", str(np.array(ROWS, float)), {"undefined": "nan"}),
        ("t.txt", str(np.ma.masked_equal(marked(9), 9)), {"undefined": "--"}),
        ("t.txt", str(pd.DataFrame(ROWS, list("wxyz"), list("abc"))), {"undefined": "NaN"}),
        ("t.txt", "[0 * 1; * 1 *; 1.0 0.0 *; 1 1 0]", {"undefined": "*"}),
        ("t.tex", "\\begin{pmatrix}" + text_of("\\star", " & ").replace("\n", "\\\\\n") + "\\end{pmatrix}",
         {"undefined": "\\star"}),
        ("t.csv", named("").replace("\n", ",,\n"), {"undefined": ""}),
        ("t.csv", "My class,,,\n" + named(""), {"undefined": ""}),
        ("t.csv", named("").replace("h1,,", "h1,NA,"), {"undefined": None}),
        ("t.csv", named("-1,0").replace(",", ";").replace("-1;0", "-1,0"), {"undefined": -1}),
        ("t.csv", "# undefined: ?,,,\n" + named("?"), {"undefined": "?"}),
        ("t.csv", ",a,b,c\nw,,?,X\nx,?,X,?\ny,X,,?\nz,X,X,\n", {"undefined": "?"}),
        ("t.cxt", "B\n\n4\n3\n\nw\nx\ny\nz\na\nb\nc\n.?X\n?X?\nX.?\nXX.\n", {"undefined": "?"}),
    ],
)  # fmt: skip
def test_each_format(read, name, content, options):
    assert cells(read(name, content, **options)) == ROWS


def test_a_gap_does_not_hide_the_decimal_mark(read):
    assert cells(read("t.csv", ";a\nu;1,500\nv;NA\nw;1,5\n", undefined="NA")) == [[1.5], [None], [1.5]]


def test_an_empty_corner_above_labels_is_not_taken_for_a_header(read):
    with pytest.raises(tv.InputError, match="Pass --header or --no-header"):
        read("t.csv", ",0,1\n1,0,1\n0,1,1\n", undefined="")


@pytest.mark.parametrize("mark", [None, float("nan"), "nan", "null", "NA", pd.NA], ids=repr)
def test_gaps_in_arrays_and_frames(read, mark):
    saved = io.BytesIO()
    np.save(saved, np.array(ROWS, float))
    assert cells(read("t.npy", saved.getvalue(), undefined=mark)) == ROWS
    for source in (
        np.array(ROWS),
        np.ma.masked_equal(marked(9), 9),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, dtype="Int64"),
    ):
        assert cells(tv.load(source, undefined=mark)) == ROWS


def test_a_gap_costs_a_frame_no_digit():
    frame = pd.DataFrame({"a": pd.array([2**60, None, 2**60 + 1], "Int64")})
    assert tv.ConceptClass(frame, undefined=None).rows == [[2**60], [None], [2**60 + 1]]


@pytest.mark.parametrize(
    ("cell", "mark"), [(None, ""), ("*", "*"), ("-", "-"), ("NA", "NA"), ("#N/A", "#N/A"), (-1, "-1")]
)
def test_a_workbook(tmp_path, cell, mark):
    book = openpyxl.Workbook()
    for row in [list("abc"), *marked(cell)]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    assert cells(tv.load(tmp_path / "t.xlsx", undefined=mark)) == ROWS


def test_rules_and_functions():
    rule = tv.ConceptClass.from_rule(lambda c, x: ROWS[c][x], range(4), range(3), undefined=None)
    functions = tv.ConceptClass.from_functions([row.__getitem__ for row in marked("*")], range(3), undefined="*")
    assert cells(rule) == cells(functions) == ROWS


def test_a_mark_in_no_cell_gives_a_total_class():
    for C in (tv.ConceptClass([[0], [1]], undefined=None), tv.load({"undefined": "*", "concepts": [[0], [1]]})):
        assert not C.is_partial and C.to_dict() == {"concepts": [[0], [1]]} and tv.cover(C, 0).value == 2


def test_a_mark_that_just_misses_is_refused():
    with pytest.raises(tv.InputError, match="no cell holds the mark '-1'; make it -1"):
        tv.load({"undefined": "-1", "concepts": marked(-1)})


def test_a_label_that_is_spelt_like_the_mark_stays_a_label(read, tmp_path):
    C = read("t.csv", ",a\nu,NA\nv,'NA\n", undefined="NA")
    C.save(tmp_path / "again.csv")
    assert C.rows == tv.load(tmp_path / "again.csv").rows == [[None], ["NA"]]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("t.json", json.dumps({"undefined": None, "concepts": ROWS}), {"undefined": "*"}, r"with null, not with '\*'"),
        ("t.json", '{"undefined": "*", "concepts": [[0]]}', {"undefined": "null"}, r"with '\*', not with 'null'"),
        ("t.csv", "# undefined: *\n" + named("*"), {"undefined": "?"}, r"with '\*', not with '\?'"),
        ("t.json", json.dumps({"undefined": "*", "concepts": ROWS}), {}, r"row 2, column 1: .* only '\*' marks"),
        ("t.json", '{"undefined": {}, "concepts": [[0]]}', {}, "the mark of undefined cells: {} is not a label"),
        ("t.json", '{"undefined": 0, "sets": [[0]]}', {}, "sets have no undefined cells"),
        ("t.sets", "1 2\n2\n", {"undefined": "0"}, "point '1' has the label 0"),
        ("t.txt", text_of("?", ""), {"undefined": "?", "format": "csv"}, "--delimiter none"),
        ("t.csv", "model,image,prediction\nm,a,1\nm,b,0\nn,a,1\n", {}, "pivot .* --undefined ''"),
    ],
)
def test_refusals_name_the_cause(read, name, content, options, message):
    with pytest.raises(tv.InputError, match=message):
        read(name, content, **options)


@pytest.mark.parametrize(
    ("name", "content", "flag"),
    [("t.csv", named(""), "''"), ("t.csv", named("NA"), "NA"), ("t.csv", named("?"), "'?'"),
     ("t.json", json.dumps(ROWS), "null")],
)  # fmt: skip
def test_the_flag_that_an_error_advises_works(cli, tmp_path, name, content, flag):
    (tmp_path / name).write_text(content)
    assert f"pass --undefined {flag} " in cli("convert", name).err
    assert cells(tv.load(cli("convert", name, "--undefined", flag.strip("'")).json)) == ROWS


def test_convert_writes_a_table_that_states_its_mark(cli, tmp_path):
    (tmp_path / "c.json").write_text('["0*", "11"]')
    assert cli("convert", "c.json", "--undefined", "*", "--to", "csv").out == "# undefined: *\n,x0,x1\nc0,0,*\nc1,1,1\n"
    assert cli("convert", "c.json", "--undefined", "*", "-o", "c.csv").code == 0
    assert "2 concepts, 2 points, 2 labels, 1 undefined cell;" in cli("convert", "c.csv").err


def test_each_instance_of_a_sweep_is_read_with_the_flag_or_its_own_key(tmp_path):
    instances = [marked("*"), {"undefined": "*", "concepts": marked("*")}, {"undefined": None, "concepts": ROWS}]
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, instances)))
    plain, keyed, other = entries_of([tmp_path], {})
    assert (
        cells(plain.load({"undefined": "*"})) == cells(keyed.load({"undefined": "*"})) == cells(other.load({})) == ROWS
    )
    results = sorted(tv.sweep(tmp_path, "VC", undefined="*", jobs=2), key=lambda result: result.index)
    assert results[2].status == "bad input" and "leave out --undefined" in results[2].error


def test_the_class_of_a_certificate():
    instance = {"undefined": "*", "concepts": marked("*")}
    certificate = tv.dimension([[0], [1]], "VC").certificate | {"class": instance}
    assert tv.load(certificate).to_dict() == tv.load(certificate, undefined="*").to_dict() == instance
    with pytest.raises(tv.InputError, match="leave out --undefined"):
        tv.load(certificate, undefined="?")


def test_a_large_class_is_written_with_its_mark():
    rows = [[x, "*" if x % 3 else 0] for x in range(40)]
    saved = tv.ConceptClass(rows, undefined="*")._for_certificate(only_to_save=True)
    assert json.loads(saved["concepts"].text) == rows and saved["undefined"] == "*"


def test_shuffling_keeps_the_undefined_cells():
    mixed = cells(tv.families.shuffled(tv.ConceptClass(marked(-1), undefined=-1), 3))
    assert sorted(row.count(None) for row in mixed) == [0, 1, 1, 2]


def test_a_notebook_tells_an_undefined_cell_from_a_star():
    html = tv.ConceptClass([[-1], ["*"]], undefined=-1)._repr_html_()
    assert "<td>*</td>" in html and "<td>&quot;*&quot;</td>" in html.replace('"*"', "&quot;*&quot;")
    assert "1 undefined cell" in html and "* marks an undefined cell" in html and "-1" not in html


@pytest.mark.parametrize(
    ("command", "subject"),
    [
        ("mistakes @", "mistakes"), ("mistakes @ --sequence x0", "mistakes"), ("play @", "play"),
        ("cover @ --eps 0.5", "cover"), ("pack @ --eps 0.5", "pack"), ("pack @ --eps 0.1,0.5", "pack"),
        ("compress @ --scheme smoothed", "compress --scheme"), ("estimate rademacher @", "Rademacher"),
        ("estimate cover @ --eps 0.1 --sample-size 3", "empirical cover"), ("transform loss @", "loss"),
        ("transform dual @", "dual"), ("transform disagreement @", "disagreement"),
        ("transform product @ @", "product"),
        ("transform restrict @ --points x0", "restrict"), ("encode @ cover<=2 --eps 0.5", "cover"),
        ("encode @ pack --eps 0.5 --format lp", "pack"), ("encode @ compress<=1", "compress"),
        ("compress @", "compress"),
    ],
)  # fmt: skip
def test_what_needs_every_label_refuses_by_name(cli, tmp_path, command, subject):
    tv.ConceptClass(ROWS, undefined=None).save(tmp_path / "c.json")
    code, out, err = cli(*command.replace("@", "c.json").split())
    assert (
        (code, out) == (2, "") and subject in err.partition(" is defined only where ")[0] and "undefined cells" in err
    )
