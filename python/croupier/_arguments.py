"""Turns what people have at hand into what the core reads: mostly the text that a flag would have."""

import csv
import io
import math
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, SupportsFloat, TypeAlias, cast

from ._core import Error

Source: TypeAlias = str | PathLike[str]
Number: TypeAlias = SupportsFloat | str

# More than any limit of the core, which refuses them without the rest being listed.
MOST_VALUES = 100_001


class Named(Protocol):
    """A dict or a DataFrame."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


def plain(value: object) -> int | float | str:
    """What is missing becomes NaN."""
    if isinstance(value, str):
        return str(value)
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return math.nan
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        # Through its text, a float of 32 bits keeps the digits that it shows.
        return float(str(value)) if hasattr(value, "dtype") else float(value)
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        return plain(value.item())
    raise Error(f"expected a number or a text, not a {type(value).__name__}")


def each(values: object) -> list[object]:
    is_one = isinstance(values, str | PathLike) or getattr(values, "shape", None) == ()
    return list(islice(values, MOST_VALUES)) if isinstance(values, Iterable) and not is_one else [values]


def spelled(value: object, whole_from: float = 0) -> str:
    """A float with no fraction is a whole number, from that size on."""
    own = plain(value)
    if not isinstance(own, float):
        return str(own)
    if not math.isfinite(own):
        raise Error(f"expected a number or a text, not {value}")
    if own.is_integer():
        return f"{own:.0f}" if abs(own) >= whole_from else f"{own:.1f}"
    # Without the last digits, which are those of rounding, as in 0.1 + 0.2.
    return format(Decimal(f"{own:.15g}"), "f")


def optional(value: object) -> str | None:
    return None if value is None else spelled(value)


def settings(
    *,
    parameters: Named | None = None,
    data: Named | None = None,
    wheel: str | None = None,
    explode_depth: Number | None = None,
    seed: Number | None = None,
    author: str | None = None,
) -> dict[str, object]:
    return {
        # As in a plan, 2.0 is a decimal and 1e6 a whole number.
        "parameters": [(name, [spelled(own, 1000) for own in values]) for name, values in listed(parameters)],
        "data": [(name, [plain(own) for own in values]) for name, values in listed(data)],
        "wheel": wheel,
        "explode_depth": optional(explode_depth),
        "seed": optional(seed),
        "author": author,
    }


def items(named: Named | None) -> list[tuple[str, object]]:
    if named is not None and not hasattr(named, "items"):
        raise Error(f"expected names with their values, as in {{'n': [1, 2]}}, not a {type(named).__name__}")
    return [] if named is None else [(str(name), values) for name, values in named.items()]


def listed(named: Named | None) -> list[tuple[str, list[object]]]:
    return [(name, each(values)) for name, values in items(named)]


def situation(at: Named | None) -> list[tuple[str, str]]:
    return [(name, " ".join(map(spelled, values))) for name, values in listed(at)]


def as_table(
    records: object, columns: list[str], count: str | None, are_counts: bool
) -> tuple[Source, list[str], str | None]:
    """Records as a file or as CSV, with the headings of their outcomes and of their counts."""
    if isinstance(records, str | PathLike):
        return Path(records), columns, count
    rows: Iterable[Any]
    if hasattr(records, "itertuples") and hasattr(records, "columns"):
        headings, rows = [str(name) for name in records.columns], records.itertuples(index=False)
        columns = columns or (headings if len(headings) == 1 else [])
    elif isinstance(records, Mapping) or is_of_counts(records, are_counts):
        headings, columns, count = ["outcome", "count"], ["outcome"], "count"
        rows = cast(Named, records).items()
    elif isinstance(records, Iterable) and are_counts:
        return " ".join(map(cell, records)), [], None
    elif isinstance(records, Iterable):
        rows = [each(row) for row in records]
        width = max(map(len, rows), default=1)
        headings = columns = ["outcome"] if width == 1 else [f"outcome_{place + 1}" for place in range(width)]
    else:
        raise Error(f"expected outcomes or the path of a file, not a {type(records).__name__}")
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    writer.writerows(map(cell, row) for row in rows)
    return text.getvalue(), columns, count


def is_of_counts(records: object, are_counts: bool) -> bool:
    """A Series such as `value_counts` gives, whose index has the outcomes."""
    return hasattr(records, "items") and (are_counts or getattr(records, "name", None) == "count")


def cell(value: object) -> str:
    own = plain(value)
    if isinstance(own, float):
        return "" if math.isnan(own) else repr(own).removesuffix(".0")
    return str(own)
