"""Puts certificates together from claims that the checker has accepted."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..checker.verify import FORMAT, VERSION
from ..model.concept_class import ConceptClass
from ..runtime.files import read_json

if TYPE_CHECKING:
    pass


Certificate = dict[str, Any]
WrittenClaim = dict[str, Any]  # one of a certificate's claims


class Draft(NamedTuple):
    """A certificate whose class is not yet written out, as that takes long for a large one."""

    concept_class: ConceptClass | None
    claims: list[WrittenClaim]

    def written(self, only_to_save: bool = False) -> Certificate:
        about = {} if self.concept_class is None else {"class": self.concept_class._for_certificate(only_to_save)}
        return {"format": FORMAT, "version": VERSION, **about, "claims": self.claims}


def draft_of(concept_class: ConceptClass | None, claims: Iterable[WrittenClaim]) -> Draft:
    """Of two claims that state the same, it keeps one: if it can, one that a relation can rest on."""
    distinct: dict[str, WrittenClaim] = {}
    for claim in claims:
        statement = repr([value for key, value in claim.items() if key != "evidence"])
        if statement not in distinct or claim["evidence"]["kind"] != "relation":
            distinct[statement] = claim
    return Draft(concept_class, list(distinct.values()))


def joined(drafts: Sequence[Draft], more: Iterable[WrittenClaim] = ()) -> Draft:
    """One certificate for the claims of several about one class."""
    claims = [claim for draft in drafts for claim in draft.claims]
    return draft_of(drafts[0].concept_class, [*claims, *more])


def as_certificate(source: Any) -> Any:
    """A certificate's JSON from a path, a result or the JSON itself."""
    return read_json(source) if isinstance(source, str | os.PathLike) else getattr(source, "certificate", source)
