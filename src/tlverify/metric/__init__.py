"""Covers, packings, compression and smoothed samples. The names in `__all__` load on first use."""
