"""How well the words of one sense are matched by those of another.

Each word of a sense's main text *asks* for its best match in each text of the senses on the other side.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexlink.embeddings.vectors import UNIT
from lexlink.engine.grid import Flags, Floats, Indices, spread, starts
from lexlink.engine.side import Side

_CELLS = 500_000  # word pairs measured at once


class Coverage(NamedTuple):
    """Each has a row for each pair, and a column for each field of the sense that is asked."""

    meaning: Floats  # the weighted mean of the words' best matches
    spelling: Floats
    best_meaning: Floats  # the best match of any telling word
    best_spelling: Floats


class _Asking:
    """The words that ask. Those of sense `s` are the `sizes[s]` from `starts[s]` on."""

    def __init__(self, side: Side, matched: Flags) -> None:
        kept = np.flatnonzero(side.in_main_text & matched[side.ids])
        sense, weights = side.sense[kept], side.weights[kept]
        self.lexeme = side.lexeme
        self.ids = side.ids[kept]
        self.sizes = np.bincount(sense, minlength=len(side.main))
        self.starts = starts(self.sizes)
        totals = np.bincount(sense, weights, len(self.sizes))
        self.shares = (weights / (totals[sense] + 1e-6)).astype(np.float32)
        self.telling = np.minimum(weights, 1)


class _Asked:
    """The texts that have any word to offer.

    The n-th is the side's text `texts[n]`, with the words from `starts[n]` on.
    Lexeme `x` has the texts from `first[x]` on.
    """

    def __init__(self, side: Side, matched: Flags) -> None:
        kept = np.flatnonzero(matched[side.ids])
        text = side.text[kept]
        self.ids = side.ids[kept]
        text_starts = _bounds(text)[:-1]
        self.texts = text[text_starts]
        self.starts = np.append(text_starts, len(kept))
        self.first = np.searchsorted(self.texts, side.sense_starts * side.fields)


class _Blocks:
    """Some asking senses, in blocks of one lexeme. All the words of a block meet in one matrix product."""

    def __init__(self, senses: Indices, asking: _Asking, asked: _Asked) -> None:
        self.senses = senses
        self.starts = _bounds(asking.lexeme[senses])
        first_sense, last_sense = senses[self.starts[:-1]], senses[self.starts[1:] - 1]
        lexeme = asking.lexeme[first_sense]
        self.first_text, self.end_text = asked.first[lexeme], asked.first[lexeme + 1]
        self.asking_words = _slices(asking.starts[first_sense], asking.starts[last_sense + 1])
        self.asked_words = _slices(asked.starts[self.first_text], asked.starts[self.end_text])
        self.texts = _slices(self.first_text, self.end_text)

    def meetings(self) -> tuple[Indices, Indices]:
        """Each asking sense with each text that it asks: by block, then text, then sense."""
        heights = np.diff(self.starts)
        block, cell = spread(heights * (self.end_text - self.first_text))
        nth_text, nth_sense = np.divmod(cell, heights[block])
        return self.senses[self.starts[block] + nth_sense], self.first_text[block] + nth_text


def measure(
    words: Floats, matched: Flags, own: Side, other: Side, sense: Indices, partner: Indices
) -> Coverage:
    """For each pair, how well the main text of `own`'s `sense` is covered by `other`'s `partner`.

    `words` has the vocabulary's vectors of meaning and of spelling. Only those that are `matched` take part.
    """
    asking, asked = _Asking(own, matched), _Asked(other, matched)
    # There is a cell for each asking sense and each sense opposite it: number `offset[sense] + partner`.
    cell_starts = starts(np.diff(other.sense_starts)[own.lexeme])
    offset = cell_starts[:-1] - other.sense_starts[own.lexeme]
    # The cells that are no candidates share a spare pair.
    pair_of_cell = np.full(cell_starts[-1], len(sense))
    pair_of_cell[offset[sense] + partner] = np.arange(len(sense))
    measures = np.zeros((len(Coverage._fields), other.fields, len(sense) + 1), np.float32)
    for senses in _portions(asking, asked):
        blocks = _Blocks(senses, asking, asked)
        met_sense, met_text = blocks.meetings()
        means, highest = _pooled(_best_matches(words, blocks, asking, asked), met_sense, asking)
        met_partner, field = np.divmod(asked.texts[met_text], other.fields)
        pair = pair_of_cell[offset[met_sense] + met_partner]
        measures[:2, field, pair], measures[2:, field, pair] = means, highest
    return Coverage(*measures[:, :, :-1].mT)


def _portions(asking: _Asking, asked: _Asked) -> Iterator[Indices]:
    """The senses that have words to match, as many at a time as memory likes."""
    offered = np.diff(asked.starts[asked.first])
    word_pairs = asking.sizes * offered[asking.lexeme]
    senses = np.flatnonzero(word_pairs)
    portion = np.cumsum(word_pairs[senses]) // _CELLS
    return (senses[start:end] for start, end in pairwise(_bounds(portion).tolist()))


def _best_matches(words: Floats, blocks: _Blocks, asking: _Asking, asked: _Asked) -> Floats:
    """For each word of each meeting, its best squared cosine in the text: by meaning, then by spelling."""
    matches = []
    for ours, theirs, texts in zip(blocks.asking_words, blocks.asked_words, blocks.texts, strict=True):
        products = words.take(asked.ids[theirs], axis=1) @ words.take(asking.ids[ours], axis=1).mT
        best_in_text = np.maximum.reduceat(products, asked.starts[texts] - theirs.start, axis=1)
        matches.append(best_in_text.reshape(2, -1))
    best: Floats = np.square(np.maximum(np.concatenate(matches, axis=1), 0) / UNIT**2)
    return best


def _pooled(best: Floats, sense: Indices, asking: _Asking) -> tuple[Floats, Floats]:
    """For each meeting, in which `sense` asks: the weighted mean of its matches, and the highest."""
    sizes = asking.sizes[sense]
    runs = starts(sizes)
    word = np.repeat(asking.starts[sense] - runs[:-1], sizes) + np.arange(runs[-1])
    means = np.add.reduceat(best * asking.shares[word], runs[:-1], axis=1)
    highest = np.maximum.reduceat(best * asking.telling[word], runs[:-1], axis=1)
    return means, highest


def _bounds(numbers: Indices) -> Indices:
    """Where each run of equal numbers starts, and where the last one ends."""
    return np.flatnonzero(np.diff(numbers, prepend=-1, append=-1))


def _slices(firsts: Indices, ends: Indices) -> list[slice]:
    return list(map(slice, firsts.tolist(), ends.tolist()))
