"""The dimensions that are numbers in Lean, and their names there. Any other is a shape, or is not covered."""

from __future__ import annotations

from collections.abc import Iterable

from ..checker.measures import registered_name

NINE = ("VC", "N", "DS", "G", "D", "B", "L", "SG", "NT")
# For each of the rest, the file of its definition. A reader meets that only if the claim needs it.
MORE_DEFINITIONS = {
    "DS@k": "MoreDefinitions.Lists",
    "B@k": "MoreDefinitions.Lists",
    "RTD": "MoreDefinitions.Teaching",
}


def is_number(name: str) -> bool:
    """Whether Lean defines this dimension as a function from classes to numbers, and not through shapes."""
    return name in NINE or registered_name(name) in MORE_DEFINITIONS


def definition_modules(names: Iterable[str]) -> list[str]:
    """The library modules that define these dimensions, apart from the definitions that every file has."""
    registered = set(map(registered_name, names))
    return list(dict.fromkeys(module for name, module in MORE_DEFINITIONS.items() if name in registered))


def list_size(name: str) -> int:
    return int(name.partition("@")[2] or 1)


def function_of(name: str) -> str:
    """The name of the dimension's function in Lean: ListDS for DS@2, and VC for VC."""
    return f"List{name.partition('@')[0]}" if "@" in name else name


def value_of(name: str) -> str:
    """The Lean term for the dimension of the class C, such as `ListDS 2 C`."""
    return f"{function_of(name)} {list_size(name)} C" if "@" in name else f"{name} C"


def lean_name(name: str) -> str:
    """The name in a form that can be part of an identifier: N@2 becomes N'2. No user's name has a prime."""
    return name.replace("@", "'")
