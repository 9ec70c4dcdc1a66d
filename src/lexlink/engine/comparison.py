"""How alike the senses of each pair are, field by field, for a whole batch at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np

from lexlink.embeddings import vectors
from lexlink.engine.grid import Floats, Grid, Indices, spread, starts
from lexlink.lexicon import Label, Sense
from lexlink.text.labels import plain_label
from lexlink.text.words import Words, split

LONGEST = 80  # words of a field that are read
_CELLS = 500_000  # word pairs measured at once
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


class Side:
    """The words of one side's senses. Text `s * len(fields) + f` is field `f` of sense `s`."""

    def __init__(self, words: Words, texts: Indices, sense_starts: Indices) -> None:
        """`texts[s, f]` is a text's number in `words`."""
        self.sense_starts = sense_starts
        self.lexeme = spread(np.diff(sense_starts))[0]
        self.sizes = np.minimum(np.diff(words.starts)[texts], LONGEST)
        self.starts = starts(self.sizes.ravel())
        self.text, self.position = spread(self.sizes.ravel())
        self.sense = self.text // texts.shape[1]
        self.ids = words.ids[words.starts[texts].ravel()[self.text] + self.position]
        self.main = np.arange(len(texts)) * texts.shape[1] + (self.sizes > 0).argmax(axis=1)
        self.weights: Floats = np.ones(len(self.ids), np.float32)


class Comparison:
    """The texts of a grid's senses, read once, and measures of their likeness.

    `words` has each word's vector of meaning and its vector of spelling, as (2, words, numbers).
    """

    def __init__(self, grid: Grid, fields: Sequence[str] = tuple(FIELDS)) -> None:
        self.grid, self.fields = grid, fields
        senses, lemmas = [*grid.left, *grid.right], [lexeme.lemma for lexeme in grid.lexemes]
        texts = [*chain.from_iterable(FIELDS[name](senses) for name in fields), *lemmas]
        given = np.fromiter(map(bool, texts), bool, len(texts))
        words, numbers = split(["", *filter(None, texts)]), given.cumsum() * given
        of_senses = numbers[: -len(lemmas)].reshape(len(fields), -1).T
        self.vocabulary = words.vocabulary
        self.left = Side(words, of_senses[: len(grid.left)], grid.left_starts)
        self.right = Side(words, of_senses[len(grid.left) :], grid.right_starts)
        self.headwords = Side(words, numbers[-len(lemmas) :, None], np.arange(len(lemmas) + 1))
        self.words = np.empty((2, len(words.vocabulary), vectors.SIZE), np.float32)
        self.importance = np.empty(len(words.vocabulary), np.float32)
        # A few words at a time stay in the processor's cache.
        for start in range(0, len(words.vocabulary), 1000):
            part = slice(start, start + 1000)
            meanings = vectors.packaged().of_words(words.vocabulary[part])
            self.importance[part] = vectors.lengths(meanings)
            self.words[0, part] = vectors.whole(meanings)
            self.words[1, part] = vectors.whole(vectors.spellings(words.vocabulary[part]))
        self.headwords.weights = self.importance[self.headwords.ids]
        self._weigh()

    def _weigh(self) -> None:
        """A word counts for less the more of its lexeme's senses use it, and the later it comes."""
        size = len(self.vocabulary) + 1
        named = np.sort(np.append(self.headwords.sense * size + self.headwords.ids, np.iinfo(np.intp).max))
        for side in (self.left, self.right):
            key = side.lexeme[side.sense] * size + side.ids
            order = np.argsort(key, kind="stable")
            new_word = np.diff(key[order], prepend=-1) != 0
            new_sense = new_word | (np.diff(side.sense[order], prepend=-1) != 0)
            word = np.cumsum(new_word) - 1
            users = np.empty(len(key), np.float32)
            users[order] = np.bincount(word, new_sense)[word]
            headword = named[np.searchsorted(named, key)] == key
            weights = (
                self.importance[side.ids] / np.sqrt(users) / (1 + side.position / 20) / (1 + 2 * headword)
            )
            side.weights = weights.astype(np.float32)

    def coverage(self, from_left: bool) -> Floats:
        """How well each field of the other sense covers the words of a sense's main text.

        The shape is (pairs, fields, 4): by meaning and by spelling, the weighted mean of each word's best
        match; then for both the best match of any telling word.
        """
        grid = self.grid
        asking, asked = (self.left, self.right) if from_left else (self.right, self.left)
        matched = self.importance > _SLIGHT
        at = np.flatnonzero((asking.text == asking.main[asking.sense]) & matched[asking.ids])
        sense, ids, weights = asking.sense[at], asking.ids[at], asking.weights[at]
        sizes = np.bincount(sense, minlength=len(asking.main))
        word_starts = starts(sizes)
        shares = (weights / (np.bincount(sense, weights, len(sizes))[sense] + 1e-6)).astype(np.float32)
        telling = np.minimum(weights, 1)

        at = np.flatnonzero(matched[asked.ids])
        text_starts = np.flatnonzero(np.diff(asked.text[at], prepend=-1, append=-1))
        texts, asked_ids = asked.text[at[text_starts[:-1]]], asked.ids[at]
        text_starts = np.append(text_starts[:-1], len(at))
        first_text = np.searchsorted(texts, asked.sense_starts * len(self.fields))
        others = np.diff(asked.sense_starts)[asking.lexeme]
        cell_starts = starts(others)
        found = np.zeros((cell_starts[-1] * len(self.fields), 4), np.float32)

        worded = np.flatnonzero(sizes)
        lexeme = asking.lexeme[worded]
        cost = sizes[worded] * np.diff(text_starts[first_text])[lexeme]
        worded, lexeme, cost = worded[cost > 0], lexeme[cost > 0], cost[cost > 0]
        for part in _runs(np.cumsum(cost) // _CELLS):
            senses, owners = worded[part], lexeme[part]
            blocks = np.flatnonzero(np.diff(owners, prepend=-1, append=-1))
            low, high = first_text[owners[blocks[:-1]]], first_text[owners[blocks[:-1]] + 1]
            asks = (word_starts[senses[blocks[:-1]]], word_starts[senses[blocks[1:] - 1] + 1])
            spans = (*asks, text_starts[low], text_starts[high], low, high)
            matches = []
            for a, b, c, d, e, f in zip(*(span.tolist() for span in spans), strict=True):
                products = self.words.take(asked_ids[c:d], 1) @ self.words.take(ids[a:b], 1).mT
                matches.append(np.maximum.reduceat(products, text_starts[e:f] - c, 1).reshape(2, -1))
            best = np.square(np.maximum(np.concatenate(matches, axis=1), 0) / vectors.UNIT**2)
            # The matches run by block, then text asked, then sense asking, then word.
            heights = np.diff(blocks)
            block, cell = spread(heights * (high - low))
            text, nth = np.divmod(cell, heights[block])
            text, sense = texts[low[block] + text], senses[blocks[block] + nth]
            runs = starts(sizes[sense])
            word = np.repeat(word_starts[sense] - runs[:-1], sizes[sense]) + np.arange(runs[-1])
            slot = (cell_starts[sense] - asked.sense_starts[asking.lexeme[sense]]) * len(self.fields) + text
            found[slot, :2] = np.add.reduceat(best * shares[word], runs[:-1], axis=1).T
            found[slot, 2:] = np.maximum.reduceat(best * telling[word], runs[:-1], axis=1).T
        own, other = (grid.row, grid.right_position) if from_left else (grid.column, grid.left_position)
        return found.reshape(-1, len(self.fields), 4)[cell_starts[own] + other]


def cosines(first: Floats, second: Floats, first_of: Indices, second_of: Indices) -> Floats:
    """The cosine of `first[first_of[p]]` and `second[second_of[p]]`, all being `vectors.whole`."""
    found = np.empty(len(first_of), np.float32)
    # Pieces that stay in the processor's cache.
    for start in range(0, len(found), 512):
        part = slice(start, start + 512)
        found[part] = np.vecdot(first.take(first_of[part], axis=0), second.take(second_of[part], axis=0))
    found /= vectors.UNIT**2
    return found


def _runs(numbers: Indices) -> Iterator[slice]:
    bounds = np.flatnonzero(np.diff(numbers, prepend=-1, append=-1)).tolist()
    return map(slice, bounds, bounds[1:])
