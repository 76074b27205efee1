"""What the calls give. Each shows itself in a notebook, and prints as the command would."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from . import _core
from ._arguments import Source, at_home
from ._watch import Watch

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(table: _core._Table) -> DataFrame:
    import pandas as pd

    def column(own: _core._Column) -> object:
        if isinstance(own, tuple):
            return pd.Categorical.from_codes(own[0], pd.Index(own[1]))
        return pd.array(own, dtype="string") if isinstance(own, list) else own

    columns = [column(own) for _, own in table]
    # By place, as two runs of a comparison may share a heading with its first columns.
    result = pd.DataFrame(dict(enumerate(columns)), copy=False)
    result.columns = pd.Index([name for name, _ in table])
    return result


def table_of(found: _core.Found, name: str = "") -> DataFrame:
    with Watch() as watch:
        return frame(found.table(watch, name))


class Shown:
    def __init__(self, found: _core.Found) -> None:
        self._found = found
        self._figures, self._word, self._is_good = found.gist()

    def __repr__(self) -> str:
        with Watch() as watch:
            return self._found.text(watch).rstrip()

    def _repr_html_(self) -> str:
        with Watch() as watch:
            return self._found.html(watch)


class WithTable(Shown):
    @cached_property
    def table(self) -> DataFrame:
        """It has the columns of the command's CSV."""
        return table_of(self._found)


class Odds(WithTable):
    """Exact theory. Its three figures are None where they don't apply, as for several runs or results."""

    @property
    def mean(self) -> float | None:
        """Of a number."""
        return self._figures[0]

    @property
    def std_dev(self) -> float | None:
        """Of a number."""
        return self._figures[1]

    @property
    def chance(self) -> float | None:
        """Of yes."""
        return self._figures[2]


class Verdict(WithTable):
    """Whether records fit theory. Its table has their statistics."""

    @property
    def looks_fair(self) -> bool | None:
        """None where they are too few to tell."""
        return self._is_good

    @property
    def p_value(self) -> float | None:
        """How often fair records stray as far, over all that was tested."""
        return self._figures[2]


class Advice(WithTable):
    """What each option of a choice is worth, the best first."""

    @property
    def best(self) -> str:
        """The name of the best option."""
        return self._word or ""


class Gradebook(WithTable):
    """A row for each student, or without a roster for each hand-in."""

    @property
    def passes(self) -> bool:
        """Whether all that was handed in passes."""
        return bool(self._is_good)


class Tables(Mapping[str, "DataFrame"]):
    """Makes each table when it is first asked for."""

    def __init__(self, found: _core.Found) -> None:
        self._found = found
        self._made: dict[str, DataFrame | None] = dict.fromkeys(found.table_names())

    def __getitem__(self, name: str) -> DataFrame:
        if name not in self:
            raise KeyError(f"{name!r} is not among {self}")
        table = self._made[name]
        if table is None:
            table = self._made[name] = table_of(self._found, name)
        return table

    def __contains__(self, name: object) -> bool:
        return name in self._made

    def __iter__(self) -> Iterator[str]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)

    def __repr__(self) -> str:
        return f"the tables {list(self)}"


class Results(Shown):
    """What a plan gave. It shows as its report."""

    @cached_property
    def tables(self) -> Mapping[str, DataFrame]:
        """Each CSV file of the output folder, by its name without `.csv`."""
        return Tables(self._found)

    def save(self, folder: Source) -> None:
        """Writes the files of `croupier run` into this very folder."""
        if str(folder).lower().endswith(".zip"):
            raise _core.Error("this writes a folder, which `shutil.make_archive` can then zip")
        with Watch() as watch:
            self._found.save(watch, at_home(folder))
