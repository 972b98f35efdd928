"""The measures that the checker knows. Each file here defines one, and relations.py says how they compare."""

from __future__ import annotations

import re
from typing import Any

from ..core.base import Rejected, brief, fields, require
from ..core.definition import Definition
from ..core.table import Table
from .compress import CompressionSize, UnlabeledCompressionSize
from .cover import CoveringNumber
from .daniely_shalev_shwartz import DanielyShalevShwartz
from .graph import Graph
from .level_branching import BranchingAtDepth, BranchingOnSequence, LevelBranching
from .level_littlestone import LevelLittlestone, LevelLittlestoneOnSequence
from .littlestone import Littlestone
from .natarajan import Natarajan
from .natarajan_threshold import NatarajanThreshold
from .pack import PackingNumber
from .sequence_mistakes import SequenceMistakes
from .sequential_graph import SequentialGraph
from .teaching import NoClashTeaching, RecursiveTeaching, Teaching
from .vapnik_chervonenkis import VapnikChervonenkis

DEFINITIONS: dict[str, type[Definition]] = {}


def squeezed(word: str) -> str:
    """What counts in the spelling of a name."""
    return re.sub(r"[-_ ]", "", word.lower())


def register(*definitions: type[Definition]) -> None:
    for definition in definitions:
        if definition.name in DEFINITIONS:
            raise ValueError(f"there is already a measure named {definition.name}")
        taken = {squeezed(word) for other in DEFINITIONS.values() for word in other.spellings}
        if not taken.isdisjoint(map(squeezed, definition.spellings)):  # saved claims would change their meaning
            raise ValueError(f"{definition.name} has a spelling of another measure")
        DEFINITIONS[definition.name] = definition


# The order is that of every listing. Saved proofs that no class exists depend on it.
register(
    VapnikChervonenkis, Natarajan, DanielyShalevShwartz, Graph, LevelLittlestone, LevelBranching, Littlestone,
    SequentialGraph, NatarajanThreshold,
)  # fmt: skip
register(BranchingAtDepth, BranchingOnSequence, LevelLittlestoneOnSequence, SequenceMistakes)
register(CoveringNumber, PackingNumber, CompressionSize)
register(UnlabeledCompressionSize, Teaching, RecursiveTeaching, NoClashTeaching)


def named(name: str) -> Definition:
    """A measure that has no parameters."""
    require(name in DEFINITIONS and not DEFINITIONS[name].parameters, f"{brief(name)} is not a measure by itself")
    return DEFINITIONS[name]()


def measure_of(table: Table, claim: dict[str, Any]) -> Definition:
    """What a certificate's claim about this table is about."""
    name = claim.get("dimension")
    if not isinstance(name, str) or name not in DEFINITIONS:
        raise Rejected(f"{brief(name)} is not a known dimension")
    definition = DEFINITIONS[name]
    fields(claim, "the claim", ["dimension", "relation", "bound", "evidence", *definition.parameters])
    measure = definition(**{key: read(table, claim[key]) for key, read in definition.parameters.items()})
    measure.require_defined(table)
    return measure
