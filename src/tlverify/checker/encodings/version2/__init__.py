"""Version 2 of the formulas for trees, cubes and chains, which the engines use. encodings/version-2.md proves them.

Beside version 1 they say only that a marked concept agrees with its labels, never that one that agrees is marked. And
they spell out which labels share enough concepts, which a solver would otherwise have to learn through its counters.
"""
