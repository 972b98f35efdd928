"""Formulas that are satisfiable exactly when a witness of a given size exists, one for each shape of witness.

Each has its page in the top-level folder encodings/. Saved refutations depend on every clause and its position.
"""
