"""Sets as labels, the mark of an undefined cell, and the class inside a certificate."""

import json
import os
import subprocess
import sys
from itertools import combinations

import pytest
from samples import ROOT

import tlverify as tv

pytestmark = pytest.mark.filterwarnings("error")

STARS = ROOT / "tests/data/inputs/stars.json"


def test_the_cantor_class_by_its_rule():
    subsets = [frozenset(members) for size in range(4) for members in combinations(range(3), size)]
    C = tv.ConceptClass.from_rule(lambda A, x: A if x in A else "*", subsets, range(3))
    assert C.rows[-2] == ["*", [1, 2], [1, 2]]
    assert [tv.dimension(C, name).value for name in ("L", "G")] == [1, 3]


def test_a_set_is_one_label_under_any_hash_seed():
    script = "import tlverify; print(tlverify.ConceptClass([[{'b', 'a', 10, 9.5, frozenset('dc'), (2, 1)}]]).rows)"
    for seed in "123":
        printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        assert printed.strip() == b"[[[9.5, 10, 'a', 'b', [2, 1], ['c', 'd']]]]"


def test_equal_sets_are_one_label():
    assert tv.ConceptClass([[{8, 0}], [frozenset([0.0, 8])], [set()], [(8, 0)]]).rows == [[[0, 8]], [[]], [[8, 0]]]


@pytest.mark.parametrize(
    ("one", "other"),
    [({1, 2}, (1, 2)), ([], set()), (({1},), ((1,),)), ({frozenset([1]), (2,)}, {(1,), frozenset([2])})],
)
def test_a_set_and_a_list_never_become_one_label(one, other):
    for rows, transpose in [([[one], [other]], False), ([[one, other]], True)]:
        with pytest.raises(tv.InputError, match="would both be written"):
            tv.load(rows, transpose=transpose)
    assert len(tv.load([[one, other]]).points) == 2


def test_a_star_among_bits_is_warned_of_and_the_flag_makes_it_undefined(cli):
    plain = cli("dim", STARS, "-d", "N", "--json")
    assert plain.json["dimensions"]["N"]["value"] == 2 and "--undefined '*'" in plain.err
    marked = cli("convert", STARS, "--undefined", "*")
    assert marked.json["undefined"] == "*" and not marked.err


@pytest.mark.parametrize("family", [tv.families.cantor(1), tv.families.cantor(3), tv.families.smoothed(2)], ids=repr)
def test_a_star_among_words_is_one_more_word(family):
    assert "*" in tv.load(family.to_dict()).labels


@pytest.mark.parametrize(
    ("source", "mark"),
    [
        ([[0], [-1]], "-1"),
        ([[0], [-1]], -1.0),
        ([["0"], ["-1"]], "-1"),
        ([[True], [False]], "false"),
        ([[0], [None]], "null"),
        (tv.families.cantor(2), "*"),
    ],
)
def test_a_cell_with_the_mark_is_undefined(source, mark):
    assert tv.load(source, undefined=mark).is_partial


def test_a_mark_that_no_cell_holds_changes_nothing(read):
    assert read("t.csv", "a,b\n0,*\n1,*\n", undefined="*", drop="b").rows == [[0], [1]]


def test_a_word_for_missing_is_a_label_where_it_is_marked_as_meant(read):
    with pytest.warns(UserWarning, match="'n/a' counts as a label"):
        assert read("t.json", '{"concepts": [["a"], ["n/a"]]}').rows == [["a"], ["n/a"]]
    assert read("t.csv", ",p\nu,a\nv,'n/a\n").rows == [["a"], ["n/a"]]


@pytest.mark.parametrize("name", ["proof.json", "proof.json.gz"])
def test_convert_takes_the_class_out_of_a_certificate(cli, tmp_path, name):
    instance = {"name": "n", "points": ["a"], "concept_names": ["u", "v"], "weights": ["1/3"], "concepts": [[1], [[2]]]}
    (tmp_path / "c.json").write_text(json.dumps(instance))
    assert cli("dim", "c.json", "-d", "L", "--certificate", name).code == 0
    assert cli("convert", name).json == instance
    assert cli("convert", name, "--transpose").code == 2


def test_the_members_in_a_certificate_are_positions():
    certificate = tv.dimension([[0], [1]], "VC").certificate | {"class": {"points": ["1", "0"], "sets": [[0], []]}}
    C = tv.load(certificate)
    assert (C.points, C.rows) == (["1", "0"], [[1, 0], [0, 0]])


def test_a_certificate_without_a_class_or_from_a_newer_version():
    certificate = tv.dimension([[0], [1]], "VC").certificate
    with pytest.raises(tv.InputError, match="newer"):
        tv.load(certificate | {"version": 99})
    with pytest.raises(tv.InputError, match="holds no class"):
        tv.load({key: value for key, value in certificate.items() if key != "class"})


def test_a_folder_sweep_passes_over_certificates_whatever_they_are_called(cli, tmp_path):
    (tmp_path / "a.certificate.json").write_text('{"concepts": [["tlverify-certificate"], ["b"]]}')
    cli("dim", "a.certificate.json", "--certificate", "proof.json.gz")
    assert [os.path.basename(result.source) for result in tv.sweep(tmp_path, "L")] == ["a.certificate.json"]
    assert [result.values for result in tv.sweep(["proof.json.gz"], "L")] == [{"L": 1}]
