"""The dimensions that Lean defines as numbers, their names there, and the relations between the nine main ones.

Any other dimension is given to Lean as shapes, or is not covered.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

from ..checker.core.definition import Domain
from ..checker.measures import registered_name
from ..checker.measures.relations import LogAtMost, relations_for

NINE = ("VC", "N", "DS", "G", "D", "B", "L", "SG", "NT")
# For each of the rest, the file of its definition. A reader meets that only if the claim needs it.
MORE_DEFINITIONS = {
    "DS@k": "MoreDefinitions.Lists",
    "B@k": "MoreDefinitions.Lists",
    "RTD": "MoreDefinitions.Teaching",
    "B_T": "MoreDefinitions.Horizon",
    "mistakes": "MoreDefinitions.Game",
}
# Two definitions of one number, by trees and by the game. Here each has its horizon in its name, as in "B_T(3)".
AT_HORIZON = {"B_T": "BT", "mistakes": "Mistakes"}

BITS = "labels_are_bits"  # the name under which a file proves that every label is 0 or 1


def is_number(name: str) -> bool:
    """Whether Lean defines this dimension as a function from classes to numbers, and not through shapes."""
    return name in NINE or registered_name(name) in MORE_DEFINITIONS


def definition_modules(names: Iterable[str]) -> list[str]:
    """The library modules that define these dimensions, apart from the definitions that every file has."""
    registered = set(map(registered_name, names))
    return list(dict.fromkeys(module for name, module in MORE_DEFINITIONS.items() if name in registered))


def list_size(name: str) -> int:
    return int(name.partition("@")[2] or 1)


def horizon_of(name: str) -> str:
    """The 3 of "mistakes(3)", or nothing."""
    return name.partition("(")[2].removesuffix(")")


def proved_as(name: str) -> str:
    """The dimension whose witnesses and search serve this one: B_T(3) for mistakes(3), and otherwise itself."""
    return f"B_T({horizon_of(name)})" if horizon_of(name) else name


def function_of(name: str) -> str:
    """The name of the dimension's function in Lean: ListDS for DS@2, BT for B_T(3), and VC for VC."""
    return f"List{name.partition('@')[0]}" if "@" in name else AT_HORIZON.get(registered_name(name), name)


def value_of(name: str) -> str:
    """The Lean term for the dimension of the class C, such as `ListDS 2 C`."""
    argument = name.partition("@")[2] or horizon_of(name)
    return " ".join(filter(None, [function_of(name), argument, "C"]))


def lean_name(name: str) -> str:
    """The name in a form that can be part of an identifier: N@2 becomes N'2. No user's name has a prime."""
    return re.sub("[@(]", "'", name).removesuffix(")")


class Link(NamedTuple):
    """One relation: a witness of size d for `small` gives one for `large`, of size d, or log(d + 1) if `is_log`.

    The link from B_T to D is the exception. It passes only upper bounds, and no chain that is looked up has it.
    """

    small: str
    large: str
    is_log: bool

    @property
    def module(self) -> str:
        small, large = function_of(self.small), function_of(self.large)
        return "Relations.BT_Mistakes" if small == "Mistakes" else f"Relations.{small}_{large}"

    @property
    def needs_bits(self) -> bool:
        return self.large == "VC" or (self.small, self.large) == ("SG", "L")

    @property
    def theorem(self) -> str:
        argument = BITS if self.needs_bits else horizon_of(self.small)
        return f"{function_of(self.small)}_le_{function_of(self.large)} {argument}".rstrip()

    @property
    def passing_down(self) -> str:
        """The lemma that turns an upper bound on `large` into one on `small`."""
        if horizon_of(self.small) and self.large == "D":
            return f"BT_of_D {horizon_of(self.small)}"
        return "NT_of_B" if self.is_log else f"by_relation ({self.theorem})"


Chain = tuple[Link, ...]


def chain_between(small: str, large: str, classes: Domain) -> Chain | None:
    """A shortest chain of relations that leads from `small` up to `large`, or None.

    Only its first link may take a logarithm.
    """
    rows = [row for row in relations_for(classes) if row.small in NINE and row.large in NINE]
    links = [Link(row.small, row.large, isinstance(row, LogAtMost)) for row in rows]
    if horizon := horizon_of(small):
        by_trees, by_game = f"B_T({horizon})", f"mistakes({horizon})"
        links += [Link(*pair, False) for pair in ((by_trees, "B"), (by_trees, by_game), (by_game, by_trees))]
    chains: dict[str, Chain] = {small: ()}
    reached = [small]
    for name in reached:  # which grows as it is read
        for link in links:
            if link.small == name and link.large not in chains and (name == small or not link.is_log):
                chains[link.large] = (*chains[name], link)
                reached.append(link.large)
    return chains.get(large)


def chains_among(names: Iterable[str], classes: Domain) -> list[Chain]:
    """A chain for each ordered pair of these dimensions that has one."""
    return [chain for small, large in permutations(names, 2) if (chain := chain_between(small, large, classes))]


def takes_log(chain: Chain) -> bool:
    return bool(chain) and chain[0].is_log


def size_after(chain: Chain, size: int) -> int:
    """The size of the witness that the chain makes from a witness of this size."""
    return (size + 1).bit_length() - 1 if takes_log(chain) else size


def bound_before(chain: Chain, bound: int) -> int:
    """The upper bound on the chain's first dimension that follows from this bound on its last."""
    return (2 << bound) - 2 if takes_log(chain) else bound


def object_along(chain: Chain, witness: str) -> str:
    """The Lean term that carries a witness up the chain."""
    for link in chain:
        witness = f"{link.theorem} ({witness})"
    return witness


def bound_along(chain: Chain, bound: str) -> str:
    """The Lean term that carries an upper bound down the chain."""
    for link in reversed(chain):
        bound += f"\n    |>.{link.passing_down}"
    return bound
