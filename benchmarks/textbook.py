"""The baseline: prints a dimension of a JSON instance by the plain recursions that the tests use as their oracle."""

import json
import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    definitions = runpy.run_path(str(Path(__file__).parent.parent / "tests/support/brute_force.py"))["DEFINITIONS"]
    print(definitions[sys.argv[2]](json.loads(Path(sys.argv[1]).read_text())["concepts"]))
