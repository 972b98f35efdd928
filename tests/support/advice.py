"""Follows the flags that a reader's refusal names."""

import re
import shlex

VALUED = {"from": "format", "delimiter": "delimiter", "names": "names", "skip-lines": "skip_lines"}
VALUED |= {"drop": "drop", "undefined": "undefined", "decimal": "decimal"}


def advised(message):
    """The options of `load` for each flag in a message."""
    for flag, word in re.findall(rf"(?<!out )--({'|'.join(VALUED)})[ =]('[^']*'|\.|[^\s,;]*[^\s,;.])", message):
        [value] = shlex.split(word)
        if flag not in ("names", "skip-lines") or value.isdigit():
            yield {VALUED[flag]: int(value) if flag in ("names", "skip-lines") else value}
    for no, flag in re.findall(r"(?<!out )--(no-)?(header|names\b(?! \d)|zero-edges|as-is)", message):
        yield {flag.replace("-", "_"): not no}
