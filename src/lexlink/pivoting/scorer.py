"""The packaged scorer: how likely a derived translation is right, how usual it is, and what it means."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from lexlink.embeddings import vectors
from lexlink.engine.columns import Table
from lexlink.engine.grid import BATCH, Flags, Floats, Indices
from lexlink.engine.grouping import highest, together
from lexlink.engine.model_file import PACKAGED, Model, State, read_model
from lexlink.engine.network import Network, probability
from lexlink.files import FilePath
from lexlink.pivoting.definitions import SOURCE_GLOSS, Meanings
from lexlink.pivoting.features import compare
from lexlink.pivoting.paths import Paths
from lexlink.pivoting.senses import Evidence, SenseLinks

PATH = PACKAGED / "pivot.safetensors"


class Scores(NamedTuple):
    """For each candidate."""

    confidence: Floats  # 0 if all its paths join senses that differ
    usualness: Floats  # the chance that a small dictionary gives this word for this headword
    path: Indices  # the one that supports it best
    meaning: Indices  # its likeliest definition, numbered as in `Meanings`
    sureness: Floats  # of that definition


@dataclass(frozen=True)
class PivotScorer:
    network: Network
    order: Network
    definitions: dict[str, float]  # the weights of a logistic regression
    # With calibrated probabilities, F1 is best at half its own value, which is commonly about 0.7.
    threshold: ClassVar[float] = 0.35

    @classmethod
    def load(cls, path: FilePath = PATH) -> Self:
        state = read_model(path, "pivot").state
        return cls(state.network("scorer"), state.network("order"), state.settings["definitions"])

    def save(self, path: FilePath) -> None:
        state = State.of({"scorer": self.network, "order": self.order}, definitions=self.definitions)
        Model("pivot", "scorer", state, {"vectors": vectors.packaged().identity}).write(path)

    def score(self, paths: Paths, links: SenseLinks) -> Scores:
        evidence = links.evidence(paths)
        confidence, usualness = self.of_words(paths, evidence)
        usual = paths.sources.prominence[paths.source] * paths.targets.prominence[paths.target]
        strength = evidence.weight * np.sqrt(usual) * ~evidence.opposed
        # Two words usually stand for the pivot word that joins them most. Everyday words have many senses.
        through = together(paths.candidate, paths.lexeme)
        breadth = np.sqrt(paths.sources.sense_counts * paths.targets.sense_counts)[paths.lexeme]
        support = (np.bincount(through, strength)[through] * breadth).astype(np.float32)
        path = paths.best(strength * (support == highest(paths.candidate, support)[paths.candidate]))

        meanings = Meanings.of(paths, links, evidence)
        of_rows = meanings.sureness(meanings.features(paths, links, evidence, confidence), self.definitions)
        rows = meanings.best(paths, links, of_rows, support)
        defined = paths.candidate[meanings.path[rows]]
        meaning, sureness = np.full(len(path), SOURCE_GLOSS), np.zeros(len(path), np.float32)
        path[defined], meaning[defined] = meanings.path[rows], meanings.sense[rows]
        sureness[defined] = of_rows[rows]
        return Scores(self._neutral_first(paths, path, confidence), usualness, path, meaning, sureness)

    def of_words(self, paths: Paths, evidence: Evidence) -> tuple[Floats, Floats]:
        """Each candidate's confidence, and its usualness."""
        columns = compare(paths, evidence)
        logits, usualness = [], []
        for start in range(0, len(paths.first), BATCH):
            forth, back = both_ways(columns, slice(start, start + BATCH))
            logits.append((self.network.logits(forth)[:, 0] + self.network.logits(back)[:, 0]) / 2)
            usualness.append(probability(self.order.logits(forth)[:, 0]))
        possible = np.bincount(paths.candidate, ~evidence.opposed) > 0
        possible &= ~paths.sources.broken[paths.source_word] & ~paths.targets.broken[paths.target_word]
        factor = (possible * np.where(_is_stray(columns), 0.5, 1)).astype(np.float32)
        return probability(np.hstack(logits)) * factor, np.hstack(usualness) * factor

    def _neutral_first(self, paths: Paths, path: Indices, confidence: Floats) -> Floats:
        """No marked word is surer for a neutral one than the best neutral word that is given for it."""
        source, target = paths.sources.marked[paths.source[path]], paths.targets.marked[paths.target[path]]
        neutral = confidence * (~source & ~target & (confidence >= self.threshold))
        for word, uneven in ((paths.source_word, target & ~source), (paths.target_word, source & ~target)):
            entry = together(word, paths.pos[path])
            ceiling = highest(entry, neutral)[entry]
            confidence = np.where(uneven & (ceiling > 0), np.minimum(confidence, ceiling), confidence)
        return confidence


def _is_stray(columns: Mapping[str, Floats]) -> Flags:
    """A word seldom in this part of speech, and never first there, is often a piece of a phrase.

    The network cannot learn that, since references do not give parts of speech.
    """
    source, target = (
        (columns[f"{side}_pos_share"] < 0.2) & (columns[f"{side}_rank"] < 1) for side in ("source", "target")
    )
    return source | target


def both_ways(columns: Mapping[str, Floats], rows: slice | Indices) -> list[Table]:
    """Some candidates' features as they stand, and with source and target changing places."""
    forth = {name: column[rows] for name, column in columns.items()}
    return [Table.of(forth), Table.of({name: forth[_twin(name)] for name in forth})]


def _twin(name: str) -> str:
    return "target".join(part.replace("target", "source") for part in name.split("source"))
