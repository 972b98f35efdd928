"""Covers, packings, compression and smoothed samples."""
