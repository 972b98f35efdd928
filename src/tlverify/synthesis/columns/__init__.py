"""Settles a subclaim with two labels a point by choosing whole columns. See encodings/columns.md."""
