"""Whether a box looks like its entry's part of speech. *Türke*, glossed "person", belongs to no adjective."""

from operator import attrgetter

import numpy as np

from lexlink.attaching.word_classes import looks
from lexlink.engine.columns import Columns
from lexlink.engine.grid import Flags, Floats, Grid, spread
from lexlink.engine.pooling import Layout
from lexlink.lexicon import Translation
from lexlink.text.pos import part_of_speech, word_class

_WORDS = 3  # translations of a box that are looked at
_UNLIKE = -6  # no look counts for more against a class, in log-odds


def box_classes(grid: Grid, doubted: Flags) -> Columns:
    """How far the gloss and the translations of each `doubted` box speak against a sense's part of speech."""
    columns = np.flatnonzero(doubted)
    boxes = [grid.right[column] for column in columns.tolist()]
    of_glosses = looks([Translation(box.indicator, box.language) for box in boxes], is_gloss=True)
    words = [sorted(box.translations, key=attrgetter("text", "language"))[:_WORDS] for box in boxes]
    of_words = np.zeros_like(of_glosses)
    owner, _ = spread(np.array(list(map(len, words)), np.intp))
    np.add.at(of_words, owner, looks([word for own in words for word in own]))
    of_words -= of_words.max(axis=1, keepdims=True)
    of_words /= 2  # the words of a box are often cognates, and so no independent witnesses
    gloss, translations = _of_pairs(grid, doubted, of_glosses), _of_pairs(grid, doubted, of_words)
    return {
        "gloss class": gloss,
        "translations class": translations,
        "better class": np.maximum(gloss, translations),
    }


def page_classes(grid: Grid, layout: Layout) -> Columns:
    """For single words, in a lexeme that joins the entries of a page. In any other, these are all 0."""
    joined = np.array([len({sense.pos for sense in lexeme.left}) > 1 for lexeme in grid.lexemes])
    asked = np.repeat(joined, np.diff(grid.right_starts))
    words = [grid.right[column].translations[0] for column in np.flatnonzero(asked).tolist()]
    fit = _of_pairs(grid, asked, looks(words))[:, None]
    fit -= layout.columns.each(layout.columns.max(fit))
    # An entry starts wherever the part of speech changes.
    names = np.array([sense.pos for sense in grid.left])
    opens = np.append(True, names[1:] != names[:-1])
    opens[grid.left_starts[:-1]] = True
    entry = np.cumsum(opens) - 1
    on_page = joined[grid.lexeme]
    return {
        "word class": fit[:, 0],
        "class of all words": layout.rows.each(layout.rows.mean(fit))[:, 0],
        "joined": on_page,
        "opens its entry": on_page & opens[grid.row],
        "chance in its entry": on_page / np.bincount(entry)[entry[grid.row]],
    }


def _of_pairs(grid: Grid, asked: Flags, of_asked: Floats) -> Floats:
    """For each pair, its box's value for its sense's class; or 0 if either is not known."""
    names = [lexeme.pos or sense.pos for lexeme in grid.lexemes for sense in lexeme.left]
    known = {name: word_class(name) if part_of_speech(name) else -1 for name in set(names)}
    classes = np.array([known[name] for name in names])[grid.row]
    values = np.zeros((len(grid.right), of_asked.shape[1]), np.float32)
    values[asked] = np.maximum(of_asked, _UNLIKE)
    return np.where(classes < 0, np.float32(0), values[grid.column, classes])
