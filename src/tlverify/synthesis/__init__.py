"""Searches among classes: for one that meets a claim, and for the smallest that separates each pair of dimensions."""

from .finding import find
from .listing import classes
from .results import Finding
from .separations import Atlas, atlas

__all__ = ["Atlas", "Finding", "atlas", "classes", "find"]
