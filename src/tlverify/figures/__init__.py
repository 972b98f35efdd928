"""Draws witnesses as SVG, TikZ and DOT, and plots through matplotlib.

A picture that would be too large is *folded*: parts of it are left out, and its caption says which.
"""
