"""A table as a NumPy array."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import Table
from .writing import written_labels


def array_of(table: Table) -> NDArray[Any]:
    """Concepts by points."""
    written = [written_labels(table, column) for column in table.columns]
    kind = _exact_type([label for labels in written for label in labels])
    cells = np.empty((table.size, len(table.columns)), kind)
    for x, column in enumerate(table.columns):
        labels = np.fromiter(written[x], kind, len(written[x]))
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
