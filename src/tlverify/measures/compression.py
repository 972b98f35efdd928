"""The smallest size of a compression scheme, with labels or without. `entries` holds pairs [kept, codes]."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, takewhile
from typing import TYPE_CHECKING, Any, ClassVar

from ..checker.core.definition import Definition
from ..checker.core.formula import Formula, Name
from ..checker.encodings.compression import SchemeFormula
from ..checker.measures.compress import CompressionSize, UnlabeledCompressionSize
from ..checker.witnesses.schemes import HIDDEN, Sample
from ..model.phrases import aligned, counted, label_text
from ..runtime.budget import Budget, Tick, ticking
from ..runtime.errors import Bug, InputError, TooLarge
from ..runtime.files import to_json
from ..search.questions import Found, Refuted
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table
from .method import Method, Solver, Witness
from .text import MAX_WITNESS_LINES

if TYPE_CHECKING:
    from ..search.schemes import Entries, SchemeAttempt

MAX_SAMPLE_POINTS = 22


class CompressMethod(Method):
    definition: ClassVar[type[Definition]] = CompressionSize
    measure: CompressionSize
    title = "Sample compression size"
    meaning = (
        "The least k such that one map from sets of k labelled points or fewer to labellings rebuilds every sample "
        "from some of its own examples."
    )
    evidence_names = {"crowded-points": "more patterns than sets to keep"}
    evidence_meanings = {
        "crowded-points": "No two patterns on some points can keep the same. The checker counts the patterns, and "
        "there are too few smaller sets to keep."
    }
    always_plain = True
    turn = 140
    most_patterns_read = 100_000  # in search of crowded points, which are rarer where the labels are kept

    def trivial_witness(self, table: Table) -> Found:
        """The scheme that keeps the halving learner's mistakes."""
        return Found(self.measure.counting_bounds(table)[1], [], [])

    def solve(self, workspace: Workspace, size: int, solver: Solver, budget: Budget) -> Found | Refuted:
        from ..search.schemes import SchemeAttempt

        table, key = workspace.table, (self.measure, size, solver.name)
        if key not in workspace.notes:  # the attempt is kept here, so it can go on after its share of the time
            if points := self._crowded_points(table, size, budget.tick):  # a solver is slow to find a pigeonhole
                return Refuted({"kind": "crowded-points", "points": [table.points[x] for x in points]})
            workspace.notes[key] = SchemeAttempt(table, size, self.measure.labelled, solver.name, budget)
        attempt: SchemeAttempt = workspace.notes[key]
        try:
            entries = attempt.scheme(budget)
        except (TooLarge, MemoryError):  # its formula may be half written
            del workspace.notes[key]
            raise
        outcome = _refutation(table, attempt, solver, budget) if entries is None else scheme_found(entries)
        del workspace.notes[key]
        return outcome

    def _crowded_points(self, table: Table, size: int, tick: Tick) -> Sequence[int] | None:
        """Tries small sets of points for one with more patterns than there are ways to keep at most `size`."""

        def crowded(points: Sequence[int], patterns: int) -> bool:
            return self.measure.fewest_kept(table, points, patterns) > size

        points = sorted(table.essential, key=lambda x: len(table.columns[x].labels))
        # The first n points have the fewest ways to be kept, and every further point adds to them.
        possible = takewhile(lambda n: crowded(points[:n], table.size), range(size + 1, len(points) + 1))
        lengths = (n for n in possible if crowded(points[:n], table.most_labels**n))
        subsets = chain.from_iterable(combinations(points, n) for n in lengths)
        for chosen in ticking(islice(subsets, self.most_patterns_read // table.size), tick):
            if crowded(chosen, len(set(zip(*(table.columns[x].codes for x in chosen))))):
                return chosen
        return None

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False) -> Formula:
        if len(table.columns) > MAX_SAMPLE_POINTS:
            raise InputError(
                f"this encoding lists every sample, so it is for at most {MAX_SAMPLE_POINTS} points; use fewer"
            )
        return SchemeFormula(size, tick, self.measure.labelled).require(_all_samples(table))

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        entries: Entries = {}
        for sample in _all_samples(table):
            kept = sample if self.measure.labelled and len(sample) <= size else model.chosen("keeps", sample)[0]
            codes = entries.setdefault(kept, [0] * len(table.columns))
            for x, code in sample:
                codes[x] = code
        return scheme_found(entries)

    def variable_meaning(self, table: Table, name: Name) -> str:
        parts: Any = name
        samples = parts[1:] if name[0] == "keeps" else (parts[1], (parts[2:],))
        return " ".join([parts[0], *(to_json(examples_of(table, sample), compact=True) for sample in samples)])

    def write_witness(self, table: Table, found: Found) -> Witness:
        if found.entries is None:
            return {"kind": "counting"}
        rows = [
            {"kept": examples_of(table, kept), "labels": [c.labels[code] for c, code in zip(table.columns, codes)]}
            for kept, codes in found.entries
        ]
        return {"kind": self.measure.witness_kinds[0], "table": rows}

    def witness_lines(self, table: Table, witness: Witness) -> Iterable[str]:
        if witness["kind"] == "counting":
            return [self.explain_counting(table, self.measure.counting_bounds(table)[1])]
        rows = [["kept", *table.points]]
        for entry in witness["table"][:MAX_WITNESS_LINES]:
            kept = (f"{each[0]} = {label_text(each[1])}" if self.measure.labelled else each for each in entry["kept"])
            rows.append([", ".join(kept) or "nothing", *map(label_text, entry["labels"])])
        more = len(witness["table"]) - MAX_WITNESS_LINES
        return [*aligned(rows).split("\n"), *[f"and {counted(more, 'more entry', 'more entries')}"] * (more > 0)]

    def describe(self, evidence: dict[str, Any]) -> str:
        if "table" in evidence:
            return f"reconstruction table, {counted(len(evidence['table']), 'entry', 'entries')}"
        return super().describe(evidence)

    def explain_counting(self, table: Table, bound: int) -> str:
        least, most = self.measure.counting_bounds(table)
        return (
            f"No two concepts can keep the same, which takes at least {counted(least, 'point')}, and keeping the "
            f"mistakes of the halving learner takes at most {most}."
        )


class UnlabeledMethod(CompressMethod):
    definition = UnlabeledCompressionSize
    title = "Unlabeled compression size"
    meaning = (
        "The least k such that one map from sets of k points or fewer, without their labels, to labellings rebuilds "
        "every sample from some of its own points."
    )
    turn = 150
    most_patterns_read = 1_000_000


def _refutation(table: Table, attempt: SchemeAttempt, solver: Solver, budget: Budget) -> Refuted:
    if solver.name != "sat" or not solver.certify:
        return Refuted(None)
    samples = [examples_of(table, sample) for sample in attempt.samples]
    outcome = solver.answer(attempt.encoder.formula, budget, {"samples": samples})
    if not isinstance(outcome, Refuted):
        raise Bug("the solver found a model of a formula that it had refuted")
    return outcome


def scheme_found(entries: Entries) -> Found:
    order = sorted(entries, key=lambda kept: (len(kept), kept))
    return Found(len(order[-1]), [], [], [[kept, entries[kept]] for kept in order])


def examples_of(table: Table, sample: Sample) -> list[Any]:
    """Pairs [point, label], or bare points where the labels are hidden."""
    return [
        table.points[x] if code == HIDDEN else [table.points[x], table.columns[x].labels[code]] for x, code in sample
    ]


def _all_samples(table: Table) -> Iterator[Sample]:
    return (tuple(zip(points, pattern)) for points, patterns in all_patterns(table) for pattern in patterns)


def all_patterns(table: Table) -> Iterator[tuple[tuple[int, ...], Iterable[tuple[int, ...]]]]:
    """Every set of points, the smallest first, with the patterns of codes that occur on it."""
    yield (), [()]
    for length in range(1, len(table.columns) + 1):
        for points in combinations(range(len(table.columns)), length):
            yield points, dict.fromkeys(zip(*(table.columns[x].codes for x in points)))
