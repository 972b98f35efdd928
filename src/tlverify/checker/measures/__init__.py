"""The measures that the checker knows. Each file here defines one, and relations.py says how they compare."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from ..core.base import Rejected, brief, fields, integer, require
from ..core.definition import Definition
from ..core.table import Table
from ..shapes.written import read_shape
from .compress import CompressionSize, UnlabeledCompressionSize
from .cover import CoveringNumber
from .daniely_shalev_shwartz import DanielyShalevShwartz
from .defined import DefinedDimension
from .graph import Graph
from .level_branching import BranchingAtDepth, BranchingOnSequence, LevelBranching
from .level_littlestone import LevelLittlestone, LevelLittlestoneOnSequence
from .lists import (
    ListBranching,
    ListBranchingAtDepth,
    ListDanielyShalevShwartz,
    ListLevelLittlestone,
    ListLittlestone,
    ListNatarajan,
)
from .littlestone import Littlestone
from .natarajan import Natarajan
from .natarajan_threshold import NatarajanThreshold
from .pack import PackingNumber
from .partial import PARTIAL_FORMS
from .patterns import DualVapnikChervonenkis, Eluder, Star, Threshold
from .read_off import Ample, ConceptCount, IntersectionClosed, LabelCount, Maximum, PointCount
from .sequence_mistakes import ListSequenceMistakes, SequenceMistakes
from .sequential_graph import SequentialGraph
from .teaching import NoClashTeaching, RecursiveTeaching, Teaching
from .vapnik_chervonenkis import VapnikChervonenkis

DEFINITIONS: dict[str, type[Definition]] = {}
CLAIM_KEYS = ["dimension", "relation", "bound", "evidence"]
# With the words that claims use or may come to use, these cannot name a user's dimension.
RESERVED = ["all", "log", "log2", "min", "max", "not", "and", "or", "threshold"]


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
register(ListNatarajan, ListDanielyShalevShwartz, ListLevelLittlestone, ListBranching, ListLittlestone)
register(ListBranchingAtDepth, ListSequenceMistakes)
register(Star, Eluder, Threshold, DualVapnikChervonenkis)
register(Teaching, RecursiveTeaching, NoClashTeaching)
register(CoveringNumber, PackingNumber, CompressionSize, UnlabeledCompressionSize)
register(ConceptCount, PointCount, LabelCount, Maximum, Ample, IntersectionClosed)


def registered_name(name: str) -> str:
    """Without its argument or the size of its lists: "cover" for "cover(1/5)", and "N@k" for "N@2"."""
    return re.sub("@.*", "@k", name.partition("(")[0])


def listing_order(name: str) -> tuple[int, int, str]:
    """A user's dimensions come last."""
    places = {registered: place for place, registered in enumerate(DEFINITIONS)}
    return places.get(registered_name(name), len(places)), len(name) * ("@" in name), name


def named(name: str, table: Table | None = None, defined: Iterable[Definition] = ()) -> Definition:
    """A measure that has no parameters, as it is defined for this table; it may be one of a user's `defined` ones."""
    for measure in defined:
        if measure.name == name:
            return measure
    if table is not None and table.partial and name in PARTIAL_FORMS:
        return PARTIAL_FORMS[name]()
    definition, lists = _definition_of(name)
    require(not definition.parameters, f"{brief(name)} is not a measure by itself")
    return definition(**lists)


def _definition_of(name: str) -> tuple[type[Definition], dict[str, int]]:
    """Also the size of the lists, if the name ends in one."""
    lists = re.fullmatch(r"(.*)@([2-9]|[1-9][0-9]{1,8})", name)
    definition = DEFINITIONS.get(f"{lists[1]}@k" if lists else name)
    if definition is None or name.endswith("@k"):
        raise Rejected(f"{brief(name)} is not a known dimension")
    return definition, {"k": int(lists[2])} if lists else {}


def require_free_name(name: Any) -> None:
    """A user's dimension must not pass for a built-in one, however that is spelt."""
    is_word = isinstance(name, str) and re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,39}", name)
    require(is_word, f"{brief(name)} cannot name a dimension; use a letter and then letters, digits or _, 40 at most")
    taken = {squeezed(word) for other in DEFINITIONS.values() for word in (other.name, *other.spellings)}
    for word in (squeezed(name), re.sub("dim(ension)?$", "", squeezed(name))):
        require(word not in taken and word not in RESERVED, f"the name {name} is built in; choose another")


def measure_of(table: Table, claim: dict[str, Any]) -> Definition:
    """What a certificate's claim about this table is about."""
    name = claim.get("dimension")
    if not isinstance(name, str):
        raise Rejected(f"{brief(name)} is not a known dimension")
    if "shape" in claim:
        return _defined_by(claim)
    definition, lists = _definition_of(name)
    fields(claim, "the claim", [*CLAIM_KEYS, *definition.parameters])
    arguments = {key: read(table, claim[key]) for key, read in definition.parameters.items()}
    measure = definition(**lists, **arguments) if arguments else named(name, table)
    measure.require_defined(table)
    return measure


def _defined_by(claim: dict[str, Any]) -> DefinedDimension:
    """The claim holds the one shape of which it speaks."""
    fields(claim, "the claim", [*CLAIM_KEYS, "shape"])
    require_free_name(claim["dimension"])
    shape = read_shape(claim["shape"])
    size = integer(claim["bound"], "the bound") + (claim["relation"] == "<=")
    require(shape.size == size, f"the claim is about the shape of size {size}, but gives that of size {shape.size}")
    return DefinedDimension(claim["dimension"], {size: shape}.get)
