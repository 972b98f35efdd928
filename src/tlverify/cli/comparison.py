"""Whether a new certificate makes an old one needless."""

from __future__ import annotations

from typing import Any

from ..checker.absence.scope import read_scope
from ..checker.core.definition import implies
from ..checker.measures import DEFINITIONS, registered_name
from ..runtime.errors import Rejected, TooLarge, Unreadable
from ..runtime.files import parse_json, to_json


def proves_as_much(new: bytes, old: bytes) -> bool:
    """Whether the new certificate implies every claim of the old one. In any doubt, it does not."""
    if new == old:
        return True
    # All before the claims is compared as text, since a large class takes long to parse.
    new_head, _, new_claims = new.partition(b',"claims":')
    old_head, _, old_claims = old.partition(b',"claims":')
    if old_head not in (new_head, new_head.partition(b',"class":')[0]):  # a proof that no class exists holds none
        return False
    try:
        claims, earlier = (parse_json(text.rstrip().removesuffix(b"}")) for text in (new_claims, old_claims))
        return all(any(_gives(claim, each) for claim in claims) for each in earlier)
    except (Rejected, Unreadable, TooLarge, LookupError, TypeError, AttributeError):
        return False


def _gives(claim: dict[str, Any], earlier: dict[str, Any]) -> bool:
    """Only two ways to be stronger are known: a tighter bound on a built-in measure, and a wider scope."""
    keys = {*claim, *earlier} - {"evidence"}
    differing = {key for key in keys if to_json(claim.get(key)) != to_json(earlier.get(key))}  # as True == 1
    if differing == {"bound"} and registered_name(claim["dimension"]) in DEFINITIONS:
        return implies(claim["relation"], claim["bound"], earlier["bound"])
    if differing == {"scope"} and keys == {"none", "scope"}:
        return read_scope(claim["scope"]).contains(read_scope(earlier["scope"]))
    return not differing and _later_shapes(claim)[: len(_later_shapes(earlier))] == _later_shapes(earlier)


def _later_shapes(claim: dict[str, Any]) -> list[str]:
    """An upper bound on a user's dimension also says that none of these occurs."""
    is_listed = claim.get("relation") == "<=" and "shape" in claim
    return [to_json(size["shape"]) for size in claim["evidence"].get("sizes", [])] if is_listed else []
