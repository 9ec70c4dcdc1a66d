"""What the learned methods see of a gloss and a sense: their likeness, and their places in the entry."""

import re
from typing import Any

import numpy as np

from lexlink.embeddings import vectors
from lexlink.engine.comparison import Comparison, Side, cosines
from lexlink.engine.grid import Floats, Grid, Indices, spread, starts
from lexlink.engine.pooling import Layout
from lexlink.lexicon import Sense

FIELDS = ("gloss", "hypernyms", "examples")
_LABELS = re.compile(r"(?:\([^()]{1,80}\)\s*)+")
_CHARACTERS = 400
_SHARPNESS = 12  # turns a column's likenesses into a first guess at its sense


def plain_sense(sense: Sense) -> Sense:
    """A sense with its labels after its definition, whether its source keeps them apart or in brackets."""
    definition, labels = sense.definition, ""
    if found := _LABELS.match(definition):
        labels, definition = found[0], definition[found.end() :]
    if sense.labels:
        labels += " ".join([label.text for label in sense.labels])
    return Sense(
        definition=f"{definition[:_CHARACTERS]} {labels}".strip(),
        parent_definition=sense.parent_definition[-_CHARACTERS:],
        examples=sense.synonyms[:8] + tuple([text[:150] for text in sense.examples[:2]])
        if sense.examples
        else sense.synonyms[:8],
    )


def gloss_features(grid: Grid, layout: Layout) -> Floats:
    """The left senses are `plain_sense`s, and the right ones have a gloss and nothing else."""
    compared = Comparison(grid, FIELDS)
    left, right = compared.left, compared.right
    covered, covering = compared.coverage(from_left=False), compared.coverage(from_left=True)[:, 0]
    pooled = [vectors.whole(main_vectors(side, compared.words[0])) for side in (left, right)]
    cosine = cosines(pooled[0], pooled[1], grid.row, grid.column)
    exact = _exact_matches(compared)
    likeness = (covered[:, 0, :2].sum(axis=1) + covering[:, 0] / 2 + cosine + exact[:, 1] / 2) / 4
    main = np.column_stack([likeness, cosine, covered[:, 0, :3], covering[:, 0], exact[:, :3]])
    sizes = np.log1p(left.sizes).astype(np.float32)[grid.row]
    gloss_weight = np.bincount(right.sense, right.weights, len(grid.right))
    columns = [
        *(main, layout.in_context(main[:, :4]), covered[:, 0, 3], covering[:, 1:], exact[:, 3:]),
        *(covered[:, 1, :3], covered[:, 2, :3], sizes[:, 0], sizes[:, 1] > 0, _has_children(grid)[grid.row]),
        *(np.log1p(right.sizes[grid.column, 0]), np.log1p(gloss_weight)[grid.column]),
        *_order(grid, layout, likeness),
    ]
    return np.column_stack([np.asarray(column, np.float32) for column in columns])


def main_vectors(side: Side, words: Floats) -> Floats:
    """The weighted sum of these vectors for the words of each sense's first field."""
    first = side.text % side.sizes.shape[1] == 0
    return vectors.sums(words, side.ids[first], starts(side.sizes[:, 0]), side.weights[first])


def _has_children(grid: Grid) -> Indices:
    above = [sense.parent_definition for sense in grid.left]
    found = np.array(
        [
            len(after) > len(own) and after.startswith(own)
            for own, after in zip(above, [*above[1:], ""], strict=True)
        ]
    )
    found[grid.left_starts[1:] - 1] = False
    return found.astype(np.intp)


def _exact_matches(compared: Comparison) -> Floats:
    """How the very words of a gloss stand in a definition.

    The weighted share that it has, the share that follow each other there too, how early they come, the
    unweighted share, and whether it has the gloss's first word and its last.
    """
    grid, left, right = compared.grid, compared.left, compared.right
    size = len(compared.vocabulary) + 1
    own = np.flatnonzero(left.text % len(FIELDS) == 0)
    lengths = right.sizes[grid.column, 0]
    pair, nth = spread(lengths)
    at = right.starts[grid.column * len(FIELDS)][pair] + nth
    # The closing key is above all others, so that every search ends inside the array.
    keys, first = np.unique(
        np.append(left.sense[own] * size + left.ids[own], len(grid.left) * size), return_index=True
    )
    wanted = grid.row[pair] * size + right.ids[at]
    found = np.searchsorted(keys, wanted)
    has = keys[found] == wanted
    position = np.append(left.position[own], 0)[first[found]]
    term = np.searchsorted(keys, left.sense[own] * size + left.ids[own])
    neighbours = (term[:-1] * len(keys) + term[1:])[left.position[own][1:] > 0]
    both = np.flatnonzero(has[:-1] & has[1:] & (nth[1:] > 0))
    follows = both[np.isin(found[both] * len(keys) + found[both + 1], neighbours)]
    weights = right.weights[at]

    def total(values: Floats) -> Floats:
        return np.bincount(pair, values, len(grid)).astype(np.float32)

    weight = total(weights) + 1e-6
    return np.column_stack(
        [
            total(has * weights) / weight,
            np.bincount(pair[follows], minlength=len(grid)) / np.maximum(lengths, 1),
            total(has * weights / (1 + np.maximum(position - nth, 0) / 3)) / weight,
            total(has) / np.maximum(lengths, 1),
            total(has & (nth == 0)),
            total(has & (nth == lengths[pair] - 1)),
        ]
    ).astype(np.float32)


def _order(grid: Grid, layout: Layout, likeness: Floats) -> list[Any]:
    """Editors mostly keep boxes in the order of the senses; the other boxes show if they did here."""
    i, j, height, width = grid.left_position, grid.right_position, grid.height, grid.width
    columns = layout.columns
    odds = np.exp(_SHARPNESS * likeness)[:, None]
    guess: Any = (odds / columns.each(columns.sum(odds)))[:, 0]
    # Whole numbers add up exactly, whatever came before them in the batch.
    order = np.argsort(grid.column, kind="stable")
    whole = np.rint(guess[order] * 2**20).astype(np.int64)
    sums = np.cumsum(whole) - whole
    earlier = np.empty_like(guess)
    earlier[order] = (sums - sums[np.arange(len(grid)) - i[order]]) / 2**20
    later = np.float32(1) - earlier - guess

    def beside(values: Floats, down: int, across: int, otherwise: float) -> Floats:
        inside = (i + down >= 0) & (i + down < height) & (j + across >= 0) & (j + across < width)
        return np.where(
            inside, values[np.where(inside, np.arange(len(grid)) + down * width + across, 0)], otherwise
        )

    after_previous, before_next = beside(earlier, 0, -1, 0.5), beside(later, 0, 1, 0.5)
    rises = np.column_stack([guess * (after_previous - 0.5), guess * (before_next - 0.5)]).astype(np.float32)
    elsewhere = layout.lexemes.each(layout.lexemes.sum(rises))[:, 0] - columns.each(columns.sum(rises)).sum(
        axis=1
    )
    return [
        *(after_previous, before_next, beside(guess, -1, -1, 0), beside(guess, 1, 1, 0)),
        *(np.tanh(elsewhere), elsewhere / np.maximum(width - 3, 1)),
        *(
            i == j,
            i < j,
            np.log1p(abs(i - j)),
            abs((i + 0.5) / height - (j + 0.5) / width),
            height - i == width - j,
        ),
        *(
            i == 0,
            j == 0,
            j == width - 1,
            np.log1p(i),
            np.log(np.minimum(height, 40)),
            np.log(np.minimum(width, 30)),
        ),
        *(height == 1, np.clip(height - width, -2, 2)),
    ]
