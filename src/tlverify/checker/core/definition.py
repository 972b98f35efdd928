"""What it is to define a measure. Nothing here is a default: whatever a definition does not state is refused."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeAlias

from .base import Rejected, Runner, Tick, brief, fields, integer, kind_of, require, value_text
from .table import IN_WORDS, Table
from .table import Domain as Domain

if TYPE_CHECKING:
    from .formula import Formula
    from .rules import Rules
    from .shape import Shape

UNBOUNDED = 10**9  # the upper bound where counting gives none

Value: TypeAlias = Any  # of a measure: an int, or a Fraction if the measure takes fractions

ArgumentReader = Callable[[Table, Any], Hashable]
# Returns only if the evidence shows that no witness goes beyond the bound.
Refuter = Callable[["Definition", Table, int, Any, Runner], None]


class Unstated(Rejected):
    """A definition was asked for a part that it does not state."""


class Reduction(Enum):
    """Something about a table on which a measure may be proved not to depend."""

    TWINS = "constant points, and all but the first of the points that split the concepts alike"
    LABEL_NAMES = "which label of a point is which"
    POINT_NAMES = "which point is which"
    POINT_ORDER = "the order of the points, if each keeps its name"  # POINT_NAMES includes this
    CONCEPT_NAMES = "which concept is which"
    WEIGHTS = "the weights of the points"


class Extent(NamedTuple):
    """The most concepts, points, and labels a point that some classes have. Each may be infinite."""

    concepts: float
    points: float
    labels: float


class Definition:
    """One measure of a class, together with its arguments if it has parameters.

    A bound on one side is proved by a witness, and a bound on the other side by a refuter.
    """

    name: str
    """What a certificate calls it. A class that stands for many, such as "N@k", gives each instance its own."""

    is_built_in: ClassVar[bool] = True
    """False for a dimension or a game that a certificate defines, of which no relation speaks."""

    parameters: ClassVar[Mapping[str, ArgumentReader]] = {}
    """The further keys of a certificate's claim about it, each with the reader of its value."""

    domain: Domain | None = None

    ignores: frozenset[Reduction] = frozenset()
    """This is what licenses dropping twins, or using a symmetry."""

    witness_proves: ClassVar[Literal[">=", "<="] | None] = None
    """A tree proves a lower bound, and a cover an upper one."""

    witness_kinds: ClassVar[tuple[str, ...]] = ()

    refuters: ClassVar[Mapping[str, Refuter]] = {}
    """By the kind of evidence that each reads. Evidence of any other kind is rejected."""

    takes_lower_relations: ClassVar[bool] = False
    """Whether a lower bound may cite a smaller measure's, in place of a witness that would be far larger."""

    takes_fractions: ClassVar[bool] = False
    """If so, its bounds are fractions, and nothing may assume that it steps from one whole number to the next."""

    rules: Rules | None = None
    """If it is the value of a game."""

    ways: int = 2
    """How many labels a witness sets against each other at a point: k + 1 for lists of size k."""

    encoding_version: ClassVar[int | None] = None
    """The newest; `encode` writes every version up to it. Saved refutations cite its clauses by position."""

    grows_with_concepts: ClassVar[bool] = False
    """True asserts that removing concepts never raises it."""

    def counting_bounds(self, table: Table) -> tuple[Value, Value]:
        """A lower and an upper bound that need no search."""
        raise self.unstated("counting bound")

    def size_of_witness(self, table: Table, witness: Any, tick: Tick) -> int:
        """Reads a witness of one of the stated kinds, and returns the bound that it proves."""
        raise self.unstated("way to read a witness")

    def encode(self, formula: Formula, table: Table, size: int) -> None:
        """Adds constraints that can be met exactly when there is a witness of this size or a better one.

        Only one size is ever refuted, so a formula for exactly this size will do only if witnesses can be cut down.
        """
        raise self.unstated("encoding")

    def shape(self, size: int) -> Shape:
        """The witness of this size, if it is a shape."""
        raise self.unstated("shape")

    def qualifier(self, table: Table) -> str:
        """What follows a bound in words, so that nobody reads it without its arguments."""
        return "".join(f" with {key} = {value}" for key, value in self.arguments.items())

    # The rest is the same for every measure.

    def __init__(self, **arguments: Any) -> None:
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and (other.name, other.arguments) == (self.name, self.arguments)

    def __hash__(self) -> int:
        return hash((self.name, frozenset(self.arguments.items())) if self.arguments else self.name)

    def __repr__(self) -> str:
        return f"<{self.name} {self.arguments}>" if self.arguments else f"<{self.name}>"

    def read_bound(self, written: Any) -> Value:
        return integer(written, "the bound")

    def unstated(self, part: str) -> Unstated:
        return Unstated(f"the definition of {self.name} states no {part}")

    def require_defined(self, table: Table) -> None:
        self.require_defined_on(table.domain)

    def require_defined_on(self, classes: Domain) -> None:
        if self.domain is None:
            raise self.unstated("classes on which it is defined")
        if self.domain not in classes:
            lacking = next(demand for demand in IN_WORDS if demand in self.domain and demand not in classes)
            raise Rejected(f"{self.name} is defined only where {IN_WORDS[lacking]}")

    def require_ignored(self, *reductions: Reduction, use: str) -> None:
        for reduction in reductions:
            if reduction not in self.ignores:
                raise Unstated(f"{use} cannot bound {self.name}, which may depend on {reduction.value}")

    def points(self, table: Table) -> Sequence[int]:
        """If there is a witness, there is one on these points."""
        return table.essential if Reduction.TWINS in self.ignores else range(len(table.columns))

    @property
    def witness_side(self) -> str:
        if self.witness_proves is None:
            raise self.unstated("side on which a witness bounds it")
        return self.witness_proves

    @property
    def refuted_side(self) -> str:
        return "<=" if self.witness_side == ">=" else ">="

    def size_beyond(self, bound: int) -> int:
        """The size of the witness that a refutation must rule out to prove this bound."""
        return bound + 1 if self.witness_side == ">=" else bound - 1

    def witnessed(self, table: Table, witness: Any, tick: Tick) -> int:
        """The bound that the witness proves."""
        if not self.witness_kinds:
            raise self.unstated("kind of witness")
        kind = kind_of(witness)
        if kind not in self.witness_kinds:
            raise Rejected(f"a witness for {self.name} has the kind {self.witness_kinds[0]!r}, not {brief(kind)}")
        return self.size_of_witness(table, witness, tick)

    def refute(self, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
        """Returns only if the evidence proves the bound on the side that has no witness."""
        kind = kind_of(evidence)
        if kind not in self.refuters:
            claim = f"{self.name} {self.refuted_side} {value_text(bound)}"
            claim += " for a class with undefined cells" * table.partial
            raise Unstated(f"evidence of kind {brief(kind)} cannot show {claim}")
        self.refuters[kind](self, table, bound, evidence, runner)

    def formula(self, table: Table, size: int, tick: Tick, plain: bool = False, version: int = 1) -> Formula:
        """Satisfiable exactly when there is a witness of this size or a better one."""
        from .formula import Formula

        if self.encoding_version is None:
            raise self.unstated("version of an encoding")
        newest = 1 if plain else self.encoding_version
        require(version <= newest, f"{self.name} has no {'plain ' * plain}encoding of version {version}")
        formula = Formula(tick, plain, version)
        self.encode(formula, table, size)
        return formula


def implies(relation: str, proved: Value, claimed: Value) -> bool:
    """Whether "measure RELATION proved" gives "measure RELATION claimed"."""
    return bool(proved >= claimed if relation == ">=" else proved <= claimed)


def by_counting(measure: Definition, table: Table, bound: int, evidence: Any, runner: Runner) -> None:
    """The refuter for the bound that a definition gives with no search."""
    fields(evidence, "the evidence", ["kind"])
    low, high = measure.counting_bounds(table)
    counted = high if measure.refuted_side == "<=" else low
    require(implies(measure.refuted_side, counted, bound), f"counting gives only the bound {value_text(counted)}")
