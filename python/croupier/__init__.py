"""Dice, cards, games and probability labs: exact theory, and simulations that anybody can make again.

>>> import croupier
>>> croupier.odds("d20 + 5 >= 15").chance
0.55
"""

from ._calls import advise, judge, odds, roll, run, verify
from ._core import VERSION, Error
from ._found import Advice, Gradebook, Odds, Results, Verdict
from ._magic import load_ipython_extension as load_ipython_extension

__version__ = VERSION
__all__ = [
    "Advice",
    "Error",
    "Gradebook",
    "Odds",
    "Results",
    "Verdict",
    "advise",
    "judge",
    "odds",
    "roll",
    "run",
    "verify",
]
