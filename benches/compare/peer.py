"""What the Python peers share: the work, and how it is timed and reported."""

import json
import sys
import time
from collections.abc import Callable

TARGET = 13
SIDES = {
    "2d6": (6, 6),
    "3d4+d6": (4, 4, 4, 6),
    "2d8": (8, 8),
    "2d20": (20, 20),
    "2d100": (100, 100),
    "2d1000": (1000, 1000),
    "100d6": (6,) * 100,
    "d20+d100+d3": (20, 100, 3),
    "4d6kh3": (6,) * 4,
    "2d20kh1": (20, 20),
    "8d10>=7": (10,) * 8,
}

# The histogram, and the patterns in the order of plain.rs.
Statistics = tuple[list[int], list[int]]


def report(simulate: Callable[[str, int], Statistics]) -> None:
    work, size = sys.argv[1], int(sys.argv[2])
    simulate(work, 1000)  # Compiles and warms up.
    start = time.perf_counter()
    counts, patterns = simulate(work, size)
    print(json.dumps([time.perf_counter() - start, counts, patterns]))
