"""Turns what people have at hand into what the core reads: mostly the text that a flag would have."""

import math
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, SupportsFloat, TypeAlias

from ._core import Error

Source: TypeAlias = str | PathLike[str]
Number: TypeAlias = SupportsFloat | str

# More than any limit of the core, which refuses them without the rest being listed.
MOST_VALUES = 100_001
DECIMALS = 12


class Named(Protocol):
    """A dict or a DataFrame."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


def plain(value: object) -> int | float | str:
    """What is missing becomes NaN."""
    if isinstance(value, str):
        return str(value)
    missing = [("pandas", "NA"), ("pandas", "NaT"), ("numpy.ma", "masked")]
    if value is None or any(
        value is getattr(sys.modules.get(module), name, None) for module, name in missing
    ):
        return math.nan
    if getattr(getattr(value, "dtype", None), "kind", None) in ("m", "M"):
        raise Error("expected a number, not a time: divide it by its unit")
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        # Through its text, a float of 32 bits keeps the digits that it shows.
        return float(str(value)) if hasattr(value, "dtype") else float(value)
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        return plain(value.item())
    raise Error(f"expected a number or a text, not a {type(value).__name__}")


def each(values: object) -> list[object]:
    if hasattr(values, "columns") or isinstance(values, Mapping):
        raise Error(f"expected values, not a whole {type(values).__name__}: pass one column, or a list")
    is_one = isinstance(values, str | PathLike) or getattr(values, "shape", None) == ()
    return list(islice(values, MOST_VALUES)) if isinstance(values, Iterable) and not is_one else [values]


def spelled(value: object, whole_from: float = 0) -> str:
    """A float with no fraction is a whole number, from that size on."""
    own = plain(value)
    if not isinstance(own, float):
        return str(own)
    if not math.isfinite(own):
        raise Error(f"expected a number or a text, not {value}")
    # Decimals are exact, so they have no room for the digits of rounding, as in 0.1 + 0.2.
    if math.isclose(round(own, DECIMALS), own, rel_tol=1e-9, abs_tol=1e-15):
        own = round(own, DECIMALS) + 0.0
    if own.is_integer():
        return f"{own:.0f}" if abs(own) >= whole_from else f"{own:.1f}"
    return format(Decimal(f"{own:.{DECIMALS}g}" if abs(own) < 1 else repr(own)), "f")


def at_home(source: Source) -> Source:
    """With `~` as a shell takes it."""
    return Path(source).expanduser() if str(source).startswith("~") else source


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
    found = [(name, each(values)) for name, values in items(named)]
    for name, values in found:
        if not values:
            raise Error(f"`{name}` has no values")
    return found


def situation(at: Named | None) -> list[tuple[str, str]]:
    return [(name, " ".join(map(spelled, each(values)))) for name, values in items(at)]
