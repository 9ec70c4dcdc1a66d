from collections.abc import Sequence
from math import isnan
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import evaluate_attachments, options
from lexlink.cli.terminal import counted, print_json, print_line, print_table, progress_bar

if TYPE_CHECKING:
    from lexlink.linking.evaluation import Evaluation
    from lexlink.references import PairEvaluation

_plot = click.option("--plot", metavar="FILE", help="Draw precision against recall, as .svg, .png or .pdf.")


@click.group("evaluate")
def command() -> None:
    """Measure a result against answers that you trust."""


command.add_command(evaluate_attachments.command, "attachments")


@command.command()
@click.argument("links")
@click.argument("gold")
@click.argument("left", required=False)
@click.argument("right", required=False)
@options.gold
@options.seed
@options.as_json
@options.reading
@options.spellings
def links(as_json: bool, **settings: Any) -> None:
    """Score a links file against gold links.

    The dictionaries LEFT and RIGHT add kappa and the figures by part of speech.
    """
    from lexlink.linking.evaluate_links import evaluate_links

    with progress_bar() as progress:
        evaluation = evaluate_links(progress=progress, **settings)
    _show(evaluation, as_json)


@command.command()
@click.argument("left")
@click.argument("right")
@click.argument("gold")
@click.option(
    "--method",
    metavar="NAME",
    multiple=True,
    help="A method to compare; repeat it.  [default: position, adaboost, double-layer, fast]",
)
@click.option("--model", metavar="FILE", help="A model from `lexlink train`, scored as it is.")
@options.encoder
@click.option("--folds", type=click.IntRange(2), default=10, show_default=True, help="Folds of whole lemmas.")
@click.option("--packaged", is_flag=True, help="Score the packaged models, with no training.")
@options.gold
@options.seed
@options.as_json
@options.paper
@options.reading
@options.spellings
@options.workers
def methods(as_json: bool, jobs: int | None, cluster: str | None, **settings: Any) -> None:
    """Compare methods in cross-validation. GOLD is a links file or a review project."""
    from lexlink.cli.workers import executor_for
    from lexlink.linking.evaluate_methods import evaluate_methods

    with executor_for(jobs, cluster) as executor, progress_bar() as progress:
        evaluation = evaluate_methods(executor=executor, progress=progress, **settings)
    _show(evaluation, as_json)


@command.command()
@click.argument("derived")
@click.argument("reference")
@click.argument("a", required=False)
@click.argument("b", required=False)
@options.threshold
@_plot
@options.seed
@options.as_json
@options.reading
@options.spellings
def dictionary(as_json: bool, plot: str | None, **settings: Any) -> None:
    """Score a derived dictionary against a reference.

    A and B, the dictionaries it came from, add the word join and OTIC.
    """
    from lexlink.pivoting.evaluate_dictionary import evaluate_dictionary

    with progress_bar() as progress:
        evaluation = evaluate_dictionary(progress=progress, **settings)
    if plot:
        evaluation.plot(plot, [settings[name] for name in ("derived", "reference", "a", "b")])
    _show_pairs(evaluation, as_json)


@command.command()
@click.argument("expanded")
@click.argument("reference")
@click.argument("inputs", metavar="[WORDNET BILINGUAL...]", nargs=-1)
@click.option("--reachable", metavar="FILE", help="A table of the words and synsets to count recall over.")
@options.threshold
@_plot
@options.seed
@options.as_json
@options.reading
@options.spellings
def wordnet(
    expanded: str, reference: str, inputs: tuple[str, ...], as_json: bool, plot: str | None, **settings: Any
) -> None:
    """Score a wordnet against a reference.

    WORDNET and BILINGUAL, which it came from, add the baselines.
    """
    from lexlink.expanding.evaluate_wordnet import evaluate_wordnet

    with progress_bar() as progress:
        evaluation = evaluate_wordnet(expanded, reference, *inputs, progress=progress, **settings)
    if plot:
        evaluation.plot(plot, [expanded, reference, *inputs, settings["reachable"]])
    _show_pairs(evaluation, as_json)


def _show_pairs(evaluation: "PairEvaluation", as_json: bool) -> None:
    if as_json:
        print_json(evaluation)
        return
    rows = [
        (name, s.judged, *(_figure(getattr(s, m), s.intervals[m]) for m in s.intervals), s.coverage)
        for name, s in evaluation.scores.items()
    ]
    title = f"Against {counted(evaluation.wanted, 'pairs')} of the reference"
    print_table(("", "judged", "precision", "recall", "f1", "coverage"), rows, title)
    _close(evaluation.signature, evaluation.notes)


def _show(evaluation: "Evaluation", as_json: bool) -> None:
    from lexlink.metrics import MEASURES

    if as_json:
        print_json(evaluation)
        return
    if data := evaluation.data:
        total = data["all"].pairs
        shares = [
            (
                name,
                s.pairs,
                f"{s.pairs / total:.1%}",
                f"{s.links / s.pairs:.1%}",
                f"{1 - s.links / s.pairs:.1%}",
            )
            for name, s in data.items()
        ]
        print_table(("class", "pairs", "of all", "links", "no links"), shares, "Labelled sense pairs")
    for measure in MEASURES:
        columns = [
            {name: _figure(getattr(q, measure), q.intervals[measure]) for name, q in by_class.items()}
            for by_class in evaluation.quality.values()
        ]
        if columns[0]["all"]:
            rows = [(name, *(column[name] for column in columns)) for name in columns[0]]
            print_table((measure, *evaluation.quality), rows)
    for name, found in evaluation.relations.items():
        line = f"Relations of the right links ({name}): accuracy {found.accuracy:.3f}"
        if found.five_class_accuracy is not None:
            line += f"; five-class accuracy {found.five_class_accuracy:.3f}"
        print_line(line)
        cells = [(gold, *given.values()) for gold, given in found.confusion.items()]
        print_table(("gold \\ given", *found.confusion), cells)
    _close(evaluation.signature, evaluation.notes)


def _figure(value: float, interval: tuple[float, float]) -> str:
    return "" if isnan(value) else f"{value:.3f} ({interval[0]:.2f}–{interval[1]:.2f})"


def _close(signature: str, notes: Sequence[str]) -> None:
    for line in ("In brackets: 95% bootstrap intervals over lemmas.", *notes, signature):
        print_line(line)
