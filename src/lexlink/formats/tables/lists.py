"""Lists in a cell, whose items are joined with semicolons, or with another mark within an item."""

import re
from collections.abc import Sequence


def items(cell: str) -> tuple[str, ...]:
    if ";" not in cell:
        return (cell,) if cell else ()
    return tuple(filter(None, split(cell)))


def split(cell: str, mark: str = ";") -> list[str]:
    if (escaped := f"\\{mark}") in cell:
        return [item.strip().replace(escaped, mark) for item in re.split(rf"(?<!\\)[{mark}]", cell)]
    return [item.strip() for item in cell.split(mark)]


def joined(items: Sequence[str], mark: str = ";") -> str:
    joint, escaped = " | " if mark == "|" else f"{mark} ", f"\\{mark}"
    # A backslash at an item's end must not touch the mark that follows.
    return joint.join([item.replace(mark, escaped) + " " * item.endswith("\\") for item in items]).strip()
