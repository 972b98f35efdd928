"""A user's own learner or adversary on the command line, as FILE.py:CLASS."""

from __future__ import annotations

from typing import Any

from ..runtime.errors import InputError
from ..runtime.user_code import guarded, member_of, run_file

PLAYER_METHODS = ("start", "predict", "update", "label")


def player_from(text: str) -> Any:
    """A built-in player's name as it is, or the object that FILE.py:CLASS names."""
    path, _, name = text.rpartition(":")
    if text.endswith(".py"):
        raise InputError(f"say which class of {text} plays, as in {text}:MyLearner")
    if not path.endswith(".py"):
        return text
    player = member_of(run_file(path), name, lambda value: isinstance(value, type))
    player = guarded(player, path)() if isinstance(player, type) else player
    methods = {key: staticmethod(guarded(getattr(player, key), path)) for key in PLAYER_METHODS if hasattr(player, key)}
    return type(name, (), {**methods, "__repr__": lambda _: text})()
