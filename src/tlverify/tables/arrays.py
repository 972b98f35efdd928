"""A table as a NumPy array."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import Table
from .json_rows import written_labels


def array_of(table: Table) -> NDArray[Any]:
    """The labels as an array, with a row for each concept and a column for each point."""
    written = [written_labels(table, column) for column in table.columns]
    kind = _exact_type([label for labels in written for label in labels])
    cells = np.empty((table.size, len(table.columns)), kind)
    for x, column in enumerate(table.columns):
        labels = np.fromiter(written[x], kind, len(written[x]))
        cells[:, x] = labels[np.asarray(memoryview(column.codes))]  # type: ignore[arg-type]
    return cells


def _exact_type(labels: list[Any]) -> np.dtype[Any]:
    """The dtype that NumPy would choose, or `object` if that would change a label, as it turns True beside 2 into 1."""
    kinds = set(map(type, labels))
    if kinds <= {int, float} or kinds in ({bool}, {str}):
        natural = np.array(labels)
        if natural.tolist() == labels:
            return natural.dtype
    return np.dtype(object)
