"""Small random shapes, many of them symmetric."""

import random

import tlverify as tv
from tlverify.checker.shapes.written import write_shape


def random_dimension(seed):
    """Its shape of size 1 is random, and no larger one occurs."""

    @tv.define("X")
    def dimension(w, d):
        r = random.Random(seed)
        if d > 1:
            x = w.point()
            return w.differ(*(w.label(x) for _ in range(50)))
        values = r.choice([[None], [None, None], [None, None], [None, None, None], [0, 1], [None, 1], [None, 7]])
        labels = [[w.label(x, value) for value in values] for x in [w.point() for _ in range(r.randint(1, 3))]]
        turns = range(len(labels)) if r.random() < 0.6 else [0]  # with them all, it is closed under rotation
        flips = [1, -1] if r.random() < 0.5 else [1]
        for at_point in labels if r.random() < 0.7 else labels[:1]:
            w.differ(at_point[: r.choice([2, 3]) if turns == [0] else 3])
        for _ in range(r.randint(1, 3)):
            demands = [(x, r.randrange(len(values)), r.random() < 0.7) for x in range(len(labels)) if r.random() < 0.7]
            for turn in turns:
                for flip in flips:
                    moved = [(labels[(x + turn) % len(labels)][::flip][y], gives) for x, y, gives in demands]
                    w.concept([y for y, gives in moved if gives], [y for y, gives in moved if not gives])

    return dimension


def shape_of(dimension, size):
    return write_shape(dimension._measure.shape(size))
