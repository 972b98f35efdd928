"""The root of the checkout, and the classes whose values are known from brute force."""

import json
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
KNOWN_VALUES = json.loads((ROOT / "tests/data/known-values.json").read_text())
MORE_VALUES = json.loads((ROOT / "tests/data/more-values.json").read_text())
GAME_VALUES = json.loads((ROOT / "tests/data/game-values.json").read_text())
