"""Six of the built-in dimensions and the star number, written again as a user would."""

from itertools import product

import tlverify as tv


def two_labels(w, x):
    a, b = w.label(x), w.label(x)
    w.differ(a, b)
    return a, b


@tv.define("MYN")
def natarajan(w, d):
    for pattern in product(*(two_labels(w, w.point()) for _ in range(d))):
        w.concept(gives=pattern)


@tv.define("MYG")
def graph(w, d):
    f = [w.label(w.point()) for _ in range(d)]
    for agrees in product([True, False], repeat=d):
        w.concept(gives=[y for y, a in zip(f, agrees) if a], avoids=[y for y, a in zip(f, agrees) if not a])


@tv.define("MYD")
def level_littlestone(w, d):
    levels = [w.point() for _ in range(d)]

    def grow(path):
        if len(path) == d:
            return w.concept(gives=path)
        for y in two_labels(w, levels[len(path)]):
            grow([*path, y])

    grow([])


@tv.define("MYL")
def littlestone(w, d):
    def grow(path):
        if len(path) == d:
            return w.concept(gives=path)
        for y in two_labels(w, w.point()):
            grow([*path, y])

    grow([])


@tv.define("MYSG")
def sequential_graph(w, d):
    def grow(given, avoided):
        if len(given) + len(avoided) == d:
            return w.concept(gives=given, avoids=avoided)
        y = w.label(w.point())
        grow([*given, y], avoided)
        grow(given, [*avoided, y])

    grow([], [])


@tv.define("MYNT")
def natarajan_threshold(w, d):
    f, g = zip(*(two_labels(w, w.point()) for _ in range(d)))
    for i in range(d + 1):
        w.concept(gives=f[:i] + g[i:])


@tv.define("MYSTAR")
def star(w, d):
    centre = [w.label(w.point()) for _ in range(d)]
    w.concept(gives=centre)
    for i in range(d):
        w.concept(gives=centre[:i] + centre[i + 1 :], avoids=[centre[i]])
