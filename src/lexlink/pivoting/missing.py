"""The words of the source language that a derived dictionary lacks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from lexlink.errors import UsageError
from lexlink.files import FilePath, suffix, whole_output
from lexlink.formats.catalogue import SHEET_FORMATS
from lexlink.formats.tables.sheets import write_sheet
from lexlink.lexicon import Dictionary
from lexlink.pivoting.entries import WordPair
from lexlink.results import Result, Table
from lexlink.text.lemmas import without_markup

Reason = Literal["doubtful", "other-sense", "no-candidate"]


class MissingWord(Struct, frozen=True, gc=False):
    """A headword that got no translation, with its best candidate if it has any."""

    source: str
    pos: str
    gender: str
    reason: Reason
    pivot_lemma: str
    candidate: str = ""
    confidence: float | None = None


@dataclass(frozen=True, repr=False, eq=False)
class Missing(Result[MissingWord]):
    """The nearest misses first."""

    words: list[MissingWord]
    inputs: Sequence[FilePath]

    def __iter__(self) -> Iterator[MissingWord]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Missing: {len(self)} headwords>"

    def table(self) -> Table:
        return Table(MissingWord.__struct_fields__, map(astuple, self))

    def write(self, path: FilePath) -> None:
        chosen, (columns, cells) = sheet_format(path), self.table()
        with whole_output(path, self.inputs) as stream:
            write_sheet([columns, *cells], stream, chosen)


def sheet_format(path: FilePath) -> str:
    if (name := suffix(path).lstrip(".") or "csv") not in SHEET_FORMATS:
        raise UsageError(f"{path}: the missing headwords are written as .csv, .tsv or .xlsx")
    return name


def missing_words(best: Iterable[WordPair], source: Dictionary, met: set[str]) -> list[MissingWord]:
    """`best` has the best candidates of the words that got nothing; `met`, all words with a candidate."""
    words = [
        MissingWord(
            source=pair.source,
            pos=pair.pos,
            gender=pair.source_word.gender,
            reason="doubtful" if pair.confidence else "other-sense",
            pivot_lemma=pair.pivot.lemma,
            candidate=pair.target,
            confidence=pair.confidence,
        )
        for pair in best
        if without_markup(pair.source)
    ]
    alone: dict[str, MissingWord] = {}
    for sense in source.senses:
        for word in sense.translations:
            if (text := without_markup(word.text)) and text not in met and text not in alone:
                alone[text] = MissingWord(text, sense.pos, word.gender, "no-candidate", sense.lemma)
    return sorted(
        [*words, *alone.values()],
        key=lambda word: (word.confidence is None, -(word.confidence or 0), word.source.casefold()),
    )
