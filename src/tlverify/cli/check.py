"""`tlverify check`."""

from __future__ import annotations

import shlex
from types import SimpleNamespace
from typing import Any

import click

from ..api import certificates
from ..checker.verify import joined
from ..lean.library import lean_version
from ..model.phrases import printable
from ..proving.extracts import is_extract
from ..proving.ledger import as_certificate
from ..runtime.files import to_json
from . import options, paths
from .delivery import deliver
from .instances import read_instance, reading_options
from .output import Exit, progress_line, warn


@click.command(
    epilog=options.example(
        'tlverify check proof.json --instance instances/torus54.json --claim "N<DS"',
        'tlverify check proof.json --claim "N<DS" --lean Separation.lean',
        "tlverify check --export-checker checker.pyz",
    )
)
@click.argument("certificate", type=paths.INPUT, required=False)
@click.option(
    "--instance", "instances", metavar="FILE", type=paths.INPUT, multiple=True,
    help="The claims must be about this class.",
)  # fmt: skip
@click.option(
    "--extends", metavar="PARTIAL", type=paths.INPUT,
    help="The claims must be about disambiguations of this partial class.",
)  # fmt: skip
@click.option("--claim", "claims", multiple=True, help="The claims must imply this one. May be repeated.")
@click.option(
    "--define", metavar="FILE.py", type=paths.INPUT, multiple=True,
    help="Its own dimensions must be defined as in this file.",
)  # fmt: skip
@click.option(
    "--extract", metavar="DIR", type=paths.output_folder(is_extract),
    help="Write each refutation as NAME.cnf and NAME.lrat.",
)  # fmt: skip
@click.option(
    "--lean", metavar="FILE.lean", type=paths.OUTPUT,
    help="Write the claim as a theorem that Lean checks, with its proof.",
)  # fmt: skip
@click.option("--native", is_flag=True, help="With --lean: reach further, by trusting Lean's compiler too.")
@click.option(
    "--export-checker", metavar="FILE.pyz", type=paths.OUTPUT,
    help="Write the checker as one file that needs only Python: with a certificate, just the part that it needs.",
)  # fmt: skip
@options.together(options.time_limit(0), options.as_json, options.output, options.jobs)
@reading_options
def check(
    certificate: str | None, instances: tuple[str, ...], claims: tuple[str, ...], export_checker: str | None,
    as_json: bool, output: str | None, reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    """Whether a certificate's evidence proves its claims. Also writes a claim as a theorem for Lean.

    The exit code is 0 for verified and 1 for rejected. The flags for reading apply to --instance and --extends.
    """
    if certificate is None:
        if export_checker and not (work["lean"] or work["native"]):
            _export_checker(export_checker, None, None)
            return Exit.YES
        raise click.UsageError("give a certificate, or --export-checker")
    if len(set(instances)) > 1:
        raise click.UsageError("a certificate is about one class; give one --instance")
    concept_class = read_instance(instances[0], reading) if instances else None
    if work["extends"] is not None:
        work["extends"] = read_instance(work["extends"], reading)
    data = SimpleNamespace(certificate=as_certificate(certificate))  # read once, since it may come down a pipe
    with progress_line():
        verdict = certificates.check(data, instance=concept_class, claim=joined(claims), **work)
    if verdict.verified and work["lean"]:
        warn(f"wrote {work['lean']}; have Lean {lean_version()} check it with: lean {shlex.quote(work['lean'])}")
        if not work["native"]:
            warn("should that take too long or too much memory, write it again with --native")
    lines = [f"{'no verdict' if verdict.verified is None else 'rejected'}: {verdict.reason}"]
    if verdict.verified:
        lines = verdict._summary.lines(*instances[:1])
    text = to_json(verdict.to_dict()) if as_json else "\n".join(map(printable, lines))
    deliver(text, output, cut_short=verdict.verified is None)
    if export_checker and verdict.verified:
        _export_checker(export_checker, data, work["time_limit"])
    elif export_checker:
        warn(f"{export_checker} was not written, as the certificate is not verified; without one, it is written whole")
    return {True: Exit.YES, False: Exit.NO, None: Exit.UNKNOWN}[verdict.verified]


def _export_checker(path: str, certificate: Any, time_limit: float | None) -> None:
    lines = certificates.export_checker(path, certificate, time_limit=time_limit)
    part = "the whole checker" if certificate is None else "the part of the checker that this certificate needs"
    warn(f"wrote {part}, {lines:,} lines; run it as: python {shlex.quote(path)} CERTIFICATE")
