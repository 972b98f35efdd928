"""Lays out witnesses and plots, and writes them as SVG, TikZ and DOT."""
