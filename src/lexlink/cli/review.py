import sys
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.terminal import data_stream, report_remarks

if TYPE_CHECKING:
    from lexlink.files import FilePath
    from lexlink.reviewing.desk import Desk


@click.command("review")
@click.argument("project")
@click.argument("inputs", metavar="[INPUT...]", nargs=-1)
@click.option("--port", type=click.IntRange(0, 65535), help="Port to listen on; 0 for any.  [default: 8765]")
@click.option("--reviewer", metavar="NAME", help="Who is deciding.  [default: your login]")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--reread", is_flag=True, help="Read the inputs again, even if they seem unchanged.")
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
    port: int | None,
    reviewer: str | None,
    no_browser: bool,
    output: str | None,
    output_format: str | None,
    checked: bool,
    jobs: int | None,
    cluster: str | None,
    **settings: Any,
) -> None:
    """Check links in the browser, or export them.

    Start PROJECT with two dictionaries, or with one Wiktionary edition for its attachments. Carry on with no
    inputs. With -o, --output-format or --checked, write the links as they stand and start no server.
    """
    from lexlink.cli.terminal import progress_bar, report
    from lexlink.cli.workers import executor_for
    from lexlink.formats.links import links_format
    from lexlink.reviewing.desk import Desk
    from lexlink.reviewing.sources import refresh
    from lexlink.reviewing.web.serve import PORT, listen, serve

    def announce(address: str) -> None:
        report(f"Review at {address} (Ctrl-C stops; every decision is already saved)")
        if sys.stdout.isatty() and not no_browser:
            click.launch(address)

    exporting = output or output_format or checked
    chosen = links_format(output, output_format)
    with nullcontext() if exporting else listen(PORT if port is None else port) as listener:
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            recipe = refresh(project, inputs, executor=executor, progress=progress, **settings)
        desk = Desk(project, recipe, reviewer)
        _summarise(desk)
        if listener:
            return serve(desk, listener, announce)
    export(
        desk, output, chosen, checked=checked, kept=[project, settings["model"], *recipe.files, *recipe.parts]
    )


def export(
    desk: "Desk", output: str | None, format: str, *, checked: bool, kept: "list[FilePath | None]"
) -> None:
    """Write a project's links, but over none of the files to be `kept`."""
    from lexlink.cli.terminal import report
    from lexlink.files import whole_output

    with whole_output(output, kept) if output else nullcontext(data_stream()) as stream:
        links = desk.links(checked=checked)
        links.write_stream(stream, format)
    judged = links.summary.judged
    whose = ", each accepted by a person" if checked else f", {judged:,} of them judged by a language model"
    report(f"{len(links):,} links written" + (whose if checked or judged else ""))


def _summarise(desk: "Desk") -> None:
    from lexlink.cli.decisions import report_trust
    from lexlink.cli.terminal import report

    report_remarks()  # now, since the server may run for hours
    for path in desk.missing:
        report(
            f"{path} is not there, so the project's own copy serves; if it has moved, name the inputs again"
        )
    progress = desk.progress()
    report(f"{desk.project}: {progress['checked']:,} of {progress['lexemes']:,} lexemes checked")
    report_trust(str(desk.project), desk.trust())
    if desk.recipe.model and desk.method.advice:
        report(desk.method.advice)
    if progress["changed"]:
        report(
            f"{progress['changed']:,} are back in the queue, since senses that were decided on have changed"
        )
