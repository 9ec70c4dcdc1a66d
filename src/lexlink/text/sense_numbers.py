"""Sense numbers, such as `3a` or `1-7, 9`, and the senses that they name."""

import re
from collections.abc import Sequence
from functools import lru_cache

Key = tuple[int, ...]
"""A number as a path through the senses: `3b` and `3.2` are both (3, 2)."""

_PARTS = re.compile(r"\d{1,9}|[ivxIVX]{2,6}(?![a-zA-Z])|[a-zA-Z]")
_ROMAN = {"i": 1, "v": 5, "x": 10}


@lru_cache(4096)
def number_key(number: str) -> Key:
    key: list[int] = []
    before = ""
    for part in _PARTS.findall(number):
        # Alone, i is a letter in `1.i` and a numeral in `1.a.i` and `I.1`.
        if len(part) > 1 and part.isalpha():
            key.append(_roman(part.lower()))
        elif part.lower() in _ROMAN and (before.isalpha() or (not before and part.isupper())):
            key.append(_ROMAN[part.lower()])
        else:
            key.append(int(part) if part.isdigit() else ord(part.lower()) - 96)
        before = part
    return tuple(key)


def _roman(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )


@lru_cache(4096)
def spans(numbers: str) -> tuple[tuple[Key, Key], ...]:
    """The first and last key of each item in a list whose only signs are `,` and `-`."""
    found = []
    last: Key = ()
    for item in numbers.split(","):
        start, _, end = item.strip().partition("-")
        # Letters go on from the number before them (`1a, b`), and so does the end of `1.1-4`.
        first = last[:-1] + number_key(start) if start.isalpha() else number_key(start)
        last = number_key(end) or first
        if end.isalpha() or (len(last) < len(first) and start[-1].isdigit()):
            last = first[: -len(last)] + last
        if first:
            found.append((first, last))
    return tuple(found)


def named(numbers: str, keys: Sequence[Key]) -> tuple[tuple[int, ...], bool]:
    """The positions of the senses that a list of numbers names, and whether each of its items names one.

    A number stands for its own sense, or else for the sub-senses under it, or else for the sense above it.
    """
    positions: set[int] = set()
    complete = True
    for first, last in spans(numbers):
        depth = max(len(first), len(last))
        inside = {key for key in keys if first <= key[: len(first)] and key[: len(last)] <= last}
        chosen = {key for key in inside if len(key) <= depth or key[:-1] not in inside} or {first[:-1]}
        found = {position for position, key in enumerate(keys) if key and key in chosen}
        complete = complete and any(keys[position][0] == last[0] for position in found)
        positions |= found
    return tuple(sorted(positions)), complete
