from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import accounted_for
from lexlink.cli.output import check_destination, is_shown, write_result
from lexlink.cli.terminal import counted, print_first, progress_bar, report, report_notes

if TYPE_CHECKING:
    from lexlink.expanding.expanded import Expanded


@click.command("expand")
@click.argument("wordnet")
@click.argument("bilinguals", metavar="BILINGUAL...", nargs=-1, required=True)
@options.output
@options.threshold
@options.precision
@click.option("--lexicon", metavar="ID[:VERSION]", help="What `wn` calls it.  [default: lexlink-LANGUAGE:1]")
@click.option("--title", metavar="TEXT", help="The new wordnet's title.")
@click.option("--licence", metavar="TEXT", help="Its licence.  [default: those of the inputs]")
@click.option("--email", metavar="ADDRESS", help="Whom its users should write to.")
@options.method
@options.decisions
@options.reading
@options.spellings
@options.workers
def command(
    wordnet: str,
    bilinguals: tuple[str, ...],
    output: str | None,
    output_format: str | None,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """Build a wordnet for a new language from bilingual dictionaries.

    Each BILINGUAL runs from the wordnet's language to the new one, or back. The output is WN-LMF (.xml), the
    Open Multilingual Wordnet's table (.tab), or a table with the evidence (.csv, .tsv, .xlsx).
    """
    from lexlink.cli.workers import executor_for
    from lexlink.expanding.expand import expand
    from lexlink.expanding.expanded import Naming
    from lexlink.formats.wordnets import wordnet_format
    from lexlink.formats.wordnets.model import lexicon_named

    chosen = wordnet_format(output, output_format)
    naming = {name: settings.pop(name) for name in Naming.__annotations__}
    if naming["lexicon"]:
        lexicon_named(naming["lexicon"])  # refused before the work, and not after
    check_destination(output, [wordnet, *bilinguals], settings)
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            expanded = expand(wordnet, *bilinguals, executor=executor, progress=progress, **settings)
        if is_shown(output, output_format):
            _show(expanded)
        else:
            write_result(expanded, output, chosen, **naming)
        _summarise(expanded)
        if not is_shown(output, output_format):
            _warn(expanded, chosen)


def _show(expanded: "Expanded") -> None:
    rows = ((m.lemma, m.pos, m.confidence, m.through, m.definition) for m in expanded)
    print_first(("lemma", "pos", "confidence", "through", "definition"), rows, "senses")


def _summarise(expanded: "Expanded") -> None:
    summary = expanded.summary
    for source in expanded.sources.dictionaries:
        report_notes(source.name, source.notes)
    whole = summary.coverage["all"]
    report(
        f"{counted(whole.senses, 'senses')} of {counted(whole.words, 'words')},"
        f" among {counted(summary.candidates, 'candidates')}"
        f" (threshold {summary.threshold:.3g})"
    )
    for name, part in summary.coverage.items():
        share = part.synsets / part.original_synsets
        report(f"  {name}: {part.synsets:,} of {part.original_synsets:,} synsets have a word ({share:.0%})")
    if summary.accepted:
        report(f"{summary.accepted:,} of the senses follow from links that a person has accepted")
    if summary.judged:
        report(f"{summary.judged:,} of the senses follow from links that only a language model has judged")
    if summary.advice:
        report(summary.advice)
    if summary.expected_precision is not None:
        report(f"Expect about {summary.expected_precision:.0%} of the senses to be right; see --precision.")
    elif whole.senses:
        report("The wordnet has few definitions or none, so the confidences are too high: check the result.")


def _warn(expanded: "Expanded", format: str) -> None:
    from lexlink.formats.wordnets.omw import has_usual_offsets

    if format in ("wn-lmf", "omw") and not expanded.sources.language:
        report("No input names the new language, so it is written as und; give --target-language.")
    if format not in ("wn-lmf", "omw") and any(each.licence for each in expanded.sources.dictionaries):
        report(f"A table has no place for its sources' licences, so pass this on with it: {expanded.credits}")
    if format == "omw" and not has_usual_offsets(expanded.sources.wordnet):
        report("This wordnet lacks the table's usual offsets, of WordNet 3.0, so its own ids are written.")
