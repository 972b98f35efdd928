"""`tlverify decide`."""

from __future__ import annotations

from typing import Any

import click

from ..api import dimensions
from ..measures.claims import read_claim
from ..measures.user_definitions import Glossary
from ..model.phrases import printable
from ..proving.results import Decision, horizons_of
from ..runtime.files import read_file, to_json
from . import options, paths
from .calls import despite_interrupt
from .delivery import deliver
from .instances import read_instance, reading_options, what_was_read
from .output import Exit
from .text import dimension_table, witness_text


@click.command(
    epilog=options.example(
        'tlverify decide instances/hexagon.json "N<DS"',
        'tlverify decide instances/thresholds-7.json "B>=2" --depth 3',
    )
)
@click.argument("instance", type=paths.INPUT)
@click.argument("claim")
@options.together(options.define, options.restrictions)
@click.option("--witness", metavar="FILE", type=paths.INPUT, help="Judge this witness instead of searching.")
@click.option(
    "--model", metavar="FILE", type=paths.INPUT, help="Judge another solver's model of `encode` instead of searching."
)
@click.option("--plain", is_flag=True, help="The model is for `encode --plain`.")
@options.together(options.engine, options.time_limit(), options.certificate, options.no_certify)
@options.together(options.as_json, options.output, options.long_run)
@reading_options
def decide(
    instance: str, claim: str, model: str | None, certificate: str | None, as_json: bool, output: str | None,
    scheduler: str | None, reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    """Whether a claim holds, such as "D>=3" or "DS<D, L=4".

    The exit code is 0 for yes, 1 for no and 3 for unknown.
    """
    work["define"] = Glossary.of(work["define"])
    read_claim(claim, work["define"].names)
    concept_class = read_instance(instance, reading)
    if model is not None:
        work["model"] = read_file(model).decode("utf-8-sig", "replace")
    with options.cluster(scheduler) as executor:
        decision, interrupted = despite_interrupt(dimensions.decide, concept_class, claim, executor=executor, **work)
    judged = model is not None or work["witness"] is not None
    text = f"{what_was_read(concept_class, instance)}\n\n{_in_words(decision, judged, work)}"
    cut_short = interrupted or bool(decision.reason and not judged)
    deliver(to_json(decision.to_dict()) if as_json else text, output, cut_short, decision, certificate)
    if cut_short:
        return Exit.INTERRUPTED if interrupted else Exit.UNKNOWN
    return Exit.YES if decision.answer else Exit.NO


def _in_words(decision: Decision, judged: bool, work: dict[str, Any]) -> str:
    claim = decision.claim + (f" within {work['depth']} levels" if work["depth"] is not None else "")
    claim += f" on the sequence {work['sequence']}" if work["sequence"] is not None else ""
    if judged:
        return printable(f"{claim}: the witness " + (f"fails: {decision.reason}" if decision.reason else "proves it"))
    verdict = {True: "true", False: "false", None: "unknown"}[decision.answer]
    status = "certified" if decision.certified else "not certified" if decision.answer is not None else ""
    headline = printable(
        f"{claim}: {verdict}{horizons_of(decision.dimensions)} ({': '.join(filter(None, [status, decision.reason]))})"
    )
    results = decision.dimensions.values()
    witnesses = [witness_text(result) for result in results if result._witness_size]
    return "\n\n".join([headline, dimension_table(results), *filter(None, witnesses)])
