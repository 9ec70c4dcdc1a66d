"""The figures of `expand`, as Markdown. Each language is scored by a model that has seen nothing of it.

`--sample FILE` also draws 100 pairs above 0.9, to be read for sense.
"""

import argparse
import random
from itertools import pairwise
from typing import NamedTuple

import numpy as np

import lexlink
from benchmarks.tables import row, table, with_interval
from lexlink.engine.grid import Floats
from lexlink.engine.labelling import UNKNOWN
from lexlink.engine.precision import threshold_for
from lexlink.expanding.evaluate_wordnet import baselines, highest, pairs_of
from lexlink.expanding.scorer import ExpandScorer
from lexlink.memory import without_collection
from lexlink.references import Reference
from training.data import wordnet
from training.expand.fitting import trained
from training.expand.parts import Part, parts_of, reference
from training.expand.sets import SETS

LANGUAGES = ("pol", "fin", "bul", "nld", "ind", "jpn")
# The languages that are left out together. One project made the Spanish and the Catalan wordnet.
FOLDS = (*((language,) for language in LANGUAGES), ("ell",), ("spa", "cat"), ("hun", "deu"))
BANDS = (0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 1)


class Run(NamedTuple):
    part: Part
    scorer: ExpandScorer
    confidence: Floats

    def score(self, known: Reference):
        return known.score(highest(self.part.pairs, self.confidence), self.scorer.threshold)


def left_out(parts: list[Part]) -> dict[str, Run]:
    runs = {}
    for fold in FOLDS:
        scorer = trained([part for part in parts if part.about.language not in fold])
        for part in parts:
            if part.about.language in fold:
                runs[part.name] = Run(part, scorer, scorer.score(part.evidence))
    return runs


def against_wordnets(runs: dict[str, Run]) -> None:
    simpler = list(baselines(runs["pol"].part.evidence.candidates))
    table("Against wordnets", "F1", *simpler, "expand", "precision", "recall", "packaged")
    figures = []
    for language in LANGUAGES:
        run, known = runs[language], reference(language)
        taken = baselines(run.part.evidence.candidates).values()
        others = [known.score(highest(run.part.pairs, each), 0.5).f1 for each in taken]
        packaged = lexlink.expand(wordnet(), *SETS[language].dictionaries())
        seen = known.score(highest(pairs_of(packaged.candidates), packaged.confidence), packaged.threshold).f1
        score = run.score(known)
        row(language, *others, with_interval(score), score.precision, score.recall, seen)
        figures.append([*others, score.f1, score.precision, score.recall, seen])
    row("mean", *np.mean(figures, axis=0))


def calibration(runs: dict[str, Run]) -> None:
    table("Calibration", "Confidence", "In the reference", "Read", "Mean confidence", "Right")
    for low, high in pairwise(BANDS):
        listed, read, confidence = [], [], []
        for run in runs.values():
            part, within = run.part, (low <= run.confidence) & (run.confidence < high)
            if part.name in LANGUAGES:
                listed.append(part.listed[within & part.known].mean())
            read += part.read[within & (part.read != UNKNOWN)].tolist()
            confidence += run.confidence[within & (part.read != UNKNOWN)].tolist()
        row(f"{low}–{high}", np.mean(listed), len(read), np.mean(confidence), np.mean(read))


def by_dictionary(runs: dict[str, Run]) -> None:
    headings = ("Senses", "Synsets", "Expected", "Right")
    table("By default, and at precision 0.9", "Language", *headings, *headings)
    for name, (part, scorer, confidence) in runs.items():
        if (part.read != UNKNOWN).any():
            cells = []
            for threshold in (scorer.threshold, threshold_for(0.9, confidence, scorer.margin)):
                given = confidence >= threshold
                read = part.read[given & (part.read != UNKNOWN)]
                synsets = part.evidence.candidates.synset[given]
                cells += [f"{given.sum():,}", f"{len(set(synsets)):,}", f"{confidence[given].mean():.0%}"]
                cells.append(f"{read.mean():.0%} of {len(read)}")
            row(name, *cells)


def further_evidence(runs: dict[str, Run]) -> None:
    table("Greek, from two dictionaries", "Input", "Precision", "Recall", "F1")
    pairs = reference("ell").pairs
    known = Reference(pairs, pairs & set(runs["ell both ways"].part.pairs))
    for name in ("ell", "ell turned", "ell both ways"):
        score = runs[name].score(known)
        row(name, score.precision, score.recall, score.f1)
    table("The pairs whose links a language model has judged", "Language", "F1 before", "F1 after")
    for language in (name for name, about in SETS.items() if about.judged):
        before, after = runs[language], runs[f"{language} judged"]
        judged = {pair for pair, known in zip(after.part.pairs, after.part.known, strict=True) if known}
        right, figures = judged & reference(language).pairs, []
        for run in (before, after):
            given = {
                p for p, c in zip(run.part.pairs, run.confidence, strict=True) if c >= run.scorer.threshold
            }
            figures.append(2 * len(given & right) / (len(given & judged) + len(right)))
        row(language, *figures)


def write_sample(runs: dict[str, Run], path: str) -> None:
    """From each language in turn, and none that the calibration has learned from."""
    chance = random.Random(0)
    with open(path, "w", encoding="utf-8") as lines:
        for n, language in enumerate(LANGUAGES):
            part, _, confidence = runs[language]
            candidates = part.evidence.candidates
            sure = np.flatnonzero((confidence > 0.9) & (part.read == UNKNOWN)).tolist()
            for drawn in chance.sample(sure, len(range(n, 100, len(LANGUAGES)))):
                word = candidates.words[candidates.word[drawn]]
                sense = candidates.synsets[candidates.synset[drawn]]
                synset = f"{', '.join((sense.lemma, *sense.synonyms))}: {sense.definition}"
                print(language, word, sense.pos, synset, sep="\t", file=lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", metavar="FILE")
    sample = parser.parse_args().sample
    with without_collection():
        runs = left_out([part for name in SETS for part in parts_of(name)])
        against_wordnets(runs)
        calibration(runs)
        by_dictionary(runs)
        further_evidence(runs)
    if sample:
        write_sample(runs, sample)


if __name__ == "__main__":
    main()
