"""Recognises the files that hold proved work, or a user's code."""

from __future__ import annotations

import gzip
import os
import re
import zlib
from typing import Any

from ..runtime.files import PathLike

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
