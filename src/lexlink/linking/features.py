"""The features of `fast`, which treat the two dictionaries alike."""

import numpy as np

from lexlink.embeddings.vectors import packaged, whole
from lexlink.engine.columns import Columns
from lexlink.engine.comparison import FIELDS, Comparison, cosines
from lexlink.engine.grid import Flags, Floats, Grid, Indices
from lexlink.engine.side import Side
from lexlink.linking.back_translations import back_columns
from lexlink.linking.feature_table import FeatureColumns, Features, OfSenses
from lexlink.linking.order import Order
from lexlink.linking.senses import POSITIONS, Senses


def link_features(grid: Grid, order: Order) -> Features:
    comparison = Comparison(grid)
    left, right = Senses(comparison, is_left=True), Senses(comparison, is_left=False)
    pieces = packaged().piece_counts(comparison.vocabulary)

    def seen_from(senses: Senses, other: Senses, first_is_typical: float) -> FeatureColumns:
        own = _on_its_own(comparison, senses, pieces)
        return {
            **_compared(comparison, senses, other),
            **{name: OfSenses(values, senses.of) for name, values in own.items()},
            **back_columns(grid, senses, other),
            "order typical": np.broadcast_to(np.float32(first_is_typical), len(grid)),
        }

    agreement = np.broadcast_to(np.float32(order.agreement), len(grid))
    return Features(
        both=_of_pairs(grid, left, right) | {"order agreement": agreement},
        left=seen_from(left, right, order.left),
        right=seen_from(right, left, order.right),
    )


def _of_pairs(grid: Grid, left: Senses, right: Senses) -> Columns:
    # What all of a lexeme's senses share tells none of them apart.
    common = left.total + right.total + left.comparison.headword_meanings
    common /= (np.diff(grid.left_starts) + np.diff(grid.right_starts) + 2).astype(np.float32)[:, None]
    own_left = whole(left.all - common[left.side.lexeme])
    own_right = whole(right.all - common[right.side.lexeme])
    pos = np.array([lexeme.pos for lexeme in grid.lexemes])
    steps = np.abs(grid.left_position - grid.right_position)
    return {
        "gloss cosine*": cosines(left.main, right.main, grid.row, grid.column),
        "whole cosine*": cosines(left.all, right.all, grid.row, grid.column),
        "whole own cosine*": cosines(own_left, own_right, grid.row, grid.column),
        "whole spelling*": cosines(left.spelling, right.spelling, grid.row, grid.column),
        "described cosine*": cosines(left.described, right.described, grid.row, grid.column),
        "order early": (1 / ((1 + grid.left_position) * (1 + grid.right_position))).astype(np.float32),
        "order distance": np.abs(left.place[grid.row] - right.place[grid.column]),
        "order same": steps == 0,
        "order steps": np.log1p(steps).astype(np.float32),
        "case differs": _case_differs(grid),
        "count equal": left.count[grid.row] == right.count[grid.column],
        "pos verb": (pos == "verb")[grid.lexeme],
        "pos adjective": (pos == "adjective")[grid.lexeme],
        "translations shared": left.against("translations", right.texts, right.text("translations")),
        "labels shared": left.against("labels", right.texts, right.text("labels")),
    }


def _compared(comparison: Comparison, senses: Senses, other: Senses) -> Columns:
    """One side's sense against the other side's."""
    coverage = comparison.coverage(senses.is_left)
    # Each pair, at the other's main text.
    main = np.arange(len(senses.of)), other.side.main[other.of] % len(FIELDS)
    columns: Columns = {
        "gloss meaning*": coverage.meaning[main],
        "gloss spelling*": coverage.spelling[main],
        "gloss best meaning": coverage.best_meaning[main],
        "gloss best spelling": coverage.best_spelling[main],
        "whole meaning*": coverage.meaning.max(axis=1),
        "whole words*": coverage.spelling.max(axis=1),
    }
    for field, at in POSITIONS.items():
        if field != "gloss":
            columns[f"{field} cosine"] = senses.against(field, other.main, other.of)
            # Copies let the measures that no column holds be freed.
            columns[f"{field} meaning"] = coverage.meaning[:, at].copy()
            columns[f"{field} best spelling"] = coverage.best_spelling[:, at].copy()
    return columns


def _on_its_own(comparison: Comparison, senses: Senses, pieces: Indices) -> Columns:
    """What one side's sense is like, and where it stands. These have a value for each sense."""
    side = senses.side
    typical = senses.with_headword(senses.described)
    headwords = comparison.headword_spellings
    of_senses: Columns = {
        "length": np.log1p(side.sizes.ravel()[side.main]),
        "indicator only": np.array([bool(s.indicator) > bool(s.definition) for s in senses.senses]),
        "synset": np.array([bool(sense.synset) for sense in senses.senses]),
        "capital": np.array([sense.lemma[:1].isupper() for sense in senses.senses]),
        "names headword": np.bincount(side.sense, side.is_headword & side.in_main_text, len(typical)) > 0,
        "scraps": _scraps(side, pieces),
        "typical": senses.with_headword(senses.main),
        "described typical": typical,
        "described typical lead": typical - np.maximum.reduceat(typical, side.sense_starts[:-1])[side.lexeme],
        "spelt like headword": cosines(senses.spelling, headwords, np.arange(len(typical)), side.lexeme),
    }
    for field, at in POSITIONS.items():
        of_senses[f"{field} given"] = side.sizes[:, at] > 0
    for field in ("synonyms", "translations", "examples", "related"):
        of_senses[f"{field} length"] = np.log1p(side.sizes[:, POSITIONS[field]])
    return of_senses | {
        "order first": senses.position == 0,
        "order place": senses.place,
        "order rank": np.log1p(senses.position),
        "count": np.log(senses.count),
        "count one": senses.count == 1,
    }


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
