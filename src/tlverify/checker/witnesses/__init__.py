"""Readers of witnesses, one for each shape. Each holds a witness against the table and returns its size."""
