"""The list and pattern dimensions straight from their definitions, for total and partial classes.

None is an undefined cell. Nothing here is shared with the code under test.
"""

import random
from functools import cache
from itertools import combinations, permutations, product

from brute_force import largest, point_sets


def patterns(rows, points):
    return {p for p in (tuple(row[x] for x in points) for row in rows) if None not in p}


def labels(rows, x):
    return sorted({row[x] for row in rows} - {None})


def sequences(rows, length):
    return permutations(range(len(rows[0])), length)


def parts(rows, x):
    return [tuple(row for row in rows if row[x] == y) for y in labels(rows, x)]


def natarajan(rows, k):
    def shattered(points):
        seen, choices = patterns(rows, points), (combinations(labels(rows, x), k + 1) for x in points)
        return any(seen.issuperset(product(*box)) for box in product(*choices))

    return largest(lambda d: any(map(shattered, point_sets(rows, d))))


def ds(rows, k):
    def neighbours(cube, p, i):
        return sum([j for j in range(len(p)) if p[j] != q[j]] == [i] for q in cube)

    def shattered(points):
        cube, size = patterns(rows, points), None
        while size != len(cube):
            size = len(cube)
            cube = {p for p in cube if all(neighbours(cube, p, i) >= k for i in range(len(p)))}
        return bool(cube)

    return largest(lambda d: any(map(shattered, point_sets(rows, d))))


def level_littlestone(rows, k):
    def shattered(rows, sequence):
        return not sequence or sum(shattered(part, sequence[1:]) for part in parts(rows, sequence[0])) > k

    return largest(lambda d: any(shattered(rows, s) for s in sequences(rows, d)))


def branching(rows, k):
    def best(rows, sequence):
        """The most branching nodes that every path of a tree can pass; -1 if there is no tree."""
        if not sequence:
            return 0
        values = sorted((best(part, sequence[1:]) for part in parts(rows, sequence[0])), reverse=True)
        values = [value for value in values if value >= 0]
        return max([-1, *values[:1], *(value + 1 for value in values[k : k + 1])])

    return max(best(rows, s) for length in range(len(rows[0]) + 1) for s in sequences(rows, length))


def list_mistakes(rows, sequence, k):
    """The game itself: the learner picks a list of k labels, and the adversary a label."""
    if not sequence:
        return 0
    after = {part[0][sequence[0]]: list_mistakes(part, sequence[1:], k) for part in parts(rows, sequence[0])}
    lists = combinations(after, min(k, len(after)))
    return min(max(value + (y not in answer) for y, value in after.items()) for answer in lists)


def littlestone(rows, k):
    @cache
    def has_tree(rows, depth):
        splits = (parts(rows, x) for x in range(len(rows[0])))
        return depth == 0 or any(sum(has_tree(part, depth - 1) for part in split) > k for split in splits)

    return largest(lambda d: has_tree(tuple(map(tuple, rows)), d))


def graph(rows):
    def shattered(points):
        seen = patterns(rows, points)
        return any(len({tuple(a == b for a, b in zip(f, p)) for p in seen}) == 2 ** len(points) for f in seen)

    return largest(lambda d: any(map(shattered, point_sets(rows, d))))


def star(rows):
    def is_star(points):
        seen = patterns(rows, points)
        rays = ([[i for i in range(len(f)) if f[i] != p[i]] for p in seen] for f in seen)
        return any(all([i] in apart for i in range(len(points))) for apart in rays)

    return largest(lambda d: any(map(is_star, point_sets(rows, d))))


def eluder(rows):
    def eludes(f, points):
        leaving = (
            [p for p in patterns(rows, points[: i + 1]) if p[:i] == f[:i] and p[i] != f[i]] for i in range(len(f))
        )
        return all(leaving)

    return largest(lambda d: any(eludes(f, s) for s in sequences(rows, d) for f in patterns(rows, s)))


def threshold(rows):
    def steps(d):
        return {(1,) * i + (0,) * (d - i) for i in range(d + 1)}

    return largest(lambda d: any(steps(d) <= patterns(rows, s) for s in sequences(rows, d)))


def dual_vc(rows):
    dual = list(zip(*set(map(tuple, rows))))
    return largest(lambda d: any(len(patterns(dual, s)) == 2**d for s in point_sets(dual, d)))


WITH_LISTS = {"N": natarajan, "DS": ds, "D": level_littlestone, "B": branching, "L": littlestone}


def all_values(rows, list_sizes=(1, 2)):
    values = {name + f"@{k}" * (k > 1): define(rows, k) for name, define in WITH_LISTS.items() for k in list_sizes}
    values |= {"G": graph(rows), "STAR": star(rows), "ELUDER": eluder(rows)}
    if all(len(labels(rows, x)) <= 2 for x in range(len(rows[0]))):
        values["VC"] = natarajan(rows, 1)
    if all(label in (0, 1, None) for row in rows for label in row):
        values |= {"TH": threshold(rows), "DVC": dual_vc(rows)}
    return values


def occurs(rows, shape):
    """For a shape as a certificate holds it."""
    for points in product(range(len(rows[0])), repeat=shape["points"]):
        places = [points[label["point"]] for label in shape["labels"]]
        options = ([y["value"]] if "value" in y else labels(rows, x) for y, x in zip(shape["labels"], places))
        for chosen in product(*options):
            if all(chosen[a] != chosen[b] for a, b in shape["differ"]) and all(
                any(_meets(row, condition, places, chosen) for row in rows) for condition in shape["conditions"]
            ):
                return True
    return False


def _meets(row, condition, places, chosen):
    gives = all(row[places[y]] == chosen[y] for y in condition["gives"])
    return gives and all(row[places[y]] not in (None, chosen[y]) for y in condition["avoids"])


def random_class(seed, concepts=30, points=4):
    """Every second one is partial. Some have twins and constant points, and some only the labels 0 and 1."""
    r = random.Random(seed)
    m, width, gaps = r.randint(1, concepts), r.choice([2, 2, 3, 3, 4]), seed % 2 * r.choice([0.05, 0.2, 0.4])
    columns = []
    for _ in range(r.randint(1, points)):
        column = r.choices(range(r.choice([width] * 6 + [1])), k=m)
        if columns and r.random() < 0.15:
            column = [0 if y is None else width - 1 - y for y in r.choice(columns)]
        columns.append([None if r.random() < gaps else y for y in column])
    return [list(row) for row in zip(*columns)]
