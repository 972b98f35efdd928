"""A table as a NumPy array."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import Table


def array_of(table: Table) -> NDArray[Any]:
    """Concepts by points."""
    kind = _exact_type([label for column in table.columns for label in column.labels])
    cells = np.empty((table.size, len(table.columns)), kind)
    for x, column in enumerate(table.columns):
        labels = np.fromiter(column.labels, kind, len(column.labels))
        cells[:, x] = labels[np.asarray(memoryview(column.codes))]  # type: ignore[arg-type]
    return cells


def _exact_type(labels: list[Any]) -> np.dtype[Any]:
    """NumPy's own choice, unless that would turn some label into another."""
    kinds = set(map(type, labels))
    if kinds <= {int, float} or kinds in ({bool}, {str}):
        natural = np.array(labels)
        if natural.tolist() == labels:
            return natural.dtype
    return np.dtype(object)
