from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import accounted_for
from lexlink.cli.output import check_destination, is_shown, write_result
from lexlink.cli.terminal import counted, print_first, progress_bar, report, report_notes

if TYPE_CHECKING:
    from lexlink.linking.links import Links


@click.command("link")
@click.argument("left")
@click.argument("right")
@options.output
@options.threshold
@options.precision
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
    """Link the senses of two dictionaries.

    LEFT and RIGHT are dictionary files. The output is a table (.xlsx, .csv, .tsv), JSON Lines (.jsonl), SKOS
    (.ttl), SSSOM (.sssom.tsv) or Naisc's format (.nt). With the method fast, the threshold is 0.36 unless you
    give one.
    """
    from lexlink.cli.workers import executor_for
    from lexlink.formats.links import links_format
    from lexlink.linking.link import link

    chosen = links_format(output, output_format)
    check_destination(output, [left, right], settings)
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            links = link(left, right, executor=executor, progress=progress, **settings)
        if is_shown(output, output_format):
            _show(links)
        else:
            write_result(links, output, chosen)
        _summarise(links)


def _show(links: "Links") -> None:
    rows = ((r.lemma, r.pos, r.left_text, r.relation, r.right_text, r.confidence) for r in links.link_rows())
    print_first(("lemma", "pos", "left", "relation", "right", "confidence"), rows, "links")


def _summarise(links: "Links") -> None:
    summary = links.summary
    report(
        f"{counted(summary.links, 'links')} among"
        f" {counted(summary.pairs, 'sense pairs')} of {counted(summary.lexemes, 'shared lexemes')}"
        f" ({summary.method}, threshold {summary.threshold:.3g})"
    )
    for side in (summary.left, summary.right):
        report(
            f"{side.name}: {counted(side.linked, 'senses')} linked,"
            f" {side.shared - side.linked:,} left unlinked,"
            f" {side.senses - side.shared:,} in lexemes that the other lacks"
        )
        report_notes(side.name, side.notes)
    if summary.advice:
        report(summary.advice)
    if summary.judged:
        report(f"{summary.judged:,} of the links were judged by a language model, and by no person")
    if (precision := summary.precision_range) and (recall := summary.recall_range):
        report(
            f"Expect {precision.low:.0%} to {precision.high:.0%} of these links to be right, and"
            f" {recall.low:.0%} to {recall.high:.0%} of the true links to be among them."
            " Dictionaries differ this much; `lexlink review` measures yours."
        )
    elif summary.expected_precision is not None:
        report("How many of these links are right is not known for this model; `lexlink review` measures it.")
