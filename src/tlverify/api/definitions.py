"""`define`: a dimension of your own."""

from __future__ import annotations

from collections.abc import Callable

from ..checker.measures import require_free_name
from ..measures.user_definitions import Defined, Describe
from ..runtime.errors import InputError, as_input_error, brief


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
