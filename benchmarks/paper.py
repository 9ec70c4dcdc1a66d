"""Tables 3 and 4 of Saurí et al. (2019), on English-Irish and MWSA, as Markdown."""

from collections import defaultdict

import numpy as np

from benchmarks.tables import row, table, with_interval
from lexlink.engine.validation import cross_validated, predicted
from lexlink.linking.evaluation import ALL, counts_by_class
from lexlink.methods import get_method
from lexlink.metrics import MEASURES, Counts, mean_quality, quality
from lexlink.papers.baselines import Position
from lexlink.papers.double_layer import AdaBoost, DoubleLayer
from lexlink.papers.word_classes import CLASSES
from training.data import MWSA, MWSA_TRAINED, link_set

METHODS = (Position, AdaBoost, DoubleLayer)


def measured(name: str, split: str) -> list[dict[str, Counts]]:
    """Each method's counts: in 10 folds on a training set, and from the packaged model on a test set."""
    left, right, labels = link_set(name, split)
    found = []
    for kind in METHODS:
        if kind.learned and split == "train":
            given = cross_validated(kind().prepare(left, right), labels)
        else:
            given = predicted(get_method("link", kind.name).prepare(left, right), labels)
        found.append(counts_by_class(given, labels))
    return found


def table_4(title: str, sets: list[list[dict[str, Counts]]]) -> None:
    table(title, "Class", "Pairs", "Links", "Precision", "Recall", "F1", "Kappa")
    for name in (*CLASSES, ALL):
        if present := [methods for methods in sets if name in methods[0]]:
            found = [quality(np.vstack([s[n][name] for s in present])) for n in range(len(METHODS))]
            pairs = sum(methods[0][name].sum() for methods in present)
            links = found[0].true_positives + found[0].false_negatives
            figures = [" / ".join(f"{getattr(q, measure):.2f}" for q in found) for measure in MEASURES]
            row(name, f"{pairs:,}", f"{links / pairs:.0%}", *figures)


def by_set(title: str, sets: dict[str, list[dict[str, Counts]]]) -> None:
    table(title, "Set", *(kind.name for kind in METHODS))
    languages = defaultdict(list)
    for name, methods in sets.items():
        row(name, *(with_interval(quality(counts[ALL])) for counts in methods))
        for n, counts in enumerate(methods if name in MWSA else []):
            languages[n].append(counts[ALL])
    row("MWSA, mean", *(with_interval(mean_quality(counts)) for counts in languages.values()))


def main() -> None:
    trained = {name: measured(name, "train") for name in ("english-irish", *MWSA_TRAINED)}
    table_4("English-Irish, 10 folds", [trained["english-irish"]])
    table_4("MWSA, 10 folds in each language, pooled", [trained[name] for name in MWSA_TRAINED])
    by_set("F1 in 10 folds", trained)
    by_set(
        "F1 of the packaged models on the test sets",
        {n: measured(n, "test") for n in ("english-irish", *MWSA)},
    )


if __name__ == "__main__":
    main()
