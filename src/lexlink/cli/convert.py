from typing import Any

import click

from lexlink.cli import options
from lexlink.cli.terminal import counted, progress_bar, report, report_notes


@click.command("convert")
@click.argument("source", metavar="IN")
@click.argument("output", metavar="OUT")
@options.output_format
@options.reading
def command(source: str, output: str, **settings: Any) -> None:
    """Write a dictionary in another format.

    OUT's suffix names it: .csv, .tsv, .xlsx, .tei (Lex-0), .ttl (OntoLex), .json (DMLex) or .ifo (StarDict).
    """
    from lexlink.inspecting.convert import convert

    with progress_bar() as progress:
        done = convert(source, output, progress=progress, **settings)
    entries = done.dictionary.entries
    senses = sum(len(entry.senses) for entry in entries)
    formats = f"from {done.dictionary.format} to {done.format}"
    report(f"{output}: {counted(len(entries), 'entries')} with {counted(senses, 'senses')}, {formats}")
    report_notes(source, done.dictionary.notes)
    report_notes(f"{done.format} cannot hold", done.lost)
    if unmapped := done.dictionary.unmapped:
        commonest = ", ".join(name for name, _ in unmapped.most_common(5))
        report(f"{source}: not understood: {commonest}; `lexlink inspect` lists all")
