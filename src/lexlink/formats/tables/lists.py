"""Lists in a cell, whose items are joined with semicolons."""

import re
from collections.abc import Sequence


def items(cell: str) -> tuple[str, ...]:
    if ";" not in cell:
        return (cell,) if cell else ()
    return tuple(filter(None, split(cell)))


def split(cell: str) -> list[str]:
    if "\\;" in cell:
        return [item.strip().replace("\\;", ";") for item in re.split(r"(?<!\\);", cell)]
    return [item.strip() for item in cell.split(";")]


def joined(items: Sequence[str]) -> str:
    # A backslash at an item's end must not touch the semicolon that follows.
    return "; ".join([item.replace(";", "\\;") + " " * item.endswith("\\") for item in items]).strip()
