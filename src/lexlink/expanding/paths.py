"""Every way from a word of the new language to a synset: through a bilingual's sense, and a wordnet's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from lexlink.engine.grid import Flags, Floats, Indices, spread, starts
from lexlink.engine.labelling import UNKNOWN
from lexlink.engine.pooling import Groups
from lexlink.errors import LexlinkError
from lexlink.expanding.sources import Bilingual, Sources
from lexlink.lexicon import RELATIONS, Dictionary, Sense
from lexlink.linking.links import Links
from lexlink.text.languages import base_language, same_language
from lexlink.text.lemmas import lemmas_in

_LONGEST = 3  # words of a lemma, unless what it translates is long too; more are an explanation


class Numbering(dict[str, int]):
    """Gives each text the next number when it is first asked for."""

    def __missing__(self, text: str) -> int:
        number = self[text] = len(self)
        return number


class Paths(NamedTuple):
    """A value for each path. A path is one word of a bilingual's sense, and a pair that has this sense."""

    source: Indices  # the bilingual
    pair: Indices  # in the grid of its links
    word: Indices
    synset: Indices
    member: Indices  # the synset's word that it goes through
    link: Floats  # the confidence that the two senses are linked
    linked: Flags  # whether `link` gives that link
    judged: Flags  # by a language model or by a person
    decided: NDArray[np.int8]  # by a person: 1, 0 or `UNKNOWN`
    word_position: Indices  # among the words of the bilingual's sense
    word_count: Indices
    sense_position: Indices  # among the bilingual's senses of the member
    sense_count: Indices
    synset_position: Indices  # among the member's synsets
    synset_count: Indices
    sense_rival: Floats  # the best link of the bilingual's sense to any other synset
    synset_rival: Floats  # and of the wordnet's sense to any other of the bilingual's
    glossed: Flags  # whether the bilingual's sense says more than its words
    classed: Flags  # whether it has a part of speech
    turned: Flags

    def at(self, positions: Indices) -> "Paths":
        arrays: list[Any] = [values[positions] for values in self]
        return Paths(*arrays)


@dataclass(frozen=True)
class Candidates:
    """The pairs of word and synset that some path joins. Each one's paths lie together, the best first."""

    words: list[str]
    members: list[str]  # the wordnet's words, in lower case
    synsets: list[Sense]  # one sense of each
    paths: Paths
    starts: Indices  # of each candidate's paths

    @classmethod
    def of(cls, sources: Sources, links: Sequence[Links]) -> "Candidates":
        gatherer = _Gatherer(sources.language)
        parts = [gatherer.paths(n, bilingual, links[n]) for n, bilingual in enumerate(sources.bilinguals)]
        paths = Paths(*map(np.concatenate, zip(*parts, strict=True)))
        if not len(paths.word):
            names = " and ".join(bilingual.dictionary.name for bilingual in sources.bilinguals)
            raise LexlinkError(f"the translations in {names} are all sentences or notes, and none is a lemma")
        keys = paths.word * len(gatherer.synsets) + paths.synset
        order = np.lexsort((-paths.link, paths.decided != 1, keys))
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        synsets = _with_synonyms(gatherer.senses, sources.wordnet)
        return cls(list(gatherer.words), list(gatherer.members), synsets, paths.at(order), firsts)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def word(self) -> Indices:
        return self.best(self.paths.word)

    @cached_property
    def synset(self) -> Indices:
        return self.best(self.paths.synset)

    @cached_property
    def by_word(self) -> Groups:
        return Groups(self.word)

    @cached_property
    def by_synset(self) -> Groups:
        return Groups(self.synset)

    @cached_property
    def of_path(self) -> Indices:
        """Each path's candidate."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts, append=len(self.paths.word)))

    @cached_property
    def accepted(self) -> Flags:
        """Whether a person has accepted the link of any path."""
        return self.over_paths(np.logical_or, self.paths.decided == 1)

    @cached_property
    def rejected(self) -> Flags:
        """Whether people have rejected the links of all paths."""
        return self.over_paths(np.logical_and, self.paths.decided == 0)

    def best(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each candidate, the value of its best path."""
        return values[self.starts]

    def over_paths(self, combine: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        """For each candidate, its paths' values combined, as by `np.maximum`."""
        combined: NDArray[Any] = combine.reduceat(values, self.starts)
        return combined


class _Gatherer:
    """Numbers the words and synsets of all bilinguals alike."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.words, self.members, self.synsets = Numbering(), Numbering(), Numbering()
        self.senses: list[Sense] = []
        self._lemmas: dict[str, list[int]] = {}

    def paths(self, source: int, bilingual: Bilingual, links: Links) -> Paths:
        grid, link = links.grid, links.confidence
        words_by_sense = [self._words(bilingual, sense) for sense in grid.right]
        counts = np.array(list(map(len, words_by_sense)), np.intp)
        in_synset = np.array([bool(sense.synset) for sense in grid.left])
        pair, position = spread(counts[grid.column] * in_synset[grid.row])
        all_words = np.fromiter(chain.from_iterable(words_by_sense), np.intp)
        word = all_words[starts(counts)[grid.column[pair]] + position]

        word_length = np.array([text.count(" ") + 1 for text in self.words], np.intp)
        member_length = np.array([sense.lemma.count(" ") + 1 for sense in grid.left])
        kept = word_length[word] <= np.maximum(_LONGEST, member_length[grid.row[pair]] + 2)
        pair, position, word = pair[kept], position[kept], word[kept]

        row, column = grid.row[pair], grid.column[pair]
        # To say that two senses are related is not to say that the one's words express the other.
        related = links.decided.relation == RELATIONS.index("related")
        judged = links.decided.linked != UNKNOWN
        judged[list(links.method.judged_by(grid))] = True
        return Paths(
            source=np.full(len(pair), source),
            pair=pair,
            word=word,
            synset=np.array(list(map(self._synset, grid.left)))[row],
            member=np.array([self.members[sense.lemma.lower()] for sense in grid.left])[row],
            link=np.where(related, links.scores.probability, link)[pair],
            linked=links.selected[pair],
            judged=(judged & ~related)[pair],
            decided=np.where(related, np.int8(UNKNOWN), links.decided.linked)[pair],
            word_position=position,
            word_count=counts[column],
            sense_position=grid.right_position[pair],
            sense_count=grid.width[pair],
            synset_position=grid.left_position[pair],
            synset_count=grid.height[pair],
            sense_rival=rival(link, Groups(grid.column))[pair],
            synset_rival=rival(link, Groups(grid.row))[pair],
            glossed=np.array([bool(sense.indicator or sense.definition) for sense in grid.right])[column],
            classed=np.array([bool(sense.pos) for sense in grid.right])[column],
            turned=np.full(len(pair), bilingual.turned),
        )

    def _words(self, bilingual: Bilingual, sense: Sense) -> list[int]:
        numbers: list[int] = []
        for word in bilingual.words(sense):
            if word.language == self.language or same_language(word.language, self.language):
                if word.text not in self._lemmas:
                    lemmas = lemmas_in(word.text, base_language(self.language))
                    self._lemmas[word.text] = [self.words[lemma] for lemma in lemmas]
                numbers += self._lemmas[word.text]
        return list(dict.fromkeys(numbers)) if numbers[1:] else numbers

    def _synset(self, sense: Sense) -> int:
        number = self.synsets[sense.synset]
        if number == len(self.senses):
            self.senses.append(sense)
        return number


def _with_synonyms(senses: list[Sense], wordnet: Dictionary) -> list[Sense]:
    """A table may give a synset's words only as rows with the same `synset`."""
    if any(sense.synonyms for sense in wordnet.senses):
        return senses
    lemmas: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for sense in wordnet.senses:
        lemmas[sense.synset, sense.language][sense.lemma] = None
    return [
        replace(
            each, synonyms=tuple(word for word in lemmas[each.synset, each.language] if word != each.lemma)
        )
        for each in senses
    ]


def rival(values: NDArray[Any], groups: Groups) -> Floats:
    """For each value, the best of the others in its group, and at least 0."""
    return groups.rival(np.asarray(values, np.float32)[:, None])[:, 0]
