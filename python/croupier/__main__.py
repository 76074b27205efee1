"""The `croupier` command."""

import signal
import sys

from . import _core


def main() -> int:
    # The command minds Ctrl-C itself, and would pass it on to Python's handler too.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(["croupier", *sys.argv[1:]], [sys.executable, "-m", "croupier"], _core.__file__)


if __name__ == "__main__":
    sys.exit(main())
