"""Which senses answer to each other: `link`'s view, and what unchanged senses add to it.

A method sees one lexeme at a time. It cannot know that two dictionaries are editions of one, in which a sense
that stands unchanged in both is accounted for, however like it a neighbour may be.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from lexlink.engine.grid import Flags, Floats, Grid, Indices
from lexlink.engine.labelling import UNKNOWN
from lexlink.lexicon import Sense
from lexlink.linking.links import Links

_EDITIONS = 0.25  # the share of unchanged senses, which no two independent dictionaries reach
_TELLING = 3  # words
_SHORT = 0.5  # what a shorter text counts for, on which rivals often agree
_SPOKEN_FOR = 0.25  # what is left of a probability where one of the two senses stands unchanged elsewhere
_KEPT_IDS = 0.9  # the share of unchanged senses that must have kept their ids for an id to be evidence
_SAME_ID = 4  # by which the same id multiplies the odds; it may still be a mere running number
_LEAST_ALONE = 0.1  # the probability that a sense has no partner, however many it resembles
_DRESS = str.maketrans(dict.fromkeys(".,;:!?()\"'`‘’“”-–—", " "))


class Matching(NamedTuple):
    """For each of the grid's pairs: how likely its senses answer to each other, and the verdict."""

    probability: Floats
    chosen: Flags
    are_editions: bool


def match(links: Links) -> Matching:
    grid, decided = links.grid, links.decided.linked
    probability, chosen = links.confidence.copy(), links.selected.copy()
    wording = cache(_wording)  # editions, and a wordnet's synonyms, have most texts several times
    alike = (_agree(grid, lambda sense: wording(sense.text)) | _agree(grid, _concept)) & (decided != 0)
    twins = _twins(grid, alike, probability)
    twins = np.concatenate([twins, _defined_alike(grid, twins, decided != 0)])
    is_twin = np.zeros(len(grid), bool)
    is_twin[twins] = True
    left_taken, right_taken = np.isin(grid.row, grid.row[twins]), np.isin(grid.column, grid.column[twins])
    are_editions = _are_editions(grid, twins)
    if are_editions:
        free = ~left_taken & ~right_taken
        if links.method.calibrated:
            probability = _without_rivals(grid, probability, free)
            probability = _with_ids(grid, probability, free, twins)
        probability[~free & ~alike] *= _SPOKEN_FOR
        chosen = (probability >= links.threshold) & _is_best_for_either(grid, probability)
    crossed = left_taken & right_taken
    probability[crossed], chosen[crossed] = 0, False
    # Two senses that say the same have become one, or the other way round.
    sure = is_twin | (alike & ~crossed & are_editions)
    probability[sure], chosen[sure] = 1, True
    known = decided != UNKNOWN
    probability[known], chosen[known] = decided[known], decided[known] == 1
    return Matching(probability, chosen, are_editions)


def _agree(grid: Grid, key: Callable[[Sense], str]) -> Flags:
    """For each pair, whether its senses have the same key, and not an empty one."""
    numbers: dict[str, int] = {"": 0}
    left, right = (
        np.array([numbers.setdefault(key(sense), len(numbers)) for sense in side], np.intp)
        for side in (grid.left, grid.right)
    )
    agree: Flags = (left[grid.row] == right[grid.column]) & (left[grid.row] > 0)
    return agree


def _wording(text: str) -> str:
    return " ".join(text.casefold().translate(_DRESS).split())


def _definition(sense: Sense) -> str:
    return sense.definition if sense.definition.count(" ") + 1 >= _TELLING else ""


def _concept(sense: Sense) -> str:
    """Its place in the wordnets' interlingual index, where "in" only proposes a new one."""
    return "" if sense.ili == "in" else sense.ili


def _twins(grid: Grid, alike: Flags, probability: Floats) -> Indices:
    """The pairs that are alike, with each sense in one at most."""
    pairs = np.flatnonzero(alike)
    is_plain = _are_unrivalled(grid, pairs)

    def closeness(pair: int) -> tuple[object, ...]:
        one, other = grid.left[grid.row[pair]], grid.right[grid.column[pair]]
        shift = abs(grid.left_position[pair] - grid.right_position[pair])
        is_same = one.digest == other.digest
        return is_same, one.lemma == other.lemma, one.id == other.id, is_same or probability[pair], -shift

    twins, used_rows, used_columns = pairs[is_plain].tolist(), set(), set()
    for pair in sorted(pairs[~is_plain].tolist(), key=closeness, reverse=True):
        if grid.row[pair] not in used_rows and grid.column[pair] not in used_columns:
            twins.append(pair)
            used_rows.add(grid.row[pair])
            used_columns.add(grid.column[pair])
    return np.array(twins, np.intp)


def _defined_alike(grid: Grid, twins: Indices, allowed: Flags) -> Indices:
    """The further pairs that alone share a definition, as when an edition changes only the translations."""
    is_free = ~np.isin(grid.row, grid.row[twins]) & ~np.isin(grid.column, grid.column[twins])
    pairs = np.flatnonzero(_agree(grid, _definition) & is_free & allowed)
    return pairs[_are_unrivalled(grid, pairs)]


def _are_unrivalled(grid: Grid, pairs: Indices) -> Flags:
    rows, columns = grid.row[pairs], grid.column[pairs]
    alone: Flags = (np.bincount(rows)[rows] == 1) & (np.bincount(columns)[columns] == 1)
    return alone


def _are_editions(grid: Grid, twins: Indices) -> bool:
    texts = [grid.left[row].text for row in grid.row[twins].tolist()]
    evidence = sum(1 if text.count(" ") + 1 >= _TELLING else _SHORT for text in texts)
    return evidence >= _EDITIONS * min(len(grid.left), len(grid.right))


def _without_rivals(grid: Grid, probability: Floats, free: Flags) -> Floats:
    """Give the free pairs what the method gave to their rivals that are spoken for."""
    views = []
    for senses in (grid.row, grid.column):
        alone = np.maximum(1 - np.bincount(senses, probability), _LEAST_ALONE)
        views.append(probability / (alone + np.bincount(senses, probability * free))[senses])
    return np.where(free, np.maximum(probability, np.minimum(*views)), probability).astype(np.float32)


def _with_ids(grid: Grid, probability: Floats, free: Flags, twins: Indices) -> Floats:
    def same_id(pairs: Indices) -> Flags:
        ends = zip(grid.row[pairs].tolist(), grid.column[pairs].tolist(), strict=True)
        return np.array([grid.left[row].id == grid.right[column].id for row, column in ends], bool)

    if same_id(twins).mean() < _KEPT_IDS:
        return probability
    pairs = np.flatnonzero(free)
    pairs, raised = pairs[same_id(pairs)], probability.copy()
    raised[pairs] = _SAME_ID * raised[pairs] / (1 + (_SAME_ID - 1) * raised[pairs])
    return raised


def _is_best_for_either(grid: Grid, probability: Floats) -> Flags:
    is_best = np.zeros(len(grid), bool)
    for senses, count in ((grid.row, len(grid.left)), (grid.column, len(grid.right))):
        best = np.zeros(count, np.float32)
        np.maximum.at(best, senses, probability)
        is_best |= probability == best[senses]
    return is_best
