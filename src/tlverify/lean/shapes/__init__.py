"""Lean proofs that a shape occurs in a total class, or that it does not."""

from .literals import shape_literal
from .refutations import absence
from .witnesses import occurrence

__all__ = ["absence", "occurrence", "shape_literal"]
