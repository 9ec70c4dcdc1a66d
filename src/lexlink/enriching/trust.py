"""Which links are sure enough to add anything."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexlink.engine.grid import Flags
from lexlink.engine.method import check_threshold
from lexlink.engine.precision import check_one_aim, threshold_for
from lexlink.errors import LexlinkError, UsageError
from lexlink.lexicon import Addition, Link

PRECISION = 0.9


class Offer(NamedTuple):
    link: Link
    additions: list[Addition]


@dataclass(frozen=True)
class Aim:
    threshold: float | None = None
    precision: float | None = None

    def __post_init__(self) -> None:
        check_one_aim(self.threshold, self.precision)
        check_threshold(self.threshold or 0)
        if self.precision is not None:
            threshold_for(self.precision, np.ones(1, np.float32))


def sure_enough(offers: list[Offer], aim: Aim, uncalibrated: str = "") -> Flags:
    confidence = np.array([offer.link.confidence for offer in offers])
    if uncalibrated and aim.precision is not None:
        raise UsageError(f"the method {uncalibrated} gives no probabilities to aim at a precision with")
    if uncalibrated or aim.threshold is not None:
        return confidence >= (aim.threshold or 0)
    precision = aim.precision or PRECISION
    chances = np.repeat(confidence, [len(offer.additions) for offer in offers]).astype(np.float32)
    try:
        threshold = threshold_for(precision, chances, 0.4)
    except LexlinkError:  # none is sure enough
        threshold = 1
    return confidence.astype(np.float32) >= np.float32(min(threshold, precision))
