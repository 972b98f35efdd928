"""`tlverify find`."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any

import click

from ..api import synthesis
from ..model.concept_class import ConceptClass
from ..model.phrases import aligned
from ..runtime.files import make_folder, to_json
from ..synthesis.results import ENUMERATED, Finding
from . import options, paths
from .calls import despite_interrupt
from .delivery import deliver, place_for, save_certificate
from .instances import read_instance, reading_options
from .output import Exit, emit, warn

if TYPE_CHECKING:
    from ..render.finding_table import FindingTable


def _limit_or_range(context: click.Context, parameter: click.Parameter, text: str | None) -> int | range | None:
    if text is None:
        return None
    first, dots, last = text.partition("..")
    try:
        limits = range(int(first), int(last) + 1) if dots else int(first)
    except ValueError:
        raise click.BadParameter(f"{text!r} is neither a whole number nor a range; write it like 4 or 2..6") from None
    if dots and not limits:
        raise click.BadParameter(f"the range {text} is empty; put the smaller number first")
    return limits


@click.command(
    epilog=options.example(
        'tlverify find "N<DS" --smallest --certificate proof.json',
        'tlverify find "B<L" --labels 2 -o class.json',
        'tlverify find "VC=1 => RTD<=1" --refute --points 5',
        'tlverify find "N<=1" --largest --points 2 --labels 2..8 --plot largest.svg',
        'tlverify find "B<L" --smallest --all -o classes.jsonl',
        'tlverify find "RTD>VC" --points 5',
        'tlverify find "VC<=1" --extends partial.json',
        'tlverify find "N<=1, DS>=3" --cyclic 21 --points 3',
    )
)
@click.argument("claim")
@click.option("--concepts", type=int, metavar="M", help="At most M concepts.")
@click.option(
    "--points", callback=_limit_or_range, metavar="N", help="At most N points. A range, as 2..4, gives a table."
)
@click.option("--labels", callback=_limit_or_range, metavar="K", help="At most K labels a point, or a range.")
@click.option("--cyclic", type=int, metavar="Q", help="Only classes with a cyclic symmetry of order Q. Needs --points.")
@click.option("--rotation", is_flag=True, help="Only classes that are closed under rotating the points.")
@click.option("--extends", metavar="PARTIAL", type=paths.INPUT, help="Only disambiguations of this partial class.")
@click.option("--smallest", is_flag=True, help="Fewest concepts, then fewest points, with a proof.")
@click.option("--refute", is_flag=True, help="Look for a counterexample to the claim.")
@click.option("--maximize", metavar="EXPR", help="The class with the greatest value of this expression, with a proof.")
@click.option("--minimize", metavar="EXPR", help="The class with the least.")
@click.option("--largest", is_flag=True, help="The same as --maximize concepts.")
@click.option(
    "--all", is_flag=True, help="Every such class, once up to isomorphism, with a proof that none is missing."
)
@click.option("--table", "style", type=click.Choice(["latex", "markdown"]), help="Print a range's table in this form.")
@options.plot("the best values or the counts of a range")
@options.define
@options.together(options.time_limit(), options.certificate, options.no_certify, options.as_json)
@click.option(
    "-o", "--output", metavar="FILE", type=paths.ANSWER,
    help="Write the class here as an instance (- for standard output), or with --json or --table the answer.",
)  # fmt: skip
@options.together(options.long_run, options.seed)
@reading_options
def find(
    claim: str, certificate: str | None, as_json: bool, output: str | None, style: str | None, plot: str | None,
    scheduler: str | None, reading: dict[str, Any], **arguments: Any,
) -> int:  # fmt: skip
    """A class that meets a claim, or a proof that there is none.

    The exit code is 0 for found, 1 for none and 3 for unknown. With a range, --certificate names a folder.
    """
    is_table = _asks_for_table(arguments, style, plot, as_json)
    if arguments["extends"] is not None:
        arguments["extends"] = read_instance(arguments["extends"], reading)
    if is_table and output and not (as_json or style):
        raise click.UsageError("with a range, -o takes no instance; add --json for the classes, or --table")
    if is_table and certificate:
        make_folder(certificate)
    streams = arguments["all"] and not (is_table or as_json) and output in (None, "-")
    on_class = _class_printer(as_instances=output == "-") if streams else None
    result: Any  # a table, or one finding
    with options.cluster(scheduler) as executor:
        result, interrupted = despite_interrupt(
            synthesis.find, claim, executor=executor, on_class=on_class, **arguments
        )
    findings = list(result) if is_table else [result]
    if is_table:
        _deliver_table(result, "json" if as_json else style, output, plot, certificate)
    else:
        _deliver_finding(result, _in_words(result, arguments["smallest"]), as_json, output, certificate)
    if interrupted or any(finding.reason for finding in findings):
        return Exit.INTERRUPTED if interrupted else Exit.UNKNOWN
    return Exit.YES if any(finding.answer == "found" for finding in findings) else Exit.NO


def _asks_for_table(arguments: dict[str, Any], style: str | None, plot: str | None, as_json: bool) -> bool:
    """Also refuses the options that do not go with the question."""
    has_range = any(isinstance(arguments[size], range) for size in ("points", "labels"))
    if (style or plot) and not has_range:
        raise click.UsageError("--table and --plot need a range of sizes, such as --points 2..4")
    if style and as_json:
        raise click.UsageError("give --table or --json, not both")
    if plot and not any(arguments[goal] for goal in ("maximize", "minimize", "largest", "all")):
        raise click.UsageError("--plot needs a number to draw; add --largest, --maximize, --minimize or --all")
    return has_range


def _class_printer(as_instances: bool) -> Callable[[ConceptClass], None]:
    numbers = count(1)
    if as_instances:
        return lambda found: emit(to_json(found.to_dict()))
    return lambda found: emit(f"class {next(numbers)}\n{_grid(found)}\n\n")


def _deliver_finding(finding: Finding, text: str, as_json: bool, output: str | None, certificate: str | None) -> None:
    classes = finding.classes or list(filter(None, [finding.concept_class]))
    cut_short, is_streamed = bool(finding.reason), bool(finding.classes) and output == "-"
    if as_json:
        deliver(to_json(finding.to_dict()), output, cut_short, finding, certificate)
    elif output and classes:
        instances = "\n".join(to_json(found.to_dict()) for found in classes)
        deliver(None if is_streamed else instances, output, cut_short, finding, certificate)
        if output != "-":
            emit(text)
        elif cut_short:
            warn(f"unfinished: {finding.reason}")
    else:
        if output:
            warn(f"{finding.answer}: there is no class to write")
        deliver(None if output == "-" else text, None, cut_short, finding, certificate)


def _deliver_table(
    table: FindingTable, style: str | None, output: str | None, plot: str | None, folder: str | None
) -> None:
    reason = next((finding.reason for finding in table if finding.reason), None)
    if style == "json":
        text = "\n".join(map(to_json, table.to_dict()["rows"]))
    else:
        text = table.table(style) if style else aligned(table.rows())
    try:
        deliver(text, output, reason is not None)
    finally:
        for finding, path in table._files(folder) if folder else ():
            save_certificate(path, finding.certificate, bool(finding.reason))
    if reason:
        warn(f"unfinished: {reason}")
    if plot and table._has_values():
        table.plot(place_for(plot, reason is not None))
    elif plot:
        warn(f"no size has a value, so {plot} is not drawn")


def _in_words(finding: Finding, smallest: bool) -> str:
    notes = [] if finding.answer == "unknown" else ["certified" if finding.certified else "not certified"]
    notes += [finding.reason] if finding.reason else []
    doubt = ", perhaps not the smallest" * (smallest and finding.answer == "found" and not finding.smallest)
    lines = [f"{finding._subject()}: {finding._outcome()}{doubt} ({'; '.join(notes)})"]
    lines += [f"  it breaks {part}" for part in finding.breaks if not finding.classes]
    lines += [f"  {statement}" for statement in finding.statements]
    lines += [f"  by the relation {relation}" for relation in finding.relations]
    lines += [f"  {ENUMERATED}"] * finding.enumerated
    if finding.concept_class is not None and not (finding.classes and finding.complete):
        lines += [] if finding.dimensions is None else ["", _grid(finding.concept_class), "", finding._values()]
    return "\n".join(lines)


def _grid(found: ConceptClass) -> str:
    return aligned([["", *found.points], *([name, *row] for name, row in zip(found.concept_names, found.rows))])
