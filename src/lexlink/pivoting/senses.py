"""What sense links say of a path through the pivot: that its two senses agree, or that they differ."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from lexlink.engine.grid import Flags, Floats, Indices
from lexlink.lexicon import Entry, Lexeme, Link, Relation, Sense
from lexlink.pivoting.mentions import Mentions
from lexlink.pivoting.paths import Paths

# How much of a link's confidence carries over to the translations of its senses.
WEIGHTS: dict[Relation, float] = {"exact": 1.0, "broader": 0.8, "narrower": 0.8, "related": 0.4}
FAINTEST = 0.02  # the least confidence worth keeping
SURE = 0.5
_JOINED = SURE * WEIGHTS["broader"]  # the least weight of a link that is relied on


class Agreement(NamedTuple):
    """For each path: how strongly its senses are linked together, and each one's strongest link at all."""

    together: Floats
    source: Floats
    target: Floats


class Forbidden(NamedTuple):
    """Sparse, with 1 for each link that a person has rejected."""

    direct: Any
    source_via: Any
    target_via: Any


class Judges(NamedTuple):
    """The language model behind each link that one has judged and no person has, by the senses' ids."""

    direct: dict[tuple[str, str], str]
    source_via: dict[str, str]  # for any of a sense's links
    target_via: dict[str, str]

    def of(self, source: Sense, target: Sense) -> str:
        """Those that had a say in whether two senses agree."""
        direct = self.direct.get((source.id, target.id))
        names = {direct, self.source_via.get(source.id), self.target_via.get(target.id)}
        return "; ".join(sorted(filter(None, names)))


@dataclass(frozen=True)
class Evidence:
    """The agreement of the paths' senses, directly and through the monolingual."""

    direct: Agreement
    via: Agreement
    opposed: Flags  # the senses are known to differ, or were never compared
    meanings: tuple[Any, Any]  # sparse: the source's senses and the target's, by the monolingual's synsets

    @property
    def weight(self) -> Floats:
        """How much each path counts. One of which nothing is known still counts a little."""
        weight: Floats = 0.1 + self.direct.together + self.via.together
        return weight

    @property
    def agreement(self) -> Floats:
        """The mean of the direct link and that through the monolingual, where each says anything."""
        direct, via = (np.minimum(links.source, links.target) > 0 for links in (self.direct, self.via))
        mean: Floats = (self.direct.together + self.via.together) / np.where(direct & via, 2, 1)
        return mean.astype(np.float32)


@dataclass(frozen=True)
class SenseLinks:
    """Sparse weights: source senses by target senses, and each of those by the monolingual's `senses`.

    `unlinked` are the lexemes that were too large to link.
    """

    direct: Any
    source_via: Any
    target_via: Any
    senses: list[Sense]
    positions: Indices  # of those senses in their entries
    forbidden: Forbidden
    judges: Judges
    unlinked: Sequence[Lexeme] = ()

    @classmethod
    def of(
        cls,
        sources: Mentions,
        targets: Mentions,
        direct: Iterable[Link] = (),
        source_via: Iterable[Link] = (),
        target_via: Iterable[Link] = (),
        *,
        monolingual: Iterable[Entry] = (),
        unlinked: Sequence[Lexeme] = (),
    ) -> Self:
        """The monolingual's senses are on the right. A later link overrules; confidence 0 forbids."""
        direct, source_via, target_via = list(direct), list(source_via), list(target_via)
        senses = {link.right.id: link.right for link in (*source_via, *target_via)}
        ours, theirs = sources.sense_numbers, targets.sense_numbers
        numbers = {id: n for n, id in enumerate(senses)}
        positions = {sense.id: n for entry in monolingual for n, sense in enumerate(entry.senses)}
        return cls(
            direct=_weights(direct, ours, theirs),
            source_via=_weights(source_via, ours, numbers),
            target_via=_weights(target_via, theirs, numbers),
            senses=list(senses.values()),
            positions=np.array([positions.get(id, 0) for id in senses], np.intp),
            forbidden=Forbidden(
                direct=_forbidden(direct, ours, theirs),
                source_via=_forbidden(source_via, ours, numbers),
                target_via=_forbidden(target_via, theirs, numbers),
            ),
            judges=Judges(
                direct=_judges(direct),
                source_via={id: name for (id, _), name in _judges(source_via).items()},
                target_via={id: name for (id, _), name in _judges(target_via).items()},
            ),
            unlinked=unlinked,
        )

    def linked(self) -> Indices:
        """A row for each source and target sense that are linked, directly or to one sense."""
        direct, ours, theirs = (links >= SURE for links in (self.direct, self.source_via, self.target_via))
        return np.column_stack((direct + ours @ theirs.T).nonzero()).astype(np.intp)

    def evidence(self, paths: Paths) -> Evidence:
        a, b = paths.sources.sense[paths.source], paths.targets.sense[paths.target]
        direct = Agreement(self.direct[a, b], _best(self.direct)[a], _best(self.direct.T)[b])
        shared = np.sqrt(_best(self.source_via[a] * self.target_via[b]))
        via = Agreement(shared, _best(self.source_via)[a], _best(self.target_via)[b])
        glossed = paths.sources.glossed[a] & paths.targets.glossed[b]
        apart, not_ours, not_theirs = self.forbidden
        # One is linked to a sense that the other is not to have. Only another sense in common saves the path.
        denied = _best(not_ours[a] * self.target_via[b] + self.source_via[a] * not_theirs[b])
        overruled = (apart[a, b] > 0) | ((denied >= _JOINED) & (shared < SURE))
        # Having no links must not spare a path the doubt that links might have cast on it.
        unchecked = self._in_unlinked(paths) & (np.maximum(direct.together, via.together) < _JOINED)
        opposed = _differ(direct, via, glossed) | overruled | unchecked
        synsets = self._synsets()
        return Evidence(direct, via, opposed, (self.source_via @ synsets, self.target_via @ synsets))

    def _synsets(self) -> Any:
        """Sparse: the monolingual's senses by their synsets. A sense outside any is one of its own."""
        numbers: dict[str, int] = {}
        synset = [numbers.setdefault(sense.synset or sense.id, len(numbers)) for sense in self.senses] or [0]
        return csr_array((np.ones(len(synset), np.float32), (np.arange(len(synset)), synset)))

    def _in_unlinked(self, paths: Paths) -> Flags:
        """For each path, whether either of its senses stands in a lexeme that was too large to link."""
        skipped = {(s.lemma, s.id) for lexeme in self.unlinked for s in (*lexeme.left, *lexeme.right)}
        flags = np.zeros(len(paths.source), bool)
        for side, at in ((paths.sources, paths.source), (paths.targets, paths.target)) if skipped else ():
            flags |= np.array([(s.lemma, s.id) in skipped for s in side.senses])[side.sense[at]]
        return flags


def _differ(direct: Agreement, via: Agreement, glossed: Flags) -> Flags:
    """Two senses differ if both are linked elsewhere; or if one is, and both have a gloss to go by."""
    together = np.maximum(direct.together, via.together)
    directly, through = (np.minimum(x.source, x.target) - x.together for x in (direct, via))
    # Links between the bare rows of word lists are guesses, unless a person made them.
    # A monolingual may part what the two rightly join: a wordnet has six as a noun and as an adjective.
    both = ((through > 0.4) & (direct.together < SURE)) | (directly > np.where(glossed, 0.4, 0.9999))
    either = np.max([direct.source, direct.target, via.source, via.target], axis=0) >= SURE
    differ: Flags = (both & (together < 0.8)) | (glossed & either & (together < 0.15))
    return differ


def _weights(links: Iterable[Link], rows: dict[str, int], columns: dict[str, int]) -> Any:
    cells = {
        (rows[link.left.id], columns[link.right.id]): link.confidence * WEIGHTS[link.relation]
        for link in links
        if link.left.id in rows and link.right.id in columns
    }
    at = tuple(np.array(list(cells), np.intp).reshape(-1, 2).T)
    return csr_array((np.array(list(cells.values()), np.float32), at), (len(rows), len(columns) or 1))


def _forbidden(links: Iterable[Link], rows: dict[str, int], columns: dict[str, int]) -> Any:
    last = {(link.left.id, link.right.id): link for link in links}
    return _weights([Link(x.left, x.right) for x in last.values() if not x.confidence], rows, columns)


def _judges(links: Sequence[Link]) -> dict[tuple[str, str], str]:
    if not any(link.judged_by for link in links):
        return {}
    last = {(link.left.id, link.right.id): link for link in links}
    return {ids: link.judged_by for ids, link in last.items() if link.judged_by}


def _best(weights: Any) -> Floats:
    best: Floats = weights.max(axis=1).toarray().ravel()
    return best
