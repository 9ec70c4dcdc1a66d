import sys
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.terminal import data_stream

if TYPE_CHECKING:
    from lexlink.enriching.enriched import Enriched


@click.command("enrich")
@click.argument("dictionary")
@click.argument("other")
@options.output
@click.option(
    "--fields",
    metavar="LIST",
    multiple=True,
    default=["definition,labels,grammar,examples,synonyms"],
    show_default=True,
    help="What to add. Also: domain, register, region, indicator, collocates, translations.",
)
@click.option("--links", metavar="FILE", help="Links made or checked earlier, in place of linking again.")
@click.option("--keep", is_flag=True, help="Keep what was added earlier from other dictionaries.")
@options.threshold
@options.method
@options.decisions
@options.reading
@options.spellings
@options.workers
def command(
    dictionary: str,
    other: str,
    output: str | None,
    output_format: str | None,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """Give a dictionary's senses what another says of them."""
    from lexlink.cli.decisions import accounted_for
    from lexlink.cli.terminal import progress_bar, report_notes
    from lexlink.cli.workers import executor_for
    from lexlink.enriching.enrich import enrich
    from lexlink.files import check_output

    if output:
        check_output(output, [dictionary, other, settings["links"], *options.files(settings)])
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            enriched = enrich(dictionary, other, executor=executor, progress=progress, **settings)
        lost = {}
        if output:
            lost = enriched.write(output, output_format=output_format)
        elif sys.stdout.isatty() and not output_format:
            _show(enriched)
        else:
            lost = enriched.write_stream(data_stream(), output_format=output_format)
        _summarise(enriched)
        report_notes("Senses with fields that the output cannot hold", lost)


def _show(enriched: "Enriched") -> None:
    from lexlink.cli.terminal import print_first

    rows = ((s.lemma, s.text, a.field, a.text, a.confidence) for s, a in enriched)
    print_first(("lemma", "sense", "field", "added", "confidence"), rows, "additions", "the dictionary")


def _summarise(enriched: "Enriched") -> None:
    from lexlink.cli.terminal import report, report_notes

    total = sum(1 for _ in enriched.dictionary.senses)
    report(f"{enriched.senses:,} of {total:,} senses enriched through {enriched.links.total():,} links")
    report_notes("Links", dict(enriched.links.most_common()))
    report_notes("Added", enriched.added)
    if enriched.links and not enriched.added:
        report(
            f"{enriched.other.name} has nothing new in these fields for these links; --fields names others"
        )
    if enriched.replaced:
        report(f"{enriched.replaced:,} earlier additions replaced")
    if enriched.advice:
        report(enriched.advice)
    for side in (enriched.dictionary, enriched.other):
        report_notes(side.name, side.notes)
