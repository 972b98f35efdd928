"""`tlverify check`."""

from __future__ import annotations

from typing import Any

import click

from ..api import checking
from ..model.wording import printable
from ..runtime.files import to_json
from . import options
from .output import Exit, emit, progress_line, warn
from .reading import read_instance, reading_options


@click.command(
    epilog=options.example(
        'tlverify check proof.json --instance instances/torus54.json --claim "N<DS"',
        "tlverify check --export-checker checker.pyz",
    )
)
@click.argument("certificate", required=False)
@click.option("--instance", metavar="FILE", help="The claims must be about this class.")
@click.option("--claim", help="The claims must imply this one.")
@click.option("--extract", metavar="DIR", help="Write each refutation as NAME.cnf and NAME.lrat.")
@click.option("--export-checker", metavar="FILE.pyz", help="Write the checker as one file that needs only Python.")
@options.together(options.time_limit(0), options.as_json, options.output, options.jobs)
@reading_options
def check(
    certificate: str | None, instance: str | None, export_checker: str | None, as_json: bool, output: str | None,
    reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    """Whether a certificate's evidence proves its claims. Exit code 0 for verified, 1 for rejected."""
    if export_checker:
        checking.export_checker(export_checker)
        warn(f"wrote {export_checker}; run it as: python {export_checker} CERTIFICATE")
    if certificate is None:
        if export_checker:
            return Exit.YES
        raise click.UsageError("give a certificate, or --export-checker")
    concept_class = None if instance is None else read_instance(instance, reading)
    with progress_line():
        verdict = checking.check(certificate, instance=concept_class, **work)
    lines = [f"{'no verdict' if verdict.verified is None else 'rejected'}: {verdict.reason}"]
    if verdict.verified:
        lines = ["verified:", *(f"  {claim}" for claim in verdict.claims)]
    emit(to_json(verdict.to_dict()) if as_json else "\n".join(map(printable, lines)), output)
    return {True: Exit.YES, False: Exit.NO, None: Exit.UNKNOWN}[verdict.verified]
