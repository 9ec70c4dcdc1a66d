"""Which definition fits both words of a derived translation, and how sure that is."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexlink.engine.grid import Flags, Floats, Indices
from lexlink.engine.grouping import best_of, highest
from lexlink.engine.network import log_odds, probability
from lexlink.lexicon import Sense
from lexlink.pivoting.paths import Paths
from lexlink.pivoting.senses import Evidence, SenseLinks

SURE_ENOUGH = 0.9  # to print a definition, unless the user says otherwise
SOURCE_GLOSS, TARGET_GLOSS = -1, -2
_MAIN = 0.7  # of the weight of the strongest


class Meanings(NamedTuple):
    """Rows of a path and a sense that may define it: one of the monolingual's by number, or its own gloss."""

    path: Indices
    sense: Indices
    source_fit: Floats  # how strongly the path's source sense is linked to that sense
    target_fit: Floats

    @classmethod
    def of(cls, paths: Paths, links: SenseLinks, evidence: Evidence) -> "Meanings":
        a, b = paths.sources.sense[paths.source], paths.targets.sense[paths.target]
        path, sense = (links.source_via[a] * links.target_via[b]).nonzero()
        defined = np.array([bool(each.definition or each.indicator) for each in links.senses], bool)
        path, sense = path[defined[sense]], sense[defined[sense]]
        parts = []
        if len(path):
            parts.append((path, sense, links.source_via[a[path], sense], links.target_via[b[path], sense]))
        agreement = np.maximum(evidence.direct.together, evidence.via.together)
        path = np.flatnonzero(paths.sources.glossed[a])
        parts.append((path, np.full(len(path), SOURCE_GLOSS), np.ones(len(path)), agreement[path]))
        path = np.flatnonzero(paths.targets.glossed[b])
        parts.append((path, np.full(len(path), TARGET_GLOSS), agreement[path], np.ones(len(path))))
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        return cls(*(column[~evidence.opposed[columns[0]]] for column in columns))

    def features(
        self, paths: Paths, links: SenseLinks, evidence: Evidence, confidence: Floats
    ) -> dict[str, Floats]:
        candidate, is_gloss = paths.candidate[self.path], self.sense < 0
        columns = {
            "bias": np.ones(len(candidate)),
            "gloss": is_gloss,
            "gloss_alone": is_gloss & (evidence.via.source + evidence.via.target == 0)[self.path],
            "weaker_fit": log_odds(np.minimum(self.source_fit, self.target_fit), 0.01),
            "stronger_fit": log_odds(np.maximum(self.source_fit, self.target_fit), 0.01) * ~is_gloss,
            "position": np.log1p(self._positions(paths, links)) * ~is_gloss,
            "direct": evidence.direct.together[self.path],
            "translation": log_odds(confidence[candidate], 0.01),
            "paths": np.log(np.minimum(np.bincount(paths.candidate), 8))[candidate],
        }
        return {name: column.astype(np.float32) for name, column in columns.items()}

    def sureness(self, features: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
        """The chance that each row's definition fits both words. It is 0 without any link."""
        logits = np.sum([weight * features[name] for name, weight in weights.items()], axis=0)
        sureness: Floats = probability(logits) * (self.source_fit * self.target_fit > 0)
        return sureness

    def best(self, paths: Paths, links: SenseLinks, sureness: Floats, support: Floats) -> Indices:
        """At most one row for each candidate. A sure definition of the monolingual's beats a gloss.

        Two words share rare meanings too, and a rare one must not stand for them just because it is sure.
        So only the main pivot words count, by each path's `support`, and of those only the main senses.
        """
        candidate, is_gloss = paths.candidate[self.path], self.sense < 0
        weight = self.source_fit * self.target_fit / (1 + self._positions(paths, links))
        rows = np.flatnonzero(_is_main(paths.candidate, support)[self.path])
        rows = rows[_is_main(2 * candidate[rows] + is_gloss[rows], weight[rows])]
        preferred = sureness + (~is_gloss & (sureness >= SURE_ENOUGH))
        return rows[best_of(np.unique(candidate[rows], return_inverse=True)[1], preferred[rows])]

    def _positions(self, paths: Paths, links: SenseLinks) -> Indices:
        """Where each row's sense stands in its entry."""
        source = paths.sources.position[paths.source[self.path]]
        position: Indices = np.where(
            self.sense == SOURCE_GLOSS, source, paths.targets.position[paths.target[self.path]]
        )
        position[self.sense >= 0] = links.positions[self.sense[self.sense >= 0]]
        return position


def _is_main(group: Indices, weight: Floats) -> Flags:
    main: Flags = weight >= _MAIN * highest(group, weight)[group]
    return main


def defining_sense(number: int, links: SenseLinks, source: Sense, target: Sense) -> Sense:
    """The sense that a row of `Meanings` names."""
    return source if number == SOURCE_GLOSS else target if number == TARGET_GLOSS else links.senses[number]
