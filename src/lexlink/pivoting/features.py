"""The evidence for each candidate translation: its paths, its words, and its rivals."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from lexlink.embeddings.vectors import packaged, products, sums, unit
from lexlink.engine.grid import Flags, Floats, Indices, starts
from lexlink.engine.pooling import Groups
from lexlink.pairing.meeting import headword_key
from lexlink.pivoting.paths import Mentions, Paths, together
from lexlink.pivoting.senses import Evidence

Columns = Iterator[tuple[str, NDArray[Any]]]
# These are also set beside their values for the other candidates of the same word.
_WITH_RIVALS = ("dice", "dice_joined", "walk", "usual_agreeing", "vectors", "profiles", "spelling")


class _Side(NamedTuple):
    name: str
    mentions: Mentions
    at: Indices  # each path's mention
    word: Indices  # each candidate's word


class _Words(NamedTuple):
    """One side's words: two vectors for each word, and the rest for each candidate."""

    meaning: Floats
    profile: Floats  # the meaning of the pivot words that it stands for
    spelling: NDArray[np.object_]
    length: Indices
    spaces: Indices
    capital: Flags


def compare(paths: Paths, evidence: Evidence) -> dict[str, Floats]:
    """Named columns, with a value for each candidate.

    A column of one side has "source" or "target" in its name, and a twin with the other word.
    """
    return with_links(without_links(paths), paths, evidence)


def without_links(paths: Paths) -> dict[str, Floats]:
    """The columns that no link between senses can change."""
    return {name: column.astype(np.float32) for name, column in chain(_shared_pivots(paths), _words(paths))}


def with_links(unlinked: dict[str, Floats], paths: Paths, evidence: Evidence) -> dict[str, Floats]:
    """Those columns and the rest."""
    columns = unlinked | {name: column.astype(np.float32) for name, column in _senses(paths, evidence)}
    values = np.column_stack([columns[name] for name in _WITH_RIVALS])
    for side in _sides(paths):
        rivals = Groups(side.word)
        leads, others = values - rivals.rival(values), np.maximum(rivals.each(rivals.sum(values)) - values, 0)
        for name, lead, total in zip(_WITH_RIVALS, leads.T, np.log1p(others.T), strict=True):
            columns[f"{name}_{side.name}_lead"], columns[f"{name}_{side.name}_others"] = lead, total
    return columns


def prominence(mentions: Mentions) -> Floats:
    """Early translations of early senses are the usual ones."""
    return (1 / (1 + mentions.rank) / np.sqrt(1 + mentions.position)).astype(np.float32)


def _sides(paths: Paths) -> tuple[_Side, _Side]:
    return (
        _Side("source", paths.sources, paths.source, paths.source_word),
        _Side("target", paths.targets, paths.target, paths.target_word),
    )


def _distinct(group: Indices, item: Indices) -> Indices:
    """How many different items each group has."""
    return np.bincount(group[np.unique(together(group, item), return_index=True)[1]])


def _shares(group: Indices, weights: NDArray[Any]) -> NDArray[Any]:
    shares: NDArray[Any] = weights / np.bincount(group, weights)[group]
    return shares


def _highest(paths: Paths, values: NDArray[Any]) -> Floats:
    best = np.zeros(len(paths.first), np.float32)
    np.maximum.at(best, paths.candidate, values.astype(np.float32))
    return best


def _shared_pivots(paths: Paths) -> Columns:
    """What word-level methods go by."""
    lemma = np.unique([lexeme.lemma for lexeme in paths.lexemes], return_inverse=True)[1]
    words = together(paths.source_word, paths.target_word)
    shared = _distinct(paths.candidate, paths.lexeme)
    in_any_pos = _distinct(words[paths.candidate], lemma[paths.lexeme])[words]
    yield "shared", np.log(shared)
    yield "other_pos", np.log1p(np.maximum(in_any_pos - shared, 0))
    yield "paths", np.log(np.bincount(paths.candidate))
    yield "same_pos", _highest(paths, paths.same_pos)
    yield "different_pos", 1 - _highest(paths, ~paths.different_pos)
    both_everywhere = both_joined = np.zeros(len(shared), np.intp)
    for name, side, at, word in _sides(paths):
        everywhere, joined = side.pivot_counts[word], _distinct(side.word, side.lexeme)[word]
        both_everywhere, both_joined = both_everywhere + everywhere, both_joined + joined
        yield f"{name}_pivots", np.log(everywhere)
        yield f"{name}_joined", np.log(joined)
        yield f"{name}_covered", shared / joined
        yield f"{name}_alone", _highest(paths, 1 / _distinct(side.lexeme, side.word)[paths.lexeme])
        yield f"{name}_alone_in_sense", _highest(paths, 1 / side.size[at])
        yield f"{name}_one_sense", _highest(paths, 1 / side.sense_counts[paths.lexeme])
        yield f"{name}_glossed", _highest(paths, side.glossed[side.sense[at]])
        yield f"{name}_rank", _highest(paths, 1 / (1 + side.rank[at]))
        yield f"{name}_position", _highest(paths, 1 / (1 + side.position[at]))
    yield "dice", np.minimum(2 * in_any_pos / both_everywhere, 1)
    yield "dice_joined", 2 * shared / both_joined
    for name in ("noun", "proper noun", "verb", "adjective", "adverb"):
        yield name, np.array([pos == name for pos in paths.pos_names])[paths.pos[paths.first]]


def _senses(paths: Paths, evidence: Evidence) -> Columns:
    """How strongly the paths' senses agree, and the chance that a walk along them ends at the candidate."""
    for name, (agreement, ours, theirs) in (("direct", evidence.direct), ("via", evidence.via)):
        yield name, _highest(paths, agreement)
        yield f"{name}_total", np.log1p(np.bincount(paths.candidate, agreement))
        yield f"{name}_known", _highest(paths, np.minimum(ours, theirs))
        yield f"{name}_source", _highest(paths, (agreement + 0.05) / (ours + 0.05))
        yield f"{name}_target", _highest(paths, (agreement + 0.05) / (theirs + 0.05))
        yield f"{name}_unopposed", _highest(paths, np.minimum(1 + agreement - np.minimum(ours, theirs), 1))
    source, target = _sides(paths)
    source_usual, target_usual = (
        prominence(source.mentions)[source.at],
        prominence(target.mentions)[target.at],
    )
    yield "usual", _highest(paths, source_usual * target_usual)
    yield "usual_agreeing", _highest(paths, source_usual * target_usual * evidence.weight)
    forth = _walk(paths, source, target_usual * evidence.weight)
    back = _walk(paths, target, source_usual * evidence.weight)
    for name, walk in (("source", forth), ("target", back)):
        yield f"{name}_walk", np.sqrt(walk)
        yield f"{name}_log_walk", np.log(walk + 1e-4)
    yield "walk", (forth * back) ** 0.25


def _walk(paths: Paths, side: _Side, onward: Floats) -> NDArray[Any]:
    """The chance of reaching each candidate from its word on this side, taking paths by these weights."""
    mentions = side.mentions
    start = _shares(mentions.word, prominence(mentions) / np.sqrt(mentions.sense_counts[mentions.lexeme]))
    return np.bincount(paths.candidate, start[side.at] * _shares(side.at, onward))


def _words(paths: Paths) -> Columns:
    """How alike the two words are: in meaning, in the pivot words they stand for, and in spelling."""
    pivots = packaged().embed([lexeme.lemma for lexeme in paths.lexemes])
    sides = _sides(paths)
    source, target = (_described(side, pivots) for side in sides)
    for side, words in zip(sides, (source, target), strict=True):
        to_pivot = products(words.meaning, pivots, side.mentions.word, side.mentions.lexeme)
        yield f"{side.name}_to_pivot", _highest(paths, to_pivot[side.at])
        yield f"{side.name}_length", np.log1p(words.length)
        yield f"{side.name}_phrase", np.log1p(words.spaces)
        yield f"{side.name}_capital", words.capital
    x, y = paths.source_word, paths.target_word
    yield "vectors", products(source.meaning, target.meaning, x, y)
    yield "profiles", products(source.profile, target.profile, x, y)
    yield "source_to_profile", products(source.meaning, target.profile, x, y)
    yield "target_to_profile", products(source.profile, target.meaning, x, y)
    yield "spelling", cpdist(source.spelling, target.spelling, scorer=Indel.normalized_similarity)
    yield "same_case", source.capital == target.capital


def _described(side: _Side, pivots: Floats) -> _Words:
    mentions, texts = side.mentions, side.mentions.words
    by_word, first = np.argsort(mentions.word, kind="stable"), starts(np.bincount(mentions.word))
    return _Words(
        meaning=packaged().embed(texts),
        profile=unit(sums(pivots, mentions.lexeme[by_word], first, prominence(mentions)[by_word])),
        spelling=np.array([headword_key(text) for text in texts], object)[side.word],
        length=np.array([len(text) for text in texts])[side.word],
        spaces=np.array([text.count(" ") for text in texts])[side.word],
        capital=np.array([text[:1].isupper() for text in texts])[side.word],
    )
