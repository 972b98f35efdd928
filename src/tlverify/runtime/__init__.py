"""Errors, files, time limits, other processes and checkpoints. Nothing here knows what a concept class is."""
