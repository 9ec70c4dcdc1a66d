"""The Markdown fence that a chat program puts around a file's text, and the prose outside it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from io import StringIO
from typing import NamedTuple

FENCE = r"(?:`{3,}|~{3,}) ?[\w-]*"
TABBED = re.compile(r".*\t")  # the `own_line` of a format whose cells are parted by tabs
_FENCE_LINE = re.compile(rf"\s*{FENCE}\s*")
_PROSE = 10  # lines, at most, around a fence


class Wrapping(NamedTuple):
    """The positions of the lines that are no part of the file's content."""

    fences: list[int]
    prose: list[int]

    @property
    def notes(self) -> Counter[str]:
        return Counter({"lines outside the Markdown fence left out": len(self.prose)} if self.prose else {})


def may_be_fenced(text: str) -> bool:
    return "```" in text or "~~~" in text


def wrapping_of(lines: Sequence[str], is_content: Callable[[list[int]], bool]) -> Wrapping:
    """The few lines outside a fence are prose, unless `is_content` says otherwise of their positions."""
    fences = [n for n, line in enumerate(lines) if _FENCE_LINE.fullmatch(line)]
    if not fences or len(fences) % 2:
        return Wrapping(fences, [])
    inside = {n for start, end in zip(fences[::2], fences[1::2], strict=True) for n in range(start, end + 1)}
    outside = [n for n, line in enumerate(lines) if n not in inside and line.strip()]
    return Wrapping(fences, [] if len(outside) > _PROSE or is_content(outside) else outside)


def without_fence(text: str, own_line: re.Pattern[str], notes: Counter[str]) -> str:
    """The text with its wrapping emptied, so that lines keep their numbers.

    `own_line` matches the start of a line that belongs to the format, and so is no prose.
    """
    if not may_be_fenced(text):
        return text
    lines = list(StringIO(text, newline=""))
    wrapping = wrapping_of(lines, lambda outside: any(own_line.match(lines[n]) for n in outside))
    for n in (*wrapping.fences, *wrapping.prose):
        lines[n] = lines[n].removeprefix(lines[n].rstrip("\r\n"))
    notes.update(wrapping.notes)
    return "".join(lines)
