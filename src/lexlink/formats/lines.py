"""Dictionaries that have one entry a line."""

import re
from collections.abc import Iterator
from io import StringIO

from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.formats.fences import without_fence
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Reader, tidy
from lexlink.lexicon import Dictionary

_OWN_LINE = re.compile(r"#|.* /.*/")  # a comment, or glosses between slashes


class LineReader(Reader):
    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(options, about)
        self.path = path
        self.comments: list[str] = []  # so far

    def matches(self, pattern: re.Pattern[str], shape: str) -> Iterator[re.Match[str]]:
        """Each line that is no comment. `shape` shows a user what the pattern asks for."""
        text = without_fence(read_text(self.path, self.options.encoding), _OWN_LINE, self.about.notes)
        for number, line in enumerate(StringIO(text, None), 1):
            if match := pattern.fullmatch(line := tidy(line)):
                if not line.startswith("# "):
                    yield match
            elif line.startswith("#"):
                self.comments.append(line)
            elif line and self.options.skip_broken:
                self.about.notes["broken lines left out"] += 1
            elif line:
                cause = f"this is no entry of the form {shape}; mend it, or give --skip-broken"
                raise InputError(self.path, cause, number)
