from typing import Any

import click

from lexlink.cli import options
from lexlink.cli.terminal import print_json, print_table, progress_bar, report, report_notes


@click.command("tune")
@click.argument("edition")
@click.argument("labels", required=False)
@click.option(
    "-o", "--output", metavar="FOLDER", default=".", help="Where to draw the figures.  [default: here]"
)
@click.option(
    "--output-format", type=click.Choice(["png", "svg", "pdf"]), default="png", help="Format of the figures."
)
@options.as_json
@options.reading
@options.workers
def command(
    output: str, output_format: str, as_json: bool, jobs: int | None, cluster: str | None, **settings: Any
) -> None:
    """Find the best settings of the method tversky for an edition.

    The gold standard is its own numbered glosses, or the file LABELS.
    """
    from lexlink.attaching.tune import tune
    from lexlink.cli.workers import executor_for

    with executor_for(jobs, cluster) as executor, progress_bar() as progress:
        tuning = tune(executor=executor, progress=progress, **settings)
    paths = tuning.draw(output, output_format=output_format)
    if as_json:
        print_json(tuning)
    else:
        print_table(("word similarity", "F1"), tuning.by_similarity.items(), "Table 2 (δ = 0, α = 0.5)")
        print_table(
            ("α", "β", "F1"),
            [(f"{a:.1f}", f"{1 - a:.1f}", f1) for a, f1 in tuning.by_alpha.items()],
            "Figure 1",
        )
        windows = tuning.by_delta.values()
        rows = [(f"{delta:.2f}", *(window[delta] for window in windows)) for delta in next(iter(windows))]
        print_table(("δ", *tuning.by_delta), rows, "Figure 2")
        final = [
            (entries, q["tversky"].precision, q["tversky"].recall, *(found.f1 for found in q.values()))
            for entries, q in tuning.final.items()
        ]
        print_table(("entries", "precision", "recall", "F1", "first F1", "random F1"), final, "Table 3")
    report(
        f"Best on {tuning.boxes:,} boxes: --method tversky --similarity {tuning.similarity}"
        f" --alpha {tuning.alpha:g} --beta {tuning.beta:g} --delta {tuning.delta:g}"
    )
    report_notes(settings["edition"], tuning.notes)
    report(f"Figures: {', '.join(map(str, paths))}")
