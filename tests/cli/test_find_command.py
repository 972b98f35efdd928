"""`tlverify find` with an objective, a range or `--all`."""

import json

import pytest

import tlverify as tv


def test_a_range_gives_a_line_a_certificate_and_a_marker_for_each_size(cli, tmp_path):
    question = "find", "DS<=1", "--largest", "--points", "2..4", "--labels", "3"
    done = cli(*question, "--json", "--certificate", "proofs", "--plot", "plot.svg")
    rows = list(map(json.loads, done.out.splitlines()))
    assert done.code == 0 and [(row["points"], row["value"], row["certified"]) for row in rows] == [
        (n, 1 + 2 * n, True) for n in (2, 3, 4)
    ]
    assert tv.check(tmp_path / "proofs/points-4-labels-3.certificate.json", claim="DS<=1, concepts=9")
    assert (tmp_path / "plot.svg").stat().st_size
    assert r"4 &      3 &            9 & certified \\" in cli(*question, "--table", "latex").out


def test_a_plain_range_says_where_a_class_exists(cli):
    done = cli("find", "N<DS", "--points", "2", "--labels", "2..3")
    assert done.code == 0 and [line.split()[2] for line in done.out.splitlines()[1:]] == ["none", "6"]
    assert cli("find", "L<D", "--points", "1..2").code == 1


def test_the_list_is_a_file_that_dim_reads(cli, tmp_path):
    done = cli("find", "B<L", "--labels", "2", "--smallest", "--all", "-o", "all.jsonl", "--certificate", "proof.json")
    assert done.code == 0 and "found exactly 10 classes" in done.out
    assert cli("dim", "all.jsonl", "-d", "B,L").out.count("B=2 L=3") == 10
    streamed = cli("find", "B<L", "--labels", "2", "--smallest", "--all", "-o", "-").out
    assert sorted(streamed.splitlines()) == sorted((tmp_path / "all.jsonl").read_text().splitlines())
    assert "except exactly 10 up to isomorphism" in cli("check", "proof.json", "--claim", "B<L").out
    assert cli("check", "proof.json", "--export-checker", "part.pyz").code == 0


def test_an_empty_list_is_a_none(cli):
    done = cli("find", "VC<L", "--points", "2", "--all", "--json")
    assert done.code == 1 and [done.json[key] for key in ("classes", "count", "complete")] == [[], 0, True]


def test_a_fraction_is_spelt_out(cli):
    assert cli("find", "VC=1", "--minimize", "concepts/points", "--points", "3", "--json").json["value"] == "2/3"


def test_a_search_that_cannot_end_gives_one_bound(cli):
    done = cli("find", "VC<=1", "--maximize", "L", "--time-limit", "0.01", "--json")
    assert done.code == 3 and (done.json["value"], done.json["upper"], done.json["certified"]) == (None, None, False)


@pytest.mark.parametrize(("options", "message"), [
    ("--points 4..2", "smaller number first"), ("--points 2-4", "like 4 or 2..6"), ("--table latex", "need a range"),
    ("--points 1..2 --plot a.svg", "needs a number"), ("--points 1..2 --table latex --json", "not both"),
    ("--points 1..20 --labels 1..20", "at most 100 rows"), ("--points 1..2 -o a.json", "add --json"),
    ("--points 1..999999999999999999999999", "from 1 to 100"),
])  # fmt: skip
def test_bad_options_name_the_cure(cli, options, message):
    done = cli("find", "N<=1", *options.split())
    assert done.code == 2 and message in done.err
