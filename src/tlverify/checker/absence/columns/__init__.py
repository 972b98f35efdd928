"""Proofs that a box with two labels a point is empty, by cases on whole columns. See encodings/columns.md."""
