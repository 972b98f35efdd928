"""The measures that the checker knows: their names, and where each is defined. relations.py says how they compare."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from ..core.base import OnDemand, Rejected, brief, fields, require
from ..core.definition import Definition
from ..core.table import Table

DEFINITIONS = OnDemand()  # from the name in a certificate to the class that defines the measure
SPELLINGS: dict[str, str] = {}  # from each word by which a claim such as "D<B" may name a measure, to that name

CLAIM_KEYS = ["dimension", "relation", "bound", "evidence"]
SIZES = ("concepts", "points", "labels")
PROPERTIES = ("maximum", "ample", "intersection_closed")
# With the words that claims use or may come to use, these cannot name a user's dimension.
RESERVED = ["all", "log", "log2", "min", "max", "not", "and", "or", "threshold"]


def squeezed(word: str) -> str:
    """What counts in the spelling of a name."""
    return re.sub(r"[-_ ]", "", word.lower())


def register(name: str, definition: str | type[Definition], *spellings: str) -> None:
    """The definition may be a path below this folder. A measure with no spelling cannot stand in a claim."""
    if name in DEFINITIONS:
        raise ValueError(f"there is already a measure named {name}")
    if not set(map(squeezed, SPELLINGS)).isdisjoint(map(squeezed, spellings)):
        raise ValueError(f"{name} has a spelling of another measure")  # saved claims would change their meaning
    DEFINITIONS[name] = f"measures.{definition}" if isinstance(definition, str) else definition
    SPELLINGS.update(dict.fromkeys(spellings, name))


# The order is that of every listing. Saved proofs that no class exists depend on it.
register("VC", "cubes.VapnikChervonenkis", "vc", "vapnik chervonenkis")
register("N", "cubes.Natarajan", "n", "natarajan")
register("DS", "cubes.DanielyShalevShwartz", "ds", "daniely shalev shwartz")
register("G", "cubes.Graph", "g", "graph")
register("D", "trees.LevelLittlestone", "d", "level constrained littlestone", "level littlestone")
register("B", "trees.LevelBranching", "b", "level constrained branching", "branching")
register("L", "trees.Littlestone", "l", "littlestone")
register("SG", "trees.SequentialGraph", "sg", "sequential graph")
register("NT", "cubes.NatarajanThreshold", "nt", "natarajan threshold")
register("B_T", "trees.BranchingAtDepth")
register("B_seq", "trees.BranchingOnSequence")
register("D_seq", "trees.LevelLittlestoneOnSequence")
register("b_seq", "trees.SequenceMistakes")
register("N@k", "lists.ListNatarajan")
register("DS@k", "lists.ListDanielyShalevShwartz")
register("D@k", "lists.ListLevelLittlestone")
register("B@k", "lists.ListBranching")
register("L@k", "lists.ListLittlestone")
register("B_T@k", "lists.ListBranchingAtDepth")
register("b_seq@k", "lists.ListSequenceMistakes")
register("STAR", "shaped.Star", "star", "star number")
register("ELUDER", "shaped.Eluder", "eluder")
register("TH", "shaped.Threshold", "th")
register("DVC", "shaped.DualVapnikChervonenkis", "dvc", "dual vc")
register("TD", "teaching.Teaching", "td", "teaching")
register("RTD", "teaching.RecursiveTeaching", "rtd", "recursive teaching")
register("NCTD", "teaching.NoClashTeaching", "nctd", "no clash teaching", "no clash", "non clashing teaching",
         "non clashing")  # fmt: skip
register("SD", "games.SelfDirected", "sd", "self directed")
register("BL", "games.BanditLittlestone", "bl", "bandit littlestone")
register("MQ", "games.MembershipQueries", "mq", "membership queries")
register("EQ", "games.EquivalenceQueries", "eq", "equivalence queries")
register("mistakes", "trees.BranchingAtDepth", "mistakes")  # what a claim calls B_T
register("bandit", "transductive.BanditAtHorizon", "bandit")
register("randomized", "transductive.RandomizedAtHorizon", "randomized", "randomised")
register("regret", "transductive.RegretAtHorizon", "regret")
register("bandit_seq", "transductive.BanditOnSequence")
register("randomized_seq", "transductive.RandomizedOnSequence")
register("regret_seq", "transductive.RegretOnSequence")
register("cover", "covers.CoveringNumber", "cover")
register("pack", "covers.PackingNumber", "pack")
register("compress", "compress.CompressionSize", "compress", "compression")
register("unlabeled", "compress.UnlabeledCompressionSize", "unlabeled", "unlabelled", "unlabeled compression",
         "unlabelled compression")  # fmt: skip
register("concepts", "read_off.ConceptCount", "concepts")
register("points", "read_off.PointCount", "points")
register("labels", "read_off.LabelCount", "labels")
register("maximum", "read_off.Maximum", "maximum")
register("ample", "read_off.Ample", "ample")
register("intersection_closed", "read_off.IntersectionClosed", "intersection closed")

# A claim with one of these keys holds the definition of its measure, which this reads.
OWN_KINDS = OnDemand(shape="measures.defined.dimension_in", game="measures.games.game_in")

# What these names stand for in a class with undefined cells, so that no lemma about total classes can reach one.
PARTIAL_FORMS = OnDemand(
    VC="measures.lists.PartialVapnikChervonenkis",
    G="measures.lists.PartialGraph",
    **{name: DEFINITIONS.data[f"{name}@k"] for name in ("N", "DS", "D", "B", "L")},
)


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
        partial_form: Definition = PARTIAL_FORMS[name]()
        return partial_form
    definition, lists = _definition_of(name)
    require(not definition.parameters, f"{brief(name)} is not a measure by itself")
    return definition(**lists)


def _definition_of(name: str) -> tuple[type[Definition], dict[str, int]]:
    """Also the size of the lists, if the name ends in one."""
    lists = re.fullmatch(r"(.*)@([2-9]|[1-9][0-9]{1,8})", name) if "@" in name else None
    definition = DEFINITIONS.get(f"{lists[1]}@k" if lists else name)
    if definition is None or name.endswith("@k"):
        raise Rejected(f"{brief(name)} is not a known dimension")
    return definition, {"k": int(lists[2])} if lists else {}


def built_in_called(name: str) -> str | None:
    """The built-in measure or the reserved word for which this name could pass, however that is spelt."""
    taken = {squeezed(word): word for word in (*RESERVED, *DEFINITIONS)}
    taken |= {squeezed(spelling): meant for spelling, meant in SPELLINGS.items()}
    return taken.get(squeezed(name)) or taken.get(re.sub("dim(ension)?$", "", squeezed(name)))


def require_free_name(name: Any) -> None:
    is_word = isinstance(name, str) and re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,39}'?", name)
    require(is_word, f"{brief(name)} cannot name a dimension; use a letter and then letters, digits or _, 40 at most")
    require(built_in_called(name) is None, f"the name {name} is built in; choose another")


def measure_of(table: Table, claim: dict[str, Any]) -> Definition:
    """What a certificate's claim about this table is about."""
    name = claim.get("dimension")
    if not isinstance(name, str):
        raise Rejected(f"{brief(name)} is not a known dimension")
    for key in OWN_KINDS.keys() & claim.keys():
        fields(claim, "the claim", [*CLAIM_KEYS, key])
        require_free_name(name)
        own: Definition = OWN_KINDS[key](claim)
        own.require_defined(table)
        return own
    definition, lists = _definition_of(name)
    fields(claim, "the claim", [*CLAIM_KEYS, *definition.parameters])
    arguments = {key: read(table, claim[key]) for key, read in definition.parameters.items()}
    measure = definition(**lists, **arguments) if arguments else named(name, table)
    measure.require_defined(table)
    return measure
