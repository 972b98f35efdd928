"""Exports theorems, has Lean check each, and prints how long that took. `lean` must be on the path.

Run: python benchmarks/lean.py [instances] [atlas] [known] [more] [reach]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tlverify as tv

ROOT = Path(__file__).parent.parent
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
LIMIT = 120
REACH = [  # a family, the dimensions, and whether the checks are native
    (("uniform", 64, 12, 3, 1), "N,DS,G,D,B,L", False),
    (("uniform", 64, 12, 3, 1), "N,DS,G,D,B,L", True),
    (("uniform", 64, 12, 3, 1), "SG,NT", True),
    (("uniform", 128, 16, 3, 1), "N,DS,G,D,B,L", True),
    (("uniform", 256, 24, 3, 1), "L", False),
    (("uniform", 256, 24, 3, 1), "L", True),
    (("uniform", 512, 32, 3, 1), "L", True),
]


def instances():
    rows = re.findall(r"(?m)^\| `(\S+\.json)` \| `(.*?)` \|", (ROOT / "instances/README.md").read_text())
    for name, claim in rows:
        yield name, tv.decide(tv.load(ROOT / "instances" / name), claim), claim, False
    yield "branch_tree(4)", tv.decide(tv.families.branch_tree(4), "B=2, L=4"), "B=2, L=4", False


def atlas():
    for path in sorted((ROOT / "instances/atlas").glob("*.json")):
        claim = path.stem.removeprefix("binary-").replace("-below-", "<")
        yield path.stem, path.with_suffix(".cert.json.gz"), claim, False
    further = re.findall(r'(?m)^\| `"(.*?)".*\| `([\w-]+)` \|', (ROOT / "docs/atlas.md").read_text())
    for claim, name in further:
        path = ROOT / "instances/atlas/further" / f"{name}.json"
        if path.exists():
            about_dimensions = re.sub(r", points=\d+", "", claim)  # the table shows how many it has
            yield name, path.with_suffix(".cert.json.gz"), about_dimensions, False


def with_values(entry, names):
    """The claim comes from the table of values, and not from the certificate."""
    claim = ", ".join(f"{name}={entry['dimensions'][name]}" for name in names)
    return entry["name"], tv.dimensions(entry["concepts"], list(names)), claim, False


def known():
    for entry in json.loads((ROOT / "tests/data/known-values.json").read_text()):
        yield with_values(entry, entry["dimensions"])


def more():
    for entry in json.loads((ROOT / "tests/data/more-values.json").read_text()):
        names = [name for name in ("DS@2", "B@2", "RTD") if name in entry["dimensions"]]
        if names and "undefined" not in entry:
            yield with_values(entry, names)


def reach():
    for (family, *arguments), names, native in REACH:
        result = tv.dimensions(getattr(tv.families, family)(*arguments), names)
        yield f"{family}{tuple(arguments)} {names}", result, None, native
    for points, horizon, value in [(15, 6, 2), (63, 30, 4)]:  # thresholds have log(T + 1) mistakes, rounded down
        claim = f"mistakes({horizon})={value}"
        decision = tv.decide(tv.families.thresholds(points), f"D=1, {claim}")
        yield f"thresholds({points}) {claim}", decision, claim, False
    for native in (False, True):
        decision = tv.decide(tv.families.thresholds(11), "mistakes(4)=2")
        yield "thresholds(11) mistakes(4)=2, by search", decision, None, native


def checked(certificate, claim, native, path):
    """Whether Lean accepts it with the axioms that are promised, and its seconds and peak memory."""
    if not tv.check(certificate, claim=claim, lean=path, native=native):
        return False, "the certificate is rejected"
    start = time.monotonic()
    with subprocess.Popen(
        ["timeout", str(LIMIT), "lean", "-M", "8000", path], stdout=subprocess.PIPE, text=True
    ) as lean:
        output = lean.stdout.read()
        _, status, usage = os.wait4(lean.pid, 0)
    printed = re.fullmatch(r"'main' depends on axioms: \[(.*)\]\s*", output, re.DOTALL)
    axioms = set(re.split(r",\s*", printed[1])) if printed else {"unknown"}
    further = {axiom for axiom in axioms - STANDARD_AXIOMS if not (native and "_native" in axiom)}
    return status == 0 and not further, f"{time.monotonic() - start:6.1f} s {usage.ru_maxrss / 2**20:5.1f} GB"


def main() -> int:
    sets = {cases.__name__: cases for cases in (instances, atlas, known, more, reach)}
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for chosen in sys.argv[1:] or sets:
            for name, certificate, claim, native in sets[chosen]():
                accepted, cost = checked(certificate, claim, native, Path(folder, "Theorem.lean"))
                failures += not accepted
                print(
                    f"{'ok    ' if accepted else 'FAILED'} {cost} {'native' if native else 'kernel'} {name}", flush=True
                )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
