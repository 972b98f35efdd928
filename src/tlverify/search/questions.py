"""What an engine is asked, and its two possible answers."""

from __future__ import annotations

import hashlib
import re
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ..checker.core.definition import Definition, Value
from ..checker.core.shape import Shape
from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import write_shape
from ..runtime.budget import Tick
from ..runtime.journal import Journal, fingerprint
from ..tables import SparseColumn, Table


class Question(NamedTuple):
    """Asks whether the table has a witness of this size. Engines get only questions that counting leaves open."""

    table: Table
    measure: Definition
    size: int


class Found(NamedTuple):
    """A witness, given by the numbers of its points and concepts.

    Its labels can be read off those concepts. The order of the two lists is up to the measure's method.
    """

    size: Value
    points: list[int]
    concepts: list[int]
    entries: list[Any] | None = None  # as JSON, for a witness that is a table of its own


class Refuted(NamedTuple):
    evidence: dict[str, Any] | None  # None when none was wanted, or the engine has none


def checkpoint_name(measure: Definition) -> list[Any]:
    """How a checkpoint names a measure: B_T at depth 3 is ["B", 3, None]. Saved checkpoints rely on this form."""
    others = dict(measure.arguments)
    limits = [others.pop("depth", None), others.pop("sequence", None)]
    name = measure.name if limits == [None, None] else re.sub("_(T|seq)", "", measure.name)
    own_rules = [measure.rules] if measure.rules and not measure.is_built_in else []
    return [name, *limits, *others.values(), *own_rules]


_shape_digests: WeakKeyDictionary[Shape, str] = WeakKeyDictionary()


def shape_digests(measure: Definition, *sizes: int) -> list[str]:
    """Hashes of a user's shapes of these sizes, so that a checkpoint is not reused after their definition is edited."""
    if not isinstance(measure, DefinedDimension):
        return []
    return [shape_digest(measure.shape(size)) for size in sizes]


def shape_digest(shape: Shape) -> str:
    if shape not in _shape_digests:
        _shape_digests[shape] = fingerprint(write_shape(shape))
    return _shape_digests[shape]


def column_digests(table: Table, tick: Tick) -> list[str]:
    """A hash of each column, by which a checkpoint identifies the table. Saved checkpoints rely on this form."""
    digests = []
    for column in table.columns:
        tick()
        content = column.ones if isinstance(column, SparseColumn) else column.codes
        digests.append(hashlib.sha256(bytes(content)).hexdigest())
    return digests


def name_of_table(table: Table, journal: Journal | None, tick: Tick) -> Any:
    """What stands for the table in the names of this journal's tasks."""
    content = partial(column_digests, table, tick)
    return content() if journal is None else journal.name_of(table, content)
