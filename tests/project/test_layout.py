"""Rules of the source that import-linter cannot hold."""

import ast
import re
from collections import Counter

from samples import ROOT

MODULES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "src/tlverify").rglob("*.py")}


def test_no_test_imports_another():
    for path in (ROOT / "tests").rglob("*.py"):
        assert not re.search(r"(?m)^\s*(from|import) [\w.]*\b(test_|conftest)", path.read_text(encoding="utf-8")), path


def test_no_two_classes_share_a_name():
    names = Counter(node.name for module in MODULES.values() for node in module.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
