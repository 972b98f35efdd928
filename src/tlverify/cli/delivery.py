"""Where a command's files go. A result that would replace better work, or other work, goes beside it instead."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import chain, count
from typing import Any

from ..runtime.errors import InputError
from ..runtime.files import PathLike, json_pieces, read_file, write_file
from .output import emit, warn
from .paths import is_in_use
from .saved_work import kind_of_work, proves_as_much


def place_for(path: PathLike, cut_short: bool, may_replace: Callable[[str], bool] | None = None) -> str:
    """The path itself if the file there may be replaced; otherwise NAME.2.ENDING, or NAME.partial.ENDING, beside it.

    Without `may_replace`, a finished result replaces anything, and a partial one only an earlier partial one.
    """
    path = os.fspath(path)

    def is_free(place: str) -> bool:
        if place != path and is_in_use(place):
            return False
        if not os.path.isfile(place) or os.path.getsize(place) == 0:
            return True
        if may_replace is not None:
            return may_replace(place)
        return not cut_short or (place != path and kind_of_work(place) is None)

    if is_free(path):
        return path
    packing = path[-3:] if path.lower().endswith(".gz") else ""
    stem, ending = os.path.splitext(path.removesuffix(packing))
    marks = (f"partial{number}" for number in chain([""], count(2))) if cut_short else map(str, count(2))
    beside = next(filter(is_free, (f"{stem}.{mark}{ending}{packing}" for mark in marks)))
    if cut_short:
        warn(f"the run was cut short, so {path} is kept as it was; the partial result is in {beside}")
    else:
        warn(f"{path} holds work that this run does not replace, so it is kept as it was; the new proof is in {beside}")
    return beside


def deliver(
    text: str | None, output: str | None, cut_short: bool, result: Any = None, certificate: str | None = None
) -> None:
    """The answer, and the result's certificate if one was asked for, even should the answer fail to be written."""
    try:
        if text is not None:
            emit(text, place_for(output, cut_short) if output and output != "-" else output)
    finally:
        if certificate and not result._has_certificate:
            warn(f"nothing was certified, so {certificate} is not written")
        elif certificate:
            save_certificate(certificate, result._draft.written(only_to_save=True), cut_short, named_by_user=True)


def save_certificate(path: PathLike, certificate: dict[str, Any], cut_short: bool, named_by_user: bool = False) -> str:
    """It replaces a certificate that proves no more, so that repeated runs improve one file. Returns where it went.

    A file of any other kind gives way only to a finished run, and only if the user named it.
    """
    pieces = [*json_pieces(certificate), b"\n"]

    def may_replace(place: str) -> bool:
        if kind_of_work(place) is None:
            return named_by_user and place == path and not cut_short
        try:
            return proves_as_much(b"".join(pieces), read_file(os.path.abspath(place)))
        except InputError:
            return False

    place = place_for(path, cut_short, may_replace)
    write_file(place, pieces)
    return place


def place_for_report(path: str, page: str, cut_short: bool) -> str:
    """A page holds a certificate, which may be the only copy."""
    from ..render.report import certificate_in

    def may_replace(place: str) -> bool:
        try:
            old = certificate_in(read_file(place))
        except InputError:
            return False
        if old is None:
            return place == path and not cut_short
        return proves_as_much(certificate_in(page.encode("ascii", "ignore")) or b"", old)

    return place_for(path, cut_short, may_replace)
