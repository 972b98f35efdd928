"""The value of the randomized game, by its recursion written out plainly."""

from fractions import Fraction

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
