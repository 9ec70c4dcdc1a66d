from typing import Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import report_decisions
from lexlink.cli.output import check_destination
from lexlink.cli.terminal import counted, print_table, progress_bar, report


@click.command("train")
@click.argument("inputs", nargs=-1, required=True, metavar="LEFT RIGHT GOLD | EDITION")
@click.option("-o", "--output", metavar="MODEL", required=True, help="Where to write the model.")
@options.method
@options.paper
@click.option("--decisions", metavar="PROJECT", help="A review project to learn from.")
@click.option("--labels", metavar="FILE", help="For an edition: its right senses, in place of its numbers.")
@options.gold
@click.option("--force", is_flag=True, help="Write the trained model even if it shows no gain.")
@click.option("--curve", is_flag=True, help="Print F1 by the number of lexemes trained on.")
@options.seed
@options.reading
@options.spellings
@options.workers
def command(
    inputs: tuple[str, ...], output: str, jobs: int | None, cluster: str | None, **settings: Any
) -> None:
    """Train a model on your own links, or on an edition.

    GOLD holds links between LEFT and RIGHT that you know to be right: a links file or a review project.
    """
    from lexlink.cli.workers import executor_for
    from lexlink.training import train

    if len(inputs) > 3:
        raise click.UsageError("give two dictionaries and their gold links, or one edition")
    check_destination(output, inputs, settings)
    with executor_for(jobs, cluster) as executor, progress_bar() as progress:
        training = train(*inputs, executor=executor, progress=progress, **settings)
    training.write(output)
    if training.curve:
        print_table(("lexemes", "F1"), training.curve.items(), "Learning curve")
    if training.unplaced:
        report(f"{training.unplaced:,} gold links join no two senses of one lexeme, or have lapsed: not used")
    report(
        f"Cross-validated F1 on {counted(training.lexemes, 'lexemes')}:"
        f" {training.before:.3f} before training,"
        f" {training.after:.3f} after"
    )
    start = settings["model"] or "the packaged model"
    report(
        f"Wrote the trained model to {output}" if training.improved else f"No gain, so {output} keeps {start}"
    )
    if training.method.advice and settings["model"]:
        report(f"{training.method.advice}: train without --model")
    for project, decisions in training.decisions.items():
        report_decisions(project, decisions)
