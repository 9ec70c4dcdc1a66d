"""Scoring a derived dictionary against a reference, as the TIAD shared task does."""

from collections import defaultdict
from collections.abc import Collection
from os import PathLike
from typing import Unpack

import numpy as np

from lexlink.batches import Progress, silent
from lexlink.errors import InputError, UsageError
from lexlink.formats.tables.word_pairs import Pair, read_word_pairs
from lexlink.inputs import Reading, Source, name_of, read, read_all
from lexlink.lexicon import Dictionary
from lexlink.metrics import RESAMPLES
from lexlink.pivoting.derived import Derived
from lexlink.pivoting.language import from_pivot_language
from lexlink.references import PairEvaluation, Reference

OTIC_THRESHOLD = 0.5
SEEN = (
    "The packaged scorer flatters itself on what it has seen: half the headwords of WikDict's Finnish-Polish,"
    " Apertium's Catalan pairs, and some pairs from Wiktionary."
)


def evaluate_dictionary(
    derived: Source | Derived,
    reference: Source,
    a: Source | None = None,
    b: Source | None = None,
    *,
    threshold: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> PairEvaluation:
    """`a` and `b`, the dictionaries that `derived` came from, add the word join and OTIC.

    Recall is over the reference's rows that are marked `joinable`, or over all if it has no such column.
    """
    if (a is None) != (b is None):
        raise UsageError("give both of the dictionaries that the derived one came from")
    known = read_reference(reference)
    name = name_of(reference)
    inputs = None if a is None or b is None else from_pivot_language(*read_all([a, b], reading, progress))
    if isinstance(derived, Derived):
        inputs = inputs or (derived.inputs[0], derived.inputs[1])
        threshold = derived.threshold if threshold is None else threshold
        given = confidences(derived)
    else:
        given = _pairs(derived, "confidence")
    if not known.judged(given):
        raise InputError(name, "it has the words of none of the derived pairs; does it run the other way?")
    scores = {"derived": known.score(given, threshold or 0.0, seed)}
    if inputs:
        overlaps = inverse_consultation(inputs[0], inputs[1], known)
        scores["word join"] = known.score(dict.fromkeys(overlaps, 1.0), seed=seed)
        scores["OTIC"] = known.score(overlaps, OTIC_THRESHOLD, seed)
    recall = "all" if known.wanted == known.pairs else "joinable"
    signature = f"threshold:{threshold or 0}|recall:{recall}|resamples:{RESAMPLES}|seed:{seed}"
    notes = ["A reference lacks some right pairs, so precision reads low.", SEEN]
    return PairEvaluation(signature, len(known.wanted), scores, notes)


def read_reference(source: Source) -> Reference:
    joinable = _pairs(source, "joinable")
    if not any(joinable.values()):
        raise InputError(name_of(source), "it has no pairs to find")
    return Reference(joinable, [pair for pair, marked in joinable.items() if marked])


def confidences(derived: Derived) -> dict[Pair, float]:
    """Every candidate's confidence; the highest, where two words meet in several parts of speech."""
    paths, order = derived.paths, np.argsort(derived.confidence)
    columns = (paths.source_word, paths.target_word, derived.confidence)
    candidates = zip(*(column[order].tolist() for column in columns), strict=True)
    return {(paths.sources.words[x], paths.targets.words[y]): value for x, y, value in candidates}


def inverse_consultation(a: Dictionary, b: Dictionary, reference: Reference) -> dict[Pair, float]:
    """For the reference's words that share a pivot word, the Dice overlap of their pivot words."""
    ours, theirs = _pivot_words(a, reference.sources), _pivot_words(b, reference.targets)
    targets = defaultdict(list)
    for target, pivots in theirs.items():
        for pivot in pivots:
            targets[pivot].append(target)
    return {
        (source, target): 2 * len(pivots & theirs[target]) / (len(pivots) + len(theirs[target]))
        for source, pivots in ours.items()
        for target in {target for pivot in pivots for target in targets[pivot]}
    }


def _pivot_words(dictionary: Dictionary, words: Collection[str]) -> dict[str, set[str]]:
    pivots = defaultdict(set)
    for sense in dictionary.senses:
        for translation in sense.translations:
            if translation.text in words:
                pivots[translation.text].add(sense.lemma)
    return pivots


def _pairs(source: Source, column: str) -> dict[Pair, float]:
    if isinstance(source, str | PathLike) and (table := read_word_pairs(source, column)) is not None:
        return table
    return {(sense.lemma, t.text): 1.0 for sense in read(source).senses for t in sense.translations}
