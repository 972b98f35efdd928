"""The trichotomy of transductive online learning: the optimal mistakes grow as 1, as log T or as T.

On one finite class they are bounded, so each horizon T is played on the family's class with T points.

Run: python examples/trichotomy.py [--longest T] [--plot FILE]
"""

import argparse

import tlverify as tv

FAMILIES = {"cantor": "B stays 1", "thresholds": "D stays 1, B grows", "edge_tree": "D grows"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--longest", type=int, default=8, choices=range(1, 15), metavar="T", help="up to 14; default 8")
    parser.add_argument("--plot", metavar="FILE", help="draw the deterministic mistakes; needs matplotlib")
    arguments = parser.parse_args()
    horizons, deterministic = range(1, arguments.longest + 1), {name: [] for name in FAMILIES}

    print("The optimal deterministic mistakes, certified, and in brackets the optimal expected mistakes.\n")
    print(line("T", FAMILIES))
    print(line("", FAMILIES.values()))
    for horizon in horizons:
        cells = []
        for name in FAMILIES:
            result = tv.mistakes(getattr(tv.families, name)(horizon), horizon)
            if not (result.certified and tv.check(result.certificate)):
                raise SystemExit(f"the value for {name}({horizon}) is not certified: {result.stopped}")
            deterministic[name].append(result.deterministic)
            cells.append(f"{result.deterministic} ({float(result.randomized):.3f})")
        print(line(horizon, cells))
    if arguments.plot:
        plot(arguments.plot, horizons, deterministic)


def line(first, cells) -> str:
    return f"{first:>2}  " + "".join(f"{cell:22}" for cell in cells).rstrip()


def plot(path, horizons, curves) -> None:
    from matplotlib.figure import Figure

    axes = Figure(layout="constrained").subplots()
    for name, values in curves.items():
        axes.plot(horizons, values, "o-", label=f"{name}(T): {FAMILIES[name]}")
    axes.set(xlabel="horizon T", ylabel="optimal deterministic mistakes", xticks=horizons, yticks=horizons)
    axes.legend()
    axes.figure.savefig(path)


if __name__ == "__main__":
    main()
