"""croupier's Python module against NumPy. It prints the best seconds of each."""

import json
import timeit
from collections.abc import Callable

import croupier
import numpy as np
import pandas as pd

SIZE = 1_000_000
rng = np.random.default_rng(2026)


def by_numpy() -> pd.DataFrame:
    # A row for each die, in bytes, is several times as fast as the usual sort of a row for each roll.
    dice = rng.integers(1, 7, size=(4, SIZE), dtype=np.uint8)
    best = dice.sum(axis=0, dtype=np.uint8) - dice.min(axis=0)
    return pd.DataFrame({"outcome": best.astype(np.int64)}, copy=False)


def by_croupier() -> pd.DataFrame:
    return croupier.roll("4d6kh3", SIZE, seed=2026, threads=1)


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=5, repeat=20)) / 5


assert abs(by_numpy()["outcome"].mean() - by_croupier()["outcome"].mean()) < 0.02
print(json.dumps([seconds(by_croupier), seconds(by_numpy), seconds(lambda: croupier.odds("3d6").mean)]))
