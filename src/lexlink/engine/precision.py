"""`--precision`: the threshold at which a wanted share of a result is right."""

from numbers import Real

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.spread import shifted
from lexlink.errors import LexlinkError, UsageError


def check_one_aim(threshold: float | None, precision: float | None) -> None:
    if threshold is not None and precision is not None:
        raise UsageError("give a threshold or a precision, not both")


def check_precision(precision: float) -> None:
    if not isinstance(precision, Real) or not 0 < float(precision) <= 1:
        raise UsageError(f"a precision lies above 0 and up to 1, and {precision!r} does not")


def threshold_for(
    precision: float, confidence: NDArray[np.floating], margin: float = 0, item: str = "link"
) -> float:
    """The lowest threshold that leaves this share right. Errors count `margin` log-odds more than stated."""
    check_precision(precision)
    levels, counts = np.unique(confidence, return_counts=True)
    levels, counts = levels[::-1], counts[::-1]
    # What people have accepted is right in any dictionary. The rest needs the margin.
    errors = np.cumsum((1 - levels.astype(np.float64)) * counts)
    errors *= (1 - precision) / (1 - shifted(precision, margin)) if margin and precision < 1 else 1
    reached = errors <= (1 - precision) * np.cumsum(counts)
    if not reached.any():
        best = confidence.max(initial=0)
        raise LexlinkError(f"no {item} is sure enough for precision {precision}; the best has {best:.3f}")
    return float(levels[reached][-1])
