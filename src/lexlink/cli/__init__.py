"""The command line: the only part of lexlink that prints."""

import gc
import os
import signal
from importlib import import_module

import click

from lexlink.errors import LexlinkError, UsageError

COMMANDS = (
    "link",
    "attach",
    "pivot",
    "enrich",
    "review",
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

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except LexlinkError as error:
            click.echo(f"lexlink: {error}", err=True)
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except BrokenPipeError:
            raise  # click ends quietly when the reader of a pipe has had enough
        except (KeyboardInterrupt, MemoryError, OSError) as error:
            causes = {KeyboardInterrupt: "interrupted", MemoryError: "out of memory"}
            cause = next((text for kind, text in causes.items() if isinstance(error, kind)), error)
            click.echo(f"lexlink: {cause}", err=True)
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lexlink")
def lexlink() -> None:
    """Link dictionaries at the level of senses."""


def main() -> None:
    # Batches run side by side in processes, where threads of their own would only compete.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # senses hold no cycles, and looking for them takes a tenth of the time
    # Ending as Ctrl-C does removes unfinished output.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    lexlink()
