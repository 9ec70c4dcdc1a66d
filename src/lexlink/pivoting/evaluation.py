"""How well a derived dictionary and its baselines agree with a reference."""

from collections.abc import Iterable

from msgspec import Struct

from lexlink.errors import UsageError
from lexlink.files import FilePath, suffix, whole_output
from lexlink.results import Table, Tabular


class Point(Struct, frozen=True):
    threshold: float
    precision: float
    recall: float
    f1: float


class Score(Struct, frozen=True):
    """`judged` pairs have both words in the reference. `coverage`: its source words that have one."""

    judged: int
    precision: float
    recall: float
    f1: float
    coverage: float
    intervals: dict[str, tuple[float, float]]
    curve: list[Point]


class DictionaryEvaluation(Struct, Tabular, frozen=True):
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
