"""`tlverify find` and `tlverify atlas`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ..api import synthesis
from ..model.phrases import aligned
from ..runtime.files import to_json
from ..synthesis.results import ENUMERATED, Finding
from ..synthesis.separations import DEFAULT_CONCEPTS, Atlas
from . import options, paths
from .calls import despite_interrupt
from .delivery import deliver, place_for, save_certificate
from .instances import read_instance, reading_options
from .output import Exit, emit, warn


@click.command(
    epilog=options.example(
        'tlverify find "N<DS" --smallest --certificate proof.json',
        'tlverify find "B<L" --labels 2 -o class.json',
        'tlverify find "L<=max(B,G)" --refute',
        'tlverify find "RTD>VC" --points 5',
        'tlverify find "VC<=1" --extends partial.json',
        'tlverify find "N<=1, DS>=3" --cyclic 21 --points 3',
    )
)
@click.argument("claim")
@click.option("--concepts", type=int, metavar="M", help="At most M concepts.")
@click.option("--points", type=int, metavar="N", help="At most N points.")
@click.option("--labels", type=int, metavar="K", help="At most K labels a point.")
@click.option("--cyclic", type=int, metavar="Q", help="Only classes with a cyclic symmetry of order Q. Needs --points.")
@click.option("--rotation", is_flag=True, help="Only classes that are closed under rotating the points.")
@click.option("--extends", metavar="PARTIAL", type=paths.INPUT, help="Only disambiguations of this partial class.")
@click.option("--smallest", is_flag=True, help="Fewest concepts, then fewest points, with a proof.")
@click.option("--refute", is_flag=True, help="Look for a counterexample to the claim.")
@options.define
@options.together(options.time_limit(), options.certificate, options.no_certify, options.as_json)
@click.option(
    "-o", "--output", metavar="FILE", type=paths.ANSWER,
    help="Write the class here as an instance (- for standard output), or with --json the answer.",
)  # fmt: skip
@options.together(options.long_run, options.seed)
@reading_options
def find(
    claim: str, certificate: str | None, as_json: bool, output: str | None, scheduler: str | None,
    reading: dict[str, Any], **arguments: Any,
) -> int:  # fmt: skip
    """A class that meets a claim, or a proof that there is none.

    The exit code is 0 for found, 1 for none and 3 for unknown.
    """
    if arguments["extends"] is not None:
        arguments["extends"] = read_instance(arguments["extends"], reading)
    with options.cluster(scheduler) as executor:
        finding, interrupted = despite_interrupt(synthesis.find, claim, executor=executor, **arguments)
    text = _in_words(finding, arguments["smallest"])
    if as_json:
        deliver(to_json(finding.to_dict()), output, bool(finding.reason), finding, certificate)
    elif output and finding.concept_class is not None:
        deliver(to_json(finding.concept_class.to_dict()), output, bool(finding.reason), finding, certificate)
        if output != "-":
            emit(text)
    else:
        if output:
            warn(f"{finding.answer}: there is no class to write")
        deliver(None if output == "-" else text, None, bool(finding.reason), finding, certificate)
    if interrupted or finding.reason:
        return Exit.INTERRUPTED if interrupted else Exit.UNKNOWN
    return Exit.YES if finding.answer == "found" else Exit.NO


def _in_words(finding: Finding, smallest: bool) -> str:
    subject = f"a counterexample to {finding.claim}" if finding.refute else finding.claim
    notes = [] if finding.answer == "unknown" else ["certified" if finding.certified else "not certified"]
    notes += [finding.reason] if finding.reason else []
    outcome = finding.answer
    if finding.concept_class is not None:
        rank = ", the smallest" if finding.smallest else ", perhaps not the smallest" if smallest else ""
        outcome = f"found {finding._size()}{rank}"
    lines = [f"{subject}: {outcome} ({'; '.join(notes)})", *(f"  {statement}" for statement in finding.statements)]
    lines += [f"  by the relation {relation}" for relation in finding.relations]
    lines += [f"  {ENUMERATED}"] * finding.enumerated
    if (found := finding.concept_class) is not None:
        rows = [["", *found.points], *([name, *row] for name, row in zip(found.concept_names, found.rows))]
        lines += ["", aligned(rows), "", finding._values()]
    return "\n".join(lines)


@click.command(epilog=options.example("tlverify atlas", "tlverify atlas --table latex --certificate proofs"))
@click.option(
    "--concepts", type=int, default=DEFAULT_CONCEPTS, show_default=True, metavar="M",
    help="A pair stays open if no class of at most M concepts separates it.",
)  # fmt: skip
@click.option("--table", "style", type=click.Choice(["latex", "markdown"]), help="Print the table in this form.")
@click.option(
    "--certificate", metavar="FOLDER", type=paths.output_folder(lambda name: "-below-" in name),
    help="Save each class and each pair's certificate here.",
)  # fmt: skip
@options.together(
    options.time_limit(0), options.no_certify, options.as_json, options.output, options.jobs, options.seed
)
def atlas(style: str | None, certificate: str | None, as_json: bool, output: str | None, **arguments: Any) -> int:
    """For each ordered pair of dimensions, the relation that orders it or the smallest class that separates it."""
    from ..render.tables import format_table

    if style and as_json:
        raise click.UsageError("give --table or --json, not both")
    found, interrupted = despite_interrupt(synthesis.atlas, **arguments)
    reason = next((finding.reason for finding in found.values() if finding.reason), None)
    rows = found.rows()
    text = to_json(found.to_dict()) if as_json else format_table(rows, style) if style else aligned(rows)
    try:
        deliver(text, output, reason is not None)
    finally:
        if certificate:
            _save_atlas(found, certificate)
    if reason:
        warn(f"the atlas is unfinished: {reason}")
    return Exit.INTERRUPTED if interrupted else Exit.UNKNOWN if reason else Exit.YES


def _save_atlas(found: Atlas, folder: str) -> None:
    for finding, class_path, certificate_path in found._files(folder):
        if not finding._has_certificate:
            continue
        place = Path(save_certificate(certificate_path, finding.certificate, bool(finding.reason)))
        if finding.concept_class is None:
            continue
        if place == certificate_path:
            finding.concept_class.save(place_for(class_path, bool(finding.reason)))
        else:  # the class goes with its proof
            finding.concept_class.save(place.with_name(place.stem.replace(".cert.", ".")))
