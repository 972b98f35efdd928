"""The teaching dimensions and compression sizes straight from their definitions, sharing nothing with the product."""

from itertools import combinations, count


def distinct(rows):
    return list(dict.fromkeys(map(tuple, rows)))


def subsets(items, largest):
    return [part for size in range(min(largest, len(items)) + 1) for part in combinations(items, size)]


def differ(a, b, points):
    return any(a[x] != b[x] for x in points)


def teaches(points, row, among):
    return all(differ(row, other, points) for other in among if other != row)


def smallest_teaching_set(row, among):
    return next(len(points) for points in subsets(range(len(row)), len(row)) if teaches(points, row, among))


def td(rows):
    return max(smallest_teaching_set(row, distinct(rows)) for row in distinct(rows))


def rtd(rows):
    left, largest = distinct(rows), 0
    while left:
        size, row = min((smallest_teaching_set(row, left), row) for row in left)
        left.remove(row)
        largest = max(largest, size)
    return largest


def can_choose(options, compatible):
    """Whether each key can take one of its options, so that every two choices are compatible."""
    if not options:
        return True
    key = min(options, key=lambda key: len(options[key]))
    return any(
        can_choose(
            {
                other: [o for o in rest if compatible(key, choice, other, o)]
                for other, rest in options.items()
                if other != key
            },
            compatible,
        )
        for choice in options[key]
    )


def nctd(rows):
    def has_teacher(size):
        options = {row: list(combinations(range(len(row)), size)) for row in distinct(rows)}
        return can_choose(options, lambda a, of_a, b, of_b: differ(a, b, of_a + of_b))

    return next(filter(has_teacher, count()))


def samples_of(rows):
    return sorted({sample for row in rows for sample in subsets(list(enumerate(row)), len(row))})


def scheme_size(rows, seen):
    """Samples whose kept parts look the same get one labelling, so they must not contradict each other."""

    def compatible(a, kept_of_a, b, kept_of_b):
        return kept_of_a != kept_of_b or all(dict(a).get(x, y) == y for x, y in b)

    def has_scheme(size):
        return can_choose({s: [seen(kept) for kept in subsets(s, size)[::-1]] for s in samples_of(rows)}, compatible)

    return next(filter(has_scheme, range(len(rows[0]) + 1)), None)


def compress(rows):
    return scheme_size(rows, lambda kept: kept)


def unlabeled(rows):
    """None if there is no scheme of any size."""
    return scheme_size(rows, lambda kept: [x for x, _ in kept])


DEFINITIONS = {"TD": td, "RTD": rtd, "NCTD": nctd, "compress": compress, "unlabeled": unlabeled}
