"""Where a command's files go. What a run that was cut short has reached never replaces what may be finished."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import chain, count
from typing import Any

from ..checker.core.definition import implies
from ..runtime.errors import InputError
from ..runtime.files import PathLike, read_json, write_json
from .output import emit, warn


def place_for(path: PathLike, cut_short: bool, loses_nothing: Callable[[str], bool] | None = None) -> str:
    """The path itself; or, if a run was cut short and something is there, NAME.partial.ENDING beside it.

    `loses_nothing` tells whether the file at a path may be replaced. Without it, only an earlier partial one may.
    """
    path = os.fspath(path)

    def is_free(place: str) -> bool:
        if not os.path.isfile(place) or os.path.getsize(place) == 0:
            return True
        return place != path if loses_nothing is None else loses_nothing(place)

    if not cut_short or path == "-" or is_free(path):
        return path
    packing = path[-3:] if path.lower().endswith(".gz") else ""
    stem, ending = os.path.splitext(path.removesuffix(packing))
    beside = next(filter(is_free, (f"{stem}.partial{number}{ending}{packing}" for number in chain([""], count(2)))))
    warn(f"the run was cut short, so {path} is kept as it was; the partial result is in {beside}")
    return beside


def deliver(
    text: str | None, output: str | None, cut_short: bool, result: Any = None, certificate: str | None = None
) -> None:
    """The answer, and the result's certificate if one was asked for, even should the answer fail to be written."""
    try:
        if text is not None:
            emit(text, output and place_for(output, cut_short))
    finally:
        if certificate:
            result.save(place_for_certificate(certificate, cut_short, lambda: result.certificate))


def save_certificate(path: PathLike, certificate: dict[str, Any], cut_short: bool) -> None:
    write_json(place_for_certificate(path, cut_short, lambda: certificate), certificate)


def place_for_certificate(path: PathLike, cut_short: bool, certificate: Callable[[], dict[str, Any]]) -> str:
    """A partial certificate does replace one that says no more, so that repeated runs improve one file."""

    def loses_nothing(place: str) -> bool:
        try:
            return _says_as_much(certificate(), read_json(place))
        except (InputError, LookupError, TypeError, AttributeError):  # whatever is there, it is no certificate
            return False

    return place_for(path, cut_short, loses_nothing)


def _says_as_much(new: dict[str, Any], old: dict[str, Any]) -> bool:
    keeps_claims = all(any(_gives(claim, earlier) for claim in new["claims"]) for earlier in old["claims"])
    return keeps_claims and new.get("class") == old.get("class")


def _gives(claim: dict[str, Any], earlier: dict[str, Any]) -> bool:
    same_subject = all(claim.get(key) == earlier.get(key) for key in {*claim, *earlier} - {"bound", "evidence"})
    return same_subject and ("bound" not in claim or implies(claim["relation"], claim["bound"], earlier["bound"]))
