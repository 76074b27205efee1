"""Whole-array NumPy, in chunks that stay in the cache."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from peer import SIDES, TARGET, Statistics, report

CHUNK = 1 << 16
BINS = 50
rng = np.random.default_rng(2026)
SAMPLE = rng.random(100) * 2


def chunks(size: int, most: int = CHUNK) -> Iterator[tuple[int, int]]:
    return ((start, min(most, size - start)) for start in range(0, size, most))


def draw(sides: int, count: int) -> NDArray[np.uint16]:
    # Bounded 16-bit draws are rejected less often than 8-bit ones, and come faster.
    return rng.integers(sides, size=count, dtype=np.uint16)


class Streak:
    def __init__(self) -> None:
        self.last_break = -1
        self.longest = 0
        self.start = 0

    def count(self, start: int, breaks: NDArray[np.bool_]) -> None:
        ends = np.flatnonzero(breaks)
        if ends.size:
            gaps = np.diff(ends, prepend=self.last_break - start)
            best = int(gaps.argmax())
            length = int(gaps[best]) - 1
            if length > self.longest:
                self.longest, self.start = length, start + int(ends[best]) - length + 1
            self.last_break = start + int(ends[-1])


def roulette(size: int) -> Statistics:
    counts = np.zeros(37, np.int64)
    doubles = triples = target_doubles = waits = first_wait = waited = 0
    even, odd = Streak(), Streak()
    before = np.array([98, 99], np.uint16)
    for start, count in chunks(size):
        spins = draw(37, count)
        counts += np.bincount(spins, minlength=37)
        joined = np.concatenate((before, spins))
        before = joined[-2:]
        same = joined[1:] == joined[:-1]
        doubles += int(np.count_nonzero(same[1:]))
        triples += int(np.count_nonzero(same[1:] & same[:-1]))
        for spin in (np.flatnonzero(same[1:] & (spins == TARGET)) + start + 1).tolist():
            target_doubles += 1
            if waited != spin - 1:
                waits, waited, first_wait = waits + 1, spin, first_wait or spin
        is_odd = (spins & 1) == 1
        even.count(start, is_odd | (spins == 0))
        odd.count(start, ~is_odd)
    for streak in even, odd:
        streak.count(size, np.array([True]))
    repeats = [doubles, triples, target_doubles, waits, first_wait, waited]
    return counts.tolist(), [*repeats, even.longest, even.start, odd.longest, odd.start]


def totals(work: str, count: int) -> NDArray[np.uint16]:
    if work == "4d6kh3":
        dice = draw(6, 4 * count).reshape(4, count)
        kept: NDArray[np.uint16] = dice.sum(axis=0, dtype=np.uint16) - dice.min(axis=0)
        return kept
    if work == "2d20kh1":
        return np.maximum(draw(20, count), draw(20, count))
    total = np.zeros(count, np.uint16)
    for sides in SIDES[work]:
        total += draw(sides, count) >= 6 if work == "8d10>=7" else draw(sides, count)
    return total


def reals(work: str, count: int) -> NDArray[np.float64]:
    """Scaled to lie mostly from 0 to 1."""
    if work == "normal":
        return rng.standard_normal(count) / 10 + 0.5
    if work == "exponentials":
        values = rng.standard_exponential((40, count))
    else:
        values = SAMPLE[draw(SAMPLE.size, SAMPLE.size * count)].reshape(SAMPLE.size, count)
    means: NDArray[np.float64] = values.mean(axis=0) / 2
    return means


def summarised(work: str, size: int) -> Statistics:
    counts, sums = np.zeros(BINS, np.int64), np.zeros(2)
    for _, count in chunks(size, CHUNK if work == "normal" else CHUNK // 64):
        values = reals(work, count)
        sums += values.sum(), np.square(values).sum()
        counts += np.bincount((values * BINS).astype(np.intp).clip(0, BINS - 1), minlength=BINS)
    return counts.tolist(), []


def darts(size: int) -> Statistics:
    hits = sum(int(np.count_nonzero(rng.random(n) ** 2 + rng.random(n) ** 2 <= 1)) for _, n in chunks(size))
    return [size - hits, hits], []


def simulate(work: str, size: int) -> Statistics:
    if work == "roulette":
        return roulette(size)
    if work == "darts":
        return darts(size)
    if work not in SIDES:
        return summarised(work, size)
    counts = np.zeros(sum(SIDES[work]), np.int64)
    for _, count in chunks(size):
        counts += np.bincount(totals(work, count), minlength=counts.size)
    return counts.tolist(), []


if __name__ == "__main__":
    report(simulate)
