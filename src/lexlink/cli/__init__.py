"""The command line: the only part of lexlink that prints."""

import errno
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import click

from lexlink.cli import process
from lexlink.errors import LexlinkError, UsageError

COMMANDS = (
    "link",
    "compare",
    "attach",
    "pivot",
    "enrich",
    "expand",
    "review",
    "judge",
    "train",
    "evaluate",
    "explain",
    "audit",
    "tune",
    "inspect",
    "convert",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"lexlink.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _failures_reported(ctx):  # --help and --version are printed here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        from lexlink.cli.terminal import report_remarks
        from lexlink.remarks import collected_remarks

        with _failures_reported(ctx):
            with collected_remarks():
                result = super().invoke(ctx)
                report_remarks()
            sys.stdout.flush()
            return result


@contextmanager
def _failures_reported(ctx: click.Context) -> Iterator[None]:
    """End with one line and an exit status, in place of a traceback."""
    try:
        yield
    except BrokenPipeError:
        raise  # click ends quietly when the reader of a pipe has had enough
    except (LexlinkError, KeyboardInterrupt, MemoryError, OSError) as error:
        from lexlink.cli.terminal import report

        process.abandon_output()
        report(f"lexlink: {_cause(error)}")
        ctx.exit(2 if isinstance(error, UsageError) else 1)


def _cause(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "interrupted"
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        cut_off = error.errno in (errno.ENOSPC, errno.EFBIG, errno.EBADF)
        subject = error.filename or ("the output cannot be written" if cut_off else "the run failed")
        return f"{subject}: {error.strerror.lower()}"
    return str(error)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lexlink")
@click.pass_context
def lexlink(ctx: click.Context) -> None:
    """Link dictionaries at the level of senses.

    `lexlink COMMAND --help` describes a command. With a new file, start with `lexlink inspect FILE`.
    """
    from lexlink.cli.terminal import reading_warnings_reported

    ctx.with_resource(reading_warnings_reported())


def main() -> None:
    # Batches run side by side in processes, where threads of their own would only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # senses hold no cycles, and looking for them takes a tenth of the time
    process.prepare_streams()
    process.end_as_on_ctrl_c()
    try:
        lexlink()
    finally:
        gc.freeze()  # or Python goes through every sense once more as it ends
