"""Certifies the known sizes of binary codes as covers and packings of the cube, and times each.

Run: python benchmarks/codes.py [--shuffle SEED]
"""

import argparse
import json
import sys
import time
from fractions import Fraction

import tlverify as tv

# (call, length, radius in points, size): A(n, 3) for packings and K(n, 1) for covers.
CODES = [
    (tv.pack, 5, 2, 4), (tv.pack, 6, 2, 8), (tv.pack, 7, 2, 16),
    (tv.cover, 5, 1, 7), (tv.cover, 6, 1, 12), (tv.cover, 7, 1, 16),
]  # fmt: skip


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="put the concepts and points in a random order")
    seed, certified = parser.parse_args().shuffle, 0
    for call, length, radius, size in CODES:
        cube = tv.families.cube(length)
        start = time.monotonic()
        result = call(
            cube if seed is None else tv.families.shuffled(cube, seed), Fraction(radius, length), time_limit=60
        )
        solved = time.monotonic()
        verified = tv.check(result.certificate).verified
        certified += bool(verified and result.certified and result.value == size)
        proof = result.lower_proof if call is tv.cover else result.upper_proof
        print(
            f"{result.quantity:5} cube({length})  {result.certified_lower}..{result.certified_upper} (known: {size})  "
            f"solve {solved - start:.2f} s  check {time.monotonic() - solved:.3f} s  "
            f"{len(json.dumps(result.certificate)):,} bytes  {proof}"
        )
    print(f"{certified} of {len(CODES)} certified within a minute each")
    return int(certified < len(CODES))


if __name__ == "__main__":
    sys.exit(main())
