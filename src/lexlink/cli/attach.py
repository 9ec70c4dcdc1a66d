from collections import deque
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import accounted_for
from lexlink.cli.output import check_destination, is_shown, write_result
from lexlink.cli.terminal import SHOWN, counted, print_first, progress_bar, report, report_notes

if TYPE_CHECKING:
    from lexlink.attaching.attachments import Attachments
    from lexlink.attaching.outputs.table import Attachment


ignore_numbers = click.option(
    "--ignore-numbers", is_flag=True, help="Judge by the text, whatever the sense numbers say."
)


def tversky(command: options.Command) -> options.Command:
    for name, help in (
        ("--delta", "For tversky and level2: also take senses this close to the best.  [default: 0.1]"),
        ("--beta", "For tversky: weight of words only in the gloss.  [default: 0.9]"),
        ("--alpha", "For tversky: weight of words only in the definition.  [default: 0.1]"),
    ):
        command = click.option(name, type=options.SHARE, help=help)(command)
    help = "For tversky and level2: levenshtein (the default), jaro-winkler, monge-elkan, substring or exact."
    return click.option("--similarity", metavar="NAME", help=help)(command)


@click.command("attach")
@click.argument("edition")
@options.output
@ignore_numbers
@click.option(
    "--threshold",
    type=options.SHARE,
    help="Confidence that a gloss needs, and in RDF a guess.  [default: 0.5, and 0.8 for a guess]",
)
@options.method
@tversky
@options.decisions
@options.reading
@options.workers
def command(
    edition: str,
    output: str | None,
    output_format: str | None,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """Attach a Wiktionary edition's translations to their senses.

    EDITION is wiktextract's JSON Lines or DBnary's RDF. The output is of the same kind, or a table (.xlsx,
    .csv, .tsv).
    """
    from lexlink.attaching.attach import attach
    from lexlink.cli.workers import executor_for

    check_destination(output, [edition], settings)
    shown = is_shown(output, output_format)
    with accounted_for(settings) as decisions:
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            attachments = attach(edition, executor=executor, progress=progress, **settings)
            chosen = attachments.format_for(output, output_format)
            if shown:
                every_row = iter(attachments)
                rows = list(islice(every_row, SHOWN + 1))
                if decisions:
                    deque(every_row, 0)  # only the whole edition shows which have lapsed
            else:
                write_result(attachments, output, chosen)
        if not shown or _show(rows):
            _summarise(attachments, with_confidence=shown or chosen in ("jsonl", "csv", "tsv", "xlsx"))


def _show(rows: "list[Attachment]") -> bool:
    """Print the first rows, and say whether they are all."""
    headings = ("lemma", "gloss", "translation", "target_language", "definition", "confidence", "evidence")
    return print_first(headings, map(attrgetter(*headings), rows), "rows")


def _summarise(attachments: "Attachments", *, with_confidence: bool) -> None:
    summary = attachments.summary
    report(
        f"{summary.attached:,} of {counted(summary.translations, 'translations')} attached ({summary.method})"
    )
    report_notes("Evidence", summary.evidence)
    if summary.stale:
        report(f"{summary.stale:,} followed their text against a stale number; see `lexlink audit`")
    if summary.unsure:
        fate = "" if with_confidence else ", and are left out of the RDF"
        report(
            f"{summary.unsure:,} have no gloss and a confidence below {attachments.guess_threshold:g}{fate}"
        )
    report_notes(attachments.edition.path, summary.notes)
    if summary.advice:
        report(summary.advice)
