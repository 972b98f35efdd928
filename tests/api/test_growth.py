"""A family at a range of sizes, and the table and the plot of its dimensions."""

import io
import json
import sys

import pytest
from matplotlib.figure import Figure

import tlverify as tv
from tlverify.figures import plots
from tlverify.figures.plots import plot_growth, size_axis
from tlverify.proving import sweeps
from tlverify.render.tables import dimensions_table

OWN = """\
def steps(k):
    print("making", k)
    return [[int(x < t) for x in range(k)] for t in range(k + 1)]

def lazy(k):
    yield [1 // (k - 3)]

def Named(k, label):
    return {"name": "mine", "concepts": [[label] * k]}

def gaps(k):
    return [[None] * k, [1] * k]

def ragged(k):
    return [[0], [0, 1]]

def nothing(k):
    pass

number = 3
"""


def steps(k):
    """Thresholds on k points: VC is 1, and L is log2(k + 1), rounded down."""
    return [[int(x < t) for x in range(k)] for t in range(k + 1)]


@pytest.fixture
def own(tmp_path):
    (tmp_path / "My-own.py").write_text(OWN)


@pytest.fixture
def figures(monkeypatch):
    """The figures that were saved."""
    saved, save = [], Figure.savefig
    monkeypatch.setattr(Figure, "savefig", lambda self, *a, **k: (saved.append(self), save(self, *a, **k)))
    return saved


def legend(figure):
    return [text.get_text() for text in figure.legends[0].get_texts()]


def markers(figure):
    """Each as its size, its value, and whether it is filled."""
    lone = (line for line in figure.axes[0].lines if len(line.get_xdata()) == 1 and line.get_linestyle() == "None")
    return sorted((round(m.get_xdata()[0]), m.get_ydata()[0], m.get_markerfacecolor() != "white") for m in lone)


def piped(cli, monkeypatch, first, second):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(cli(*first.split()).out.encode()))))
    return cli(*second.split())


def test_a_range_gives_a_line_for_each_size(cli):
    lines = cli("family", "uniform", "8", "3..5", "2", "1").out.splitlines()
    assert lines == [cli("family", "uniform", 8, n, 2, 1).out.strip() for n in (3, 4, 5)]
    assert [len(json.loads(line)["concepts"]) for line in cli("family", "cube(1..3)").out.splitlines()] == [2, 4, 8]


def test_a_users_function(cli, own):
    code, out, err = cli("family", "My-own.py:steps", "2..3")
    assert (code, err) == (0, "making 2\nmaking 3\n")
    assert list(map(json.loads, out.splitlines())) == [{"name": f"steps({k})", "concepts": steps(k)} for k in (2, 3)]
    assert cli("family", "My-own.py:Named", 2, 7).json == {"name": "mine", "concepts": [[7, 7]]}
    partial = {"name": "gaps(1)", "undefined": None, "concepts": [[None], [1]]}
    assert cli("family", "My-own.py:gaps", 1, "--undefined", "null").json == partial


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("My-own.py:lazy 2..4", "My-own.py, line 6: ZeroDivisionError: integer division or modulo by zero, in lazy(3)"),
        ("My-own.py:ragged 2", "in what ragged(2) returned: row 2"),
        ("My-own.py:nothing 2", "nothing(2) returned nothing"),
        ("My-own.py:step 2", "did you mean 'steps'?"),
        ("My-own.py:number 2", "is not a function"),
        ("My-own.py:steps 2-4", "a range such as 2..6, not '2-4'"),
        ("My-own.py 2", "say which function"),
        ("absent.py:f 2", "cannot read absent.py"),
        ("cube 4..2", "write 2..4"),
        ("cube 2..", "give both ends"),
        ("cube 1..2 2..3", "both ranges"),
    ],
)
def test_a_mistake_is_named_and_no_file_is_left(cli, own, tmp_path, arguments, message):
    code, _, err = cli("family", *arguments.split(), "-o", "out.jsonl")
    assert code == 2 and message in err and not list(tmp_path.glob("*out*"))


@pytest.mark.slow
@pytest.mark.parametrize(("low", "high", "jobs"), [(2, 8, 1), (2, 8, 2), (3, 3, 1)])
def test_the_pipeline_gives_a_table_and_a_figure(cli, own, monkeypatch, figures, tmp_path, low, high, jobs):
    dim = f"dim - -d VC,N,L --table latex --plot growth.pdf --jobs {jobs}"
    code, out, _ = piped(cli, monkeypatch, f"family My-own.py:steps {low}..{high}", dim)
    L = {k: (k + 1).bit_length() - 1 for k in range(low, high + 1)}
    rows = [line.removesuffix(r" \\").replace(" ", "").split("&") for line in out.splitlines()[4:-2]]
    assert code == 0 and rows == [[f"steps({k})", *map(str, (k + 1, k, 2, 1, 1, L[k]))] for k in L]
    assert (tmp_path / "growth.pdf").read_bytes().startswith(b"%PDF")
    assert legend(figures[0]) == ["VC = N", "L"] and figures[0].axes[0].get_xlabel() == "k in steps(k)"
    assert markers(figures[0]) == sorted((k, value, True) for k in L for value in (1, L[k]))


def test_a_range_may_start_with_a_very_long_line(cli, monkeypatch):
    monkeypatch.setattr(sweeps, "LOOK_AHEAD", 20)
    out = piped(cli, monkeypatch, "family cube 2..3", "dim - -d VC --jobs 1").out
    assert out == "-:1: 4 x 2: VC=2 (certified)\n-:2: 8 x 3: VC=3 (certified)\n"


def test_a_plot_that_cannot_be_made_is_refused_before_any_reading(cli, monkeypatch):
    assert "end its name in .pdf" in cli("dim", "absent.json", "--plot", "a.bmp").err
    assert cli("dim", "absent.json", "--plot", "absent/a.png").code == 74
    monkeypatch.setattr(plots, "find_spec", lambda _: None)
    assert "needs matplotlib" in cli("dim", "absent.json", "--plot", "a.png").err


def test_a_bad_instance_is_left_out_of_the_plot(cli, figures, tmp_path):
    (tmp_path / "some.jsonl").write_text(f"{steps(3)}\n[[0], []]\n{steps(1)}\n")
    assert cli("dim", "some.jsonl", "-d", "L", "--plot", "a.svg", "--jobs", 1).code == 2
    assert markers(figures[0]) == [(1, 1, True), (3, 2, True)] and figures[0].axes[0].get_xlabel() == "points"
    (tmp_path / "none.jsonl").write_text("[[0], []]\n")
    assert "b.svg is not drawn" in cli("dim", "none.jsonl", "--plot", "b.svg").err and len(figures) == 1


def record(name, **bounds):
    keys = ("lower", "upper", "certified", "lower_certified", "upper_certified")
    results = {key: dict(zip(keys, (*known, True, True))) for key, known in bounds.items()}
    return {"class": {"name": name, "concepts": 2, "points": 2, "labels": 2}, "dimensions": results}


def test_only_a_certified_value_is_filled(figures, tmp_path):
    records = [
        record(f"f({k})", **{"L@2": known, "_MINE": known})
        for k, known in enumerate([(1, 1, True), (2, 2, False), (3, 5, False)])
    ]
    plot_growth(tmp_path / "a.png", records)
    assert legend(figures[0]) == ["L@2", "_MINE", "hollow: not certified", "bar: open, within these bounds"]
    assert markers(figures[0]) == sorted([(0, 1, True), (1, 2, False), (2, 3, False)] * 2)
    bars = [line.get_xdata()[0] for line in figures[0].axes[0].lines if list(line.get_ydata()) == [3, 5]]
    assert len(set(bars)) == 2


def test_a_table_takes_any_name_of_a_dimension():
    table = dimensions_table([record("a", MINE=(1, 1, True)), record("b", L=(2, 2, True))], "markdown")
    assert table.splitlines()[0].replace(" ", "").endswith("|labels|L|MINE|")


@pytest.mark.parametrize(
    ("names", "points", "axis"),
    [
        (["u2(8,5)", "u2(9,5)"], [5, 5], ("k in u2(k,5)", [8, 9])),
        (["f2(7)"], [5], ("k in f2(k)", [7])),
        (["eps 0.5", "eps 0.25"], [5, 5], ("k in eps k", [0.5, 0.25])),
        (["torus54"], [5], ("points", [5])),
        (["u(8,5)"], [4], ("points", [4])),
        (["f(2)", "g(3)"], [4, 5], ("points", [4, 5])),
        (["f(2,2)", "f(3,3)"], [4, 5], ("points", [4, 5])),
        ([None, None], [4, 5], ("points", [4, 5])),
        (["f(2)", "f(2)"], [4, 4], None),
    ],
)
def test_what_counts_as_the_size(names, points, axis):
    assert size_axis([{"name": name, "points": n, "concepts": 9} for name, n in zip(names, points)]) == axis


def test_growth_of_a_function(figures, tmp_path):
    growth = tv.growth(steps, range(1, 8), "VC,L", jobs=2)
    assert growth.values == {"VC": [1] * 7, "L": [1, 1, 2, 2, 2, 2, 3]} and growth.certified
    assert "steps(7) &        8 &      7 &      2 &   1 &   3" in growth.table("latex")
    assert "steps(7)</th>" in growth._repr_html_() and growth.to_dict()["results"][6]["size"] == 7
    assert tv.growth("cube", [3, 1], "VC").values == {"VC": [3, 1]}


def test_growth_keeps_the_size_whatever_the_classes_are_called(figures, tmp_path):
    growth = tv.growth(lambda k: tv.families.thresholds(2**k - 1), [1, 2, 3], "L")
    growth.plot(tmp_path / "a.png")
    assert markers(figures[0]) == [(k, k, True) for k in (1, 2, 3)]
    assert growth.table().splitlines()[-1].replace(" ", "") == "|thresholds(7)|3|8|7|2|3|"


def test_growth_reads_each_class_once_with_the_options():
    assert tv.growth(lambda k: [[0] * k], [3], "VC", transpose=True).results[0].summary["points"] == 1


def test_an_interrupted_growth_keeps_the_finished_sizes():
    def family(k):
        if k == 3:
            raise KeyboardInterrupt
        return steps(k)

    with pytest.raises(tv.Interrupted) as caught:
        tv.growth(family, range(1, 5), "L")
    assert caught.value.partial.sizes == [1, 2] and caught.value.partial.values == {"L": [1, 1]}


@pytest.mark.parametrize(
    ("family", "sizes", "message"),
    [
        ("cub", [1], "did you mean 'cube'"),
        ([[0]], [1], "a function"),
        (steps, 5, "whole numbers"),
        (steps, [], "no sizes"),
    ],
)
def test_growth_refuses_bad_arguments(family, sizes, message):
    with pytest.raises(tv.InputError, match=message):
        tv.growth(family, sizes)
