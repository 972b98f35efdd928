"""Runs each command on very large classes with a short time limit, and shows where any overrun is spent.

Run: python benchmarks/time_limits.py [--time-limit 2] [CLASS ...]. It forks, so it needs Linux.
The class is built beforehand, so the times leave out the reading of a file.
"""

import argparse
import os
import random
import resource
import signal
import tempfile
import time
import traceback
from collections import Counter

import numpy as np

import tlverify as tv
from tlverify.cli import instances, run

COMMANDS = [
    "dim X --all", "dim X --certificate c.json", "dim X --resume log", "dim X --engine sat", "dim X --engine cpsat",
    "decide X L>=B+2", "report X -o r.html", "cover X --eps 0.1,0.2", "pack X --eps 1/5", "compress X", "mistakes X",
    "play X", "estimate cover X --eps 0.1 --sample-size 20", "estimate rademacher X",
]  # fmt: skip
SAMPLING_SECONDS = 0.05


def table(concepts, points, labels):
    return tv.ConceptClass(np.random.default_rng(0).integers(0, labels, (concepts, points), dtype=np.int16))


def graph(vertices, edges):
    generator, neighbourhoods = random.Random(0), [[vertex] for vertex in range(vertices)]
    for _ in range(edges):
        u, v = generator.sample(range(vertices), 2)
        neighbourhoods[u].append(v)
        neighbourhoods[v].append(u)
    return tv.ConceptClass.from_sets(neighbourhoods, concept_names=range(vertices))


CLASSES = {
    "tall": lambda: table(10**6, 50, 2),
    "square": lambda: table(5000, 5000, 2),
    "wide": lambda: table(200, 10**5, 2),
    "labels": lambda: table(200_000, 30, 1000),
    "graph": lambda: graph(10**5, 10**6),
    "isolated": lambda: graph(10**6, 1),
}


def timed(command, limit):
    """A line on the run, and one for each place where it spent most time after the limit."""
    late, start = Counter(), time.monotonic()

    def sample(_, frame):
        if time.monotonic() - start > limit:
            late[" < ".join(entry.name for entry in traceback.extract_stack(frame)[:-6:-1])] += 1

    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, SAMPLING_SECONDS, SAMPLING_SECONDS)
    code = run([*command.split(), "--time-limit", str(limit)])
    seconds, megabytes = time.monotonic() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    overrun = late.most_common(3) if seconds > limit + max(1, limit / 10) else []
    places = "".join(f"      late in {place}\n" for place, _ in overrun)
    return f"  {command:46} exit {code} {seconds:5.1f} s {megabytes:5} MB\n{places}"


def in_fork(command, limit):
    """So that no command profits from what an earlier one worked out."""
    with tempfile.TemporaryDirectory() as folder:
        if child := os.fork():
            os.waitpid(child, 0)
            return
        terminal, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
        os.chdir(folder)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
        os.write(terminal, timed(command, limit).encode())
        os._exit(0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("classes", nargs="*", help=", ".join(CLASSES))
    parser.add_argument("--time-limit", type=float, default=2)
    arguments = parser.parse_args()
    for name in arguments.classes or CLASSES:
        print(name, flush=True)
        built = CLASSES[name]()
        instances.load = lambda *_, built=built, **__: built
        for command in COMMANDS:
            in_fork(command, arguments.time_limit)


if __name__ == "__main__":
    main()
