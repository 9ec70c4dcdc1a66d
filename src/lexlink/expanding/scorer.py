"""The confidence that a word expresses a synset, from a small packaged model."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from lexlink.embeddings import vectors
from lexlink.engine.columns import Columns, Table
from lexlink.engine.grid import BATCH, Floats
from lexlink.engine.model_file import PACKAGED, Model, State, read_model
from lexlink.engine.network import Network, probability
from lexlink.expanding import features
from lexlink.expanding.meanings import Meanings
from lexlink.expanding.neighbours import Graph
from lexlink.expanding.paths import Candidates
from lexlink.files import FilePath

PATH = PACKAGED / "expand.safetensors"


class Evidence:
    """The features of all candidates. Some depend on how likely the other candidates seem so far."""

    def __init__(self, candidates: Candidates, hypernyms: Mapping[str, tuple[str, ...]]) -> None:
        self.candidates = candidates
        self.graph, self.meanings = Graph(candidates, hypernyms), Meanings(candidates)
        columns = (
            features.of_paths(candidates)
            | features.of_members(candidates)
            | features.of_kinds(candidates)
            | features.of_rivals(candidates, features.strength(candidates), "strength")
            | self.meanings.columns
        )
        self.alone: Columns = {name: np.asarray(column, np.float32) for name, column in columns.items()}

    def in_company(self, chance: Floats) -> Columns:
        return (
            self.alone
            | features.of_rivals(self.candidates, chance, "chance")
            | features.of_word_classes(self.candidates, chance)
            | self.graph.columns(chance)
            | self.meanings.in_company(chance, self.graph)
        )


@dataclass(frozen=True)
class Calibration:
    """From the odds that a wordnet lists a pair, which run low since none is complete, to its being right."""

    weights: dict[str, float]  # of its `features`
    bias: float

    @staticmethod
    def features(odds: Floats, alone: Columns) -> Columns:
        """What wordnets cannot teach.

        They say nothing of the words that they lack, such as explanations. Those built partly by machine list
        wrong senses. And a word that translates only one headword is bound to be listed under that one.
        """
        return {
            "odds": odds,
            **{name: alone[name] for name in ("length", "long words", "link against")},
            "odds of a word with one meaning": np.clip(odds, 0, 1) * (alone["meanings of the word"] == 0),
        }

    def chance(self, odds: Floats, alone: Columns) -> Floats:
        columns = self.features(odds, alone)
        total = sum((weight * columns[name] for name, weight in self.weights.items()), np.zeros_like(odds))
        return probability(np.asarray(total + self.bias, np.float32))


@dataclass(frozen=True)
class ExpandScorer:
    alone: Network
    in_company: Network
    calibration: Calibration
    threshold: float  # at which F1 against wordnets was best
    margin: float  # of `--precision`, in log-odds

    @classmethod
    def load(cls, path: FilePath = PATH) -> Self:
        state = read_model(path, "expand").state
        return cls(
            alone=state.network("alone"),
            in_company=state.network("company"),
            calibration=Calibration(**state.settings["calibration"]),
            threshold=state.settings["threshold"],
            margin=state.settings["margin"],
        )

    def save(self, path: FilePath) -> None:
        state = State.of(
            {"alone": self.alone, "company": self.in_company},
            calibration=vars(self.calibration),
            threshold=self.threshold,
            margin=self.margin,
        )
        Model("expand", "scorer", state, {"vectors": vectors.packaged().identity}).write(path)

    def score(self, evidence: Evidence) -> Floats:
        """Each candidate's confidence. People's decisions are final."""
        first = _decided(probability(log_odds_of(self.alone, evidence.alone)), evidence.candidates)
        odds = log_odds_of(self.in_company, evidence.in_company(first))
        # Only a person's word makes it 1.
        return _decided(np.minimum(self.calibration.chance(odds, evidence.alone), 0.999), evidence.candidates)


def log_odds_of(network: Network, columns: Columns) -> Floats:
    """A network's output for every candidate, in batches so that no whole table is built."""
    count = len(next(iter(columns.values())))
    batches = (
        Table.of({name: columns[name][at : at + BATCH] for name in network.columns})
        for at in range(0, count, BATCH)
    )
    return np.concatenate([network.logits(batch)[:, 0] for batch in batches])


def _decided(chance: Floats, candidates: Candidates) -> Floats:
    return np.where(candidates.accepted, 1, chance * ~candidates.rejected).astype(np.float32)
