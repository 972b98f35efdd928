"""The checker's relations between the nine dimensions, as the library's theorems state them."""

from __future__ import annotations

from typing import NamedTuple

from ..checker.core.definition import Domain
from ..checker.measures.relations import LogAtMost, relations_for
from .dimensions import NINE

BITS = "labels_are_bits"  # the name under which a file proves that every label is 0 or 1


class Link(NamedTuple):
    """One relation: a witness of size d for `small` gives one for `large`, of size d, or log(d + 1) if `is_log`."""

    small: str
    large: str
    is_log: bool

    @property
    def module(self) -> str:
        return f"Relations.{self.small}_{self.large}"

    @property
    def needs_bits(self) -> bool:
        return self.large == "VC" or (self.small, self.large) == ("SG", "L")

    @property
    def theorem(self) -> str:
        return f"{self.small}_le_{self.large}" + f" {BITS}" * self.needs_bits


Chain = tuple[Link, ...]


def chain_between(small: str, large: str, classes: Domain) -> Chain | None:
    """A shortest chain of relations that leads from `small` up to `large`, or None.

    Only its first link may take a logarithm.
    """
    rows = [row for row in relations_for(classes) if row.small in NINE and row.large in NINE]
    links = [Link(row.small, row.large, isinstance(row, LogAtMost)) for row in rows]
    chains: dict[str, Chain] = {small: ()}
    reached = [small]
    for name in reached:  # which grows as it is read
        for link in links:
            if link.small == name and link.large not in chains and (name == small or not link.is_log):
                chains[link.large] = (*chains[name], link)
                reached.append(link.large)
    return chains.get(large)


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
        bound += "\n    |>.NT_of_B" if link.is_log else f"\n    |>.by_relation ({link.theorem})"
    return bound
