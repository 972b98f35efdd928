"""Reads JSON, gzipped or not, without losing a digit, accepting a repeated key or exhausting memory."""

from __future__ import annotations

import gzip
import io
import json
import zlib
from decimal import Decimal
from typing import Any, BinaryIO

from .base import Unreadable, brief

MAX_BYTES = 2**30
MAX_CONTAINERS = 30_000_000  # an empty list takes two bytes to write and sixty to hold
MAX_DIGITS = 4000


def read_bytes(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    if data[:2] == b"\x1f\x8b" and len(data) <= MAX_BYTES:
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as unpacked:
                while unpacked.tell() <= MAX_BYTES and unpacked.read(2**24):  # measure first, keeping nothing
                    pass
                if unpacked.tell() > MAX_BYTES:
                    raise Unreadable(f"it unpacks to more than the limit of {MAX_BYTES >> 20} MiB")
                unpacked.seek(0)
                return unpacked.read()
        except (OSError, EOFError, zlib.error) as error:
            raise Unreadable(f"its gzip data is damaged ({error}); get the file again") from None
    if len(data) > MAX_BYTES:
        raise Unreadable(f"it is larger than the limit of {MAX_BYTES >> 20} MiB")
    return data


def exact_number(text: str) -> float | Decimal:
    """A float always stands for its shortest decimal spelling; a number that no float spells stays a Decimal."""
    exact, nearest = Decimal(text), float(text)
    return nearest if abs(nearest) < 2**53 and Decimal(repr(nearest)) == exact else exact


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        repeated = next(a for a, b in zip(keys, keys[1:]) if a == b)
        raise Unreadable(f"the key {brief(repeated)} is repeated in one object; keep one")
    return result


def parse_json(data: bytes | str) -> Any:
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        if text.count("[") + text.count("{") > MAX_CONTAINERS:
            raise Unreadable(f"it holds more than the limit of {MAX_CONTAINERS:,} lists and objects")
        return json.loads(text, parse_float=exact_number, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise Unreadable(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from None
    except UnicodeDecodeError as error:
        raise Unreadable(f"byte {error.start} is not valid text; save the file as UTF-8") from None
    except RecursionError:
        raise Unreadable("its lists and objects are nested too deeply") from None
    except (ValueError, ArithmeticError):
        raise Unreadable(f"a number has over {MAX_DIGITS} digits or a huge exponent; write it as a string") from None
