"""Recognises the files that hold proved work or a user's code, and tells when new work makes the old needless."""

from __future__ import annotations

import gzip
import os
import re
import zlib
from fractions import Fraction
from typing import Any

from ..checker.core.definition import implies
from ..checker.measures import DEFINITIONS, registered_name
from ..runtime.errors import Rejected, TooLarge, Unreadable
from ..runtime.files import PathLike, parse_json, to_json

FORMAT_KEY = re.compile(rb'"format"\s*:\s*"tlverify-(certificate|checkpoint)"')
REPORT_KEY = re.compile(rb'download="certificate\.json')  # a report offers its certificate, maybe the only copy
BLOCK = 2**20
OVERLAP = 200  # of two blocks, so that the key is whole in one of them


def kind_of_work(path: PathLike) -> str | None:
    """Says "certificate", "checkpoint", "report" or "Python file", even of one that is damaged or newer."""
    if not os.path.isfile(path):
        return None
    if os.fspath(path).endswith(".py"):  # a definition may import it
        return "Python file"
    try:
        with open(path, "rb") as raw:
            return _format_in(gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw)
    except PermissionError:
        return "file that cannot be read"
    except (OSError, EOFError, zlib.error):
        return None


def _format_in(stream: Any) -> str | None:
    text = stream.read1(BLOCK)
    start = text.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1]
    if start not in (b"{", b"<"):
        return None
    key = FORMAT_KEY if start == b"{" else REPORT_KEY
    while not (found := key.search(text.replace(b"\0", b""))):  # the zeros are those of UTF-16
        if not (block := stream.read1(BLOCK)):
            return None
        text = text[-OVERLAP:] + block
    return found[1].decode() if start == b"{" else "report"


def proves_as_much(new: bytes, old: bytes) -> bool:
    """Whether the new certificate implies every claim of the old one. In any doubt, it does not."""
    if new == old:
        return True
    # All before the claims is compared as text, since a large class takes long to parse.
    new_head, _, new_claims = new.partition(b',"claims":')
    old_head, _, old_claims = old.partition(b',"claims":')
    if old_head not in (new_head, new_head.partition(b',"class":')[0]):  # a proof that no class exists holds none
        return False
    try:
        claims, earlier = (parse_json(text.rstrip().removesuffix(b"}")) for text in (new_claims, old_claims))
        return all(any(_gives(claim, each) for claim in claims) for each in earlier)
    except (Rejected, Unreadable, TooLarge, LookupError, TypeError, AttributeError, ValueError, ArithmeticError):
        return False


def _gives(claim: dict[str, Any], earlier: dict[str, Any]) -> bool:
    """Only two ways to be stronger are known: a tighter bound on a game or a built-in measure, and a wider scope."""
    keys = {*claim, *earlier} - {"evidence"}
    differing = {key for key in keys if to_json(claim.get(key)) != to_json(earlier.get(key))}  # as True == 1
    if differing == {"bound"} and ("game" in claim or registered_name(claim["dimension"]) in DEFINITIONS):
        return implies(claim["relation"], Fraction(claim["bound"]), Fraction(earlier["bound"]))
    if differing == {"scope"} and keys == {"none", "scope"}:
        from ..checker.absence.scope import read_scope

        return read_scope(claim["scope"]).contains(read_scope(earlier["scope"]))
    return not differing and _later_shapes(claim)[: len(_later_shapes(earlier))] == _later_shapes(earlier)


def _later_shapes(claim: dict[str, Any]) -> list[str]:
    """An upper bound on a user's dimension also says that none of these occurs."""
    is_listed = claim.get("relation") == "<=" and "shape" in claim
    return [to_json(size["shape"]) for size in claim["evidence"].get("sizes", [])] if is_listed else []
