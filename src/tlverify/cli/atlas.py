"""`tlverify atlas`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ..api import synthesis
from ..model.phrases import aligned
from ..runtime.files import to_json
from ..synthesis.separations import DEFAULT_CONCEPTS, Atlas
from . import options, paths
from .calls import despite_interrupt
from .delivery import deliver, place_for, save_certificate
from .output import Exit, warn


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
