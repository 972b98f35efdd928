"""The report's content, and the page in a real browser."""

import base64
import gzip
import html
import json
import re
from dataclasses import replace

import pytest
from outside_tools import tool
from sample_witnesses import HOSTILE, hostile, large
from samples import ROOT

import tlverify as tv
from tlverify.api import pictures

INSTANCES = sorted((ROOT / "instances").glob("*.json"))
HEXAGON, THRESHOLDS = ROOT / "instances/hexagon.json", ROOT / "instances/thresholds-7.json"


def words(page):
    return " ".join(html.unescape(re.sub(r"<style>.*</style>|<[^>]*>", " ", page, flags=re.DOTALL)).split())


def gaps(page):
    return set(re.findall(r"<li><b>(\w+) &lt; (\w+)</b>", page))


def marked_gaps(page):
    return set(re.findall(r">(\w+) &lt; (\w+)</text>", page))


def download(page, name):
    return base64.b64decode(re.search(rf'download="{name}" href="data:[^,]*,([^"]*)"', page)[1])


@pytest.mark.parametrize(
    ("instance", "expected"),
    [
        (HEXAGON, {("N", "DS")}),  # N = 1, and the others are 2, the number of points
        (THRESHOLDS, {("D", "B"), ("G", "SG"), ("DS", "NT")}),  # VC = 1, B = L = 3, NT = 7
    ],
)
def test_the_strict_gaps_are_listed_and_marked(instance, expected):
    page = tv.report(instance).html
    assert gaps(page) == marked_gaps(page) == expected


def test_a_gap_across_dimensions_that_were_not_asked_for():
    page = tv.report(HEXAGON, names="N,L").html
    assert gaps(page) == {("N", "L")} and not marked_gaps(page) and 'id="dimension-DS"' not in page


def test_nothing_unchecked_is_called_certified():
    page = tv.report(HEXAGON, certify=False).html
    assert not gaps(page) and not marked_gaps(page)
    text = words(page)
    assert "N = 1 not certified" in text and "N = 1?" in text and "Every value is certified" not in text
    assert "An engine found N ≤ 1, but the checker has accepted no evidence" in text


def test_how_the_upper_bounds_are_proved():
    text = words(tv.report(THRESHOLDS).html)
    assert "A witness of size 4 needs 16 concepts, and the class has 8." in text
    assert "A witness of size 8 needs 9 concepts, and the class has 8." in text
    assert "the theorem that D ≤ VC where each point has at most two labels, since VC ≤ 1. That is proved by a" in text
    assert "By an LRAT refutation" in words(tv.report(HEXAGON, names="N", engine="sat").html)
    cantor = tv.report(ROOT / "instances/cantor-3.json", names="L", engine="search")
    assert "that makes at most 1 mistake." in words(cantor.html)


def test_the_command(cli, tmp_path):
    assert cli("report", HEXAGON, "-o", "page.html", "--certificate", "proof.json") == (0, "", "")
    page = (tmp_path / "page.html").read_text("utf-8")
    assert download(page, "certificate.json") == (tmp_path / "proof.json").read_bytes()
    assert download(page, "DS.svg").decode() == tv.draw("proof.json", "DS").svg
    assert cli("check", "proof.json", "--instance", HEXAGON, "--claim", "N=1,DS=2,SG=2,NT=2").code == 0


def test_the_command_will_not_overwrite_an_instance(cli, tmp_path):
    (tmp_path / "mine.json").write_text("[[0], [1]]")
    outcome = cli("report", "mine.json", "-o", "mine.json")
    assert outcome.code == 2 and "same file" in outcome.err
    outcome = cli("report", ROOT / "instances/hexagon.json", "-o", "mine.json")
    assert outcome.code == 2 and ".html" in outcome.err and (tmp_path / "mine.json").read_text() == "[[0], [1]]"


def test_when_time_runs_out_the_page_shows_the_bounds_reached(cli):
    outcome = cli("report", ROOT / "instances/torus54.json", "--time-limit", "1e-9")
    assert outcome.code == 3 and "unfinished" in outcome.err
    assert "N = 0..3 open" in words(outcome.out) and not gaps(outcome.out)


def test_after_an_interrupt_the_page_is_still_written(cli, monkeypatch):
    results = tv.dimensions(HEXAGON, "N")
    partial = tv.Dimensions(results.concept_class, [replace(results["N"], stopped="interrupted")], results._certificate)

    def interrupted(*_, **__):
        raise tv.Interrupted(partial)

    monkeypatch.setattr(pictures, "dimensions", interrupted)
    outcome = cli("report", HEXAGON)
    assert outcome.code == 130 and "The work on N is unfinished: interrupted." in outcome.out


def test_a_large_class_is_cut_short_on_the_page_but_whole_in_the_certificate():
    rows = [[f"{c}{'-' * 40}"] * 80 for c in range(400)]
    page = tv.report(tv.dimensions(rows, "L")).html
    assert "the first 256 of 400 concepts and the first 64 of 80 points" in page
    assert tv.check(json.loads(gzip.decompress(download(page, "certificate.json.gz"))), instance=rows, claim="L=1")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = tool("chromium")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
        started = playwright.chromium.launch(executable_path=path, args=[*flags, "--disable-sync"])
        yield started
        started.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(offline=True, bypass_csp=True)  # the escaping must hold without the policy's help
    yield context.new_page()
    context.close()


# Texts that leave their picture, or touch another text or a line, by the browser's own measure.
COLLISIONS = """() => [...document.querySelectorAll('svg')].flatMap(svg => {
    const view = svg.viewBox.baseVal, found = [];
    const texts = [...svg.querySelectorAll('text')].map(t => {
        const b = t.getBBox();
        return {name: t.textContent, left: b.x, right: b.x + b.width, top: b.y + 2, bottom: b.y + b.height - 2};
    });
    const holds = (t, p) => t.left < p.x && p.x < t.right && t.top < p.y && p.y < t.bottom;
    const inBox = p => [...svg.querySelectorAll('rect[stroke]')].some(r => r.isPointInFill(p));
    texts.forEach((a, i) => {
        if (a.left < view.x || a.right > view.x + view.width || a.top < view.y || a.bottom > view.y + view.height)
            found.push(`${a.name} is cut off`);
        for (const b of texts.slice(0, i))
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                found.push(`${a.name} overlaps ${b.name}`);
    });
    for (const path of svg.querySelectorAll('path'))
        for (let s = 0, length = path.getTotalLength(); s < length; s += 4) {
            const p = path.getPointAtLength(s), hit = texts.find(t => holds(t, p));
            if (hit && !inBox(p)) found.push(`a line crosses ${hit.name}`);
        }
    return found;
})"""
OVERHANG = """() => [...document.querySelectorAll('body *:not(svg *, .cells *)')]
    .filter(e => e.getBoundingClientRect().right > innerWidth + 0.5).map(e => e.tagName)"""


def hostile_class():
    rows = [[HOSTILE[(c >> x & 1) + 2 * x] for x in range(3)] for c in range(8)]
    return tv.ConceptClass(rows, HOSTILE[:3], concept_names=HOSTILE[3:], name=" ".join(HOSTILE), weights=[1, "1/3", 0])


@pytest.mark.slow
@pytest.mark.parametrize("instance", [*INSTANCES[1::2], None], ids=lambda path: path.stem if path else "hostile")
def test_the_page_fits_a_desktop_and_a_phone(page, tmp_path, instance):
    tv.report(instance or hostile_class(), tmp_path / "page.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    assert page.evaluate(COLLISIONS) == []
    for width in (1280, 320):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(OVERHANG) == [] and page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("article svg").count() == page.locator("article").count() >= 8
    assert page.locator("script, img").count() == 0 and page.evaluate("window.hit") is None
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    if instance is None:
        assert page.inner_text("h1").startswith(HOSTILE[0])


@pytest.mark.slow
def test_a_reader_can_enlarge_a_picture_and_download_the_certificate(browser, tmp_path):
    torus = ROOT / "instances/torus54.json"
    tv.report(torus, tmp_path / "page.html", names="N,DS")
    with browser.new_page(offline=True, viewport={"width": 375, "height": 700}) as page:
        page.goto((tmp_path / "page.html").as_uri())
        picture = page.locator("#dimension-DS svg")
        assert picture.bounding_box()["width"] < 375
        page.get_by_label("Actual size").check()
        assert picture.bounding_box()["width"] == float(picture.get_attribute("width"))
        with page.expect_download() as saved:
            page.get_by_role("link", name="Download certificate.json").click()
        assert tv.check(saved.value.path(), instance=torus, claim="N=1,DS=3")


@pytest.mark.slow
def test_nothing_collides_in_captioned_hostile_or_folded_pictures(page):
    page.set_content("".join(tv.draw(sample).svg for sample in [*hostile().values(), *large()]))
    assert page.evaluate(COLLISIONS) == [] and page.evaluate("window.hit") is None


def test_the_measure_of_collisions_can_fail(page):
    texts = '<text x="5" y="20">one</text><text x="9" y="22">two</text><text x="90" y="60">three</text>'
    page.set_content(f'<svg viewBox="0 0 100 100">{texts}<path d="M10,0 L10,50"/></svg>')
    assert set(page.evaluate(COLLISIONS)) >= {"two overlaps one", "three is cut off", "a line crosses one"}


def test_a_page_tells_the_covers_at_two_radii_apart():
    page = tv.report(tv.families.cube(4), names="cover(1/4),cover(1/2),pack(1/4)").html  # K(4, 1), K(4, 2), A(4, 2)
    assert re.findall(r"<h4>At (?:least|most) (\d+)", page) == ["4", "4", "2", "2", "8", "8"]
