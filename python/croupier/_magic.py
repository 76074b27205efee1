"""`%%croupier`, for a cell that holds a plan or a text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _core
from ._arguments import settings
from ._found import Odds, Results
from ._watch import Watch

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: InteractiveShell) -> None:
    """What `%load_ext croupier` calls."""
    from IPython.core.error import UsageError

    def croupier(line: str, cell: str) -> Odds | Results:
        """Runs a plan, or gives the odds of a text, which is simulated where there is no theory.

        `%%croupier NAME` also keeps the answer under that name.
        """
        name = line.strip()
        if name and not name.isidentifier():
            raise UsageError("only a name for the answer may follow %%croupier; the text goes below")
        try:
            with Watch() as watch:
                found, is_plan = _core.answer(watch, cell, settings())
        except _core.Error as error:
            # The fault is in the cell, so a traceback would only be in the way.
            raise UsageError(str(error)) from None
        answer = Results(found) if is_plan else Odds(found)
        if name:
            shell.user_ns[name] = answer
        return answer

    shell.magics_manager.register_function(croupier, "cell")
