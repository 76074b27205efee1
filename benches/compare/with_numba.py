"""NumPy draws and adds in bulk, which beats a call for each draw, and compiled loops count."""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from peer import SIDES, TARGET, Statistics, report
from with_numpy import chunks, draw, totals


@njit(cache=True)
def count_spins(
    spins: NDArray[np.uint16], start: int, counts: NDArray[np.int64], state: NDArray[np.int64]
) -> None:
    doubles, triples, target_doubles, waits, first_wait, waited = state[:6]
    longest_even, even_start, longest_odd, odd_start, even, odd, previous, was_double = state[6:]
    for index in range(spins.size):
        spin, pocket = start + index + 1, np.int64(spins[index])
        counts[spins[index]] += 1
        double = np.int64(pocket == previous)
        doubles += double
        triples += double & was_double
        if (pocket ^ TARGET) | (previous ^ TARGET) == 0:
            target_doubles += 1
            if waited != spin - 1:
                waits, waited, first_wait = waits + 1, spin, first_wait or spin
        # Masks, as a branch here would be a coin toss.
        even = (even + 1) & -(0x15_5555_5554 >> pocket & 1)
        odd = (odd + 1) & -(pocket & 1)
        if even > longest_even:
            longest_even, even_start = even, spin + 1 - even
        if odd > longest_odd:
            longest_odd, odd_start = odd, spin + 1 - odd
        previous, was_double = pocket, double
    state[:6] = doubles, triples, target_doubles, waits, first_wait, waited
    state[6:] = longest_even, even_start, longest_odd, odd_start, even, odd, previous, was_double


@njit(cache=True)
def count_totals(rolls: NDArray[np.uint16], counts: NDArray[np.int64]) -> None:
    for roll in range(rolls.size):
        counts[rolls[roll]] += 1


def simulate(work: str, size: int) -> Statistics:
    if work == "roulette":
        counts, state = np.zeros(37, np.int64), np.zeros(14, np.int64)
        state[12] = -1  # No pocket comes before the first.
        for start, count in chunks(size):
            count_spins(draw(37, count), start, counts, state)
        return counts.tolist(), state[:10].tolist()

    counts = np.zeros(sum(SIDES[work]), np.int64)
    for _, count in chunks(size):
        count_totals(totals(work, count), counts)
    return counts.tolist(), []


if __name__ == "__main__":
    report(simulate)
