"""The measures that a certificate itself defines: dimensions by their shapes, and games by their rules."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from .core.base import Tick, array, kind_of, never_stop, require
from .core.rules import Rules, read_rules, rules_in_words
from .core.shape import Shape
from .measures import require_free_name, squeezed
from .shapes.sizes import read_sizes
from .shapes.written import read_shape, shape_in_words

GivenShapes = dict[str, dict[int, Shape]]  # by name and size


def given_shapes(claims: list[dict[str, Any]], tick: Tick = never_stop) -> GivenShapes:
    """All that these claims hold. A name and a size must mean one shape throughout."""
    return _by_name([*_stated(claims), *_up_to_horizons(claims, tick)])


def stated_shapes(claims: list[dict[str, Any]]) -> GivenShapes:
    """Only those that the claims' bounds name."""
    return _by_name(_stated(claims))


def given_games(claims: list[dict[str, Any]]) -> dict[str, Rules]:
    """A name must mean one game throughout, and no dimension."""
    written = [(claim.get("dimension"), claim["game"]) for claim in claims if "game" in claim]
    games: dict[str, Rules] = {}
    for name, data in written + [entry for claim in claims for entry in _by_dimension(claim, "games")]:
        require_free_name(name)
        rules = read_rules(data)
        require(games.setdefault(str(name), rules) == rules, f"{name} has two sets of rules")
    _require_apart([*games, *stated_shapes(claims)] if games else [])
    return games


def _require_apart(names: Collection[str]) -> None:
    require(len(set(map(squeezed, names))) == len(names), "a claim could not tell the names of two dimensions apart")


def _by_name(shapes: Iterable[tuple[Any, Shape]]) -> GivenShapes:
    given: GivenShapes = {}
    for name, shape in shapes:
        require_free_name(name)
        by_size = given.setdefault(name, {})
        first = by_size.setdefault(shape.size, shape)
        require(first.content == shape.content, f"{name} has two shapes of size {shape.size}")
        require(shape.size or not (shape.points or shape.conditions), "the shape of size 0 must be empty")
    _require_apart(given)
    return given


def _stated(claims: list[dict[str, Any]]) -> Iterator[tuple[Any, Shape]]:
    for claim in claims:
        if "shape" in claim:
            yield claim.get("dimension"), read_shape(claim["shape"])
        for name, listed in _by_dimension(claim, "shapes"):
            yield name, Shape(0, 0, [], set(), [])  # so that a name with no other shape is known too
            yield from ((name, read_shape(shape)) for shape in array(listed, "the shapes of a dimension"))


def _up_to_horizons(claims: list[dict[str, Any]], tick: Tick) -> Iterator[tuple[Any, Shape]]:
    for claim in claims:
        lists = _by_dimension(claim, "sizes")
        if "shape" in claim and kind_of(claim.get("evidence")) == "sizes":
            lists.append((claim.get("dimension"), claim["evidence"].get("sizes")))
        yield from ((name, shape) for name, entries in lists for shape, _ in read_sizes(entries, tick))


def _by_dimension(claim: dict[str, Any], key: str) -> list[tuple[Any, Any]]:
    """A claim that no class exists has these keys."""
    require(isinstance(claim.get(key, {}), dict), f"{key} must be an object")
    return list(claim.get(key, {}).items())


def names_labels(given: GivenShapes) -> bool:
    return any(shape.has_values for by_size in given.values() for shape in by_size.values())


def definitions_in_words(given: GivenShapes, stated: GivenShapes, games: dict[str, Rules]) -> list[str]:
    lines = [line for name, rules in games.items() for line in rules_in_words(name, rules)]
    for name, by_size in stated.items():
        lines.append(f"{name} is not built in: it is the largest size whose shape occurs.")
        lines += [line for size in sorted(by_size) if size for line in shape_in_words(name, by_size[size])]
        if others := sorted(given[name].keys() - by_size.keys()):
            sizes = str(others[0]) if len(others) == 1 else f"{others[0]} to {others[-1]}"
            lines.append(
                f"The other shapes of {name}, of size {sizes}, are not shown, and an upper bound rests on them too."
            )
            lines.append(
                "Read them in the certificate, or hold them against a definition with `tlverify check --define`."
            )
    return lines
