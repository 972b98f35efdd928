"""Recognises the files that hold proved work."""

from __future__ import annotations

import gzip
import os
import re
import zlib
from typing import Any

from ..runtime.files import PathLike

FORMAT_KEY = re.compile(rb'"format"\s*:\s*"tlverify-(certificate|checkpoint)"')
BLOCK = 2**20
OVERLAP = 200  # of two blocks, so that the key is whole in one of them


def kind_of_work(path: PathLike) -> str | None:
    """Says "certificate" or "checkpoint", even of a file that is damaged, newer or saved again by an editor."""
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as raw:
            return _format_in(gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw)
    except PermissionError:
        return "file that cannot be read"
    except (OSError, EOFError, zlib.error):
        return None


def _format_in(stream: Any) -> str | None:
    text = stream.read1(BLOCK)
    if not text.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        return None
    while not (found := FORMAT_KEY.search(text.replace(b"\0", b""))):  # the zeros are those of UTF-16
        if not (block := stream.read1(BLOCK)):
            return None
        text = text[-OVERLAP:] + block
    return found[1].decode()
