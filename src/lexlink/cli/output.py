"""Where a command's result goes: to a file, to a pipe, or onto the terminal as a table."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from lexlink.cli.terminal import data_stream

_FILE_OPTIONS = ("model", "decisions", "labels", "via", "wordnet", "vectors", "spellings", "answers")
_REPEATED_FILE_OPTIONS = ("mapping", "links")


def check_destination(output: str | None, inputs: Iterable[str], settings: Mapping[str, Any]) -> None:
    """Refuse, before any work, a file that cannot be written, or that an argument or an option names."""
    from lexlink.files import check_output

    if output is not None:
        repeated = [path for name in _REPEATED_FILE_OPTIONS for path in settings.get(name) or ()]
        check_output(output, [*inputs, *map(settings.get, _FILE_OPTIONS), *repeated])


def is_shown(output: str | None, output_format: str | None) -> bool:
    """Whether a person reads the result, and so gets a table of its first rows."""
    return not output and not output_format and sys.stdout.isatty()


def write_result(result: Any, output: str | None, format: str | None, **options: Any) -> Any:
    """Write to the file, or else to standard output. Returns what the result says that the format lost."""
    if output:
        return result.write(output, output_format=format, **options)
    return result.write_stream(data_stream(), format, **options)
