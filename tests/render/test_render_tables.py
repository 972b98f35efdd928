"""Tables for papers, and plots."""

import subprocess
import sys
from fractions import Fraction

import pytest
from samples import ROOT

import tlverify as tv
from tlverify.figures import escapes, plots
from tlverify.render.tables import dimensions_table, format_table


def cells(table):
    lines = table.splitlines()
    return [[cell.strip() for cell in line[2:-2].split(" | ")] for line in [lines[0], *lines[2:]]]


def bounds(lower, upper, checked=True):
    certified = checked and lower == upper
    return {"lower": lower, "upper": upper, "certified": certified, "lower_certified": True, "upper_certified": checked}


def test_both_styles():
    rows = [["name", "n"], ["a_b", "10"]]
    assert format_table(rows, "markdown") == "| name |   n |\n| ---- | --: |\n| a\\_b |  10 |"
    assert format_table(rows, "latex").splitlines() == [
        r"\begin{tabular}{lr}", r"\hline", r"name &   n \\", r"\hline", r"a\_b &  10 \\", r"\hline", r"\end{tabular}",
    ]  # fmt: skip
    with pytest.raises(tv.InputError, match="did you mean 'latex'"):
        format_table(rows, "latx")


def test_only_a_certified_value_is_a_bare_number():
    size = {"concepts": 4, "points": 3, "labels": 2}
    records = [
        {"class": {"name": "a", **size}, "dimensions": {"D": bounds(1, 1), "L": bounds(2, 2, False)}},
        {
            "source": "b.csv",
            "class": {"name": None, **size},
            "dimensions": {"VC": bounds(1, 2), "L": bounds(1, 2, False)},
        },
        {"source": "c.csv", "error": "row 2 is short"},
    ]
    assert cells(dimensions_table(records, "markdown")) == [
        ["class", "concepts", "points", "labels", "VC", "D", "L", "error"],
        ["a", "4", "3", "2", "n/a", "1", "2 (not certified)", ""],
        ["b.csv", "4", "3", "2", "1..2 (open)", "n/a", "1..2 (open, not certified)", ""],
        ["c.csv", "", "", "", "", "", "", "row 2 is short"],
    ]


def test_dim_prints_a_table(cli):
    outcome = cli("dim", ROOT / "instances/hexagon.json", "-d", "N,DS", "--table", "markdown")
    assert cells(outcome.out)[1] == ["hexagon", "6", "2", "6", "1", "2"]


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("a|b\nc", r"a\|b\\nc"),
        ("<img src=x>&lt;", "&lt;img src=x>&amp;lt;"),
        ("![a](b) *c* `d` $e$", r"!\[a\](b) \*c\* \`d\` \$e\$"),
        ("\x1b[2J", r"\\x1b\[2J"),
    ],
)
def test_markdown_stays_text(text, escaped):
    assert escapes.markdown(text) == escaped


@pytest.mark.parametrize(
    ("text", "escaped"),
    [("50% & #1", r"50\% \& \#1"), ("e\u0301", r"\'{e}"), ("a--b", "a-{}-b"), ("中", r"\ensuremath{\backslash}u4e2d")],
)
def test_latex_stays_text(text, escaped):
    assert escapes.latex(text) == escaped


SERIES = {"_mine $x^$": ([1, 2, 3], [Fraction(1, 2), 1, None]), "upper bound": ([1, 2, 3], [2, 0, 40])}


@pytest.mark.parametrize(("ending", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")])
def test_a_plot_has_the_format_of_its_ending_and_the_same_bytes_each_time(tmp_path, ending, start):
    for name in "ab":
        plots.line_plot(tmp_path / f"{name}.{ending}", SERIES, "T", "中\0", r"$\nonsense$", log_y=ending == "pdf")
    written = (tmp_path / f"a.{ending}").read_bytes()
    assert written.startswith(start) and written == (tmp_path / f"b.{ending}").read_bytes()


def test_a_plot_shows_every_label_and_dashes_only_bounds(tmp_path):
    for series in (SERIES, {"mine": SERIES["upper bound"]}):
        plots.line_plot(tmp_path / "a.svg", series, "T", "mistakes", "title")
        written = (tmp_path / "a.svg").read_text()
        assert all(f"<!-- {label} -->" in written for label in series)
        assert ("stroke-dasharray" in written) == ("upper bound" in series)


def test_plotting_is_refused_before_the_work(monkeypatch):
    with pytest.raises(tv.InputError, match=r"\.pdf, \.png or \.svg"):
        plots.require_plotting("plot.bmp")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(tv.InputError, match=r"extra \[plot\]"):
        plots.require_plotting("plot.png")


def test_tables_and_plots_import_nothing_heavy():
    program = "import sys, tlverify.render.tables, tlverify.figures.plots; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"matplotlib", "numpy", "tlverify.render.pictures"} & set(loaded)
