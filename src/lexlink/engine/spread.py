"""How far the true precision and recall of a new pair of dictionaries lie from what the confidences say."""

from math import exp, hypot, log
from typing import NamedTuple

_SAMPLING = 1.28  # standard errors on each side that hold four draws in five


class Range(NamedTuple):
    low: float
    high: float


class Spread(NamedTuple):
    """In log-odds. Four in five of the sets that were left out of a model's training fell in each range."""

    precision: Range
    recall: Range


def log_odds(share: float) -> float:
    share = min(max(share, 1e-4), 1 - 1e-4)
    return log(share / (1 - share))


def shifted(share: float, by: float) -> float:
    """A share, moved in log-odds."""
    return 1 / (1 + exp(-min(max(log_odds(share) + by, -30), 30)))


def around(expected: float, count: float, spread: Range) -> Range:
    """The range of a share of so many things, which is the wider the fewer they are."""
    chance = _SAMPLING / (count * expected * (1 - expected) + 0.5) ** 0.5
    return Range(shifted(expected, -hypot(spread.low, chance)), shifted(expected, hypot(spread.high, chance)))
