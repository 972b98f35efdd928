"""For each measure, how we look for it and show it. None of this is trusted: what it means is in checker/measures/."""

from __future__ import annotations

from ..checker.core.definition import Definition
from ..runtime.errors import InputError
from .chains import NatarajanThresholdMethod
from .compression import CompressMethod, UnlabeledMethod
from .covers import CoverMethod, PackMethod
from .cubes import DanielyShalevShwartzMethod, GraphMethod, NatarajanMethod, VapnikChervonenkisMethod
from .games import (
    BanditLittlestoneMethod,
    DefinedGameMethod,
    EquivalenceQueriesMethod,
    MembershipQueriesMethod,
    SelfDirectedMethod,
)
from .level_trees import (
    BranchingAtDepthMethod,
    BranchingOnSequenceMethod,
    LevelBranchingMethod,
    LevelLittlestoneMethod,
    LevelLittlestoneOnSequenceMethod,
    ListSequenceMistakesMethod,
    SequenceMistakesMethod,
)
from .lists import (
    ListBranchingAtDepthMethod,
    ListBranchingMethod,
    ListDanielyShalevShwartzMethod,
    ListLevelLittlestoneMethod,
    ListLittlestoneMethod,
    ListNatarajanMethod,
    PartialGraphMethod,
    PartialVapnikChervonenkisMethod,
)
from .method import Method
from .properties import (
    AmpleMethod,
    ConceptCountMethod,
    IntersectionClosedMethod,
    LabelCountMethod,
    MaximumMethod,
    PointCountMethod,
)
from .shapes import DefinedMethod, DualVapnikChervonenkisMethod, EluderMethod, StarMethod, ThresholdMethod
from .teaching import NoClashTeachingMethod, RecursiveTeachingMethod, TeachingMethod
from .transductive import (
    BanditMethod,
    BanditOnSequenceMethod,
    RandomizedMethod,
    RandomizedOnSequenceMethod,
    RegretMethod,
    RegretOnSequenceMethod,
)
from .trees import LittlestoneMethod, SequentialGraphMethod
from .user_functions import ComputedMethod

METHODS: dict[str, type[Method]] = {}


def register(*methods: type[Method]) -> None:
    for method in methods:
        METHODS[method.definition.name] = method


register(
    VapnikChervonenkisMethod, NatarajanMethod, DanielyShalevShwartzMethod, GraphMethod, LevelLittlestoneMethod,
    LevelBranchingMethod, LittlestoneMethod, SequentialGraphMethod, NatarajanThresholdMethod,
)  # fmt: skip
DIMENSIONS = tuple(METHODS)  # what "all" means, and what the atlas compares

register(LevelLittlestoneOnSequenceMethod, BranchingOnSequenceMethod, BranchingAtDepthMethod, SequenceMistakesMethod)
register(
    ListNatarajanMethod, ListDanielyShalevShwartzMethod, ListLevelLittlestoneMethod, ListBranchingMethod,
    ListLittlestoneMethod, PartialVapnikChervonenkisMethod, PartialGraphMethod,
)  # fmt: skip
register(ListBranchingAtDepthMethod, ListSequenceMistakesMethod)
register(StarMethod, EluderMethod, ThresholdMethod, DualVapnikChervonenkisMethod, DefinedMethod)
register(CoverMethod, PackMethod, CompressMethod)
register(UnlabeledMethod, TeachingMethod, RecursiveTeachingMethod, NoClashTeachingMethod)
register(
    SelfDirectedMethod, BanditLittlestoneMethod, MembershipQueriesMethod, EquivalenceQueriesMethod, DefinedGameMethod
)
register(BanditMethod, RandomizedMethod, RegretMethod, ComputedMethod)
register(BanditOnSequenceMethod, RandomizedOnSequenceMethod, RegretOnSequenceMethod)
register(ConceptCountMethod, PointCountMethod, LabelCountMethod, MaximumMethod, AmpleMethod, IntersectionClosedMethod)


def method_of(measure: Definition) -> Method:
    registered = type(measure).name
    if registered not in METHODS:
        raise InputError(f"{measure.name} has a definition, so `check` knows it, but no method to compute it")
    return METHODS[registered](measure)


def restricted_forms(parameter: str) -> dict[str, type[Definition]]:
    """From the name of each measure that this parameter can limit, to the measure that results."""
    methods = METHODS.values()
    return {m.restricts: m.definition for m in methods if m.restricts and parameter in m.definition.parameters}
