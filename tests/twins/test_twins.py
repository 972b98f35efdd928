"""A compiled twin gives the verdict of its walk in the checker, on true and on false claims, in every case."""

from itertools import combinations
from random import Random

import brute_force
import brute_force_further as further
import own_dimensions as own
import pytest
from kernel_modes import require_compiled_twins
from random_shapes import random_dimension, shape_of

import tlverify as tv
from tlverify.checker.core.base import Rejected, Runner
from tlverify.checker.core.shape import Condition, Label, Shape
from tlverify.checker.core.table import Table
from tlverify.checker.measures import DEFINITIONS, named
from tlverify.checker.measures.defined import DefinedDimension
from tlverify.checker.refuters import chains, cubes
from tlverify.checker.shapes.plan import ordered_choices
from tlverify.runtime.budget import Budget
from tlverify.search.chains import ChainExplorer
from tlverify.search.questions import Question
from tlverify.search.shapes import ShapeExplorer, automorphisms_of
from tlverify.twins import walks

F = tv.families
NAMES = ["VC", "G", "N", "DS", "D", "B", "B_T", "L", "SG", "NT"]


@pytest.fixture(autouse=True)
def compiled():
    require_compiled_twins()


@pytest.fixture(params=["roomy memo", "tiny memo whose hashes collide"])
def memo(request):
    walks.compiled().strain_memos(request.param != "roomy memo")
    yield
    walks.compiled().strain_memos(False)


def random_table(r, concepts, points, binary=False):
    labels, seed = 2 if binary else r.choice([2, 3, 3, 4]), r.randrange(10**6)
    if not binary and concepts < 40 and r.random() < 0.3:
        return F.ragged(min(concepts, 32), points, seed)
    if r.random() < 0.3:  # points of their own kinds, with up to 16 labels
        weights = [[r.random() + 0.15 for _ in range(2 if binary else r.choice([2, 3, 6, 16]))] for _ in range(points)]
        return tv.ConceptClass(list(zip(*(r.choices(range(len(each)), each, k=concepts) for each in weights))))
    return F.sparse(concepts, points, labels, r.choice([15, 30, 100 - 100 // labels]), seed)


def walk_for(table, measure, size):
    return measure.refuters["cases"].walk(table, measure, size)


def random_case(walk, r):
    prefix = r.sample(walk.points, r.randint(0, min(walk.longest_prefix, len(walk.points))))
    return prefix, [x for x in walk.points if x not in prefix and (walk.ordered or r.random() < 0.8)]


def agreed_verdict(walk, r, cases=6):
    """Whether there is a witness at all. The twin keeps its memo from case to case, as it does in a check."""
    twin = walks.twin_of_walk(walk, int)
    if twin is None:  # as no point is usable, or a grid would be nearly empty
        return walk.finds([], walk.points, int)
    for prefix, others in [*(random_case(walk, r) for _ in range(cases)), ([], walk.points)]:
        verdict = twin(prefix, others, int)
        assert verdict == walk.finds(prefix, others, int), (walk.size, prefix, others)
    return verdict


def agreed_value(table, measure, r):
    sizes = range(1, measure.counting_bounds(table)[1] + 1)
    return next((size - 1 for size in sizes if not agreed_verdict(walk_for(table, measure, size), r)), len(sizes))


def measure_called(name):
    return DEFINITIONS[name](**{"depth": 4} if name == "B_T" else {})


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("seed", range(25))
def test_both_give_the_value_of_the_definition(name, seed, memo):
    r = Random(seed)
    made = random_table(r, r.randint(4, 24), r.randint(3, 6), binary=name == "VC")
    value = brute_force.branching(made.rows, 4) if name == "B_T" else brute_force.DEFINITIONS[name](made.rows)
    assert agreed_value(made._table, measure_called(name), r) == value


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("concepts", [63, 64, 65, 128, 129, 300])
def test_they_agree_on_sets_of_several_words(name, concepts, memo):
    r = Random(concepts)
    rows = random_table(r, 20 * concepts, 6 if name == "NT" else 10, binary=name == "VC").rows
    assert agreed_value(Table.of_rows(list(map(list, rows[:concepts]))), measure_called(name), r) >= 2


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("points", [62, 63, 64, 127])
def test_a_witness_is_found_among_many_points(name, points):
    """Three points hold a cube. Each other point is given its second label by just a few concepts."""
    r = Random(points)
    rows = [[0] * points for _ in range(24)]
    for x, column in zip(r.sample(range(points), points), r.sample(range(24 * 23), points)):
        rows[column % 24][x] = rows[column // 24][x] = 1
    for bit, x in enumerate([0, points // 2, points - 1]):
        for c, row in enumerate(rows):
            row[x] = c >> bit & 1
    assert agreed_verdict(walk_for(Table.of_rows(rows), measure_called(name), 3), r, cases=20)


@pytest.mark.parametrize("name", NAMES)
def test_they_agree_on_sets_that_outgrow_their_place(name):
    """The Hamming ball has more than 2,048 concepts, and no room for a tree of depth 5 or a chain of 9."""
    table, size = F.ball(16, 4)._table, 9 if name == "NT" else 5
    for asked, expected in ((4, True), (size, False)):
        walk = walk_for(table, measure_called(name), asked)
        assert walks.twin_of_walk(walk, int)([], walk.points, int) == expected


@pytest.mark.parametrize("seed", range(60))
def test_heights_lose_no_chain_even_if_their_allowance_runs_out(seed, monkeypatch):
    monkeypatch.setattr(chains, "HEIGHTS_A_FAILURE", [4, 30, 1000][seed % 3])
    monkeypatch.setattr(chains, "FAILURES_BEFORE_HEIGHTS", 1)
    monkeypatch.setattr(chains, "MOST_RARE_SHARE", 1)
    r = Random(seed)
    made = random_table(r, r.randint(6, 20), r.randint(4, 6))
    assert agreed_value(made._table, named("NT"), r) == brute_force.DEFINITIONS["NT"](made.rows)


@pytest.mark.parametrize("seed", range(40))
def test_they_agree_on_a_set_that_only_an_unwatched_cell_refutes(seed):
    """A cube with one pattern missing, and each other pattern as often as makes the gap hard to see."""
    r, size = Random(seed), 5 + seed % 3
    missing = r.randrange(2**size) if seed % 2 else None
    patterns = [p for p in range(2**size) if p != missing for _ in range(r.choice([1, 2, 9]))]
    r.shuffle(patterns)
    tests = [sum((p >> i & 1) << c for c, p in enumerate(patterns)) for i in range(size)]
    tests = r.sample(tests * 4, 4 * size)
    arguments = (1 << len(patterns)) - 1, tests[: seed % 2], tests[seed % 2 :], size, int
    assert walks.shatters_more(*arguments) == cubes.shatters_more(*arguments) == (missing is None)


@pytest.mark.parametrize("name", NAMES[1:-1])
@pytest.mark.parametrize("seed", range(3))
def test_a_cube_with_no_concept_to_spare_is_found_among_many_points(name, seed):
    """Its labels are the last of many, and its cells are counted at every rank."""
    r, size, decoys = Random(seed), 7, [0, 3, 9][seed]
    cube = r.sample(range(126), size)
    rows = [[r.randrange(2) for _ in range(126)] for _ in range(200 + 64 * decoys)]
    for c, row in enumerate(rows):
        for x in cube:
            row[x] = 2 + c % (decoys + 1)
    rows += [[c >> cube.index(x) & 1 if x in cube else 0 for x in range(126)] for c in range(2**size)]
    walk = walk_for(Table.of_rows(rows), DEFINITIONS[name](**{"depth": size} if name == "B_T" else {}), size)
    prefix = cube[: min(walk.longest_prefix, 4)]
    finds = walks.twin_of_walk(walk, int) or walk.finds
    assert finds(prefix, [x for x in walk.points if x not in prefix], int)


@pytest.mark.parametrize("name", ["N", "DS"])
@pytest.mark.parametrize("labels", [5, 9, 16])
def test_the_last_two_labels_of_a_point_make_a_square(name, labels):
    diagonal = [[y, y, copy] for y in range(labels - 2) for copy in range(2)]
    square = [[a, b, 0] for a in (labels - 2, labels - 1) for b in (labels - 2, labels - 1)]
    walk = walk_for(Table.of_rows(diagonal + square), named(name), 2)
    assert walks.twin_of_walk(walk, int)([0], [1], int)


@pytest.mark.parametrize("seed", range(30))
def test_they_agree_on_chains_among_more_than_a_word_of_labels(seed, memo):
    r = Random(seed)
    assert agreed_value(random_table(r, r.randint(8, 11), 40)._table, named("NT"), r) >= 2


def related_columns(r, concepts, points):
    """Most points are a function of two earlier ones, so that many cells lie within others or are met again."""
    columns = [r.choices(range(k), [r.random() + 0.2 for _ in range(k)], k=concepts) for k in (2, 3, 3, 2, 3, 2, 3)]
    while len(columns) < points:
        image, labels = {}, r.choice([2, 2, 3])
        columns.append([image.setdefault(pair, r.randrange(labels)) for pair in zip(*r.sample(columns, 2))])
    return tv.ConceptClass(list(zip(*columns)))


@pytest.mark.parametrize(
    ("name", "concepts", "points"), [("NT", 14, 36), ("NT", 30, 12), ("SG", 90, 12), ("B", 90, 12)]
)
@pytest.mark.parametrize("seed", range(10))
def test_a_twin_finds_what_a_checked_witness_shows_to_exist(name, concepts, points, seed):
    """Near the value a witness is rare, so a memo or a lemma that is slightly too eager loses it."""
    r = Random(seed)
    for _ in range(20):
        made = related_columns(r, r.randint(concepts // 2, concepts), points)
        result = tv.dimension(made, name, engine="search", certify=False)
        walk = walk_for(made._table, named(name), result.value)
        twin = walks.twin_of_walk(walk, int)
        assert twin([], walk.points, int)
        if name == "NT":
            explorer = ChainExplorer(Question(made._table, named(name), result.value), int)
            for prefix in (r.sample(walk.points, min(i % 4, result.value - 1)) for i in range(24)):
                assert twin(prefix, [], int) == (explorer.explore(prefix, [], Budget()) is not None)


@pytest.mark.parametrize("name", ["STAR", "ELUDER"])
@pytest.mark.parametrize("seed", range(20))
def test_the_memo_of_a_shape_tells_large_cells_and_least_points_apart(name, seed):
    """64 concepts that agree with no other may come first, so that most cells are alike in their first word."""
    r = Random(seed)
    rows = related_columns(r, 40, 9).rows
    table = Table.of_rows([*([c + 9] * 9 for c in range(64 * (seed % 2))), *map(list, rows)])
    walks.compiled().strain_memos(True)
    try:
        for size in range(2, 7):
            agreed_verdict(shape_walk(table, named(name), size), r, cases=9)
    finally:
        walks.compiled().strain_memos(False)


def test_a_chain_too_long_for_the_twins_stack_is_left_to_the_walk():
    """Thresholds, and one more point that lets counting allow a longer chain than there is."""
    table = Table.of_rows([[int(x < c) for x in range(300)] + [0] for c in range(301)] + [[0] * 300 + [1]])
    walk = walk_for(table, named("NT"), 300)
    with pytest.raises(OverflowError):
        walks.twin_of_walk(walk, int)([], walk.points, int)
    with pytest.raises(Rejected, match="a case holds a witness of size 300"):
        named("NT").refute(table, 299, {"kind": "cases", "cases": None}, Budget())


def test_a_class_with_very_many_heights_goes_back_to_probes():
    """Its first 24 concepts each lack one of 24 points, so their intersections are all 2^24 sets of those."""
    r = Random(1)
    sets = [set(range(24)) - {i} for i in range(24)] + [r.sample(range(24, 44), 3) for _ in range(72)]
    assert tv.dimension(tv.ConceptClass.from_sets(sets), "NT", time_limit=0).certified


def tangled_shape(r):
    """Any labels at each point, and conditions on a few points each, so that a plan has branches and clusters."""
    labels, differ = [], set()
    for x in range(r.randint(1, 5)):
        values = r.choice([[], [None], [None, None], [None, None], [None] * 3, [0, 1], [None, 1], [7, None, 8]])
        differ |= {pair for pair in combinations(range(len(labels), len(labels) + len(values)), 2) if r.random() < 0.6}
        labels += [Label(x, value) for value in values]
    conditions = [Condition(frozenset([y]), frozenset()) for y, label in enumerate(labels) if label.value is None]
    for _ in range(r.randint(0, 12)):
        named_here = r.sample(range(len(labels)), min(len(labels), r.randint(1, 3)))
        gives = frozenset(y for y in named_here if r.random() < 0.6)
        conditions.append(Condition(gives, frozenset(named_here) - gives))
    return DefinedDimension("X", {1: Shape(1, x + 1, labels, differ, conditions)}.get)


@pytest.mark.parametrize("seed", range(40))
def test_they_agree_on_tangled_shapes_in_partial_classes(seed, memo):
    r = Random(seed)
    for _ in range(15):
        rows = random_table(r, r.choice([6, 12, 30, 130]), r.randint(2, 5)).rows
        table = Table.of_partial_rows([[None if r.random() < 0.05 else y for y in row] for row in rows], None)
        walk = shape_walk(table, tangled_shape(r), 1)
        found = ShapeExplorer(Question(table, walk.measure, 1), [], int).explore((), (), Budget())
        assert agreed_verdict(walk, r, cases=3) == (found is not None)


def shape_walk(table, measure, size):
    walk = walk_for(table, measure, size)
    walk.keep_order(ordered_choices(walk.shape, automorphisms_of(walk.shape, int), int))
    return walk


@pytest.mark.parametrize("seed", range(300))
def test_both_find_a_random_shape_exactly_when_it_occurs(seed, memo):
    dimension, rows = random_dimension(seed), further.random_class(seed, concepts=7, points=3)
    walk = shape_walk(Table.of_partial_rows(list(map(list, rows)), None), dimension._measure, 1)
    assert agreed_verdict(walk, Random(seed)) == further.occurs(rows, shape_of(dimension, 1))


@pytest.mark.parametrize(
    ("name", "mine"),
    [("N", own.natarajan), ("G", own.graph), ("D", own.level_littlestone), ("L", own.littlestone),
     ("SG", own.sequential_graph), ("NT", own.natarajan_threshold)],
)  # fmt: skip
@pytest.mark.parametrize("seed", range(4))
def test_the_twin_for_shapes_agrees_with_those_of_the_built_in_dimensions(name, mine, seed, memo):
    r = Random(seed)
    table = random_table(r, 70 + 30 * seed, 8)._table
    value = agreed_value(table, named(name), r)
    for size in (value, value + 1):
        walk = shape_walk(table, mine._measure, size)
        assert walks.twin_of_walk(walk, int)([], walk.points, int) == (size == value)


@pytest.mark.parametrize("seed", range(30))
def test_they_agree_on_neighbourhoods(seed):
    r = Random(seed)
    made = tv.ConceptClass.from_sets([r.sample(range(9), r.randint(0, 4)) for _ in range(r.randint(4, 90))], range(9))
    value, measure = brute_force.DEFINITIONS["N"](made.rows), named("VC")
    for bound in range(measure.counting_bounds(made._table)[1]):
        for runner in (Runner(), Budget()):
            try:
                measure.refute(made._table, bound, {"kind": "neighbourhoods"}, runner)
            except Rejected:
                assert bound < value
            else:
                assert bound >= value


class Impatient:
    def __init__(self, ticks):
        self.ticks = ticks

    def __call__(self):
        self.ticks -= 1
        if self.ticks < 0:
            raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("name", "made"),
    [("VC", F.uniform(700, 28, 2, 1)), ("N", F.uniform(500, 22, 3, 1)), ("D", F.uniform(256, 20, 3, 1)),
     ("B", F.uniform(1000, 32, 4, 1)), ("L", F.intervals(100)), ("NT", F.uniform(100, 16, 3, 1))],
    ids=lambda each: each if isinstance(each, str) else "",
)  # fmt: skip
def test_a_twin_can_be_interrupted_and_then_gives_the_same_verdict(name, made):
    value = tv.dimension(made, name, certify=False).value
    for size in (value + 1, value):
        walk = walk_for(made._table, named(name), size)
        twin = walks.twin_of_walk(walk, int)
        if size > value:
            with pytest.raises(KeyboardInterrupt):
                twin([], walk.points, Impatient(name == "VC"))
        assert twin([], walk.points, int) == (size == value)


def test_a_check_runs_the_twin_and_without_one_the_walk(monkeypatch):
    proof, asked = tv.dimension(F.uniform(40, 7, 2, 1), "VC").certificate, []
    assert proof["claims"][1]["evidence"]["kind"] == "cases"
    finds = cubes.CubeWalk.finds
    monkeypatch.setattr(cubes.CubeWalk, "finds", lambda *arguments: asked.append(1) or finds(*arguments))
    assert tv.check(proof) and not asked
    monkeypatch.setattr(walks, "compiled", lambda: None)
    assert tv.check(proof) and asked


def test_a_subclass_of_a_walk_gets_no_twin():
    class OtherWalk(cubes.CubeWalk):
        pass

    assert walks.twin_of_walk(OtherWalk(F.cube(3)._table, named("VC"), 2), int) is None
