"""Every small class, isomorphism by trying every order, and random claims with their meaning in Python."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import comb


def invariant(rows):
    """Equal for two tables exactly when they are isomorphic: the least over all orders of the concepts."""

    def renamed(column):
        labels = [label for label in dict.fromkeys(column) if label is not None]
        return tuple(-1 if label is None else labels.index(label) for label in column)

    return min(tuple(sorted(map(renamed, zip(*order)))) for order in permutations(rows))


def on_the_grid(rows, labels):
    """The same for a class of many concepts on few points: the least image under all symmetries of the grid."""
    rows = list(zip(*([list(dict.fromkeys(column)).index(y) for y in column] for column in zip(*rows))))
    return min(_images(rows, len(rows[0]), labels))


def _images(rows, points, labels):
    for order, names in product(permutations(range(points)), product(permutations(range(labels)), repeat=points)):
        yield tuple(sorted(tuple(name[row[x]] for x, name in zip(order, names)) for row in rows))


@cache
def census(points, labels):
    """One table of each isomorphism class with at most so many points and labels."""
    found = []
    for n in range(1, points + 1):
        grid, seen = list(product(range(labels), repeat=n)), set()
        for rows in (rows for size in range(len(grid)) for rows in combinations(grid, size + 1)):
            if rows not in seen:
                images = set(_images(rows, n, labels))
                seen |= images
                found.append(min(images))
    return found


def random_term(random, names, depth=1):
    """Its text, and a function from values to a number, which is None where it divides by zero."""
    if not depth or random.random() < 0.5:
        name = random.choice([*names, *names, 1, 2, 3])
        return str(name), lambda values: values.get(name, name)
    (left, first), (right, second) = (random_term(random, names, depth - 1) for _ in range(2))
    form, operation = random.choice([
        ("({}+{})", lambda a, b: a + b), ("({}-{})", lambda a, b: a - b), ("({}*{})", lambda a, b: a * b),
        ("({}/{})", lambda a, b: Fraction(a, b) if b else None), ("binom({},{})", comb),
    ])  # fmt: skip
    return form.format(left, right), lambda values: operation(first(values), second(values))


def random_claim(random, names, depth=2):
    """Its text, and a function from values to True, False, or None for neither, by Kleene's tables."""
    if not depth or random.random() < 0.25:
        name, (text, term) = random.choice(names), random_term(random, names)
        sign, signs = random.choice([("<", {-1}), ("<=", {-1, 0}), ("=", {0}), ("!=", {-1, 1}), (">", {1})])

        def compares(values):
            a, b = term(values), values[name]
            return None if a is None else (a > b) - (a < b) in signs

        return f"{text}{sign}{name}", compares
    (left, first), (right, second) = (random_claim(random, names, depth - 1) for _ in range(2))
    form, join = random.choice([
        ("({}, {})", _both), ("({} or {})", lambda a, b: _not(_both(_not(a), _not(b)))),
        ("({} => {})", lambda a, b: _not(_both(a, _not(b)))), ("not ({}, {})", lambda a, b: _not(_both(a, b))),
    ])  # fmt: skip
    return form.format(left, right), lambda values: join(first(values), second(values))


def _not(truth):
    return None if truth is None else not truth


def _both(a, b):
    return False if False in (a, b) else a and b
