"""Games and functions as a user would define them."""

from fractions import Fraction
from itertools import combinations, product

import tlverify as tv


@tv.game("MYSD")
def self_directed(g):
    x = g.point(by="learner")
    guess, truth = g.label(x, by="learner"), g.label(x, by="adversary")
    g.reply(gives=[truth, guess], cost=0)
    g.reply(gives=[truth], avoids=[guess], cost=1)


@tv.game("MYBL")
def bandit(g):
    guess = g.label(g.point(by="adversary"), by="learner")
    g.reply(gives=[guess], cost=0)
    g.reply(avoids=[guess], cost=1)


@tv.game("MYMQ")
def membership(g):
    g.reply(gives=g.label(g.point(by="learner"), by="adversary"), cost=1)


@tv.game("MYEQ")
def equivalence(g):
    h = g.concept(by="learner")
    x = g.point(by="adversary")
    g.reply(gives=[g.label(x, by="adversary")], avoids=[h.at(x)], cost=1)


@tv.game("MYL")
def littlestone(g):
    x = g.point(by="adversary")
    guess, truth = g.label(x, by="learner"), g.label(x, by="adversary")
    g.reply(gives=[truth, guess], cost=0)
    g.reply(gives=[truth], avoids=[guess], cost=1)


@tv.measure("HS")
def hollow_star(C):
    def is_hollow(points, pattern):
        seen = {tuple(row[x] for x in points) for row in C}
        flips = ((*pattern[:i], 1 - y, *pattern[i + 1 :]) for i, y in enumerate(pattern))
        return pattern not in seen and seen.issuperset(flips)

    everywhere = range(len(C.points))
    sets = (points for size in everywhere for points in combinations(everywhere, size + 1))
    return max((len(s) for s in sets for p in product((0, 1), repeat=len(s)) if is_hollow(s, p)), default=0)


@tv.measure("DENSITY")
def density(C):
    def of(part):
        lines = {(x, *row[:x], *row[x + 1 :]) for row in part for x in range(len(row))}
        return Fraction(len(part) * len(C.points) - len(lines), len(part))

    return max(of(part) for size in range(len(C)) for part in combinations(C, size + 1))
