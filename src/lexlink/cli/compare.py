from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import accounted_for
from lexlink.cli.output import check_destination, is_shown, write_result
from lexlink.cli.terminal import print_first, progress_bar, report, report_notes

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
    from lexlink.cli.workers import executor_for
    from lexlink.comparing.compare import compare
    from lexlink.comparing.comparison import comparison_format

    chosen = comparison_format(output, output_format)
    check_destination(output, [left, right], settings)
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            comparison = compare(left, right, executor=executor, progress=progress, **settings)
        if is_shown(output, output_format):
            _show(comparison)
        else:
            write_result(comparison, output, chosen)
        _summarise(comparison.summary)


def _show(comparison: "Comparison") -> None:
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
