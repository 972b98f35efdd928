"""Settles a subclaim with two labels a point by choosing whole columns, with no solver. Start at search.py.

checker/absence/columns.py defines the words *column*, *need* and *strike*. The proofs are in encodings/columns.md.
"""
