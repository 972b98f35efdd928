"""Covers, packings and compression as programs for other solvers."""

from __future__ import annotations

import json
import re
from typing import Any

from ..checker.core.formula import Formula, Name
from ..checker.distances import Balls
from ..checker.encodings.compression import SchemeFormula
from ..checker.encodings.selection import encode_selection
from ..checker.programs import ENCODING
from ..runtime.errors import InputError, as_input_error
from ..runtime.files import to_json
from ..solvers.exchange import Objective
from ..tables import Table
from .compression import all_patterns, examples_of
from .distributions import exact_fraction

MAX_SAMPLE_POINTS = 22


def program(table: Table, claim: str, eps: Any) -> tuple[Formula, str, dict[int, str], Objective | None]:
    """The formula, its title, what its variables mean, and its objective if the claim is a bare name."""
    name, size = _read(claim)
    if (eps is None) != (name == "compress"):
        raise InputError(f"{name} needs a radius; give eps" if eps is None else "compress has no radius; drop eps")
    with as_input_error():
        if name == "compress":
            formula, where = _all_samples(table, size), ""
        else:
            balls = Balls(table, exact_fraction(eps, "eps"), lambda: None)
            formula, where = encode_selection(balls, name == "cover", size), f" at eps = {balls.eps}"
    variables = {number: _meaning(table, variable) for variable, number in formula.variables.items()}
    head = f"tlverify encoding {ENCODING}: "
    if size is not None:
        relation = ">=" if name == "pack" else "<="
        return formula, f"{head}satisfiable exactly when {name} {relation} {size}{where}", variables, None
    return formula, f"{head}the optimum is {name}{where}", variables, Objective(list(variables), name == "pack")


def _read(claim: str) -> tuple[str, int | None]:
    text = "".join(claim.lower().split()).replace("≤", "<=").replace("≥", ">=")
    if text in ("cover", "pack"):
        return text, None
    match = re.fullmatch(r"(cover(?=<)|compress(?=<)|pack(?=>))([<>]=?)([0-9]{1,9})", text)
    if match is None or match[2] + match[3] == "<0":
        raise InputError(f'cannot encode "{claim}"; write "cover<=7", "pack>=4", "compress<=2", "cover" or "pack"')
    return match[1], int(match[3]) + {"<": -1, ">": 1}.get(match[2], 0)


def _all_samples(table: Table, size: int | None) -> Formula:
    if len(table.columns) > MAX_SAMPLE_POINTS:
        raise InputError(
            f"this encoding lists every sample, so it is for at most {MAX_SAMPLE_POINTS} points; use fewer"
        )
    samples = (tuple(zip(points, pattern)) for points, patterns in all_patterns(table) for pattern in patterns)
    return SchemeFormula(size or 0, lambda: None).require(samples)


def _meaning(table: Table, name: Name) -> str:
    parts: Any = name
    if name[0] == "member":
        return f"member {json.dumps(table.concepts[parts[1]])}"
    samples = parts[1:] if name[0] == "keeps" else (parts[1], (parts[2:],))
    return " ".join([parts[0], *(to_json(examples_of(table, sample), compact=True) for sample in samples)])
