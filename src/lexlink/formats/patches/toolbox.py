"""Additions to a Toolbox lexicon."""

import re
from collections import Counter
from typing import BinaryIO

from lexlink.files import FilePath, read_saved_text
from lexlink.formats.fences import without_fence
from lexlink.formats.options import ReadOptions
from lexlink.formats.toolbox import MARKER
from lexlink.formats.toolbox_additions import addition_fields, credit_field, set_aside
from lexlink.lexicon import Dictionary

_EARLIER = re.compile(r"\n\\lexlink \d+")
# A field's last spaces, and the fields that gloss it, such as `\ce` after `\cf`.
_REST = re.compile(r"[ \t]*(?:(?:\r\n?|\n)\\(?:[clvx]|pd)[enr] (?:[^\r\n]|(?:\r\n?|\n)(?=[^\\\s]))*)*")
# Toolbox's own fields, such as `\_sh`.
_HEADER = re.compile(r"(?:[\r\n]*\\_[^\r\n]*(?:(?:\r\n?|\n)\\_[^\r\n]*)*)?")


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    """A sense's place is where its last field ends, once earlier additions are set aside."""
    source = read_saved_text(path, options.encoding)
    newline = next(iter(re.findall(r"\r\n?|\n", source.text[:10_000])), "\n")
    text = set_aside(without_fence(source.text, MARKER, Counter()))[0]
    start, pieces = 0, []
    senses = {sense.place: sense for sense in dictionary.senses if isinstance(sense.place, int)}
    for place, sense in sorted(senses.items()):
        rest = _REST.match(text, place)
        end = rest.end() if rest else place
        fields = [field for added in sense.additions for field in addition_fields(added, sense.language)]
        pieces += [_EARLIER.sub("", text[start:end]), *(newline + field for field in fields)]
        start = end
    text = "".join([*pieces, _EARLIER.sub("", text[start:])])
    credits = list(map(credit_field, dictionary.credits))
    if header := _HEADER.findall(text[:10_000])[0]:
        text = newline.join([header, *credits]) + text.removeprefix(header)
    else:
        text = newline.join([*credits, text])
    stream.write(source.saved_alike(text))
