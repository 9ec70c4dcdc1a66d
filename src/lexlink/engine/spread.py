"""How far the true precision and recall of a new pair of dictionaries lie from what the confidences say."""

from math import exp, hypot
from typing import NamedTuple

from lexlink.engine.network import log_odds

_SAMPLING = 1.96  # standard errors on each side that hold 19 draws in 20


class Range(NamedTuple):
    low: float
    high: float


class Spread(NamedTuple):
    """In log-odds. Of the sets that were left out of a model's training, 19 in 20 fell in each range."""

    precision: Range
    recall: Range
    margin: float  # nine in ten of them fell short of the expected precision by no more than this


def shifted(share: float, by: float) -> float:
    """A share, moved in log-odds."""
    return 1 / (1 + exp(-min(max(log_odds(share) + by, -30), 30)))


def around(expected: float, count: float, spread: Range) -> Range:
    """The range of a share of so many things, which is the wider the fewer they are."""
    chance = _SAMPLING / (count * expected * (1 - expected) + 0.5) ** 0.5
    return Range(shifted(expected, -hypot(spread.low, chance)), shifted(expected, hypot(spread.high, chance)))
