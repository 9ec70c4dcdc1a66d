"""What the learned methods see of a translation that has no gloss: the word itself, and its fellows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexlink.attaching.class_features import page_classes
from lexlink.attaching.gloss_features import (
    DEFINITION,
    EXAMPLES,
    FIELDS,
    PARENT,
    main_vectors,
    plain_sum,
    without_headword,
)
from lexlink.attaching.use_features import Uses
from lexlink.embeddings.vectors import UNIT, packaged, sums, unit, whole
from lexlink.engine.columns import Columns, Table
from lexlink.engine.comparison import Comparison, cosines
from lexlink.engine.grid import Floats, Grid, Indices
from lexlink.engine.pooling import Groups, Layout

_FELLOWS = 400  # other translations of the entry that are heard
_DESCRIBING = (1, 0.8, 0.25)  # how much a definition, its parents and its examples count
# The vectors find words like these in any language. Senses that are so marked are less often translated.
_MARKS = {
    "figurative": "figuratively figuré übertragen figurato figuurlijk",
    "old": "obsolete archaic vieilli veraltet verouderd",
    "informal": "colloquial slang familier umgangssprachlich vardagligt",
}
# These are also set beside their values for the word's other senses, and the last two for the other words.
_AMONG_SENSES = (
    "cosine", "own cosine", "fit of like words", "vote of like words", "vote of like spellings",
    "vote of all words", "known of like words", "known of like spellings",
    "meaning", "spelling", "best meaning",
    "plain cosine", "opening cosine", "centred cosine", "cosine of like words", "cosine of all words",
    "sense typical", "back cosine", "use cosine", "wide cosine", "wide vote",
)  # fmt: skip
_AMONG_WORDS = ("cosine", "meaning", "plain cosine", "wide cosine")


@dataclass(frozen=True)
class _Entry:
    """One entry's unit vectors. Its matrices have a row for each sense and a column for each word."""

    senses: Floats
    described: Floats  # the senses, as plain sums of all their words
    widened: Floats  # the words, with their uses in the rest of the edition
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
    described = plain_sum(compared, compared.left, _DESCRIBING)
    uses = Uses(grid)
    entries = _entries(compared, described, uses, covered.meaning[:, DEFINITION], known)
    columns = Table.stacked([_fellows(entry) for entry in entries]).columns()
    columns |= {
        "meaning": covered.meaning[:, DEFINITION],
        "spelling": covered.spelling[:, DEFINITION],
        "best meaning": covered.best_meaning[:, DEFINITION],
        "parent meaning": covered.meaning[:, PARENT],
        "examples meaning": covered.meaning[:, EXAMPLES],
    }
    columns |= uses.columns(described) | _wording(compared)
    return Table.of(columns | _in_context(columns, layout) | _sizes(compared) | page_classes(grid, layout))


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


def _wording(compared: Comparison) -> Columns:
    """How a definition opens and is marked, and how well the vectors know a word."""
    grid, senses, words = compared.grid, compared.left, compared.right
    defining = senses.text % len(FIELDS) == DEFINITION
    early = defining * compared.importance[senses.ids] * 0.75**senses.position
    openings = whole(
        sums(compared.meanings, senses.ids, senses.starts[:: len(FIELDS)], early.astype(np.float32))
    )
    marks = compared.meanings @ whole(packaged().embed(list(_MARKS.values()))).T / UNIT**2
    marked = np.zeros((len(grid.left), len(_MARKS)), np.float32)
    np.maximum.at(marked, senses.sense[defining], marks[senses.ids[defining]])
    pieces = packaged().piece_counts(compared.vocabulary)[words.ids]
    pieces = np.bincount(words.sense, pieces, len(grid.right)) / np.maximum(words.sizes[:, DEFINITION], 1)
    return {
        "opening cosine": cosines(openings, plain_sum(compared, words), grid.row, grid.column),
        "word pieces": np.log1p(pieces)[grid.column],
        **{f"marked {name}": marked[grid.row, n] for n, name in enumerate(_MARKS)},
    }


def _entries(
    compared: Comparison, described: Floats, uses: Uses, covered: Floats, known: Floats
) -> Iterator[_Entry]:
    grid = compared.grid
    senses = unit(main_vectors(compared.left, compared.meanings))
    words = unit(main_vectors(compared.right, compared.meanings))
    described, widened = unit(described), unit(words + uses.added)
    spellings = unit(main_vectors(compared.right, compared.spellings))
    headwords = unit(main_vectors(compared.headwords, compared.meanings))
    headword_spellings = unit(main_vectors(compared.headwords, compared.spellings))
    language = np.unique([sense.translations[0].language for sense in grid.right], return_inverse=True)[1]
    for x, lexeme in enumerate(grid.lexemes):
        own_words = slice(grid.right_starts[x], grid.right_starts[x + 1])
        pairs = slice(grid.pair_starts[x], grid.pair_starts[x + 1])
        yield _Entry(
            senses=senses[grid.left_starts[x] : grid.left_starts[x + 1]],
            described=described[grid.left_starts[x] : grid.left_starts[x + 1]],
            widened=widened[own_words],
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
    own_cosine = without_headword(cosine, sense_typical[:, None], word_typical)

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

    plain, wide = entry.described @ words.T, entry.described @ entry.widened.T
    by_use = np.exp(6 * (entry.widened @ entry.widened[heard].T - 1)) * others
    wide_odds = np.exp(15 * (wide[:, heard] - wide.mean(axis=1, keepdims=True) / 2))
    wide_shares = np.where(is_known, known, wide_odds / wide_odds.sum(axis=0))

    # A value is for each pair, each sense, each word or the whole entry.
    columns: dict[str, Any] = {
        "cosine": cosine,
        "own cosine": own_cosine,
        "plain cosine": plain,
        "wide cosine": wide,
        "wide vote": _vote(wide_shares, by_use, doubt=0.05),
        "centred cosine": _centred(entry.described) @ _centred(words).T,
        "cosine of like words": _vote(plain[:, heard], by_meaning + by_spelling, doubt=0.01),
        "cosine of all words": plain.mean(axis=1, keepdims=True),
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


def _centred(vectors: Floats) -> Floats:
    """What sets each of an entry's vectors apart from the others."""
    return unit(vectors - 0.9 * vectors.mean(axis=0))


def _vote(said: Floats, heard: Floats, *, doubt: float) -> Floats:
    """For each sense and word, the mean of what its fellows say. `doubt` is a silent fellow's weight."""
    votes: Floats = said @ heard.T / (heard.sum(axis=1) + doubt)
    return votes
