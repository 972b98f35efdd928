"""Writes a Formula for an outside solver, and reads the model in that solver's output.

In the formats that name their variables, variable 7 is called `x7`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..checker.core.formula import Formula
from ..runtime.errors import InputError, suggestion
from .cpsat import Objective, Program, model_text

FORMATS = ("dimacs", "opb", "lp", "cpsat")

STATUS = r"(?im)^(s |result - |problem |(model |solution )?status:?\s*)?(problem )?(is |proven |integer )?"
NO_MODEL = STATUS + r"(unsat(isfiable)?|infeasible|empty|has no (\w+ )?feasible solution|mip \d+ \d+ n)\b"
GAVE_UP = STATUS + r"(unknown|undefined|indeterminate|mip \d+ \d+ u|stopped .*no integer solution)\b"
NAMED_VALUE = r"(?m)^(?:\d+\s+)?x(\d{1,9})[\s=*]+([-+]?\d+\.?\d*(?:[eE][-+]?\d+)?)"
ROUNDING = 0.01  # how far from 0 or 1 an LP solver's value may be


def formula_text(formula: Formula, format: str, comments: Sequence[str], objective: Objective | None = None) -> str:
    """`comments` go at the top, one a line; they must be plain ASCII."""
    if format not in FORMATS:
        raise InputError(f"{format!r} is not a solver format; {suggestion(format, FORMATS)}")
    if format == "dimacs":
        if objective:
            raise InputError('DIMACS has no objective; choose opb, lp or cpsat, or give a bound, as in "cover<=7"')
        return dimacs_text(formula.cnf(), comments, len(formula.variables))
    if format == "cpsat":
        return "".join(f"# {line}\n" for line in comments) + model_text(Program.of(formula, objective))
    rows = list(_inequalities(formula))
    count = max(len(formula.variables), 1)
    if format == "opb":
        head = [f"* #variable= {count} #constraint= {len(rows)}", *(f"* {line}" for line in comments)]
        if objective:
            head += ["* OPB only minimises, so its optimum is minus that number"] * objective.maximise
            head.append(f"min: {' '.join(f'{-1 if objective.maximise else 1:+d} x{v}' for v in objective.variables)} ;")
        return "\n".join([*head, *(f"{' '.join(terms)} >= {bound} ;" for terms, bound in rows), ""])
    objective_line = f" size: {_wrapped([f'+1 x{v}' for v in objective.variables])}" if objective else " nothing: 0 x1"
    sense = "Maximize" if objective and objective.maximise else "Minimize"
    lines = [*(f"\\ {line}" for line in comments), sense, objective_line, "Subject To"]
    for number, (terms, bound) in enumerate(rows or [(["+1 x1"], 0)], 1):
        lines.append(f" c{number}: {_wrapped(terms)} >= {bound}")
    return "\n".join([*lines, "Binary", *(f" x{v}" for v in range(1, count + 1)), "End", ""])


def _wrapped(terms: list[str]) -> str:
    return "\n  ".join(" ".join(terms[i : i + 16]) for i in range(0, len(terms), 16))  # readers limit a line


def dimacs_text(clauses: Sequence[Sequence[int]], comments: Sequence[str] = (), variables: int = 0) -> str:
    variables = max(variables, max((abs(literal) for clause in clauses for literal in clause), default=0))
    lines = [*(f"c {line}" for line in comments), f"p cnf {variables} {len(clauses)}"]
    return "\n".join([*lines, *(" ".join(map(str, [*clause, 0])) for clause in clauses), ""])


def _inequalities(formula: Formula) -> Iterator[tuple[list[str], int]]:
    """Each constraint as the terms and the right side of a linear inequality, sum >= bound."""
    for literals, count, guard in [*((clause, 1, 0) for clause in formula.clauses), *formula.cardinalities]:
        coefficients: dict[int, int] = {}
        for literal, weight in [*((literal, 1) for literal in literals), *([(-guard, count)] if guard else [])]:
            coefficients[abs(literal)] = coefficients.get(abs(literal), 0) + (weight if literal > 0 else -weight)
            count -= weight if literal < 0 else 0
        terms = [f"{weight:+d} x{variable}" for variable, weight in coefficients.items() if weight]
        yield (terms, count) if terms else (["+1 x1"], 2 if count > 0 else 0)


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
