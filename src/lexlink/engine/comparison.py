"""How alike the senses of each pair are, field by field, for a whole batch at once."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np

from lexlink.embeddings import vectors
from lexlink.engine.coverage import Coverage, measure
from lexlink.engine.grid import Floats, Grid, Indices
from lexlink.engine.side import Side
from lexlink.lexicon import Label, Sense
from lexlink.text.labels import plain_label
from lexlink.text.words import split

_SLIGHT = 0.35  # a word of less importance, such as "of", is not matched one by one
_TEXT = attrgetter("text")


def gloss(sense: Sense) -> str:
    if sense.indicator and sense.definition:
        return f"{sense.indicator}: {sense.definition}"
    return sense.indicator or sense.definition


@lru_cache(4096)
def _labels(labels: tuple[Label, ...]) -> str:
    return " ".join([plain_label(label.text) for label in labels])


# Each field's text, for many senses at once. A sense's first field with any words is its main text.
FIELDS: dict[str, Callable[[Sequence[Sense]], list[str]]] = {
    "gloss": lambda senses: list(map(gloss, senses)),
    "synonyms": lambda senses: [" ".join(s.synonyms) for s in senses],
    "translations": lambda senses: [" ".join(map(_TEXT, s.translations)) for s in senses],
    "labels": lambda senses: [_labels(s.labels) if s.labels else "" for s in senses],
    "examples": lambda senses: [" ".join(s.collocates + s.examples) for s in senses],
    "hypernyms": lambda senses: [" ".join(s.hypernyms) or s.parent_definition for s in senses],
    "related": lambda senses: [" ".join(s.related) for s in senses],
}


class Comparison:
    """The texts of a grid's senses, read once, and measures of their likeness.

    `meanings` and `spellings` have a vector for each word of the vocabulary. They are the halves of `words`.
    """

    def __init__(self, grid: Grid, fields: Sequence[str] = tuple(FIELDS)) -> None:
        self.grid, self.fields = grid, fields
        senses, lemmas = [*grid.left, *grid.right], [lexeme.lemma for lexeme in grid.lexemes]
        texts = [*chain.from_iterable(FIELDS[name](senses) for name in fields), *lemmas]
        given = np.fromiter(map(bool, texts), bool, len(texts))
        # Most fields are empty, and all of those share text 0.
        words = split(["", *filter(None, texts)])
        numbers = given.cumsum() * given
        of_senses = numbers[: -len(lemmas)].reshape(len(fields), -1).T
        self.vocabulary = words.vocabulary
        self.left = Side(words, of_senses[: len(grid.left)], grid.left_starts)
        self.right = Side(words, of_senses[len(grid.left) :], grid.right_starts)
        self.headwords = Side(words, numbers[-len(lemmas) :, None], np.arange(len(lemmas) + 1))
        self.words = np.empty((2, len(words.vocabulary), vectors.SIZE), np.float32)
        self.meanings, self.spellings = self.words
        self.importance = np.empty(len(words.vocabulary), np.float32)
        # A few words at a time stay in the processor's cache.
        for start in range(0, len(words.vocabulary), 1000):
            part = slice(start, start + 1000)
            meanings = vectors.packaged().of_words(words.vocabulary[part])
            self.importance[part] = vectors.lengths(meanings)
            self.meanings[part] = vectors.whole(meanings)
            self.spellings[part] = vectors.whole(vectors.spellings(words.vocabulary[part]))
        self.headwords.weights = self.importance[self.headwords.ids]
        self._weigh()

    def _weigh(self) -> None:
        """A word counts for less the more of its lexeme's senses use it, and the later it comes."""
        size = len(self.vocabulary) + 1
        # A key stands for a word within a lexeme. The last one here ends every search inside the array.
        named = np.sort(np.append(self.headwords.sense * size + self.headwords.ids, np.iinfo(np.intp).max))
        for side in (self.left, self.right):
            key = side.lexeme[side.sense] * size + side.ids
            order = np.argsort(key, kind="stable")
            new_word = np.diff(key[order], prepend=-1) != 0
            new_sense = new_word | (np.diff(side.sense[order], prepend=-1) != 0)
            word = np.cumsum(new_word) - 1
            users = np.empty(len(key), np.float32)
            users[order] = np.bincount(word, new_sense)[word]
            side.is_headword = headword = named[np.searchsorted(named, key)] == key
            weights = (
                self.importance[side.ids] / np.sqrt(users) / (1 + side.position / 20) / (1 + 2 * headword)
            )
            side.weights = weights.astype(np.float32)

    @cached_property
    def headword_meanings(self) -> Floats:
        """A vector for each lexeme's headword."""
        return self._of_headwords(self.meanings)

    @cached_property
    def headword_spellings(self) -> Floats:
        return self._of_headwords(self.spellings)

    def _of_headwords(self, words: Floats) -> Floats:
        named = self.headwords
        return vectors.whole(vectors.sums(words, named.ids, named.starts, named.weights))

    def coverage(self, from_left: bool) -> Coverage:
        """How well each field of the other sense covers the words of a sense's main text."""
        grid, matched = self.grid, self.importance > _SLIGHT
        if from_left:
            return measure(self.words, matched, self.left, self.right, grid.row, grid.column)
        return measure(self.words, matched, self.right, self.left, grid.column, grid.row)


def cosines(first: Floats, second: Floats, first_of: Indices, second_of: Indices) -> Floats:
    """The cosine of `first[first_of[p]]` and `second[second_of[p]]`, all being `vectors.whole`."""
    return vectors.products(first, second, first_of, second_of) / np.float32(vectors.UNIT**2)
