"""A user's own dimensions: `define`, and the ways to hand them to a call."""

from __future__ import annotations

import inspect
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeAlias

from ..checker.core.definition import Definition
from ..checker.core.shape import Shape
from ..checker.measures import require_free_name, squeezed
from ..checker.measures.defined import DefinedDimension
from ..checker.shapes.sketch import Sketch
from ..checker.shapes.written import shape_in_words, write_shape
from ..runtime.errors import InputError, TooLarge, as_input_error, brief
from ..runtime.files import PathLike
from ..runtime.journal import fingerprint
from ..runtime.user_code import guarded, run_file
from ..search.questions import shape_digest
from .pen import Witness

Describe = Callable[[Witness, int], object]

SHAPES_KEPT = 160
SIZES_IN_A_FINGERPRINT = 4


class Defined:
    """A dimension that `define` made. It stands wherever a dimension's name does."""

    def __init__(self, name: str, describe: Describe) -> None:
        self.name, self.__doc__ = name, describe.__doc__
        self._drawer = _Drawer(describe)
        self._measure = DefinedDimension(name, self._drawer)

    def __repr__(self) -> str:
        return f"<Defined {self.name}>"

    def __str__(self) -> str:
        return self.name

    def describe(self, size: int) -> str:
        """The shape of this size in words, as `check` prints it."""
        if type(size) is not int or size < 1:
            raise InputError(f"the size must be a whole number from 1, not {brief(size)}")
        with as_input_error():
            return "\n".join(shape_in_words(self.name, self._drawer(size)))


def define(name: str) -> Callable[[Describe], Defined]:
    """Makes a dimension of a function `(w, d)` that describes a witness of size d, for any d from 1.

    `w.point()` is some point, and `w.label(x)` some label of it, or with `value=` that very label. `w.differ(a, b)`
    makes labels of one point different. `w.concept(gives=..., avoids=...)` says that some concept fits.
    """
    if callable(name):
        raise InputError('define needs the name of the dimension; write it like @tv.define("MYSTAR")')
    with as_input_error():
        require_free_name(name)

    def made_from(describe: Describe) -> Defined:
        if not callable(describe):
            raise InputError(f"define makes a dimension of a function (w, d), not of {brief(describe)}")
        return Defined(name, describe)

    return made_from


class _Drawer:
    """From a size to its shape, by the user's function."""

    def __init__(self, describe: Describe) -> None:
        self.describe = describe
        code = getattr(inspect.unwrap(getattr(describe, "func", describe)), "__code__", None)
        self._path: str = getattr(code, "co_filename", "the definition")
        self._line: int = getattr(code, "co_firstlineno", 1)
        self._shape = lru_cache(SHAPES_KEPT)(self._drawn)
        self.sizes_drawn: set[int] = set()
        self._digests: dict[int, str] = {}

    def __call__(self, size: int) -> Shape:
        shape = self._shape(size)
        self.sizes_drawn.add(size)
        if isinstance(shape, str):
            raise TooLarge(shape)
        return shape

    def _drawn(self, size: int) -> Shape | str:
        """The reason instead, if it is too large."""
        sketch = Sketch()

        def draw() -> Shape | str:
            try:
                if size:
                    self.describe(Witness(sketch), size)
                return sketch.finished(size)
            except TooLarge as error:
                return f"at size {size}, {error}"

        try:
            shape = guarded(draw, self._path, self._line)()
        except InputError as error:
            raise InputError(f"{error} (with d = {size})") from None
        if size and isinstance(shape, Shape) and not shape.conditions:
            raise InputError(
                f"{self._path}, line {self._line}: with d = {size} it describes no concept; call w.concept"
            )
        return shape

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker may never have seen the user's file, so the function goes to it whole."""
        import cloudpickle

        with suppress(KeyError, AttributeError, ValueError):
            cloudpickle.register_pickle_by_value(sys.modules[self.describe.__module__])
        try:
            return _drawer_from, (cloudpickle.dumps(self.describe),)
        except Exception as error:
            raise InputError(f"{self._path}: the definition cannot go to a worker ({error}); use one job") from None

    def digest(self, sizes: list[int]) -> str:
        """It changes if one of these shapes does."""
        for size in set(sizes) - self._digests.keys():
            shape = self._shape(size)
            self._digests[size] = shape if isinstance(shape, str) else shape_digest(shape)
        return fingerprint([self._digests[size] for size in sizes])

    def identity(self) -> str:
        """It changes if the function's text or its first shapes do. Each recorded answer names its own shapes too."""
        source, shapes = "", []
        with suppress(OSError, TypeError):
            source = inspect.getsource(self.describe)
        with suppress(TooLarge):
            for size in range(1, SIZES_IN_A_FINGERPRINT + 1):
                shapes.append(write_shape(self(size)))
        return fingerprint([source, shapes])


def _drawer_from(pickled: bytes) -> _Drawer:
    return _Drawer(pickle.loads(pickled))


Definitions: TypeAlias = Defined | PathLike | Iterable[Defined | PathLike]  # a path is of a Python file with some


class Glossary(tuple[Defined, ...]):
    """The user's dimensions that one call knows."""

    @staticmethod
    def of(define: Definitions, names: Iterable[Any] = ()) -> Glossary:
        """Those in `define`, and those among the `names` of the dimensions that are asked for."""
        entries = [define] if isinstance(define, str) or not isinstance(define, Iterable) else define
        found = [each for entry in entries for each in _defined_in(entry)]
        by_name: dict[str, Defined] = {}
        for each in (*found, *(name for name in names if isinstance(name, Defined))):
            if by_name.setdefault(squeezed(each.name), each) is not each:
                raise InputError(f"two dimensions are defined as {each.name}; rename one")
        return Glossary(by_name.values())

    @property
    def names(self) -> list[str]:
        return [each.name for each in self]

    @property
    def measures(self) -> tuple[Definition, ...]:
        return tuple(each._measure for each in self)

    def identities(self) -> list[list[str]]:
        """What a checkpoint's question must add. With no definitions that is nothing."""
        return [[each.name, each._drawer.identity()] for each in self]

    def shapes_drawn(self) -> list[Any]:
        """As JSON: the shapes on which the work so far may depend."""
        drawn = [sorted(each._drawer.sizes_drawn) for each in self]
        return [[sizes, each._drawer.digest(sizes)] for each, sizes in zip(self, drawn)]

    def still_draws(self, drawn: list[Any]) -> bool:
        """Whether the definitions make the same shapes as when `shapes_drawn` gave this."""
        same = (each._drawer.digest(sizes) == digest for each, (sizes, digest) in zip(self, drawn))
        return len(drawn) == len(self) and all(same)


NO_DEFINITIONS = Glossary()


def _defined_in(entry: Any) -> list[Defined]:
    if isinstance(entry, Defined):
        return [entry]
    if not isinstance(entry, str | os.PathLike):
        raise InputError(f"define= takes what @tv.define made, or the path of a Python file, not {brief(entry)}")
    found = [value for value in vars(run_file(os.fspath(entry))).values() if isinstance(value, Defined)]
    if not found:
        raise InputError(f'{entry} defines no dimension; put @tv.define("NAME") before a function (w, d)')
    return found
