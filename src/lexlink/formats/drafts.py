"""A sense in the making: its parts, what it inherits, and the entry that it joins."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from lexlink.lexicon import (
    Addition,
    Change,
    Entry,
    ExampleTranslation,
    Label,
    Mend,
    Sense,
    Translation,
)


class Draft(Struct, gc=False):
    """A sense, or the entry above senses, while its parts are being gathered."""

    pos: str = ""
    id: str = ""
    number: str = ""
    definitions: list[str] = []
    indicators: list[str] = []
    translations: list[Translation] = []
    synonyms: list[str] = []
    examples: list[str] = []
    collocates: list[str] = []
    labels: list[Label] = []
    hypernyms: list[str] = []
    related: list[str] = []
    additions: list[Addition] = []
    mends: tuple[Mend, ...] = ()
    homograph: str = ""
    is_pos_stated: bool = False  # and not merely shown, as by a gender
    gender: str = ""  # of the headword, as is the pronunciation
    pronunciation: str = ""
    example_translations: list[ExampleTranslation] = []

    @property
    def says_something(self) -> bool:
        return bool(self.definitions or self.translations or self.indicators or self.synonyms)

    def mend(self, revision: int, change: Change, *fields: str) -> None:
        """Record that readers before this revision made something else of some fields: see `Mend`."""
        self.mends = with_mends(self.mends, revision, change, *fields)

    def under(self, above: Sense) -> Sense:
        """The sense, with all that it inherits."""
        # Most drafts fill few fields, and a copy of the sense above is the quickest start.
        sense = replace(above, id=self.id, parent=above.id or above.parent, additions=(), place=None)
        if self.pos:
            sense.pos = self.pos
        if self.number:
            sense.number = f"{above.number}.{self.number}" if above.number else self.number
            sense.parent = above.id or above.number
        if self.definitions:
            outer = above.parent_definition
            sense.parent_definition = f"{outer}; {above.definition}" if outer else above.definition
            sense.definition = "; ".join(self.definitions)
        if self.indicators:
            sense.indicator = "; ".join(
                [above.indicator, *self.indicators] if above.indicator else self.indicators
            )
        if self.translations:
            sense.translations = (*self.translations, *above.translations)
        if self.synonyms:
            sense.synonyms = (*self.synonyms, *above.synonyms)
        if self.examples:
            sense.examples = (*self.examples, *above.examples)
        if self.example_translations:
            sense.example_translations = (*self.example_translations, *above.example_translations)
        if self.collocates:
            sense.collocates = (*self.collocates, *above.collocates)
        if self.labels:
            sense.labels = tuple(dict.fromkeys((*above.labels, *self.labels)))
        if self.hypernyms:
            sense.hypernyms = (*self.hypernyms, *above.hypernyms)
        if self.related:
            sense.related = (*self.related, *above.related)
        if self.additions:
            sense.additions = tuple(self.additions)
        if self.mends:
            sense.mends += self.mends
        if above.synset:
            sense.synset = sense.ili = ""
        return sense


@lru_cache(1024)
def with_mends(mends: tuple[Mend, ...], revision: int, change: Change, *fields: str) -> tuple[Mend, ...]:
    return tuple(dict.fromkeys([*mends, *(Mend(revision, field, change) for field in fields)]))


def replaced(revision: int, field: str, *texts: str) -> tuple[Mend, ...]:
    """The mend of a field in which readers before this revision had these texts."""
    return (Mend(revision, field, "replaced", texts),)


def add_parent(entry: Entry, first: int, parent: Sense, draft: Draft) -> bool:
    """Put a sense before its subsenses, which start at `first`, if they leave its own meaning unsaid.

    Otherwise it is a heading: its definition leads into theirs, or they all carry what it says.
    """
    subsenses, is_heading = entry.senses[first:], True
    if not draft.translations and (not draft.definitions or parent.definition.endswith((":", "—"))):
        return False
    for subsense in subsenses:
        translates = draft.translations and subsense.translations != parent.translations
        if translates or subsense.definition != parent.definition:
            is_heading = False
    if is_heading:
        return False
    for subsense in subsenses:
        _part_from(parent, subsense)
    entry.senses.insert(first, parent)
    return True


def _part_from(parent: Sense, subsense: Sense) -> None:
    """Take from a subsense what it inherited of its parent's own meaning."""
    is_translated = subsense.translations != parent.translations
    if not is_translated and subsense.definition == parent.definition:
        return
    for field in ("translations", "synonyms", "examples") if is_translated else ("synonyms", "examples"):
        inherited, items = getattr(parent, field), getattr(subsense, field)
        if inherited and items[-len(inherited) :] == inherited:
            setattr(subsense, field, items[: -len(inherited)])
            subsense.mends += replaced(2, field, *map(str, items))
    if subsense.example_translations:
        kept = {*subsense.examples, *subsense.collocates}
        subsense.example_translations = tuple(t for t in subsense.example_translations if t.example in kept)


def by_part_of_speech(entry: Entry) -> list[Entry]:
    """An entry whose senses differ in their part of speech, as one entry for each."""
    for sense in entry.senses:
        if sense.pos != entry.pos:
            break
    else:
        return [entry]
    groups: dict[str, list[Sense]] = {}
    for sense in entry.senses:
        groups.setdefault(sense.pos, []).append(sense)
    return [
        replace(entry, pos=pos, senses=senses, id="" if n else entry.id, gender=_gender_as(pos, entry))
        for n, (pos, senses) in enumerate(groups.items())
    ]


def _gender_as(pos: str, entry: Entry) -> str:
    """A noun's gender is not that of the verb in its entry."""
    return entry.gender if pos == entry.pos or "noun" in pos or not pos else ""
