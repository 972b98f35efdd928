"""Searches among classes: for one that meets a claim, and for the smallest that separates each pair of dimensions."""
