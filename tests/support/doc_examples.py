"""Runs the examples of a Markdown page in the current folder. Needs only tlverify, so it can test an installed wheel.

In a `console` block, a line after "$ " is run by bash and must print the lines below it, where "..." matches anything;
a closing "# exit N" gives its exit code. A `python` block is run, as a doctest if it has prompts.
Without Lean, the commands that run it are left out.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path


def blocks(page):
    return re.findall(r"(?ms)^```(console|python)\n(.*?)^```", Path(page).read_text(encoding="utf-8"))


def run_console(text):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, expected in re.findall(r"(?m)^\$ ((?:.*<<\s*'EOF'\n(?:.*\n)*?EOF)|.*)\n((?:(?!\$ ).*\n)*)", text):
        if command.startswith("lean ") and not shutil.which("lean") and not os.environ.get("TLVERIFY_REQUIRE_TOOLS"):
            continue
        done = subprocess.run(["bash", "-c", command], capture_output=True, encoding="utf-8", env=environment)
        code = re.search(r"# exit (\d+)$", command)
        assert done.returncode == (int(code[1]) if code else 0), f"{command}\n{done.stdout}{done.stderr}"
        pattern = ".*".join(map(re.escape, expected.rstrip().split("...")))
        assert re.fullmatch(pattern, done.stdout.rstrip(), re.DOTALL), f"{command}\n{done.stdout}"


def run_page(page):
    scope = {"__name__": "__main__"}
    for language, text in blocks(page):
        if language == "console":
            run_console(text)
        elif ">>>" in text:
            test = doctest.DocTestParser().get_doctest(text, scope, str(page), None, 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            scope = test.globs
        else:
            exec(text, scope)
    return len(blocks(page))


if __name__ == "__main__":
    print(f"{run_page(sys.argv[1])} blocks of {sys.argv[1]} ran as written")
