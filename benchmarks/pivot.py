"""`pivot` beside the word join and OTIC, as Markdown. `--unseen` also trains without Polish."""

import sys
from dataclasses import replace

import numpy as np

import lexlink
from benchmarks.tables import row, table, with_interval
from lexlink.engine.network import probability
from lexlink.memory import without_collection
from lexlink.pivoting.definitions import SURE_ENOUGH
from lexlink.pivoting.derived import Derived
from lexlink.pivoting.evaluate_dictionary import OTIC_THRESHOLD, confidences, inverse_consultation
from lexlink.pivoting.scorer import PivotScorer
from lexlink.references import Reference, Score
from training import pivot
from training.data import dictionary, wordnet
from training.pivot_sets import held_out, reference


def scored(name: str, score: Score) -> None:
    row(name, score.precision, score.recall, with_interval(score))


def compared(title: str, known: Reference, runs: dict[str, Derived]) -> None:
    table(title, "Method", "Precision", "Recall", "F1")
    overlaps = inverse_consultation(*next(iter(runs.values())).inputs[:2], known)
    scored("Word join", known.score(overlaps))
    scored("OTIC", known.score(overlaps, OTIC_THRESHOLD))
    for name, derived in runs.items():
        scored(name, known.score(confidences(derived), derived.threshold))


def calibration(known: Reference, derived: Derived) -> None:
    judged = known.judged(confidences(derived))
    values, right = np.array(list(judged.values())), np.array([pair in known.pairs for pair in judged])
    table("Calibration", "Confidence", "Pairs", "Mean confidence", "In the reference")
    for fifth in range(5):
        rows = np.minimum(values // 0.2, 4) == fifth
        row(f"{fifth / 5}–{(fifth + 1) / 5}", f"{rows.sum():,}", values[rows].mean(), right[rows].mean())


def definitions(scorer: PivotScorer) -> None:
    """Each sample of model-labelled definitions, with weights that were fitted on the others."""
    samples = pivot.labelled_definitions(scorer)
    table("Definitions", "Sample", "Labelled", "Fit", "Printed", "Of those, fit")
    for (name, via), sample in samples.items():
        weights = pivot.definition_weights([other for other in samples.values() if other is not sample])
        printed = probability(sample.features.values @ np.array(list(weights.values()))) >= SURE_ENOUGH
        counts = len(printed), sample.right.sum(), printed.sum(), sample.right[printed].sum()
        row(f"{name}, `--via`" if via else name, *counts)


def precisions(known: Reference, derived: Derived) -> None:
    table("--precision", "Asked", "Translations", "Precision", "Recall")
    for asked in (0.8, 0.9, 0.95):
        chosen = derived.at_precision(asked)
        score = known.score(confidences(chosen), chosen.threshold)
        row(f"{asked}", f"{len(chosen):,}", score.precision, score.recall)


def rescored(derived: Derived, scorer: PivotScorer) -> Derived:
    confidence, _ = scorer.of_words(derived.paths, derived.links.evidence(derived.paths))
    return replace(derived, scores=derived.scores._replace(confidence=confidence))


def main() -> None:
    a, b, known = dictionary("eng-fin"), dictionary("eng-pol"), reference("fin-pol")
    known.wanted = {pair for pair in known.wanted if held_out(pair[0])}
    known.sources = {word: n for n, word in enumerate(filter(held_out, known.sources))}
    runs = {
        "`--no-link-senses`": (unlinked := lexlink.pivot(a, b, link_senses=False)),
        "linked directly": lexlink.pivot(a, b),
        "`--via` WordNet": (full := lexlink.pivot(a, b, via=wordnet())),
    }
    print(f"{sum(bool(pair.definition) for pair in full):,} of {len(full):,} translations have a definition")
    if "--unseen" in sys.argv:
        scorer = pivot.trained([pivot.lesson(name) for name in pivot.SETS if name != "fin-pol"])
        runs["No Polish in training, `--no-link-senses`"] = rescored(unlinked, scorer)
        runs["No Polish in training, `--via` WordNet"] = full = rescored(full, scorer)
        definitions(PivotScorer.load())
    compared("Finnish-Polish", known, runs)
    calibration(known, full)
    precisions(known, full)
    derived = lexlink.pivot(dictionary("apertium-eng-cat"), dictionary("apertium-spa-cat"))
    compared("English-Spanish through Catalan", reference("apertium-eng-spa"), {"`pivot`": derived})


if __name__ == "__main__":
    with without_collection():
        main()
