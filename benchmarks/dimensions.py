"""Times the three engines beside a textbook recursion, and finds how large a class each dimension reaches.

python benchmarks/dimensions.py            the engines side by side
python benchmarks/dimensions.py hard       larger classes, with and without a certificate
python benchmarks/dimensions.py further    list, pattern and teaching dimensions
python benchmarks/dimensions.py defined    built-in dimensions against the same ones written with tv.define
python benchmarks/dimensions.py reach      the largest random class settled in the time limit
python benchmarks/dimensions.py parallel   one job against two
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tlverify as tv

SIDE_BY_SIDE = [
    *(("uniform 64 12 3 1", name) for name in ("N", "DS", "G", "D", "B", "L", "SG")),
    ("uniform 32 10 2 1", "NT"), ("squares 41", "VC"), ("branch_tree 5", "B"), ("orders 6", "L"),
    ("uniform 256 24 3 1", "D"),
]  # fmt: skip
HARD = [
    ("uniform 500 26 3 1", "N"), ("uniform 1000 32 4 1", "DS"), ("uniform 1000 32 4 1", "G"),
    ("uniform 1000 32 4 1", "D"), ("uniform 1000 32 4 1", "B"), ("uniform 1000 40 2 1", "VC"),
    ("uniform 256 24 3 1", "NT"), ("orders 8", "L"), ("smoothed 3", "SG"), ("intervals 100", "B"),
    ("branch_tree 9", "B"), ("squares 229", "VC"), ("rectangles 6", "NT"), ("uniform 2048 48 3 1", "L"),
    ("uniform 2000 44 4 1", "N"), ("uniform 1200 64 2 1", "VC"),
]  # fmt: skip
FURTHER = [
    *(("uniform 64 12 3 1", name) for name in ("STAR", "ELUDER", "TD", "RTD", "NCTD")),
    ("uniform 64 12 2 1", "TH"), ("uniform 64 12 2 1", "DVC"),
    *(("uniform 100 12 3 1", f"{name}@2") for name in ("N", "DS", "D", "B", "L")),
]  # fmt: skip
OWN_DIMENSIONS = Path(__file__).parent.parent / "tests/support/own_dimensions.py"
LADDER = [(64, 16), (128, 20), (256, 24), (512, 32), (1024, 40), (2048, 48), (4096, 56), (16384, 64)]
TLVERIFY = [sys.executable, "-m", "tlverify"]
FOLDER = tempfile.TemporaryDirectory()


def instance(family):
    name, *arguments = family.split()
    path = Path(FOLDER.name, f"{family}.json")
    if not path.exists():
        tv.families.shuffled(getattr(tv.families, name)(*map(int, arguments)), 1).save(path)
    return str(path)


def timed(command, limit=None):
    start = time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=limit)
    except subprocess.TimeoutExpired:
        return None, limit
    return (done.stdout if done.returncode in (0, 1) else None), time.perf_counter() - start


def dim(family, name, limit, *flags):
    """The value, or None if the work was not finished, and the seconds of the whole process."""
    command = [*TLVERIFY, "dim", instance(family), "-d", name, "--json", "--time-limit", str(limit), *flags]
    output, seconds = timed(command)
    return output and json.loads(output)["dimensions"][name]["value"], seconds


def print_row(family, name, runs):
    values = {int(value) for value, _ in runs if value is not None}
    if len(values) > 1:
        sys.exit(f"{family}: the values of {name} differ: {runs}")
    cells = ["–" if value is None else f"{seconds:.1f}" for value, seconds in runs]
    print(f"| `{family}` | {name} = {values.pop() if values else '?'} | {' | '.join(cells)} |", flush=True)


def engines(limit):
    print("| class | value | textbook | search | sat | cpsat |\n|---|---|---|---|---|---|")
    for family, name in SIDE_BY_SIDE:
        textbook = timed([sys.executable, Path(__file__).parent / "textbook.py", instance(family), name], limit)
        print_row(
            family, name, [textbook, *(dim(family, name, limit, "--engine", e) for e in ("search", "sat", "cpsat"))]
        )


def hard(limit):
    print("| class | value | `--no-certify` | certified |\n|---|---|---|---|")
    for family, name in HARD:
        print_row(family, name, [dim(family, name, limit, "--no-certify"), dim(family, name, limit)])


def further(limit):
    print("| class | value | auto | sat | cpsat |\n|---|---|---|---|---|")
    for family, name in FURTHER:
        print_row(family, name, [dim(family, name, limit, "--engine", engine) for engine in ("auto", "sat", "cpsat")])


def defined(limit):
    print("| class | value | built in | defined |\n|---|---|---|---|")
    for family in ("uniform 128 16 3 1", "uniform 256 24 3 1"):
        for name in ("N", "G", "D", "L", "NT"):
            own = dim(family, f"MY{name}", limit, "--define", str(OWN_DIMENSIONS))
            print_row(family, name, [dim(family, name, limit), own])


def reach(limit):
    print("| dimension | labels | certified | `--no-certify` |\n|---|---|---|---|")
    for name in ("VC", "N", "DS", "G", "D", "B", "L", "SG", "NT"):
        labels, rung, cells = 2 if name == "VC" else 3, 0, []
        for flags in ([], ["--no-certify"]):
            while (
                rung < len(LADDER) and dim("uniform {} {} {} 1".format(*LADDER[rung], labels), name, limit, *flags)[0]
            ):
                rung += 1
            cells.append("{} × {}".format(*LADDER[rung - 1]) if rung else "–")
        print(f"| {name} | {labels} | {' | '.join(cells)} |", flush=True)


def parallel(limit):
    stream = Path(FOLDER.name, "sweep.jsonl")
    classes = (tv.families.uniform(16, 6, 2 + seed % 3, seed) for seed in range(10_000))
    stream.write_text("".join(json.dumps(concept_class.to_dict()) + "\n" for concept_class in classes))
    work = {
        "a sweep of 10,000 classes, 16 × 6": ["dim", str(stream)],
        "certifying VC of `uniform 1200 48 2 1`": ["dim", instance("uniform 1200 48 2 1"), "-d", "VC"],
        '`find "NT<=3, L>=4" --labels 2`': ["find", "NT<=3, L>=4", "--labels", "2"],
    }
    print("| work | one job | two jobs | gain |\n|---|---|---|---|")
    for title, arguments in work.items():
        (first, one), (second, two) = (
            timed([*TLVERIFY, *arguments, "--time-limit", str(limit), "--jobs", n]) for n in "12"
        )
        print(
            f"| {title} | {one:.1f} | {two:.1f} | {one / two:.2f} |" if first and second else f"| {title} | – | – | – |"
        )


if __name__ == "__main__":
    tables = {table.__name__: table for table in (engines, hard, further, defined, reach, parallel)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", nargs="?", choices=tables, default="engines")
    parser.add_argument("--time-limit", type=float, default=60, help="seconds for each run")
    options = parser.parse_args()
    tables[options.table](options.time_limit)
