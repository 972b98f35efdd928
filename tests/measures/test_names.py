"""A name never leads to another quantity than the one that was meant."""

import subprocess
import sys

import pytest
from samples import ROOT

import tlverify as tv

HEXAGON = ROOT / "instances/hexagon.json"
PROOF = ROOT / "tests/data/certificates/v1-search.json"
AMBIGUOUS = "is ambiguous; write TH .* or NT "


@pytest.mark.parametrize("word", ["threshold", "THRESHOLD", "threshold dimension", "Threshold-dim", "threshold_dim"])
def test_a_bare_threshold_is_refused_wherever_a_name_is_read(word):
    results, decision = tv.dimensions(HEXAGON, "NT"), tv.decide(HEXAGON, "NT>=1")
    for use in (
        lambda: tv.dimension(HEXAGON, word),
        lambda: tv.sweep([HEXAGON], word),
        lambda: tv.decide(HEXAGON, f"L<={word}"),
        lambda: tv.encode(HEXAGON, f"{word}>=2"),
        lambda: tv.find(f"{word}>2"),
        lambda: tv.check(results, claim=f"{word}>=1"),
        lambda: tv.draw(results, word),
        lambda: results[word],
        lambda: results.get(word),
        lambda: word in results,
        lambda: decision.dimensions[word],
    ):
        with pytest.raises(tv.InputError, match=AMBIGUOUS):
            use()


def test_the_commands_and_the_exported_checker_refuse_it_too(cli):
    assert cli("check", "--export-checker", "checker.pyz").code == 0
    done = subprocess.run(
        [sys.executable, "-S", "checker.pyz", PROOF, "--claim", "threshold>=1"], capture_output=True, text=True
    )
    refusals = [cli("dim", HEXAGON, "-d", "threshold"), cli("check", PROOF, "--claim", "threshold>=1")]
    for code, out, err in [*refusals, (done.returncode, done.stdout, done.stderr)]:
        assert (code, out) == (2, "") and "is ambiguous" in err


@pytest.mark.parametrize("name", ["threshold", "Threshold_dim"])
def test_nor_may_a_users_dimension_take_the_name(name):
    with pytest.raises(tv.InputError, match="choose another"):
        tv.define(name)


def test_the_full_name_is_nt_and_a_certificate_holds_the_short_one():
    assert tv.decide(HEXAGON, "natarajan threshold = natarajan_threshold").claim == "NT=NT"
    (claim,) = tv.find("Natarajan threshold < DS").certificate["claims"]
    assert claim["none"] == "NT<DS"


def test_no_other_quantity_is_offered_for_a_name_from_the_literature():
    for word in (
        "hollow_star", "extended teaching", "fat-shattering", "Pdim",
        "pseudo-dimension", "dual Littlestone", "VC density", "XTD", "HS", "PBTD", "NCTD+",
        "k-Littlestone", "co-VC", "maximal", "sample", "sequential fat", "strong star", "stable compression",
    ):  # fmt: skip
        with pytest.raises(tv.InputError, match="is not a dimension") as refusal:
            tv.dimension(HEXAGON, word)
        assert "did you mean" not in str(refusal.value)


@pytest.mark.parametrize(("word", "meant"), [
    ("litlestone_dim", "L"), ("Natarajam", "N"), ("elduer", "ELUDER"), ("grapph", "G"), ("treshold", "NT or TH"),
])  # fmt: skip
def test_a_slip_of_the_keys_gets_a_hint(word, meant):
    with pytest.raises(tv.InputError, match=rf"did you mean {meant}\?"):
        tv.dimension(HEXAGON, word)
