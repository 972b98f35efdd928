"""Distributions on the points of a class, and means over random draws. Nothing here is ever certified."""
