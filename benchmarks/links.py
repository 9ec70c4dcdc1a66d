"""The quality of `link` beside the paper's method and a user's script, as Markdown.

python -m benchmarks.links [tests] [unseen] [curve]
"""

import sys
from functools import cache
from typing import NamedTuple

import numpy as np

from benchmarks.tables import row, table, with_interval
from lexlink import metrics
from lexlink.engine.comparison import gloss
from lexlink.engine.labelling import Labelled, unlabelled
from lexlink.engine.method import Scores, score_all
from lexlink.methods import get_method
from lexlink.papers.double_layer import AdaBoost, DoubleLayer
from lexlink.training import improved
from training import link as training
from training.data import MWSA, MWSA_TRAINED, link_set

IRISH = "english-irish"
METHODS = ("script", "double-layer", "fast", "deep")


class Run(NamedTuple):
    gold: Labelled
    chosen: np.ndarray
    scores: Scores

    @property
    def counts(self):
        return metrics.count(self.chosen, self.gold.linked == 1, self.gold.grid.lexeme)

    @property
    def gap(self):
        """Mean confidence less precision, among the links given."""
        return self.scores.probability[self.chosen].mean() - self.gold.linked[self.chosen].mean()

    @property
    def accuracy(self):
        """Over five classes: no link, and the four relations."""
        return (np.where(self.chosen, self.scores.relation, -1) == self.gold.relation).mean()

    def recall_at(self, precision):
        right = np.cumsum(self.gold.linked[np.argsort(-self.scores.probability, kind="stable")])
        return right[right >= precision * np.arange(1, len(right) + 1)].max(initial=0) / right[-1]


def run(method, name):
    left, right, gold = link_set(name, "test")
    method = method.prepare(left, right)
    scores = score_all(method, gold.grid.lexemes)
    return Run(gold, method.select(unlabelled(gold.grid), scores.probability, method.threshold), scores)


@cache
def script(name):
    from benchmarks.script import links

    gold = link_set(name, "test")[2]
    grid = gold.grid
    found = links([[list(map(gloss, side)) for side in (e.left, e.right)] for e in grid.lexemes])
    cells = [
        (grid.left_starts[x] + i, grid.right_starts[x] + j) for x, pairs in enumerate(found) for i, j in pairs
    ]
    chosen = np.isin(np.arange(len(grid)), grid.find(*np.array(cells).T))
    return Run(gold, chosen, Scores.exact(chosen))


@cache
def without(name):
    """The three learned methods, trained on every set but one."""
    if name not in training.SETS:
        return [get_method("link", method) for method in METHODS[1:]]
    sets = [link_set(other, "train") for other in training.SETS if other != name]
    paper = AdaBoost().fit_together(
        [(AdaBoost().prepare(left, right), labels) for left, right, labels in sets]
    )
    return [
        DoubleLayer.restore(paper.state()),
        *training.trained([p for p in training.parts() if p.source != name]),
    ]


def report(title, methods):
    runs = {name: [script(name), *(run(m, name) for m in methods(name))] for name in (IRISH, *MWSA)}
    table(title, "Link F1", *METHODS)
    for name, found in runs.items():
        row(name, *(with_interval(metrics.quality(one.counts)) for one in found))
    means = [metrics.mean_quality([runs[name][n].counts for name in MWSA]) for n in range(len(METHODS))]
    row("MWSA, mean", *map(with_interval, means))
    table(f"{title}: confidence and relations", "", "fast", "deep", "never link")
    irish, languages = runs[IRISH][2:], [[runs[name][n] for name in MWSA] for n in (2, 3)]
    row("Recall at precision 0.91, English-Irish", *(one.recall_at(0.91) for one in irish), "")
    row("Confidence less precision, English-Irish", *(one.gap for one in irish), "")
    row("Confidence less precision, MWSA mean", *(np.mean([one.gap for one in of]) for of in languages), "")
    row("The same, mean without sign", *(np.mean([abs(one.gap) for one in of]) for of in languages), "")
    for label, names in (("English", ["en"]), ("German", ["de"]), ("MWSA mean", MWSA)):
        accuracies = [np.mean([runs[name][n].accuracy for name in names]) for n in (2, 3)]
        never = np.mean([(runs[name][0].gold.linked == 0).mean() for name in names])
        row(f"Five-class accuracy, {label}", *accuracies, never)


def curve():
    """`train` from a model that never saw the set, on some lexemes of its train split."""
    sizes = (50, 100, 200, 400)
    table("Learning curve of fast", "Lexemes checked", 0, *sizes)
    for label, names in (("English-Irish", [IRISH]), ("MWSA, mean of 11", MWSA_TRAINED)):
        found = []
        for name in names:
            start, gold = without(name)[1], link_set(name, "train")[2]
            order = np.random.default_rng(0).permutation(len(gold.grid.lexemes))
            methods = [start, *(improved(start, gold.subset(order[:size])).method for size in sizes)]
            found.append([metrics.quality(run(m, name).counts, resamples=0).f1 for m in methods])
        row(label, *np.mean(found, axis=0))


def main(parts):
    if "tests" in parts:
        report("The packaged models", lambda _: [get_method("link", name) for name in METHODS[1:]])
    if "unseen" in parts:
        report("Each set left out of training", without)
    if "curve" in parts:
        curve()


if __name__ == "__main__":
    main(sys.argv[1:] or ["tests", "unseen", "curve"])
