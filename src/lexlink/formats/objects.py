"""Dictionaries that other libraries hold: pandas' and Polars' data frames, and `wn`'s wordnets.

None of these libraries is imported here. Whoever has such an object has imported its library already.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from lexlink.errors import InputError, UsageError
from lexlink.formats.dictionaries import gathered, read_dictionary
from lexlink.formats.options import ReadOptions
from lexlink.formats.tables.lists import joined
from lexlink.lexicon import Dictionary


class DataFrame(Protocol):
    @property
    def columns(self) -> Any: ...


class Wordnet(Protocol):
    def synsets(self) -> Any: ...


def _is(source: object, library: str, *kinds: str) -> bool:
    return any(isinstance(source, getattr(sys.modules.get(library), kind, ())) for kind in kinds)


def is_frame(source: object) -> bool:
    return _is(source, "pandas", "DataFrame") or _is(source, "polars", "DataFrame")


def is_wordnet(source: object) -> bool:
    return _is(source, "wn", "Wordnet", "Lexicon")


def read_frame(frame: Any, options: ReadOptions) -> Dictionary:
    """A data frame is read as the table that it shows, with a list in a cell as several items."""
    from lexlink.formats.tables.reader import read_held

    dictionary = Dictionary(title="DataFrame", format="dataframe")
    return gathered(dictionary, read_held(frame_rows(frame), options, dictionary), options)


def frame_rows(frame: Any) -> list[list[str]]:
    """The header and the rows, as texts."""
    rows: Iterator[tuple[object, ...]]
    if _is(frame, "polars", "DataFrame"):
        rows = frame.iter_rows()
    else:
        named = [name for name in frame.index.names if name is not None and name not in frame.columns]
        frame = frame.reset_index(named) if named else frame
        rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    return [list(map(str, frame.columns)), *([_text(cell) for cell in row] for row in rows)]


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, list | tuple | set) or getattr(cell, "shape", None):
        return joined(list(filter(None, map(_text, sorted(cell) if isinstance(cell, set) else cell))))
    if isinstance(cell, float):  # one empty cell turns a column of whole numbers into fractions
        return "" if cell != cell else str(int(cell) if cell.is_integer() else cell)
    return "" if cell is None else str(cell)


def read_wordnet(wordnet: Any, options: ReadOptions) -> Dictionary:
    """By way of its own WN-LMF, so that it reads just as its file would."""
    wn = sys.modules["wn"]
    # A wordnet that names no lexicon searches them all.
    lexicons = (wordnet.lexicons() or wn.lexicons()) if _is(wordnet, "wn", "Wordnet") else [wordnet]
    if not lexicons:
        raise UsageError("this wn.Wordnet has no lexicon; add one with wn.download or wn.add")
    name = ", ".join(lexicon.specifier() for lexicon in lexicons)
    with TemporaryDirectory() as folder:
        try:
            wn.export(lexicons, path := Path(folder) / "wordnet.xml")
            dictionary = read_dictionary(path, options)
        except (wn.Error, InputError) as error:
            raise InputError(name, getattr(error, "cause", str(error))) from None
    dictionary.title = dictionary.title or name
    dictionary.path = ""
    dictionary.stamps = {}
    dictionary.included = []
    return dictionary
