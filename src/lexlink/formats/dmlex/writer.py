"""Writing DMLex as JSON."""

from typing import BinaryIO

import msgspec

from lexlink.formats.dmlex import model
from lexlink.formats.dmlex.additions import added, added_languages, credit_tag
from lexlink.formats.word_labels import gender_labels, loose_labels
from lexlink.lexicon import Dictionary, Entry, Label, Sense, Translation


def write(dictionary: Dictionary, stream: BinaryIO) -> None:
    tags = _Tags()
    # Entries and senses share one space of ids.
    taken = {sense.id for sense in dictionary.senses}
    entries = [_entry(entry, tags, taken) for entry in dictionary.entries]
    _number_homographs(entries)
    targets = {t.language or "und" for sense in dictionary.senses for t in sense.translations}
    targets |= added_languages(dictionary)
    targets |= {t.language or "und" for sense in dictionary.senses for t in sense.example_translations}
    resource = model.Resource(
        title=dictionary.title,
        lang_code=dictionary.language or "und",
        translation_languages=sorted(targets) or ["und"],  # the schema wants one at least
        entries=entries,
        part_of_speech_tags=[
            model.Tag(name, description=model.GENDER + name) for name in sorted(tags.genders)
        ],
        label_tags=[model.Tag(tag, kind) for tag, kind in tags.kinds.items()],
        label_type_tags=[model.Tag(kind) for kind in sorted(set(tags.kinds.values()))],
        source_identity_tags=[model.Tag(**credit_tag(credit)) for credit in dictionary.credits],
    )
    write_json(resource, stream)


def losses(dictionary: Dictionary) -> dict[str, int]:
    """Variants are not written, and the resource has one language for all its headwords."""
    entries, language = dictionary.entries, dictionary.language
    return {
        "variants": sum(len(entry.senses) for entry in entries if entry.variants),
        "translations of collocates": sum(
            any(each.example not in sense.examples for each in sense.example_translations)
            for sense in dictionary.senses
        ),
        "language": sum(len(entry.senses) for entry in entries if entry.language not in ("", language)),
    }


def write_json(value: object, stream: BinaryIO) -> None:
    stream.write(msgspec.json.format(msgspec.json.encode(value)))
    stream.write(b"\n")


class _Tags:
    """A tag has one type, so a text that labels in a second way is told apart by that type in brackets."""

    def __init__(self) -> None:
        self.kinds: dict[str, str] = {}
        self.genders: set[str] = set()

    def word_class(self, word: Entry | Translation) -> tuple[str, ...]:
        """DMLex counts a gender among the parts of speech."""
        genders = word.gender.split("/") if word.gender else []
        self.genders.update(genders)
        return tuple(dict.fromkeys((*_one(word.pos), *genders)))

    def of(self, label: Label) -> str:
        kind = label.kind if label.level == "sense" else f"{label.level} {label.kind}"
        if self.kinds.setdefault(label.text, kind) == kind:
            return label.text
        self.kinds[tag := f"{label.text} ({kind})"] = kind
        return tag


def _entry(entry: Entry, tags: _Tags, taken: set[str]) -> model.Entry:
    id = "" if entry.id in taken else entry.id
    taken.add(id)
    return model.Entry(
        entry.lemma,
        id,
        parts_of_speech=tags.word_class(entry),
        pronunciations=model.pronounced(*entry.pronunciation.split(", ")),
        inflected_forms=tuple(map(model.Text, entry.forms)),
        senses=tuple(_sense(sense, tags) for sense in entry.senses),
        homograph_number=entry.homograph,
    )


def _number_homographs(entries: list[model.Entry]) -> None:
    """A headword, its part of speech and its homograph number must together be unique."""
    groups: dict[tuple[str, ...], list[model.Entry]] = {}
    for entry in entries:
        groups.setdefault((entry.headword, *entry.parts_of_speech), []).append(entry)
    for group in groups.values():
        numbers = {entry.homograph_number for entry in group}
        if len(group) > 1 and ("" in numbers or len(numbers) < len(group)):
            for number, entry in enumerate(group, 1):
                entry.homograph_number = str(number)


def _sense(sense: Sense, tags: _Tags) -> model.Sense:
    translated: dict[str, list[model.Text]] = {}
    for each in dict.fromkeys(sense.example_translations):
        translated.setdefault(each.example, []).append(model.Text(each.text, each.language or "und"))
    written = model.Sense(
        sense.id,
        sense.indicator,
        labels=tuple(map(tags.of, loose_labels(sense))),
        definitions=tuple(map(model.Text, _one(sense.definition))),
        examples=tuple(
            model.Text(text, example_translations=tuple(translated.pop(text, ()))) for text in sense.examples
        ),
        headword_translations=tuple(_translation(word, sense, tags) for word in sense.translations),
    )
    for name, value in map(added, sense.additions):
        name = name.replace("Translations", "_translations")
        setattr(written, name, (*getattr(written, name), value))
    written.labels = tuple(dict.fromkeys(written.labels))
    return written


def _translation(word: Translation, sense: Sense, tags: _Tags) -> model.Text:
    labels = tuple(map(tags.of, dict.fromkeys((*gender_labels(sense, word), *word.labels))))
    written = model.Text(word.text, word.language or "und", tags.word_class(word), labels)
    written.pronunciations = model.pronounced(*word.pronunciation.split(", "))
    return written


def _one(text: str) -> tuple[str, ...]:
    return (text,) if text else ()
