"""`tlverify cover`, `pack`, `compress`, `estimate` and `transform`: the commands of docs/metric.md."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import click

import tlverify as tv

from ..model.concept_class import ConceptClass
from ..model.wording import aligned, counted, printable, span
from ..runtime.errors import InputError, as_input_error
from ..runtime.files import parse_json, read_file, read_json, to_json
from ..runtime.user_code import run_file
from . import options, paths
from .delivery import deliver, place_for
from .output import Exit, emit, warn
from .reading import read_instance, reading_options, what_was_read
from .running import despite_interrupt

if TYPE_CHECKING:
    from ..proving.results import OptimumResult


MAX_SHOWN = 40

radius_options = options.together(
    click.argument("instance", type=paths.INPUT),
    click.option("--eps", "radii", multiple=True, required=True, metavar="E[,E...]", help="Such as 0.1 or 1/3."),
    options.plot("the table against eps"),
    click.option("--model", metavar="FILE", type=paths.INPUT, help="Start from another solver's model of `encode`."),
    options.together(options.engine, options.time_limit(), options.certificate, options.no_certify),
    options.together(options.as_json, options.output, options.jobs, options.seed),
    reading_options,
)

COVER_EXAMPLE = "tlverify estimate cover instances/thresholds-7.json --eps 0.1 --sigma 1/2 --sample-size 20"
RADEMACHER_EXAMPLE = "tlverify estimate rademacher instances/thresholds-7.json --sample x0,x3,x3,x6"

estimate_options = options.together(
    options.time_limit(), options.seed, options.as_json, options.output, reading_options
)


@click.command(
    epilog=options.example(
        "tlverify cover instances/warmuth.json --eps 1/5",
        "tlverify cover instances/thresholds-7.json --eps 0.1,0.2,0.5 --plot entropy.svg",
    )
)
@radius_options
def cover(**arguments: Any) -> int:
    """The fewest concepts that have every concept within eps of one of them.

    Distance is the mass of the points where two concepts differ. Several values of eps give the metric-entropy table.
    """
    return _at_radii("cover", **arguments)


@click.command(epilog=options.example("tlverify family cube 6 | tlverify pack - --eps 2/6"))
@radius_options
def pack(**arguments: Any) -> int:
    """The most concepts at pairwise distance above eps.

    Distance is the mass of the points where two concepts differ. Several values of eps give a table.
    """
    return _at_radii("pack", **arguments)


def _at_radii(
    quantity: str, instance: str, radii: tuple[str, ...], plot: str | None, model: str | None, certificate: str | None,
    as_json: bool, output: str | None, reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    eps = ",".join(radii).split(",")
    if model is not None and (len(eps) > 1 or plot):
        raise click.UsageError("--model is for one value of eps, without --plot")
    concept_class = read_instance(instance, reading)
    if len(eps) > 1 or plot:
        entropy, interrupted = despite_interrupt(tv.metric_entropy, concept_class, eps, quantity, **work)
        result: Any = entropy if len(eps) > 1 else entropy.rows[0].result
    else:
        work["model"] = None if model is None else read_file(model).decode("utf-8-sig", "replace")
        result, interrupted = despite_interrupt(getattr(tv, quantity), concept_class, eps[0], **work)
    if len(eps) > 1:
        text = _entropy_text(result)
    else:
        members = f"{'cover' if quantity == 'cover' else 'packing'}: {', '.join(result.concepts[:MAX_SHOWN])}"
        more = ", ... (--json lists all)" if len(result.concepts) > MAX_SHOWN else ""
        text = f"{_optimum_text(f'{quantity}({result.eps})', result)}\n\n{printable(members)}{more}"
    measure = "the uniform measure" if concept_class.weights is None else "the instance's weights"
    text = f"{what_was_read(concept_class, instance)}, under {measure}\n\n{text}"
    deliver(to_json(result.to_dict()) if as_json else text, output, bool(result.stopped), result, certificate)
    if plot:
        entropy.plot(place_for(plot, bool(result.stopped)))
    return _exit_code(result.stopped, interrupted)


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
@options.together(options.as_json, options.output, options.ignored_jobs, options.ignored_seed)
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
        text = _optimum_text("compress", result) + _table_text(concept_class, result.witness)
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
    return Exit.NO if data.get("verified") is False else _exit_code(stopped, interrupted)


def _load_scheme(source: str) -> tv.Scheme:
    if source == "smoothed":
        return tv.smoothed_scheme()
    names = vars(run_file(source))
    for name in ("compress", "reconstruct"):
        if not callable(names.get(name)):
            raise InputError(f"{source} has no function {name}; define compress(sample) and reconstruct(kept)")
    return tv.Scheme(names["compress"], names["reconstruct"])


def _hypothesis(scheme: tv.Scheme, sample: Any, concept_class: ConceptClass) -> dict[str, Any]:
    from ..checker.witnesses.schemes import read_sample
    from ..compression.schemes import as_examples
    from ..runtime.errors import as_input_error
    from ..tables.labels import plain_label

    examples = as_examples(sample, "the sample")
    with as_input_error("the sample"):
        read_sample(concept_class._table, list(map(list, examples)))
    predict = scheme.learn(examples, concept_class.points)
    with as_input_error("the reconstruction"):
        return {point: None if (y := predict(point)) is None else plain_label(y) for point in concept_class.points}


def _exit_code(stopped: str | None, interrupted: bool) -> int:
    if stopped:
        warn(f"unfinished: {stopped}")
    return Exit.INTERRUPTED if interrupted else Exit.UNKNOWN if stopped else Exit.YES


def _optimum_text(name: str, result: OptimumResult) -> str:
    if result.value is None:
        head = f"{name} is from {result.lower} to {result.upper}"
    else:
        head = f"{name} = {result.value} ({'certified' if result.certified else 'not certified'})"
    rows = [
        ("  certified", f">= {result.certified_lower}", result.lower_proof),
        ("  certified", f"<= {result.certified_upper}", result.upper_proof),
    ]
    rows += [("  claimed", f">= {result.lower}", "the solver's word")] * (not result.lower_certified)
    rows += [("  claimed", f"<= {result.upper}", "the solver's word")] * (not result.upper_certified)
    return f"{head}\n{aligned(rows)}"


def _entropy_text(entropy: tv.EntropyTable) -> str:
    below, above = entropy.neighbours
    rows: list[Iterable[Any]] = [
        ("eps", entropy.quantity, "log2", "certified", f">= {below}", f"<= {above}", f"<= {entropy.formula or '?'}")
    ]
    for row in entropy.rows:
        result, bound = row.result, row.dimension_bound
        certified = "yes" if result.certified else f"only {result.certified_lower}..{result.certified_upper}"
        bits = "-" if result.value is None else f"{math.log2(result.value):.2f}"
        sides = ["-" if side is None else span(side) for side in (row.at_least, row.at_most)]
        shown = "-" if bound is None else bound if bound < 10**9 else f"{Decimal(bound):.2e}"
        rows.append((result.eps, span(result), bits, certified, *sides, shown))
    return aligned(map(list, rows))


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


@click.group(epilog=options.example(COVER_EXAMPLE, RADEMACHER_EXAMPLE))
def estimate() -> None:
    """Means over random draws, with a confidence interval."""


@estimate.command("cover", epilog=options.example(COVER_EXAMPLE))
@click.argument("instance", type=paths.INPUT)
@click.option("--eps", required=True, metavar="E", help="The radius, such as 0.1 or 1/3.")
@click.option("--sample-size", "--horizon", type=int, required=True, metavar="T", help="The points drawn in a trial.")
@click.option("--sigma", default="1", metavar="S", help="The smoothness. Default: 1.")
@click.option(
    "--distributions", metavar="FILE", type=paths.INPUT,
    help="JSON: one distribution, or a list of T. Default: all mass on the first points, as far as sigma allows.",
)  # fmt: skip
@click.option("--trials", type=int, default=200, metavar="N", help="Default: 200.")
@estimate_options
def empirical_cover(distributions: str | None, **arguments: Any) -> int:
    """The expected covering number under the empirical measure of a smoothed sample."""
    given = None if distributions is None else read_json(distributions)
    title = "expected empirical cover({eps}) on {sample_size} draws, sigma = {sigma}"
    return _estimated(tv.empirical_cover, title, distributions=given, **arguments)


@estimate.command(epilog=options.example(RADEMACHER_EXAMPLE))
@click.argument("instance", type=paths.INPUT)
@click.option("--sample", metavar="A,B,C", help="The points, which may repeat. Default: each point once.")
@click.option("--trials", type=int, metavar="N", help="Estimate from N random signs, even on a short sample.")
@estimate_options
def rademacher(**arguments: Any) -> int:
    """The empirical Rademacher complexity of a binary class: exact on a short sample."""
    return _estimated(tv.rademacher, "Rademacher complexity on a sample of {sample_size}", **arguments)


def _estimated(
    call: Callable[..., tv.Estimate], title: str, instance: str, as_json: bool, output: str | None,
    reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    concept_class = read_instance(instance, reading)
    result, interrupted = despite_interrupt(call, concept_class, **work)
    if result.exact is not None:
        answer = f"exactly {result.exact} = {result.mean:.4g}"
    elif result.mean is None:
        answer = "unknown"
    else:
        answer = f"about {result.mean:.4g}\nan estimate from {counted(result.trials, 'trial')}, "
        answer += f"95% confidence interval {result.low:.4g} to {result.high:.4g}"
    text = f"{what_was_read(concept_class, instance)}\n\n{title.format(**result.settings)}: {answer}"
    deliver(to_json(result.to_dict()) if as_json else text, output, bool(result.stopped))
    return _exit_code(result.stopped, interrupted)


@click.command(
    epilog=options.example(
        "tlverify transform loss instances/hexagon.json | tlverify dim - -d VC",
        "tlverify transform restrict instances/warmuth.json --points x0,x1,x2",
        "tlverify transform product instances/hexagon.json instances/warmuth.json -o both.json",
    )
)
@click.argument("operation", type=click.Choice(["loss", "disagreement", "restrict", "dual", "product"]))
@click.argument("instances", type=paths.INPUT, metavar="INSTANCE...", nargs=-1, required=True)
@click.option("--points", metavar="A,B,C", help="For restrict: keep these points (or a JSON list).")
@click.option("--concepts", metavar="A,B,C", help="For restrict: keep these concepts (or a JSON list).")
@options.together(options.ignored_json, options.output)
@reading_options
def transform(
    operation: str, instances: tuple[str, ...], points: str | None, concepts: str | None,
    output: str | None, reading: dict[str, Any],
) -> None:  # fmt: skip
    """A class made from one class, or the product of two, as a JSON instance."""
    if len(instances) != (2 if operation == "product" else 1):
        raise click.UsageError(f"{operation} takes {'two instances' if operation == 'product' else 'one instance'}")
    if (operation == "restrict") == (points is None and concepts is None):
        raise click.UsageError("restrict needs --points or --concepts, and no other operation takes them")
    classes = [read_instance(source, reading) for source in instances]
    if operation == "restrict":
        made = tv.restrict(classes[0], _names(points, classes[0].points), _names(concepts, classes[0].concept_names))
    else:
        made = getattr(tv, f"{operation}_class")(*classes)
    emit(to_json(made.to_dict()), output)


def _names(text: str | None, known: list[str]) -> list[Any] | None:
    if text is None or text in known:
        return None if text is None else [text]
    with as_input_error("the list of names"):
        return list(parse_json(text)) if text.lstrip().startswith("[") else [name.strip() for name in text.split(",")]
