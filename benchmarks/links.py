"""The quality of `link` on the test splits, as Markdown. `python -m training.link` must have run.

python -m benchmarks.links [unseen] [seen] [peers] [curve]
"""

import sys
from typing import NamedTuple

import numpy as np

from benchmarks.tables import row, table, with_interval
from lexlink import metrics
from lexlink.embeddings import vectors
from lexlink.engine.comparison import gloss
from lexlink.engine.labelling import UNKNOWN, Labelled, unlabelled
from lexlink.engine.method import score_all
from lexlink.linking.links import Links
from lexlink.linking.methods import METHODS as CATALOGUE
from lexlink.training import improved
from training.data import MWSA, link_set
from training.link.sets import SETS, left_out_path, unknowing, using

METHODS = ("fast", "deep")
REAL = ("english-polish", "english-irish")
TEN = ("hebrew", "propbank-framenet", *(name for name, about in SETS.items() if about.cut_from_wordnet))
MEANS = {"The ten above, mean": TEN, "MWSA, mean of 12": MWSA}
ASKED = 0.9


class Run(NamedTuple):
    gold: Labelled
    links: Links

    @property
    def counts(self):
        given = self.links.selected & (self.gold.linked != UNKNOWN)
        return metrics.count(given, self.gold.linked == 1, self.gold.grid.lexeme)

    @property
    def quality(self):
        return metrics.quality(self.counts, resamples=0)

    @property
    def gap(self):
        """Mean confidence less precision, among the links given."""
        return self.links.summary.expected_precision - self.quality.precision

    @property
    def delivered(self):
        return self._replace(links=self.links.at_precision(ASKED)).quality

    @property
    def accuracy(self):
        """Over five classes: no link, and the four relations."""
        return (np.where(self.links.selected, self.links.scores.relation, -1) == self.gold.relation).mean()

    @property
    def first_is_right(self):
        """How often the likeliest link of an entry's first sense is a right one."""
        grid = self.gold.grid
        pairs = np.flatnonzero((grid.right_position == 0) & (self.gold.linked != UNKNOWN))
        pairs = pairs[np.argsort(-self.links.confidence[pairs], kind="stable")]
        return self.gold.linked[pairs[np.unique(grid.column[pairs], return_index=True)[1]]].mean()

    def held(self, measure):
        low, high = getattr(self.links.summary, f"{measure}_range")
        return low <= getattr(self.quality, measure) <= high


def run(method, name, folder=vectors.FOLDER):
    left, right, gold = link_set(name, "test")
    with using(folder):
        method = method.prepare(left, right)
        scores = score_all(method, gold.grid.lexemes)
    return Run(gold, Links(left, right, method, unlabelled(gold.grid), scores, method.threshold))


def without(method, name):
    """The method as trained without this set's fold. Danish is in no fold."""
    return CATALOGUE.get(method, left_out_path(method, SETS[name].fold) if name in SETS else None)


def f1_table(title, runs):
    table(title, "Link F1", *METHODS)
    for name, found in runs.items():
        row(name, *(with_interval(metrics.quality(one.counts)) for one in found))
        for label, names in MEANS.items():
            if name == names[-1] and set(names) <= runs.keys():
                means = [metrics.mean_quality([runs[name][n].counts for name in names]) for n in (0, 1)]
                row(f"**{label}**", *map(with_interval, means))


def unseen():
    names = (*REAL, *TEN, *MWSA)
    runs = {name: [run(without(m, name), name, unknowing(name)) for m in METHODS] for name in names}
    f1_table("Sets left out of training", runs)
    for label, group in (("the twelve sets besides MWSA", (*REAL, *TEN)), ("MWSA", MWSA)):
        table(f"Confidence on {label}, left out", "", *METHODS)
        found = [[runs[name][n] for name in group] for n in (0, 1)]
        row("Gap between confidence and precision", *(np.mean([abs(r.gap) for r in of]) for of in found))
        for least in (ASKED, ASKED - 0.05):
            reached = [sum(r.delivered.precision >= least for r in of) for of in found]
            row(f"Sets where --precision {ASKED} gave {least:.2f} or more", *reached)
        row("Recall there", *(np.mean([r.delivered.recall for r in of]) for of in found))
        for measure in ("precision", "recall"):
            row(f"Sets whose {measure} lay in the range", *(sum(r.held(measure) for r in of) for of in found))


def seen():
    names = (*REAL, "hebrew", "propbank-framenet", "definitions-tr", *MWSA)
    runs = {name: [run(CATALOGUE.get(method), name) for method in METHODS] for name in names}
    f1_table("The packaged models", runs)
    table("The packaged models, further", "", *METHODS)
    row("english-polish: a first sense's likeliest link is right", *(r.first_is_right for r in runs[REAL[0]]))
    for label, group in (("English", ["en"]), ("German", ["de"]), ("MWSA mean", MWSA)):
        row(f"Five-class accuracy, {label}", *(np.mean([runs[x][n].accuracy for x in group]) for n in (0, 1)))


def script(name):
    from benchmarks.script import links

    gold = link_set(name, "test")[2]
    grid = gold.grid
    found = links([[list(map(gloss, side)) for side in (e.left, e.right)] for e in grid.lexemes])
    cells = [
        (grid.left_starts[x] + i, grid.right_starts[x] + j) for x, pairs in enumerate(found) for i, j in pairs
    ]
    chosen = np.isin(np.arange(len(grid)), grid.find(*np.array(cells).T))
    return metrics.count(chosen, gold.linked == 1, grid.lexeme)


def peers():
    table("A user's script", "Link F1", "script")
    for label, names in (("english-irish", ["english-irish"]), ("MWSA, mean of 12", MWSA)):
        row(label, with_interval(metrics.mean_quality(list(map(script, names)))))


def curve():
    """`train` from a model that never saw the set, on some lexemes of its train split."""
    sizes = (50, 100, 200)
    table("Learning curve of fast", "Lexemes checked", 0, *sizes)
    for name in (*REAL, "hebrew"):
        left, right, gold = link_set(name, "train")
        start = without("fast", name).prepare(left, right)
        order = np.random.default_rng(0).permutation(len(gold.grid.lexemes))
        methods = [start, *(improved(start, gold.subset(order[:size])).method for size in sizes)]
        row(name, *(run(method, name).quality.f1 for method in methods))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (unseen, seen, peers, curve)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
