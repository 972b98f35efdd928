"""Lean proofs that a shape occurs in a total class, or that it does not."""

from .literals import shape_literal
from .proofs import absence, by_homomorphism, occurrence

__all__ = ["absence", "by_homomorphism", "occurrence", "shape_literal"]
