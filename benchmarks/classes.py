"""Lists every class with two labels on five points. It must reach the published count within five minutes.

Run: python benchmarks/classes.py
"""

import resource
import sys
import time

import tlverify as tv

LIMIT = 300
PUBLISHED = 1_228_157  # OEIS A000616, less the empty class


def main() -> int:
    wall, cpu = time.monotonic(), time.process_time()
    count = sum(1 for _ in tv.classes(5))
    wall, cpu = time.monotonic() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{count:,} classes in {wall:.0f} s ({cpu:.0f} s of CPU), with a peak of {megabytes:.0f} MB")
    return 0 if count == PUBLISHED and wall <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
