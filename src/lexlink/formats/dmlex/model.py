"""The objects of DMLex 1.0, under the names of its JSON serialization."""

from typing import Any

from msgspec import Struct


class Object(Struct, rename="camel", omit_defaults=True, gc=False):
    pass


class Transcription(Object):
    text: str = ""


class Pronunciation(Object):
    transcriptions: tuple[Transcription, ...] = ()


class Text(Object):
    """A definition, example, translation, explanation or inflected form."""

    text: str
    lang_code: str = ""
    parts_of_speech: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    definition_type: str = ""
    source_identity: str = ""
    example_translations: tuple[Any, ...] = ()
    pronunciations: tuple[Pronunciation, ...] = ()


class Sense(Object):
    id: str = ""
    indicator: str = ""
    labels: tuple[str, ...] = ()
    definitions: tuple[Text, ...] = ()
    examples: tuple[Text, ...] = ()
    headword_explanations: tuple[Text, ...] = ()
    headword_translations: tuple[Text, ...] = ()


class Entry(Object):
    headword: str
    id: str = ""
    parts_of_speech: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    inflected_forms: tuple[Text, ...] = ()
    senses: tuple[Sense, ...] = ()
    pronunciations: tuple[Any, ...] = ()
    etymologies: tuple[Any, ...] = ()
    homograph_number: int | str = ""


class Tag(Object):
    tag: str
    type_tag: str = ""
    description: str = ""
    same_as: tuple[str, ...] = ()


class Member(Object):
    ref: str
    role: str = ""


class Relation(Object):
    type: str
    members: tuple[Member, ...] = ()


class Resource(Object):
    title: str = ""
    lang_code: str = ""
    translation_languages: list[str] = []
    entries: list[Entry] = []
    part_of_speech_tags: list[Tag] = []
    label_tags: list[Tag] = []
    label_type_tags: list[Tag] = []
    source_identity_tags: list[Tag] = []
    relations: list[Relation] = []


GENDER = "gender: "  # how lexlink describes a part-of-speech tag that is a gender alone


def pronounced(*transcriptions: str) -> tuple[Pronunciation, ...]:
    return tuple(Pronunciation((Transcription(text),)) for text in transcriptions if text)
