"""The confidence of a derived translation, from a small packaged network."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from safetensors.numpy import load_file

from lexlink.engine.grid import BATCH, Floats, Indices
from lexlink.engine.models import PACKAGED
from lexlink.engine.network import Network, probability
from lexlink.pivoting.features import compare, prominence
from lexlink.pivoting.paths import Paths
from lexlink.pivoting.senses import Evidence

PATH = PACKAGED / "pivot.safetensors"


@dataclass(frozen=True)
class PivotScorer:
    network: Network
    # With calibrated probabilities, F1 is best at half its own value, which is commonly about 0.7.
    threshold: ClassVar[float] = 0.35

    @classmethod
    def packaged(cls) -> Self:
        return cls(Network(load_file(PATH)))

    def score(self, paths: Paths, evidence: Evidence) -> tuple[Floats, Indices]:
        """Each candidate's confidence (0 if all its paths join senses that differ), and its best path."""
        usual = prominence(paths.sources)[paths.source] * prominence(paths.targets)[paths.target]
        best = paths.best(evidence.weight * usual**0.25 * ~evidence.opposed)
        columns = compare(paths, evidence)
        logits = [
            sum(self.network.logits(view)[:, 0] for view in both_ways(columns, slice(at, at + BATCH))) / 2
            for at in range(0, len(best), BATCH)
        ]
        return probability(np.hstack(logits)) * ~evidence.opposed[best], best


def both_ways(columns: Mapping[str, Floats], rows: slice | Indices) -> list[Floats]:
    """Some candidates' features as they stand, and with source and target changing places."""
    twins = [
        "target".join(part.replace("target", "source") for part in name.split("source")) for name in columns
    ]
    return [np.column_stack([columns[name][rows] for name in names]) for names in (columns, twins)]
