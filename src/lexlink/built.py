"""Dictionaries that were built in code, brought into the shape that readers give."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import isnan
from operator import attrgetter
from typing import Any

from lexlink.errors import InputError
from lexlink.formats.ids import name_senses
from lexlink.lexicon import Addition, Dictionary, Entry, ExampleTranslation, Label, Sense, Translation
from lexlink.text.labels import label_kind

_ENTRY_TEXTS = ("lemma", "pos", "language", "id")
_SENSE_TEXTS = (
    *_ENTRY_TEXTS,
    "definition",
    "indicator",
    "number",
    "parent",
    "parent_definition",
    "synset",
    "ili",
)
_ENTRY_LISTS = {"variants": str, "forms": str}
_SENSE_LISTS = {
    "translations": Translation,
    "labels": Label,
    "additions": Addition,
    "example_translations": ExampleTranslation,
    **dict.fromkeys(("synonyms", "examples", "collocates", "hypernyms", "related"), str),
}


class _MisfitError(Exception):
    """A value that cannot stand for what its field holds."""


def completed(dictionary: Dictionary) -> Dictionary:
    """The dictionary, changed in place so that each sense has an id of its own and what its entry says.

    None and NaN count as empty, a list may be any iterable or a lone item, and a translation or a label may
    be its text.
    """
    try:
        _mend_texts([dictionary], ("language", "title", "licence"))
        dictionary.entries = _listed(dictionary.entries, Entry, "entries")
        _mend_texts(dictionary.entries, (*_ENTRY_TEXTS, "gender", "pronunciation"))
        _mend_lists(dictionary.entries, _ENTRY_LISTS)
        if not _are(map(attrgetter("senses"), dictionary.entries), list) or not _are(
            dictionary.senses, Sense
        ):
            for entry in dictionary.entries:
                entry.senses = _listed(entry.senses, Sense, "senses")
        senses = list(dictionary.senses)
        _mend_texts(senses, _SENSE_TEXTS)
        _mend_lists(senses, _SENSE_LISTS)
    except _MisfitError as error:
        raise InputError(dictionary.name, str(error)) from None
    for number, entry in enumerate(dictionary.entries, 1):
        if not entry.lemma:
            raise InputError(dictionary.name, "it has no lemma", f"entry {number}")
        for sense in entry.senses:
            sense.lemma, sense.pos = sense.lemma or entry.lemma, sense.pos or entry.pos
            sense.language = sense.language or entry.language
    name_senses(senses)
    return dictionary


def _are(values: Iterable[object], kind: type) -> bool:
    """Nearly every field is as it should be, which one quick look at all its values shows."""
    return all(issubclass(each, kind) for each in set(map(type, values)))


def _mend_texts(holders: Sequence[Any], fields: Iterable[str]) -> None:
    for field in fields:
        if not _are(map(attrgetter(field), holders), str):
            for holder in holders:
                setattr(holder, field, _text(getattr(holder, field), field))


def _mend_lists(holders: Sequence[Any], fields: dict[str, Any]) -> None:
    for field, kind in fields.items():
        values = list(map(attrgetter(field), holders))
        if not (_are(values, tuple) and _are(chain.from_iterable(values), kind)):
            values = [tuple(_listed(value, kind, field)) for value in values]
            for holder, value in zip(holders, values, strict=True):
                setattr(holder, field, value)
        if kind in (Translation, Label, ExampleTranslation):
            items = list(chain.from_iterable(values))
            for part in kind.__struct_fields__:
                if part != "labels" and not _are(map(attrgetter(part), items), str):
                    raise _MisfitError(f"the `{part}` of each {kind.__name__} must be a text")
            own = [word.labels for word in items] if kind is Translation else []
            if not (_are(own, tuple) and _are(chain.from_iterable(own), Label)):
                raise _MisfitError("the `labels` of each Translation must be a tuple of Label objects")


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and isnan(value))


def _text(value: object, field: str) -> str:
    if _is_missing(value):
        return ""
    if not isinstance(value, str | int | float):
        raise _MisfitError(f"`{field}` must be a text, and is {value!r:.80}")
    return str(value)


def _listed(value: Any, kind: type, field: str) -> list[Any]:
    items = value if isinstance(value, Iterable) and not isinstance(value, str | dict) else [value]
    return [_item(item, kind, field) for item in items if not _is_missing(item) and item != ""]


def _item(item: object, kind: type, field: str) -> object:
    if isinstance(item, kind):
        return item
    if kind is str:
        return _text(item, field)
    if kind is Translation and isinstance(item, str):
        return Translation(item)
    if kind is Label and isinstance(item, str):
        return Label(label_kind(item) or "domain", item)
    raise _MisfitError(f"`{field}` must hold objects of the type {kind.__name__}, and holds {item!r:.80}")
