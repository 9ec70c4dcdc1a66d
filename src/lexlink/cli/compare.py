import sys
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options

if TYPE_CHECKING:
    from lexlink.comparing.comparison import Comparison, Summary
    from lexlink.comparing.differences import Missing


@click.command("compare")
@click.argument("left")
@click.argument("right")
@options.output
@click.option("--threshold", type=options.SHARE, help="Take two senses for one from this confidence on.")
@options.method
@options.paper
@options.decisions
@options.reading
@options.spellings
@options.workers
def command(
    left: str,
    right: str,
    output: str | None,
    output_format: str | None,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """List what each of two dictionaries has that the other lacks.

    The output is a table (.csv, .tsv, .xlsx), or a report to search and send on (.html).
    """
    from lexlink.cli.decisions import accounted_for
    from lexlink.cli.terminal import data_stream, progress_bar
    from lexlink.cli.workers import executor_for
    from lexlink.comparing.compare import compare
    from lexlink.comparing.comparison import comparison_format
    from lexlink.files import check_output

    chosen = comparison_format(output, output_format)
    if output:
        check_output(output, [left, right, *options.files(settings)])
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            comparison = compare(left, right, executor=executor, progress=progress, **settings)
        if output:
            comparison.write(output, output_format=chosen)
        elif sys.stdout.isatty() and not output_format:
            _show(comparison)
        else:
            comparison.write_stream(data_stream(), chosen)
        _summarise(comparison.summary)


def _show(comparison: "Comparison") -> None:
    from lexlink.cli.terminal import print_first

    rows = (
        (
            each.status,
            each.lemma,
            each.pos,
            *(sense.text if sense else f"(no such {each.missing})" for sense in (each.left, each.right)),
            each.confidence,
        )
        for each in comparison
    )
    print_first(("status", "lemma", "pos", "left", "right", "confidence"), rows, "rows")


def _summarise(summary: "Summary") -> None:
    from lexlink.cli.terminal import report, report_notes

    counts = ", ".join(f"{summary.statuses.get(s, 0):,} {s}" for s in ("same", "matched", "split", "merged"))
    editions = "; taken for editions of one dictionary" * summary.are_editions
    report(f"Pairs of senses: {counts} ({summary.method}{editions})")
    for side in (summary.left, summary.right):
        kinds: dict[Missing, str] = {
            "sense": "of words that both have",
            "part of speech": "in a part of speech that the other lacks",
            "headword": f"under headwords that the other lacks ({side.headwords:,})",
        }
        gaps = ", ".join(f"{side.only[kind]:,} {words}" for kind, words in kinds.items() if kind in side.only)
        only = f"{sum(side.only.values()):,} of {side.senses:,} senses are only here"
        report(": ".join(filter(None, (side.name, only, gaps))))
        report_notes(side.name, side.notes)
    if summary.advice:
        report(summary.advice)
