"""Building a class from Python objects."""

import pickle
import subprocess
import sys
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from samples import ROOT

import tlverify as tv
from tlverify.checker.core.table import Table
from tlverify.model.sources import as_class

pytestmark = pytest.mark.filterwarnings("error")


def test_equal_rows_count_once_under_the_first_name():
    C = tv.ConceptClass({"u": (1, "é"), "v": [1.0, "e\u0301"], "w": np.array([2, 3])}, ["a", "b"])
    assert (len(C), C.duplicates, C.concept_names, C.rows) == (2, 1, ["u", "w"], [[1, "é"], [2, 3]])
    assert C.to_dict()["concept_names"] == ["u", "v", "w"]


def test_numbers_are_equal_by_exact_value():
    assert len(tv.ConceptClass([[2**53], [2**53 + 1], [float(2**53)]])) == 2
    assert len(tv.ConceptClass([[Fraction(1, 4)], [0.25], [np.float32(0.25)]])) == 1
    assert len(tv.ConceptClass(np.array([[2**63], [2**63 + 1]], np.uint64))) == 2
    assert len(tv.ConceptClass(np.array([[0.0, 0.5], [-0.0, 0.5]]))) == 1


def test_the_checker_never_takes_a_boolean_for_a_number():
    assert Table.of_rows([[1], [True], [0], [False]]).size == 4


def test_a_data_frame_keeps_its_names_and_each_columns_type():
    frame = pd.DataFrame({"a": [2**60, 2**60 + 1], "b": [0.5, 2], "c": pd.Categorical(["x", "y"])}, index=["u", "v"])
    for C in (tv.ConceptClass(frame), tv.load(frame), as_class(frame)):
        assert (C.points, C.concept_names) == (["a", "b", "c"], ["u", "v"])
        assert C.rows == [[2**60, 0.5, "x"], [2**60 + 1, 2, "y"]]


def test_a_data_frame_takes_the_options_of_a_file():
    frame = pd.DataFrame({"id": ["i", "j"], "truth": [None, 1], "m1": [0, 1], "m2": [1, 1]})
    C = tv.load(frame, transpose=True, names="id", drop=["truth"])
    assert (C.points, C.concept_names, C.rows) == (["i", "j"], ["m1", "m2"], [[0, 1], [1, 1]])
    assert tv.load(frame, drop="truth").points == ["m1", "m2"]
    assert tv.ConceptClass(frame.drop(columns="truth")).points == ["id", "m1", "m2"]


def test_graphs_are_their_neighbourhoods():
    graph = nx.path_graph(["a", "b", "c"])
    graph.add_node("alone")
    assert tv.ConceptClass(graph).rows == [[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1]]
    assert tv.load(graph, open=True).rows == [[0, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0]]


def test_weights_follow_their_points_by_name():
    assert tv.ConceptClass([[0, 0]], ["a", "b"], weights=pd.Series({"b": 1, "a": 3})).weights == [3, 1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pd.DataFrame({"a": pd.array([1, None], "Int64")}), "row 2, column 1: the label is missing"),
        (pd.DataFrame({"a": pd.array(["x", None], "string")}), "row 2, column 1: the label is missing"),
        (pd.DataFrame({"a": []}), "no concepts"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "both named"),
        (np.ma.array([[1, 2]], mask=[[0, 1]]), "row 1, column 2: the label is missing"),
        (np.array([[1j]]), "not labels"),
        (np.arange(3), "row 1 must be a list"),
        (nx.DiGraph([(0, 1)]), "directed"),
        ([{1, 2}], "from_sets"),
        ([[1], [True]], "mixes"),
        ([[Fraction(1, 3)]], "no exact JSON form"),
        ([[10**5000]], "4000 digits"),
        ([[object()]], "row 1, column 1"),
        ("file.json", "tv.load"),
    ],
)
def test_refuses(source, message):
    with pytest.raises(tv.InputError, match=message):
        tv.ConceptClass(source)


def test_functions_and_rules():
    assert tv.ConceptClass.from_functions({"even": lambda x: x % 2 == 0}, range(2)).rows == [[True, False]]
    C = tv.ConceptClass.from_rule(lambda c, x: int(x >= c), range(3), range(2))
    assert (C.rows, C.concept_names) == ([[1, 1], [0, 1], [0, 0]], ["0", "1", "2"])


@pytest.mark.parametrize("size", [5, 400])
def test_a_set_system_survives_every_copy(size):
    C = tv.ConceptClass.from_sets([{i, (i + 1) % size} for i in [0, *range(size)]], weights=range(size), name="cycle")
    assert ("sets" in C.to_dict()) == (size == 400)
    for copy in (tv.load(C.to_dict()), pickle.loads(pickle.dumps(C))):
        assert copy.to_dict() == C.to_dict()
        assert copy.rows == [[int(x in (i, (i + 1) % size)) for x in range(size)] for i in range(size)]
    assert tv.load(C) is as_class(C) is C
    assert tv.load(C, drop="0").points == C.points[1:]


def test_the_class_of_a_certificate_loads():
    C = tv.ConceptClass({"u": [1, [2]], "v": [1, [2]], "w": [0.5, "x"]}, ["a", "b"], weights=[1, "1/3"], name="n")
    assert tv.load(tv.dimension(C, "L").certificate["class"]).to_dict() == C.to_dict()


def test_json_is_read_without_numpy():
    code = "import sys, tlverify as tv; tv.load(sys.argv[1]).to_dict(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, ROOT / "instances/hexagon.json"]).returncode == 0
