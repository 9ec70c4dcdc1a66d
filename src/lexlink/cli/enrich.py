from collections import Counter
from textwrap import shorten
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import accounted_for
from lexlink.cli.output import check_destination, is_shown, write_result
from lexlink.cli.terminal import counted, print_first, progress_bar, report, report_notes

if TYPE_CHECKING:
    from lexlink.enriching.enriched import Enriched

_LONGEST_LICENCE = 200  # characters in the summary
_TITLES = {
    "wn-lmf": "WN-LMF",
    "dmlex-xml": "DMLex",
    "dmlex-json": "DMLex",
    "xml": "XML read by a mapping",
    "wiktextract": "Wiktionary's JSON Lines",
}


@click.command("enrich")
@click.argument("dictionary")
@click.argument("others", metavar="OTHER...", nargs=-1, required=True)
@options.output
@click.option(
    "--fields",
    metavar="LIST",
    multiple=True,
    callback=lambda context, option, fields: fields or None,
    help="What to add. Also: domain, register, region, indicator, collocates, translations."
    "  [default: definition,labels,grammar,examples,synonyms; and translations for a monolingual dictionary"
    " or from several others]",
)
@click.option(
    "--links",
    metavar="FILE",
    multiple=True,
    callback=lambda context, option, files: files or None,
    help="Links made or checked earlier, in place of linking again. Give it once for each other dictionary.",
)
@click.option("--keep", is_flag=True, help="Keep what was added earlier from other dictionaries.")
@click.option(
    "--precision", type=options.SHARE, help="Add as much as leaves this share of it right.  [default: 0.9]"
)
@options.threshold
@options.method
@options.decisions
@options.reading
@options.spellings
@options.workers
def command(
    dictionary: str,
    others: tuple[str, ...],
    output: str | None,
    output_format: str | None,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """Give a dictionary's senses what others say of them.

    DICTIONARY itself is not changed. Written with its own suffix, the output is a copy with the additions.
    """
    from lexlink.cli.workers import executor_for
    from lexlink.enriching.enrich import enrich

    check_destination(output, [dictionary, *others], settings)
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            enriched = enrich(dictionary, *others, executor=executor, progress=progress, **settings)
        if is_shown(output, output_format):
            _show(enriched)
            _summarise(enriched, settings)
        else:
            lost = write_result(enriched, output, output_format)
            _summarise(enriched, settings)
            _report_unshown(enriched, output, output_format)
            report_notes("Senses with fields that the output cannot hold", lost)


def _show(enriched: "Enriched") -> None:
    from lexlink.formats.printed import printed

    rows = ((s.lemma, s.text, a.field, printed(a), a.confidence) for s, a in enriched)
    print_first(("lemma", "sense", "field", "added", "confidence"), rows, "additions", "the dictionary")


def _summarise(enriched: "Enriched", settings: dict[str, Any]) -> None:
    total = sum(1 for _ in enriched.dictionary.senses)
    report(
        f"{enriched.senses:,} of {counted(total, 'senses')} enriched, from"
        f" {counted(enriched.links.total(), 'links')}"
    )
    report_notes("Links", dict(enriched.links.most_common()))
    report_notes("Added", enriched.added)
    _report_languages(enriched)
    if enriched.held_back:
        report(f"Links held back: {enriched.held_back:,}, since {_why_held_back(settings)}")
    if judged := sum(loan.judged for loan in enriched.loans):
        report(f"{judged:,} of the links used were judged by a language model, and by no person")
    for method in {loan.uncalibrated for loan in enriched.loans} - {""}:
        report(f"The method {method} gives no probabilities, so how many additions are right is not known")
    for loan in enriched.loans:
        if loan.links and not loan.additions and not loan.held_back:
            name = loan.theirs.name
            report(f"{name} has nothing new in these fields for these links; --fields names others")
    if enriched.replaced:
        report(f"{counted(enriched.replaced, 'earlier additions')} replaced")
    for credit in enriched.dictionary.credits:
        title = f" ({credit.title})" if credit.title else ""
        licence = shorten(credit.licence, _LONGEST_LICENCE, placeholder="…") or "not stated in the file"
        report(f"Licence of {credit.source}{title}: {licence}")
    if enriched.advice:
        report(enriched.advice)
    for side in (enriched.dictionary, *enriched.others):
        report_notes(side.name, side.notes)


def _why_held_back(settings: dict[str, Any]) -> str:
    from lexlink.enriching.trust import PRECISION

    if settings["threshold"] is not None:
        return "their confidence is below the threshold"
    share = settings["precision"] or PRECISION
    cause = f"they are too doubtful for {100 * share:g}% of the additions to be right"
    if settings["links"]:
        return f"{cause}. If you have checked the links, --threshold 0 uses them all"
    return f"{cause}. A lower --precision adds more, and `lexlink review` settles them"


def _report_languages(enriched: "Enriched") -> None:
    translated = {
        (sense.id, added.language or f"from {added.source} (no language stated)")
        for sense, added in enriched
        if added.field == "translations"
    }
    counts = Counter(language for _, language in translated)
    report_notes("Senses with added translations", dict(sorted(counts.items())))


def _report_unshown(enriched: "Enriched", output: str | None, output_format: str | None) -> None:
    if not (unshown := enriched.unshown(output, output_format)):
        return
    format = enriched.format_of(output, output_format).name
    counts = ", ".join(f"{field} ({count:,})" for field, count in unshown.items())
    report(
        f"{_TITLES.get(format, format)} cannot show these additions: {counts}."
        " Only lexlink will find them in the file; a table or TEI shows them all"
    )
    if format == "wn-lmf" and "translations" in unshown:
        report("To give a wordnet the words of another language, use `lexlink expand`")
