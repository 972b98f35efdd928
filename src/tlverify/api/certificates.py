"""The library's door to the checker, and the two ways to hand its work to someone else."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..checker.absence.scope import read_scope
from ..checker.core.base import Tick, require
from ..checker.core.definition import Definition
from ..checker.core.table import Table
from ..checker.given import given_games, given_shapes, stated_shapes
from ..checker.measures import built_in_called
from ..checker.measures.defined import DefinedDimension, horizon_of
from ..checker.summary import Summary
from ..checker.verify import open_certificate, verify
from ..lean.export import lean_file
from ..lean.supply import refuse
from ..measures.claims import parse_users_claim
from ..measures.user_definitions import Definitions, Glossary
from ..measures.user_functions import computed_among
from ..model.concept_class import ClassLike
from ..model.sources import as_class
from ..proving.extracts import extract_refutations, is_extract
from ..proving.ledger import as_certificate
from ..proving.results import Verdict
from ..runtime.budget import budget_for
from ..runtime.errors import InputError, Rejected, Stopped, TooLarge, Undecided, Unreadable, as_input_error
from ..runtime.files import PathLike, make_folder, write_file
from ..runtime.overlaps import UsedPath, paths_among, require_apart
from ..search.horizon import Sizes, horizon_among

if TYPE_CHECKING:
    from concurrent.futures import Executor


def check(
    certificate: Any,
    *,
    instance: ClassLike | None = None,
    claim: str | None = None,
    extends: ClassLike | None = None,
    define: Definitions = (),
    extract: PathLike | None = None,
    lean: PathLike | None = None,
    native: bool = False,
    time_limit: float | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
) -> Verdict:
    """Has the checker judge whether a certificate's evidence proves its claims. No solver is used.

    Args:
        certificate: A certificate as parsed JSON, the path of one, or a result that holds one.
        instance: The claims must also be about this class.
        claim: The claims must also imply this one.
        extends: The claims must also be about the disambiguations of this partial class.
        define: Each dimension or game that the certificate defines must have the shapes or the rules of one of these.
        extract: A folder to receive each refutation as NAME.cnf and NAME.lrat, once the claims are verified.
        lean: A file to receive the claim as a theorem for Lean, once it is verified.
        native: Lets Lean run that theorem's checks as compiled code, and not in its kernel.
        time_limit, jobs, executor: As in `dimensions`.

    Returns:
        A `Verdict`. A wrong proof gives a false verdict with a reason, and no exception.

    Raises:
        InputError: The certificate cannot be read, is from a newer version, or has a claim that `lean` does not cover.
        OutputError: A file cannot be written.

    Examples:
        >>> result = tv.dimension(tv.families.hexagon(), "DS")
        >>> tv.check(result.certificate, claim="DS>1").proved
        ['DS = 2']
        >>> tv.check(result.certificate, claim="DS>2").verified
        False
    """
    _require_lean_options(lean, native, extends)
    define = list(define) if isinstance(define, Iterable) and not isinstance(define, str) else [define]
    outputs = [] if extract is None else [UsedPath("extract", extract, True, is_extract)]
    outputs += [] if lean is None else [UsedPath("lean", lean, True)]
    require_apart([*paths_among("the input", [certificate, instance, extends, *define]), *outputs])
    data, glossary = as_certificate(certificate), Glossary.of(define)
    if claim is not None:
        _require_checkable(claim, data, glossary)
    table = None if instance is None else as_class(instance, partial=True)._table
    extended = None if extends is None else as_class(extends, partial=True)._table
    try:
        with budget_for(time_limit, jobs, executor) as budget:
            summary = verify(data, budget, table, claim, extended)
            summary = _with_definitions_confirmed(summary, data, glossary, budget.tick) if glossary else summary
            theorem = None if lean is None else lean_file(data, claim, native, budget)
    except Rejected as error:
        return Verdict(False, [], str(error))
    except Unreadable as error:
        raise InputError(str(error)) from None
    except (Stopped, TooLarge, MemoryError, RecursionError) as error:
        return Verdict(None, [], str(error) or "memory ran out")
    if extract is not None:
        extract_refutations(data, make_folder(extract))
    if lean is not None and theorem is not None:
        write_file(lean, theorem)
    return Verdict._of(summary)


def _require_lean_options(lean: PathLike | None, native: bool, extends: ClassLike | None) -> None:
    if lean is None and native:
        raise InputError("native says how Lean is to check a theorem; name the file for that with lean, or drop it")
    if lean is not None and not os.fspath(lean).endswith(".lean"):
        raise InputError(f"the file for Lean must end in .lean, and {os.fspath(lean)} does not; choose another name")
    if lean is not None and extends is not None:
        refuse("that a class is a disambiguation", "check that in a run of its own")


def _require_checkable(claim: str, certificate: Any, glossary: Glossary) -> None:
    """The checker reads the claim again. Reading it here gives the hint at a misspelt name."""
    wanted = parse_users_claim(claim, [*_names_in(certificate), *glossary.names])
    for measure in computed_among(glossary.measures):
        if measure.name in wanted.dimensions:
            raise InputError(f"{measure.name} is computed by your function, so no certificate bounds it; use decide")


def _names_in(certificate: Any) -> list[str]:
    """Of the dimensions that it defines. Whatever is wrong with it is for the checker to say."""
    claims = certificate.get("claims") if isinstance(certificate, dict) else None
    listed = [claim for claim in claims if isinstance(claim, dict)] if isinstance(claims, list) else []
    names = [claim.get("dimension") for claim in listed if "shape" in claim or "game" in claim]
    return [str(name) + "'" * (built_in_called(str(name)) is not None) for name in names]


def _with_definitions_confirmed(summary: Summary, certificate: Any, glossary: Glossary, tick: Tick) -> Summary:
    held = list(_claims_with_tables(certificate, tick))
    claims = [claim for claim, _ in held]
    ours, given, games = dict(zip(glossary.names, glossary.measures)), given_shapes(claims, tick), given_games(claims)
    require(given or games, "its claims hold, but it defines no dimension")
    for name in (*given, *games):
        require(name in ours, f"its claims hold, but its {name} is not among your definitions")
        is_alike = ours[name].rules == games[name] if name in games else isinstance(ours[name], DefinedDimension)
        require(is_alike, f"its claims hold, but its {name} is not defined as yours is")
    for name, shapes in given.items():
        for size, shape in shapes.items():
            same = shape.content == ours[name].shape(size).content
            require(same, f"its claims hold, but its shape of size {size} for {name} is not that of your definition")
    for claim, table in held:
        for name, horizon, larger in _sizes_left_out(claim, table, ours, tick):
            raise Rejected(f"its claims hold, but stop at size {horizon}, and your {name} may reach {larger}")
    kinds = {"shapes": list(given), "rules": list(games)}
    confirmed = [f"confirmed: the {kind} of {', '.join(names)} are yours" for kind, names in kinds.items() if names]
    return summary._replace(definitions=[*confirmed, *summary.definitions])


def _claims_with_tables(certificate: Any, tick: Tick) -> Iterator[tuple[dict[str, Any], Table | None]]:
    """Each claim of a verified certificate with its class, also those of the classes that a statement lists."""
    from ..checker.absence.examples import listed_tables

    table, claims = open_certificate(certificate, tick)
    for claim in claims:
        yield claim, table
        for own, example in zip(listed_tables(claim, tick), claim["except"]) if "except" in claim else ():
            yield from ((each, own) for each in example["claims"])


def _sizes_left_out(
    claim: dict[str, Any], table: Table | None, ours: dict[str, Definition], tick: Tick
) -> Iterator[tuple[str, int, int]]:
    """Each dimension whose horizon is too near, with that horizon and a larger size that matters.

    Only the definition itself can show this, as the certificate holds no shape beyond its horizon.
    """
    if table is not None and "shape" in claim and (horizon := horizon_of(claim)):
        name = claim["dimension"]
        if larger := Sizes(ours[name], table, tick).left_open_by(horizon, tick):
            yield name, horizon, larger
    for name, listed in claim.get("sizes", {}).items():  # a claim that no class exists
        extent, largest = read_scope(claim["scope"]).extent, max(stated_shapes([claim])[name])
        horizon, needed = listed[-1]["shape"]["size"], horizon_among(ours[name], extent, largest, tick)
        if needed > horizon:
            yield name, horizon, needed


def export_checker(path: PathLike, certificate: Any = None, *, time_limit: float | None = None) -> int:
    """Writes the checker, with its definitions and proofs, as one file that needs only Python.

    A referee runs it as `python FILE.pyz CERTIFICATE`.

    Args:
        path: The file to write.
        certificate: If given, only the code that checking this certificate needs is written.
        time_limit: Seconds for the trial check that finds that code.

    Returns:
        The number of lines of code in the file.

    Raises:
        InputError: The certificate cannot be read, or is not verified.
        OutputError: The file cannot be written.
        Undecided: The time ran out.

    Examples:
        >>> proof = tv.dimensions(tv.families.hexagon())
        >>> tv.export_checker("part.pyz", proof) < tv.export_checker("whole.pyz")
        True
    """
    from ..proving.portable_checker import all_sources, packed, sources_for

    require_apart([*paths_among("the input", [certificate]), UsedPath("path", path, is_written=True)])
    with budget_for(time_limit) as budget, as_input_error():
        try:
            sources = all_sources() if certificate is None else sources_for(as_certificate(certificate), budget)
        except Stopped as stop:
            raise Undecided(f"{stop} before the check ended, so nothing was written") from None
        write_file(path, packed(sources))
    return sum(source.read_bytes().count(b"\n") for source in sources)
