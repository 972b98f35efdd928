"""What a notebook shows for each kind of result."""

import base64
import html
import re
from html.parser import HTMLParser

import pytest
from sample_witnesses import HOSTILE

import tlverify as tv
from tlverify.model.shown import Shown
from tlverify.render.notebook import html_for

TAGS = {"div", "p", "b", "ul", "li", "span", "table", "thead", "tbody", "tr", "th", "td", "details", "summary", "img"}
ROWS = [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]  # the hexagon


class Inspector(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag in TAGS
        assert {name for name, _ in attributes} <= {"class", "style", "scope", "title", "open", "src", "alt"}
        assert dict(attributes).get("src", "data:").startswith("data:")


def shown(result):
    """The words on display, once it is clear that no user's text became markup."""
    page = html_for(result)
    Inspector().feed(page)
    assert "\x1b" not in page and page.encode()
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


@pytest.fixture(scope="module")
def hexagon():
    rows = [[f"{HOSTILE[y % 2]}{y}" for y in row] for row in ROWS]
    return tv.ConceptClass(rows, HOSTILE[:2], concept_names=HOSTILE[1:7], name=HOSTILE[0] + HOSTILE[6])


def test_a_class(hexagon):
    assert "6 concepts, 2 points, 6 labels" in shown(hexagon) and HOSTILE[0] in shown(hexagon)
    assert "the first 20 of 41 concepts and the first 16 of 40 points" in shown(tv.families.thresholds(40))


def test_dimensions_come_with_their_witnesses(hexagon):
    results = tv.dimensions(hexagon, "N,DS")
    assert "N 1 certified" in shown(results) and "DS 2 certified" in shown(results)
    for result in (results, results["DS"], tv.draw(results, "DS")):
        pictures = [base64.b64decode(data).decode() for data in re.findall('base64,([^"]*)', result._repr_html_())]
        assert tv.draw(results, "DS").svg in pictures
    assert "N 1 not certified" in shown(tv.dimension(hexagon, "N", certify=False))


def test_decisions_and_verdicts(hexagon):
    assert "holds (certified)" in shown(tv.decide(hexagon, "N<DS"))
    assert "does not hold (certified)" in shown(tv.decide(hexagon, "N>=2"))
    assert "is undecided" in shown(tv.decide(hexagon, "N>=2", time_limit=1e-9))
    assert "The witness for B_T ≥ 1" in shown(tv.decide(hexagon, "B>=1", depth=1))
    wrong = {"kind": "pseudo-cube", "points": HOSTILE[:2], "concepts": HOSTILE[1:3]}
    assert "is not proved by the given witness" in shown(tv.decide(hexagon, "DS>=2", witness=wrong))
    result = tv.dimension(hexagon, "N")
    assert "Verified N >= 1 N <= 1" in shown(tv.check(result))
    assert "Rejected:" in shown(tv.check(result, claim="N=2"))


def test_a_report_sits_in_a_frame(hexagon):
    report = tv.report(hexagon, names="N")
    assert (
        html.unescape(re.fullmatch('<iframe srcdoc="([^"<]*)"[^<]*</iframe>', report._repr_html_())[1]) == report.html
    )


@pytest.mark.slow
def test_findings():
    assert "found 2 concepts on 1 point, the smallest (certified)" in shown(tv.find("N>=1", smallest=True))
    assert "none among all classes (certified)" in shown(tv.find("L<B"))
    assert "none with at most 3 concepts" in shown(tv.find("N>=2", concepts=3))
    assert "any DS < N impossible" in shown(tv.atlas(concepts=2))


def test_mistakes_and_games(hexagon):
    assert re.search("2 2 certified .* 7/6", shown(tv.mistakes(hexagon, 2)))
    assert re.search("1 1 certified .* 2 2 certified", shown(tv.mistakes(hexagon, range(1, 3))))
    assert "mistakes 2 (expected: 2)" in shown(tv.play(hexagon, "branching", "optimal", horizon=2))


def test_covers_and_compression(hexagon):
    assert "cover(1/2) = 2 (certified)" in shown(tv.cover(hexagon, "1/2"))
    assert "compression size = 1 (certified)" in shown(tv.compress(hexagon))
    assert re.search("0 6 certified .* 1 1 certified", shown(tv.metric_entropy(hexagon, [0, 1])))
    assert "an estimate from 20 trials" in shown(tv.empirical_cover(hexagon, "1/2", 3, trials=20))
    assert "right on every sample" in shown(tv.verify_scheme(hexagon, tv.compress(hexagon).scheme))


def test_any_other_result_shows_its_dictionary():
    class Other(Shown):
        def to_dict(self):
            return {HOSTILE[0]: {"values": list(range(100)), "text": HOSTILE[1]}}

    assert HOSTILE[1] in shown(Other()) and "19, … (100 in all)" in shown(Other())
