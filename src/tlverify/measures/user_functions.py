"""A measure that a user's Python function computes. No checker knows of it, so nothing about it is ever certified."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any

from ..checker.core.definition import Definition, Domain, Value
from ..model.concept_class import ConceptClass
from ..runtime.errors import InputError, brief
from ..runtime.user_code import UserFunction
from .method import Method
from .user_definitions import Defined

Compute = Callable[[ConceptClass], Any]


class ComputedMeasure(Definition):
    name = "a computed measure"
    is_built_in = False

    def __init__(self, name: str, function: UserFunction, partial: bool) -> None:
        super().__init__()
        self.name, self.function = name, function
        self.domain = Domain.ANY if partial else Domain.TOTAL

    def value(self, concept_class: ConceptClass) -> Value:
        value = self.function.guarding(lambda: self.function(concept_class))
        if isinstance(value, Integral):
            return int(value)
        if isinstance(value, Rational):
            return Fraction(int(value.numerator), int(value.denominator))
        cure = "; write Fraction(a, b) for a / b, as a float is not exact" * isinstance(value, float)
        raise InputError(
            f"{self.function.place}: {self.name} must return an int or a Fraction, not {brief(value)}{cure}"
        )


class ComputedMethod(Method):
    definition = ComputedMeasure
    has_formula = False
    title = "Computed by your function"
    meaning = "The checker cannot run it, so its value is not certified."


def computed_among(measures: Iterable[Definition]) -> list[ComputedMeasure]:
    return [measure for measure in measures if isinstance(measure, ComputedMeasure)]


class DefinedByFunction(Defined):
    def __init__(self, name: str, compute: Compute, partial: bool) -> None:
        super().__init__(name, compute)
        self._function = UserFunction(compute)
        self._measure = ComputedMeasure(name, self._function, partial)

    def __call__(self, concept_class: ConceptClass) -> Any:
        """The function stays usable, also from within another."""
        return self._function(concept_class)

    def describe(self, size: int = 1) -> str:
        return f"{self.name} is what the function at {self._function.place} returns. It is never certified."

    def _identity(self) -> str:
        """Its values are never recorded, so a checkpoint does not depend on them."""
        return "computed"
