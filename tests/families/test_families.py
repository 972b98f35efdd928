import pytest
from samples import KNOWN_VALUES

import tlverify as tv

F = tv.families


@pytest.mark.parametrize("entry", [e for e in KNOWN_VALUES if "(" in e["name"]], ids=lambda entry: entry["name"])
def test_families_build_the_tabulated_classes(entry, cli):
    assert cli("family", entry["name"]).json["concepts"] == entry["concepts"]


@pytest.mark.parametrize(("concept_class", "claim"), [
    (F.edge_tree(4), "DS=1, G=1, D=4"), (F.cantor(4), "D=1, B=1, L=1, G=4, SG=4"), (F.branch_tree(4), "B=2, L=4"),
    (F.staggered_tree(4), "NT=1, B=4"), (F.thresholds(4), "D=1, B=2"), (F.constants(4, 4), "L=1"),
    (F.hexagon(), "N=1, DS=2"), (F.torus54(), "N=1, DS=3"), (F.smoothed(2), "DS=1, D=2"),
    (F.warmuth(), "VC=2"), (F.branch_tree(5), "B=2, L=5"), (F.thresholds(100), "NT=100, B=6"),
    (F.rectangles(4), "VC=4"), (F.polynomials(5, 2), "N=3, L=3"), (F.parities(4), "VC=4, L=4"),
    *((F.squares(q), f"VC={value}") for q, value in {5: 2, 11: 3, 23: 4, 37: 5, 41: 4, 97: 6, 101: 5}.items()),
    *((F.orders(k), f"L={value}") for k, value in enumerate([1, 2, 4, 6, 9, 11], 2)),
], ids=str)  # fmt: skip
def test_published_values_are_certified(concept_class, claim):
    decision = tv.decide(concept_class, claim)
    assert decision.answer and decision.certified
    assert tv.check(decision.certificate, instance=concept_class, claim=claim)


def test_seeded_families_repeat_and_have_their_shape():
    for build, arguments in ((F.uniform, (3,)), (F.sparse, (3, 40)), (F.ragged, ())):
        first, again, other = (build(30, 12, *arguments, seed).to_dict()["concepts"] for seed in (1, 1, 2))
        assert first == again != other
        assert (len(first), len(first[0])) == (30, 12)
    assert [sum(row) for row in F.paley(13).rows] == [6] * 13


@pytest.mark.parametrize(("arguments", "message"), [
    (["cube", 60], "limit"), (["orders", 10**9], "limit"), (["smoothed", 10**6], "limit"), (["cube"], "cube N [K]"),
    (["cube", "x"], "whole numbers"), (["cube", 0], "at least 1"), (["treshold", 3], "'thresholds'"),
])  # fmt: skip
def test_bad_arguments_are_explained(cli, arguments, message):
    outcome = cli("family", *arguments)
    assert outcome.code == 2 and message in outcome.err


@pytest.mark.parametrize(("concept_class", "concepts", "points"), [
    (F.halfplanes(2), 14, 4),  # all but the two diagonals
    (F.conjunctions(4), 16, 16), (F.monotone(4), 168, 16), (F.unions(6, 2), 1 + 21 + 35, 6),
    (F.argmax(6, 3), 3 + 5 * 6 + 10 * 6, 6), (F.stumps(8, 4), 4 + 2 * 7 * 12, 64), (F.bijections(4), 24, 4),
    (F.automata(2, 1), 4, 2), (F.mesh(5, 1), 25, 25),
], ids=str)  # fmt: skip
def test_familiar_families_have_their_counted_sizes(concept_class, concepts, points):
    assert (len(concept_class), len(concept_class.points)) == (concepts, points)


@pytest.mark.parametrize(("concept_class", "claim"), [
    (F.halfplanes(4), "VC=3"), (F.conjunctions(4), "VC=4"), (F.monotone(4), "VC=6"), (F.unions(7, 2), "VC=4"),
], ids=str)  # fmt: skip
def test_familiar_families_have_their_textbook_dimensions(concept_class, claim):
    assert tv.decide(concept_class, claim)


def test_a_mesh_is_a_triangulated_grid_and_stays_sparse_when_shuffled():
    n, mesh = 20, F.shuffled(F.mesh(20, 3), 1)
    edges = 2 * n * (n - 1) + (n - 1) ** 2
    assert sum(map(len, mesh.to_dict()["sets"])) == n * n + 2 * edges
