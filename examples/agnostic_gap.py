"""The open question of transductive online learning: does the minimax regret R_T need its logarithmic factor?

Theorem 4 of Hanneke, Raman, Shaeiri and Subedi puts R_T between sqrt(T D / 8) and order sqrt(T D log(T / D)).
This sets exact values beside those two, and then finds the small classes with D = 1 that have the most regret.

Run: python examples/agnostic_gap.py [--longest T] [--plot FILE]
"""

import argparse
import math
from fractions import Fraction
from typing import NamedTuple

import tlverify as tv

# T points of the first two families do all that any T points of the infinite class can.
FAMILIES = {
    "thresholds(T)": tv.families.thresholds,
    "intervals(T)": tv.families.intervals,
    "edge_tree(⌈T/2⌉)": lambda horizon: tv.families.edge_tree(math.ceil(horizon / 2)),
}
LONGEST_FOR_EDGE_TREE = 6  # its last point has 2^k labels, so the next horizon is out of reach
SMALL_SIZES = [(4, 2), (2, 3), (3, 3), (2, 4)]  # points, and labels a point
LONGEST_FOR_SMALL_CLASSES = 4

CAUTION = """\
These values do not settle the question. No finite table tells sqrt(T) from sqrt(T log T), and the upper bound has no
stated constant. With two labels there is no gap, by chaining, so a class that needs the factor must have more labels.
What they do show: here the lower bound is low by a small factor, and at D = 1 further labels raise the regret."""


class Row(NamedTuple):
    horizon: int
    dimension: int
    regret: Fraction

    @property
    def lower(self) -> float:
        return math.sqrt(self.horizon * self.dimension / 8)

    @property
    def upper(self) -> float:
        """The order of the upper bound, with the constant 1."""
        return math.sqrt(self.horizon * self.dimension * math.log2(math.e * self.horizon / self.dimension))


def certified(concept_class: tv.ConceptClass, name: str) -> Fraction:
    result = tv.dimension(concept_class, name)
    if not result.certified:
        raise SystemExit(f"{name} of {concept_class} is not certified: {result.stopped}")
    return result.value


def growth(family: str, longest: int) -> list[Row]:
    horizons = range(1, 1 + (min(longest, LONGEST_FOR_EDGE_TREE) if "edge_tree" in family else longest))
    classes = {horizon: FAMILIES[family](horizon) for horizon in horizons}
    return [Row(T, int(certified(C, "D")), certified(C, f"regret({T})")) for T, C in classes.items()]


def most_regret(points: int, labels: int, horizons: range) -> list[tuple[Fraction, tv.ConceptClass]]:
    """For each horizon, the most regret of any class of this size with D = 1, and the first class that has it."""
    most_concepts = 1 + points * (labels - 1)  # with D = 1, each point splits at most one cell of the earlier points
    classes = [C for C in tv.classes(points, labels, most_concepts) if certified(C, "D") == 1]
    return [max(((certified(C, f"regret({T})"), C) for C in classes), key=lambda pair: pair[0]) for T in horizons]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--longest", type=int, default=8, choices=range(2, 11), metavar="T", help="2 to 10; default 8")
    parser.add_argument("--plot", metavar="FILE", help="draw the regret beside the bounds; needs matplotlib")
    arguments = parser.parse_args()

    tables = {family: growth(family, arguments.longest) for family in FAMILIES}
    for family, rows in tables.items():
        print(f"{family}\n T  D  R_T          sqrt(TD/8)  sqrt(TD log(eT/D))  R_T / sqrt(TD)")
        for row in rows:
            ratio = row.regret / math.sqrt(row.horizon * row.dimension)
            print(f"{row.horizon:2}  {row.dimension}  {row.regret!s:13}{row.lower:<12.3f}{row.upper:<20.3f}{ratio:.3f}")
        print()

    horizons = range(2, min(arguments.longest, LONGEST_FOR_SMALL_CLASSES) + 1)
    print("The most regret with D = 1\npoints  labels  T  R_T      a class that has it")
    for points, labels in SMALL_SIZES:
        for horizon, (regret, concept_class) in zip(horizons, most_regret(points, labels, horizons)):
            concepts = " ".join("".join(map(str, row)) for row in concept_class)
            print(f"{points:<8}{labels:<8}{horizon}  {regret!s:9}{concepts}")
    print(f"\n{CAUTION}")
    if arguments.plot:
        plot(arguments.plot, tables)


def plot(path: str, tables: dict[str, list[Row]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = figure.subplots(1, len(tables), sharey=True)
    for axes, (family, rows) in zip(panels, tables.items()):
        horizons = [row.horizon for row in rows]
        axes.plot(
            horizons, [row.upper for row in rows], "--", color="#c2500a", label="upper: √(TD log(eT/D)), constant 1"
        )
        axes.plot(
            horizons, [float(row.regret) for row in rows], "o-", color="#0b5fa5", label="minimax regret, certified"
        )
        axes.plot(horizons, [row.lower for row in rows], ":", color="#1c2430", label="lower: √(TD/8)")
        axes.set(title=f"{family}, D ≤ {rows[-1].dimension}", xlabel="horizon T", xticks=horizons)
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set(ylabel="expected regret", ylim=0)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, metadata={"Date": None} if path.endswith(".svg") else None)


if __name__ == "__main__":
    main()
