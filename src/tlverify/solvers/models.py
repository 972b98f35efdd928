"""Reads the model in another solver's output. Variable v is called `xv` where it has a name."""

from __future__ import annotations

import re

from ..runtime.errors import InputError

STATUS = r"(?im)^(s |result - |problem |(model |solution )?status:?\s*)?(problem )?(is |proven |integer )?"
NO_MODEL = STATUS + r"(unsat(isfiable)?|infeasible|empty|has no (\w+ )?feasible solution|mip \d+ \d+ n)\b"
GAVE_UP = STATUS + r"(unknown|undefined|indeterminate|mip \d+ \d+ u|stopped .*no integer solution)\b"
NAMED_VALUE = r"(?m)^(?:\d+\s+)?x(\d{1,9})[\s=*]+([-+]?\d+\.?\d*(?:[eE][-+]?\d+)?)"
ROUNDING = 0.01  # how far from 0 or 1 an LP solver's value may be


def read_model(text: str) -> set[int]:
    """The true variables, from the output of a SAT, pseudo-Boolean, LP or CP-SAT solver.

    Output that holds no model raises InputError, so that it is not mistaken for a model that fails the check.
    """
    lines = [line.strip() for line in text.splitlines() if not re.match(r"\s*(c\b|[#*\\])", line)]
    body = "\n".join(lines)
    if re.search(NO_MODEL, body):
        raise InputError("the solver reports no model, which is only its word; run without it for a proof")
    if re.search(GAVE_UP, body):
        raise InputError("the solver stopped with no model; give it more time, or run without it")
    if values := re.findall(r"(?m)^solution:\s*\[?([\d, ]+)", body):  # CP-SAT's response
        return {v for v, value in enumerate(re.findall(r"\d+", " ".join(values)), 1) if value != "0"}
    if pairs := re.findall(NAMED_VALUE, body):  # LP solvers
        return {int(variable) for variable, value in pairs if _is_true(variable, float(value))}
    words = [word for line in lines if re.match(r"v\b|[-~]?x?\d", line) for word in line.removeprefix("v").split()]
    if not words or not all(re.fullmatch(r"[-~]?x?\d{1,9}", word) for word in words):
        raise InputError('there is no model in it; give the solver\'s output, with lines such as "v 1 -2 3" or "x1 1"')
    return {int(word.lstrip("x")) for word in words if word[0] not in "-~"} - {0}


def _is_true(variable: str, value: float) -> bool:
    if ROUNDING < value < 1 - ROUNDING:
        raise InputError(f"x{variable} is {value}, so the solver solved only a relaxation; have it solve for integers")
    return value > 0.5
