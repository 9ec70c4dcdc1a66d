import sys
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.terminal import data_stream

if TYPE_CHECKING:
    from lexlink.pivoting.derived import Derived


@click.command("pivot")
@click.argument("a")
@click.argument("b")
@click.option(
    "--via", metavar="MONOLINGUAL", help="A dictionary of the pivot language, to join on its senses."
)
@options.output
@options.threshold
@click.option(
    "--links",
    metavar="FILE",
    multiple=True,
    help="Saved links to use: those of A with B; or with --via twice, A's and then B's.",
)
@click.option("--link-senses/--no-link-senses", default=True, help="Without, go by the words alone.")
@options.method
@options.decisions
@options.reading
@options.spellings
@options.workers
def command(
    output: str | None, output_format: str | None, jobs: int | None, cluster: str | None, **settings: Any
) -> None:
    """Make a new bilingual dictionary from two that share a language.

    With A from L to X and B from L to Y, the result goes from X to Y.
    """
    from lexlink.cli.decisions import accounted_for
    from lexlink.cli.terminal import progress_bar
    from lexlink.cli.workers import executor_for
    from lexlink.files import check_output
    from lexlink.formats.dictionaries import dictionary_format
    from lexlink.pivoting.pivot import pivot

    chosen = dictionary_format(output, output_format)
    if output:
        check_output(output, [settings["a"], settings["b"], *settings["links"], *options.files(settings)])
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            derived = pivot(executor=executor, progress=progress, **settings)
        if output:
            derived.write(output, output_format=chosen)
        elif sys.stdout.isatty() and not output_format:
            _show(derived)
        else:
            derived.write_stream(data_stream(), chosen)
        _summarise(derived)


def _show(derived: "Derived") -> None:
    from lexlink.cli.terminal import print_first

    rows = ((p.source, p.target, p.pos, p.confidence, p.pivot.lemma, p.definition) for p in derived)
    print_first(("source", "target", "pos", "confidence", "pivot", "definition"), rows, "translations")


def _summarise(derived: "Derived") -> None:
    from lexlink.cli.terminal import first_few, report, report_notes
    from lexlink.pivoting.links import LARGEST

    for source in derived.inputs:
        report_notes(source.name, source.notes)
    report(
        f"{len(derived):,} translations of {len({pair.source for pair in derived}):,} headwords, among"
        f" {len(derived.confidence):,} candidates through {len(derived.paths.lexemes):,} shared lexemes"
        f" (threshold {derived.threshold:.3g})"
    )
    if derived.unlinked:
        report(
            f"Not linked, having more than {LARGEST:,} sense pairs: {first_few(derived.unlinked)}."
            " Translations through these are left out; for them, give the output of `lexlink link` as --links"
        )
    if derived.advice:
        report(derived.advice)
