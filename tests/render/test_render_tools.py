"""Hands the TikZ, LaTeX and DOT to the programs that read them."""

import re
import string
import subprocess
from xml.etree import ElementTree

import pytest
from outside_tools import tool
from sample_witnesses import HOSTILE, bisected_thresholds, hostile, large, shattered

import tlverify as tv
from tlverify.figures import escapes
from tlverify.figures.scene import SMALL_SIZE, TEXT_SIZE, text_width
from tlverify.render.tables import format_table

EVERY_CHARACTER = "".join(map(chr, [*range(0x500), *range(0x1E00, 0x2300), 0xFFFE, 0x1F600]))


def pdflatex(folder, body, preamble=r"\usepackage{tikz}"):
    """The log. Without `body`, main.tex is there already."""
    if body is not None:
        source = rf"\documentclass{{article}}{preamble}\begin{{document}}" + f"\n{body}\n" + r"\end{document}"
        (folder / "main.tex").write_text(source, "ascii")
    command = [tool("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "main.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stdout[-1500:]
    log = (folder / "main.log").read_text("latin-1")
    assert "Missing character" not in log
    return log


def test_a_tex_file_compiles_alone_to_one_page(tmp_path):
    tv.draw(hostile()["B"], path=tmp_path / "main.tex")
    log = pdflatex(tmp_path, None)
    assert "(1 page" in log and "Overfull" not in log


@pytest.mark.slow
def test_a_paper_can_input_every_kind_of_picture(tmp_path):
    samples, lines = [*hostile().values(), bisected_thresholds(5)], []
    for i, sample in enumerate(samples):
        name = f"p{i}.{'tex' if i % 2 else 'tikz'}"
        tv.draw(sample, path=tmp_path / name)
        lines.append(rf"\noindent\resizebox{{!}}{{5cm}}{{\input{{{name}}}}}\newpage")
    assert f"({len(samples)} pages" in pdflatex(tmp_path, "\n".join(lines))


def test_a_table_compiles_with_no_package_whatever_it_holds(tmp_path):
    cells = [*(text[:100] for text in HOSTILE), "[2cm]", "*", *re.findall("(?s).{1,40}", EVERY_CHARACTER)]
    tables = [format_table([[cell, cell] for cell in cells[i : i + 30]], "latex") for i in range(0, len(cells), 30)]
    assert "Output written" in pdflatex(tmp_path, "\n\n".join(tables), preamble="")


def test_tex_sets_no_character_wider_than_the_layout_allows(tmp_path):
    characters = [c for c in EVERY_CHARACTER if escapes.typesettable(c) == c]
    assert set(string.ascii_letters + string.punctuation + "éα≥") < set(characters)
    fonts = [(TEXT_SIZE, 10, False), (TEXT_SIZE, 10, True), (SMALL_SIZE, 9, False)]
    cases = [(c * 4, *font) for c in characters for font in fonts]
    body = "\n".join(
        rf"\setbox0\hbox{{\fontsize{{{points}}}{{{points}}}\sffamily"
        + r"\bfseries" * bold
        + f" {{}}{escapes.latex(text)}}}"
        r"\typeout{width \the\wd0}"
        for text, _, points, bold in cases
    )
    widths = re.findall(r"^width ([\d.]+)pt", pdflatex(tmp_path, body, preamble=""), re.MULTILINE)
    assert len(widths) == len(cases)
    too_wide = {
        text[0]
        for (text, size, _, bold), width in zip(cases, widths)
        if float(width) / 0.75 > text_width(text, size, bold)
    }
    assert not too_wide


def graphviz_texts(source):
    run = subprocess.run([tool("dot"), "-Tsvg"], input=source.encode(), capture_output=True, timeout=60)
    assert run.returncode == 0 and not re.search(b"(?i)error|syntax", run.stderr), run.stderr
    return {e.text.strip() for e in ElementTree.fromstring(run.stdout).iter("{http://www.w3.org/2000/svg}text")}


@pytest.mark.parametrize("name", ["N", "DS", "B", "L"])
def test_graphviz_shows_names_as_they_are(name):
    concepts = ['a"b\\', "\\N\\G\\n\\l", "<b>&lt;</b>", "]]>{|}é"]
    assert set(concepts) < graphviz_texts(tv.draw(shattered([[0, 1]] * 2, concepts=concepts)[name]).dot)


def test_graphviz_reads_hostile_and_large_pictures():
    for sample in [*hostile().values(), *large()]:
        title = "{dimension} ≥ {bound}".format(**sample["claims"][0])
        assert any(text.startswith(title) for text in graphviz_texts(tv.draw(sample).dot))
