"""Dictionaries, senses and links as plain data, free of any file format."""

from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b
from operator import attrgetter
from pathlib import Path
from typing import Literal, overload

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from lexlink.results import Table, Tabular, html_view
from lexlink.stamps import Stamp

Relation = Literal["exact", "broader", "narrower", "related"]
RELATIONS: tuple[Relation, ...] = ("exact", "broader", "narrower", "related")
# What a relation becomes when its two senses change sides. The others stay as they are.
CONVERSE: dict[Relation | None, Relation] = {"broader": "narrower", "narrower": "broader"}
LabelKind = Literal["domain", "register", "region", "grammar", "indicator"]
Level = Literal["sense", "translation", "example"]
Change = Literal["read", "moved", "reworded", "replaced", "recoded"]
_DIGEST = blake2b(digest_size=6, person=b"lexlink 1")  # quicker to copy than to set up
_TEXT = attrgetter("text")

REVISION = 2
"""Of the readers. It goes up with each release that reads some sense differently: see `Mend`."""


class Label(Struct, frozen=True, gc=False):
    """A usage label and the level it stood at. An indicator is a label only below the sense level."""

    kind: LabelKind
    text: str
    level: Level = "sense"


class Translation(Struct, frozen=True, gc=False):
    """A word of another language, with what its source says of that word alone.

    `gender` is a name from `text.genders`, and is not among the `labels`, whose level is `translation`.
    """

    text: str
    language: str = ""
    pos: str = ""
    gender: str = ""
    labels: tuple[Label, ...] = ()
    pronunciation: str = ""

    def __str__(self) -> str:
        return self.text


class ExampleTranslation(Struct, frozen=True, gc=False):
    """A translation of one of a sense's examples or collocates, which `example` repeats."""

    example: str
    text: str
    language: str = ""


class Addition(Struct, frozen=True, gc=False, omit_defaults=True):
    """What `enrich` gave a sense: `field` is a column of the dictionary table."""

    field: str
    text: str
    source: str
    source_sense: str
    confidence: float
    judged_by: str = ""  # the language model that had a say in its link, unless a person has decided
    language: str = ""  # where it is known, and is not the headword's
    # An added translation has these of its own.
    pos: str = ""
    gender: str = ""
    labels: tuple[Label, ...] = ()
    pronunciation: str = ""
    translations: tuple[Translation, ...] = ()  # of an added example or collocate

    @property
    def word(self) -> Translation:
        """The translation that it adds."""
        return Translation(self.text, self.language, self.pos, self.gender, self.labels, self.pronunciation)

    def with_word(self, word: Translation) -> "Addition":
        return replace(self, **asdict(word))


class Credit(Struct, frozen=True, gc=False):
    """The title and licence of the dictionary that additions name as their `source`."""

    source: str
    title: str = ""
    licence: str = ""


class Mend(Struct, frozen=True, gc=False):
    """Says that readers before `revision` made something else of one field of a sense.

    They passed over some of its text (`read`), had it in another field (`moved`), had words too many or too
    few (`reworded`), had another text altogether (`replaced`), or took its bytes for another encoding
    (`recoded`). Links and decisions that were saved then are recognised with its help.
    """

    revision: int
    field: str
    change: Change
    was: tuple[str, ...] | None = None  # the field's texts then, where the reader has them at hand


class Sense(Struct, gc=False):
    """A sense, with what it inherits from its parents already in place.

    Languages are BCP 47 tags. `pos` is a name from `text.pos`, or the source's own if that knows none.
    `labels` may repeat the genders and labels of the translations, as evidence for links. To show a sense,
    take those of the level `sense`, and each translation's own.
    """

    id: str = ""
    lemma: str = ""
    pos: str = ""
    language: str = ""
    definition: str = ""
    indicator: str = ""
    translations: tuple[Translation, ...] = ()
    synonyms: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    collocates: tuple[str, ...] = ()
    labels: tuple[Label, ...] = ()
    hypernyms: tuple[str, ...] = ()
    related: tuple[str, ...] = ()  # hyponyms, parts, wholes and near synonyms
    number: str = ""
    parent: str = ""  # the id or number of the sense above
    parent_definition: str = ""  # the definitions above, where this sense has one of its own
    synset: str = ""
    ili: str = ""
    additions: tuple[Addition, ...] = ()
    place: int | str | tuple[int, ...] | None = None  # only its own format knows what this means
    mends: tuple[Mend, ...] = ()
    example_translations: tuple[ExampleTranslation, ...] = ()

    @property
    def fingerprint(self) -> str:
        """The digest and the readers' revision, in a form that no spreadsheet takes for a number."""
        return f"v{REVISION}-{self.digest}"

    @property
    def digest(self) -> str:
        """A hash of what the sense says, whatever its id, number, place or additions.

        Made ids, saved links and decisions depend on it, so it must never be computed in another way.
        """
        translations = "\x1f".join(map(_TEXT, self.translations)) if self.translations else ""
        labels = "\x1f".join(sorted(map(_TEXT, self.labels))) if self.labels else ""
        lists = "\x1e\x1e"
        if self.synonyms or self.examples or self.collocates:
            lists = "\x1e".join(map("\x1f".join, (self.synonyms, self.examples, self.collocates)))
        fields = (self.lemma, self.pos, self.definition, self.indicator, translations, lists, labels)
        digest = _DIGEST.copy()
        digest.update("\x1e".join(fields).encode("utf-8", "surrogatepass"))
        return digest.hexdigest()

    @property
    def text(self) -> str:
        """The sense in a line, for people."""
        gloss = " — ".join(filter(None, (self.indicator, self.definition)))
        translations = "; ".join([translation.text for translation in self.translations])
        return " → ".join(filter(None, (gloss, translations))) or "; ".join(self.synonyms or self.examples)

    @property
    def has_text(self) -> bool:
        """Whether it says anything of its meaning. One that does not is no evidence for any link."""
        if self.definition or self.translations or self.indicator or self.synonyms or self.examples:
            return True
        context = self.collocates or self.hypernyms or self.related or self.parent_definition or self.ili
        return bool(context) or any(label.kind != "grammar" for label in self.labels)

    def translations_of(self, example: str) -> list[ExampleTranslation]:
        """The translations of one of its examples or collocates."""
        return [each for each in self.example_translations if each.example == example]

    def labelled(self, kind: LabelKind, level: Level | None = None) -> list[str]:
        """The labels of one kind, at one level or at any."""
        return [label.text for label in self.labels if label.kind == kind and level in (None, label.level)]


class Entry(Struct, gc=False):
    """A headword in one part of speech and gender. A nested compound or idiom is an entry of its own."""

    lemma: str
    pos: str = ""
    language: str = ""
    senses: list[Sense] = []
    id: str = ""
    variants: tuple[str, ...] = ()  # other spellings of the lemma
    forms: tuple[str, ...] = ()  # inflected forms
    under: str = ""  # the headword that a phrase or a derivative stands under
    homograph: str = ""  # the number that tells it from other entries of its spelling
    gender: str = ""  # a name from `text.genders`
    pronunciation: str = ""  # several are joined by commas


class Lexicon(Struct, frozen=True):
    """What a wordnet is known by in WN-LMF."""

    id: str
    version: str


class Dictionary(Struct, Tabular, dict=True):
    """Entries in their source's order, and what is known of the source."""

    entries: list[Entry] = []
    language: str = ""
    title: str = ""
    licence: str = ""
    path: str = ""
    format: str = ""
    synsets: dict[str, tuple[str, ...]] = {}  # a wordnet's synsets, each with its hypernyms
    instances: set[tuple[str, str]] = set()  # the synsets that are instances, with what they are instances of
    lexicon: Lexicon | None = None
    notes: Counter[str] = field(default_factory=Counter)  # what was dropped or mended, such as "repeated ids"
    unmapped: Counter[str] = field(default_factory=Counter)  # elements, markers, columns or values not used
    unread: Counter[str] = field(default_factory=Counter)  # characters of those that may tell of a meaning
    included: list[str] = []  # the files that its own draws on: XIncludes, a DTD, entities
    retired: set[str] = set()  # the digests of what earlier readers took for senses
    pos_spellings: set[str] = set()  # the parts of speech as the source writes them
    stamps: dict[str, Stamp | None] = {}  # of its files, when they were read
    spellings: tuple[tuple[str, ...], ...] = ()  # from the user: ways to write one headword, for pairing
    credits: tuple[Credit, ...] = ()  # for the sources of its senses' additions

    @property
    def name(self) -> str:
        return self.path or self.title or "dictionary"

    @property
    def short_name(self) -> str:
        """For what is passed on to others, which must not show its maker's folders."""
        return Path(self.path).name or self.title or "dictionary"

    @property
    def cited_name(self) -> str:
        """What credits call it."""
        return self.title or self.short_name

    @property
    def files(self) -> list[str]:
        """All that it was read from, which no output may replace."""
        return [self.path, *self.included]

    @property
    def senses(self) -> Iterator[Sense]:
        return (sense for entry in self.entries for sense in entry.senses)

    def __repr__(self) -> str:
        return f"<Dictionary {self.name}: {len(self.entries)} entries>"

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __contains__(self, headword: object) -> bool:
        return bool(self._look_up(headword)) if isinstance(headword, str) else headword in self.entries

    @overload
    def __getitem__(self, key: int) -> Entry: ...
    @overload
    def __getitem__(self, key: str | slice) -> list[Entry]: ...
    def __getitem__(self, key: int | str | slice) -> Entry | list[Entry]:
        """A headword's entries; failing those, any that differ in case or marks, or have it as a variant."""
        if not isinstance(key, str):
            return self.entries[key]
        if entries := self._look_up(key):
            return entries
        raise KeyError(key)

    def _look_up(self, headword: str) -> list[Entry]:
        from lexlink.text.headwords import headword_key

        state = (id(self.entries), len(self.entries))
        if self.__dict__.get("_indexed") != state:
            index: dict[str, list[Entry]] = {}
            for entry in self.entries:
                for key in {headword_key(word) for word in (entry.lemma, *entry.variants)}:
                    index.setdefault(key, []).append(entry)
            self.__dict__.update(_index=index, _indexed=state)
        alike = self.__dict__["_index"].get(headword_key(headword), [])
        return [entry for entry in alike if entry.lemma == headword] or list(alike)

    def table(self) -> Table:
        from lexlink.formats.tables.writer import table

        return table(self)

    def _repr_html_(self) -> str:
        return html_view(repr(self).strip("<>"), replace(self, entries=self.entries[:50]).table())


class Lexeme(Struct, gc=False):
    """A lemma and part of speech, with at least one sense on each side, in their dictionaries' order.

    `barred` lists the (left, right) positions that are no candidates. They arise where senses with no part
    of speech draw a noun and a verb into one lexeme. Every sense keeps at least one candidate.
    `back_translations` gives, for a translation of its senses, the other headwords that have it too.
    """

    lemma: str
    pos: str
    left: list[Sense]
    right: list[Sense]
    barred: tuple[tuple[int, int], ...] = ()
    back_translations: dict[str, tuple[str, ...]] = {}

    def swapped(self) -> "Lexeme":
        barred = tuple((j, i) for i, j in self.barred)
        return Lexeme(self.lemma, self.pos, self.right, self.left, barred, self.back_translations)


class Link(Struct, frozen=True, gc=False):
    """Two senses that share a meaning. `broader` says that the left one is the wider."""

    left: Sense
    right: Sense
    relation: Relation = "exact"
    confidence: float = 1.0
    judged_by: str = ""  # the language model that had a say in it, unless a person has decided


class LinkRow(Struct, frozen=True, gc=False):
    """A link as a file holds it. Only the ids are sure to be there."""

    left_id: str
    right_id: str
    relation: Relation | None = None
    confidence: float | None = None
    lemma: str = ""
    pos: str = ""
    left_text: str = ""
    right_text: str = ""
    left_fingerprint: str = ""
    right_fingerprint: str = ""
    synset: str = ""
    ili: str = ""


class JudgedRow(LinkRow, frozen=True, gc=False):
    """The rows of links among which a language model has judged some."""

    judged_by: str = ""  # that model, unless a person has decided or no model was asked
