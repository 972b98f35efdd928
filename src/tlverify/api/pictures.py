"""A witness as a picture, and a class as a web page."""

from __future__ import annotations

from typing import Any

from ..checker.facts import Facts
from ..checker.measures import measure_of
from ..checker.verify import open_certificate
from ..measures import method_of
from ..measures.user_definitions import Defined
from ..model.concept_class import ClassLike
from ..model.loading import as_class
from ..proving.ledger import as_certificate
from ..proving.requests import Names
from ..proving.results import Dimensions
from ..render.pictures import Picture, RejectedWitness, format_of, witnessed_claim
from ..render.report import Report, require_page
from ..runtime.budget import Runner, time_left_after
from ..runtime.errors import InputError, Interrupted, Rejected, TooLarge, Unreadable
from ..runtime.files import PathLike
from .dimensions import dimensions


def draw(
    certificate: Any, dimension: str | Defined | None = None, path: PathLike | None = None, *, fold: bool = True,
    caption: bool = True,
) -> Picture:  # fmt: skip
    """The witness for one dimension in a certificate, a certificate's file or a result, once the checker accepts it.

    `dimension` may be left out where there is only one. With `path` the picture is also saved.
    """
    if path is not None:
        format_of(path)
    data = as_certificate(certificate)
    try:
        table, claims = open_certificate(data)
        if table is None:
            raise InputError("the certificate holds no class, so it has no witness to draw")
        claim = witnessed_claim(claims, dimension)
        Facts(table).admit(claim, Runner())
        claim = method_of(measure_of(table, claim)).drawn_as(table, claim)
    except Rejected as error:
        raise RejectedWitness(f"the checker rejects it, so nothing is drawn: {error}") from None
    except (Unreadable, TooLarge) as error:
        raise InputError(str(error)) from None
    picture = Picture(table, data["class"].get("name"), measure_of(table, claim), claim["evidence"], fold, caption)
    if path is not None:
        picture.save(path)
    return picture


def report(
    concept_class: ClassLike | Dimensions,
    path: PathLike | None = None,
    *,
    names: Names = "all",
    **options: Any,
) -> Report:
    """The report on a class, or on what `dimensions` returned for one. With `path` it is also saved.

    `names` and the options are those of `dimensions`. After Ctrl-C, `Interrupted.partial` reports the bounds reached.
    """
    if path is not None:
        require_page(path)
    if isinstance(concept_class, Dimensions):
        if options or names != "all":
            raise InputError("these dimensions are computed already; give the options to `dimensions`, not to `report`")
        made = Report(concept_class)
    else:
        source = as_class(concept_class, partial=True)
        options["time_limit"] = time_left_after(lambda: source._rows_text.packed, options.get("time_limit"))
        try:
            made = Report(dimensions(source, names, **options))
        except Interrupted as interrupt:
            raise Interrupted(Report(interrupt.partial)) from None
    if path is not None:
        made.save(path)
    return made
