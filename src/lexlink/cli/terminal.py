"""Tables, progress and summaries on a terminal."""

import io
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO, cast

import click

from lexlink.batches import Progress, silent
from lexlink.errors import ReadingWarning
from lexlink.remarks import pending_remarks

SHOWN = 200  # rows of a result
# Dictionary text must not be able to steer the terminal.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
_CONTROL_BYTES = re.compile(rb"[\0-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]")
_LEFT_BY_JSON = {point: f"\\u{point:04x}" for point in range(0x7F, 0xA0)}


class _Filtered(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        sys.stdout.buffer.write(_CONTROL_BYTES.sub(b" ", data))
        return len(data)


def data_stream() -> BinaryIO:
    """Standard output, for a result in a file's format. On a terminal it loses its control characters."""
    return cast(BinaryIO, _Filtered()) if sys.stdout.isatty() else sys.stdout.buffer


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """A table on standard output. Numbers stand to the right, fractions with three decimals."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = list(rows)
    table = Table(
        title=title and Text(_shown(title)), title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False
    )
    for n, heading in enumerate(headings):
        numeric = any(isinstance(row[n], int | float) for row in rows)
        table.add_column(Text(_shown(heading)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_shown(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


def print_first(
    headings: Sequence[str], rows: Iterable[Sequence[object]], noun: str, rest: str = "them all"
) -> bool:
    """A table of the first rows of a result. Returns whether they are all."""
    first = list(islice(rows, SHOWN + 1))
    print_table(headings, first[:SHOWN])
    if len(first) > SHOWN:
        report(f"These are the first {SHOWN} {noun}; -o FILE writes {rest}.")
    return len(first) <= SHOWN


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}"
    return f"{cell:,}" if isinstance(cell, int) else "" if cell is None else str(cell).translate(_CONTROLS)


def print_line(line: str) -> None:
    click.echo(line.translate(_CONTROLS))


def print_json(value: object) -> None:
    import msgspec

    text = msgspec.json.format(msgspec.json.encode(value)).decode()
    click.echo(text.translate(_LEFT_BY_JSON).encode())


def report(line: str) -> None:
    """A line of the closing summary."""
    sys.stdout.flush()  # a result that cannot be written gets no summary
    click.echo(line.translate(_CONTROLS), err=True)


def counted(count: int, plural: str) -> str:
    """`1 entry`, or `1,200 entries`."""
    return f"{count:,} {plural}" if count != 1 else f"1 {re.sub('ies$', 'y', plural).removesuffix('s')}"


def first_few(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")


def report_notes(name: str, notes: Mapping[str, int]) -> None:
    """What a reader dropped or mended."""
    if notes:
        report(f"{name}: " + "; ".join(f"{note}: {count:,}" for note, count in notes.items()))
    for note in notes:
        pending_remarks().get(name, {}).pop(note, None)


def report_remarks() -> None:
    """What was guessed about any file, unless the summary has said so already."""
    for name, notes in pending_remarks().items():
        report_notes(name, dict(notes))


@contextmanager
def reading_warnings_reported() -> Iterator[None]:
    """Say at once, in a plain line, when a file was not understood."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", ReadingWarning)
        show_other, shown = warnings.showwarning, set()

        def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if category is not ReadingWarning:
                show_other(message, category, *place, **more)
            elif str(message) not in shown:
                shown.add(str(message))
                report(f"Warning: {message}")

        warnings.showwarning = show
        yield


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar for each stage, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    stages: dict[str, progress.TaskID] = {}
    columns = (*progress.Progress.get_default_columns()[:3], progress.TimeElapsedColumn())
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bars:

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=total)
            bars.update(stages[stage], completed=done, total=total)

        yield show
