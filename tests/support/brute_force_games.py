"""The values of games, by their recursions written out plainly."""

import math
from fractions import Fraction
from functools import cache
from itertools import product

from brute_force import parts


def expected_value(rows, sequence):
    """M*(rows, sequence)."""
    if not sequence or len(rows) == 1:
        return Fraction(0)
    values = sorted((expected_value(part, sequence[1:]) for part in parts(rows, sequence[0])), reverse=True)
    return max((sum(values[:j]) + j - 1) / j for j in range(1, len(values) + 1))


def indices(names):
    return [int(name[1:]) for name in names]


def names(sequence):
    return [f"x{x}" for x in sequence]


# The four games, each by its own recursion and not by its rules.


def _splits(rows):
    return [split for x in range(len(rows[0])) if len(split := [tuple(part) for part in parts(rows, x)]) > 1]


@cache
def self_directed(rows):
    def after(split):
        values = sorted(map(self_directed, split), reverse=True)
        return max(values[0], values[1] + 1)

    return min(map(after, _splits(rows)), default=0)


@cache
def membership_queries(rows):
    return min((1 + max(map(membership_queries, split)) for split in _splits(rows)), default=0)


@cache
def bandit_littlestone(rows):
    def after(right):
        return max(bandit_littlestone(right), 1 + bandit_littlestone(tuple(row for row in rows if row not in right)))

    return max((min(map(after, split)) for split in _splits(rows)), default=0)


def equivalence_queries(whole):
    @cache
    def value(rows):
        def after(h):
            counterexamples = {(x, row[x]) for row in rows for x in range(len(h)) if row[x] != h[x]}
            kept = [tuple(row for row in rows if row[x] == y) for x, y in counterexamples]
            return math.inf if rows in kept else 1 + max(map(value, kept))

        return min(map(after, whole)) if len(rows) > 1 else 0

    return value(whole)


GAMES = {"SD": self_directed, "BL": bandit_littlestone, "MQ": membership_queries, "EQ": equivalence_queries}


def distinct(rows):
    return tuple(dict.fromkeys(map(tuple, rows)))


def value_by_rules(rows, game):
    """The value of a game as a certificate holds it, straight from the definition. It may be infinite."""
    whole, choices = distinct(rows), game["choices"]

    def options(choice, chosen, left):
        if choice["kind"] == "label":
            return {row[chosen[choice["point"]]] for row in whole}
        if choice["kind"] == "concept":
            return whole
        return [x for x in range(len(whole[0])) if choice["by"] == "adversary" or len({row[x] for row in left}) > 1]

    def gives(row, chosen, source, point):
        x = chosen[point]
        return row[x] == (chosen[source][x] if choices[source]["kind"] == "concept" else chosen[source])

    def after_reply(reply, chosen, left):
        kept = tuple(
            row
            for row in left
            if all(gives(row, chosen, *y) for y in reply["gives"])
            and not any(gives(row, chosen, *y) for y in reply["avoids"])
        )
        if kept == left:
            return math.inf if reply["cost"] else 0
        return reply["cost"] + value(kept) if kept else 0

    def after(chosen, left):
        if len(chosen) == len(choices):
            return max(after_reply(reply, chosen, left) for reply in game["replies"])
        choice = choices[len(chosen)]
        best = max if choice["by"] == "adversary" else min
        return best(after((*chosen, option), left) for option in options(choice, chosen, left))

    @cache
    def value(left):
        return after((), left) if len(left) > 1 else 0

    return value(whole)


def random_round(random):
    """A game as a certificate holds it, with some costly reply. It need not have a value."""
    players = ("learner", "adversary")
    choices = [{"kind": "concept", "by": random.choice(players)}] * (random.random() < 0.25)
    choices += [{"kind": "point", "by": random.choice(players)} for _ in range(1 + (random.random() < 0.2))]
    points = [number for number, choice in enumerate(choices) if choice["kind"] == "point"]
    labels = [[0, x] for x in points if choices[0]["kind"] == "concept"]
    for _ in range(random.randint(1, 2)):
        labels.append([len(choices), random.choice(points)])
        choices.append({"kind": "label", "by": random.choice(players), "point": labels[-1][1]})
    replies = []
    for number in range(random.randint(1, 3)):
        named = random.sample(labels, random.randint(1, min(2, len(labels))))
        cut = random.randint(0, len(named))
        replies.append({"gives": named[:cut], "avoids": named[cut:], "cost": random.randint(number == 0, 1)})
    return {"choices": choices, "replies": replies}


def describing(game):
    """The function for `tv.game` that makes these rules."""

    def describe(g):
        made = []
        for choice in game["choices"]:
            about = [made[choice["point"]]] if "point" in choice else []
            made.append(getattr(g, choice["kind"])(*about, by=choice["by"]))

        def label(source, point):
            return made[source].at(made[point]) if game["choices"][source]["kind"] == "concept" else made[source]

        for reply in game["replies"]:
            g.reply([label(*y) for y in reply["gives"]], [label(*y) for y in reply["avoids"]], cost=reply["cost"])

    return describe


# The transductive game, with no state shared and no concept merged.


def bandit_value(rows, sequence):
    if not sequence:
        return 0

    def after(right):
        wrong = [row for row in rows if row not in right]
        return max(bandit_value(right, sequence[1:]), 1 + bandit_value(wrong, sequence[1:]) if wrong else 0)

    return min(map(after, parts(rows, sequence[0])))


def regret_value(rows, sequence, errors=None):
    errors = errors or [0] * len(rows)
    if not sequence:
        return Fraction(-min(errors))
    x, rest = sequence[0], sequence[1:]
    after = ([e + (row[x] != y) for e, row in zip(errors, rows)] for y in {row[x] for row in rows})
    values = sorted((regret_value(rows, rest, each) for each in after), reverse=True)
    return max((sum(values[:j]) + j - 1) / j for j in range(1, len(values) + 1))


ON_SEQUENCE = {"bandit": bandit_value, "randomized": expected_value, "regret": regret_value}


def at_horizon(name, rows, horizon):
    rows = distinct(rows)
    return max(ON_SEQUENCE[name](rows, sequence) for sequence in product(range(len(rows[0])), repeat=horizon))
