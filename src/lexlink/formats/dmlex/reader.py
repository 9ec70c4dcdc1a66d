"""Dictionaries in DMLex 1.0, as XML or JSON."""

import re
from collections.abc import Iterator
from functools import cache, reduce
from typing import Any, get_args
from unicodedata import normalize

from msgspec import Raw, Struct, json, to_builtins

from lexlink.files import FilePath
from lexlink.formats.detect import head_of
from lexlink.formats.dmlex import model
from lexlink.formats.dmlex.additions import added_word, marked_word
from lexlink.formats.dmlex.xml import DmlexXml
from lexlink.formats.drafts import Draft
from lexlink.formats.json_input import read_json
from lexlink.formats.marks import credits_in, unmark, unmark_text
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Reader, relation_field, with_pronunciation
from lexlink.formats.word_labels import gender_and_labels
from lexlink.lexicon import Dictionary, Entry, LabelKind, Level, Sense, Translation
from lexlink.text.genders import gender_named, gender_of_noun, gender_within, with_gender
from lexlink.text.labels import label_kind
from lexlink.text.pos import part_of_speech

_KINDS: dict[LabelKind, str] = {
    "domain": "dom|subject|field|topic",
    "region": "region|geo|dialect",
    "register": "regist|styl|tempor|time|attitud|frequen|socio",
    "grammar": "gram|synt|valen",
    "indicator": "indicat|hint",
}
_ENTRY_KEYS = {*model.Entry.__struct_encode_fields__, "placeholderMarkers"}
_SENSE_KEYS = set(model.Sense.__struct_encode_fields__)
_SAMPLE = 200  # entries
_MOST_MEMBERS = 1_000  # every member of a relation gains a word from every other


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    if is_xml(path):
        resource = DmlexXml(path, options, about).resource()
    else:
        resource = read_json(path, options.encoding, model.Resource, "DMLex")
        if not resource.entries and not resource.lang_code:  # a file may hold a single entry
            resource.entries = [read_json(path, options.encoding, model.Entry, "DMLex")]
        else:
            _count_unknown(path, options, about)
    return iter(_Dmlex(options, about, resource).entries())


class _RawResource(Struct):
    entries: list[Raw] = []


def _count_unknown(path: FilePath, options: ReadOptions, about: Dictionary) -> None:
    """Decoding passes over keys that DMLex does not have. A sample of the entries shows which there are."""
    entries = read_json(path, options.encoding, _RawResource, "DMLex").entries
    step = len(entries) // _SAMPLE + 1
    for entry in map(json.decode, entries[::step]):
        for part, known in [
            (entry, _ENTRY_KEYS),
            *((sense, _SENSE_KEYS) for sense in entry.get("senses", ())),
        ]:
            for key in part.keys() - known:
                about.unmapped[key] += step
                about.unread[key] += step * len(json.encode(part[key]))


def is_xml(path: FilePath) -> bool:
    return head_of(path).startswith(b"<")


def _text(text: str) -> str:
    """Unlike `tidy`, this keeps the white space within: in JSON it is never indentation."""
    return text.strip() if text.isascii() else normalize("NFC", text.strip())


def _objects(listed: Any) -> list[dict[str, Any]]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list | tuple) else []


def _string(holder: dict[str, Any], key: str) -> str:
    return _text(text) if isinstance(text := holder.get(key), str) else ""


def _pronunciation(pronunciations: Any) -> str:
    listed = _objects(to_builtins(pronunciations))
    transcriptions = [each for one in listed for each in _objects(one.get("transcriptions"))]
    return reduce(with_pronunciation, (_string(each, "text") for each in transcriptions), "")


class _Dmlex(Reader):
    def __init__(self, options: ReadOptions, about: Dictionary, resource: model.Resource) -> None:
        super().__init__(options, about)
        self.resource, self.places = resource, 0
        self.own = self.tag(resource.lang_code) or self.unstated
        about.title, about.language = _text(resource.title), self.own
        about.credits = tuple(credits_in(" ".join(tag.description for tag in resource.source_identity_tags)))
        if len(resource.translation_languages) == 1:
            self.into = self.tag(resource.translation_languages[0])
        self.pos_tags = {tag.tag: tag for tag in resource.part_of_speech_tags}
        self.label_tags = {tag.tag: tag for tag in resource.label_tags}
        self.type_tags = {tag.tag: tag.description for tag in resource.label_type_tags}
        self.tagged_pos, self.tagged_label = cache(self._tagged_pos), cache(self._tagged_label)
        self.tagged_gender = cache(self._tagged_gender)

    def entries(self) -> list[Entry]:
        entries = list(filter(self.kept, map(self._entry, self.resource.entries)))
        if self.resource.relations:
            known: dict[str, Entry | Sense] = {entry.id: entry for entry in entries}
            known |= {sense.id: sense for entry in entries for sense in entry.senses}
            for relation in self.resource.relations:
                self._relate(relation, known)
        return entries

    def _tagged_pos(self, tags: tuple[str, ...]) -> str:
        """A tag is the dictionary's own, so what its declaration says comes before its looks."""
        tags = tuple(tag for tag in tags if not self._own_gender(tag))
        self.about.pos_spellings.update(tags)
        for tag in tags:
            declared = self.pos_tags.get(tag, model.Tag(tag))
            names = (self.options.mapping.pos.get(tag, ""), *declared.same_as, declared.description, tag)
            if name := next(filter(None, map(part_of_speech, filter(None, names))), ""):
                return name
        return tags[0] if tags else ""

    def _own_gender(self, tag: str) -> str:
        """The gender of a tag that lexlink wrote for it."""
        description = self.pos_tags[tag].description if tag in self.pos_tags else ""
        return gender_named(description) if description.startswith(model.GENDER) else ""

    def _tagged_gender(self, parts_of_speech: tuple[str, ...], labels: tuple[str, ...]) -> str:
        """The gender in a part of speech such as `n-masc`, or in labels whose type is gender."""
        genders = [self._label_gender(tag) for tag in labels]
        for tag in parts_of_speech:
            declared = self.pos_tags.get(tag, model.Tag(tag))
            names = (*(iri.rpartition("#")[2] for iri in declared.same_as), declared.description, tag)
            genders.append(self._own_gender(tag) or next(filter(None, map(gender_of_noun, names)), ""))
        return reduce(with_gender, genders, "")

    def _label_gender(self, tag: str) -> str:
        declared = self.label_tags.get(tag, model.Tag(tag))
        if not re.search(
            "gender|genus", f"{declared.type_tag} {self.type_tags.get(declared.type_tag)}", re.I
        ):
            return ""
        return gender_within(tag) or gender_within(declared.description)

    def _tagged_label(self, tag: str) -> tuple[str, LabelKind | None, Level | None]:
        declared = self.label_tags.get(tag, model.Tag(tag))
        name = f"{declared.type_tag} {self.type_tags.get(declared.type_tag, '')}".lower()
        kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, name)), None)
        level = next((level for level in get_args(Level) if name.startswith(f"{level} ")), None)
        text = _text(tag.removesuffix(f" ({declared.type_tag})"))
        return text, kind or label_kind(declared.description), level

    def _labels(self, draft: Draft, tags: tuple[str, ...], level: Level) -> None:
        for tag in tags:
            if addition := unmark_text(tag):
                draft.additions.append(addition)
            else:
                text, kind, stated = self.tagged_label(tag)
                self.add_label(draft, text, kind, stated or level)

    def _entry(self, source: model.Entry) -> Entry:
        above = Sense("", _text(source.headword), self.tagged_pos(source.parts_of_speech), self.own)
        if source.labels:
            self._labels(draft := Draft(), source.labels, "sense")
            above = draft.under(above)
        if source.etymologies:
            self.unmapped["etymologies"] += len(source.etymologies)
        senses = [self._sense(sense, above) for sense in source.senses]
        forms = tuple([_text(form.text) for form in source.inflected_forms]) if source.inflected_forms else ()
        entry = Entry(above.lemma, above.pos, self.own, senses, source.id, (), forms)
        entry.homograph = str(source.homograph_number)
        entry.gender = self.tagged_gender(source.parts_of_speech, source.labels)
        if source.pronunciations:
            entry.pronunciation = _pronunciation(source.pronunciations)
        return entry

    def _translation(self, source: model.Text, language: str, draft: Draft) -> Translation:
        if not (source.parts_of_speech or source.labels or source.pronunciations):
            return Translation(_text(source.text), language)
        labels = []
        for tag in source.labels:
            first = len(draft.labels)
            self._labels(draft, (tag,), "translation")
            labels += [] if self._label_gender(tag) else draft.labels[first:]
        gender, own = gender_and_labels(
            tuple(labels), self.tagged_gender(source.parts_of_speech, source.labels)
        )
        pos, sounds = self.tagged_pos(source.parts_of_speech), _pronunciation(source.pronunciations)
        return Translation(_text(source.text), language, pos, gender, own, sounds)

    def _sense(self, source: model.Sense, above: Sense) -> Sense:
        draft = Draft("", source.id)
        if source.indicator:
            draft.indicators.append(_text(source.indicator))
        for each in source.definitions:
            if each.definition_type and (addition := unmark(each.text, each.definition_type)):
                draft.additions.append(addition)
            elif each.text:
                draft.definitions.append(_text(each.text))
        if source.labels:
            self._labels(draft, source.labels, "sense")
        if explanations := source.headword_explanations:
            texts = [(_text(each.text), self.tag(each.lang_code) or self.into) for each in explanations]
            draft.definitions += self.in_one_language(texts, self.own)
        for each in source.headword_translations:
            language = self.tag(each.lang_code) if each.lang_code else self.into
            if each.labels and (addition := marked_word(each.labels)):
                pos = self.tagged_pos(each.parts_of_speech) if each.parts_of_speech else ""
                draft.additions.append(added_word(addition, each, language, pos))
            elif each.text and (not self.target or self.wants_glosses(language)):
                draft.translations.append(self._translation(each, language, draft))
        for each in source.examples:
            if each.source_identity and (addition := unmark(each.text, each.source_identity)):
                draft.additions.append(addition)
                continue
            if text := _text(each.text):
                draft.examples.append(text)
            if each.labels:
                self._labels(draft, each.labels, "example")
            for translated in _objects(each.example_translations):
                language = self.tag(_string(translated, "langCode"))
                self.translate_example(draft, text, _string(translated, "text"), language)
        sense = draft.under(above)
        sense.place = self.places = self.places + 1
        return sense

    def _relate(self, relation: model.Relation, known: dict[str, Entry | Sense]) -> None:
        """Types and roles are the dictionary's own too, and are understood by their names."""
        members = [(known[m.ref], m.role.lower()) for m in relation.members if m.ref and m.ref in known]
        kind, used = relation.type.lower(), False
        for member, role in members if len(members) <= _MOST_MEMBERS else ():
            for other, other_role in members:
                if other is not member and not (role and role == other_role and not kind.startswith("syn")):
                    used |= _take(member, other, other_role, kind)
        if not used:
            self.unmapped[f"relation {relation.type}"] += 1


def _take(member: Entry | Sense, other: Entry | Sense, role: str, kind: str) -> bool:
    """Give a member what a relation says of it, by the other member's role."""
    if kind.startswith("subsens") and isinstance(member, Sense) and isinstance(other, Sense):
        if role.startswith(("super", "parent")):
            member.parent, member.parent_definition = other.id, other.definition
        return True
    field = "variants" if kind.startswith("variant") else relation_field(role) or relation_field(kind)
    holders = member.senses if isinstance(member, Entry) and field != "variants" else [member]
    for holder in holders:
        if hasattr(holder, field) and other.lemma != holder.lemma:
            setattr(holder, field, (*getattr(holder, field), other.lemma))
    return bool(field)
