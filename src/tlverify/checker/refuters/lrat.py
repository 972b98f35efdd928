"""Replays LRAT refutations (their unit-propagation part, which is all that CaDiCaL writes), whole or in cases."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..core.base import Rejected, Runner, Tick, Unreadable, array, fields, integer, require
from ..core.definition import Definition
from ..core.formula import Formula
from ..core.table import Table

Clauses = Sequence[Sequence[int]]
ProofCase = tuple[list[int], list[Any]]  # literals to assume, and the lines of the proof


class ByLrat:
    """The evidence refutes the definition's own formula, which is built from the class and the claim alone."""

    further_keys: tuple[str, ...] = ()

    def __call__(self, measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        check_refutation(self.clauses(measure, table, bound, evidence, runner.tick), evidence["cases"], runner)

    def clauses(self, measure: Definition, table: Table, bound: int, evidence: Any, tick: Tick) -> list[list[int]]:
        fields(evidence, "the evidence", ["kind", "encoding", "cases", *self.further_keys])
        if measure.encoding_version is None:
            raise measure.unstated("version of an encoding")
        require_encoding(evidence, measure.encoding_version)
        size = measure.size_beyond(bound)
        require(size >= 0, "a bound of 0 needs no refutation")
        return self.formula(measure, table, size, evidence, tick).cnf()

    def formula(self, measure: Definition, table: Table, size: int, evidence: Any, tick: Tick) -> Formula:
        return measure.formula(table, size, tick, version=evidence["encoding"])


def require_encoding(evidence: dict[str, Any], newest: int) -> None:
    version = integer(evidence["encoding"], "encoding", 1)
    if version > newest:
        raise Unreadable(f"the refutation uses encoding version {version}; check it with a newer tlverify")


def check_refutation(clauses: Clauses, refutation: Any, runner: Runner) -> None:
    """Returns only if `refutation` shows that no assignment satisfies `clauses`."""
    cases = refutation_cases(refutation)
    require(runner.count(_refutes, clauses, cases) == len(cases), "a proof does not reach the empty clause")


def refutation_cases(refutation: Any) -> list[ProofCase]:
    """Reads a list of cases {"assume": literals, "proof": lines} and confirms that every assignment falls in one."""
    cases = []
    for case in array(refutation, "a refutation"):
        assumed = array(fields(case, "a case", ["assume", "proof"])["assume"], "assume")
        require(all(integer(literal, "a literal", -(10**9)) for literal in assumed), "0 is not a literal")
        cases.append((assumed, array(case["proof"], "a proof")))
    _require_decision_tree([assumed for assumed, _ in cases])
    return cases


def _require_decision_tree(assumptions: list[list[int]]) -> None:
    """Each node of the tree either is one of the cases, or splits on one variable."""
    pending = [(assumptions, 0)]
    while pending:
        group, depth = pending.pop()
        require(group, "the cases of the refutation do not cover every assignment")
        if all(len(assumed) > depth for assumed in group):
            literal = group[0][depth]
            for side in (literal, -literal):
                pending.append(([assumed for assumed in group if assumed[depth] == side], depth + 1))


def _refutes(clauses: Clauses, case: ProofCase, tick: Tick) -> bool:
    return replay([*clauses, *([literal] for literal in case[0])], case[1], tick)


def replay(clauses: Clauses, lines: Iterable[Any], tick: Tick) -> bool:
    """Whether the lines "ID LITERALS 0 HINTS 0" derive the empty clause. The given clauses are 1, 2, and so on."""
    known = dict(enumerate(clauses, 1))
    for number, line in enumerate(lines, 1):
        tick()
        try:
            name, *numbers = map(int, str.split(line))
            end = numbers.index(0)
            lemma, hints = numbers[:end], [known[hint] for hint in numbers[end + 1 : -1]]
        except (TypeError, ValueError, KeyError):
            raise Rejected(f"proof line {number} is malformed or cites a clause that does not exist") from None
        if name in known or numbers[-1] != 0 or not _conflicts(set(lemma), hints):
            raise Rejected(f"proof line {number} does not follow from its hints")
        if not lemma:
            return True
        known[name] = lemma
    return False


def _conflicts(false: set[int], hints: Clauses) -> bool:
    """With these literals false, each hint forces its one remaining literal, until a hint has none."""
    for clause in hints:
        forced = 0
        for literal in clause:
            if literal not in false:
                if forced and forced != literal:
                    return False
                forced = literal
        if not forced:
            return True
        false.add(-forced)
    return False


by_lrat = ByLrat()
