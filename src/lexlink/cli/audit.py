from collections import Counter
from operator import attrgetter
from typing import Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import accounted_for
from lexlink.cli.output import check_destination, is_shown, write_result
from lexlink.cli.terminal import print_first, progress_bar, report, report_notes

_HEADINGS = ("problem", "confidence", "lemma", "gloss", "number", "suggested", "suggested_pos", "definition")


@click.command("audit")
@click.argument("edition")
@options.output
@options.threshold
@options.as_json
@options.method
@options.decisions
@options.reading
@options.workers
def command(
    edition: str,
    output: str | None,
    output_format: str | None,
    as_json: bool,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """List the translation boxes that an editor should fix."""
    from lexlink.attaching.audit import audit
    from lexlink.attaching.findings import findings_format
    from lexlink.cli.workers import executor_for

    output_format = "json" if as_json else output_format
    chosen = findings_format(output, output_format)
    check_destination(output, [edition], settings)
    with accounted_for(settings):
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            findings = audit(edition, executor=executor, progress=progress, **settings)
        if not is_shown(output, output_format):
            write_result(findings, output, chosen)
        elif findings:
            print_first(_HEADINGS, map(attrgetter(*_HEADINGS), findings), "boxes")
        report(f"Boxes to fix: {len(findings):,}")
        report_notes("By problem", Counter(finding.problem for finding in findings))
        report_notes(edition, findings.notes)
        if findings.advice:
            report(findings.advice)
