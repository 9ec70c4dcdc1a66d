"""Additions and their credits in DMLex, which allows no new properties."""

from collections.abc import Iterable
from typing import Any

from lexlink.formats.dmlex import model
from lexlink.formats.marks import credit_line, full_mark, mark, marked_text, unmark
from lexlink.lexicon import Addition, Credit, Dictionary, Label, Translation
from lexlink.text.genders import gender_named
from lexlink.text.labels import label_kind

CREDIT = "lexlink source "  # and the source's name: the tag of a credit

Json = dict[str, Any]


def added(addition: Addition) -> tuple[str, Json | str]:
    """The list of a sense that an addition joins, and what it is there."""
    if addition.field == "definition":
        return "definitions", {"text": addition.text, "definitionType": full_mark(addition)}
    if addition.field == "examples":
        translations = {(each.text, each.language or "und"): None for each in addition.translations}
        return "examples", _filled(
            text=addition.text,
            sourceIdentity=full_mark(addition),
            exampleTranslations=[{"text": text, "langCode": code} for text, code in translations],
        )
    if addition.field == "translations":
        labels = [addition.gender, *(label.text for label in addition.labels), mark(addition)]
        sounds = [{"transcriptions": [{"text": addition.pronunciation}]}] if addition.pronunciation else []
        return "headwordTranslations", _filled(
            text=addition.text,
            langCode=addition.language or "und",
            partsOfSpeech=[addition.pos] if addition.pos else [],
            labels=list(dict.fromkeys(filter(None, labels))),
            pronunciations=sounds,
        )
    return "labels", marked_text(addition)


def marked_word(labels: Iterable[str]) -> Addition | None:
    """The addition that a translation's labels make it, as yet without its word."""
    return next(filter(None, (unmark("", label) for label in labels)), None)


def added_word(addition: Addition, word: model.Text, language: str, pos: str) -> Addition:
    tags = [tag for tag in word.labels if not unmark("", tag)]
    gender = tags.pop(0) if tags and gender_named(tags[0]) == tags[0] else ""
    labels = tuple(Label(label_kind(tag) or "register", tag, "translation") for tag in tags)
    sounds = ", ".join(each.text for sound in word.pronunciations for each in sound.transcriptions)
    return addition.with_word(Translation(word.text, language, pos, gender, labels, sounds))


def _filled(**properties: object) -> Json:
    return {name: value for name, value in properties.items() if value != []}


def added_languages(dictionary: Dictionary) -> set[str]:
    """Those that the resource must list among its translation languages."""
    additions = [addition for sense in dictionary.senses for addition in sense.additions]
    words = [addition.word for addition in additions if addition.field == "translations"]
    words += [
        each for addition in additions if addition.field == "examples" for each in addition.translations
    ]
    return {word.language or "und" for word in words}


def credit_tag(credit: Credit) -> Json:
    return {"tag": CREDIT + credit.source, "description": credit_line(credit)}
