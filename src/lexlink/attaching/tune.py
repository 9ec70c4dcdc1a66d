"""The three searches of Tchechmedjiev et al. (2014), with their Tables 2 and 3 and Figures 1 and 2."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Unpack

import numpy as np

from lexlink.attaching.gold import read_gold
from lexlink.batches import Progress, run, silent
from lexlink.engine.grid import Floats, Grid, in_batches
from lexlink.engine.labelling import UNKNOWN, unlabelled
from lexlink.engine.method import Method, score_all
from lexlink.errors import LexlinkError
from lexlink.files import FilePath, whole_output
from lexlink.inputs import Reading
from lexlink.lexicon import Lexeme
from lexlink.metrics import Quality, count, quality
from lexlink.papers.baselines import First, Random
from lexlink.papers.tversky import LevelTwo, Overlap, Tversky
from lexlink.papers.word_similarity import SIMILARITIES
from lexlink.results import Table, Tabular, table_of

ALPHAS = [step / 10 for step in range(11)]
DELTAS = [step / 20 for step in range(7)]
RIVALS = ("levenshtein", "jaro-winkler", "monge-elkan")


@dataclass(frozen=True)
class Tuning(Tabular):
    """The best settings, and the F1 of each one tried. `final[entries][method]` is the paper's Table 3."""

    similarity: str
    alpha: float
    beta: float
    delta: float
    boxes: int
    by_similarity: dict[str, float]
    by_alpha: dict[float, float]
    by_delta: dict[str, dict[float, float]]
    final: dict[str, dict[str, Quality]]
    notes: dict[str, int]

    def table(self) -> Table:
        return table_of(
            {"entries": entries, "method": method, **quality.cells()}
            for entries, methods in self.final.items()
            for method, quality in methods.items()
        )

    def draw(self, folder: FilePath, *, output_format: str = "png") -> list[Path]:
        """Write the paper's Figures 1 and 2, and say where."""
        from matplotlib.figure import Figure

        curves: dict[str, tuple[str, Mapping[str, dict[float, float]]]] = {
            "figure-1-alpha": ("α, with β = 1 − α", {f"tversky {self.similarity}": self.by_alpha}),
            "figure-2-delta": ("δ", self.by_delta),
        }
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LexlinkError(
                f"{folder}: this folder cannot be made: {(error.strerror or '').lower()}"
            ) from None
        paths = [Path(folder) / f"{name}.{output_format}" for name in curves]
        for path, (axis, lines) in zip(paths, curves.values(), strict=True):
            figure = Figure(figsize=(6.4, 4), layout="constrained")
            axes = figure.subplots(subplot_kw={"xlabel": axis, "ylabel": "F1"})
            for label, points in lines.items():
                axes.plot(list(points), list(points.values()), marker="o", label=label)
            axes.grid(alpha=0.3)
            axes.legend()
            with whole_output(path) as stream:
                figure.savefig(stream, format=output_format, dpi=150)
        return paths


def tune(
    edition: FilePath,
    labels: FilePath | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> Tuning:
    """Find `tversky`'s best similarity, then its weights, then its window, on an edition's gold standard."""
    standard = read_gold(edition, labels, reading)
    gold = standard.labels
    grid, known, undecided = gold.grid, gold.linked != UNKNOWN, unlabelled(gold.grid)
    steps = len(SIMILARITIES) + len(RIVALS)

    def measure(method: Method, scores: Floats, senses: int = 1, resamples: int = 0) -> Quality:
        kept = known & (grid.height >= senses)
        given = method.select(undecided, scores, method.threshold)
        return quality(count(given[kept], gold.linked[kept] == 1, grid.lexeme[kept]), resamples=resamples)

    parts: dict[str, Overlap] = {}
    for name in SIMILARITIES:
        progress("Tuning", len(parts), steps)
        batches = list(run(partial(_parts, name), in_batches(grid.lexemes), executor))
        parts[name] = Overlap(*np.hstack(batches))

    def f1(similarity: str, alpha: float, delta: float) -> float:
        method = Tversky(similarity=similarity, alpha=alpha, delta=delta)
        return measure(method, method.index(parts[similarity]).probability).f1

    by_similarity = {name: f1(name, 0.5, 0) for name in SIMILARITIES}
    similarity = max(by_similarity, key=by_similarity.__getitem__)
    by_alpha = {alpha: f1(similarity, alpha, 0) for alpha in ALPHAS}
    # Of settings that do equally well, the nearest to the paper's.
    alpha = max(ALPHAS, key=lambda value: (by_alpha[value], -abs(value - 0.1)))
    window = {delta: f1(similarity, alpha, delta) for delta in DELTAS}
    delta = max(DELTAS, key=lambda value: (window[value], -abs(value - 0.1)))
    by_delta = {f"tversky {similarity}": window}
    for done, name in enumerate(RIVALS, len(parts)):
        progress("Tuning", done, steps)
        scores = score_all(LevelTwo(name), grid.lexemes, executor=executor).probability
        by_delta[f"level2 {name}"] = {value: measure(LevelTwo(name, value), scores).f1 for value in DELTAS}

    best = Tversky(similarity=similarity, alpha=alpha, delta=delta)
    scored = [(best, best.index(parts[similarity])), *((m, m.score(grid)) for m in (First(), Random()))]
    final = {
        entries: {method.name: measure(method, s.probability, senses, 1000) for method, s in scored}
        for entries, senses in (("all", 1), ("several senses", 2))
        if (grid.height >= senses).any()
    }
    return Tuning(
        similarity=similarity,
        alpha=alpha,
        beta=round(1 - alpha, 1),
        delta=delta,
        boxes=len(np.unique(grid.column[known])),
        by_similarity=by_similarity,
        by_alpha=by_alpha,
        by_delta=by_delta,
        final=final,
        notes=standard.notes,
    )


def _parts(similarity: str, lexemes: Sequence[Lexeme]) -> Overlap:
    return Tversky(similarity=similarity).parts(Grid(lexemes))
