"""A dictionary with what another has added to its senses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from msgspec.structs import astuple

from lexlink.files import FilePath, suffix, whole_output
from lexlink.formats import dictionaries
from lexlink.formats.catalogue import FORMATS, with_suffix
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Addition, Dictionary, Relation, Sense
from lexlink.remarks import collected_remarks
from lexlink.results import Result, Table
from lexlink.stamps import unchanged


@dataclass(frozen=True, repr=False, eq=False)
class Enriched(Result[tuple[Sense, Addition]]):
    dictionary: Dictionary
    other: Dictionary
    options: ReadOptions | None  # how the original was read, if it is a file
    inputs: tuple[FilePath | None, ...]
    links: Counter[Relation]
    senses: int  # that gained something
    added: Counter[str]  # by field
    replaced: int  # earlier additions
    advice: str = ""  # on the model that linked the senses

    def __iter__(self) -> Iterator[tuple[Sense, Addition]]:
        return ((sense, addition) for sense in self.dictionary.senses for addition in sense.additions)

    def __len__(self) -> int:
        return len(self._items)

    def table(self) -> Table:
        """A row for each addition. The `dictionary` has a table of its own."""
        return Table(
            ("id", "lemma", "pos", "field", "text", "source", "source_sense", "confidence"),
            ((sense.id, sense.lemma, sense.pos, *astuple(addition)) for sense, addition in self),
        )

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

    def write_stream(self, stream: BinaryIO, *, output_format: str | None = None) -> dict[str, int]:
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
