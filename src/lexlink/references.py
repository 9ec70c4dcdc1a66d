"""Scoring pairs against an incomplete reference: two languages' words, or words and synsets."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
from msgspec import Struct

from lexlink.errors import UsageError
from lexlink.files import FilePath, suffix, whole_output
from lexlink.metrics import interval, ratio, resampled
from lexlink.results import Table, Tabular

Pair = tuple[str, str]  # a source word, and a target word or a synset


class Point(Struct, frozen=True):
    threshold: float
    precision: float
    recall: float
    f1: float


class Score(Struct, frozen=True):
    """`judged` pairs have both halves in the reference. `coverage`: its source words that have one."""

    judged: int
    precision: float
    recall: float
    f1: float
    coverage: float
    intervals: dict[str, tuple[float, float]]
    curve: list[Point]


class PairEvaluation(Struct, Tabular, frozen=True):
    signature: str
    wanted: int  # the reference's pairs that recall is over
    scores: dict[str, Score]
    notes: list[str]

    def table(self) -> Table:
        cells = [(name, score.precision, score.recall, score.f1) for name, score in self.scores.items()]
        return Table(("method", "precision", "recall", "f1"), cells)

    def plot(self, path: FilePath, inputs: Iterable[FilePath | None] = ()) -> None:
        """Draw precision against recall, as SVG, PNG or PDF."""
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        if (kind := suffix(path)[1:]) not in ("svg", "png", "pdf"):
            raise UsageError(f"{path}: a plot is written as .svg, .png or .pdf")
        figure = Figure(figsize=(5.5, 4.5), layout="constrained")
        axes = figure.add_subplot(xlabel="Recall", ylabel="Precision", xlim=(0, 1.02), ylim=(0, 1.02))
        for name, score in self.scores.items():
            (line,) = axes.plot([p.recall for p in score.curve], [p.precision for p in score.curve])
            label = f"{name} (F1 {score.f1:.2f})"
            axes.plot(score.recall, score.precision, "o", color=line.get_color(), label=label)
        axes.grid(alpha=0.3)
        axes.legend(loc="lower left")
        with whole_output(path, inputs) as stream, rc_context({"svg.fonttype": "none"}):
            figure.savefig(stream, format=kind)


class Reference:
    """Pairs known to be right. Recall is over those that are `wanted`."""

    def __init__(self, pairs: Collection[Pair], wanted: Collection[Pair]) -> None:
        self.pairs, self.wanted = set(pairs), set(wanted)
        self.sources = {source: n for n, source in enumerate(sorted({source for source, _ in pairs}))}
        self.targets = {target for _, target in pairs}

    def judged(self, given: Mapping[Pair, float]) -> dict[Pair, float]:
        """A reference can speak only of pairs whose two halves it has."""
        return {(x, y): value for (x, y), value in given.items() if x in self.sources and y in self.targets}

    def score(self, given: Mapping[Pair, float], threshold: float = 0.0, seed: int = 0) -> Score:
        """The measures at a threshold, and the curve over all thresholds."""
        judged = self.judged(given)
        values = np.array(list(judged.values()))
        marks = np.array([(1, pair in self.pairs, pair in self.wanted, 0) for pair in judged]).reshape(-1, 4)
        counts = np.zeros((len(self.sources), 4), np.int64)  # given, right, found and wanted, by source word
        source = np.array([self.sources[x] for x, _ in judged], np.intp)
        np.add.at(counts, source[values >= threshold], marks[values >= threshold])
        counts[:, 3] = np.bincount([self.sources[x] for x, _ in self.wanted], minlength=len(counts))
        draws, totals = _measures(resampled(counts, seed=seed)), counts.sum(0)
        curve = [
            Point(level, *_measures(np.append(marks[values >= level, :3].sum(0), totals[3])).tolist())
            for level in np.unique(np.floor(values * 50) / 50).tolist()
        ]
        precision, recall, f1 = _measures(totals).tolist()
        return Score(
            judged=int(totals[0]),
            precision=precision,
            recall=recall,
            f1=f1,
            coverage=float((counts[:, 0] > 0).mean()),
            intervals=dict(zip(("precision", "recall", "f1"), map(interval, draws), strict=True)),
            curve=curve,
        )


def _measures(totals: np.ndarray) -> np.ndarray:
    given, right, found, wanted = totals.T
    precision, recall = ratio(right, given), ratio(found, wanted)
    return np.array([precision, recall, ratio(2 * precision * recall, precision + recall)])
