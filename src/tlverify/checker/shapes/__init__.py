"""Shapes: the one form in which a dimension can be defined as data. encodings/shape.md proves what is used here."""
