"""A file of instances for a sweep, and the values that it must give."""

import json

from samples import KNOWN_VALUES

NAMES = ["N", "DS", "G", "D", "B", "L"]
EXPECTED = [{name: entry["dimensions"][name] for name in NAMES} for entry in KNOWN_VALUES]


def write_lines(path, repeats=1):
    lines = [{"name": f"{i}", "concepts": e["concepts"]} for i, e in enumerate(KNOWN_VALUES * repeats)]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def values_of(output):
    records = sorted(map(json.loads, output.splitlines()), key=lambda record: int(record["class"]["name"]))
    assert all(entry["certified"] for record in records for entry in record["dimensions"].values())
    return [{name: record["dimensions"][name]["value"] for name in NAMES} for record in records]
