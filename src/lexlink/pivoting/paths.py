"""The ways from a word of one language, through a pivot headword, to a word of another."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import numpy as np

from lexlink.engine.grid import Flags, Indices, spread, starts
from lexlink.lexicon import Dictionary, Lexeme, Sense

FAN = 32
"""Past this many, a translation meets only the other side's first ones, so that paths grow with the input."""


class Mentions:
    """One dictionary's translations of the shared lexemes, each lexeme's most prominent first.

    Mention `m` is `words[word[m]]`, at `rank[m]` among the translations of `senses[sense[m]]`, which stands
    at `position[m]` in lexeme number `lexeme[m]`.
    """

    def __init__(
        self, dictionary: Dictionary, lexemes: Sequence[Lexeme], side: Literal["left", "right"]
    ) -> None:
        own: list[list[Sense]] = [getattr(lexeme, side) for lexeme in lexemes]
        listed = [sense for senses in own for sense in senses]
        # A sense with no part of speech can stand in several lexemes.
        self.senses = list({sense.id: sense for sense in listed}.values())
        self.sense_numbers = {sense.id: n for n, sense in enumerate(self.senses)}
        self.glossed = np.array([bool(sense.definition or sense.indicator) for sense in self.senses])
        self.sense_counts = np.array([len(senses) for senses in own], np.intp)
        numbers: dict[str, int] = {}
        word = [numbers.setdefault(t.text, len(numbers)) for sense in listed for t in sense.translations]
        self.words = list(numbers)

        sizes = np.array([len(sense.translations) for sense in listed], np.intp)
        owner, rank = spread(sizes)
        lexeme, position = spread(self.sense_counts)
        order = np.lexsort((rank, lexeme[owner]))
        owner, self.rank, self.word = owner[order], rank[order], np.array(word, np.intp)[order]
        self.lexeme, self.position, self.size = lexeme[owner], position[owner], sizes[owner]
        self.sense = np.array([self.sense_numbers[sense.id] for sense in listed], np.intp)[owner]

        pivots = {(t.text, sense.lemma) for sense in dictionary.senses for t in sense.translations}
        counts = Counter(word for word, _ in pivots)
        self.pivot_counts = np.array([counts[word] for word in self.words])  # in the whole dictionary


class Paths:
    """Path `p` joins the mentions `source[p]` and `target[p]`, and supports `candidate[p]`.

    A candidate is a source word, a target word and a part of speech; `first` holds a path of each.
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
        self.pos: Indices = np.where(ours, ours, np.where(theirs, theirs, of_lexeme[self.lexeme]))
        self.same_pos: Flags = (ours == theirs) & (ours > 0)
        self.different_pos: Flags = (ours != theirs) & (ours > 0) & (theirs > 0)
        self.candidate = together(sources.word[self.source], self.pos, targets.word[self.target])
        self.first: Indices = np.unique(self.candidate, return_index=True)[1]
        self.source_word: Indices = sources.word[self.source[self.first]]
        self.target_word: Indices = targets.word[self.target[self.first]]

    def _barred(self, source: Indices, target: Indices) -> Flags:
        shape = len(self.lexemes), self.sources.sense_counts.max(), self.targets.sense_counts.max()
        barred = [(x, i, j) for x, lexeme in enumerate(self.lexemes) for i, j in lexeme.barred]
        cells = self.sources.lexeme[source], self.sources.position[source], self.targets.position[target]
        keys = np.ravel_multi_index(tuple(np.array(barred, np.intp).reshape(-1, 3).T), shape)
        return np.isin(np.ravel_multi_index(cells, shape), keys)

    def best(self, values: np.ndarray) -> Indices:
        """Each candidate's path with the highest value."""
        return np.lexsort((-values, self.candidate))[starts(np.bincount(self.candidate))[:-1]]


def together(*columns: Indices) -> Indices:
    """Numbers from 0 for the distinct rows of these columns, in sorted order."""
    keys = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
    return np.unique(keys, return_inverse=True)[1]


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
