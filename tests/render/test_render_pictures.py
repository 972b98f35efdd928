"""Reads each picture back from its SVG, as a person would, and holds it against the definition."""

import json
import math
import random
import re
from itertools import combinations, product
from xml.etree import ElementTree

import pytest
from sample_witnesses import bisected_thresholds, certificate, hostile, large, shattered
from samples import ROOT

import tlverify as tv
from tlverify.figures.scene import BAND, BLUE, ORANGE, PALE_ORANGE

HEXAGON = [[1, 2], [3, 2], [3, 4], [5, 4], [5, 6], [1, 6]]


def elements(picture):
    """The tag, attributes and text of each shape, in the order drawn."""
    found = [(e.tag.split("}")[1], e.attrib, e.text) for e in ElementTree.fromstring(picture.svg).iter()]
    return [shape for shape in found if shape[0] in ("rect", "path", "text")][1:]


def texts(picture):
    return [text for tag, _, text in elements(picture) if tag == "text"]


def ends(path):
    points = [tuple(map(float, pair.split(","))) for pair in re.findall(r"-?[\d.]+,-?[\d.]+", path["d"])]
    return points[0], points[-1]


def centre(rect):
    return float(rect["x"]) + float(rect["width"]) / 2, float(rect["y"]) + float(rect["height"]) / 2


def paths_in(picture):
    """For each leaf: its concept, and the point, edge text and whether it is marked as branching of each node above."""
    shapes = elements(picture)
    words = [(float(a["x"]), float(a["y"]), a["text-anchor"], text) for tag, a, text in shapes if tag == "text"]
    nodes = {centre(a): a["fill"] for tag, a, _ in shapes if tag == "rect" and a["fill"] != BAND}

    def node_at(place):
        return min(nodes, key=lambda node: math.dist(node, place))

    def name_of(node):
        beside = [word for word in words if abs(word[1] - node[1] - 4.5) < 1]
        return next(
            iter([t for x, _, _, t in beside if abs(x - node[0]) < 1] or [t for *_, a, t in beside if a == "end"])
        )

    parents = {
        node_at(ends(lower[1])[1]): (node_at(ends(upper[1])[0]), label[2])
        for upper, label, lower in zip(shapes, shapes[1:], shapes[2:])
        if (upper[0], label[0], lower[0]) == ("path", "text", "path")
    }
    for leaf in parents.keys() - {parent for parent, _ in parents.values()}:
        steps, node = [], leaf
        while node in parents:
            node, label = parents[node]
            steps.insert(0, (name_of(node), label, nodes[node] == ORANGE))
        yield name_of(leaf), steps


def random_rows(seed):
    rng = random.Random(seed)
    width, labels = rng.randint(3, 6), rng.choice([2, 3])
    rows = {tuple(rng.randrange(labels) for _ in range(width)) for _ in range(rng.randint(5, 14))}
    return [list(row) for row in sorted(rows)]


def agrees(row, point, text):
    sign, _, label = text.rpartition(" ")
    return (row[int(point[1:])] == int(label)) != (sign == "≠")


@pytest.mark.parametrize("seed", range(12))
def test_a_drawn_tree_is_shattered(seed):
    rows = random_rows(seed)
    for name, result in tv.dimensions(rows, "D,B,L,SG").items():
        paths = list(paths_in(tv.draw(result, name, caption=False)))
        assert len({concept for concept, _ in paths}) == len(paths) == 2**result.lower
        for concept, steps in paths:
            assert all(agrees(rows[int(concept[1:])], point, text) for point, text, _ in steps)
            assert (sum(marked for *_, marked in steps) if name == "B" else len(steps)) == result.lower


@pytest.mark.parametrize("seed", range(25))
def test_a_compact_witness_with_spare_concepts_and_repeated_points_is_drawn_as_its_tree(seed):
    rows, rng = random_rows(seed), random.Random(seed)
    sequence = [f"x{rng.randrange(len(rows[0]))}" for _ in range(6)]

    def b(concepts, points):
        if not points:
            return 0
        x = int(points[0][1:])
        values = sorted(b([c for c in concepts if c[x] == y], points[1:]) for y in {c[x] for c in concepts})
        return max(values[-1], values[-2] + 1) if len(values) > 1 else values[0]

    witness = {"kind": "branching", "sequence": sequence, "concepts": [f"c{i}" for i in range(len(rows))]}
    paths = list(paths_in(tv.draw(certificate(rows, "B", witness), caption=False)))
    assert len(paths) == 2 ** b(rows, sequence)
    for concept, steps in paths:
        assert [point for point, *_ in steps] == sequence
        assert all(agrees(rows[int(concept[1:])], point, text) for point, text, _ in steps)
        assert sum(marked for *_, marked in steps) == b(rows, sequence)


def test_a_tree_with_equal_labels_and_unnamed_leaves():
    below = {"point": "x1", "children": [{"label": 0}, {"label": 1}]}
    root = {"point": "x0", "children": [{"label": 7, **below}, {"label": 7, **below}]}
    picture = tv.draw(certificate([[5, 0], [7, 0], [7, 1]], "B", {"kind": "tree", "root": root}), caption=False)
    assert sorted(paths_in(picture)) == [
        (concept, [("x0", "7", False), ("x1", label, True)]) for concept, label in [("c1", "0")] * 2 + [("c2", "1")] * 2
    ]


def highlighted(picture):
    """Each highlighted row, as the texts of its cells and whether they are dark."""
    rows, shapes = {}, elements(picture)
    for (tag, box, _), (*_, text) in zip(shapes, shapes[1:]):
        if tag == "rect" and box["fill"] in (BLUE, PALE_ORANGE):
            rows.setdefault(box["y"], []).append((text, box["fill"] == BLUE))
    return list(rows.values())


@pytest.mark.parametrize("name", ["N", "G", "NT"])
def test_the_highlighted_cells_are_the_patterns_of_the_definition(name):
    labels = [["a", "b"], ["c", "d"], ["e", "f"]]
    patterns = [[j >= i for j in range(3)] for i in range(4)] if name == "NT" else product([False, True], repeat=3)
    expected = [[(pair[side], not side) for pair, side in zip(labels, pattern)] for pattern in patterns]
    assert highlighted(tv.draw(shattered(labels)[name])) == expected


def test_the_rest_of_the_table_is_shown_but_not_highlighted():
    picture = tv.draw(certificate(HEXAGON, "N", {"kind": "cube", "points": ["x1"], "labels": [[4, 6]]}), caption=False)
    assert highlighted(picture) == [[("4", True)], [("6", False)]]
    assert " ".join(texts(picture)) == "x1 x0 (f) 4 (g) 6 c2 4 3 c4 6 5 c0 2 1 c1 2 3 c3 4 5 c5 6 1"


@pytest.mark.parametrize("name", ["hexagon", "torus54", "constants-5-3"])
def test_a_pseudo_cube_is_drawn_as_its_neighbour_graph(name):
    rows = json.loads((ROOT / f"instances/{name}.json").read_text())["concepts"]
    rows = [row[:1] for row in rows] if name.startswith("constants") else rows
    points, concepts = [f"x{x}" for x in range(len(rows[0]))], [f"c{c}" for c in range(len(rows))]
    shapes = elements(tv.draw(certificate(rows, "DS", {"kind": "pseudo-cube", "points": points, "concepts": concepts})))
    pairs = list(zip(shapes, shapes[1:]))
    vertices = {centre(a[1]): b[2] for a, b in pairs if a[0] == "rect"}
    legend = {a[1]["stroke"]: b[2] for a, b in pairs if (a[0], b[0]) == ("path", "text")}
    drawn = [
        ({vertices[min(vertices, key=lambda v: math.dist(v, end))] for end in ends(path)}, legend[path["stroke"]])
        for (tag, path, _), following in pairs
        if tag == "path" and following[0] != "text"
    ]
    expected = [
        ({concepts[a], concepts[b]}, differing[0])
        for a, b in combinations(range(len(rows)), 2)
        if len(differing := [x for x, y, z in zip(points, rows[a], rows[b]) if y != z]) == 1
    ]
    assert len(drawn) == len(expected) and all(edge in drawn for edge in expected)


@pytest.mark.parametrize("sample", large(), ids=lambda sample: sample["claims"][0]["dimension"])
def test_a_large_witness_folds_and_says_so(sample):
    picture = tv.draw(sample)
    size = ElementTree.fromstring(picture.svg).attrib
    assert int(size["width"]) <= 1000 and int(size["height"]) <= 1200
    words = " ".join(texts(picture))
    assert re.search("olded away|part around", words)
    assert f"≥ {sample['claims'][0]['bound']}" in words


@pytest.mark.parametrize("sample", [shattered([[0, 1]] * 6)["L"], bisected_thresholds(6)])
def test_a_folded_tree_accounts_for_every_leaf_and_an_unfolded_one_shows_it(sample):
    def leaves(picture):
        return sum(int(t.split()[0]) if t.endswith("leaves") else t.startswith("c") for t in texts(picture))

    assert leaves(tv.draw(sample, caption=False)) == 64
    assert sum(text.startswith("c") for text in texts(tv.draw(sample, fold=False, caption=False))) == 64


def test_skipped_levels_are_counted():
    words = texts(tv.draw(bisected_thresholds(6), caption=False))
    skipped = [int(word[1:].split()[0]) for word in words if word.endswith("levels)")]
    assert skipped and sum(skipped) + sum(word.startswith("x") for word in words) == 63


@pytest.mark.slow
def test_a_picture_too_large_for_tex_is_refused():
    with pytest.raises(tv.InputError, match="too large for TeX"):
        _ = tv.draw(shattered([[0, 1]] * 10)["NT"], fold=False).tikz


def test_different_labels_never_read_alike():
    rows = highlighted(tv.draw(hostile()["N"]))
    assert len({tuple(text for text, _ in row) for row in rows}) == 8
    assert {row[0][0] for row in rows} == {"1", '"1"'}


def test_titles_name_the_restriction_and_the_size_that_the_witness_has():
    rows, witness = [[0], [1]], {"kind": "branching", "sequence": ["x0"], "concepts": ["c0", "c1"]}
    assert "B_T ≥ 1 at depth 4" in tv.draw(certificate(rows, "B_T", witness, depth=4), "B").svg
    assert "B_seq ≥ 1 on the sequence x0" in tv.draw(certificate(rows, "B_seq", witness, sequence=["x0"]), "b_seq").svg


def test_size_zero():
    results = tv.dimensions([[1, 2]], "all")
    for name in results:
        picture = tv.draw(results, name)
        assert all("empty witness" in text for text in (picture.svg, picture.tikz, picture.dot))


@pytest.fixture
def proof(cli):
    assert cli("dim", ROOT / "instances/hexagon.json", "--certificate", "proof.json.gz").code == 0
    return "proof.json.gz"


@pytest.mark.parametrize(
    ("ending", "start"),
    [("svg", "<svg"), ("SVG", "<svg"), ("tex", "% Compile"), ("tikz", r"\begin{tikzpicture}"), ("dot", "graph")],
)
def test_the_ending_chooses_the_format(cli, proof, tmp_path, ending, start):
    assert cli("draw", proof, "-d", "littlestone", "-o", f"a.{ending}") == (0, "", "")
    tv.draw(proof, "L", f"b.{ending}")
    written = (tmp_path / f"a.{ending}").read_text("utf-8")
    assert written.startswith(start) and written == (tmp_path / f"b.{ending}").read_text("utf-8")
    assert cli("draw", proof, "-d", "L", "--format", ending.lower()).out == written


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 2, "name one dimension"),
        (["-d", "NT"], 2, "no witness for NT that has a figure; choose from N, DS"),
        (["-d", "Q"], 2, "not a dimension"),
        (["-d", "D", "-o", "tree.png"], 2, "end its name in .svg"),
        (["-d", "D", "-o", "missing/tree.svg"], 74, "folder does not exist"),
    ],
)
def test_bad_requests(cli, proof, arguments, code, message):
    outcome = cli("draw", proof, *arguments)
    assert (outcome.code, outcome.out) == (code, "") and message in outcome.err


def test_an_instance_is_not_a_certificate(cli):
    outcome = cli("draw", ROOT / "instances/hexagon.json", "-d", "D")
    assert outcome.code == 2 and "--certificate" in outcome.err


@pytest.mark.parametrize("name", list(shattered([[0, 1]])))
@pytest.mark.parametrize("damage", ["cell", "bound", "key"])
def test_a_rejected_witness_is_not_drawn(cli, tmp_path, name, damage):
    sample = shattered([[0, 1]] * 2)[name]
    if damage == "cell":
        sample["class"]["concepts"][0] = [1, 1]
    elif damage == "bound":
        sample["claims"][0]["bound"] = 3
    else:
        sample["claims"][0]["evidence"]["extra"] = 1
    (tmp_path / "bad.json").write_text(json.dumps(sample))
    (tmp_path / "old.svg").write_text("kept")
    outcome = cli("draw", "bad.json", "-o", "old.svg")
    assert outcome.code == 1 and "rejects" in outcome.err and (tmp_path / "old.svg").read_text() == "kept"
    with pytest.raises(tv.InputError, match="rejects"):
        tv.draw(sample)


def test_the_mistakes_on_a_sequence_are_drawn_as_the_tree_that_forces_them():
    sample = certificate(HEXAGON, "b_seq", {"kind": "trie"}, 2, sequence=["x1", "x0"])
    assert len(list(paths_in(tv.draw(sample, "B", caption=False)))) == 4
    sample["claims"][0]["bound"] = 3
    with pytest.raises(tv.InputError, match="rejects"):
        tv.draw(sample)
