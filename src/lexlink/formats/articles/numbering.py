"""The numbers, letters and bullets that dictionaries put before their senses."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import numeric

from lexlink.formats.articles.article import Line

_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрст", "ABCDEFGH")
_CIRCLED = "①-⑳❶-❿⑴-⒇"
_MARKER = re.compile(
    rf"(?P<before>[(\[]?)(?P<sign>\d{{1,3}}|[IVX]{{1,4}}|[a-zа-тA-H]|[{_CIRCLED}]|[•◦▪‣*–-])"
    rf"(?P<after>[)\]>、]|[.°:](?!\d)|(?= |$)|(?<=[{_CIRCLED}•])) ?"
)
_CLASS_BEFORE = r"(?:\b(?:n|v[ti]?|adj|adv)\.? )?"
_INNER = re.compile(
    rf"(?<![^ ;；。]){_CLASS_BEFORE}(?P<marker>\(?\d\d?\)|\d\d?\.(?!\d)|[a-hа-ж]\))|[{_CIRCLED}]"
)
_STARTING = re.compile(r"(?:[a-z]{1,4}\.? )?(?:\d{1,3}[.):]|\(?[a-z]\)|\(\d\d?\)|[•*]) ")


class Number(NamedTuple):
    style: str  # the first of its series, such as `1.` or `(a)`
    value: int  # 0 for a bullet
    shown: str

    @property
    def is_doubtful(self) -> bool:
        """Whether it may as well be a word, an abbreviation or a quantity, unless another follows."""
        return self.style in ("1", "I", "I.", "a.", "A.", "а.", "-", "–", "*", "1°", "1:", "[1]")


def starts_with_number(line: str) -> bool:
    return bool(_STARTING.match(line))


def number_at(text: str) -> tuple[Number, str] | None:
    """What looks like a sense's number at the start of a text, and the rest of the text."""
    marker = _MARKER.match(text)
    if not marker or (marker["before"] and marker["after"] not in (")", "]")):
        return None
    sign, shown = marker["sign"], marker["sign"]
    if sign.isdecimal():
        first, value = "1", int(sign)
    elif sign.isnumeric():
        first, value = "①", int(numeric(sign))
        shown = str(value)
    elif sign in _ROMAN:
        first, value = "I", _ROMAN.index(sign) + 1
    elif not sign.isalpha():
        first, value, shown = sign, 0, ""
    elif marker["after"] in (")", ".") and (letters := next((a for a in _ALPHABETS if sign in a), "")):
        first, value = letters[0], letters.index(sign) + 1
    else:
        return None
    return Number(marker["before"] + first + marker["after"], value, shown), text[marker.end() :]


class Series:
    """Tells an article's sense numbers from its other numbers: they count up from the first."""

    def __init__(self, lines: list[Line]) -> None:
        self.last: dict[str, int] = {}
        starts = (number_at(line[0].text) for line in lines if line[0].role == "text")
        self.seen = [start[0] for start in starts if start]
        self.continued = {number.style for number in self.seen if number.value == 2}
        bullets = [number.style for number in self.seen if not number.value]
        # Within numbered senses, bullets and dashes mark examples and phrases.
        self.bullet = bullets[0] if len(bullets) == len(self.seen) > 1 else ""

    def takes(self, number: Number, *, is_sure: bool) -> bool:
        if not number.value:
            return number.style == self.bullet
        step = number.value - self.last.get(number.style, 0)
        if number.is_doubtful and not is_sure and number.style not in self.continued:
            return False
        # A first sense may lack its number, and printers skip or repeat one.
        may_slip = number.shown.isdigit() and (is_sure or not number.is_doubtful or number.style in self.last)
        if number.value == 1 or step == 1 or (may_slip and 0 <= step <= 2):
            self.last[number.style] = number.value
            return True
        return False


def one_number_a_line(line: Line) -> Iterator[Line]:
    """A line such as `1. shore 2. money house`, broken before each number of a series."""
    found = [
        (position, marker.start(), marked[0])
        for position, piece in enumerate(line)
        if piece.role == "text"
        for marker in _INNER.finditer(piece.text)
        if (marked := number_at(marker["marker"] or marker[0]))
    ]
    cuts: dict[int, list[int]] = {}
    latest: dict[str, tuple[int, int, int]] = {}  # for each style: the piece, the place in it and the value
    for position, start, number in found:
        before = latest.get(number.style)
        if before and number.value == before[2] + 1:
            cuts.setdefault(before[0], []).append(before[1])
            cuts.setdefault(position, []).append(start)
        elif number.value != 1 and (position or start):
            continue
        latest[number.style] = (position, start, number.value)
    part: Line = []
    for position, piece in enumerate(line):
        starts = sorted(set(cuts.get(position, ())))
        for n, (start, end) in enumerate(zip([0, *starts], [*starts, None], strict=True)):
            if n and part:
                yield part
                part = []
            if text := piece.text[start:end].strip():
                part.append(piece._replace(text=text))
    if part:
        yield part
