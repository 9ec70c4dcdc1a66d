"""What one dictionary's senses can lend to another's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import cast

from msgspec.structs import replace

from lexlink.enriching.examples import shows
from lexlink.enriching.fields import JUSTIFIED, LABELS, OF_THE_MEANING
from lexlink.lexicon import Addition, Dictionary, Entry, Label, LabelKind, Link, Sense, Translation
from lexlink.pairing.meeting import turned_side
from lexlink.text.genders import gender_named
from lexlink.text.labels import plain_label
from lexlink.text.languages import base_language, same_language
from lexlink.text.lemmas import without_markup

_LEXEME = attrgetter("lemma", "pos")
_LABEL_FIELDS = (*LABELS, "grammar")
# A wordnet's lexicographer files help in linking, but are no subject fields: "mankind" is filed as an animal.
_FILING = frozenset(
    "act animal artifact attribute body change cognition communication competition consumption contact"  # noqa: SIM905
    " creation emotion event feeling food group location motion motive object perception person phenomenon"
    " plant possession process quantity relation shape social state stative substance time weather".split()
)
_OWN = "(own)"  # among the languages of a translation that the sense has of its own
_FIELD_LEXICONS = ("lift", "toolbox")  # they define in the language of their glosses


class Lender:
    """`theirs`, as a source of additions to `own`."""

    def __init__(self, own: Dictionary, theirs: Dictionary, source: str, fields: Sequence[str]) -> None:
        self.theirs, self.source = theirs, source
        self.turned = turned_side(own, theirs)
        # The headwords of a dictionary that runs the other way are translations of ours.
        allowed = {None: fields, 0: OF_THE_MEANING, 1: (*OF_THE_MEANING, "translations")}[self.turned]
        self.fields = [field for field in fields if field in allowed]
        self.own_entries, self.their_entries = _entries_by_sense(own), _entries_by_sense(theirs)
        self.own_counts, self.their_counts = (Counter(map(_LEXEME, each.senses)) for each in (own, theirs))

    def is_alone(self, link: Link) -> bool:
        """Whether the two senses are the only ones of their word."""
        counts = (self.own_counts[_LEXEME(link.left)], self.their_counts[_LEXEME(link.right)])
        return self.turned is None and counts == (1, 1)

    def offer(self, link: Link) -> list[Addition]:
        """What a link justifies, and its left sense does not yet say."""
        said, confidence = Said(link.left), round(link.confidence, 4)
        additions: list[Addition] = []
        for field in self.fields:
            if field in JUSTIFIED[link.relation]:
                blank = Addition(field, "", self.source, link.right.id, confidence, link.judged_by)
                additions += filter(said.is_new, self._filled(blank, link))
        return additions

    def _filled(self, blank: Addition, link: Link) -> Iterator[Addition]:
        ours, theirs = link.left, link.right
        if blank.field == "translations":
            for word in self._translations(theirs):
                is_ours = word.language and ours.language and same_language(word.language, ours.language)
                if not is_ours and (text := without_markup(word.text)):
                    yield blank.with_word(replace(word, text=text))
        elif blank.field in ("examples", "collocates"):
            for text in getattr(theirs, blank.field):
                if blank.field == "collocates" or self._shows_headword(text, link):
                    translations = [Translation(t.text, t.language) for t in theirs.translations_of(text)]
                    yield replace(blank, text=text, translations=tuple(translations))
        else:
            language = self._explaining_language(link) if blank.field in ("definition", "indicator") else ""
            yield from (replace(blank, text=text, language=language) for text in _texts(theirs, blank.field))

    def _translations(self, theirs: Sense) -> Sequence[Translation]:
        if self.turned is None:
            return theirs.translations
        entry = self.their_entries[theirs.id]
        labels = [
            Label(label.kind, label.text, "translation")
            for label in theirs.labels
            if label.level == "sense" and label.kind != "domain" and not gender_named(label.text)
        ]
        word = (theirs.lemma, theirs.language, theirs.pos, entry.gender, tuple(labels), entry.pronunciation)
        return [Translation(*word)]

    def _shows_headword(self, example: str, link: Link) -> bool:
        entries = (self.own_entries[link.left.id], self.their_entries[link.right.id])
        forms = [form for entry in entries for form in (entry.lemma, *entry.variants, *entry.forms)]
        ours, theirs = link.left, link.right
        return shows(example, dict.fromkeys(forms), theirs.language or ours.language, theirs.pos or ours.pos)

    def _explaining_language(self, link: Link) -> str:
        """That of the right sense's definition, unless it is the left headword's."""
        ours, theirs = link.left, link.right
        language = theirs.language
        if self.theirs.format in _FIELD_LEXICONS and theirs.translations:
            language = theirs.translations[0].language
        elif not language and self.turned == 0 and ours.translations:
            language = ours.translations[0].language
        return "" if ours.language and same_language(language, ours.language) else language


class Said:
    """What a sense says already, with its additions so far."""

    def __init__(self, sense: Sense, additions: Sequence[Addition] = ()) -> None:
        self.sense = sense
        self.by_field: dict[str, dict[str, set[str]]] = {}  # each text, with the languages that it stands in
        for addition in additions:
            self.is_new(addition)

    def is_new(self, addition: Addition) -> bool:
        """From now on, it is not."""
        field = addition.field
        if field not in self.by_field:
            self.by_field[field] = self._own(field)
        languages = self.by_field[field].setdefault(_plain(field, addition.text), set())
        # Two sources that name no language may well differ in it. The sense's own words may be in any.
        language = (base_language(addition.language) or addition.source) if field == "translations" else ""
        is_new = languages.isdisjoint({language, "", *([] if addition.language else [_OWN])})
        languages.add(language)
        return is_new

    def _own(self, field: str) -> dict[str, set[str]]:
        said: dict[str, set[str]] = {}
        if field == "translations":
            for word in self.sense.translations:
                said.setdefault(word.text.casefold(), set()).update((base_language(word.language), _OWN))
            return said
        texts = _texts(self.sense, field) + [self.sense.lemma] * (field == "synonyms")
        return {_plain(field, text): {""} for text in texts}


def _plain(field: str, text: str) -> str:
    return plain_label(text) if field in _LABEL_FIELDS else text.casefold()


def _texts(sense: Sense, field: str) -> list[str]:
    if field in _LABEL_FIELDS:
        texts = sense.labelled(cast(LabelKind, field), "sense")
        return [text for text in texts if not (sense.synset and text in _FILING)]
    value = getattr(sense, field, ())
    return list(filter(None, [value] if isinstance(value, str) else value))


def _entries_by_sense(dictionary: Dictionary) -> dict[str, Entry]:
    return {sense.id: entry for entry in dictionary.entries for sense in entry.senses}
