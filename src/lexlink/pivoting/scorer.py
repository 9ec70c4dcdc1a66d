"""The confidence of a derived translation, from a small packaged network."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from lexlink.embeddings import vectors
from lexlink.engine.columns import Table
from lexlink.engine.grid import BATCH, Floats, Indices
from lexlink.engine.model_file import PACKAGED, Model, State, read_model
from lexlink.engine.network import Network, probability
from lexlink.files import FilePath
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
    def load(cls, path: FilePath = PATH) -> Self:
        return cls(read_model(path, "pivot").state.network("scorer"))

    def save(self, path: FilePath) -> None:
        embeddings = {"vectors": vectors.packaged().identity}
        Model("pivot", "scorer", State.of({"scorer": self.network}), embeddings).write(path)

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


def both_ways(columns: Mapping[str, Floats], rows: slice | Indices) -> list[Table]:
    """Some candidates' features as they stand, and with source and target changing places."""
    forth = {name: column[rows] for name, column in columns.items()}
    return [Table.of(forth), Table.of({name: forth[_twin(name)] for name in forth})]


def _twin(name: str) -> str:
    return "target".join(part.replace("target", "source") for part in name.split("source"))
