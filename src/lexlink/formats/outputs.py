"""Choosing the format of an output."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lexlink.errors import UsageError
from lexlink.files import FilePath, suffix
from lexlink.formats.catalogue import SHEET_FORMATS

SHEET_SUFFIXES = {name: (f".{name}",) for name in SHEET_FORMATS}


@dataclass(frozen=True)
class Outputs:
    """The formats that one kind of result is written in."""

    noun: str  # in the plural
    suffixes: Mapping[str, Sequence[str]]  # by format
    aliases: Mapping[str, str] = field(default_factory=dict)  # the format of each other name

    def choose(self, path: FilePath | None, format: str | None = None) -> str:
        """The format named, or the suffix's, or CSV for a pipe. A suffix without its dot is a name too."""
        by_suffix = {ending: name for name, endings in self.suffixes.items() for ending in endings}
        if name := (format or "").lower():
            chosen = by_suffix.get(f".{name}") or self.aliases.get(name, name)
            if chosen not in self.suffixes:
                names = ", ".join(self.suffixes)
                raise UsageError(f"{self.noun} are not written as {format}; choose from {names}")
            return chosen
        ending = suffix(path or "") or ".csv"
        if ending not in by_suffix:
            endings = ", ".join(by_suffix)
            raise UsageError(f"{path}: {self.noun} are written as {endings}; or give --output-format")
        return by_suffix[ending]
