"""Shows the progress of long work, and passes on its warnings."""

import sys
import time
import warnings
from typing import Any

from ._arguments import Number, optional

# In seconds. Work that is over sooner shows nothing.
DELAY = 0.4
PAUSE = 0.2


class Watch:
    def __init__(self, threads: Number | None = None) -> None:
        self.threads = optional(threads)
        self._due = time.monotonic() + DELAY
        self._shown: Any = None

    def __enter__(self) -> "Watch":
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown is sys.stderr:
            print("\r" + " " * 40, end="\r", file=sys.stderr, flush=True)
        elif self._shown:
            self._shown.update({"text/plain": ""}, raw=True)

    def warn(self, message: str) -> None:
        warnings.warn(message, stacklevel=3)

    def show(self, share: float | None) -> None:
        """The share is that of a simulation."""
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + PAUSE
        line = "Working..." if share is None else f"Simulating: {share:.0%}"
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if hasattr(shell, "kernel"):
            if self._shown:
                self._shown.update({"text/plain": line}, raw=True)
            else:
                display = sys.modules["IPython"].display.display
                self._shown = display({"text/plain": line}, raw=True, display_id=True)
        elif sys.stderr and sys.stderr.isatty():
            self._shown = sys.stderr
            print(f"\r{line:40}", end="", file=sys.stderr, flush=True)
