"""Compression sizes, and users' schemes."""

import pickle
import random
from itertools import combinations, product

import pytest

import tlverify as tv
from tlverify.checker.core.base import Rejected
from tlverify.checker.witnesses.schemes import scheme_size

SIZES = [
    ("thresholds", [5], 1), ("cube", [2], 1), ("hexagon", [], 1), ("cantor", [3], 1), ("smoothed", [2], 1),
    ("cube", [3], 2), ("cube", [4], 2), ("warmuth", [], 2), ("intervals", [5], 2), ("constants", [1, 3], 0),
]  # fmt: skip


def subsets(items, largest=None):
    return (
        part for size in range(len(items) + 1 if largest is None else largest + 1) for part in combinations(items, size)
    )


def samples_of(made):
    return {sample for row in made.rows for sample in subsets(list(zip(made.points, row)))}


def is_scheme(made, table):
    entries = [({tuple(pair) for pair in e["kept"]}, set(zip(made.points, e["labels"]))) for e in table]
    return all(any(kept <= set(sample) <= said for kept, said in entries) for sample in samples_of(made))


def has_scheme(made, size):
    """Backtracks over what each sample keeps, straight from the definition."""
    samples = sorted((s for s in samples_of(made) if len(s) > size), key=lambda s: (-len(s), s))

    def extend(said, left):
        if not left:
            return True
        options = {s: [k for k in subsets(s, size) if all(said.get((k, x), y) == y for x, y in s)] for s in left}
        sample = min(left, key=lambda s: len(options[s]))
        rest = [s for s in left if s != sample]
        return any(extend(said | {(k, x): y for x, y in sample}, rest) for k in options[sample])

    return extend({}, samples)


@pytest.mark.parametrize(("family", "arguments", "size"), SIZES)
def test_known_sizes(family, arguments, size):
    made = getattr(tv.families, family)(*arguments)
    result = tv.compress(made)
    assert (result.value, result.certified) == (size, True)
    assert tv.check(result).claims == [f"compress >= {size}", f"compress <= {size}"]
    assert is_scheme(made, result.witness["table"])
    assert tv.verify_scheme(made, result.scheme, size=size)


def test_agrees_with_the_definition():
    for seed in range(25):
        rng = random.Random(seed)
        made = tv.ConceptClass([[rng.randrange(2 + seed % 2) for _ in range(3)] for _ in range(rng.randint(1, 6))])
        result = tv.compress(made)
        assert result.certified and is_scheme(made, result.witness["table"])
        assert result.value == 0 or not has_scheme(made, result.value - 1)


def test_the_checker_judges_tables_as_the_definition_does():
    verdicts = set()
    for seed in range(30):
        rng = random.Random(seed)
        made = tv.families.uniform(6, 4, 2, seed)
        sound = tv.compress(made).witness["table"]
        for _ in range(10):
            table = [{**entry, "labels": list(entry["labels"])} for entry in sound]
            rng.choice(table)["labels"][rng.randrange(4)] ^= 1
            try:
                accepted = scheme_size(made._table, {"kind": "scheme", "table": table}, lambda: None) >= 0
            except Rejected:
                accepted = False
            assert accepted == is_scheme(made, table)
            verdicts.add(accepted)
    assert verdicts == {True, False}


def test_out_of_time_and_uncertified():
    late = tv.compress(tv.families.cube(4), time_limit=1e-9)
    assert (late.lower, late.upper, late.value, late.scheme) == (2, 4, None, None) and tv.check(late)
    unchecked = tv.compress(tv.families.warmuth(), certify=False)
    assert (unchecked.value, unchecked.certified, unchecked.certified_lower) == (2, False, 1)


@pytest.mark.parametrize("k", [2, 3])
def test_the_papers_scheme_on_every_sample(k):
    verdict = tv.verify_scheme(tv.families.smoothed(k), tv.smoothed_scheme(), size=1)
    # A sample with only * is one of the sets that miss k points. Otherwise its longest label, with t bits, is at one
    # point; the k - t later points of the sequence are absent, and each of the others is present or not.
    n, sequences = k * k, len(list(filter(lambda s: len(set(s)) == k, product(range(k * k), repeat=k))))
    marked = sum(sequences * 2**t * 2 ** (n - 1 - (k - t)) for t in range(1, k + 1))
    assert (verdict.verified, verdict.size) == (True, 1)
    assert verdict.samples == marked + len(list(subsets(range(n), n - k)))


def last_one(sample):
    return [example for example in sample if example[1] == 1][-1:]


def up_to(kept):
    return lambda point: int(any(point <= x for x, _ in kept))


def test_a_users_scheme_and_its_learner():
    verdict = tv.verify_scheme(tv.families.thresholds(6), last_one, up_to)
    assert verdict and verdict.samples == len(samples_of(tv.families.thresholds(6)))
    assert tv.check(verdict).claims == ["compress <= 1"]
    hypothesis = tv.Scheme(last_one, up_to).learn({"x0": 1, "x2": 1, "x5": 0})
    assert [hypothesis(f"x{i}") for i in range(6)] == [1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("compress", "reconstruct", "sample", "reason"),
    [
        (lambda s: [e for e in s if e[1]][:1], up_to, [("x0", 1), ("x1", 1)], "wrong at x1"),
        (lambda s: [("x0", 1)], up_to, [], "not a part of the sample"),
        (lambda s: {"elsewhere": 1}, up_to, [], "no point named"),
        (lambda s: s, lambda kept: [dict(kept).get(f"x{i}") for i in range(3)], [("x0", 0), ("x1", 0)], "more than 1"),
        (lambda s: [s[0]], up_to, [], "raised IndexError"),
        (last_one, lambda kept: lambda point: bool(up_to(kept)(point)), [("x0", 0)], "wrong at x0"),
    ],
)
def test_a_failing_sample_is_returned(compress, reconstruct, sample, reason):
    verdict = tv.verify_scheme(tv.families.thresholds(3), compress, reconstruct, size=1)
    assert verdict.verified is False and verdict.failing_sample == sample and reason in verdict.reason
    with pytest.raises(tv.InputError, match="no certificate"):
        tv.check(pickle.loads(pickle.dumps(verdict)))


def test_nothing_but_the_kept_examples_reaches_the_reconstruction():
    hidden = {}

    def compress(sample):
        hidden.update(sample)
        return []

    assert not tv.verify_scheme(tv.families.cube(2), compress, lambda kept: lambda x: hidden.get(x, 0))


def test_an_unfinished_run_is_no_verdict():
    verdict = tv.verify_scheme(tv.families.thresholds(6), last_one, up_to, time_limit=1e-9)
    with pytest.raises(tv.Undecided):
        bool(verdict)


def test_a_table_refuses_an_unrealizable_sample():
    with pytest.raises(tv.InputError, match="no concept agrees"):
        tv.compress([[0, 0], [1, 1]]).scheme.learn({"x0": 0, "x1": 1})
