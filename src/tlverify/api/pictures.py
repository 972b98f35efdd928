"""A witness as a picture, and a class as a web page."""

from __future__ import annotations

from typing import Any

from ..checker.facts import Facts
from ..checker.measures import measure_of
from ..checker.verify import open_certificate
from ..measures import method_of
from ..measures.user_definitions import Defined
from ..model.concept_class import ClassLike
from ..model.sources import as_class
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
    caption: bool = True, player: str | None = None,
) -> Picture:  # fmt: skip
    """Draws the witness for one dimension, once the checker has accepted it.

    Args:
        certificate: A certificate as parsed JSON, the path of one, or a result that holds one.
        dimension: Whose witness to draw. You may leave it out where there is only one.
        path: A file to save the picture in: .svg, .tex, .tikz or .dot.
        fold: False draws a large witness and long names whole.
        caption: False leaves out the title and the notes.
        player: For a game, whose strategy to draw: "adversary", which is the default, or "learner".

    Returns:
        A `Picture`, which a notebook shows.

    Raises:
        InputError: The certificate holds no such witness, or the checker rejects it.
        OutputError: The file cannot be written.

    Examples:
        >>> "<svg" in tv.draw(tv.dimension(tv.families.thresholds(7), "B")).svg
        True
    """
    if path is not None:
        format_of(path)
    data = as_certificate(certificate)
    try:
        table, claims = open_certificate(data)
        if table is None:
            raise InputError("the certificate holds no class, so it has no witness to draw")
        claim = witnessed_claim(claims, dimension, player)
        claim = method_of(measure_of(table, claim)).drawn_as(table, claim)
        Facts(table).admit(claim, Runner())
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
    """Makes one HTML page with a class's dimensions, their witnesses and the certificate.

    Args:
        concept_class: A class, anything that `load` reads, or what `dimensions` returned for one.
        path: A file to save the page in.
        names: The measures to show.
        **options: Those of `dimensions`.

    Returns:
        A `Report`. When time runs out, it shows the bounds reached.

    Raises:
        InputError: As for `dimensions`, or the path does not name an HTML file.
        Undecided: As in `dimensions`.
        OutputError: The file cannot be written.

    Examples:
        >>> tv.report(tv.families.hexagon(), "hexagon.html", names="N,DS").dimensions
        <Dimensions N=1, DS=2 (certified)>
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
