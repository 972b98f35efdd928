"""The dimensions straight from their definitions, sharing nothing with the code under test."""

import random
from functools import cache
from itertools import combinations, permutations, product


def largest(exists):
    size = 0
    while exists(size + 1):
        size += 1
    return size


def patterns(rows, points):
    return {tuple(row[x] for x in points) for row in rows}


def labels(rows, x):
    return {row[x] for row in rows}


def point_sets(rows, size):
    return combinations(range(len(rows[0])), size)


def vc(rows):
    return largest(lambda d: any(len(patterns(rows, s)) == 2**d for s in point_sets(rows, d)))


def natarajan(rows):
    def shattered(points):
        seen = patterns(rows, points)
        return any(
            all(a != b for a, b in zip(f, g)) and seen.issuperset(product(*zip(f, g))) for f, g in combinations(seen, 2)
        )

    return largest(lambda d: any(map(shattered, point_sets(rows, d))))


def ds(rows):
    def shattered(points):
        cube, size = patterns(rows, points), None
        while size != len(cube):
            size = len(cube)
            apart = {p: [[i for i in range(len(p)) if p[i] != q[i]] for q in cube] for p in cube}
            cube = {p for p in cube if all([i] in apart[p] for i in range(len(p)))}
        return bool(cube)

    return largest(lambda d: any(map(shattered, point_sets(rows, d))))


def graph(rows):
    def shattered(points):
        seen = patterns(rows, points)
        return any(len({tuple(a == b for a, b in zip(f, p)) for p in seen}) == 2 ** len(points) for f in seen)

    return largest(lambda d: any(map(shattered, point_sets(rows, d))))


def parts(rows, x):
    return [tuple(row for row in rows if row[x] == y) for y in labels(rows, x)]


def littlestone(rows):
    @cache
    def has_tree(rows, depth):
        splits = (parts(rows, x) for x in range(len(rows[0])) if len(labels(rows, x)) > 1)
        return depth == 0 or any(sum(has_tree(part, depth - 1) for part in split) >= 2 for split in splits)

    return largest(lambda d: has_tree(tuple(map(tuple, rows)), d))


def level_shattered(rows, sequence):
    return not sequence or sum(level_shattered(part, sequence[1:]) for part in parts(rows, sequence[0])) >= 2


def level_littlestone(rows):
    return largest(lambda d: any(level_shattered(rows, s) for s in permutations(range(len(rows[0])), d)))


def rank(rows, sequence):
    """b(rows, sequence)."""
    if not sequence or len(rows) == 1:
        return 0
    values = sorted((rank(part, sequence[1:]) for part in parts(rows, sequence[0])), reverse=True)
    return max(values[0], values[1] + 1) if len(values) > 1 else values[0]


def branching(rows, depth=None):
    width = len(rows[0])
    return max(rank(rows, s) for s in permutations(range(width), width if depth is None else min(depth, width)))


def sequential_graph(rows):
    pairs = [(x, y) for x in range(len(rows[0])) for y in labels(rows, x)]
    return littlestone([[row[x] != y for x, y in pairs] for row in rows])


def threshold(rows):
    def shattered(points):
        # An order and its reverse have the same chains, with f and g exchanged.
        for order in (order for order in permutations(points) if order <= order[::-1]):
            seen = patterns(rows, order)
            for f, g in permutations(seen, 2):
                if all(a != b for a, b in zip(f, g)) and all(f[:i] + g[i:] in seen for i in range(len(order))):
                    return True
        return False

    return largest(lambda d: any(map(shattered, point_sets(rows, d))))


DEFINITIONS = {
    "VC": vc, "N": natarajan, "DS": ds, "G": graph, "D": level_littlestone, "B": branching, "L": littlestone,
    "SG": sequential_graph, "NT": threshold,
}  # fmt: skip


def is_binary(rows):
    return all(len(labels(rows, x)) <= 2 for x in range(len(rows[0])))


def all_dimensions(rows):
    return {name: define(rows) for name, define in DEFINITIONS.items() if name != "VC" or is_binary(rows)}


def random_class(seed, concepts=20, points=5):
    """Small and varied: with constant and twin points, repeated rows, and points with a label for each concept."""
    r = random.Random(seed)
    m = 1 if seed % 17 == 0 else r.randint(2, concepts)
    n = 1 if seed % 13 == 0 else r.randint(2, points)
    columns = []
    for _ in range(n):
        style = r.choice([2, 2, 2, 2, "twin", 1] if seed % 3 == 0 else [2, 2, 3, 3, 4, m // 2 + 1, "own", "twin", 1])
        if style == "own":
            columns.append(list(range(m)))
        elif style == "twin" and columns:
            columns.append([y + 1 for y in r.choice(columns)])
        else:
            k = 2 if style == "twin" else style
            columns.append(r.choices(range(k), [r.random() + 0.4 for _ in range(k)], k=m))
    return [list(row) for row in zip(*columns)]
