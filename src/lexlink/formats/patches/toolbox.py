"""Additions to a Toolbox lexicon."""

import re
from typing import BinaryIO

from lexlink.files import FilePath, read_saved_text
from lexlink.formats.marks import marked_text
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import tidy
from lexlink.lexicon import Dictionary


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    """A sense's place is where its last field ends."""
    source = read_saved_text(path, options.encoding)
    text, start, pieces = source.text, 0, []
    newline = next(iter(re.findall(r"\r\n?|\n", text[:10_000])), "\n")
    earlier = re.compile(r"(?:\r\n?|\n)\\lexlink [^\r\n]*")
    ends = {sense.place: sense.additions for sense in dictionary.senses if isinstance(sense.place, int)}
    for end in sorted(ends):
        added = "".join(f"{newline}\\lexlink {tidy(marked_text(addition))}" for addition in ends[end])
        pieces.append(earlier.sub("", text[start:end]) + added)
        start = end
    pieces.append(earlier.sub("", text[start:]))
    stream.write(source.saved_alike("".join(pieces)))
