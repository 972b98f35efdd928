"""Reads concept classes from files."""

from __future__ import annotations

import os
from typing import Any

from ..concept_class import ConceptClass
from ..errors import InputError, suggestion
from ..files import read_json

KEYS = ("name", "points", "concepts", "concept_names", "weights")


def load(source: Any) -> ConceptClass:
    """The class in a JSON file (`-` for standard input), or in an instance that is already parsed."""
    if not isinstance(source, str | os.PathLike):
        return _instance(source)
    data = read_json(source)
    try:
        return _instance(data)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def _instance(data: Any) -> ConceptClass:
    if not isinstance(data, dict):
        return ConceptClass(data)
    for key in data:
        if key not in KEYS:
            raise InputError(f"unknown key {key!r}; {suggestion(key, KEYS)}")
    if "concepts" not in data:
        raise InputError('there is no "concepts" key; add the list of rows')
    return ConceptClass(**data)
