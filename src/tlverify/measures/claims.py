"""Reads a user's claim, and says which measures it is about."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from ..checker.claims.logic import Claim
from ..checker.claims.names import dimension_name, has_parameters, measure_named, name_in_claims
from ..checker.claims.parser import Parser, parse_claim
from ..checker.claims.terms import Term, evaluate, names_in, substituted
from ..checker.core.definition import Definition, Value
from ..checker.measures import DEFINITIONS, registered_name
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
    """The same, with each argument in its shortest form."""
    claim = parse_users_claim(text, defined)
    return claim.renamed({name: _with_shortest_argument(name) for name in claim.dimensions})


def read_term(text: str, defined: Collection[str] = ()) -> Term:
    """One side of a comparison, such as "L-B"."""
    if not isinstance(text, str):
        raise InputError(f'an expression is a string such as "L-B", not {text!r}')
    with reading_names(defined):
        parser = TermParser(text, defined)
        term = parser.sum()
        if parser.tokens:
            parser.fail("an operator")
    if not names_in(term):
        raise InputError(f'the expression {text!r} names no dimension; write it like "L-B"')
    return substituted(term, {name: _with_shortest_argument(name) for name in names_in(term)})


class TermParser(Parser):
    form = "expression", '"L-B" or "concepts/points"'


def short_name(word: str, defined: Collection[str]) -> str:
    """Of one measure in any spelling: "N" for "natarajan", and "cover(1/4)" for "cover(0.25)"."""
    name, bracket, argument = word.partition("(")
    with reading_names(defined):
        name = dimension_name(name.strip(), defined)
    if bracket and not (has_parameters(name) and argument.endswith(")")):
        raise InputError(f"{word!r} is not a measure; only a few take an argument, as cover(1/5) and regret(3) do")
    return _with_shortest_argument(name + bracket + argument.replace(" ", ""))


def _with_shortest_argument(name: str) -> str:
    if has_parameters(name):
        noun, example = ("radius", "1/5") if "eps" in DEFINITIONS[name].parameters else ("horizon", "3")
        raise InputError(f"{name} needs a {noun}; write it like {name}({example})")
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


def witness_asked(claim: Claim, measures: Mapping[str, Definition], use: str) -> tuple[Definition, Value]:
    """The measure and the size, for a claim that means "there is a witness of this size"."""
    name, measure = next(iter(measures.items()))
    with as_input_error():
        side = measure.witness_side
    left, relation, right = claim.leaves[0]
    if right == name:
        left, relation, right = right, relation.translate(str.maketrans("<>", "><")), left
    if len(claim.leaves) == 1 and left == name and not names_in(right):
        with as_input_error():
            bound = evaluate(right, {})
        if measure.takes_fractions and relation == side:
            return measure, bound
        size = {side: bound, side[0]: measure.size_beyond(int(bound))}.get(relation, -1)
        if size >= 0 and isinstance(bound, int) and not measure.takes_fractions:
            return measure, size
    wanted = 'lower bound, such as "D>=3"' if side == ">=" else f'upper bound, such as "{name}<=3"'
    raise InputError(f'{use} is for one {wanted}, not for "{claim}"')
