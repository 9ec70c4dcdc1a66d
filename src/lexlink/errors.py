"""The errors that a user can cause. Each reads as one line."""

from os import PathLike


class LexlinkError(Exception):
    """A run that cannot go on."""


class UsageError(LexlinkError):
    """Options that make no sense, alone or together."""


class InputError(LexlinkError):
    """A file that cannot be used: which, why, and where in it (a line number, or words)."""

    def __init__(self, path: str | PathLike[str], cause: str, place: int | str | None = None) -> None:
        super().__init__(path, cause, place)
        self.path, self.cause, self.place = str(path), cause, place

    def __str__(self) -> str:
        place = f"line {self.place}" if isinstance(self.place, int) else self.place
        return " ".join(": ".join(filter(None, (self.path, place, self.cause))).splitlines())


class ReadingWarning(UserWarning):
    """A file was read, but much of it was not understood."""


class MissingExtraError(LexlinkError):
    """A feature whose optional dependencies are not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(extra)
        self.extra = extra

    def __str__(self) -> str:
        return f"this needs the `{self.extra}` extra: in lexlink's folder, run pip install '.[{self.extra}]'"
