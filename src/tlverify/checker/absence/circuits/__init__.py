"""Measures of an unknown class on few points, as circuits over a variable for each possible concept.

Saved refutations depend on every gate and its position. Proofs: encodings/few-points.md.
"""
