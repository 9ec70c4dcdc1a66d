"""The five part-of-speech classes of Saurí et al. (2019), and the pairs that they leave out."""

from dataclasses import replace

import numpy as np

from lexlink.engine.grid import Flags, Grid, Indices
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.lexicon import Sense
from lexlink.text.pos import WORD_CLASSES, word_class

CLASSES = WORD_CLASSES


def word_classes(grid: Grid) -> Indices:
    """Each pair's position in `CLASSES`, by whichever of its senses has a part of speech."""
    left, right = (
        np.array([word_class(sense.pos) for sense in side], np.intp) for side in (grid.left, grid.right)
    )
    return np.minimum(left[grid.row], right[grid.column])


def paper_filtered(labels: Labelled) -> Labelled:
    """These labels, less those of abbreviations, symbols and senses that hold only a translation."""
    grid = labels.grid
    dropped = _left_out(grid.left)[grid.row] | _left_out(grid.right)[grid.column]
    return replace(labels, linked=np.where(dropped, np.int8(UNKNOWN), labels.linked))


def _left_out(senses: list[Sense]) -> Flags:
    return np.array(
        [
            s.pos in ("abbreviation", "symbol")
            or not (s.definition or s.indicator or s.labels or s.examples or s.collocates or s.synonyms)
            for s in senses
        ],
        bool,
    )
