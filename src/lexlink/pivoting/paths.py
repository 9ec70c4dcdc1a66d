"""The ways from a word of one language, through a pivot headword, to a word of another."""

from collections.abc import Sequence

import numpy as np

from lexlink.engine.grid import Flags, Indices, spread, starts
from lexlink.engine.grouping import best_of, highest, together
from lexlink.lexicon import Lexeme
from lexlink.pivoting.mentions import Mentions

FAN = 32
"""Past this many, a translation meets only the other side's first ones, so that paths grow with the input."""


class Paths:
    """Path `p` joins the mentions `source[p]` and `target[p]`, and supports `candidate[p]`.

    A candidate is a source word, a target word and a part of speech; `first` holds a path of each.
    Candidates that differ only in their part of speech are one `couple` of words.
    `linked` has a row for each pair of sense numbers that must meet, however long their lexeme is.
    """

    def __init__(
        self, lexemes: Sequence[Lexeme], sources: Mentions, targets: Mentions, linked: Indices
    ) -> None:
        self.lexemes, self.sources, self.targets = lexemes, sources, targets
        every = np.arange(len(lexemes))
        ways = [
            _meetings(sources.lexeme, targets.lexeme, every, every),
            _meetings(sources.sense, targets.sense, linked[:, 0], linked[:, 1]),
        ]
        source, target = np.hstack(ways)
        once = np.unique(source * len(targets.word) + target, return_index=True)[1]
        source, target = source[once], target[once]
        kept = (sources.lexeme[source] == targets.lexeme[target]) & ~self._barred(source, target)
        self.source, self.target = source[kept], target[kept]
        self.lexeme: Indices = sources.lexeme[self.source]

        names = {"": 0}
        ours, theirs = (
            np.array([names.setdefault(s.pos, len(names)) for s in side.senses], np.intp)[side.sense[at]]
            for side, at in ((sources, self.source), (targets, self.target))
        )
        of_lexeme = np.array([names.setdefault(lexeme.pos, len(names)) for lexeme in lexemes], np.intp)
        self.pos_names = list(names)
        self.same_pos: Flags = (ours == theirs) & (ours > 0)
        self.different_pos: Flags = (ours != theirs) & (ours > 0) & (theirs > 0)
        self.pos = self._settled(np.where(ours, ours, np.where(theirs, theirs, of_lexeme[self.lexeme])))
        self.candidate = together(sources.word[self.source], self.pos, targets.word[self.target])
        self.first: Indices = np.unique(self.candidate, return_index=True)[1]
        self.source_word: Indices = sources.word[self.source[self.first]]
        self.target_word: Indices = targets.word[self.target[self.first]]
        self.couple = together(self.source_word, self.target_word)

    def _settled(self, pos: Indices) -> Indices:
        """Each path's part of speech. A doubtful one yields to a firmer one of the same two words."""
        couple = together(self.sources.word[self.source], self.targets.word[self.target])
        use = together(couple, pos)
        firmness = highest(use, self.same_pos.astype(int) + (pos > 0))[use]
        firmest = best_of(couple, firmness)[couple]
        return np.where(firmness < firmness[firmest], pos[firmest], pos)

    def _barred(self, source: Indices, target: Indices) -> Flags:
        shape = len(self.lexemes), self.sources.sense_counts.max(), self.targets.sense_counts.max()
        barred = [(x, i, j) for x, lexeme in enumerate(self.lexemes) for i, j in lexeme.barred]
        cells = self.sources.lexeme[source], self.sources.position[source], self.targets.position[target]
        keys = np.ravel_multi_index(tuple(np.array(barred, np.intp).reshape(-1, 3).T), shape)
        return np.isin(np.ravel_multi_index(cells, shape), keys)

    def best(self, values: np.ndarray) -> Indices:
        """Each candidate's path with the highest value."""
        return best_of(self.candidate, values)


def _meetings(ours: Indices, theirs: Indices, one: Indices, other: Indices) -> Indices:
    """Two rows of mentions: for each k, those of our group `one[k]` with those of their group `other[k]`."""
    members, firsts, sizes = [], [], []
    for groups, wanted in ((ours, one), (theirs, other)):
        counts = np.bincount(groups, minlength=wanted.max(initial=0) + 1)
        members.append(np.argsort(groups, kind="stable"))
        firsts.append(starts(counts)[wanted])
        sizes.append(counts[wanted])
    owner, i = spread(sizes[0])
    row, j = spread(np.where(i < FAN, sizes[1][owner], np.minimum(sizes[1][owner], FAN)))
    return np.array([members[0][firsts[0][owner[row]] + i[row]], members[1][firsts[1][owner[row]] + j]])
