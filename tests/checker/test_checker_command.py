"""The checker's own command line, and `tlverify check`, demand all that they are asked to."""

import json
from pathlib import Path

import pytest

import tlverify as tv
from tlverify.checker.__main__ import main

ROWS = [[0, 0], [0, 1], [1, 1]]


@pytest.fixture(params=["standalone", "tlverify check"])
def check(request, cli, capsys, monkeypatch):
    """Checks a proof that L = 1. Returns the exit code and the output."""
    files = {
        "proof": tv.dimension(ROWS, "L").certificate,
        "rows": ROWS,
        "named": {"concepts": dict(zip("abc", ROWS))},
        "sets": {"points": ["p", "q"], "sets": [[], ["q"], ["p", "q"]]},
        "other": ROWS[1:],
        "broken": {"concepts": [[0], [0, 1]]},
    }
    for name, content in files.items():
        Path(f"{name}.json").write_text(json.dumps(content))

    def standalone(*arguments):
        monkeypatch.setattr("sys.argv", ["checker", "proof.json", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, capsys.readouterr().out

    return standalone if request.param == "standalone" else lambda *rest: cli("check", "proof.json", *rest)[:2]


@pytest.mark.parametrize(("arguments", "code"), [
    ([], 0),
    (["--claim", "L=1"], 0),
    (["--claim", "L=2"], 1),
    (["--claim", ""], 2),
    (["--claim", "L<=1", "--claim", "L>=1"], 0),
    (["--claim", "L>=5", "--claim", "L<=1"], 1),
    (["--claim", "L=5 => L=1", "--claim", "L=9"], 1),
    (["--claim", "L=9", "--claim", "L=5 or L=1"], 1),
    (["--claim", "L=5 or L=1", "--claim", "(L+1)*2=4"], 0),
    (["--instance", "rows.json"], 0),
    (["--instance", "named.json"], 0),
    (["--instance", "sets.json"], 0),
    (["--instance", "other.json"], 1),
    (["--instance", "broken.json"], 2),
    (["--instance", "absent.json"], 2),
    (["--instance", ""], 2),
    (["--instance", "other.json", "--instance", "rows.json"], 2),
])  # fmt: skip
def test_the_exit_code_and_both_forms_of_output_agree(check, arguments, code):
    plain, as_json = check(*arguments), check(*arguments, "--json")
    assert plain[0] == as_json[0] == code
    assert plain[1].startswith("verified") == (code == 0)
    if code < 2:
        assert json.loads(as_json[1])["verified"] is (code == 0)


def test_a_claim_with_too_many_values_to_try_gets_no_verdict():
    wide = tv.dimension(tv.families.cube(12), "L", time_limit=0).certificate
    everything = "N+DS+G+D+B+L+SG+NT>=0"
    assert tv.check(wide, claim=everything).verified is None
    assert tv.check(wide, claim=f"{everything}, L>12").verified is False


def test_a_fraction_with_thousands_of_digits_is_rejected():
    proof = tv.cover(ROWS, "1/2").certificate
    proof["claims"][0]["eps"] = "1/" + "0" * 5000 + "2"
    assert tv.check(proof).verified is False
