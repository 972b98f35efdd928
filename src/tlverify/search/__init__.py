"""Pruned searches over bitsets, one for each shape of witness, and what they share. None of it is trusted."""
