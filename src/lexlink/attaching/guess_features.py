"""What the learned methods see of a translation that has no gloss: the word itself, and its fellows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexlink.attaching.gloss_features import DEFINITION, EXAMPLES, FIELDS, PARENT, main_vectors
from lexlink.embeddings.vectors import unit
from lexlink.engine.columns import Columns, Table
from lexlink.engine.comparison import Comparison
from lexlink.engine.grid import Floats, Grid, Indices
from lexlink.engine.pooling import Groups, Layout

_FELLOWS = 400  # other translations of the entry that are heard
# These are also set beside their values for the word's other senses, and the last two for the other words.
_AMONG_SENSES = (
    "cosine", "own cosine", "fit of like words", "vote of like words", "vote of like spellings",
    "vote of all words", "known of like words", "known of like spellings",
    "meaning", "spelling", "best meaning",
)  # fmt: skip
_AMONG_WORDS = ("cosine", "meaning")


@dataclass(frozen=True)
class _Entry:
    """One entry's unit vectors. Its matrices have a row for each sense and a column for each word."""

    senses: Floats
    words: Floats
    spellings: Floats  # of the words
    headword: Floats
    headword_spelling: Floats
    language: Indices  # of each word
    covered: Floats
    known: Floats


def guess_features(grid: Grid, layout: Layout, known: Floats) -> Table:
    """Each right sense has one translation, and that word again as its indicator.

    `known` is, for each pair, the probability that a gloss or a number gives it, or -1 where there is none.
    """
    compared = Comparison(grid, FIELDS)
    covered = compared.coverage(from_left=False)
    entries = _entries(compared, covered.meaning[:, DEFINITION], known)
    columns = Table.stacked([_fellows(entry) for entry in entries]).columns()
    columns |= {
        "meaning": covered.meaning[:, DEFINITION],
        "spelling": covered.spelling[:, DEFINITION],
        "best meaning": covered.best_meaning[:, DEFINITION],
        "parent meaning": covered.meaning[:, PARENT],
        "examples meaning": covered.meaning[:, EXAMPLES],
    }
    return Table.of(columns | _in_context(columns, layout) | _sizes(compared))


def _in_context(columns: Columns, layout: Layout) -> Columns:
    def over_mean(values: Floats, groups: Groups) -> Floats:
        return values - groups.each(groups.mean(values))

    among_senses = np.column_stack([columns[name] for name in _AMONG_SENSES])
    among_words = np.column_stack([columns[name] for name in _AMONG_WORDS])
    # A rival counts as at least 0, and a cosine can be as low as -1.
    over_rival = among_senses - layout.columns.rival(among_senses + 1) + 1
    leads = (
        (_AMONG_SENSES, "column rival", over_rival),
        (_AMONG_SENSES, "column mean", over_mean(among_senses, layout.columns)),
        (_AMONG_WORDS, "row mean", over_mean(among_words, layout.rows)),
    )
    return {
        f"{name}, over {base}": values[:, n] for names, base, values in leads for n, name in enumerate(names)
    }


def _sizes(compared: Comparison) -> Columns:
    grid, senses, words = compared.grid, compared.left, compared.right
    position = grid.left_position
    return {
        "definition length": np.log1p(senses.sizes[grid.row, DEFINITION]),
        "word length": np.log1p(words.sizes[grid.column, DEFINITION]),
        "word weight": np.log1p(np.bincount(words.sense, words.weights, len(grid.right)))[grid.column],
        "first sense": position == 0,
        "second sense": position == 1,
        "last sense": position == grid.height - 1,
        "sense position": np.log1p(position),
        "chance": 1 / grid.height,
        "senses": np.log(np.minimum(grid.height, 30)),
        "words": np.log(np.minimum(grid.width, 40)),
    }


def _entries(compared: Comparison, covered: Floats, known: Floats) -> Iterator[_Entry]:
    grid = compared.grid
    senses = unit(main_vectors(compared.left, compared.meanings))
    words = unit(main_vectors(compared.right, compared.meanings))
    spellings = unit(main_vectors(compared.right, compared.spellings))
    headwords = unit(main_vectors(compared.headwords, compared.meanings))
    headword_spellings = unit(main_vectors(compared.headwords, compared.spellings))
    language = np.unique([sense.translations[0].language for sense in grid.right], return_inverse=True)[1]
    for x, lexeme in enumerate(grid.lexemes):
        own_words = slice(grid.right_starts[x], grid.right_starts[x + 1])
        pairs = slice(grid.pair_starts[x], grid.pair_starts[x + 1])
        yield _Entry(
            senses=senses[grid.left_starts[x] : grid.left_starts[x + 1]],
            words=words[own_words],
            spellings=spellings[own_words],
            headword=headwords[x],
            headword_spelling=headword_spellings[x],
            language=language[own_words],
            covered=covered[pairs].reshape(len(lexeme.left), -1),
            known=known[pairs].reshape(len(lexeme.left), -1),
        )


def _fellows(entry: _Entry) -> Table:
    """How each word fits each sense, and how the entry's other words vote, the more alike the louder."""
    senses, words, heard = entry.senses, entry.words, slice(_FELLOWS)
    cosine = senses @ words.T
    # What is left of each word and each sense without the headword is what tells them apart.
    sense_typical, word_typical = senses @ entry.headword, words @ entry.headword
    own_cosine = cosine - np.outer(sense_typical, word_typical)
    own_cosine /= np.sqrt(np.outer(1.05 - sense_typical**2, 1.05 - word_typical**2))

    # How loudly each word hears each fellow.
    alike = words @ words[heard].T
    others = 1 - np.eye(*alike.shape, dtype=np.float32)
    by_meaning = np.exp(8 * (alike - 1)) * others
    by_spelling = np.maximum(entry.spellings @ entry.spellings[heard].T, 0) ** 2 * others
    by_language = (entry.language[:, None] == entry.language[heard]) * others

    # What each fellow says: its known senses if it has any, and else a guess from its fit.
    fit = (cosine + entry.covered)[:, heard]
    is_known, known = entry.known[0, heard] >= 0, np.maximum(entry.known[:, heard], 0)
    odds = np.exp(10 * (fit - fit.mean(axis=1, keepdims=True) / 2))
    shares = np.where(is_known, known, odds / odds.sum(axis=0))

    # A value is for each pair, each sense, each word or the whole entry.
    columns: dict[str, Any] = {
        "cosine": cosine,
        "own cosine": own_cosine,
        "fit of like words": _vote(fit, by_meaning, doubt=0.01),
        "vote of like words": _vote(shares, by_meaning, doubt=0.05),
        "vote of like spellings": _vote(shares, by_spelling, doubt=0.2),
        "vote of all words": _vote(shares, others, doubt=1),
        "vote of same language": _vote(shares, by_language, doubt=1),
        "known of like words": _vote(known, by_meaning * is_known, doubt=0.02),
        "known of like spellings": _vote(known, by_spelling * is_known, doubt=0.2),
        "known of all words": _vote(known, others * is_known, doubt=1),
        "any known": is_known.any(),
        "sense typical": sense_typical[:, None],
        "word typical": word_typical,
        "spelt like headword": entry.spellings @ entry.headword_spelling,
        "like words": np.log1p(10 * by_meaning.sum(axis=1)),
        "like spellings": np.log1p(by_spelling.sum(axis=1)),
        "word central": (alike * others).sum(axis=1) / len(is_known),
        "words of same language": np.log1p(np.minimum(by_language.sum(axis=1), 8)),
        "sense central": (senses @ senses.mean(axis=0))[:, None],
        "languages": np.log1p(min(len(set(entry.language.tolist())), 12)),
    }
    values = np.empty((*cosine.shape, len(columns)), np.float32)
    for n, column in enumerate(columns.values()):
        values[..., n] = column
    return Table(tuple(columns), values.reshape(cosine.size, -1))


def _vote(said: Floats, heard: Floats, *, doubt: float) -> Floats:
    """For each sense and word, the mean of what its fellows say. `doubt` is a silent fellow's weight."""
    votes: Floats = said @ heard.T / (heard.sum(axis=1) + doubt)
    return votes
