import os
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import report_trust
from lexlink.cli.output import check_destination
from lexlink.cli.terminal import counted, progress_bar, report
from lexlink.errors import UsageError

if TYPE_CHECKING:
    from lexlink.judging.judgement import Summary
    from lexlink.judging.plan import Plan


@click.command("judge")
@click.argument("project")
@click.argument("inputs", metavar="[INPUT...]", nargs=-1)
@click.option("--llm", metavar="NAME", help="The language model, as its server names it.")
@click.option("--url", metavar="URL", help="An OpenAI-compatible server. Its key goes in LEXLINK_API_KEY.")
@click.option("--requests", metavar="FILE", help="Send nothing, and write a batch file.")
@click.option("--answers", metavar="FILE", help="Read the output of a batch.")
@click.option(
    "--limit", metavar="N|P%", help="How many lexemes to judge, counting earlier runs.  [default: all]"
)
@click.option("--dry-run", is_flag=True, help="Only say what would be asked, and in how many tokens.")
@click.option(
    "--concurrency", type=click.IntRange(1, 256), default=4, show_default=True, help="Requests at a time."
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 86400, min_open=True),
    default=600,
    help="How long to wait for a reply.  [default: 600]",
)
@options.output
@options.checked
@options.threshold
@options.method
@options.reading
@options.spellings
@options.workers
def command(
    project: str,
    inputs: tuple[str, ...],
    output: str | None,
    output_format: str | None,
    checked: bool,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """Let a language model judge the doubtful lexemes.

    PROJECT and its inputs are as for `review`. Dictionary text goes to --url, or into --requests, and nowhere
    else. The answers are kept in PROJECT, so a run that was stopped carries on.
    """
    from lexlink.cli.review import export
    from lexlink.cli.workers import executor_for
    from lexlink.formats.links import links_format
    from lexlink.judging.judge import judge
    from lexlink.reviewing.export import desk_for_export

    chosen, requests = links_format(output, output_format), settings["requests"]
    if output and os.path.abspath(output) in map(os.path.abspath, filter(None, (project, requests))):
        raise UsageError("-o needs a file of its own, apart from the project and --requests")
    check_destination(output, [project, *inputs], settings)
    exporting = output or output_format or checked
    threshold = settings.pop("threshold") if exporting else None  # the project is not to keep it
    with executor_for(jobs, cluster) as executor, progress_bar() as progress:
        judgement = judge(
            project, *inputs, executor=executor, progress=progress, planned=_announce, **settings
        )
    if settings["dry_run"]:
        report("Nothing was sent")
    elif requests and not judgement.summary.asked:
        report(f"{requests} is empty")
    elif requests:
        report(f"{requests} is written; when its answers come, run: lexlink judge {project} --answers FILE")
    else:
        _summarise(project, judgement.summary)
    if exporting:
        with desk_for_export(project, (), threshold=threshold) as desk:
            export(desk, output, chosen, checked=checked, kept=judgement.files)


def _announce(plan: "Plan") -> None:
    if plan.answered:
        report(f"This model has already answered {plan.answered:,} of the {counted(plan.lexemes, 'lexemes')}")
    if plan.requests:
        report(
            f"To ask: {plan.asking:,} of {counted(plan.lexemes, 'lexemes')} in"
            f" {counted(len(plan.requests), 'requests')},"
            f" about {plan.tokens_in:,} tokens in and {plan.tokens_out:,} out"
            + (f", with {plan.examples} checked lexemes as examples" if plan.examples else "")
        )
    else:
        report("Nothing to ask" + ("; raise --limit for more" if plan.waiting else ""))
    if plan.too_large:
        report(f"{plan.too_large:,} lexemes are too large for a request, and keep their offline scores")


def _summarise(project: str, summary: "Summary") -> None:
    if summary.asked:
        tokens = f"{summary.tokens_in:,} tokens in and {summary.tokens_out:,} out"
        report(
            f"{counted(summary.answered, 'lexemes')} answered"
            + (f", {summary.repeated:,} already kept" if summary.repeated else "")
            + (f"; the server counted {tokens}" if summary.tokens_in or summary.tokens_out else "")
        )
    if summary.shortfall:
        report(f"No usable answer: {summary.shortfall}. The next run asks about these again")
    if summary.trouble:
        report(summary.trouble)
    report_trust(project, summary.trust)
    if lesson := summary.lesson:
        scores = (
            f"{counted(lesson.lexemes, 'lexemes')} (F1 {lesson.before:.2f} before, {lesson.after:.2f} after)"
        )
        if lesson.improved:
            report(f"The rest were scored again, after learning from {scores}")
        else:
            report(f"The rest keep their scores: no clear gain from {scores}")
