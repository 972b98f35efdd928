"""Checks a tlverify certificate with the standard library alone.

Exit code 0: verified. 1: rejected. 2: unreadable or from a newer version. 3: a limit stopped the check.
"""

from __future__ import annotations

import argparse
import json
import sys
from typing import Any

from .core.base import Rejected, Runner, TooLarge, Unreadable, array
from .core.reading import parse_json, read_bytes
from .core.table import Table
from .verify import verify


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


def _judge(arguments: argparse.Namespace) -> tuple[int, list[str], str]:
    try:
        if len(set(arguments.instance)) > 1:
            raise Unreadable("a certificate is about one class; give one --instance")
        instance = _instance(arguments.instance[0]) if arguments.instance else None
        claim = ", ".join(arguments.claim) if arguments.claim else None
        return 0, verify(_read(arguments.certificate), Runner(), instance, claim), ""
    except Rejected as error:
        return 1, [], f"rejected: {error}"
    except Unreadable as error:
        return 2, [], f"error: {error}"
    except (TooLarge, MemoryError, RecursionError) as error:
        return 3, [], f"no verdict: {str(error) or 'out of memory'}"
    except KeyboardInterrupt:
        return 130, [], "no verdict: interrupted"
    except Exception as error:  # exit code 1 must only ever be a verdict
        return 70, [], f"no verdict: a bug in the checker: {error!r}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog='Example: %(prog)s proof.json --claim "D=2"')
    parser.add_argument("certificate", help="the certificate, or - for standard input")
    parser.add_argument("--instance", action="append", default=[], help="a JSON instance that the claims must be about")
    parser.add_argument("--claim", action="append", default=[], help="a claim that they must imply; may be repeated")
    parser.add_argument("--json", action="store_true", help="print the verdict as JSON")
    arguments = parser.parse_args()
    code, claims, reason = _judge(arguments)
    text = reason or "\n  ".join(["verified:", *claims])
    if arguments.json and code < 2:
        text = json.dumps({"verified": code == 0, "claims": claims, "reason": reason or None})
    try:
        print(
            text.encode("ascii", "backslashreplace").decode(), file=sys.stdout if code < 2 else sys.stderr, flush=True
        )
    except OSError:
        sys.stdout = None  # or the interpreter would try again as it exits
        code = 74
    sys.exit(code)


if __name__ == "__main__":
    main()
