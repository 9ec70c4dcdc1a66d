"""A bilingual dictionary derived through a pivot language."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.grid import Indices
from lexlink.engine.grouping import best_of
from lexlink.engine.method import check_threshold
from lexlink.engine.precision import threshold_for
from lexlink.files import FilePath, whole_output
from lexlink.formats.catalogue import SHEET_FORMATS
from lexlink.formats.dictionaries import dictionary_format, losses, write_dictionary, write_stream
from lexlink.formats.tables.sheets import write_sheet
from lexlink.lexicon import Dictionary, Translation
from lexlink.pivoting.definitions import SURE_ENOUGH, defining_sense
from lexlink.pivoting.entries import WordPair, as_entries, by_entry
from lexlink.pivoting.language import Languages
from lexlink.pivoting.missing import Missing, missing_words
from lexlink.pivoting.paths import Paths
from lexlink.pivoting.scorer import Scores
from lexlink.pivoting.senses import SenseLinks
from lexlink.results import Result, Table
from lexlink.text.file_names import credit_line, source_names

COLUMNS = (
    "source", "target", "pos", "confidence",
    "pivot_lemma", "pivot_id", "definition", "source_sense_id", "target_sense_id", "definition_confidence",
    "source_gender", "source_labels", "source_pronunciation",
    "target_gender", "target_labels", "target_pronunciation",
)  # fmt: skip


@dataclass(frozen=True, repr=False, eq=False)
class Derived(Result[WordPair]):
    """The translations chosen. Every candidate's confidence is kept, so a threshold only selects again."""

    inputs: tuple[Dictionary, ...]  # both from the pivot language, then the monolingual if there is one
    languages: Languages
    paths: Paths
    links: SenseLinks
    scores: Scores
    threshold: float
    definition_threshold: float = SURE_ENOUGH
    advice: str = ""  # on the model that linked the senses

    @cached_property
    def confidence(self) -> NDArray[np.float64]:
        """Of every candidate, as it is printed."""
        return self.scores.confidence.astype(np.float64).round(4)

    @property
    def unlinked(self) -> list[str]:
        """The pivot headwords that were too large to link, which give only what other links join."""
        return sorted({lexeme.lemma for lexeme in self.links.unlinked})

    def above(self, threshold: float) -> "Derived":
        """The translations at another threshold, higher or lower."""
        check_threshold(threshold)
        return replace(self, threshold=threshold)

    def at_precision(self, precision: float) -> "Derived":
        """As many translations as leave this share right, and only the definitions that are that sure."""
        threshold = threshold_for(precision, self.confidence, item="translation")
        return self.above(threshold).defined_above(precision)

    def defined_above(self, threshold: float) -> "Derived":
        """The same translations, with the definitions that are at least this sure."""
        check_threshold(threshold)
        return replace(self, definition_threshold=threshold)

    @cached_property
    def _entries(self) -> list[list[WordPair]]:
        return by_entry(self._pairs(np.flatnonzero(self.confidence >= self.threshold)))

    def _pairs(self, candidates: Indices) -> Iterator[WordPair]:
        paths, scores, sources, targets = self.paths, self.scores, self.paths.sources, self.paths.targets
        path = scores.path[candidates]
        source_words = sources.translations(paths.source[path])
        target_words = targets.translations(paths.target[path])
        source_senses = [sources.senses[n] for n in sources.sense[paths.source[path]].tolist()]
        target_senses = [targets.senses[n] for n in targets.sense[paths.target[path]].tolist()]
        pos = [paths.pos_names[n] for n in paths.pos[path].tolist()]
        confidence, usualness = self.confidence[candidates].tolist(), scores.usualness[candidates].tolist()
        meaning = scores.meaning[candidates].tolist()
        sureness = scores.sureness[candidates].astype(np.float64).round(4).tolist()
        for n, (ours, theirs) in enumerate(zip(source_senses, target_senses, strict=True)):
            pivot = defining_sense(meaning[n], self.links, ours, theirs)
            is_sure = sureness[n] >= self.definition_threshold
            yield WordPair(
                source=source_words[n].text,
                target=target_words[n].text,
                pos=pos[n],
                confidence=confidence[n],
                pivot=pivot,
                source_sense=ours,
                target_sense=theirs,
                source_word=source_words[n],
                target_word=target_words[n],
                usualness=usualness[n],
                definition=(pivot.definition or pivot.indicator) if is_sure else "",
                definition_confidence=sureness[n],
                judged_by=self.links.judges.of(ours, theirs),
            )

    def __iter__(self) -> Iterator[WordPair]:
        """By headword and entry, best first."""
        return chain.from_iterable(self._entries)

    def __len__(self) -> int:
        return int((self.confidence >= self.threshold).sum())

    def __repr__(self) -> str:
        return f"<Derived from {self.inputs[0].name} and {self.inputs[1].name}: {len(self)} translations>"

    @cached_property
    def missing(self) -> Missing:
        """The source language's words that got no translation, each with its best candidate."""
        words, word = np.unique(self.paths.source_word, return_inverse=True)
        best = best_of(word, self.confidence)
        doubtful = self._pairs(best[self.confidence[best] < self.threshold])
        met = {self.paths.sources.words[n] for n in words.tolist()}
        return Missing(missing_words(doubtful, self.inputs[0], met), self._files)

    @property
    def credits(self) -> str:
        """The sources' titles and licences."""
        return credit_line(self.inputs)

    @property
    def _names(self) -> list[str]:
        return source_names(self.inputs)

    @property
    def _files(self) -> list[str]:
        return [file for source in self.inputs for file in source.files]

    @cached_property
    def dictionary(self) -> Dictionary:
        """Entries whose senses are the pivot's, the everyday ones first."""
        source, _, target = self.languages
        title = f"{source}-{target} dictionary" if source and target else " + ".join(self._names[:2])
        return Dictionary(as_entries(self._entries, self.languages, self._names), source, title, self.credits)

    def table(self) -> Table:
        if any(pair.judged_by for pair in self):
            return Table((*COLUMNS, "judged_by"), ((*_cells(pair), pair.judged_by) for pair in self))
        return Table(COLUMNS, map(_cells, self))

    def write(self, path: FilePath, *, output_format: str | None = None) -> dict[str, int]:
        """A table has a row for each translation; other formats hold `dictionary`. Returns what is lost."""
        chosen = dictionary_format(path, output_format)
        if chosen not in SHEET_FORMATS:
            return write_dictionary(self.dictionary, path, chosen, self._files)
        with whole_output(path, self._files) as stream:
            return self.write_stream(stream, chosen)

    def write_stream(self, stream: BinaryIO, format: str) -> dict[str, int]:
        if format not in SHEET_FORMATS:
            write_stream(self.dictionary, stream, format)
            return losses(self.dictionary, format)
        columns, cells = self.table()
        write_sheet([columns, *cells], stream, format)
        return {"licence": 1}


def _cells(pair: WordPair) -> tuple[object, ...]:
    pivot = (pair.pivot.lemma, pair.pivot.id if pair.definition else "", pair.definition)
    senses = (pair.source_sense.id, pair.target_sense.id)
    sureness = pair.definition_confidence if pair.definition else None
    words = (*_word_cells(pair.source_word), *_word_cells(pair.target_word))
    return pair.source, pair.target, pair.pos, pair.confidence, *pivot, *senses, sureness, *words


def _word_cells(word: Translation) -> tuple[str, str, str]:
    return word.gender, "; ".join([label.text for label in word.labels]), word.pronunciation
