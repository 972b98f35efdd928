"""The built-in learners and adversaries keep the promises that the papers make for them."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from brute_force import branching, labels, level_shattered, littlestone, random_class, rank
from brute_force_games import expected_value, indices, names

import tlverify as tv
from tlverify.online.version_spaces import Shattered

DETERMINISTIC = ["branching", "shattering", "conservative", "halving", "soa"]


def game(seed, concepts=20, rounds=7):
    rows, r = list(dict.fromkeys(map(tuple, random_class(seed, concepts)))), random.Random(seed)
    return rows, r.choices(range(len(rows[0])), k=r.randint(2, rounds))


def shattered_count(rows, sequence):
    return sum(
        level_shattered(rows, part) for size in range(len(sequence) + 1) for part in combinations(sequence, size)
    )


def against_every_concept(rows, learner, sequence):
    return [tv.play(rows, learner, concept=f"c{c}", sequence=names(sequence)) for c in range(len(rows))]


@pytest.mark.parametrize("seed", range(30))
def test_the_optimal_learners_attain_the_value_of_the_sequence(seed):
    rows, sequence = game(seed)
    for learner, value in (("branching", rank(rows, sequence)), ("randomized", expected_value(rows, sequence))):
        games = against_every_concept(rows, learner, sequence)
        assert max(played.expected_mistakes for played in games) == value == games[0].bound.value
        assert tv.play(rows, learner, "worst", sequence=names(sequence)).worst_case == value


@pytest.mark.parametrize("seed", range(40))
def test_shattered_subsequences_are_counted_by_position(seed):
    rows, sequence = game(seed, concepts=40, rounds=8)
    counter, r = Shattered(tv.ConceptClass(rows)._table, sequence, lambda: None), random.Random(seed)
    for _ in range(4):
        kept, start = r.sample(range(len(rows)), r.randint(1, len(rows))), r.randrange(len(sequence))
        count = counter.count(sum(1 << c for c in kept), start)
        assert count == shattered_count([rows[c] for c in kept], sequence[start:])
    assert counter.count((1 << len(rows)) - 1, 0) == shattered_count(rows, sequence)


def test_a_cube_shatters_every_subsequence_without_a_repeat():
    played = tv.play(tv.families.cube(6), "shattering", "random", horizon=18)
    assert f"{4**6:,} shattered" in played.bound.reason  # each point is left out, or taken from one of three rounds


@pytest.mark.parametrize("learner", ["shattering", "conservative"])
@pytest.mark.parametrize("seed", range(20))
def test_each_mistake_halves_the_shattered_subsequences(seed, learner):
    rows, sequence = game(seed, rounds=6)
    for played in against_every_concept(rows, learner, sequence):
        kept, count = rows, shattered_count(rows, sequence)
        assert played.mistakes <= played.bound.value == math.floor(math.log2(count))
        for t, (x, step) in enumerate(zip(sequence, played.rounds), 1):
            if step.mistake or learner == "shattering":
                kept = [row for row in kept if row[x] == step.label]
            before, count = count, shattered_count(kept, sequence[t:])
            assert count * (2 if step.mistake else 1) <= before


@pytest.mark.parametrize("seed", range(20))
def test_the_baselines_follow_their_rules(seed):
    rows, sequence = game(seed)
    for learner, score, bound in (("halving", len, int(math.log2(len(rows)))), ("soa", littlestone, littlestone(rows))):
        for played in against_every_concept(rows, learner, sequence)[::3]:
            kept = rows
            for x, step in zip(sequence, played.rounds):
                scores = {y: score([row for row in kept if row[x] == y]) for y in labels(kept, x)}
                assert scores[step.prediction] == max(scores.values())
                kept = [row for row in kept if row[x] == step.label]
            assert played.mistakes <= played.bound.value == bound


@pytest.mark.parametrize("seed", range(20))
def test_the_tree_forces_b_t_from_every_learner(seed):
    rows = random_class(seed)
    for horizon in (1, 2, 3, 6):
        value = branching(rows, horizon)
        for learner in DETERMINISTIC:
            played = tv.play(rows, learner, "tree", horizon=horizon)
            assert len(played.rounds) == horizon and played.best_mistakes == 0
            assert played.mistakes >= value == played.forced.value
        played = tv.play(rows, "randomized", "tree", horizon=horizon)
        assert played.expected_mistakes >= played.forced.value == Fraction(value, 2)


@pytest.mark.parametrize("seed", range(15))
def test_the_optimal_adversary_forces_the_expected_value(seed):
    rows = random_class(seed)
    value = tv.mistakes(rows, 3).randomized
    assert tv.play(rows, "randomized", "optimal", horizon=3).expected_mistakes == value
    for learner in ("halving", "agnostic"):
        assert tv.play(rows, learner, "optimal", horizon=3).expected_mistakes >= value - 1e-9


def test_fair_coins_cost_a_half_at_each_branching():
    played = tv.play(tv.families.thresholds(7), "halving", "coins", trials=400)
    assert played.forced.value == Fraction(3, 2)
    assert played.means["mistakes"].mean == pytest.approx(1.5, abs=0.15)


def chances_with_every_expert(rows, stream):
    """The agnostic learner as the paper describes it, with no weights shared."""
    sequence, horizon = [x for x, _ in stream], len(stream)
    allowance = int(math.log2(shattered_count(rows, sequence)))
    experts = {heeded: (rows, 0) for size in range(allowance + 1) for heeded in combinations(range(horizon), size)}
    rate, chances = math.sqrt(8 * math.log(len(experts)) / horizon), []
    for t, (x, y) in enumerate(stream):
        votes, survivors = Counter(), {}
        for heeded, (kept, loss) in experts.items():
            by_label = {label: [row for row in kept if row[x] == label] for label in labels(kept, x)}
            crowded = any(len(part) > 1 for part in by_label.values())
            first = [row[x] for row in rows].index  # ties go to the larger part, then to the label that comes first
            merits = {k: (shattered_count(v, sequence[t + 1 :]), len(v), -first(k)) for k, v in by_label.items()}
            guess = max(merits, key=merits.get) if crowded else kept[-1][x]
            votes[guess] += math.exp(-rate * loss)
            if t not in heeded or y in by_label:
                survivors[heeded] = by_label[y] if t in heeded else kept, loss + (guess != y)
        chances.append(1 - votes[y] / votes.total())
        experts = survivors
    return chances


@pytest.mark.parametrize("seed", range(20))
def test_shared_weights_change_nothing(seed):
    (rows, sequence), r = game(seed, concepts=10, rounds=6), random.Random(seed)
    stream = [(x, r.choice([*sorted(labels(rows, x)) * 3, 99])) for x in sequence]
    played = tv.play(rows, "agnostic", stream=[(f"x{x}", y) for x, y in stream])
    assert [step.chance for step in played.rounds] == pytest.approx(chances_with_every_expert(rows, stream))
    assert played.best_mistakes == min(sum(row[x] != y for x, y in stream) for row in rows)


@pytest.mark.parametrize("seed", range(1, 9))
def test_agnostic_regret_over_all_label_sequences(seed):
    rows, sequence = game(seed, concepts=6, rounds=4)
    streams = product(*([(f"x{x}", y) for y in labels(rows, x)] for x in sequence))
    worst = tv.play(rows, "agnostic", "worst-agnostic", sequence=names(sequence))
    assert worst.worst_case == pytest.approx(max(tv.play(rows, "agnostic", stream=s).expected_regret for s in streams))
    assert worst.worst_case <= worst.bound.value + 1e-9


@pytest.mark.slow
def test_agnostic_regret_where_its_bound_is_below_the_horizon():
    worst = tv.play(tv.families.thresholds(2), "agnostic", "worst-agnostic", sequence="x0,x1," * 4 + "x0,x1")
    assert 1 < worst.worst_case <= worst.bound.value < 10


def test_blocks_force_exactly_one_on_the_square():
    """With T = 5 the blocks are single rounds, and each costs any learner a half."""
    played = tv.play(tv.families.cube(2), "halving", "blocks", horizon=5, trials=400)
    assert played.means["mistakes"] == played.means["regret"]
    assert played.means["regret"].mean == pytest.approx(1, abs=0.12)
    assert played.forced.value == pytest.approx(2 * math.sqrt(1 / 8))


@pytest.mark.parametrize(("horizon", "depth", "length"), [(2, 2, 1), (3, 3, 1), (12, 3, 3), (15, 3, 5), (17, 3, 5)])
def test_blocks_descend_by_majority(horizon, depth, length):
    for seed in range(5):
        played = tv.play(tv.families.edge_tree(3), "agnostic", "blocks", horizon=horizon, seed=seed)
        blocks = [played.rounds[i * length : (i + 1) * length] for i in range(depth)]
        assert len(played.rounds) == horizon and all(len({step.point for step in block}) == 1 for block in blocks)
        minorities = [length - max(Counter(step.label for step in block).values()) for block in blocks]
        assert played.best_mistakes == sum(minorities)


def test_noise_changes_its_share_of_the_labels():
    played = tv.play(tv.families.constants(4, 3), "agnostic", concept="c2", noise="1/4", horizon=1000)
    seen = Counter(step.label for step in played.rounds)
    assert played.best_concept == "c2" and played.best_mistakes == 1000 - seen[2]
    assert all(seen[y] == pytest.approx(1000 / 12, abs=30) for y in (0, 1, 3))
    assert played.expected_regret <= played.bound.value


@pytest.mark.parametrize("learner", [*DETERMINISTIC, "randomized", "agnostic"])
def test_unused_labels_cost_nothing(learner):
    many = tv.families.constants(3000, 3)
    played = tv.play(many, learner, concept="c1500", horizon=6)
    assert played.best_mistakes == 0 and (played.mistakes <= 1 or learner == "agnostic")
    assert sum(len(column._masks) for column in many._table.columns) <= 9


@pytest.mark.parametrize("learner", [*DETERMINISTIC, "randomized"])
def test_lists_and_booleans_are_labels_like_any_other(learner):
    rows = [[False, [1, 2]], [False, [3]], [True, [1, 2]], [True, [3]]]
    assert tv.play(rows, learner, "worst").worst_case == (1 if learner == "randomized" else 2)


def test_the_worst_of_all_sequences():
    rows = tv.families.thresholds(4).rows
    for learner, value in (("branching", 2), ("randomized", 1)):
        played = tv.play(rows, learner, "worst", horizon=3)
        assert played.worst_case == value
        assert rank(rows, indices(step.point for step in played.rounds)) == 2
