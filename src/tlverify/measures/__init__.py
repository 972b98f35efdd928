"""For each measure, how we look for it and show it. None of this is trusted: what it means is in checker/measures/."""

from __future__ import annotations

from ..checker.core.definition import Definition
from ..runtime.errors import InputError
from .compress import CompressMethod, UnlabeledMethod
from .covers import CoverMethod, PackMethod
from .daniely_shalev_shwartz import DanielyShalevShwartzMethod
from .defined import DefinedMethod
from .graph import GraphMethod
from .level_branching import BranchingAtDepthMethod, BranchingOnSequenceMethod, LevelBranchingMethod
from .level_littlestone import LevelLittlestoneMethod, LevelLittlestoneOnSequenceMethod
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
from .littlestone import LittlestoneMethod
from .method import Method
from .natarajan import NatarajanMethod
from .natarajan_threshold import NatarajanThresholdMethod
from .pattern_shapes import DualVapnikChervonenkisMethod, EluderMethod, StarMethod, ThresholdMethod
from .read_off import (
    AmpleMethod,
    ConceptCountMethod,
    IntersectionClosedMethod,
    LabelCountMethod,
    MaximumMethod,
    PointCountMethod,
)
from .sequence_mistakes import ListSequenceMistakesMethod, SequenceMistakesMethod
from .sequential_graph import SequentialGraphMethod
from .teaching import NoClashTeachingMethod, RecursiveTeachingMethod, TeachingMethod
from .vapnik_chervonenkis import VapnikChervonenkisMethod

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
