"""Covers, packings, compression and estimates in a notebook."""

from __future__ import annotations

from ...metric.entropy import EntropyTable
from ...metric.estimates import Estimate
from ...metric.results import BoundsReached, MetricResult
from ...metric.verifying import SchemeVerdict
from ...model.wording import counted, span, status_of
from .pieces import class_headline, display, facts, headline, table, unfinished


@display.register
def _optimum(result: BoundsReached) -> str:
    name, concepts = "compression size", None
    if isinstance(result, MetricResult):
        name, concepts = f"{result.quantity}({result.eps})", result.concepts or None
    return (
        class_headline(result.concept_class)
        + headline(f"{name} = {span(result)}", f"({status_of(result)})")
        + unfinished(result.stopped)
        + facts(("lower bound", result.lower_proof), ("upper bound", result.upper_proof), ("concepts", concepts))
    )


@display.register
def _entropy(entropy: EntropyTable) -> str:
    heading = [
        "eps",
        entropy.quantity,
        "status",
        f"at least {entropy.neighbours[0]}",
        f"at most {entropy.neighbours[1]}",
    ]
    rows = []
    for row in entropy.rows:
        values = row.to_dict()
        beside = [values["at_least"], values["at_most"], *[row.dimension_bound] * bool(entropy.formula)]
        rows.append([row.result.eps, span(row.result), status_of(row.result), *beside])
    heading += [f"at most {entropy.formula}"] * bool(entropy.formula)
    return class_headline(entropy.concept_class) + table(heading, rows) + unfinished(entropy.stopped)


@display.register
def _estimate(estimate: Estimate) -> str:
    value, how = "unknown", None
    if estimate.exact is not None:
        value, how = str(estimate.exact), "(exact)"
    elif estimate.mean is not None:
        value = f"about {estimate.mean:.4g}"
        interval = f"{estimate.low:.4g} to {estimate.high:.4g}"
        how = f"(an estimate from {counted(estimate.trials, 'trial')}; 95% interval {interval})"
    return (
        class_headline(estimate.concept_class)
        + headline(f"{estimate.quantity}: {value}", how)
        + unfinished(estimate.stopped)
        + facts(*((name.replace("_", " "), setting) for name, setting in estimate.settings.items()))
    )


@display.register
def _scheme_verdict(verdict: SchemeVerdict) -> str:
    word = {True: "The scheme is right on every sample", False: "The scheme fails:", None: "No verdict:"}
    return (
        class_headline(verdict.concept_class)
        + headline(word[verdict.verified], verdict.reason)
        + facts(
            ("samples tried", verdict.samples),
            ("most examples kept", verdict.size),
            ("failing sample", verdict.failing_sample),
        )
    )
