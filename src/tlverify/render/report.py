"""One HTML page about a class. It has no script and loads nothing, so it works offline and survives e-mail."""

from __future__ import annotations

import base64
import html
import io
import os
import re
from fractions import Fraction
from functools import cached_property
from importlib.resources import files
from itertools import islice

from .. import __version__
from ..checker.core.rules import rules_in_words
from ..checker.core.strict_json import read_bytes
from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import shape_in_words
from ..figures.escapes import markup
from ..figures.scene import Scene
from ..figures.vector_formats import svg
from ..measures import METHODS, method_of
from ..model.phrases import sizes_of, span, status_of
from ..proving.ledger import WrittenClaim
from ..proving.results import RESULT_HEADING, DimensionResult, Dimensions
from ..runtime.errors import InputError, Unreadable
from ..runtime.files import PathLike, RawJson, json_pieces, write_file
from .fragments import class_table, data_address, html_table, result_row
from .pictures import picture_of
from .proofs import proof_in_words, tightest_claim
from .relations import relations_scene, strict_gaps

MAX_ROWS, MAX_COLUMNS, MAX_TITLE = 256, 64, 120
MAX_PLAIN_BYTES = 2**20  # a larger certificate is gzipped
PHONE_WIDTH = 420  # pixels; a wider picture shrinks on a phone until it needs a way to enlarge it
DOWNLOADS = (("SVG", "svg", "image/svg+xml"), ("TikZ", "tex", "application/x-tex"), ("DOT", "dot", "text/vnd.graphviz"))


class Report:
    """A page about one class, which needs no other file and no network.

    Attributes:
        html: The page.
        dimensions: The results that it shows.

    Examples:
        >>> "hexagon" in tv.report(tv.families.hexagon()).html
        True
    """

    def __init__(self, results: Dimensions) -> None:
        self.dimensions = results

    def __repr__(self) -> str:
        return f"<Report on {self.dimensions.concept_class!r}>"

    @cached_property
    def html(self) -> str:
        return _page(self.dimensions)

    def save(self, path: PathLike) -> None:
        require_page(path)
        write_file(path, self.html)

    def _repr_html_(self) -> str:
        """In a frame, so that the page's style and the notebook's leave each other alone."""
        return f'<iframe srcdoc="{html.escape(self.html)}" style="width:100%;height:40em;border:0"></iframe>'


def require_page(path: PathLike) -> None:
    """Refuses any other file ending, since the path is then probably that of the instance itself."""
    if os.path.splitext(path)[1].lower() not in (".html", ".htm"):
        raise InputError(f"a report is a web page, which {path} does not name; end its name in .html")


def _page(results: Dimensions) -> str:
    name = str(results.concept_class.name or "A concept class")
    title = markup(name if len(name) <= MAX_TITLE else name[: MAX_TITLE - 1] + "…")
    unsettled = [name for name, result in results.items() if not result.certified]
    verdict = "Every value is certified: the checker accepted evidence for both of its bounds."
    if unsettled:
        verdict = f"Open or not certified: {', '.join(unsettled)}."
    sections = {
        "Dimensions": _summary(results),
        "Relations": _relations(results),
        "Table": _table(results),
        "Proofs": "\n".join(_proofs(result, results) for result in results.values()),
        "Certificate": _certificate(results),
    }
    links = " ".join(f'<a href="#{heading.lower()}">{heading}</a>' for heading in sections)
    body = "\n".join(
        f'<section id="{h.lower()}"><h2>{h}</h2>\n{content}\n</section>' for h, content in sections.items()
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}: dimensions</title>
<style>
{files(__package__).joinpath("report.css").read_text("utf-8")}</style>
</head>
<body>
<header>
<h1>{title}</h1>
<p class="note">{sizes_of(results.concept_class)}</p>
<p class="verdict {"unsettled" if unsettled else "certified"}">{verdict}</p>
<nav>{links}</nav>
</header>
<main>
{body}
</main>
<footer class="note">Made by tlverify {__version__}.</footer>
</body>
</html>
"""


def _badge(result: DimensionResult) -> str:
    return f'<span class="badge {"certified" if result.certified else "unsettled"}">{status_of(result)}</span>'


def _summary(results: Dimensions) -> str:
    rows = []
    for result in results.values():
        name, value, _, lower, upper = result_row(result)
        rows.append([f'<a href="#dimension-{name}">{name}</a>', value, _badge(result), lower, upper])
    return f'<div class="summary">{html_table(RESULT_HEADING, rows)}</div>'


def _picture(scene: Scene) -> str:
    width = scene.frame()[2]
    switch = '<label class="enlarge note"><input type="checkbox"> Actual size</label>' * (width > PHONE_WIDTH)
    return f'<div><div class="picture"><div style="width:{width}px">{svg(scene)}</div></div>{switch}</div>'


def _relations(results: Dimensions) -> str:
    gaps = [
        f"<li><b>{a} &lt; {b}</b>: {span(results[a])} against {span(results[b])}</li>" for a, b in strict_gaps(results)
    ]
    found = f"<p>Strict gaps in this class:</p><ul>{''.join(gaps)}</ul>"
    if not gaps:
        verb = "lies" if results.certified else "is certified"
        found = f"<p>No strict gap {verb} between computed dimensions that the diagram relates.</p>"
    notes = ["In every class, the lower end of a line is at most its upper end. Also, ⌊log₂(NT+1)⌋&nbsp;≤&nbsp;B."]
    if results.concept_class._table.partial:
        notes = ["The lower end of a line is at most its upper end. SG and NT are not defined for a partial class."]
    elif results.concept_class.is_binary:
        notes.append("With at most two labels a point, as here, VC = N = DS = G = D and L = SG.")
    notes.append("A thick line is a certified strict gap.")
    if not all(result.upper_certified for result in results.values()):
        notes.append("A question mark follows an upper bound that the checker has not accepted.")
    return (
        f'<div class="beside">{_picture(relations_scene(results))}'
        f'<div>{found}<p class="note">{" ".join(notes)}</p></div></div>'
    )


def _table(results: Dimensions) -> str:
    table, left_out = class_table(results.concept_class, MAX_ROWS, MAX_COLUMNS)
    note = f"{left_out} The certificate holds the whole table." if left_out else ""
    return (
        f'<p class="note">One row a concept and one column a point. It scrolls where it does not fit. {note}</p>'
        f'<div class="cells" tabindex="0">{table}</div>'
    )


def _download(text: str, name: str, content: str | bytes, media_type: str) -> str:
    return f'<a class="download" download="{name}" href="{data_address(content, media_type)}">{text}</a>'


def _proofs(result: DimensionResult, results: Dimensions) -> str:
    name = result.dimension
    sides = []
    for relation, heading in ((">=", "At least"), ("<=", "At most")) if result._has_certificate else ():
        claim = tightest_claim(results._draft.claims, name, relation)
        is_witnessed = relation == result._measure.witness_side and claim["evidence"]["kind"] != "relation"
        proof = _witness(result) if is_witnessed else _refutation(result, claim, results)
        sides.append(f"<h4>{heading} {claim['bound']}</h4>\n{proof}")
    both = "\n".join(sides)
    return f"""<article id="dimension-{name}">
<h3>{name} = {span(result)}{result._proviso} {_badge(result)}</h3>
{_definition(result)}
{both}
</article>"""


def _definition(result: DimensionResult) -> str:
    measure = result._measure
    method = METHODS.get(measure.name) or method_of(measure)  # a partial class has the usual definitions
    words = f'<p class="note"><b>{method.title or measure.name}.</b> {method.meaning}</p>'
    if measure.rules is not None:
        lines = rules_in_words(measure.name, measure.rules)
    elif isinstance(measure, DefinedDimension):
        lines = shape_in_words(measure.name, measure.shape(max(1, result.lower)))
    else:
        return words
    return words + '\n<pre class="note">' + "\n".join(map(markup, islice(lines, MAX_ROWS))) + "</pre>"


def _witness(result: DimensionResult) -> str:
    if not result._witness_size and result._measure.witness_side == ">=":
        return "<p>Every class has a witness of size 0.</p>"
    picture = picture_of(result)
    if picture is None:
        lines = method_of(result._measure).witness_lines(result.concept_class._table, result.witness)
        return "<pre>" + "\n".join(map(markup, lines)) + "</pre>"
    scene, notes = picture._for_page()
    links = [_download(text, f"{result.dimension}.{end}", getattr(picture, end), kind) for text, end, kind in DOWNLOADS]
    return (
        f'<figure>{_picture(scene)}<figcaption class="note">{markup(notes)}<br>{" ".join(links)}</figcaption></figure>'
    )


def _refutation(result: DimensionResult, claim: WrittenClaim, results: Dimensions) -> str:
    name, words = result.dimension, proof_in_words(result.concept_class._table, claim, results._draft.claims)
    proof = f"<p>{markup(words)}</p>"
    sign, reached = ("≤", result.upper) if claim["relation"] == "<=" else ("≥", result.lower)
    if reached != Fraction(claim["bound"]):
        proof += f"<p>An engine found {name} {sign} {reached}, but the checker has accepted no evidence for that.</p>"
    if result.stopped:
        proof += f"<p>The work on {name} is unfinished: {markup(result.stopped)}.</p>"
    return proof


def _packed(pieces: list[bytes], rows: RawJson) -> bytes:
    """Gzipped parts can be joined, so the rows, which were packed while the clock ran, need not be packed again."""
    place = next(i for i, piece in enumerate(pieces) if piece is rows.text)
    before, after = b"".join(pieces[:place]), b"".join(pieces[place + 1 :])
    return RawJson(before).packed + rows.packed + RawJson(after).packed


def certificate_in(page: bytes) -> bytes | None:
    """The certificate that a saved page offers for download."""
    link = re.search(rb'download="certificate\.json[.gz]*" href="data:[^,]*,([^"]*)', page)
    try:
        return None if link is None else read_bytes(io.BytesIO(base64.b64decode(link[1])))
    except (ValueError, Unreadable):
        raise InputError("the page's certificate is damaged") from None


def _certificate(results: Dimensions) -> str:
    if not results._has_certificate:
        return "<p>Nothing was certified, so there is no certificate.</p>"
    name, media_type = "certificate.json", "application/json"
    pieces = [*json_pieces(results._draft.written(only_to_save=True)), b"\n"]
    if sum(map(len, pieces)) <= MAX_PLAIN_BYTES:
        content = b"".join(pieces)
    else:
        name, media_type, content = f"{name}.gz", "application/gzip", _packed(pieces, results.concept_class._rows_text)
    return f"""<p>The certificate holds the class and the evidence for every bound that the checker accepted.
This page is no proof by itself; to check it, save the certificate and run the command below.</p>
<p>{_download(f"Download {name}", name, content, media_type)} <span class="note">{len(content):,} bytes</span></p>
<pre><code>tlverify check {name}</code></pre>"""
