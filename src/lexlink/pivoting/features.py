"""The evidence for each candidate translation: its paths, its words, and its rivals."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from lexlink.embeddings.vectors import packaged, products, sums, unit
from lexlink.engine.grid import Flags, Floats, Indices, starts
from lexlink.engine.grouping import distinct_counts, highest, shares, together
from lexlink.engine.pooling import Groups
from lexlink.pairing.meeting import headword_key
from lexlink.pivoting.mentions import Mentions
from lexlink.pivoting.paths import Paths
from lexlink.pivoting.senses import Evidence
from lexlink.text.words import split

Columns = Iterator[tuple[str, NDArray[Any]]]
# These are also set beside their values for the other candidates of the same word.
_WITH_RIVALS = (
    "dice", "dice_joined", "vectors", "profiles", "spelling",
    "walk", "usual_agreeing", "agreement", "linked_walk", "meanings",
)  # fmt: skip
_OPEN_CLASSES = ("noun", "proper noun", "verb", "adjective", "adverb")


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
    pieces: Indices  # a word that the vectors cut into many is a rare one, or of a language that they lack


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
    linked = chain(_senses(paths, evidence), _agreement(paths, evidence), _meanings(paths, evidence))
    columns = unlinked | {name: column.astype(np.float32) for name, column in linked}
    return columns | dict(_rivals(paths, columns))


def _sides(paths: Paths) -> tuple[_Side, _Side]:
    return (
        _Side("source", paths.sources, paths.source, paths.source_word),
        _Side("target", paths.targets, paths.target, paths.target_word),
    )


def _highest(paths: Paths, values: NDArray[Any]) -> Floats:
    return highest(paths.candidate, values)


def _rivals(paths: Paths, columns: dict[str, Floats]) -> Columns:
    """How a couple stands among its words' other partners. Six the numeral is no rival to six the noun."""
    values = np.column_stack([highest(paths.couple, columns[name]) for name in _WITH_RIVALS])
    candidate = np.unique(paths.couple, return_index=True)[1]
    for side in _sides(paths):
        rivals = Groups(side.word[candidate])
        leads, others = values - rivals.rival(values), np.maximum(rivals.each(rivals.sum(values)) - values, 0)
        for name, lead, total in zip(_WITH_RIVALS, leads.T, np.log1p(others.T), strict=True):
            yield f"{name}_{side.name}_ahead", lead[paths.couple]
            yield f"{name}_{side.name}_rest", total[paths.couple]


def _shared_pivots(paths: Paths) -> Columns:
    """What word-level methods go by."""
    lemma = np.unique([lexeme.lemma for lexeme in paths.lexemes], return_inverse=True)[1]
    shared = distinct_counts(paths.candidate, paths.lexeme)
    in_any_pos = distinct_counts(paths.couple[paths.candidate], lemma[paths.lexeme])[paths.couple]
    yield "shared", np.log(shared)
    yield "other_pos", np.log1p(np.maximum(in_any_pos - shared, 0))
    yield "paths", np.log(np.bincount(paths.candidate))
    yield "same_pos", _highest(paths, paths.same_pos)
    yield "different_pos", 1 - _highest(paths, ~paths.different_pos)
    both_everywhere = both_joined = np.zeros(len(shared), np.intp)
    for name, side, at, word in _sides(paths):
        everywhere, joined = side.pivot_counts[word], distinct_counts(side.word, side.lexeme)[word]
        both_everywhere, both_joined = both_everywhere + everywhere, both_joined + joined
        yield f"{name}_pivots", np.log(everywhere)
        yield f"{name}_joined", np.log(joined)
        yield f"{name}_covered", shared / joined
        yield f"{name}_alone", _highest(paths, 1 / distinct_counts(side.lexeme, side.word)[paths.lexeme])
        yield f"{name}_alone_in_sense", _highest(paths, 1 / side.size[at])
        yield f"{name}_one_sense", _highest(paths, 1 / side.sense_counts[paths.lexeme])
        yield f"{name}_mentions", np.log(np.bincount(side.word))[word]
        yield f"{name}_glossed", _highest(paths, side.glossed[side.sense[at]])
        yield f"{name}_rank", _highest(paths, 1 / (1 + side.rank[at]))
        yield f"{name}_position", _highest(paths, 1 / (1 + side.position[at]))
        yield f"{name}_pos_share", _highest(paths, _pos_shares(side)[at])
    yield "dice", np.minimum(2 * in_any_pos / both_everywhere, 1)
    yield "dice_joined", 2 * shared / both_joined
    pos = np.array(paths.pos_names)
    for name in _OPEN_CLASSES:
        yield name, (pos == name)[paths.pos[paths.first]]
    yield "numeral", (pos == "numeral")[paths.pos[paths.first]]
    yield "function_word", ~np.isin(pos, [*_OPEN_CLASSES, "numeral", "phrase", ""])[paths.pos[paths.first]]


def _pos_shares(mentions: Mentions) -> NDArray[Any]:
    """How much of its word's use each mention's part of speech has. A noun may stray into a verb's entry."""
    pos = np.unique([sense.pos for sense in mentions.senses], return_inverse=True)[1][mentions.sense]
    use = together(mentions.word, pos)
    share: NDArray[Any] = np.bincount(use)[use] / np.bincount(mentions.word)[mentions.word]
    return share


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
    source_usual, target_usual = (side.mentions.prominence[side.at] for side in (source, target))
    yield "usual", _highest(paths, source_usual * target_usual)
    yield "usual_agreeing", _highest(paths, source_usual * target_usual * evidence.weight)
    forth = _walk(paths, source, target_usual * evidence.weight)
    back = _walk(paths, target, source_usual * evidence.weight)
    for name, walk in (("source", forth), ("target", back)):
        yield f"{name}_walk", np.sqrt(walk)
        yield f"{name}_log_walk", np.log(walk + 1e-4)
    yield "walk", (forth * back) ** 0.25


def _agreement(paths: Paths, evidence: Evidence) -> Columns:
    """The direct links and those through the monolingual, taken together."""
    source, target = _sides(paths)
    agreement = evidence.agreement
    yield "agreement", _highest(paths, agreement)
    yield "unopposed", np.bincount(paths.candidate, ~evidence.opposed) / np.bincount(paths.candidate)
    # Two senses of one pivot word are one witness, and two pivot words are two.
    witness = together(paths.candidate, paths.lexeme)
    of_witness = paths.candidate[np.unique(witness, return_index=True)[1]]
    yield "agreeing_pivots", np.log1p(np.bincount(of_witness, highest(witness, agreement)))
    weight = (agreement + 0.02) ** 2
    walks = []
    for side, other in ((source, target), (target, source)):
        rank = other.mentions.rank[other.at]
        walks.append(_walk(paths, side, weight / (1 + rank)))
        yield f"{side.name}_linked_walk", np.sqrt(walks[-1])
    yield "linked_walk", (walks[0] * walks[1]) ** 0.25


def _meanings(paths: Paths, evidence: Evidence) -> Columns:
    """How far the two words have the same meanings of the monolingual, through whichever pivot words."""
    profiles, totals, lengths = [], [], []
    for side, meanings in zip(_sides(paths), evidence.meanings, strict=True):
        mentions = side.mentions
        shape = len(mentions.words), len(mentions.senses)
        by_word = csr_array((mentions.prominence, (mentions.word, mentions.sense)), shape) @ meanings
        profiles.append(by_word[side.word])
        totals.append(by_word.sum(axis=1)[side.word])
        lengths.append(np.sqrt((by_word * by_word).sum(axis=1))[side.word])
    source, target = profiles
    yield "meanings", np.sqrt((source * target).sum(axis=1) / np.maximum(lengths[0] * lengths[1], 1e-9))
    common = source.minimum(target).sum(axis=1)
    yield "meanings_common", np.sqrt(common)
    yield "source_meanings_covered", common / (totals[0] + 0.05)
    yield "target_meanings_covered", common / (totals[1] + 0.05)


def _walk(paths: Paths, side: _Side, onward: NDArray[Any]) -> NDArray[Any]:
    """The chance of reaching each candidate from its word on this side, taking paths by these weights."""
    mentions = side.mentions
    start = shares(mentions.word, mentions.prominence / np.sqrt(mentions.sense_counts[mentions.lexeme]))
    return np.bincount(paths.candidate, start[side.at] * shares(side.at, onward))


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
        yield f"{side.name}_pieces", np.log1p(words.pieces)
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
    words = split(texts)
    pieces = np.add.reduceat(
        np.append(packaged().piece_counts(words.vocabulary)[words.ids], 0), words.starts[:-1]
    )
    return _Words(
        meaning=unit(sums(packaged().of_words(words.vocabulary), words.ids, words.starts)),
        pieces=pieces[side.word],
        profile=unit(sums(pivots, mentions.lexeme[by_word], first, mentions.prominence[by_word])),
        spelling=np.array([headword_key(text) for text in texts], object)[side.word],
        length=np.array([len(text) for text in texts])[side.word],
        spaces=np.array([text.count(" ") for text in texts])[side.word],
        capital=np.array([text[:1].isupper() for text in texts])[side.word],
    )
