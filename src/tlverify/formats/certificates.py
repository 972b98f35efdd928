"""The class inside a certificate."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..runtime.errors import InputError
from ..tables import Table
from .reading import Reading
from .undefined import Mark, require_unmarked

CERTIFICATE = "tlverify-certificate"


def is_certificate(data: Any) -> bool:
    return isinstance(data, Mapping) and (data.get("format") == CERTIFICATE or {"claims", "class"} <= data.keys())


def table_of_certificate(data: Mapping[str, Any], reading: Reading) -> tuple[Table, str | None]:
    """The very table that the checker would judge the claims on, and its name."""
    from ..checker.verify import open_certificate

    if reading.rearranges:
        raise InputError("a certificate's class is taken as it stands; to rearrange it, `tlverify convert` it first")
    table = open_certificate(dict(data))[0] if "class" in data else None
    if table is None:
        raise InputError("this certificate holds no class; `tlverify check` shows what it claims")
    if "undefined" in data["class"]:
        reading.take_mark(Mark.exactly(data["class"]["undefined"]))
    elif reading.mark is not None:
        require_unmarked(table, reading.mark)
    reading.mark_is_stated = True  # or that there is none
    reading.notes.append("the class of a certificate whose claims were not checked")
    return table, data["class"].get("name")
