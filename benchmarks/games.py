"""Times the online learners and the search for the optimal mistakes. Each game must end within ten seconds.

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
            f"{float(result.randomized_upper):.7g}{' at the time limit' * bool(result.stopped)}"
        )
    print(f"{finished} of {len(GAMES)} games ended within {LIMIT} s and within their bound")
    return int(finished < len(GAMES))


if __name__ == "__main__":
    sys.exit(main())
