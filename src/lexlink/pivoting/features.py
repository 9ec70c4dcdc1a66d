"""The evidence for each candidate translation: its paths, its words, and its rivals."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from lexlink.embeddings.vectors import packaged, products, sums, unit
from lexlink.engine.grid import Floats, Indices, starts
from lexlink.engine.pooling import Groups
from lexlink.pairing.meeting import headword_key
from lexlink.pivoting.paths import Mentions, Paths, together
from lexlink.pivoting.senses import Evidence

Columns = Iterator[tuple[str, NDArray[Any]]]
# These are also set beside their values for the other candidates of the same word.
_WITH_RIVALS = ("dice", "dice_joined", "walk", "usual_agreeing", "vectors", "profiles", "spelling")


def compare(paths: Paths, evidence: Evidence) -> dict[str, Floats]:
    """Named columns, with a value for each candidate.

    A column of one side has "source" or "target" in its name, and a twin with the other word.
    """
    found = chain(_shared_pivots(paths), _senses(paths, evidence), _words(paths))
    columns = {name: column.astype(np.float32) for name, column in found}
    values = np.column_stack([columns[name] for name in _WITH_RIVALS])
    for side, _, _, word in _sides(paths):
        rivals = Groups(word)
        leads, others = values - rivals.rival(values), np.maximum(rivals.each(rivals.sum(values)) - values, 0)
        for name, lead, total in zip(_WITH_RIVALS, leads.T, np.log1p(others.T), strict=True):
            columns[f"{name}_{side}_lead"], columns[f"{name}_{side}_others"] = lead, total
    return columns


def prominence(mentions: Mentions) -> Floats:
    """Early translations of early senses are the usual ones."""
    return (1 / (1 + mentions.rank) / np.sqrt(1 + mentions.position)).astype(np.float32)


def _sides(paths: Paths) -> tuple[tuple[str, Mentions, Indices, Indices], ...]:
    return (
        ("source", paths.sources, paths.source, paths.source_word),
        ("target", paths.targets, paths.target, paths.target_word),
    )


def _distinct(group: Indices, item: Indices) -> Indices:
    """How many different items each group has."""
    return np.bincount(group[np.unique(together(group, item), return_index=True)[1]])


def _shares(group: Indices, weights: NDArray[Any]) -> NDArray[Any]:
    found: NDArray[Any] = weights / np.bincount(group, weights)[group]
    return found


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
    everywhere, joined = [], []
    for name, side, at, word in _sides(paths):
        everywhere.append(side.pivot_counts[word])
        joined.append(_distinct(side.word, side.lexeme)[word])
        yield f"{name}_pivots", np.log(everywhere[-1])
        yield f"{name}_joined", np.log(joined[-1])
        yield f"{name}_covered", shared / joined[-1]
        yield f"{name}_alone", _highest(paths, 1 / _distinct(side.lexeme, side.word)[paths.lexeme])
        yield f"{name}_alone_in_sense", _highest(paths, 1 / side.size[at])
        yield f"{name}_one_sense", _highest(paths, 1 / side.sense_counts[paths.lexeme])
        yield f"{name}_glossed", _highest(paths, side.glossed[side.sense[at]])
        yield f"{name}_rank", _highest(paths, 1 / (1 + side.rank[at]))
        yield f"{name}_position", _highest(paths, 1 / (1 + side.position[at]))
    yield "dice", np.minimum(2 * in_any_pos / sum(everywhere), 1)
    yield "dice_joined", 2 * shared / sum(joined)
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
    agreement = evidence.weight
    sides = _sides(paths)
    usual = [prominence(side)[at] for _, side, at, _ in sides]
    yield "usual", _highest(paths, usual[0] * usual[1])
    yield "usual_agreeing", _highest(paths, usual[0] * usual[1] * agreement)
    walks = []
    for (name, side, at, _), onward in zip(sides, usual[::-1], strict=True):
        start = _shares(side.word, prominence(side) / np.sqrt(side.sense_counts[side.lexeme]))[at]
        walks.append(np.bincount(paths.candidate, start * _shares(at, onward * agreement)))
        yield f"{name}_walk", np.sqrt(walks[-1])
        yield f"{name}_log_walk", np.log(walks[-1] + 1e-4)
    yield "walk", (walks[0] * walks[1]) ** 0.25


def _words(paths: Paths) -> Columns:
    """How alike the two words are: in meaning, in the pivot words they stand for, and in spelling."""
    embed = packaged().embed
    pivots = embed([lexeme.lemma for lexeme in paths.lexemes])
    own, profiles, spellings, forms = [], [], [], []
    for name, side, at, word in _sides(paths):
        own.append(embed(side.words))
        order = np.argsort(side.word, kind="stable")
        first = starts(np.bincount(side.word))
        profiles.append(unit(sums(pivots, side.lexeme[order], first, prominence(side)[order])))
        to_pivot = products(own[-1], pivots, side.word, side.lexeme)
        yield f"{name}_to_pivot", _highest(paths, to_pivot[at])
        spellings.append(np.array([headword_key(text) for text in side.words], object)[word])
        form = np.array([(len(text), text.count(" "), text[:1].isupper()) for text in side.words])[word]
        forms.append(form)
        yield f"{name}_length", np.log1p(form[:, 0])
        yield f"{name}_phrase", np.log1p(form[:, 1])
        yield f"{name}_capital", form[:, 2]
    x, y = paths.source_word, paths.target_word
    yield "vectors", products(own[0], own[1], x, y)
    yield "profiles", products(profiles[0], profiles[1], x, y)
    yield "source_to_profile", products(own[0], profiles[1], x, y)
    yield "target_to_profile", products(profiles[0], own[1], x, y)
    yield "spelling", cpdist(*spellings, scorer=Indel.normalized_similarity)
    yield "same_case", forms[0][:, 2] == forms[1][:, 2]
