"""The shapes of a claim as the reader meets them: in words, and then in Lean."""

from __future__ import annotations

from ..checker.core.definition import Definition
from ..checker.measures import registered_name
from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.written import shape_in_words
from ..measures.names import catalogue
from .dimensions import lean_name
from .layout import comment, paragraph
from .numbering import Numbering
from .shapes import shape_literal
from .supply import ShapeClaim

MOST_CONDITIONS_IN_WORDS = 20
HOW_TO_READ = (
    "A dimension X that is given by shapes is the largest size whose shape occurs. The claim says which shapes occur "
    "and which do not, and X' is any number within those bounds. It says nothing of a size that it does not list. "
    "For a built-in dimension one absent size is listed, since by its definition each witness holds one of every "
    "smaller size; that is not proved here."
)


def shape_name(name: str, size: int) -> str:
    return f"shape_{lean_name(name)}_{size}"


def shape_in_lean(claim: ShapeClaim, numbering: Numbering) -> str:
    measure, size, _ = claim
    shape = measure.shape(size)
    lines = [paragraph(_meaning(measure))]
    if len(shape.conditions) <= MOST_CONDITIONS_IN_WORDS:
        lines += map(comment, shape_in_words(measure.name, shape))
    return "\n".join([*lines, f"def {shape_name(measure.name, size)} : Shape := {shape_literal(shape, numbering)}"])


def _meaning(measure: Definition) -> str:
    if isinstance(measure, DefinedDimension):
        return f"{measure.name} is not built into tlverify: its shapes define it."
    listing = next(entry for entry in catalogue() if entry.name == registered_name(measure.name))
    return f"{listing.name}, {listing.title}: {listing.definition}"
