"""Runs a user's own Python. A failure in it is bad input, reported at the user's line, and not a bug of ours."""

from __future__ import annotations

import inspect
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from types import ModuleType
from typing import Any, ParamSpec, TypeVar

from .errors import InputError, suggestion

P = ParamSpec("P")
T = TypeVar("T")


def guarded(call: Callable[P, T], path: str, first_line: int | None = None) -> Callable[P, T]:
    """For code in this file. What it prints goes to standard error, so that it cannot spoil a result."""

    def guarded_call(*arguments: P.args, **options: P.kwargs) -> T:
        try:
            with redirect_stdout(sys.stderr):
                return call(*arguments, **options)
        except (Exception, SystemExit) as error:
            import traceback

            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if os.path.abspath(frame.filename) == os.path.abspath(path)]
            line = lines[-1] if lines else first_line
            place = path if line is None else f"{path}, line {line}"
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            raise InputError(f"{place}: {kind}{error}") from None

    return guarded_call


class UserFunction:
    """A function of the user's, with its place in their file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        code = getattr(inspect.unwrap(getattr(function, "func", function)), "__code__", None)
        self._path: str = getattr(code, "co_filename", "the definition")
        self._line: int = getattr(code, "co_firstlineno", 1)
        self.place = f"{self._path}, line {self._line}"

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)

    def guarding(self, work: Callable[[], T]) -> T:
        """Runs work that calls the function."""
        return guarded(work, self._path, self._line)()

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker may never have seen the user's file, so the function goes to it whole."""
        import cloudpickle

        with suppress(KeyError, AttributeError, ValueError):
            cloudpickle.register_pickle_by_value(sys.modules[self.function.__module__])
        try:
            return _function_from, (cloudpickle.dumps(self.function),)
        except Exception as error:
            raise InputError(f"{self._path}: the definition cannot go to a worker ({error}); use one job") from None


def _function_from(pickled: bytes) -> UserFunction:
    return UserFunction(pickle.loads(pickled))


def run_file(path: str) -> ModuleType:
    """The module that a Python file makes. It may import its neighbours."""
    try:
        with open(path, "rb") as stream:
            source = stream.read()
    except (OSError, ValueError):
        raise InputError(f"cannot read {path}; check the path") from None
    module = ModuleType(f"tlverify_user_{len(sys.modules)}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # dataclasses look for it there
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    guarded(lambda: exec(compile(source, path, "exec", dont_inherit=True), vars(module)), path)()
    return module


def member_of(module: ModuleType, name: str, is_wanted: Callable[[Any], bool]) -> Any:
    """What FILE.py:NAME stands for. `is_wanted` picks what to suggest in place of a misspelt name."""
    if not hasattr(module, name):
        others = [key for key, value in vars(module).items() if is_wanted(value)]
        raise InputError(f"{module.__file__} has no {name!r}; {suggestion(name, others) if others else 'define it'}")
    return getattr(module, name)
