"""Times the online learners, the optimal mistakes and regret, and the values of games. Each has ten seconds.

Run: python benchmarks/games.py
"""

import sys
import time

import tlverify as tv

LIMIT = 10
REALIZABLE = ("branching", "shattering", "conservative", "randomized", "halving", "soa")
GAMES = [
    *((255, learner, adversary, {}) for learner in REALIZABLE for adversary in ("tree", "random")),
    (15, "agnostic", "random", {"horizon": 200, "noise": 0.1}),
]
VALUES = [
    (("thresholds", 255), 255), (("cantor", 10), 10), (("intervals", 10), 10), (("uniform", 64, 12, 3, 1), 6),
    (("uniform", 256, 24, 3, 1), 12),
]  # fmt: skip
MEASURES = [
    *((("uniform", 64, 12, 3, 1), name) for name in ("SD", "MQ", "EQ", "BL")),
    *((("uniform", 256, 24, 3, 1), name) for name in ("SD", "MQ", "EQ", "BL", "L")),
    (("uniform", 1024, 40, 2, 1), "L"), (("uniform", 256, 24, 3, 1), "L@2"), (("ball", 40, 1), "MQ"),
    (("thresholds", 7), "regret(8)"), (("hexagon",), "regret(8)"), (("thresholds", 9), "regret(9)"),
    (("edge_tree", 3), "regret(6)"),
]  # fmt: skip


def guessing(points_by, guesses=1):
    def describe(g):
        x = g.point(by=points_by)
        guessed, truth = [g.label(x, by="learner") for _ in range(guesses)], g.label(x, by="adversary")
        for guess in guessed:
            g.reply(gives=[truth, guess], cost=0)
        g.reply(gives=[truth], avoids=guessed, cost=1)

    return describe


def bandit(g):
    guess = g.label(g.point(by="adversary"), by="learner")
    g.reply(gives=[guess], cost=0)
    g.reply(avoids=[guess], cost=1)


def membership(g):
    g.reply(gives=[g.label(g.point(by="learner"), by="adversary")], cost=1)


def equivalence(g):
    h, x = g.concept(by="learner"), g.point(by="adversary")
    g.reply(gives=[g.label(x, by="adversary")], avoids=[h.at(x)], cost=1)


AS_OWN_GAMES = {
    "SD": guessing("learner"), "L": guessing("adversary"), "L@2": guessing("adversary", 2), "BL": bandit,
    "MQ": membership, "EQ": equivalence,
}  # fmt: skip


def timed(call, *arguments, **options):
    wall, cpu = time.monotonic(), time.process_time()
    result = call(*arguments, time_limit=LIMIT, **options)
    return result, f"{time.monotonic() - wall:5.2f} s ({time.process_time() - cpu:5.2f} s of CPU)"


def main() -> int:
    finished = 0
    for size, learner, adversary, options in GAMES:
        played, took = timed(tv.play, tv.families.thresholds(size), learner, adversary, **options)
        finished += played.stopped is None and played.expected_regret <= played.bound.value
        print(
            f"{took}  thresholds({size}), {played.horizon} rounds, {learner} against {adversary}: "
            + (played.stopped or f"{float(played.expected_regret):.4g}, bound {float(played.bound.value):.4g}")
        )
    for (family, *arguments), horizon in VALUES:
        concept_class = getattr(tv.families, family)(*arguments)
        result, took = timed(tv.mistakes, concept_class, horizon)
        print(
            f"{took}  {concept_class.name}, T = {horizon}: B_T {result.lower}..{result.upper}"
            f"{' certified' * result.certified}, M* {float(result.randomized_lower):.7g}.."
            f"{float(result.randomized_upper):.7g}{' certified' * result.randomized_certified}"
        )
    for (family, *arguments), name in MEASURES:
        for measure in (name, *([tv.game("OWN")(AS_OWN_GAMES[name])] if name in AS_OWN_GAMES else [])):
            concept_class = getattr(tv.families, family)(*arguments)
            result, took = timed(tv.dimension, concept_class, measure)
            print(f"{took}  {concept_class.name}: {result!r}")
    print(f"{finished} of {len(GAMES)} games ended within {LIMIT} s and within their bound")
    return int(finished < len(GAMES))


if __name__ == "__main__":
    sys.exit(main())
