"""How likely an addition is to be right, and which are sure enough."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexlink.engine.grid import Floats
from lexlink.engine.method import check_threshold
from lexlink.engine.precision import check_one_aim, check_precision, threshold_for
from lexlink.engine.spread import shifted
from lexlink.enriching.fields import JUSTIFIED
from lexlink.errors import LexlinkError, UsageError
from lexlink.lexicon import Addition, Link

PRECISION = 0.9
# In log-odds, chosen by `python -m benchmarks.enrich training`.
_MARGIN = 0.5  # for how dictionaries differ
_ALONE = 0.7  # a gloss and its only candidate are a link more often than `link` says
_BOTH_DEFINED = -0.5  # two definitions of one meaning often differ in breadth
_RIVALLED = -0.9  # and more often still where either has a second link
_RIVAL = 0.6  # the confidence of such a link
_SLACK = 1.5  # no addition is more than so many times as likely to be wrong as the aim allows
_NEED_THE_SAME = set(JUSTIFIED["exact"]).difference(JUSTIFIED["broader"], JUSTIFIED["narrower"])


class Offer(NamedTuple):
    link: Link
    additions: list[Addition]
    is_alone: bool = False  # neither dictionary has another sense of the word


@dataclass(frozen=True)
class Aim:
    """The least confidence of a link, or else the share of additions that should be right."""

    threshold: float | None = None
    precision: float | None = None

    def __post_init__(self) -> None:
        check_one_aim(self.threshold, self.precision)
        check_threshold(self.threshold or 0)
        if self.precision is not None:
            check_precision(self.precision)


def sure_enough(
    offers: list[Offer], aim: Aim, uncalibrated: str = "", *, is_saved: bool = False
) -> list[list[Addition]]:
    """Of each offer, the additions to make. `uncalibrated` names a method that gives no probabilities.

    The relation of a saved link is taken at its word, since people set it there.
    """
    if uncalibrated and aim.precision is not None:
        raise UsageError(f"the method {uncalibrated} gives no probabilities to aim at a precision with")
    if uncalibrated or aim.threshold is not None:
        return [offer.additions if offer.link.confidence >= (aim.threshold or 0) else [] for offer in offers]
    chances = _chances(offers, is_saved)
    is_sure = iter((chances >= _least_chance(chances, aim.precision or PRECISION)).tolist())
    return [[addition for addition in offer.additions if next(is_sure)] for offer in offers]


def _chances(offers: list[Offer], is_saved: bool) -> Floats:
    """For each addition of each offer, how likely it is to be right."""
    strong = [offer.link for offer in offers if offer.link.confidence >= _RIVAL]
    lefts, rights = Counter(link.left.id for link in strong), Counter(link.right.id for link in strong)
    chances = []
    for link, additions, is_alone in offers:
        linked = same = link.confidence
        are_defined = link.left.definition and link.right.definition
        if link.confidence < 1 and are_defined and not is_saved:
            is_rivalled = max(lefts[link.left.id], rights[link.right.id]) > (link.confidence >= _RIVAL)
            same = shifted(link.confidence, _BOTH_DEFINED + _RIVALLED * is_rivalled)
        elif link.confidence < 1 and is_alone and not are_defined:
            linked = same = shifted(link.confidence, _ALONE)
        chances += [same if addition.field in _NEED_THE_SAME else linked for addition in additions]
    return np.array(chances, np.float32)


def _least_chance(chances: Floats, precision: float) -> np.float32:
    """Sure additions make up for doubtful ones, but never for very doubtful ones."""
    try:
        least = threshold_for(precision, chances, _MARGIN)
    except LexlinkError:  # even the best falls short by the margin
        least = precision
    return np.float32(min(max(least, 1 - _SLACK * (1 - precision)), precision))
