"""Searches in which the class is the unknown: `find`, `atlas` and `classes`. Start at finder.py."""
