"""Reads a user's claim, and says which measures it is about."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from ..checker.claims import Claim, dimension_name, has_parameters, measure_named, name_in_claims, parse_claim
from ..checker.core.definition import Definition
from ..checker.measures import registered_name
from ..model.arguments import sequence_of
from ..runtime.errors import InputError, as_input_error
from ..tables import Table
from . import method_of, restricted_forms
from .names import reading_names
from .user_definitions import Glossary


def parse_users_claim(text: str, defined: Collection[str] = ()) -> Claim:
    """A claim about any measures."""
    if not isinstance(text, str):
        raise InputError(f'a claim is a string such as "D>=3", not {text!r}')
    with reading_names(defined):
        return parse_claim(text, defined)


def read_claim(text: str, defined: Collection[str] = ()) -> Claim:
    """The same, with each radius in its shortest form."""
    claim = parse_users_claim(text, defined)
    return claim.renamed({name: _with_shortest_radius(name) for name in claim.dimensions})


def short_name(word: str, defined: Collection[str]) -> str:
    """Of one measure in any spelling: "N" for "natarajan", and "cover(1/4)" for "cover(0.25)"."""
    name, bracket, radius = word.partition("(")
    with reading_names(defined):
        name = dimension_name(name.strip(), defined)
    if bracket and not (has_parameters(name) and radius.endswith(")")):
        raise InputError(f"{word!r} is not a measure; only cover and pack take a radius, as in cover(1/5)")
    return _with_shortest_radius(name + bracket + radius.replace(" ", ""))


def _with_shortest_radius(name: str) -> str:
    if has_parameters(name):
        raise InputError(f"{name} needs a radius; write it like {name}(1/5)")
    with as_input_error():
        if "(" not in name:
            return name
        from ..checker.absence.measures import measure_called

        return name_in_claims(measure_called(name))


def measures_of(
    table: Table, claim: Claim, depth: int | None, sequence: Any, glossary: Glossary
) -> dict[str, Definition]:
    """What each name in the claim stands for, under the restrictions."""
    with as_input_error():
        measures = {name: measure_named(table, name, glossary.measures) for name in claim.dimensions}
    for measure in measures.values():
        method_of(measure).require_defined(table)
    if depth is None and sequence is None:
        return measures
    if depth is not None and sequence is not None:
        raise InputError("a depth and a sequence cannot both limit the tree; give one of them")
    if depth is not None and (type(depth) is not int or not 0 <= depth <= 10**9):
        raise InputError(f"the depth must be a whole number from 0 to 10^9, not {depth!r}")
    parameter = "sequence" if depth is None else "depth"
    forms = restricted_forms(parameter)
    if others := [name for name in claim.dimensions if registered_name(name) not in forms]:
        raise InputError(f"a {parameter} limits only {' or '.join(forms)}, but the claim is about {others[0]}; drop it")
    arguments = {parameter: sequence_of(table, sequence) if depth is None else depth}
    limited = {}
    for name, measure in measures.items():
        lists = {"k": measure.ways - 1} if "@" in name else {}
        limited[name] = forms[registered_name(name)](**lists, **arguments)
        method_of(limited[name]).require_defined(table)
    return limited


def witness_asked(claim: Claim, measures: Mapping[str, Definition], use: str) -> tuple[Definition, int]:
    """The measure and the size, for a claim that means "there is a witness of this size"."""
    name, measure = next(iter(measures.items()))
    with as_input_error():
        side = measure.witness_side
    left, relation, right = claim.comparisons[0]
    if right == name:
        left, relation, right = right, relation.translate(str.maketrans("<>", "><")), left
    if len(claim.comparisons) == 1 and left == name and isinstance(right, int):
        size = {side: right, side[0]: measure.size_beyond(right)}.get(relation, -1)
        if size >= 0:
            return measure, size
    wanted = 'lower bound, such as "D>=3"' if side == ">=" else f'upper bound, such as "{name}<=3"'
    raise InputError(f'{use} is for one {wanted}, not for "{claim}"')
