"""The calls. `threads` limits the cores that one takes, and changes no result."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING

from . import _core
from ._arguments import Named, Number, Source, at_home, each, optional, settings, situation, spelled
from ._found import Advice, Gradebook, Odds, Results, Verdict, frame
from ._records import as_table
from ._watch import Watch

if TYPE_CHECKING:
    from pandas import DataFrame


def odds(
    *texts: Source | Sequence[str],
    parameters: Named | None = None,
    data: Named | None = None,
    wheel: str | None = None,
    explode_depth: Number | None = None,
    threads: Number | None = None,
) -> Odds:
    """The exact chances of a text, of several side by side, or of a plan.

    A parameter with several values gives a curve.

    >>> odds("2d6").mean
    7.0
    >>> len(odds("matches((n)d365) >= 2", parameters={"n": range(2, 61)}).table)
    118
    """
    own = settings(parameters=parameters, data=data, wheel=wheel, explode_depth=explode_depth)
    with Watch(threads) as watch:
        return Odds(_core.odds(watch, sources(texts), own))


def roll(
    text: str,
    size: Number = 1,
    *,
    seed: Number | None = None,
    parameters: Named | None = None,
    data: Named | None = None,
    wheel: str | None = None,
    explode_depth: Number | None = None,
    threads: Number | None = None,
) -> DataFrame:
    """A row for each roll, and a column for each result or else the one column `outcome`.

    These are the very rolls of a plan with that text, seed and size. With `given`, only the kept ones have a
    row. Without a seed one is drawn, and the frame's `attrs["seed"]` has it.

    >>> roll("4d6kh3", seed=2026)["outcome"].tolist()
    [11]
    >>> roll("mean(resample(s))", 5e3, seed=1, data={"s": [172.5, 168, 181]}).shape
    (5000, 1)
    """
    own = settings(parameters=parameters, data=data, wheel=wheel, explode_depth=explode_depth, seed=seed)
    with Watch(threads) as watch:
        used, table = _core.roll(watch, text, spelled(size), own)
    rolls = frame(table)
    rolls.attrs["seed"] = used
    return rolls


def run(
    plan: Source,
    *,
    seed: Number | None = None,
    author: str | None = None,
    parameters: Named | None = None,
    threads: Number | None = None,
) -> Results:
    """Simulates a plan, which is a path or the plan's text. Nothing is written until the results are saved.

    `seed`, `author` and `parameters` replace the plan's own.

    >>> results = run("[[dice_pair]]\\nsides = 8\\nsteps = 600", seed="s123", author="Ann")
    >>> int(results.tables["dice_pair.histogram"]["count"].sum())
    600
    """
    own = settings(parameters=parameters, seed=seed, author=author)
    with Watch(threads) as watch:
        return Results(_core.run(watch, at_home(plan), own))


def judge(
    records: Source | Iterable[object],
    dice: str | None = None,
    *,
    wheel: str | None = None,
    plan: Source | None = None,
    run: str | None = None,
    of: str | None = None,
    column: str | Sequence[str] = (),
    count_column: str | None = None,
    counts: bool = False,
    parameters: Named | None = None,
    data: Named | None = None,
    explode_depth: Number | None = None,
    threads: Number | None = None,
) -> Verdict:
    """Tests outcomes against the theory of `dice`, of a `wheel`, or of a `run` of a `plan`.

    `records` are outcomes, a DataFrame, a dict of each outcome's count, or the path of a file. Messages number
    them as the lines of a table, whose line 1 is its header. The other arguments are the flags of `croupier judge`.

    >>> judge({1: 14, 2: 9, 3: 11, 4: 8, 5: 12, 6: 6}, dice="d6").looks_fair
    True
    """
    table, columns, count_column = as_table(
        records, [str(name) for name in each(column)], count_column, counts
    )
    own = settings(parameters=parameters, data=data, wheel=wheel, explode_depth=explode_depth)
    by = {"dice": dice, "plan": plan and at_home(plan), "run": run, "of": of}
    with Watch(threads) as watch:
        return Verdict(_core.judge(watch, table, (columns, count_column, counts), by, own))


def advise(
    plan: Source,
    at: Named | None = None,
    *,
    run: str | None = None,
    parameters: Named | None = None,
    threads: Number | None = None,
) -> Advice:
    """What each option of a game's choice is worth, `at` a situation.

    >>> advise("experiments/best-play.toml", {"banked": 20, "pot": 15}, run="pig-to-50").best
    'hold'
    """
    with Watch(threads) as watch:
        return Advice(_core.advise(watch, at_home(plan), run, situation(at), settings(parameters=parameters)))


def verify(
    *folders: Source | Iterable[Source],
    plan: Source | None = None,
    roster: Source | None = None,
    answers: Source | None = None,
    seed_column: str = "seed",
    name_column: str | Sequence[str] = (),
    max_draws: Number | None = None,
    strict: bool = False,
    threads: Number | None = None,
) -> Gradebook:
    """Simulates the output folders in these folders and zips again, and checks every file.

    The other arguments are the flags of `croupier verify`.

    >>> verify("output/two-dice").table["verdict"].tolist()
    ['verified']
    """
    assigned = {
        "plan": plan and at_home(plan),
        "answers": answers and at_home(answers),
        "roster": None if roster is None else at_home(roster),
        "seed_column": seed_column,
        "name_columns": each(name_column),
        "max_draws": optional(max_draws),
        "strict": strict,
    }
    with Watch(threads) as watch:
        return Gradebook(_core.verify(watch, sources(folders), assigned))


def sources(arguments: Iterable[object]) -> list[Source]:
    """Each argument is one, or a list of them."""
    found = [own for argument in arguments for own in each(argument)]
    if not found or not all(isinstance(own, str | PathLike) for own in found):
        raise _core.Error("expected a text or a path, or several")
    return [at_home(own) for own in found if isinstance(own, str | PathLike)]
