"""`tlverify compress`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import click

import tlverify as tv

from ..checker.witnesses.schemes import read_sample
from ..compression.schemes import as_examples
from ..model.concept_class import ConceptClass
from ..model.phrases import aligned, counted, printable
from ..runtime.errors import InputError, as_input_error
from ..runtime.files import read_json, to_json
from ..runtime.user_code import run_file
from ..tables.labels import plain_label
from . import options, paths
from .calls import despite_interrupt, exit_code
from .delivery import deliver
from .instances import read_instance, reading_options, what_was_read
from .output import Exit, warn
from .text import MAX_SHOWN, optimum_text


@click.command(
    epilog=options.example(
        "tlverify compress instances/warmuth.json",
        "tlverify compress instances/smoothed-2.json --scheme smoothed --size 1",
    )
)
@click.argument("instance", type=paths.INPUT)
@click.option(
    "--scheme", metavar="FILE.py|smoothed",
    type=paths.FileParameter(path_in=lambda text: None if text == "smoothed" else text),
    help="Verify this scheme on every sample. The file is run, and must define compress and reconstruct.",
)  # fmt: skip
@click.option("--size", type=click.IntRange(0), metavar="K", help="With --scheme: it may keep at most K examples.")
@click.option(
    "--learn", metavar="FILE", type=paths.INPUT, help="Run the scheme on this sample: JSON from points to labels."
)
@options.together(options.time_limit(), options.certificate)
@click.option(
    "--no-certify", "certify", flag_value=False, default=True,
    help="Skip the evidence for the lower bound. Ignored with --scheme.",
)  # fmt: skip
@options.together(options.as_json, options.output)
@reading_options
def compress(
    instance: str, scheme: str | None, size: int | None, learn: str | None, certificate: str | None, certify: bool,
    as_json: bool, output: str | None, time_limit: float, reading: dict[str, Any],
) -> int:  # fmt: skip
    """The smallest size of a sample compression scheme, or whether your own scheme is one."""
    if size is not None and scheme is None:
        raise click.UsageError("--size is for --scheme; give that too")
    concept_class, sample = read_instance(instance, reading), None if learn is None else read_json(learn)
    result: Any
    if scheme is None:
        result, interrupted = despite_interrupt(tv.compress, concept_class, time_limit=time_limit, certify=certify)
        learner, stopped = result.scheme, result.stopped
        text = optimum_text(result) + _table_text(concept_class, result.witness)
        if learn is not None and learner is None:
            stopped = stopped or "no table was found to learn with"
    else:
        given = _load_scheme(scheme)
        result, interrupted = despite_interrupt(
            tv.verify_scheme, concept_class, given, size=size, time_limit=time_limit
        )
        learner = None if result.verified is False else given
        text, stopped = _verdict_text(result), result.reason if result.verified is None else None
        if certificate and not result.verified:
            warn("no certificate is written, as the scheme is not verified")
            certificate = None
    data, text = result.to_dict(), f"{what_was_read(concept_class, instance)}\n\n{text}"
    if learn is not None and learner is not None:
        data["hypothesis"] = _hypothesis(learner, sample, concept_class)
        text += "\n\n" + aligned([("point", "learnt label"), *data["hypothesis"].items()])
    deliver(to_json(data) if as_json else text, output, bool(stopped), result, certificate)
    return Exit.NO if data.get("verified") is False else exit_code(interrupted, [stopped])


def _load_scheme(source: str) -> tv.Scheme:
    if source == "smoothed":
        return tv.smoothed_scheme()
    names = vars(run_file(source))
    for name in ("compress", "reconstruct"):
        if not callable(names.get(name)):
            raise InputError(f"{source} has no function {name}; define compress(sample) and reconstruct(kept)")
    return tv.Scheme(names["compress"], names["reconstruct"])


def _hypothesis(scheme: tv.Scheme, sample: Any, concept_class: ConceptClass) -> dict[str, Any]:
    examples = as_examples(sample, "the sample")
    with as_input_error("the sample"):
        read_sample(concept_class._table, list(map(list, examples)))
    predict = scheme.learn(examples, concept_class.points)
    with as_input_error("the reconstruction"):
        return {point: None if (y := predict(point)) is None else plain_label(y) for point in concept_class.points}


def _examples_text(examples: Iterable[Any]) -> str:
    return ", ".join(f"{point}={label}" for point, label in examples) or "nothing"


def _table_text(concept_class: ConceptClass, witness: dict[str, Any] | None) -> str:
    if witness is None:
        return ""
    if len(witness["table"]) > MAX_SHOWN or len(concept_class.points) > MAX_SHOWN:
        return "\n\n--json prints the reconstruction table."
    rows = [(_examples_text(entry["kept"]), *entry["labels"]) for entry in witness["table"]]
    return "\n\n" + aligned([("kept", *concept_class.points), *rows])


def _verdict_text(verdict: tv.SchemeVerdict) -> str:
    if verdict.verified:
        return f"verified: a scheme of size {verdict.size}, right on all {counted(verdict.samples, 'sample')}"
    if verdict.failing_sample is None:
        return f"unknown: no failure in the first {counted(verdict.samples, 'sample')}"
    sample = _examples_text(verdict.failing_sample) if verdict.failing_sample else "with no examples"
    return printable(f"fails on the sample {sample}: {verdict.reason}")
