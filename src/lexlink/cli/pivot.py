import os
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import accounted_for
from lexlink.cli.output import check_destination, is_shown, write_result
from lexlink.cli.terminal import counted, first_few, print_first, progress_bar, report, report_notes
from lexlink.errors import UsageError

if TYPE_CHECKING:
    from lexlink.lexicon import Translation
    from lexlink.pivoting.derived import Derived

# No reader misses these, and the licence gets a line of its own.
_BOOKKEEPING = ("id", "synset", "ili", "homograph numbers", "title", "licence")


@click.command("pivot")
@click.argument("a")
@click.argument("b")
@click.option(
    "--via", metavar="MONOLINGUAL", help="A dictionary of the pivot language, to join on its senses."
)
@options.output
@options.threshold
@options.precision
@click.option(
    "--definition-threshold",
    type=options.SHARE,
    help="Give a definition only where it is this sure.  [default: --precision, or 0.9]",
)
@click.option(
    "--missing", metavar="FILE", help="List the headwords that got nothing, with their best candidate."
)
@click.option(
    "--links",
    metavar="FILE",
    multiple=True,
    help="Saved links to use: those of A with B; or with --via twice, A's and then B's.",
)
@click.option("--link-senses/--no-link-senses", default=True, help="Link senses, or go by words alone.")
@options.method
@options.decisions
@options.reading
@options.spellings
@options.workers
def command(
    output: str | None,
    output_format: str | None,
    missing: str | None,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """Make a new bilingual dictionary from two that share a language.

    If A is English-German and B is English-French, the result is German-French.
    """
    from lexlink.cli.workers import executor_for
    from lexlink.formats.dictionaries import dictionary_format
    from lexlink.pivoting.pivot import pivot

    chosen = dictionary_format(output, output_format)
    _check_outputs(output, missing, settings)
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            derived = pivot(executor=executor, progress=progress, **settings)
        lost = {}
        if is_shown(output, output_format):
            _show(derived)
        else:
            lost = write_result(derived, output, chosen)
        if missing:
            derived.missing.write(missing)
        _summarise(derived, missing)
        _report_losses(derived, lost)


def _check_outputs(output: str | None, missing: str | None, settings: dict[str, Any]) -> None:
    from lexlink.pivoting.missing import sheet_format

    for path in filter(None, (output, missing)):
        check_destination(path, [settings["a"], settings["b"]], settings)
    if missing:
        sheet_format(missing)
        if output and os.path.realpath(output) == os.path.realpath(missing):
            raise UsageError(f"{missing}: --missing needs a file of its own")


def _show(derived: "Derived") -> None:
    rows = (
        (_word(p.source_word), _word(p.target_word), p.pos, p.confidence, p.pivot.lemma, p.definition)
        for p in derived
    )
    print_first(("source", "target", "pos", "confidence", "pivot", "definition"), rows, "translations")


def _word(word: "Translation") -> str:
    from lexlink.text.genders import short_gender

    notes = ", ".join(filter(None, (short_gender(word.gender), *(label.text for label in word.labels))))
    return f"{word.text} ({notes})" if notes else word.text


def _summarise(derived: "Derived", missing: str | None) -> None:
    from lexlink.pivoting.links import LARGEST
    from lexlink.text.languages import language_name

    for source in derived.inputs:
        report_notes(source.name, source.notes)
    source_language, pivot, target = (
        language_name(tag) or "an unnamed language" for tag in derived.languages
    )
    report(f"From {source_language} to {target}, through {pivot}")
    report(
        f"{counted(len(derived), 'translations')} of"
        f" {counted(len({pair.source for pair in derived}), 'headwords')}, among"
        f" {counted(len(derived.confidence), 'candidates')} through"
        f" {counted(len(derived.paths.lexemes), 'shared lexemes')}"
        f" (threshold {derived.threshold:.3g})"
    )
    report(
        f"{sum(bool(pair.definition) for pair in derived):,} of them have a definition that is at least"
        f" {derived.definition_threshold:.0%} sure; the rest have the pivot word alone"
    )
    if judged := sum(bool(pair.judged_by) for pair in derived):
        report(f"{judged:,} rest on links that were judged by a language model, and by no person")
    if missing:
        report(f"{missing} lists the {len(derived.missing):,} headwords that got nothing")
    if derived.unlinked:
        report(
            f"Not linked, having more than {counted(LARGEST, 'sense pairs')}: {first_few(derived.unlinked)}."
            " Translations through these are left out; for them, give the output of `lexlink link` as --links"
        )
    if derived.advice:
        report(derived.advice)


def _report_losses(derived: "Derived", lost: dict[str, int]) -> None:
    of_words = {name: count for name, count in lost.items() if name not in _BOOKKEEPING}
    report_notes("The output cannot hold", of_words)
    if "licence" in lost and any(source.licence for source in derived.inputs):
        report(
            f"The output has no place for its sources' licences, so pass this on with it: {derived.credits}"
        )
