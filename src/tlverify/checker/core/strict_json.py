"""Reads JSON, gzipped or not, without losing a digit, accepting a repeated key or exhausting memory."""

from __future__ import annotations

import gzip
import io
import json
import zlib
from decimal import Decimal
from functools import lru_cache
from typing import Any, BinaryIO

from .base import Unreadable, brief

MAX_BYTES = 2**30
MAX_CONTAINERS = 20_000_000  # an empty list takes two bytes to write and sixty to hold
MAX_ENTRIES = 20_000_000  # a list or object, on average
MAX_PARSED_BYTES = 3 * 2**30
MAX_DIGITS = 4000


def read_bytes(stream: BinaryIO) -> bytes:
    kept = io.BytesIO()
    while piece := stream.read(2**22):  # one large read would reserve the whole limit
        if kept.tell() + len(piece) > MAX_BYTES:
            raise Unreadable(f"it is larger than the limit of {MAX_BYTES >> 20} MiB")
        kept.write(piece)
    data = kept.getvalue()
    if data[:2] != b"\x1f\x8b":
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as unpacked:
            while unpacked.read(2**22):  # measure first, keeping nothing
                if unpacked.tell() > MAX_BYTES:
                    raise Unreadable(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
            size = unpacked.tell()
            unpacked.seek(0)
            return unpacked.read(size)
    except (OSError, EOFError, zlib.error) as error:
        raise Unreadable(f"its gzip data is damaged ({error}); get the file again") from None


@lru_cache(maxsize=4096)
def exact_number(text: str) -> float | Decimal:
    """A float always stands for its shortest decimal spelling; a number that no float spells stays a Decimal."""
    if len(text) > MAX_DIGITS + 30:  # with room for a sign, a point and an exponent
        raise ValueError("too many digits")
    exact, nearest = Decimal(text), float(text)
    return nearest if abs(nearest) < 2**53 and Decimal(repr(nearest)) == exact else exact


def require_room(data: bytes | str) -> None:
    """Estimates from the punctuation of JSON what its values would take, before any is built."""
    if len(data) <= MAX_CONTAINERS:  # too short to pass any limit
        return
    marks: Any = '[{,"- ' if isinstance(data, str) else b'[{,"- '
    lists, objects, values, quotes, signs, spaces = map(data.count, marks)
    if lists + objects > MAX_CONTAINERS:
        raise Unreadable(f"it holds more than the limit of {MAX_CONTAINERS:,} lists and objects")
    if values > MAX_ENTRIES * (lists + objects):
        raise Unreadable(f"a list has more than the limit of {MAX_ENTRIES:,} entries")
    # Numbers of one or two digits are shared, so they take no room of their own.
    long_values = max(0, min(values, (len(data) - spaces - 2 * values) // 2 + signs))
    if 8 * values + 32 * long_values + 12 * quotes + 80 * lists + 200 * objects > MAX_PARSED_BYTES:
        raise Unreadable(f"its values would take more than the limit of {MAX_PARSED_BYTES >> 30} GiB of memory")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        repeated = next(a for a, b in zip(keys, keys[1:]) if a == b)
        raise Unreadable(f"the key {brief(repeated)} is repeated in one object; keep one")
    return result


def parse_json(data: bytes | str) -> Any:
    require_room(data)
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        return json.loads(text, parse_float=exact_number, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise Unreadable(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from None
    except UnicodeDecodeError as error:
        raise Unreadable(f"byte {error.start} is not valid text; save the file as UTF-8") from None
    except RecursionError:
        raise Unreadable("its lists and objects are nested too deeply") from None
    except (ValueError, ArithmeticError):
        raise Unreadable(f"a number has over {MAX_DIGITS} digits or a huge exponent; write it as a string") from None
