"""The words of one side of a grid, as flat arrays."""

import numpy as np

from lexlink.engine.grid import Flags, Floats, Indices, spread, starts
from lexlink.text.words import Words

LONGEST = 80  # words of a field that are read


class Side:
    """The words of one side's senses. Text `s * fields + f` is field `f` of sense `s`."""

    def __init__(self, words: Words, texts: Indices, sense_starts: Indices) -> None:
        """`texts[s, f]` is a text's number in `words`, and `sense_starts[x]` is lexeme `x`'s first sense."""
        self.fields = texts.shape[1]
        self.sense_starts = sense_starts
        # For each sense: its lexeme, the number of words in each field, and its first text that has any.
        self.lexeme = spread(np.diff(sense_starts))[0]
        self.sizes = np.minimum(np.diff(words.starts)[texts], LONGEST)
        self.main = np.arange(len(texts)) * self.fields + (self.sizes > 0).argmax(axis=1)
        # For each text: where its words start.
        self.starts = starts(self.sizes.ravel())
        # For each word: its text, its position there, its sense, its number in the vocabulary and its weight.
        self.text, self.position = spread(self.sizes.ravel())
        self.sense = self.text // self.fields
        self.ids = words.ids[words.starts[texts].ravel()[self.text] + self.position]
        self.weights: Floats = np.ones(len(self.ids), np.float32)
        self.is_headword: Flags = np.zeros(len(self.ids), bool)

    @property
    def in_main_text(self) -> Flags:
        """For each word, whether it stands in its sense's main text."""
        flags: Flags = self.text == self.main[self.sense]
        return flags
