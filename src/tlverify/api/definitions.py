"""Measures of a user's own: a dimension by its shapes, a game by its rules, or any function of a class."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial as with_options
from typing import Any

from ..checker.measures import require_free_name
from ..measures.user_definitions import Defined
from ..measures.user_functions import Compute, DefinedByFunction
from ..measures.user_games import DefinedByRules, DescribeRound
from ..measures.user_shapes import DefinedByShapes, Describe
from ..runtime.errors import InputError, as_input_error, brief


def define(name: str) -> Callable[[Describe], Defined]:
    """Makes a dimension from a function `(w, d)` that describes a witness of size d, for any d from 1.

    In that function, `w.point()` is some point, and `w.label(x)` is some label of it, or with `value=` that very label.
    `w.differ(a, b)` makes labels of one point different. `w.concept(gives=..., avoids=...)` demands a concept that
    gives the first labels and none of the second. The dimension is the largest d that has a witness.

    Args:
        name: What claims and tables call the dimension.

    Returns:
        A decorator, which turns the function into a `Defined`.

    Raises:
        InputError: The name is that of a built-in measure, or could not stand in a claim.

    Examples:
        >>> @tv.define("SINGLES")
        ... def singles(w, d):  # d concepts, each with a 1 where the others have none
        ...     ones = [w.label(w.point(), value=1) for _ in range(d)]
        ...     for i in range(d):
        ...         w.concept(gives=[ones[i]], avoids=ones[:i] + ones[i + 1 :])
        >>> tv.dimension(tv.families.ball(4, 1), singles).value
        4
    """
    return _decorator("define", name, "a dimension of a function (w, d)", DefinedByShapes)


def game(name: str) -> Callable[[DescribeRound], Defined]:
    """Makes a measure from a function `(g)` that describes one round of a game. Its value is certified.

    The game is played on a set V of concepts, at first the class, until one is left. In the function, `g.point`,
    `g.label(x)` and `g.concept` are choices, each with `by="learner"` or `by="adversary"`, and `h.at(x)` is the label
    that a chosen concept gives a chosen point. The adversary then picks one `g.reply(gives=..., avoids=..., cost=...)`,
    and V keeps the concepts that meet it. The value is the total cost that the adversary can force.

    Args:
        name: What claims and tables call the value.

    Returns:
        A decorator, which turns the function into a `Defined`.

    Raises:
        InputError: The name is taken or could not stand in a claim, or the function does not describe a round.

    Examples:
        >>> @tv.game("QUESTIONS")
        ... def questions(g):  # the learner asks whether a point has a label, and each question costs 1
        ...     y = g.label(g.point(by="learner"), by="learner")
        ...     g.reply(gives=[y], cost=1)
        ...     g.reply(avoids=[y], cost=1)
        >>> tv.dimension(tv.families.hexagon(), questions)
        <QUESTIONS = 3, certified>
    """
    return _decorator("game", name, "a game of a function (g)", DefinedByRules)


def measure(name: str, *, partial: bool = False) -> Callable[[Compute], Defined]:
    """Makes a measure from any function of a `ConceptClass` to an int or a Fraction. It is never certified.

    Args:
        name: What claims and tables call the measure.
        partial: Whether the function also takes a class with undefined cells.

    Returns:
        A decorator, which turns the function into a `Defined`. That can still be called.

    Raises:
        InputError: The name is that of a built-in measure, or could not stand in a claim.

    Examples:
        >>> @tv.measure("DIAMETER")
        ... def diameter(C):
        ...     return max(sum(a != b for a, b in zip(c, d)) for c in C for d in C)
        >>> tv.dimension(tv.families.thresholds(7), diameter)
        <DIAMETER = 7, not certified>
    """
    return _decorator("measure", name, "a measure of a function (C)", with_options(DefinedByFunction, partial=partial))


def _decorator(call: str, name: Any, makes: str, kind: Callable[[str, Any], Defined]) -> Callable[[Any], Defined]:
    if callable(name):
        raise InputError(f'{call} needs the name of the dimension; write it like @tv.{call}("MINE")')
    with as_input_error():
        require_free_name(name)

    def made_from(function: Any) -> Defined:
        if not callable(function):
            raise InputError(f"{call} makes {makes}, not of {brief(function)}")
        return kind(name, function)

    return made_from
