"""Smoothed online learning can be harder than batch learning.

Every sample of smoothed(k) compresses to one example, so in the batch setting a few examples suffice whatever k is.
Online, even with uniform points, the hard adversary forces regret that grows with k. On thresholds, which have small
covers, the cover learner's average regret falls with T.

Run: python examples/smoothed_separation.py [--trials N] [--thorough]
"""

import argparse

import tlverify as tv


class Compressing:
    """The batch learner, played online: it keeps one example. At the next point that this names, it tosses a coin."""

    def start(self, game):
        self.scheme, self.kept = tv.smoothed_scheme(), []

    def predict(self, point):
        for _, label in self.kept:
            sequence, bits = label.split(":")
            ahead = sequence.split(",")[len(bits) :]
            if ahead and point == f"x{ahead[0]}":
                return {f"{label}0": 0.5, f"{label}1": 0.5}
        return self.scheme.reconstruct(self.kept)(point)

    def update(self, point, label):
        self.kept = self.scheme.compress([*self.kept, (point, label)])


def compression(thorough: bool) -> None:
    print("Batch: the smallest compression size.")
    result = tv.compress(tv.families.smoothed(2))
    print(f"  smoothed(2): {result.value}, {'certified' if result.certified else 'not certified'}")
    for k in (2, 3) if thorough else (2,):
        verdict = tv.verify_scheme(tv.families.smoothed(k), tv.smoothed_scheme())
        outcome = f"is right on all {verdict.samples:,} samples" if verdict else f"fails: {verdict.reason}"
        print(f"  smoothed({k}): the paper's scheme keeps {verdict.size} example and {outcome}")


def hard_games(trials: int) -> None:
    print("\nOnline: that learner against the hard adversary, for T = 2k rounds, without the table of smoothed(k).")
    print(f"  {'k':>4}  {'forced':>6}  regret, with its 95% interval")
    for k in (2, 4, 8, 16, 32, 64):
        played = tv.play(None, Compressing, "hard", k=k, horizon=2 * k, trials=trials)
        mean, low, high = played.means["regret"]
        print(f"  {k:4}  {played.forced.value:6.2f}  {mean:.2f} ({low:.2f} to {high:.2f})")


def cover_games(trials: int) -> None:
    print("\nOnline: the cover learner on thresholds(200), against draws concentrated as far as sigma = 1/4 allows.")
    print(f"  {'T':>4}  {'bound':>6}  expected regret a round, with its 95% interval")
    thresholds = tv.families.thresholds(200)
    for horizon in (16, 64, 256, 1024):
        played = tv.play(thresholds, "cover", "concentrated", sigma="1/4", horizon=horizon, trials=max(2, trials // 10))
        mean, low, high = (value / horizon for value in played.means["expected_regret"])
        print(f"  {horizon:4}  {played.bound.value / horizon:6.3f}  {mean:.3f} ({low:.3f} to {high:.3f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--trials", type=int, default=100, metavar="N", help="hard games for each k; default 100")
    parser.add_argument("--thorough", action="store_true", help="also verify the scheme on all samples of smoothed(3)")
    arguments = parser.parse_args()
    if arguments.trials < 2:
        parser.error("an interval needs at least 2 trials")
    compression(arguments.thorough)
    hard_games(arguments.trials)
    cover_games(arguments.trials)


if __name__ == "__main__":
    main()
