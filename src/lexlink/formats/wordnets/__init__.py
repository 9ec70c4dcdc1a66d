"""The formats of a wordnet that lexlink builds: WN-LMF, the Open Multilingual Wordnet's, and tables."""

from lexlink.errors import UsageError
from lexlink.files import FilePath, suffix
from lexlink.formats.catalogue import SHEET_FORMATS
from lexlink.formats.lazy import lazy

WRITERS = {
    "wn-lmf": lazy("wordnets.lmf", "write"),
    "omw": lazy("wordnets.omw", "write"),
    **{name: lazy("wordnets.tables", "write", format=name) for name in SHEET_FORMATS},
}
_BY_ENDING = {"xml": "wn-lmf", "tab": "omw", **{name: name for name in SHEET_FORMATS}}


def wordnet_format(path: FilePath | None, format: str | None = None) -> str:
    """The format to write a wordnet in: the one named, or the suffix's, or CSV for a pipe."""
    if name := (format or "").lower():
        if name not in WRITERS and name not in _BY_ENDING:
            raise UsageError(f"wordnets are not written as {format}; choose from {', '.join(WRITERS)}")
        return _BY_ENDING.get(name, name)
    ending = suffix(path or "").removeprefix(".") or "csv"
    if ending not in _BY_ENDING:
        raise UsageError(
            f"{path}: wordnets are written as .{', .'.join(_BY_ENDING)}; or give --output-format"
        )
    return _BY_ENDING[ending]
