"""Turns outcomes in memory into the table that `judge` reads."""

import csv
import io
import math
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ._arguments import Source, each, plain
from ._core import Error

# More would be a list of outcomes, and no row of dice.
MOST_COLUMNS = 100


def as_table(
    records: Any,  # noqa: ANN401
    columns: list[str],
    count: str | None,
    are_counts: bool,
) -> tuple[Source, list[str], str | None]:
    """A file or CSV, with the headings of its outcomes and of its counts."""
    if isinstance(records, str | PathLike):
        return Path(records).expanduser(), columns, count
    if hasattr(records, "columns"):
        headings, rows = [str(name) for name in records.columns], cells(records.itertuples(index=False))
        columns = columns or (headings if len(headings) == 1 else [])
    elif isinstance(records, Mapping) or (are_counts and hasattr(records, "items")):
        headings, columns, count = ["outcome", "count"], ["outcome"], "count"
        rows = cells(records.items())
    elif not isinstance(records, Iterable):
        raise Error(f"expected outcomes or the path of a file, not a {type(records).__name__}")
    elif getattr(records, "name", None) == "count":
        raise Error(
            "if these are counts, as from `value_counts`, add counts=True; if they are outcomes, pass a list"
        )
    elif are_counts:
        return " ".join(row[0] for row in cells([own] for own in records)), [], None
    else:
        rows = cells(map(each, records))
        width = max(map(len, rows))
        if width > 1 and (width >= len(rows) or width > MOST_COLUMNS):
            raise Error(
                f"this has {len(rows)} rows of {width}: pass one list of outcomes, or counts in a dict"
            )
        headings = columns = ["outcome"] if width == 1 else [f"outcome_{place + 1}" for place in range(width)]
    text = io.StringIO()
    csv.writer(text).writerows([headings, *rows])
    return text.getvalue(), columns, count


def cells(rows: Iterable[Iterable[object]]) -> list[list[str]]:
    found = [[cell(value) for value in row] for row in rows]
    if not found:
        raise Error("there are no records")
    for place, row in enumerate(found, 1):
        if not any(row):
            raise Error(f"record {place} is missing; `dropna` leaves out those that are")
    return found


def cell(value: object) -> str:
    own = plain(value)
    if isinstance(own, float):
        return "" if math.isnan(own) else repr(own).removesuffix(".0")
    return str(own) or "(blank)"
