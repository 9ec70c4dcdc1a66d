from typing import Any

import click

from lexlink.cli import attach, options
from lexlink.cli.terminal import print_json, print_line, print_table, progress_bar, report_notes


@click.command("attachments")
@click.argument("edition")
@click.argument("labels", required=False)
@click.option(
    "--method",
    metavar="NAME",
    multiple=True,
    help="A method to score; repeat it.  [default: fast, tversky, first, random]",
)
@options.model
@options.encoder
@attach.ignore_numbers
@options.threshold
@attach.tversky
@click.option("--qrels", metavar="FILE", help="Write the gold standard for trec_eval.")
@click.option("--run", metavar="FILE", help="Write one method's answers for trec_eval.")
@options.as_json
@options.reading
@options.workers
def command(as_json: bool, jobs: int | None, cluster: str | None, **settings: Any) -> None:
    """Score methods of attaching on an edition.

    The gold standard is its own numbered glosses, with the numbers hidden, or the file LABELS.
    """
    from lexlink.attaching.evaluation import evaluate_attachments
    from lexlink.cli.workers import executor_for

    with executor_for(jobs, cluster) as executor, progress_bar() as progress:
        evaluation = evaluate_attachments(executor=executor, progress=progress, **settings)
    report_notes(settings["edition"], evaluation.notes)
    if as_json:
        print_json(evaluation)
        return
    headings = (
        "method",
        "precision",
        "recall",
        "F1",
        "95% interval",
        "first sense right",
        "sure",
        "sure right",
    )
    for entries, some in next(iter(evaluation.figures.values())).items():
        rows = []
        for name, figures in evaluation.figures.items():
            found = figures[entries]
            q, interval = found.quality, "{:.2f}–{:.2f}".format(*found.quality.intervals["f1"])
            rows.append(
                (name, q.precision, q.recall, q.f1, interval, found.first_right, found.sure, found.sure_right)
            )
        which = "all entries" if entries == "all" else f"entries with {entries}"
        print_table(headings, rows, f"{some.boxes:,} boxes of {which}, against {evaluation.gold}")
    print_line("Intervals are bootstrapped over entries. Sure boxes have confidence 0.9 or more.")
    for line in (*evaluation.advice, evaluation.signature):
        print_line(line)
