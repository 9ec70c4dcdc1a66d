"""An edition of Wiktionary in either of its formats, as batches of records."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from lexlink.batches import Progress, silent
from lexlink.errors import InputError
from lexlink.files import FilePath, check_encoding
from lexlink.formats.catalogue import EDITION_FORMATS
from lexlink.formats.detect import head_of
from lexlink.formats.dictionaries import detect
from lexlink.formats.options import ReadOptions
from lexlink.formats.wiktionary import wiktextract
from lexlink.formats.wiktionary.records import Batch
from lexlink.stamps import stamps_of, unchanged

if TYPE_CHECKING:
    from lexlink.formats.wiktionary.dbnary import Graph


class Edition:
    """JSON Lines are streamed on every pass. RDF is read on the first, and kept."""

    def __init__(self, path: FilePath, options: ReadOptions) -> None:
        self.path, self.options = str(path), options
        self.stamps = stamps_of(path)
        check_encoding(options.encoding)
        self.format = detect(path, options)
        if self.format == "ontolex":
            self.format = "dbnary"  # its vocabulary may first come up far into the file
        elif b'"senses"' in head_of(path) and self.format in ("csv", "tsv") and not options.input_format:
            self.format = "wiktextract"  # whose first line is broken
        if self.format not in EDITION_FORMATS:
            cause = (
                f"this is {self.format}, not a Wiktionary edition in wiktextract's JSON Lines or DBnary's RDF"
            )
            raise InputError(path, cause, 1)
        self._graph: Graph | None = None
        self._notes: Counter[str] = Counter()

    def batches(
        self,
        notes: Counter[str],
        *,
        all_senses: bool = False,
        executor: Executor | None = None,
        progress: Progress = silent,
    ) -> Iterator[Batch]:
        """Entries without translations may be left out, unless `all_senses` is set."""
        if self.format == "wiktextract":
            return self._lines(notes)
        if self._graph is None:
            from lexlink.formats.wiktionary.dbnary import Graph

            with unchanged(self.stamps):
                self._graph = Graph(self.path, self.options, self._notes, executor, progress)
        notes.update(self._notes)
        return self._graph.batches(all_senses=all_senses)

    def _lines(self, notes: Counter[str]) -> Iterator[Batch]:
        with unchanged(self.stamps):
            yield from wiktextract.batches(self.path, self.options, notes)
