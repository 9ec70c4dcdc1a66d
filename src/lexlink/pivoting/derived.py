"""A bilingual dictionary derived through a pivot language."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import numpy as np
from msgspec import Struct

from lexlink.engine.grid import Floats, Indices
from lexlink.engine.method import check_threshold
from lexlink.files import FilePath, whole_output
from lexlink.formats.catalogue import SHEET_FORMATS
from lexlink.formats.dictionaries import dictionary_format, write_dictionary, write_stream
from lexlink.formats.ids import name_senses
from lexlink.formats.marks import TRACE
from lexlink.formats.tables.sheets import write_sheet
from lexlink.lexicon import Addition, Dictionary, Entry, Sense, Translation
from lexlink.pivoting.paths import Paths
from lexlink.pivoting.senses import SenseLinks
from lexlink.results import Result, Table

COLUMNS = (
    "source", "target", "pos", "confidence",
    "pivot_lemma", "pivot_id", "definition", "source_sense_id", "target_sense_id",
)  # fmt: skip


class WordPair(Struct, frozen=True, gc=False):
    """A derived translation, and the senses of the two inputs that support it best.

    `pivot` is the monolingual's sense that they share; failing that, whichever of the two has a gloss.
    """

    source: str
    target: str
    pos: str
    confidence: float
    pivot: Sense
    source_sense: Sense
    target_sense: Sense

    @property
    def definition(self) -> str:
        return self.pivot.definition or self.pivot.indicator


@dataclass(frozen=True, repr=False, eq=False)
class Derived(Result[WordPair]):
    """The translations chosen. Every candidate's confidence is kept, so a threshold only selects again."""

    inputs: tuple[Dictionary, ...]  # both from the pivot language, then the monolingual if there is one
    paths: Paths
    links: SenseLinks
    path: Indices  # each candidate's best
    confidence: Floats
    threshold: float
    advice: str = ""  # on the model that linked the senses

    @property
    def unlinked(self) -> list[str]:
        """The pivot headwords that were too large to link, which give only what other links join."""
        return sorted({lexeme.lemma for lexeme in self.links.unlinked})

    def above(self, threshold: float) -> "Derived":
        """The translations at another threshold, higher or lower."""
        check_threshold(threshold)
        return replace(self, threshold=threshold)

    @cached_property
    def _pairs(self) -> list[WordPair]:
        paths, sources, targets = self.paths, self.paths.sources, self.paths.targets
        confidence = self.confidence.astype(np.float64).round(4)
        chosen = np.flatnonzero(confidence >= self.threshold)
        path = self.path[chosen]
        a, b = sources.sense[paths.source[path]], targets.sense[paths.target[path]]
        source_senses = [sources.senses[n] for n in a.tolist()]
        target_senses = [targets.senses[n] for n in b.tolist()]
        pivots = map(_pivot_sense, self.links.pivot_senses(a, b), source_senses, target_senses)
        pairs = map(
            WordPair,
            [sources.words[n] for n in paths.source_word[chosen].tolist()],
            [targets.words[n] for n in paths.target_word[chosen].tolist()],
            [paths.pos_names[n] for n in paths.pos[path].tolist()],
            confidence[chosen].tolist(),
            pivots,
            source_senses,
            target_senses,
        )
        return sorted(pairs, key=lambda p: (p.source.casefold(), p.source, p.pos, -p.confidence, p.target))

    def __iter__(self) -> Iterator[WordPair]:
        """By headword and part of speech, best first."""
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __repr__(self) -> str:
        return f"<Derived from {self.inputs[0].name} and {self.inputs[1].name}: {len(self)} translations>"

    @cached_property
    def dictionary(self) -> Dictionary:
        """Entries whose senses are the pivot's. Each translation has a trace to its sense in each input."""
        language, target = (_target_language(side) for side in self.inputs[:2])
        names = [Path(source.path).name or source.name for source in self.inputs]
        entries = []
        for (lemma, pos), pairs in groupby(self, lambda pair: (pair.source, pair.pos)):
            senses: dict[str, list[WordPair]] = {}
            for pair in pairs:
                senses.setdefault(pair.definition or pair.pivot.lemma, []).append(pair)
            entries.append(
                Entry(lemma, pos, language, [_sense(s, language, target, names) for s in senses.values()])
            )
        name_senses([sense for entry in entries for sense in entry.senses])
        credits = [
            f"{source.title or name}{f' ({source.licence})' if source.licence else ''}"
            for name, source in zip(names, self.inputs, strict=True)
        ]
        title = f"{language}-{target} dictionary" if language and target else " + ".join(names[:2])
        return Dictionary(entries, language, title, f"Derived by lexlink from: {'; '.join(credits)}.")

    def table(self) -> Table:
        return Table(COLUMNS, self._cells())

    def _cells(self) -> Iterator[tuple[object, ...]]:
        for p in self:
            pivot = (p.pivot.lemma, p.pivot.id, p.definition)
            yield p.source, p.target, p.pos, p.confidence, *pivot, p.source_sense.id, p.target_sense.id

    def write(self, path: FilePath, *, output_format: str | None = None) -> None:
        """A table has a row for each translation; any other format holds `dictionary`."""
        chosen = dictionary_format(path, output_format)
        inputs = [file for source in self.inputs for file in source.files]
        if chosen in SHEET_FORMATS:
            with whole_output(path, inputs) as stream:
                self.write_stream(stream, chosen)
        else:
            write_dictionary(self.dictionary, path, chosen, inputs)

    def write_stream(self, stream: BinaryIO, format: str) -> None:
        if format in SHEET_FORMATS:
            write_sheet([COLUMNS, *self._cells()], stream, format)
        else:
            write_stream(self.dictionary, stream, format)


def _pivot_sense(shared: Sense | None, ours: Sense, theirs: Sense) -> Sense:
    glossed = (sense for sense in (shared, ours, theirs) if sense and (sense.definition or sense.indicator))
    return next(glossed, shared or ours)


def _sense(pairs: list[WordPair], language: str, target: str, names: list[str]) -> Sense:
    first = pairs[0]
    return Sense(
        lemma=first.source,
        pos=first.pos,
        language=language,
        definition=first.definition,
        indicator=first.pivot.lemma,
        translations=tuple(Translation(pair.target, target) for pair in pairs),
        synset=first.pivot.synset,
        ili=first.pivot.ili,
        additions=tuple(
            Addition(TRACE, pair.target, name, sense.id, pair.confidence)
            for pair in pairs
            for name, sense in ((names[0], pair.source_sense), (names[1], pair.target_sense))
        ),
    )


def _target_language(dictionary: Dictionary) -> str:
    return next((t.language for sense in dictionary.senses for t in sense.translations if t.language), "")
