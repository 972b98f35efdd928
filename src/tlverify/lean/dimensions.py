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
    return name in NINE or registered_name(name) in MORE_DEFINITIONS


def definition_modules(names: Iterable[str]) -> list[str]:
    """Those that these dimensions need, beside the definitions that every file has."""
    registered = set(map(registered_name, names))
    return list(dict.fromkeys(module for name, module in MORE_DEFINITIONS.items() if name in registered))


def list_size(name: str) -> int:
    return int(name.partition("@")[2] or 1)


def function_of(name: str) -> str:
    """DS@2 is given by the function ListDS."""
    return f"List{name.partition('@')[0]}" if "@" in name else name


def value_of(name: str) -> str:
    """For the class C."""
    return f"{function_of(name)} {list_size(name)} C" if "@" in name else f"{name} C"


def lean_name(name: str) -> str:
    """For use in the name of a theorem or a variable. N@2 is N'2. No user's name has a prime."""
    return name.replace("@", "'")
