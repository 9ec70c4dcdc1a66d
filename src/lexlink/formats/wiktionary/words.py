"""What an edition says of single words. Only a dictionary needs it, so records leave it as JSON."""

import re
from contextlib import suppress
from functools import lru_cache, reduce
from typing import Any

from msgspec import DecodeError, Raw, Struct, json
from msgspec.structs import replace

from lexlink.formats.reader import tidy, with_pronunciation
from lexlink.formats.wiktionary.records import Article, Example, Word
from lexlink.lexicon import ExampleTranslation, Label, LabelKind, Translation
from lexlink.text.genders import gender_named, gender_within, with_gender
from lexlink.text.labels import label_kind
from lexlink.text.languages import base_language

_GENDERS = {"masculine", "feminine", "neuter", "common-gender"}
_WITH_COMMON_GENDER = {"da", "sv", "nl", "fy", "no", "nb", "nn"}  # elsewhere, "common" is a frequency
_SCRIPT = re.compile(r"Latin|Roman|Cyrillic|Arabic|Hebrew|Devanagari|(Traditional|Simplified)-Chinese")
_GENDER_CODE = re.compile(r"([mfnc]|mf)((?:[- ](?:p|pl|s|d|in|an|anml|pr))*)")
_CODES = {"p": "plural", "pl": "plural", "d": "dual", "impf": "imperfective", "pf": "perfective"}
_MOST_PRONUNCIATIONS = 4


class _Sound(Struct, gc=False):
    ipa: str | None = None


_decode_sounds = json.Decoder(list[_Sound]).decode


def described(translation: Translation, word: Word) -> Translation:
    """A translation with the gender and labels that its tags give, or DBnary's note of its usage."""
    if not (word.tags or word.raw_tags or word.usage):
        return translation
    gender, labels = _said(bytes(word.tags), bytes(word.raw_tags), word.usage, translation.language)
    return replace(translation, gender=gender, labels=labels)


@lru_cache(8192)
def _said(tags: bytes, raw_tags: bytes, usage: str, language: str) -> tuple[str, tuple[Label, ...]]:
    gender, others = _gender(_texts(tags), language)
    labels = [Label(_kind(tag), tag, "translation") for tag in others]
    notes = _texts(raw_tags)
    # DBnary keeps a template's other arguments, as in `m-p|tr=koty`.
    for item in map(tidy, usage.split("|")):
        item = re.sub(r"^g\d?=", "", item)
        if code := _GENDER_CODE.fullmatch(item):
            gender = with_gender(gender, gender_within(code[1]))
            labels += [_grammar(part) for part in re.split("[- ]", code[2]) if part in _CODES]
        elif named := gender_named(item):
            gender = with_gender(gender, named)
        elif item in _CODES:
            labels.append(_grammar(item))
        elif item and "=" not in item:
            notes.append(item.strip("()"))
    labels += [Label(label_kind(note) or "indicator", note, "translation") for note in notes]
    return gender, tuple(dict.fromkeys(labels))


def _grammar(code: str) -> Label:
    return Label("grammar", _CODES[code], "translation")


def _kind(tag: str) -> LabelKind:
    """wiktextract writes the tags of places and of scripts with a capital."""
    if _SCRIPT.fullmatch(tag):
        return "grammar"
    return label_kind(tag) or ("region" if tag[:1].isupper() else "grammar")


def _gender(tags: list[str], language: str) -> tuple[str, list[str]]:
    """The gender that some tags give, and the other tags."""
    genders = _GENDERS | {"common"} if base_language(language) in _WITH_COMMON_GENDER else _GENDERS
    gender = gender_named(" ".join(tag for tag in tags if tag in genders))
    return gender, [tag for tag in tags if tag not in genders]


def _listed(raw: Raw | bytes) -> list[Any]:
    value = json.decode(raw) if raw else None
    return value if isinstance(value, list) else []


def _texts(raw: Raw | bytes) -> list[str]:
    return [text for item in _listed(raw) if isinstance(item, str) and (text := tidy(item))]


def describe_entry(article: Article) -> None:
    """Give an entry its gender and pronunciation, and its examples their translations."""
    entry, record = article.entry, article.record
    if record.tags and "noun" in entry.pos:
        entry.gender, _ = _gender(_texts(record.tags), entry.language)
    if record.sounds:
        with suppress(DecodeError):  # no sense depends on it
            texts = [sound.ipa for sound in _decode_sounds(record.sounds) if sound.ipa]
            entry.pronunciation = reduce(with_pronunciation, map(tidy, texts[:_MOST_PRONUNCIATIONS]), "")
    for sense, meaning in zip(entry.senses, record.senses or (), strict=False):
        for example in meaning.examples or ():
            if isinstance(example, Example) and example.text:
                text = example.translation or example.english
                if isinstance(text, str) and text.strip():
                    language = "en" if example.english else ""
                    sense.example_translations += (
                        ExampleTranslation(tidy(example.text), tidy(text), language),
                    )
