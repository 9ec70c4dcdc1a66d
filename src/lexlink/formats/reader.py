"""What the readers of structured dictionaries share: tidy texts, and the user's choices."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import get_args
from unicodedata import normalize

from msgspec.structs import replace

from lexlink.formats.drafts import Draft, by_part_of_speech
from lexlink.formats.options import ReadOptions
from lexlink.formats.word_labels import by_gender
from lexlink.lexicon import (
    Dictionary,
    Entry,
    ExampleTranslation,
    Label,
    LabelKind,
    Level,
    Sense,
    Translation,
)
from lexlink.text.genders import gender_named, gender_within, with_gender
from lexlink.text.labels import label_kind
from lexlink.text.languages import base_language, language_tag
from lexlink.text.pos import part_of_speech

_RELATIONS = {
    "synonyms": r"(near.?)?s[yi]n(?![a-z]{2})|(near.?)?s[yi]n[oóô]n",
    "hypernyms": r"hypern|hyperon|gen(eric)?$|broader",
    "related": r"hypon|spec(ific)?$|narrower|meron|holon|parts?$|whole|sim(ilar)?$|compare|confer|cf$|see",
}
FURTHER_LANGUAGES = "texts in further languages left out"
_LONGEST_PRONUNCIATIONS = 1_000  # characters for one word
_KINDS: dict[str, LabelKind | None] = {"labels": None} | {kind: kind for kind in get_args(LabelKind)}
# The fields that label one translation, with their kinds. A gender that is none stays as grammar.
WORD_LABELS: dict[str, LabelKind | None] = {
    "translation_gender": "grammar",
    "translation_grammar": "grammar",
    "translation_domain": "domain",
    "translation_register": "register",
    "translation_region": "region",
    "translation_note": "indicator",
    "translation_labels": None,
}


@cache
def is_spelling(language: str) -> bool:
    """Whether a text with this language tag is ordinary writing, and no transcription or sound file."""
    return not is_sound(language) and not re.search(
        r"\b(fon(ipa|upa|xsamp|napa)|ipa|x-e[tm]ic)\b", language, re.I
    )


@cache
def is_sound(language: str) -> bool:
    return bool(re.search(r"\b(audio|zxxx)\b", language, re.I))


def tidy(text: str) -> str:
    """A text in NFC, with single spaces between its words and none around them."""
    # No white space but the plain space is printable, and looking is quicker than splitting.
    text = text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
    return text if text.isascii() else normalize("NFC", text)


def with_pronunciation(known: str, other: str) -> str:
    """A word's pronunciations with one more."""
    if not known or not other:
        return known or other
    return (
        known if len(known) > _LONGEST_PRONUNCIATIONS or other in known.split(", ") else f"{known}, {other}"
    )


class Reader:
    """One pass over one file."""

    def __init__(self, options: ReadOptions, about: Dictionary) -> None:
        self.options, self.about, self.unmapped = options, about, about.unmapped
        self.tag = cache(lambda code: language_tag(code or ""))
        self.language, self.target = self.tag(options.language), self.tag(options.target_language)
        self.unstated = self.language or self.tag(options.mapping.language)  # for a silent file's headwords
        self.into = self.tag(options.mapping.target_language)  # and for its translations
        self.pos = cache(self._pos)
        self._label = cache(self._known_label)
        self.genders: dict[int, str] = {}  # by `id`, of the present entry's senses that state their own

    def _pos(self, spelling: str) -> str:
        self.about.pos_spellings.add(spelling)
        return part_of_speech(self.options.mapping.pos.get(spelling, spelling)) or spelling

    def _known_label(self, text: str, kind: LabelKind | None, level: Level) -> tuple[Label, bool]:
        mapped, text = self.options.mapping.label(text)
        kind = mapped or kind or label_kind(text)
        return Label(kind or "domain", text, level), kind is not None

    def add_label(self, draft: Draft, text: str, kind: LabelKind | None, level: Level = "sense") -> None:
        """A label of no known kind counts as a domain, the one open class, and is reported."""
        if not text:
            return
        label, known = self._label(text, kind, level)
        if not known:
            self.unmapped[f"label {text}"] += 1
        if label.kind == "indicator" and level == "sense":
            draft.indicators.append(label.text)
        else:
            draft.labels.append(label)

    def add_text(self, draft: Draft, field: str, text: str, language: str = "") -> None:
        """Put a text into the field that a mapping names."""
        if field in _KINDS:
            self.add_label(draft, text, _KINDS[field])
        elif field == "translations":
            if self.wants_glosses(language := language or self.into):
                draft.translations.append(Translation(text, language))
        else:
            getattr(draft, "definitions" if field == "definition" else field).append(text)

    def described(self, word: Translation, field: str, text: str) -> Translation:
        """A translation with one more thing said of it, in a field such as `translation_gender`."""
        if field == "translation_pronunciation":
            return replace(word, pronunciation=with_pronunciation(word.pronunciation, text))
        if field == "translation_gender" and (gender := gender_within(text)):
            word = replace(word, gender=with_gender(word.gender, gender))
            if " " not in text or gender_named(text):  # but `f pl` says more than a gender
                return word
        self.add_label(draft := Draft(), text, WORD_LABELS[field], "translation")
        return replace(word, labels=(*word.labels, *draft.labels))

    def gender(self, text: str) -> str:
        """The gender in a text that is meant to give one. Any other text is reported."""
        if not (gender := gender_within(text)) and text:
            self.unmapped[f"gender {text}"] += 1
        return gender

    def give_gender(self, senses: Iterable[Sense], gender: str) -> None:
        """Note a gender for `parted`. One that a subsense was given before holds."""
        for sense in senses if gender else ():
            self.genders.setdefault(id(sense), gender)

    def parted(self, *entries: Entry) -> list[Entry]:
        """A record's entries as one for each part of speech and gender."""
        parts = []
        for entry in entries:
            parts += by_part_of_speech(entry)
        if not self.genders:
            return parts
        genders, self.genders = self.genders, {}
        return [
            each
            for part in parts
            for each in by_gender(part, [genders.get(id(sense), part.gender) for sense in part.senses])
        ]

    def translate_example(self, draft: Draft, example: str, text: str, language: str = "") -> None:
        """Add a translation of an example or a collocate, unless another language was asked for."""
        language = language or self.into
        if example and text and (not self.target or not language or _within(language, self.target)):
            draft.example_translations.append(ExampleTranslation(example, text, language))

    def kept(self, entry: Entry) -> bool:
        """Whether an entry has a headword in the language asked for. The first names the dictionary's."""
        if not entry.lemma:
            self.about.notes["entries without a headword left out"] += 1
            self.about.unread["entries without a headword"] += sum(len(s.text) for s in entry.senses)
        elif not self.language or self.wants_headwords(entry.language):
            self.about.language = self.about.language or entry.language
            return True
        return False

    def wants_headwords(self, language: str) -> bool:
        return self._wants(self.language, language, "entries in other languages left out")

    def wants_glosses(self, language: str) -> bool:
        return self._wants(self.target, language, "translations into other languages left out")

    def _wants(self, wanted: str, language: str, note: str) -> bool:
        if not wanted or not language or _within(language, wanted):
            return True
        self.about.notes[note] += 1
        return False

    def in_one_language(self, texts: Sequence[tuple[str, str]], own: str) -> list[str]:
        """Of texts with their languages, those in the language asked for, the headword's, or English."""
        if len(texts) < 2:
            return [text for text, _ in texts]
        for wanted in (self.target, own, "en", texts[0][1]):
            if any(language and _within(language, wanted) for _, language in texts):
                break
        kept = [text for text, language in texts if not language or not wanted or _within(language, wanted)]
        if len(kept) < len(texts):
            self.about.notes[FURTHER_LANGUAGES] += len(texts) - len(kept)
        return kept


def _within(language: str, wanted: str) -> bool:
    return wanted in (language, base_language(language)) or language.startswith(f"{wanted}-")


@cache
def relation_field(name: str) -> str:
    """The field for the words that a lexical relation of this name leads to, or "" if there is none."""
    return next((field for field, pattern in _RELATIONS.items() if re.match(pattern, name.lower())), "")
