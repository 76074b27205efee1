"""The chances of each text, worked out by icepool.

With no argument, prints the texts. With a text and a limit in seconds, prints the seconds that the
calculation took and the chance of each total, or null past the limit.
"""

import json
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

from icepool import Deck, Die, MultisetEvaluator, Order, Pool, UnsupportedOrder, Vector, d, map  # type: ignore[import-untyped]

DEPTH = 3
Text = Callable[[], Die[Any]]


def successes(count: int, score: Callable[[int], int]) -> Die[int]:
    """The total score of d10s whose tens each bring another."""
    die: Die[int] = d(10).map(score)
    for _ in range(DEPTH):
        die = Die([die + score(10) if face == 10 else score(face) for face in range(1, 11)])
    return count @ die


def attack(roll: int) -> Die[int] | int:
    return 4 @ d(6) + 3 if roll == 20 else 2 @ d(6) + 3 if roll + 5 >= 15 else 0


def rerolled_and_exploding() -> Die[int]:
    first = d(6).reroll([1], depth=1)
    return first.map({6: 6 + d(6).explode(depth=DEPTH - 1)})


SUMS: dict[str, Text] = {
    "100d6": lambda: 100 @ d(6),
    "100d20": lambda: 100 @ d(20),
    "50d10!": lambda: 50 @ d(10).explode(depth=DEPTH),
    "20d10!kh10": lambda: d(10).explode(depth=DEPTH).highest(20, 10),
    "50d20kh25": lambda: d(20).highest(50, 25),
    "200d10>=7": lambda: 200 @ (d(10) >= 7),
}
REFERENCE: dict[str, Text] = {
    "d20+5 >= 15": lambda: d(20) + 5 >= 15,
    "a = d20; if a = 20 then 4d6+3 else if a+5 >= 15 then 2d6+3 else 0": lambda: d(20).map(attack),
    "8d6 / (if d20+2 >= 15 then 2 else 1)": lambda: (8 @ d(6)) // (d(20) + 2 >= 15).if_else(2, 1),
    "2d6ro<=2": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "2d10rr<=2": lambda: 2 @ d(10).reroll([1, 2], depth="inf"),
    "max(d8!, d6!)": lambda: Pool([d(8).explode(depth=DEPTH), d(6).explode(depth=DEPTH)]).highest(1).sum(),
    "6d10e10>=8": lambda: successes(6, lambda face: face >= 8),
    "p = 6d10; count(p >= 7) - count(p = 1)": lambda: 6 @ d(10).map(lambda face: (face >= 7) - (face == 1)),
    "highest(repeat(6, 4d6kh3))": lambda: d(6).highest(4, 3).highest(6, 1),
    "p = 5d6; matches(p) = 3 and distinct(p) = 2": lambda: d(6).pool(5).all_counts() == (3, 2),
    "matches(23d365) >= 2": lambda: d(365).pool(23).largest_count() >= 2,
    "repeat(24, (2d6) = 12) >= 1": lambda: 24 @ (2 @ d(6)).map(lambda total: total == 12) >= 1,
    "repeat(100, if spin in red then 1 else -1)": lambda: 100 @ Die({1: 18, -1: 19}),
    "(d4)d6": lambda: d(4) @ d(6),
    "a = d6+2; count(2d10 < a)": lambda: (d(6) + 2).map(lambda a: 2 @ (d(10) < a)),
    "a = 3d6; b = 2d6; (nth(a, 1) > nth(b, 1)) + (nth(a, 2) > nth(b, 2))": lambda: (
        d(6).pool(3).sort_pair(">", d(6).pool(2)).size()
    ),
    "highest([d12, d10, 2d8, d6], 2)": lambda: Pool([d(12), d(10), d(8), d(8), d(6)]).highest(2).sum(),
    "straight(5d6)": lambda: d(6).pool(5).largest_straight(),
    "matches(10d10)": lambda: d(10).pool(10).largest_count(),
    "d6ro1!": rerolled_and_exploding,
    "(d6-4) / 2 * d{0:3, 1..2}": lambda: (d(6) - 4) // 2 * Die([0, 0, 0, 1, 2]),
}
HARD: dict[str, Text] = {
    "matches(100d365) >= 3": lambda: d(365).pool(100).largest_count() >= 3,
    "straight(12d20)": lambda: d(20).pool(12).largest_straight(),
    "highest(repeat(24, 3d6), 6)": lambda: (3 @ d(6)).highest(24, 6),
    "p = 30d10e10; count(p >= 8) - count(p = 1)": lambda: successes(
        30, lambda face: (face >= 8) - (face == 1)
    ),
    "a = 10d10; b = 10d10; count(a > highest(b))": lambda: map(
        lambda b: 10 @ (d(10) > b), d(10).highest(10, 1)
    ),
}


def wounds() -> Die[int]:
    def wound(dead: int, hurt: int) -> Die[tuple[int, int]]:
        return d(3).map(lambda x: (dead + 1, 0) if hurt + x >= 3 else (dead, hurt + x))

    after = [Die([(0, 0)])]
    for _ in range(12):
        after.append(after[-1].map(wound, star=True))
    return (12 @ (d(6) >= 4)).map(lambda count: after[count].marginals[0])


def cancelling() -> Die[bool]:
    def wins(first: tuple[int, ...], second: tuple[int, ...]) -> bool:
        return len(first) > 0 and (not second or (first[-2] if len(first) > 1 else 0) > second[-1])

    class Cancelling(MultisetEvaluator):  # type: ignore[misc]
        def next_state(self, state: Any, _: Any, face: int, first: int, second: int) -> Any:
            own, other = state or ((), ())
            return (own + (face,) * (first - second))[-2:], (other + (face,) * (second - first))[-1:]

        def initial_state(self, order: Order, *_: Any) -> None:
            if order != Order.Ascending:
                raise UnsupportedOrder

        def final_outcome(self, state: Any, *_: Any) -> bool:
            return wins(*state)

    pool = Pool({d(sides): 2 for sides in [12, 10, 8, 6, 4]})
    return Cancelling().evaluate(pool, pool)


def laps() -> Die[int]:
    def throw(square: int, hits: int) -> Die[tuple[int, int]]:
        return (2 @ d(6)).map(lambda total: (square + total, hits + ((square + total) % 36 == 11)))

    return 25 @ Die([(0, 0)]).map(throw, star=True, repeat=4).marginals[1]


def poker() -> Die[str]:
    class Hands(MultisetEvaluator):  # type: ignore[misc]
        def next_state(self, state: Any, _: Any, card: tuple[int, int], count: int) -> Any:
            suits, rank, run, sets = state or (frozenset(), card[0], 0, 0)
            run = count + (run if rank == card[0] else 0)
            suits = suits | {card[1]} if count and len(suits) < 2 else suits
            return (frozenset("ab") if len(suits) > 1 else suits), card[0], run, sets + (count and run == 2)

        def final_outcome(self, state: Any, *_: Any) -> str:
            return "flush" if len(state[0]) == 1 else "two sets" if state[3] == 2 else "other"

    return Hands().evaluate(Deck([(rank, suit) for rank in range(13) for suit in range(4)]).deal(5))


LOOPS: dict[str, Text] = {
    "p = 6d6; (hits: count(p >= 5), ones: count(p = 1))": lambda: (
        6 @ d(6).map(lambda face: Vector([int(face >= 5), int(face == 1)]))
    ),
    "s = sets(8d10); (widest: highest(s), groups: count(s >= 2))": lambda: (
        d(10).pool(8).all_counts().map(lambda sets: (sets[0], sum(size >= 2 for size in sets)), star=False)
    ),
    "(n, rest) = fold(w in keep(12d6 >= 4), dead = 0, hurt = 0: "
    "(x = d3; if hurt + x >= 3 then (dead + 1, 0) else (dead, hurt + x))); n": wounds,
    "p = 20d10; each(v in {1..10}: floor(count(p = v) / 2))": lambda: (d(10).pool(20) // 2).size(),
    "g = [2d12, 2d10, 2d8, 2d6, 2d4]; r = [2d12, 2d10, 2d8, 2d6, 2d4]; gg = without(g, r); "
    "rr = without(r, g); size(gg) > 0 and (size(rr) = 0 or nth(gg, 2) > highest(rr))": cancelling,
    "def lap = (a = (2d6); b = a + 2d6; c = b + 2d6; e = c + 2d6; "
    "count([mod(a, 36), mod(b, 36), mod(c, 36), mod(e, 36)] = 11)); repeat(25, lap)": laps,
    "s = sets(rank(draw(7, cards))); highest(s) = 3 and nth(s, 2) >= 2": lambda: (
        Deck(range(13), times=4)
        .deal(7)
        .all_counts()
        .map(lambda sets: sets[0] == 3 and sets[1] >= 2, star=False)
    ),
    "hand = draw(5, cards); s = sets(rank(hand)); flush = matches(suit(hand)) = 5; "
    "if flush then 'flush' else if at(s, 2) = 2 then 'two sets' else 'other'": poker,
}
TEXTS = SUMS | REFERENCE | HARD | LOOPS


def give_up(*_: object) -> None:
    print("null")
    sys.exit()


def in_words(outcome: Any) -> str:
    if isinstance(outcome, tuple | Vector):
        return " ".join(in_words(part) for part in outcome)
    return outcome if isinstance(outcome, str) else str(int(outcome))


def report(text: str, limit: int) -> None:
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(limit)
    start = time.perf_counter()
    die = TEXTS[text]()
    seconds = time.perf_counter() - start
    signal.alarm(0)
    chances = [(in_words(outcome), ways / die.denominator()) for outcome, ways in die.items() if ways]
    print(json.dumps([seconds, chances]))


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print(json.dumps(list(TEXTS)))
    else:
        report(sys.argv[1], int(sys.argv[2]))
