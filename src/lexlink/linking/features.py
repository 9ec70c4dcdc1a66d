"""The features of `fast`, which treat the two dictionaries alike."""

from dataclasses import dataclass

import numpy as np

from lexlink.embeddings.vectors import packaged, sums, whole
from lexlink.engine.columns import Columns, Table
from lexlink.engine.comparison import FIELDS, Comparison, cosines
from lexlink.engine.grid import Flags, Floats, Grid, Indices, starts
from lexlink.engine.pooling import Layout
from lexlink.engine.side import Side

_AT = {name: n for n, name in enumerate(FIELDS)}


@dataclass(frozen=True)
class Features:
    """Named columns with a value for each pair: some of the pair itself, the rest as each side sees it.

    A star marks those that are also set in their context, and is no part of the name that a model knows.
    """

    both: Columns
    left: Columns
    right: Columns

    def __getitem__(self, pairs: Flags) -> "Features":
        return Features(*({name: v[pairs] for name, v in part.items()} for part in vars(self).values()))

    def swapped(self) -> "Features":
        return Features(self.both, self.right, self.left)

    def table(self, layout: Layout) -> Table:
        columns: Columns = {}
        starred: Columns = {}
        for prefix, part in (("", self.both), ("left ", self.left), ("right ", self.right)):
            for marked, values in part.items():
                name = prefix + marked.removesuffix("*")
                columns[name] = values
                if marked.endswith("*"):
                    starred[name] = values
        return Table.of(columns | layout.in_context(starred))


class _Senses:
    """One side's senses, and their vectors. `of` and `position` have a value for each pair."""

    def __init__(self, comparison: Comparison, is_left: bool) -> None:
        grid = comparison.grid
        self.is_left = is_left
        self.side = side = comparison.left if is_left else comparison.right
        self.senses, self.of = (grid.left, grid.row) if is_left else (grid.right, grid.column)
        self.position, self.count = (
            (grid.left_position, grid.height) if is_left else (grid.right_position, grid.width)
        )
        self.place = ((self.position + 0.5) / self.count).astype(np.float32)
        # Only texts with words get a vector. The empty ones share a last one, of zeros.
        filled = np.flatnonzero(side.sizes.ravel())
        self.number = np.full(side.sizes.size, len(filled))
        self.number[filled] = np.arange(len(filled))
        bounds = np.append(side.starts[filled], [len(side.ids)] * 2)
        self.texts = whole(sums(comparison.meanings, side.ids, bounds, side.weights))
        self.main = self.texts[self.number[side.main]]
        share = np.where(np.isin(filled, side.main), 1, 0.45).astype(np.float32)
        self.all = whole(
            sums(self.texts, np.arange(len(filled)), starts((side.sizes > 0).sum(axis=1)), share)
        )
        self.total = sums(self.all, np.arange(len(self.senses)), side.sense_starts)
        self.spelling = whole(sums(comparison.spellings, side.ids, side.starts[:: len(FIELDS)], side.weights))

    def text(self, field: str) -> Indices:
        """For each pair, the position in `texts` of this field."""
        return self.number[self.of * len(FIELDS) + _AT[field]]

    def against(self, field: str, other: Floats, other_of: Indices) -> Floats:
        """The cosine of one field with a vector of the other sense, or 0 where the field is empty."""
        text = self.text(field)
        pairs = np.flatnonzero(text < len(self.texts) - 1)
        cosine = np.zeros(len(text), np.float32)
        cosine[pairs] = cosines(self.texts, other, text[pairs], other_of[pairs])
        return cosine


def link_features(grid: Grid) -> Features:
    comparison = Comparison(grid)
    left, right = _Senses(comparison, is_left=True), _Senses(comparison, is_left=False)
    named = comparison.headwords
    headword = whole(sums(comparison.meanings, named.ids, named.starts, named.weights))
    pieces = packaged().piece_counts(comparison.vocabulary)
    return Features(
        both=_of_pairs(grid, left, right, headword),
        left=_seen_from(comparison, left, right, headword, pieces),
        right=_seen_from(comparison, right, left, headword, pieces),
    )


def _of_pairs(grid: Grid, left: _Senses, right: _Senses, headword: Floats) -> Columns:
    # What all of a lexeme's senses share tells none of them apart.
    common = left.total + right.total + headword
    common /= (np.diff(grid.left_starts) + np.diff(grid.right_starts) + 2).astype(np.float32)[:, None]
    own_left = whole(left.all - common[left.side.lexeme])
    own_right = whole(right.all - common[right.side.lexeme])
    pos = np.array([lexeme.pos for lexeme in grid.lexemes])
    return {
        "gloss cosine*": cosines(left.main, right.main, grid.row, grid.column),
        "whole cosine*": cosines(left.all, right.all, grid.row, grid.column),
        "whole own cosine*": cosines(own_left, own_right, grid.row, grid.column),
        "whole spelling*": cosines(left.spelling, right.spelling, grid.row, grid.column),
        "order distance": np.abs(left.place - right.place),
        "order same": left.position == right.position,
        "order steps": np.log1p(np.abs(left.position - right.position)),
        "case differs": _case_differs(grid),
        "count equal": left.count == right.count,
        "pos verb": (pos == "verb")[grid.lexeme],
        "pos adjective": (pos == "adjective")[grid.lexeme],
        "translations shared": left.against("translations", right.texts, right.text("translations")),
        "labels shared": left.against("labels", right.texts, right.text("labels")),
    }


def _seen_from(
    comparison: Comparison, senses: _Senses, other: _Senses, headword: Floats, pieces: Indices
) -> Columns:
    side, of = senses.side, senses.of
    coverage = comparison.coverage(senses.is_left)
    main = np.arange(len(of)), other.side.main[other.of] % len(FIELDS)  # each pair, at the other's main text
    columns: Columns = {
        "gloss meaning*": coverage.meaning[main],
        "gloss spelling*": coverage.spelling[main],
        "gloss best meaning": coverage.best_meaning[main],
        "gloss best spelling": coverage.best_spelling[main],
        "whole meaning*": coverage.meaning.max(axis=1),
        "whole words*": coverage.spelling.max(axis=1),
        "length": np.log1p(side.sizes.ravel()[side.main])[of],
        "indicator only": np.array([bool(s.indicator) > bool(s.definition) for s in senses.senses])[of],
        "scraps": _scraps(side, pieces)[of],
        "typical": cosines(senses.main, headword, np.arange(len(side.main)), side.lexeme)[of],
        "order first": senses.position == 0,
        "order place": senses.place,
        "count": np.log(senses.count),
        "count one": senses.count == 1,
    }
    for field, at in _AT.items():
        columns[f"{field} given"] = side.sizes[of, at] > 0
        if field != "gloss":
            columns[f"{field} cosine"] = senses.against(field, other.main, other.of)
            columns[f"{field} meaning"] = coverage.meaning[:, at]
            columns[f"{field} best spelling"] = coverage.best_spelling[:, at]
    return columns


def _scraps(side: Side, pieces: Indices) -> Floats:
    """How finely a main text's words are cut up. For unknown words, a low cosine says little."""
    main = side.in_main_text
    total = np.bincount(side.sense[main], np.log(pieces.clip(1))[side.ids[main]], len(side.main))
    return np.asarray((total + 0.3) / (side.sizes.ravel()[side.main] + 1), np.float32)


def _case_differs(grid: Grid) -> Flags:
    """As in China against china, but not where one dictionary writes every headword with a capital."""
    left, right = (np.array([s.lemma[:1].isupper() for s in side]) for side in (grid.left, grid.right))
    differs: Flags = left[grid.row] != right[grid.column]
    return differs & np.logical_or.reduceat(~differs, grid.pair_starts[:-1])[grid.lexeme]
