"""The outcome of expanding a wordnet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import BinaryIO, TypedDict, Unpack

import numpy as np
from msgspec import Struct

from lexlink.engine.grid import Flags, Floats
from lexlink.engine.method import check_threshold
from lexlink.engine.precision import threshold_for
from lexlink.errors import UsageError
from lexlink.expanding.members import with_evidence
from lexlink.expanding.paths import Candidates
from lexlink.expanding.sources import Sources
from lexlink.files import FilePath, whole_output
from lexlink.formats.wordnets import WRITERS, tables, wordnet_format
from lexlink.formats.wordnets.letters import letter_of
from lexlink.formats.wordnets.model import Imprint, Member, NewWordnet, lexicon_named
from lexlink.lexicon import Dictionary, Lexicon
from lexlink.linking.links import Links
from lexlink.memory import without_collection
from lexlink.results import Result, Table
from lexlink.text.file_names import credit_line, source_names

_WORD_CLASSES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}


class Coverage(Struct, frozen=True):
    """Of one word class, or of all."""

    words: int
    senses: int  # pairs of a word and a synset
    synsets: int  # that have a word
    original_synsets: int


class Summary(Struct, frozen=True):
    language: str  # "" if no input names it
    threshold: float
    candidates: int
    coverage: dict[str, Coverage]  # by word class, and last for "all"
    accepted: int  # senses that follow from a link that a person has accepted
    judged: int  # and from one that only a language model has judged
    expected_precision: float | None  # None if there are no senses, or the wordnet has no definitions
    advice: str  # on the model that made the links


class Naming(TypedDict, total=False):
    """What the written wordnet says of itself."""

    lexicon: str | None  # its id and version, as in `plwn:1.0`
    title: str | None
    licence: str | None
    email: str | None


@dataclass(frozen=True, repr=False, eq=False)
class Expanded(Result[Member]):
    """The words of each synset. Every candidate's score is kept, so another threshold only selects again."""

    sources: Sources
    links: Sequence[Links]  # of the wordnet with each bilingual
    candidates: Candidates
    confidence: Floats  # of each candidate
    threshold: float
    margin: float  # of `at_precision`, in log-odds

    def above(self, threshold: float) -> "Expanded":
        """The wordnet at another threshold, higher or lower."""
        check_threshold(threshold)
        return replace(self, threshold=threshold)

    def at_precision(self, precision: float) -> "Expanded":
        """As many senses as can be given while this share of them is right."""
        return self.above(threshold_for(precision, self.confidence, self.margin, "word"))

    def __len__(self) -> int:
        return int(self._chosen.sum())

    def __iter__(self) -> Iterator[Member]:
        return iter(self._members)

    def __repr__(self) -> str:
        return f"<Expanded {self.sources.wordnet.name}: {len(self)} senses>"

    @cached_property
    def _chosen(self) -> Flags:
        return (self.confidence >= np.float32(self.threshold)) & ~self.candidates.rejected

    @cached_property
    def _members(self) -> list[Member]:
        """In order of lemma and word class, and then the likeliest synset first."""
        with without_collection():
            members = with_evidence(self.candidates, self.links, self._chosen, self.confidence)
            members.sort(
                key=lambda m: (m.lemma.casefold(), m.lemma, letter_of(m.pos), -m.confidence, m.synset)
            )
        return members

    def table(self) -> Table:
        return tables.table(self)

    def write(self, path: FilePath, *, output_format: str | None = None, **naming: Unpack[Naming]) -> None:
        chosen = wordnet_format(path, output_format)
        inputs = [file for dictionary in self.sources.dictionaries for file in dictionary.files]
        with whole_output(path, inputs) as stream:
            self.write_stream(stream, chosen, **naming)

    def write_stream(self, stream: BinaryIO, output_format: str, **naming: Unpack[Naming]) -> None:
        original, *bilinguals = self.sources.dictionaries
        wordnet = NewWordnet(
            self._imprint(naming), self.sources.language, self._members, original, bilinguals
        )
        WRITERS[wordnet_format(None, output_format)](wordnet, stream)

    @property
    def credits(self) -> str:
        """The sources' titles and licences."""
        return credit_line(self.sources.dictionaries)

    def _imprint(self, naming: Naming) -> Imprint:
        if unknown := sorted(naming.keys() - Naming.__annotations__.keys()):
            raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
        language, original = self.sources.language or "und", self.sources.wordnet
        return Imprint(
            self._lexicon(naming.get("lexicon"), language),
            title=naming.get("title") or f"{original.cited_name}, expanded to {language}",
            licence=naming.get("licence") or _licence(self.sources.dictionaries),
            email=naming.get("email") or "",
        )

    def _lexicon(self, name: str | None, language: str) -> Lexicon:
        lexicon = lexicon_named(name) if name else Lexicon(f"lexlink-{language}", "1")
        original = self.sources.wordnet
        # Their synsets would have the same ids, and `wn` may skip the second as one that it has.
        if original.lexicon and original.lexicon.id == lexicon.id:
            raise UsageError(f"{lexicon.id} is the id of {original.name}; give another with --lexicon")
        return lexicon

    @cached_property
    def summary(self) -> Summary:
        originals = Counter(map(_word_class, {s.synset: s.pos for s in self.sources.wordnet.senses}.values()))
        by_class: dict[str, list[Member]] = {name: [] for name in (*_WORD_CLASSES.values(), "others")}
        for member in self:
            by_class[_word_class(member.pos)].append(member)
        coverage = {
            name: _coverage(some, originals[name]) for name, some in by_class.items() if originals[name]
        }
        judges = Counter([member.judged_by for member in self if member.judged_by])
        # The confidences were learned on a wordnet with definitions, and run high without them.
        defined = [bool(sense.definition) for sense in self.candidates.synsets]
        is_known = 2 * sum(defined) > len(defined) and len(self) > 0
        return Summary(
            language=self.sources.language,
            threshold=self.threshold,
            candidates=len(self.candidates),
            coverage=coverage | {"all": _coverage(self._members, originals.total())},
            accepted=judges["person"],
            judged=judges.total() - judges["person"],
            expected_precision=float(self.confidence[self._chosen].mean()) if is_known else None,
            advice=self.links[0].method.advice,
        )


def _licence(sources: list[Dictionary]) -> str:
    """One source's licence does not speak for another that states none."""
    stated = list(dict.fromkeys(each.licence for each in sources if each.licence))
    silent = [name for each, name in zip(sources, source_names(sources), strict=True) if not each.licence]
    if not stated:
        return "not stated"
    return "; ".join([*stated, f"not stated for {', '.join(silent)}"] if silent else stated)


def _word_class(pos: str) -> str:
    return _WORD_CLASSES.get(letter_of(pos), "others")


def _coverage(members: list[Member], original_synsets: int) -> Coverage:
    words, synsets = {member.lemma for member in members}, {member.synset for member in members}
    return Coverage(len(words), len(members), len(synsets), original_synsets)
