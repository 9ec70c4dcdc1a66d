"""Writing a dictionary in another format."""

from typing import Any, Unpack

from msgspec import Struct

from lexlink.batches import Progress, silent
from lexlink.files import FilePath, check_output, is_path
from lexlink.formats.dictionaries import dictionary_format, write_dictionary
from lexlink.inputs import Reading, Source, read_all
from lexlink.lexicon import Dictionary
from lexlink.results import Table, Tabular


class Conversion(Struct, Tabular, frozen=True):
    """`lost` says, for each field that the format cannot hold, how many senses had it."""

    dictionary: Dictionary
    format: str
    lost: dict[str, int]

    def table(self) -> Table:
        return self.dictionary.table()


def convert(
    source: Source,
    output: FilePath,
    *,
    output_format: str | None = None,
    progress: Progress = silent,
    **reading: Unpack[Reading],
) -> Conversion:
    """Write a dictionary in the format that is named, or else the one that the output's suffix names."""
    format, mapping = dictionary_format(output, output_format), reading.get("mapping")
    inputs: list[Any] = list(mapping) if isinstance(mapping, list | tuple) else [mapping]
    check_output(output, [source if is_path(source) else None, *inputs])
    [dictionary] = read_all([source], reading, progress)
    return Conversion(dictionary, format, write_dictionary(dictionary, output, format, inputs))
