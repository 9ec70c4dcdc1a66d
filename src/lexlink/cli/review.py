import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

import click

from lexlink.cli import options
from lexlink.cli.decisions import report_trust
from lexlink.cli.terminal import counted, data_stream, progress_bar, report, report_remarks

if TYPE_CHECKING:
    from lexlink.files import FilePath
    from lexlink.reviewing.desk import Desk


@click.command("review")
@click.argument("project")
@click.argument("inputs", metavar="[INPUT...]", nargs=-1)
@click.option("--port", type=click.IntRange(0, 65535), help="Port to listen on; 0 for any.  [default: 8765]")
@click.option("--reviewer", metavar="NAME", help="Who is deciding, from now on.  [default: your login]")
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
    inputs. With -o, --output-format or --checked, write the links as they stand and start no server; options
    then hold for that export alone.
    """
    from lexlink.cli.workers import executor_for
    from lexlink.formats.links import links_format
    from lexlink.reviewing.desk import Desk
    from lexlink.reviewing.export import desk_for_export
    from lexlink.reviewing.reviewer import remember_reviewer
    from lexlink.reviewing.sources import refresh
    from lexlink.reviewing.web.serve import PORT, listen, serve

    def announce(address: str) -> None:
        report(f"Review at {address} as {desk.reviewer} (Ctrl-C stops; every decision is already saved)")
        if sys.stdout.isatty() and not no_browser:
            stack.enter_context(_in_browser(address))

    chosen = links_format(output, output_format)
    with ExitStack() as stack:
        exporting = output or output_format or checked
        listener = None if exporting else stack.enter_context(listen(PORT if port is None else port))
        with executor_for(jobs, cluster) as executor, progress_bar() as progress:
            settings |= {"executor": executor, "progress": progress}
            if listener:
                desk = Desk(project, refresh(project, inputs, **settings), reviewer)
            else:
                desk = stack.enter_context(desk_for_export(project, inputs, **settings))
        _summarise(project, desk)
        if listener:
            if reviewer is not None:
                remember_reviewer(reviewer)
            serve(desk, listener, announce)
        else:
            kept = [project, settings["model"], *desk.recipe.files, *desk.recipe.parts]
            export(desk, output, chosen, checked=checked, kept=kept)


@contextmanager
def _in_browser(address: str) -> Iterator[None]:
    """By way of a private file, since every user of a machine can read a browser's command line."""
    import webbrowser
    from pathlib import Path
    from tempfile import TemporaryDirectory
    from threading import Thread

    with TemporaryDirectory() as folder:
        page = Path(folder, "review.html")
        page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">', "utf-8")
        # Some browsers return only when they are closed.
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield


def export(
    desk: "Desk", output: str | None, format: str, *, checked: bool, kept: "list[FilePath | None]"
) -> None:
    """Write a project's links, but over none of the files to be `kept`."""
    from lexlink.files import whole_output
    from lexlink.reviewing.export import write

    with whole_output(output, kept) if output else nullcontext(data_stream()) as stream:
        written = write(desk, stream, format, checked=checked)
    report(written.summary)


def _summarise(project: str, desk: "Desk") -> None:
    report_remarks()  # now, since the server may run for hours
    for path in desk.missing:
        report(
            f"{path} is not there, so the project's own copy serves; if it has moved, name the inputs again"
        )
    progress = desk.progress()
    report(f"{project}: {progress['checked']:,} of {counted(progress['lexemes'], 'lexemes')} checked")
    if desk.recipe.threshold is not None:
        report(f"Links are proposed from a confidence of {desk.recipe.threshold:g}, as --threshold has set")
    report_trust(project, desk.trust())
    if desk.recipe.model and desk.method.advice:
        report(desk.method.advice)
    if progress["changed"]:
        report(f"{progress['changed']:,} are back in the queue, since their senses have changed")
