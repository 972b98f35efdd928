"""Teaching and unlabeled compression: random and altered evidence, judged against the definitions."""

import json
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from brute_force import random_class
from brute_force_teaching import DEFINITIONS, differ, distinct, samples_of, smallest_teaching_set, subsets, teaches
from corruption import damaged
from samples import ROOT

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner, Unreadable
from tlverify.checker.core.table import Table
from tlverify.checker.encodings.compression import SchemeFormula
from tlverify.checker.facts import Facts
from tlverify.checker.measures import named
from tlverify.checker.refuters.teaching import hitting_set
from tlverify.checker.witnesses.schemes import read_sample
from tlverify.measures.method import Solver
from tlverify.runtime.budget import Budget
from tlverify.runtime.files import read_json

SAVED = sorted((ROOT / "tests/data/certificates").glob("v1-teaching-*"))


def accepts(table, name, relation, bound, evidence):
    try:
        Facts(table).admit({"dimension": name, "relation": relation, "bound": bound, "evidence": evidence}, Runner())
    except (Rejected, Unreadable):
        return False
    return True


def small_class(seed, concepts=9):
    rows = distinct(random_class(seed, concepts, points=4))
    return rows, Table.of_rows(list(map(list, rows))), Random(seed)


def names(prefix, numbers):
    return [f"{prefix}{number}" for number in numbers]


def test_the_enumeration_finds_a_hitting_set_exactly_when_there_is_one():
    for seed in range(400):
        r = Random(seed)
        sets = [sum(1 << x for x in r.sample(range(8), r.randint(1, 4))) for _ in range(r.randint(0, 14))]

        def fewest(sets):
            return min(points.bit_count() for points in range(256) if all(points & s for s in sets))

        size, used = fewest(sets), set()
        found = hitting_set(sets, size, int, set())
        assert found.bit_count() == size and all(found & s for s in sets)
        if size:
            assert hitting_set(sets, size - 1, int, used) is None and used <= set(sets) and fewest(used) == size


def test_a_teacher_proves_exactly_what_it_is():
    verdicts = Counter()
    for seed in range(600):
        rows, table, r = small_class(seed, 5)
        order = r.sample(range(len(rows)), len(rows))
        sets = {c: [x for x in range(len(rows[0])) if r.random() < 0.6] for c in order}
        sound = {
            "TD": all(teaches(sets[c], rows[c], rows) for c in order),
            "RTD": all(teaches(sets[c], rows[c], [rows[d] for d in order[i:]]) for i, c in enumerate(order)),
            "NCTD": all(differ(rows[a], rows[b], sets[a] + sets[b]) for a, b in combinations(order, 2)),
        }
        entries, size = (
            [{"concept": f"c{c}", "points": names("x", sets[c])} for c in order],
            max(map(len, sets.values())),
        )
        for name, holds in sound.items():
            witness = {"kind": named(name).witness_kinds[0], "sets": entries}
            assert accepts(table, name, "<=", size, witness) == holds
            assert not accepts(table, name, "<=", size - 1, witness)
            for wrong in (entries[1:], [*entries, entries[0]]):
                assert not accepts(table, name, "<=", 9, witness | {"sets": wrong})
            verdicts[name, holds] += 1
    assert len(verdicts) == 6 and min(verdicts.values()) > 30


@pytest.mark.parametrize("seed", range(25))
def test_a_hard_concept_or_subclass_proves_exactly_how_hard_it_is(seed):
    rows, table, r = small_class(seed, 16)
    for c, row in enumerate(rows):
        part = r.choices(range(len(rows)), k=r.randint(1, 2 * len(rows)))
        among = [rows[d] for d in part]
        for bound in (1, 2, 3, 4, 10**9):
            alone, together = (
                {"kind": "hard-concept", "concept": f"c{c}"},
                {"kind": "hard-subclass", "concepts": names("c", part)},
            )
            assert accepts(table, "TD", ">=", bound, alone) == (bound <= smallest_teaching_set(row, rows))
            least = min(smallest_teaching_set(each, among) for each in among)
            assert accepts(table, "RTD", ">=", bound, together) == (bound <= least)
            assert not accepts(table, "RTD", ">=", bound, alone) and not accepts(table, "NCTD", ">=", bound, together)
    assert not accepts(table, "RTD", ">=", 1, {"kind": "hard-subclass", "concepts": []})


@pytest.mark.parametrize("kind", ["dense-subclass", "crowded-subclass"])
def test_a_count_on_a_subclass_proves_nothing_false(kind):
    proved = set()
    for seed in range(60):
        r = Random(seed)
        rows = distinct(tv.families.uniform(1 + seed % 12 + 8 * (seed % 5 == 0), 2 + seed % 2, 3 - seed % 2, seed).rows)
        rows = [(*row, row[0]) for row in rows] if seed % 7 == 0 else rows
        table, value = Table.of_rows(list(map(list, rows))), DEFINITIONS["NCTD"](rows)
        for length in range(0, 4 * len(rows), 2):
            evidence = {"kind": kind, "concepts": names("c", r.choices(range(len(rows)), k=length))}
            assert not any(accepts(table, "NCTD", ">=", false, evidence) for false in (value + 1, value + 4, 10**9))
            proved |= {value} if accepts(table, "NCTD", ">=", value, evidence) else set()
    assert proved == {1, 2}


def by_counting_what_is_kept(name, rows, points):
    """The least size with as many sets to keep as there are patterns on these points."""
    choices = [[None, *({row[x] for row in rows} if name == "compress" else ["kept"])] for x in set(points)]
    sizes = sorted(len(kept) - kept.count(None) for kept in product(*choices))
    return sizes[len({tuple(row[x] for x in points) for row in rows}) - 1]


@pytest.mark.parametrize(("name", "labels"), [("unlabeled", 2), ("compress", 2), ("compress", 3)])
def test_a_count_on_points_proves_nothing_false(name, labels):
    proved = set()
    for seed in range(24):
        width, r = 5 - labels, Random(seed)
        rows = r.sample([list(row) for row in product(range(labels), repeat=width)], 1 + seed % 8)
        table, value = Table.of_rows(rows), DEFINITIONS[name](rows)
        some_points = (names("x", r.choices(range(width), k=length)) for length in range(8))
        for evidence in [{"kind": "counting"}, *({"kind": "crowded-points", "points": p} for p in some_points)]:
            assert not any(accepts(table, name, ">=", false, evidence) for false in (value + 1, 10**9))
            proved |= {value} if accepts(table, name, ">=", value, evidence) else set()
    assert proved >= {1, 2}


@pytest.mark.parametrize("name", ["compress", "unlabeled"])
def test_a_count_on_points_proves_exactly_what_it_counts(name):
    proved = set()
    for seed in range(60):
        r = Random(seed)
        labels = [r.randint(1, 4) if name == "compress" else 2 for _ in range(5)]
        rows = [[r.randrange(count) for count in labels] for _ in range(r.choice([1, 5, 20, 400]))]
        rows = [[*row, row[0]] for row in rows]
        table, points = Table.of_rows(rows), r.choices(range(6), k=r.randint(0, 9))
        crowded = {"kind": "crowded-points", "points": names("x", points)}
        for evidence, on in ((crowded, points), ({"kind": "counting"}, table.essential)):
            least = by_counting_what_is_kept(name, rows, on)
            assert accepts(table, name, ">=", least, evidence) and not accepts(table, name, ">=", least + 1, evidence)
            proved.add(least)
    assert proved >= {0, 1, 2, 3}


@pytest.mark.parametrize("name", ["compress", "unlabeled"])
def test_a_refutation_still_proves_what_counting_does(name):
    rows = [list(row) for row in product([0, 1], repeat=3)]
    samples = [[[f"x{x}", y] for x, y in enumerate(row)] for row in rows]
    table = Table.of_rows(rows)
    formula = SchemeFormula(1, int, name == "compress").require(read_sample(table, sample) for sample in samples)
    refuted = Solver("sat", certify=True).answer(formula, Budget(), {"samples": samples})
    assert accepts(table, name, ">=", 2, {"kind": "counting"}) and accepts(table, name, ">=", 2, refuted.evidence)


def test_a_cube_of_seven_points_needs_three_examples_whatever_points_are_added():
    rows = [list(row) for row in product([0, 1], repeat=7)]
    assert by_counting_what_is_kept("compress", rows, range(7)) == 3
    wider = [[*row, row[0] & row[1], row[2] & row[3]] for row in rows]
    for concepts, kind in ((rows, "counting"), (wider, "crowded-points")):
        decision = tv.decide(concepts, "compress>=3")
        assert decision and tv.check(decision.certificate)
        assert kind in [claim["evidence"]["kind"] for claim in decision.certificate["claims"]]


def test_an_unlabeled_table_proves_exactly_what_it_is():
    verdicts = Counter()
    for seed in range(1500):
        r = Random(seed)
        rows = [[r.randrange(2) for _ in range(3)] for _ in range(r.randint(1, 3))]
        entries = {kept: r.choice([*rows, r.choices(range(3), k=3)]) for kept in subsets(range(3), r.randint(0, 3))}
        sound = all(
            any(set(kept) <= dict(s).keys() and all(said[x] == y for x, y in s) for kept, said in entries.items())
            for s in samples_of(rows)
        )
        listed = [{"kept": names("x", kept), "labels": said} for kept, said in entries.items()]
        table, witness, size = (
            Table.of_rows(rows),
            {"kind": "unlabeled-scheme", "table": listed},
            max(map(len, entries)),
        )
        assert accepts(table, "unlabeled", "<=", size, witness) == sound
        assert not accepts(table, "unlabeled", "<=", size - 1, witness)
        verdicts[sound, len(distinct(rows)) > 1] += 1
    assert len(verdicts) == 4


def test_a_table_that_needs_the_labels_is_no_unlabeled_scheme():
    square = tv.families.cube(2)
    labelled = tv.compress(square).witness
    bare = [entry | {"kept": [x for x, _ in entry["kept"]]} for entry in labelled["table"]]
    assert accepts(square._table, "compress", "<=", 1, labelled)
    for witness in (labelled, labelled | {"kind": "unlabeled-scheme"}, {"kind": "unlabeled-scheme", "table": bare}):
        assert not accepts(square._table, "unlabeled", "<=", 1, witness)


def test_each_kind_of_evidence_has_a_saved_sample():
    saved = {(claim["dimension"], claim["evidence"]["kind"]) for path in SAVED for claim in read_json(path)["claims"]}
    for measure in map(named, ["TD", "RTD", "NCTD", "unlabeled"]):
        assert {(measure.name, kind) for kind in (*measure.witness_kinds, *measure.refuters)} <= saved


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_a_moved_bound_stays_rejected_whatever_else_is_damaged(path):
    """Every saved bound is tight."""
    document, r = read_json(path), Random(0)
    table = Table.of_certificate(document["class"])
    for claim in document["claims"]:
        name, relation, bound, evidence = (claim[key] for key in ("dimension", "relation", "bound", "evidence"))
        assert accepts(table, name, relation, bound, evidence)
        for forged in [evidence, *(damaged(evidence, r) for _ in range(25))]:
            assert not accepts(table, name, relation, bound + (1 if relation == ">=" else -1), forged)


def test_evidence_for_another_class_or_measure_proves_nothing_false():
    classes = [distinct(tv.families.uniform(2 + seed % 7, 3, 2, seed).rows) for seed in range(14)]
    classes = [list(map(list, rows)) for rows in classes]
    certificates = [
        tv.dimensions(rows, list(DEFINITIONS), engine=e).certificate for rows in classes for e in ("auto", "sat")
    ]
    evidence = {json.dumps(claim["evidence"]) for certificate in certificates for claim in certificate["claims"]}
    for rows in classes:
        table = Table.of_rows(rows)
        for name, definition in DEFINITIONS.items():
            value = definition(rows)
            for each in map(json.loads, evidence):
                assert not accepts(table, name, ">=", value + 1, each) and not accepts(
                    table, name, "<=", value - 1, each
                )
