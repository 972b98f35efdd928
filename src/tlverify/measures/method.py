"""What a measure's method may offer. A part that it leaves out is done in a plain way, or refused."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ..checker.absence.templates import SplitTemplate
from ..checker.core.base import never_stop
from ..checker.core.definition import Definition
from ..checker.core.formula import Formula, Name
from ..checker.measures.dimension import Dimension
from ..model.phrases import describe_proof
from ..runtime.budget import Budget, Tick
from ..runtime.errors import InputError, as_input_error
from ..runtime.files import to_json
from ..search.questions import Found, Refuted
from ..search.workspace import Workspace
from ..solvers.assignment import Assignment
from ..tables import Table

if TYPE_CHECKING:
    from ..figures.figure import Figure
    from ..search.random_witnesses import WitnessSampler


Witness = dict[str, Any]  # in the user's names, as certificates, results and pictures all hold it


class Solver(NamedTuple):
    """A solver as a method sees it: a formula goes in, and a model or a refutation comes out."""

    name: str  # "sat" or "cpsat"
    certify: bool

    def answer(
        self, formula: Formula, budget: Budget, keys: Mapping[str, Any], first_choice: Sequence[int] = ()
    ) -> Assignment | Refuted:
        """`keys` are what the checker needs, besides the claim, to build the same formula."""
        if self.name == "cpsat":
            from ..solvers import cpsat

            model = cpsat.solve(formula, budget)
            return Refuted(None) if model is None else Assignment(formula, model)
        from ..solvers import sat

        model, cases = sat.solve(formula.cnf(), budget, self.certify, sat.one_hot_cubes(first_choice))
        if model is not None:
            return Assignment(formula, model)
        return Refuted({"kind": "lrat", "encoding": formula.version, **keys, "cases": cases} if cases else None)


class Method:
    definition: ClassVar[type[Definition]]

    restricts: ClassVar[str | None] = None
    """The measure of which this is a form limited by a parameter."""

    title: ClassVar[str] = ""
    meaning: ClassVar[str] = ""
    """For the report: the long name, and the definition as a sentence."""

    evidence_names: ClassVar[Mapping[str, str]] = {}
    """What to call some kinds of evidence."""

    evidence_meanings: ClassVar[Mapping[str, str]] = {}
    """For the report: what the checker does with some kinds of evidence."""

    has_formula: ClassVar[bool] = True
    """Whether a solver can be asked about it."""

    always_plain: ClassVar[bool] = False
    """Whether its formula keeps every point and breaks no symmetry, even without `plain`."""

    turn: ClassVar[int] = 100
    """Measures are worked on in this order. Larger ones go first, as their upper bounds then cap the smaller ones."""

    def __init__(self, measure: Definition) -> None:
        self.measure = measure

    def lacking(self, part: str) -> InputError:
        return InputError(f"the method for {self.measure.name} has no {part}")

    @classmethod
    def offers(cls, part: str) -> bool:
        """Whether the subclass overrides the function of this name."""
        return getattr(cls, part) is not getattr(Method, part)

    def require_defined(self, table: Table) -> None:
        with as_input_error():
            self.measure.require_defined(table)

    def require_formula(self) -> None:
        if not self.has_formula:
            raise InputError(
                f"{self.measure.name} has no formula for a solver; compute it with the engine auto or search"
            )

    def written_arguments(self, table: Table) -> dict[str, Any]:
        """The measure's arguments as a certificate holds them."""
        return dict(self.measure.arguments)

    def claim_keys(self, table: Table, relation: str, bound: int) -> dict[str, Any]:
        """What a certificate's claim holds besides the name, the relation, the bound and the evidence."""
        return self.written_arguments(table)

    # Finding a witness

    def first_refutation(self, workspace: Workspace, budget: Budget) -> tuple[int, Refuted] | None:
        """For a measure that counting does not bound: a size that has no witness, before any engine is asked."""
        return None

    def answer(
        self, workspace: Workspace, engine: str, size: int, ask: Callable[[int], Found | Refuted], budget: Budget
    ) -> Found | Refuted:
        """Is there a witness of this size or a better one? `ask` puts one size to the engine."""
        return ask(size)

    def horizon(self, workspace: Workspace, upper: int) -> int | None:
        """The last size that this upper bound speaks of; None if it speaks of all."""
        return None

    def require_one_size_decides(self, table: Table, size: int) -> None:
        """Raises InputError if there may be a better witness where there is none of this size."""

    def trivial_witness(self, table: Table) -> Found:
        """A witness that every class has."""
        if not isinstance(self.measure, Dimension):
            raise self.lacking("witness to start from")
        return Found(0, [], [0])

    def search(self, workspace: Workspace, size: int, budget: Budget) -> Found | Refuted:
        """Finds a witness of this size or refutes it. If the method has no search, a SAT solver answers."""
        raise self.lacking("search; use the engine auto, sat or cpsat")

    def improvements(
        self, workspace: Workspace, start: Found, engine: str, seed: int, budget: Budget
    ) -> Iterator[tuple[int, Found | Refuted]]:
        """In place of `search`, for branch and bound, which chooses the sizes itself.

        It yields a size with each witness or refutation that it reaches. `start` is the best witness so far.
        """
        raise self.lacking("branch and bound")

    def cheaper(self, table: Table) -> Definition | None:
        """A measure to ask about first, as its answer may settle this one's by a relation."""
        return None

    def lift(self, table: Table, source: Method, found: Found) -> Found | None:
        """Rearranges another measure's witness into the one that the relations promise for this one, if it can."""
        return None

    # Solvers

    def solve(self, workspace: Workspace, size: int, solver: Solver, budget: Budget) -> Found | Refuted:
        """Gives the solver `formula` whole. A method may instead put the question in steps."""
        table = workspace.table
        formula = self.formula(table, size, budget.tick)
        outcome = solver.answer(formula, budget, self.refutation_keys(size, budget.tick), self.first_choice(formula))
        return outcome if isinstance(outcome, Refuted) else self.decode(table, size, outcome)

    def is_from_solver(self, evidence: dict[str, Any] | None) -> bool:
        """A search may have given a SAT solver turns."""
        return evidence is not None and evidence["kind"] == "lrat"

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False) -> Formula:
        """What the engines solve and `encode` writes: the newest encoding. Only version 1 has a plain form."""
        return self.measure.formula(table, size, tick, plain, 1 if plain else self.measure.encoding_version or 1)

    def refutation_keys(self, size: int, tick: Tick) -> dict[str, Any]:
        """What the checker needs, besides the claim, to build the same formula."""
        return {}

    def program(self, table: Table) -> tuple[Formula, list[int]]:
        """A formula whose models are all the witnesses, and the variables whose sum is a witness's size."""
        raise self.lacking(
            f'program with an objective; give a bound, as in "{self.measure.name}{self.measure.witness_side}2"'
        )

    def decode(self, table: Table, size: int, model: Assignment) -> Found:
        """Raises LookupError if the model leaves a choice unmade."""
        raise self.lacking("way to read a solver's model")

    def first_choice(self, formula: Formula) -> list[int]:
        """The variables on which cube-and-conquer splits a hard formula."""
        return []

    def variable_meaning(self, table: Table, name: Name) -> str:
        return " ".join(map(str, name))

    # Showing a result

    def write_witness(self, table: Table, found: Found) -> Witness:
        raise self.lacking("way to write a witness")

    def witness_lines(self, table: Table, witness: Witness) -> Iterable[str]:
        """The witness as lines for the terminal."""
        return [f"{key}: {to_json(value)}" for key, value in witness.items() if key != "kind"]

    def describe(self, evidence: dict[str, Any]) -> str:
        """Names the evidence in a few words."""
        return self.evidence_names.get(evidence["kind"]) or describe_proof(evidence)

    def explain_counting(self, table: Table, bound: int) -> str:
        """For the report: why counting gives this bound."""
        return "The definition gives this bound from the size of the table."

    def figure(self, table: Table, witness: Witness, size: int, fold: bool) -> Figure:
        raise self.lacking("figure; `decide --json` prints the witness")

    def drawn_as(self, table: Table, claim: dict[str, Any]) -> dict[str, Any]:
        """The claim whose evidence is checked and drawn for this one."""
        return claim

    def bound_shown(self, table: Table, evidence: Witness) -> tuple[str, int]:
        """The relation and the bound that the figure of this evidence shows."""
        return self.measure.witness_side, self.measure.witnessed(table, evidence, never_stop)

    # Finding classes

    def random_witness(self, sampler: WitnessSampler, size: int) -> dict[str, Any] | None:
        """A random witness for CEGAR to block, in the terms of its template. None if the table has none."""
        raise self.lacking("way to draw witnesses from a small table, which `find` needs")

    def plain_templates(self) -> Sequence[SplitTemplate]:
        """Shapes that are sure to be a witness, from which `find` can guess a class. The simplest is first."""
        return ()
