"""The blocking loop: ask for a table, block the witnesses in it that break an upper bound, and ask again."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from ..checker.base import Tick
from ..checker.boxes import Box
from ..checker.encodings.demands import demands_of
from ..checker.encodings.unknown_table import TRUE, UnknownTable
from ..errors import Bug
from ..solvers.cadical import run_cadical
from .tables import Rows, sampler_of
from .violations import Witness

DRAWN = 40  # witnesses drawn from each table, for each upper bound
KEPT = 15
WITNESS_EFFORT = 4  # in conflicts, which take about as long
CONFLICTS_BETWEEN_TICKS = 1000
SPLITTING_VARIABLES = 8
TRIMMED_PROOF_STEPS = 100_000


class Problem(NamedTuple):
    box: Box
    cycles: tuple[int, ...]
    certify: bool
    seed: int


def refine(problem: Problem, assume: list[int], blocked: list[Witness], effort: int, tick: Tick = lambda: None) -> Any:
    """Works on one case. Effort is counted in steps rather than seconds, so that a run can be repeated and resumed.

    Returns JSON: {"rows"} if a class lies in the box; {"blocked"} if none does; or, once the effort is spent,
    {"blocked", "variables"}, with the variables that are best to split on.
    """
    import pysolvers
    from pysat.solvers import Cadical195

    table, blocked = UnknownTable(problem.box, problem.cycles, tick), list(blocked)
    random, spent = Random(f"{problem.seed} {len(blocked)}"), 0
    with Cadical195(bootstrap_with=table.clauses) as solver:
        solver.append_formula([[literal] for literal in assume])
        for witness in blocked:
            solver.append_formula(table.blocking(witness))
        while spent + solver.accum_stats()["conflicts"] < effort:
            tick()
            solver.conf_budget(CONFLICTS_BETWEEN_TICKS)
            try:
                satisfiable = solver.solve_limited()
            except pysolvers.error:
                raise KeyboardInterrupt from None
            if satisfiable is False:
                return {"blocked": blocked}
            if satisfiable:
                rows = _rows(table, solver.get_model())
                witnesses = _violations(table, rows, random, tick)
                if not witnesses:
                    return {"rows": rows}
                for witness in witnesses:
                    solver.append_formula(table.blocking(witness))
                blocked += witnesses
                spent += WITNESS_EFFORT * KEPT
    return {"blocked": blocked, "variables": _busiest(table, blocked, assume)}


def _rows(table: UnknownTable, model: list[int]) -> Rows:
    """A row's label is the number of the first row that agrees with it."""
    true = set(model)
    return [[[literal in true for literal in agree[a]].index(True) for agree in table.agree] for a in range(table.rows)]


def _violations(table: UnknownTable, rows: Rows, random: Random, tick: Tick) -> list[Witness]:
    sampler, witnesses = sampler_of(rows, random, tick), []
    for name, bound in table.box.upper.items():
        drawn: dict[frozenset[int], Witness] = {}
        for attempt in range(DRAWN):
            witness = sampler.witness(name, bound + 1)
            if witness is None or attempt > 2 * len(drawn) + 2:
                break
            drawn[frozenset(witness["concepts"])] = witness
        witnesses += sorted(drawn.values(), key=lambda witness: len(_open_variables(table, witness)))[:KEPT]
    return witnesses


def _open_variables(table: UnknownTable, witness: Witness) -> list[int]:
    """The cells that would complete the witness, at the points that suit it best. The fewer, the more it blocks."""
    variables: list[int] = []
    for demand in demands_of(witness, table.box.upper, table.rows):
        ways = ({agree[a][b] if same else -agree[a][b] for a, b, same in demand} - {TRUE} for agree in table.agree)
        best = min((way for way in ways if -TRUE not in way), key=len, default=set[int]())
        variables += map(abs, best)
    return variables


def _busiest(table: UnknownTable, blocked: list[Witness], assume: list[int]) -> list[int]:
    uses = Counter(variable for witness in blocked[-2000:] for variable in _open_variables(table, witness))
    cells = sorted({abs(literal) for agree in table.agree for row in agree for literal in row})
    free = [variable for variable in cells if variable != TRUE and variable not in map(abs, assume)]
    return sorted(free, key=lambda variable: -uses[variable])[:SPLITTING_VARIABLES]


def prove(problem: Problem, assume: list[int], blocked: list[Witness], trim: bool = True) -> dict[str, Any]:
    """The case as a certificate holds it. Cannot be interrupted: call it in a child process unless the case is easy."""
    table, owner = UnknownTable(problem.box, problem.cycles, lambda: None), {}
    clauses = list(table.clauses)
    for witness in blocked:
        clauses += table.blocking(witness)
        owner[str(len(clauses))] = witness
    proof = run_cadical(clauses + [[literal] for literal in assume], prove=True).proof
    if proof is None:
        raise Bug("a refuted case was satisfiable when its proof was wanted")
    if trim and len(proof) < TRIMMED_PROOF_STEPS:
        cited = {hint for line in proof for hint in line.partition(" 0 ")[2].split()}
        needed = [witness for number, witness in owner.items() if number in cited]
        if len(needed) < 0.8 * len(blocked):
            return prove(problem, assume, needed, trim=False)
    return {"assume": assume, "blocked": blocked, "proof": proof}
