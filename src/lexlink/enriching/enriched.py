"""A dictionary with what others have added to its senses."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import BinaryIO

from lexlink.enriching.sources import Loan
from lexlink.files import FilePath, suffix, whole_output
from lexlink.formats import dictionaries
from lexlink.formats.catalogue import FORMATS, Format, with_suffix
from lexlink.formats.marks import TRACE
from lexlink.formats.options import ReadOptions
from lexlink.formats.tables.lists import joined
from lexlink.lexicon import Addition, Dictionary, Relation, Sense
from lexlink.remarks import collected_remarks
from lexlink.results import Result, Table
from lexlink.stamps import unchanged

_COLUMNS = ("field", "text", "source", "source_sense", "confidence")
_BASICS = attrgetter(*_COLUMNS)
_DETAILS: dict[str, Callable[[Addition], str]] = {
    "language": lambda added: added.language,
    "gender": lambda added: added.gender,
    "labels": lambda added: joined([label.text for label in added.labels]),
    "pronunciation": lambda added: added.pronunciation,
    "translated": lambda added: joined([each.text for each in added.translations]),
    "judged_by": lambda added: added.judged_by,
}


@dataclass(frozen=True, repr=False, eq=False)
class Enriched(Result[tuple[Sense, Addition]]):
    dictionary: Dictionary
    loans: tuple[Loan, ...]  # one for each other dictionary
    options: ReadOptions | None  # how the original was read, if it is a file
    inputs: tuple[FilePath | None, ...]
    senses: int  # that gained something
    added: Counter[str]  # by field
    replaced: int  # earlier additions

    @property
    def others(self) -> list[Dictionary]:
        return [loan.theirs for loan in self.loans]

    @property
    def other(self) -> Dictionary:
        return self.loans[0].theirs

    @property
    def links(self) -> Counter[Relation]:
        return sum((loan.links for loan in self.loans), Counter())

    @property
    def held_back(self) -> int:
        """The links that were not sure enough for all that they could add."""
        return sum(loan.held_back for loan in self.loans)

    @property
    def advice(self) -> str:
        """On the model that linked the senses."""
        return next((loan.advice for loan in self.loans if loan.advice), "")

    def __iter__(self) -> Iterator[tuple[Sense, Addition]]:
        return ((sense, addition) for sense in self.dictionary.senses for addition in sense.additions)

    def __len__(self) -> int:
        return len(self._items)

    def table(self) -> Table:
        """A row for each addition, with the details that any has. The `dictionary` has a table of its own."""
        details = {name: of for name, of in _DETAILS.items() if any(of(added) for _, added in self)}
        rows = (
            [sense.id, sense.lemma, sense.pos, *_BASICS(added), *(of(added) for of in details.values())]
            for sense, added in self
        )
        return Table(("id", "lemma", "pos", *_COLUMNS, *details), rows)

    def __repr__(self) -> str:
        return f"<Enriched {self.dictionary.name}: {self.added.total()} additions to {self.senses} senses>"

    def write(self, path: FilePath, *, output_format: str | None = None) -> dict[str, int]:
        """Write the dictionary, and say how many senses lose each field that the format cannot hold.

        In its own format it is the original file with the additions put in, and loses nothing.
        """
        if not self._patches(path, output_format):
            return dictionaries.write_dictionary(self.dictionary, path, output_format, self.inputs)
        with whole_output(path, self.inputs) as stream:
            return self.write_stream(stream)

    def write_stream(self, stream: BinaryIO, output_format: str | None = None) -> dict[str, int]:
        own = self.dictionary
        if self._patches(None, output_format):
            patch = FORMATS[own.format].patch
            assert patch and self.options
            # Additions are placed by position. Any guess at the encoding is among the notes already.
            with unchanged(own.stamps), collected_remarks():
                patch(own.path, self.options, own, stream)
            return {}
        chosen = dictionaries.dictionary_format(None, output_format)
        dictionaries.write_stream(own, stream, chosen)
        return dictionaries.losses(own, chosen)

    def format_of(self, path: FilePath | None = None, output_format: str | None = None) -> Format:
        """The format that it is written in."""
        if self._patches(path, output_format):
            return FORMATS[self.dictionary.format]
        return FORMATS[dictionaries.dictionary_format(path, output_format)]

    def unshown(self, path: FilePath | None = None, output_format: str | None = None) -> Counter[str]:
        """By field, the additions that this output keeps only for lexlink: its own tools do not show them."""
        shows, unshown = self.format_of(path, output_format).shows, Counter[str]()
        for _, added in self if shows is not None else ():
            if added.field not in (TRACE, *(shows or ())):
                unshown[added.field] += 1
            elif added.translations and "example translations" not in (shows or ()):
                unshown["example translations"] += len(added.translations)
        return unshown

    def _patches(self, path: FilePath | None, format: str | None) -> bool:
        """Whether the output is in the original's own format."""
        own = FORMATS.get(self.dictionary.format)
        if self.options is None or own is None or own.patch is None:
            return False
        if format:
            return format.lower() == own.name or with_suffix(f".{format.lower()}") is own
        ending = suffix(path or "")
        if ending in ("", suffix(self.dictionary.path)) or (ending == ".xml" and own.is_xml):
            return True
        return with_suffix(ending) is own
