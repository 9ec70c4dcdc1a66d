"""Scoring a wordnet against a reference, by its pairs of word and synset."""

import unicodedata
import warnings
from collections.abc import Collection, Iterable, Sequence
from typing import Unpack

import numpy as np

from lexlink.batches import Progress, silent
from lexlink.engine.grid import Flags, Floats
from lexlink.errors import InputError, ReadingWarning, UsageError
from lexlink.expanding.expand import expand
from lexlink.expanding.expanded import Expanded
from lexlink.expanding.paths import Candidates
from lexlink.files import is_path
from lexlink.formats.wordnets.model import Member, offset_of
from lexlink.formats.wordnets.tables import read_members
from lexlink.inputs import Reading, Source, name_of, read
from lexlink.metrics import RESAMPLES
from lexlink.references import Pair, PairEvaluation, Reference

NOTES = [
    "A reference lacks some right pairs, so precision reads low.",
    "The packaged word vectors flatter themselves on the languages whose wordnets they have seen:"
    " the model card lists them.",
]
_FEWEST, _AGREEING = 50, 0.1  # words in common, and the share of them with a synset in common
_STRESS = dict.fromkeys((0x300, 0x301))


def evaluate_wordnet(
    expanded: Source | Expanded,
    reference: Source,
    *inputs: Source,
    reachable: Source | None = None,
    threshold: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> PairEvaluation:
    """`inputs`, the wordnet and the bilinguals that `expanded` came from, add the baselines.

    Recall is over the pairs in `reachable`; or else over those of the reference that the inputs can lead to;
    or else over all of them.
    """
    if len(inputs) == 1:
        raise UsageError("give the wordnet and the bilingual dictionaries that the new wordnet came from")
    known = members_of(reference)
    if isinstance(expanded, Expanded):
        run: Expanded | None = expanded
        threshold = expanded.threshold if threshold is None else threshold
        members = list(expanded.above(0))
    else:
        members = members_of(expanded)
        run = expand(*inputs, progress=progress, **reading) if inputs else None
    by_ili = _have_ilis(known) and _have_ilis(members)
    right, given = confidences(known, by_ili), confidences(members, by_ili)
    candidates = pairs_of(run.candidates, by_ili) if run else []
    if reachable is not None:
        wanted, recall = right.keys() & confidences(members_of(reachable), by_ili).keys(), "listed"
    else:
        wanted, recall = (right.keys() & candidates, "reachable") if run else (set(right), "all")
    if right.keys().isdisjoint(given) or not wanted:
        cause = "it has none of the pairs to be scored; is it in another language, or on another wordnet?"
        raise InputError(name_of(reference), cause)
    _check_synsets(right, given, name_of(reference))
    scorer = Reference(right, wanted)
    scores = {"expanded": scorer.score(given, threshold or 0.0, seed)}
    for name, taken in baselines(run.candidates).items() if run else ():
        scores[name] = scorer.score(highest(candidates, taken), 0.5, seed)
    signature = (
        f"threshold:{threshold or 0}|recall:{recall}|synsets:{'ili' if by_ili else 'id'}"
        f"|resamples:{RESAMPLES}|seed:{seed}"
    )
    return PairEvaluation(signature, len(wanted), scores, NOTES)


def _check_synsets(right: Collection[Pair], given: Collection[Pair], reference: str) -> None:
    """Two versions of WordNet share a few offsets, and a score on those would mean nothing."""
    shared = {word for word, _ in right} & {word for word, _ in given}
    agreeing = {word for word, synset in given if (word, synset) in right}
    if len(shared) >= _FEWEST and len(agreeing) < _AGREEING * len(shared):
        raise InputError(
            reference,
            f"only {len(agreeing):,} of the {len(shared):,} words that both have share a synset, so it seems"
            " to be built on another wordnet or version; both need ILIs, or the same ids",
        )


def baselines(candidates: Candidates) -> dict[str, Flags]:
    """The candidates that simpler methods take."""
    paths = candidates.paths
    return {
        "every candidate": np.ones(len(candidates), bool),
        "first sense": candidates.over_paths(np.logical_or, paths.synset_position == 0),
        "link": candidates.over_paths(np.logical_or, paths.linked),
    }


def members_of(source: Source) -> list[Member]:
    """The words of each synset in a table, or in a wordnet of any format."""
    members = read_members(source) if is_path(source) else None
    if members is None:
        with warnings.catch_warnings(action="ignore", category=ReadingWarning):  # its senses need no text
            senses = read(source).senses
        members = [Member(each.lemma, each.pos, each.synset, each.ili, 1.0) for each in senses if each.synset]
    if not members:
        raise InputError(name_of(source), "it has no synsets; give a wordnet, or a table of lemma and synset")
    return members


def confidences(members: Sequence[Member], by_ili: bool = False) -> dict[Pair, float]:
    pairs = [(_word(member.lemma), _synset(member.synset, member.ili, by_ili)) for member in members]
    return highest(pairs, np.array([member.confidence for member in members]))


def pairs_of(candidates: Candidates, by_ili: bool = False) -> list[Pair]:
    words = list(map(_word, candidates.words))
    synsets = [_synset(sense.synset, sense.ili, by_ili) for sense in candidates.synsets]
    numbers = zip(candidates.word.tolist(), candidates.synset.tolist(), strict=True)
    return [(words[word], synsets[synset]) for word, synset in numbers]


def highest(pairs: Sequence[Pair], values: Floats | Flags) -> dict[Pair, float]:
    """Each distinct pair's highest value."""
    order = np.argsort(values)
    return dict(
        zip(map(pairs.__getitem__, order.tolist()), values[order].astype(float).tolist(), strict=True)
    )


def _word(lemma: str) -> str:
    """In lower case, and without stress marks."""
    return (
        lemma.lower() if lemma.isascii() else unicodedata.normalize("NFC", lemma.lower()).translate(_STRESS)
    )


def _synset(id: str, ili: str, by_ili: bool) -> str:
    return (by_ili and ili) or offset_of(id) or id


def _have_ilis(members: Iterable[Member]) -> bool:
    return bool(np.mean([member.ili not in ("", "in") for member in members]) > 0.5)
