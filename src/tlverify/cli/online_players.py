"""A user's own learner or adversary on the command line, as FILE.py:CLASS."""

from __future__ import annotations

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any

from ..runtime.errors import InputError, suggestion

PLAYER_METHODS = ("start", "predict", "update", "label")


def player_from(text: str) -> Any:
    """A built-in player's name as it is, or the object that FILE.py:CLASS names."""
    path, _, name = text.rpartition(":")
    if text.endswith(".py"):
        raise InputError(f"say which class of {text} plays, as in {text}:MyLearner")
    if not path.endswith(".py"):
        return text
    spec = spec_from_file_location(f"tlverify_player_{name}", path)
    if not os.path.isfile(path) or spec is None or spec.loader is None:
        raise InputError(f"cannot read {path}; check the path")
    sys.modules[spec.name] = module = module_from_spec(spec)
    sys.path.append(os.path.dirname(os.path.abspath(path)))  # so that it can import its neighbours
    _guarded(spec.loader.exec_module, path)(module)
    if not hasattr(module, name):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise InputError(f"{path} has no {name!r}; {suggestion(name, classes) if classes else 'define it'}")
    player = getattr(module, name)
    player = _guarded(player, path)() if isinstance(player, type) else player
    methods = {
        key: staticmethod(_guarded(getattr(player, key), path)) for key in PLAYER_METHODS if hasattr(player, key)
    }
    return type(name, (), {**methods, "__repr__": lambda _: text})()


def _guarded(call: Callable[..., Any], path: str) -> Callable[..., Any]:
    """A failure in the user's code is bad input, not a bug of ours; and what it prints must not spoil the result."""

    def guarded(*arguments: Any) -> Any:
        try:
            with redirect_stdout(sys.stderr):
                return call(*arguments)
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if os.path.abspath(frame.filename) == os.path.abspath(path)]
            place = f"{path}, line {lines[-1]}" if lines else path
            raise InputError(f"{place}: {type(error).__name__}: {error}") from None

    return guarded
