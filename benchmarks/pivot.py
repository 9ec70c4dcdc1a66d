"""`pivot` beside the word join and OTIC, as Markdown. `--unseen` also trains without Polish."""

import sys
from dataclasses import replace

import numpy as np

import lexlink
from benchmarks.tables import row, table, with_interval
from lexlink.pivoting.derived import Derived
from lexlink.pivoting.evaluate_dictionary import OTIC_THRESHOLD, Reference, confidences, inverse_consultation
from lexlink.pivoting.evaluation import Score
from training import pivot
from training.data import wordnet
from training.pivot_sets import dictionary, held_out, reference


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


def main() -> None:
    a, b, known = dictionary("eng-fin"), dictionary("eng-pol"), reference("fin-pol")
    known.wanted = {pair for pair in known.wanted if held_out(pair[0])}
    known.sources = {word: n for n, word in enumerate(filter(held_out, known.sources))}
    runs = {
        "`--no-link-senses`": lexlink.pivot(a, b, link_senses=False),
        "linked directly": lexlink.pivot(a, b),
        "`--via` WordNet": (full := lexlink.pivot(a, b, via=wordnet())),
    }
    if "--unseen" in sys.argv:
        scorer = pivot.trained([pivot.examples(name) for name in pivot.SETS if name != "fin-pol"])
        confidence, _ = scorer.score(full.paths, full.links.evidence(full.paths))
        runs["the same, with a scorer that has seen no Polish"] = replace(full, confidence=confidence)
    compared("Finnish-Polish", known, runs)
    calibration(known, full)
    derived = lexlink.pivot(dictionary("apertium-eng-cat"), dictionary("apertium-spa-cat"))
    compared("English-Spanish through Catalan", reference("apertium-eng-spa"), {"`pivot`": derived})


if __name__ == "__main__":
    main()
