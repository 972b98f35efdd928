"""Checks a tlverify certificate with the standard library alone.

Exit code 0: verified. 1: rejected. 2: unreadable or from a newer version. 3: a limit stopped the check.
"""

from __future__ import annotations

import argparse
import json
import sys
from typing import Any

from . import __version__
from .core.base import Rejected, Runner, TooLarge, Unreadable, array
from .core.strict_json import parse_json, read_bytes
from .core.table import Table
from .pages import DEFINITIONS, PROOFS, read_pages
from .summary import Summary
from .verify import VERSION, joined, verify


def _read(path: str) -> Any:
    try:
        with open(0 if path == "-" else path, "rb") as stream:
            return parse_json(read_bytes(stream))
    except (OSError, Unreadable) as error:
        raise Unreadable(f"{path}: {getattr(error, 'strerror', error)}") from None


def _instance(path: str) -> Table:
    data = _read(path)
    data = {"concepts": data} if isinstance(data, list) else data
    if isinstance(data, dict) and isinstance(data.get("concepts"), dict):
        data = {**data, "concepts": list(data["concepts"].values())}
    try:
        if isinstance(data, dict) and "sets" in data:  # they name their points, where a certificate's number them
            position = {name: x for x, name in enumerate(array(data.get("points"), "points")) if isinstance(name, str)}
            sets = [[position.get(str(x)) for x in array(row, "a set")] for row in array(data["sets"], "sets")]
            data = {**data, "sets": sets}
        return Table.of_certificate(data)
    except Rejected as error:
        raise Unreadable(f"{path}: {error}; `tlverify convert` writes an instance that this checker reads") from None


def _verify(arguments: argparse.Namespace) -> Summary:
    if len(set(arguments.instance)) > 1:
        raise Unreadable("a certificate is about one class; give one --instance")
    instance = _instance(arguments.instance[0]) if arguments.instance else None
    extended = None if arguments.extends is None else _instance(arguments.extends)
    return verify(_read(arguments.certificate), Runner(), instance, joined(arguments.claim), extended)


def _judge(arguments: argparse.Namespace) -> tuple[int, str]:
    """The exit code and the text, for a certificate that gets a verdict."""
    try:
        code, summary, reason = 0, _verify(arguments), None
    except Rejected as error:
        code, summary, reason = 1, Summary([], []), f"rejected: {error}"
    if arguments.json:
        return code, json.dumps({"verified": code == 0, **summary.to_dict(), "reason": reason})
    text = reason or "\n".join(summary.lines(*arguments.instance[:1]))
    return code, text.encode("ascii", "backslashreplace").decode()  # no letter of a name can pass for another


def _run(arguments: argparse.Namespace) -> tuple[int, str]:
    try:
        if arguments.pages:
            pages = read_pages(*arguments.pages)
            return 0, "\n".join(f"<!-- {path} -->\n\n{text}" for path, text in pages.items())
        return _judge(arguments)
    except Unreadable as error:
        return 2, f"error: {error}"
    except ModuleNotFoundError as error:
        return 2, f"error: this checker was exported for another certificate, and lacks {error.name}; export it whole"
    except (TooLarge, MemoryError, RecursionError) as error:
        return 3, f"no verdict: {str(error) or 'out of memory'}"
    except KeyboardInterrupt:
        return 130, "no verdict: interrupted"
    except Exception as error:  # exit code 1 must only ever be a verdict
        return 70, f"no verdict: a bug in the checker: {error!r}"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog='Example: %(prog)s proof.json --claim "D=2"')
    add = parser.add_argument
    add("certificate", nargs="?", help="the certificate, or - for standard input")
    add("--instance", action="append", default=[], help="a JSON instance that the claims must be about")
    add("--extends", help="a partial JSON instance whose disambiguations the claims must be about")
    add("--claim", action="append", default=[], help="a claim that they must imply; may be repeated")
    add("--json", action="store_true", help="print the verdict as JSON")
    add("--definitions", action="store_true", help="print what the measures and a certificate's keys mean")
    add("--proofs", action="store_true", help="print the proofs of all that the checker relies on")
    add("--version", action="version", version=f"tlverify checker {__version__}, certificate format {VERSION}")
    arguments = parser.parse_args()
    arguments.pages = DEFINITIONS * arguments.definitions + PROOFS * arguments.proofs
    demands = arguments.instance or arguments.claim or arguments.extends
    if arguments.pages and (arguments.certificate is not None or demands):
        parser.error("--definitions and --proofs check nothing; give them alone")
    if not arguments.pages and arguments.certificate is None:
        parser.error("give a certificate")
    return arguments


def main() -> None:
    code, text = _run(_arguments())
    stream = sys.stdout if code < 2 else sys.stderr
    try:
        encoding = getattr(stream, "encoding", None) or "ascii"
        print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
    except OSError:
        sys.stdout = None  # or the interpreter would try again as it exits
        code = 74
    sys.exit(code)


if __name__ == "__main__":
    main()
