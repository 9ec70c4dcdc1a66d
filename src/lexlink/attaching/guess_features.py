"""What the learned methods see of a translation that has no gloss: the word itself, and its fellows."""

import numpy as np

from lexlink.attaching.gloss_features import FIELDS, main_vectors
from lexlink.embeddings import vectors
from lexlink.engine.comparison import Comparison
from lexlink.engine.grid import Floats, Grid, Indices
from lexlink.engine.pooling import Layout

_FELLOWS = 400  # other translations of the entry that are heard


def guess_features(grid: Grid, layout: Layout, known: Floats) -> Floats:
    """Each right sense has one translation, and that word again as its indicator.

    `known` is, for each pair, the probability that a gloss or a number gives it, or -1 where there is none.
    """
    compared = Comparison(grid, FIELDS)
    left, right = compared.left, compared.right
    covered = compared.coverage(from_left=False)
    sides = (left, right, compared.headwords)
    senses, words, headwords = (vectors.unit(main_vectors(side, compared.words[0])) for side in sides)
    spelt, spelt_headwords = (vectors.unit(main_vectors(side, compared.words[1])) for side in sides[1:])
    numbers: dict[str, int] = {}
    language = np.array(
        [numbers.setdefault(sense.translations[0].language, len(numbers)) for sense in grid.right]
    )
    parts = []
    for x in range(len(grid.lexemes)):
        rows, own, pairs = (
            slice(*bounds[x : x + 2]) for bounds in (grid.left_starts, grid.right_starts, grid.pair_starts)
        )
        shape = (rows.stop - rows.start, -1)
        parts.append(
            _entry(
                senses[rows],
                words[own],
                spelt[own],
                headwords[x],
                spelt_headwords[x],
                language[own],
                covered[pairs, 0, 0].reshape(shape),
                known[pairs].reshape(shape),
            )
        )
    found = np.concatenate(parts)
    main = np.column_stack([found[:, :8], covered[:, 0, :3]])
    rivals = main - layout.columns.rival(main + 1) + 1
    i, height = grid.left_position, grid.height
    sizes = np.log1p(left.sizes)[grid.row]
    columns = [
        *(
            main,
            rivals,
            main - layout.columns.each(layout.columns.mean(main)),
            found[:, 8:],
            covered[:, 1:, 0],
        ),
        *(
            main[:, [0, 8]] - layout.rows.each(layout.rows.mean(main[:, [0, 8]])),
            sizes[:, 0],
            np.log1p(right.sizes[grid.column, 0]),
        ),
        np.log1p(np.bincount(right.sense, right.weights, len(grid.right)))[grid.column],
        *(
            i == 0,
            i == 1,
            i == height - 1,
            np.log1p(i),
            1 / height,
            np.log(np.minimum(height, 30)),
            np.log(np.minimum(grid.width, 40)),
        ),
    ]
    return np.column_stack([np.asarray(column, np.float32) for column in columns])


def _entry(
    senses: Floats,
    words: Floats,
    spelt: Floats,
    headword: Floats,
    spelt_headword: Floats,
    language: Indices,
    covered: Floats,
    known: Floats,
) -> Floats:
    """The features of one entry's pairs. Matrices have a row for each sense and a column for each word."""
    cosine = senses @ words.T
    heard = slice(_FELLOWS)
    meaning, spelling = words @ words[heard].T, spelt @ spelt[heard].T
    others = 1 - np.eye(*meaning.shape, dtype=np.float32)
    same = (language[:, None] == language[heard]) * others
    # What is left of each word and each sense without the headword is what tells them apart.
    of_sense, of_word = senses @ headword, words @ headword
    apart = (cosine - np.outer(of_sense, of_word)) / np.sqrt(np.outer(1.05 - of_sense**2, 1.05 - of_word**2))
    fit = (cosine + covered)[:, heard]
    sorted_out = np.maximum(known[:, heard], 0)
    by_meaning, by_spelling = np.exp(8 * (meaning - 1)) * others, np.maximum(spelling, 0) ** 2 * others
    odds = np.exp(10 * (fit - fit.mean(axis=1, keepdims=True) / 2))
    shares = np.where(known[:, heard] < 0, odds / odds.sum(axis=0), sorted_out)

    def vote(values: Floats, weights: Floats, doubt: float) -> Floats:
        votes: Floats = values @ weights.T / (weights.sum(axis=1) + doubt)
        return votes

    sure = known[0, heard] >= 0
    columns = [
        *(
            cosine,
            apart,
            vote(fit, by_meaning, 0.01),
            vote(shares, by_meaning, 0.05),
            vote(shares, by_spelling, 0.2),
        ),
        *(
            vote(shares, others, 1),
            vote(sorted_out, by_meaning * sure, 0.02),
            vote(sorted_out, by_spelling * sure, 0.2),
        ),
        *(
            vote(sorted_out, others * sure, 1),
            vote(shares, same, 1),
            sure.any(),
            of_sense[:, None],
            of_word,
            spelt @ spelt_headword,
        ),
        *(np.log1p(10 * by_meaning.sum(axis=1)), np.log1p(by_spelling.sum(axis=1))),
        *(
            (meaning * others).sum(axis=1) / len(sure),
            np.log1p(np.minimum(same.sum(axis=1), 8)),
            (senses @ senses.mean(axis=0))[:, None],
        ),
        np.log1p(min(len(set(language.tolist())), 12)),
    ]
    found = np.empty((*cosine.shape, len(columns)), np.float32)
    for n, column in enumerate(columns):
        found[..., n] = column
    return found.reshape(cosine.size, -1)
