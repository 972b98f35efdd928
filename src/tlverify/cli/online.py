"""`tlverify mistakes` and `tlverify play`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

import click

import tlverify as tv

from ..online.match import ADVERSARIES, LEARNERS
from ..runtime.errors import InputError, as_input_error
from ..runtime.files import parse_json, read_json, to_json
from ..runtime.user_code import guarded, member_of, run_file
from . import options, paths
from .calls import despite_interrupt, exit_code
from .delivery import deliver, place_for
from .instances import read_instance, reading_options, what_was_read
from .mistakes_text import mistakes_text, plot_mistakes
from .output import warn
from .play_text import play_text, plot_play

sequence_option = click.option("--sequence", metavar="A,B,C", help="Play exactly these points, in this order.")

PLAYER_METHODS = ("start", "predict", "update", "label")


def _horizons(text: str | None) -> int | Iterable[int] | None:
    if text is None or re.fullmatch(r"\s*[0-9]{1,18}\s*", text):
        return None if text is None else int(text)
    ranges = []
    for part in text.split(","):
        ends = re.fullmatch(r"\s*([0-9]{1,18})(?:\s*(?:\.\.|-|:)\s*([0-9]{1,18}))?\s*", part)
        if ends is None or int(ends[1]) > int(ends[2] or ends[1]):
            raise InputError(f"cannot read the horizon {text!r}; write it as 5, as 1..8 or as 1,2,4,8")
        ranges.append(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
    return chain(*ranges)


@click.command(
    epilog=options.example(
        "tlverify mistakes instances/hexagon.json --horizon 2",
        "tlverify mistakes instances/thresholds-7.json --horizon 1..7 --plot mistakes.png",
        "tlverify mistakes instances/thresholds-7.json --sequence x3,x1,x5",
        "tlverify mistakes instances/thresholds-7.json --horizon 1..8 --agnostic",
    )
)
@click.argument("source", type=paths.INPUT, metavar="INSTANCE")
@click.option("--horizon", metavar="T", help="Rounds: 5, or for a table 1..8 or 1,2,4. Default: the number of points.")
@sequence_option
@click.option(
    "--list", "list_size", type=click.IntRange(1), default=1, metavar="K",
    help="The learner answers with K labels. Above 1, only the deterministic value is computed.",
)  # fmt: skip
@click.option("--agnostic", is_flag=True, help="Also the minimax regret, against labels that no concept need fit.")
@click.option("--bandit", is_flag=True, help="The learner hears only whether each guess was right.")
@click.option("--deterministic", is_flag=True, help="Skip the search for the randomized value, the dearer one.")
@options.together(options.plot(), options.engine, options.time_limit(), options.certificate, options.no_certify)
@options.together(options.as_json, options.output, options.jobs)
@reading_options
def mistakes(
    source: str, horizon: str | None, deterministic: bool, plot: str | None, certificate: str | None, as_json: bool,
    output: str | None, reading: dict[str, Any], **work: Any,
) -> int:  # fmt: skip
    """The exact optimal mistakes or regret, beside the paper's bounds.

    The learner sees all the points first. Unless the game is agnostic, some concept gives all the labels. The values
    are certified, and those of randomized learners are exact fractions.
    """
    horizons, concept_class = _horizons(horizon), read_instance(source, reading)
    result, interrupted = despite_interrupt(tv.mistakes, concept_class, horizons, randomized=not deterministic, **work)
    rows = list(result) if isinstance(result, tv.MistakesTable) else [result]
    heading = what_was_read(concept_class, source)
    text = to_json(result.to_dict()) if as_json else f"{heading}\n\n{mistakes_text(rows)}"
    cut_short = any(row.stopped for row in rows)
    deliver(text, output, cut_short, result, certificate)
    if plot:
        plot_mistakes(place_for(plot, cut_short), rows, heading)
    return exit_code(interrupted, (row.stopped for row in rows))


@click.command(
    epilog=options.example(
        "tlverify play instances/thresholds-7.json --learner halving --adversary tree",
        "tlverify play instances/thresholds-7.json --learner agnostic --adversary random --noise 0.1 --trials 20",
        "tlverify play instances/thresholds-7.json --learner cover --adversary concentrated --sigma 1/2",
        "tlverify play instances/hexagon.json --learner mine.py:MyLearner --adversary worst",
    )
)
@click.argument("source", type=paths.INPUT, metavar="[INSTANCE]", required=False)
@click.option(
    "--learner", metavar="NAME", type=paths.PYTHON_MEMBER, default="branching",
    help=f"{', '.join(LEARNERS)}; or FILE.py:CLASS.",
)  # fmt: skip
@click.option(
    "--adversary", metavar="NAME", type=paths.PYTHON_MEMBER, help=f"{', '.join(ADVERSARIES)}; or FILE.py:CLASS."
)
@click.option("--horizon", type=click.IntRange(0), metavar="T", help="Rounds. Default: the number of points.")
@sequence_option
@click.option("--concept", metavar="NAME", help="The concept that gives the labels.")
@click.option("--noise", metavar="P", help="The chance that another label replaces the concept's.")
@click.option("--stream", metavar="FILE", type=paths.INPUT, help="A CSV file with a point and a label on each line.")
@click.option("--sigma", metavar="S", help="Make the game smoothed: the points are drawn, and shown one at a time.")
@click.option(
    "--distribution", metavar="JSON", type=paths.INPUT,
    help="What to draw from, or a file that holds it. Default: the weights.",
)  # fmt: skip
@click.option("--eps", metavar="E", help="The radius of the cover learner's cover. Default: about sigma / sqrt(T).")
@click.option("--k", type=int, metavar="K", help="For the adversary hard: play smoothed(K) without its table.")
@click.option("--trials", type=click.IntRange(1), default=1, metavar="N", help="Games to take the mean of.")
@options.together(options.seed, options.plot(), options.time_limit(), options.as_json, options.output)
@reading_options
def play(
    source: str | None, learner: str, adversary: str | None, distribution: str | None, plot: str | None, as_json: bool,
    output: str | None, reading: dict[str, Any], **game: Any,
) -> int:  # fmt: skip
    """A game between a learner and an adversary, round by round.

    By default the learner branching plays the adversary tree, and both are optimal.
    """
    if source is None and game["k"] is None:
        raise click.UsageError("give an INSTANCE; or, for the adversary hard, --k")
    if distribution is not None:
        with as_input_error("the distribution"):
            inline = distribution.lstrip().startswith(("[", "{"))
            game["distribution"] = parse_json(distribution) if inline else read_json(distribution)
    concept_class = None if source is None else read_instance(source, reading)
    players = player_from(learner), adversary and player_from(adversary)
    result, interrupted = despite_interrupt(tv.play, concept_class, *players, **game)
    heading = (
        what_was_read(concept_class, str(source)) if concept_class else f"smoothed({game['k']}), without its table"
    )
    deliver(to_json(result.to_dict()) if as_json else f"{heading}\n{play_text(result)}", output, bool(result.stopped))
    if plot and result.trials:
        plot_play(place_for(plot, bool(result.stopped)), result, heading)
    elif plot:
        warn(f"no game was finished, so {plot} is not drawn")
    return exit_code(interrupted, [result.stopped])


def player_from(text: str) -> Any:
    """A built-in player's name as it is, or the object that FILE.py:CLASS names."""
    path, _, name = text.rpartition(":")
    if text.endswith(".py"):
        raise InputError(f"say which class of {text} plays, as in {text}:MyLearner")
    if not path.endswith(".py"):
        return text
    player = member_of(run_file(path), name, lambda value: isinstance(value, type))
    player = guarded(player, path)() if isinstance(player, type) else player
    methods = {key: staticmethod(guarded(getattr(player, key), path)) for key in PLAYER_METHODS if hasattr(player, key)}
    return type(name, (), {**methods, "__repr__": lambda _: text})()
