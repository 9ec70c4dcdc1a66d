"""Lexicons in LIFT, as FieldWorks, WeSay and The Combine write it."""

import re
from collections.abc import Iterator
from functools import cache, reduce

from lexlink.files import FilePath
from lexlink.formats.drafts import Draft, add_parent, replaced
from lexlink.formats.lift_additions import set_aside, take_credits
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import is_sound, is_spelling, relation_field, tidy, with_pronunciation
from lexlink.formats.xml_input import NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Addition, Dictionary, Entry, Sense, Translation
from lexlink.text.genders import gender_of_noun, gender_within

# The names of traits, and the types of notes and fields, that the matcher has a use for.
_FIELDS = {
    **dict.fromkeys(("semantic-domain", "semantic-domain-ddp4", "semantic_domain", "domain-type"), "domain"),
    **dict.fromkeys(("dialect", "dialects", "dialect-labels"), "region"),
    "usage-type": "register",
    "usage": "labels",
    "scientific-name": "related",
    "inflection-feature": "grammar",
}
_GENDER_FEATURE = re.compile(r"\bgen(?:der)?:(\w+)")  # FieldWorks writes `{nagr}[gen:f num:sg]`
_FORMS = ("plural", "singular")
_MOST_COMPARED = 100  # glosses, of which a reversal may repeat one


_Form = tuple[str, str]  # a text and its language


def _written(forms: list[_Form]) -> list[_Form]:
    """The forms in ordinary writing, or else the transcriptions. The name of a sound file is no text."""
    spellings = [(text, language) for text, language in forms if is_spelling(language)]
    return spellings or [(text, language) for text, language in forms if not is_sound(language)]


def _transcribed(forms: list[_Form], known: str = "") -> str:
    return reduce(with_pronunciation, (text for text, language in forms if not is_sound(language)), known)


def _in_order(senses: list[Element]) -> list[Element]:
    try:
        return sorted(senses, key=lambda sense: int(sense.get("order", "")))
    except ValueError:  # not all of them have an order
        return senses


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return LiftReader(path, options, about).entries()


class LiftReader(XmlReader):
    """Relations name entries and senses by id, so the entries wait for the end of the file."""

    KIND, ROOTS, RECORDS = "LIFT", ("lift",), ("entry", "header")
    ASIDE = frozenset(
        {"translation", "illustration", "media", "reference", "source", "phonology", "bibliography"}
        | {"grammar", "questions", "comment", "Parsing Note", "languagenotes", "import-residue"}
    )

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.read: list[Entry] = []
        self.variants: list[str] = []  # of the present entry
        self.inflected: list[str] = []
        self.earlier: dict[Element, list[Addition]] = {}  # its additions, by sense
        self.writing_system = cache(self._writing_system)
        self.lemmas: dict[str | None, str] = {}
        self.relations: list[tuple[list[Sense], str, list[str]]] = []  # senses, a field, and ids

    def record(self, element: Element) -> list[Entry]:
        if element.tag == "header":
            self.about.credits += tuple(take_credits(element))
            return []
        self.earlier = set_aside(element)
        if element.get("dateDeleted"):
            self.about.notes["deleted entries left out"] += 1
            return []
        holders = [*element.iterchildren("citation"), *element.iterchildren("lexical-unit")]
        forms = [form for holder in holders for form in self._forms(holder)]
        spellings = _written(forms)
        lemma, language = spellings[0] if spellings else ("", "")
        entry = Entry(lemma, "", language or self.unstated, [], element.get("id") or element.get("guid", ""))
        entry.homograph = element.get("order", "").lstrip("0")
        if self.kept(entry):
            self.variants, self.inflected = [text for text, _ in spellings], []
            if len(spellings) < len(forms):
                entry.pronunciation = _transcribed([form for form in forms if form not in spellings])
            top = Sense("", lemma, "", entry.language)
            first, _ = forms[0]
            if lemma != first:
                top.mends = replaced(2, "lemma", first)
            self._walk(element, top, entry, 0)
            entry.variants = tuple(dict.fromkeys(text for text in self.variants if text != lemma))
            entry.forms = tuple(self.inflected)
            self.read += self.parted(entry)
        elif not lemma:
            self.about.unread["entries without a headword"] += len(text_of(element))
        return []

    def rest(self) -> list[Entry]:
        for senses, field, targets in self.relations:
            if lacking := sum(target not in self.lemmas for target in targets):
                self.about.notes["relations to entries that the file lacks left out"] += lacking
            lemmas = dict.fromkeys(self.lemmas[target] for target in targets if target in self.lemmas)
            for sense in senses:
                known = {sense.lemma, *getattr(sense, field)}
                fresh = [lemma for lemma in lemmas if lemma not in known]
                setattr(sense, field, (*getattr(sense, field), *fresh))
        return self.read

    def _walk(self, element: Element, above: Sense, entry: Entry, depth: int) -> None:
        self.check_depth(depth, element)
        draft, inner, first = Draft(additions=self.earlier.get(element, [])), [], len(entry.senses)
        relations: dict[str, list[str]] = {}
        self.lemmas[element.get("id", "")] = self.lemmas[element.get("guid")] = entry.lemma
        if depth:
            draft.id = element.get("id", "")
        for child in children(element):
            name = NAMES[child.tag]
            if name in ("sense", "subsense"):
                inner.append(child)
            elif name == "relation":
                if field := relation_field(child.get("type", "")):
                    relations.setdefault(field, []).extend(filter(None, [child.get("ref")]))
                else:
                    self.skip(child)
            elif name not in ("lexical-unit", "citation"):
                self._part(child, name, draft, entry)
        sense = draft.under(above)
        for child in _in_order(inner) if len(inner) > 1 else inner:
            self._walk(child, sense, entry, depth + 1)
        if depth and not inner:
            sense.place = self.place(element)
            entry.senses.append(sense)
        elif depth and add_parent(entry, first, sense, draft):
            sense.place = self.place(element)
        if draft.gender:
            self.give_gender(entry.senses[first:], draft.gender)
        self.relations += [(entry.senses[first:], field, targets) for field, targets in relations.items()]

    def _part(self, element: Element, name: str, draft: Draft, entry: Entry) -> None:
        if name == "gloss":
            self._translate(self._form(element), draft)
        elif name == "definition":
            forms = self._written_for(element, draft, "definition")
            draft.definitions += self.in_one_language(forms, entry.language)
        elif name == "grammatical-info":
            word_class = tidy(element.get("value", ""))
            draft.pos, draft.gender = self.pos(word_class), gender_of_noun(word_class) or draft.gender
            for child in children(element):
                self._part(child, NAMES[child.tag], draft, entry)
        elif name == "example":
            self._example(element, draft)
        elif name == "pronunciation":
            entry.pronunciation = _transcribed(self._forms(element), entry.pronunciation)
        elif name == "reversal":
            known = draft.translations[:_MOST_COMPARED]
            self._translate([form for form in self._forms(element) if Translation(*form) not in known], draft)
        elif name == "variant":
            is_inflected = element.find("trait[@name='paradigm']") is not None
            texts = self.inflected if is_inflected else self.variants
            texts += self._spellings(element)
        elif name == "trait":
            if field := _FIELDS.get(trait := element.get("name", "")):
                # A semantic domain starts with its number in the list.
                self.add_text(draft, field, re.sub(r"^\d[\d.]* ", "", tidy(element.get("value", ""))))
                if field == "grammar" and (feature := _GENDER_FEATURE.search(element.get("value", ""))):
                    draft.gender = gender_within(feature[1])
            elif trait.lower() == "gender":
                draft.gender = self.gender(element.get("value", ""))
            else:
                self.unmapped[f'<trait name="{trait}">'] += 1
        elif name in ("note", "field") and (field := _FIELDS.get(element.get("type", ""))):
            for text in self.in_one_language(self._forms(element), entry.language):
                self.add_text(draft, field, text)
        elif name == "field" and element.get("type", "").lower() in _FORMS:
            self.inflected += self._spellings(element)
        else:
            self.skip(element)

    def _example(self, element: Element, draft: Draft) -> None:
        for example, _ in self._written_for(element, draft, "examples")[:1]:
            draft.examples.append(example)
            translations = element.findall("translation")
            # A literal or a back translation is for the linguist, and serves only where there is no other.
            free = [each for each in translations if not re.match("(?i)literal|back", each.get("type", ""))]
            for translation in free or translations:
                for text, language in self._forms(translation):
                    if is_spelling(language):
                        self.translate_example(draft, example, text, language)

    def _translate(self, forms: list[_Form], draft: Draft) -> None:
        for text, language in forms:
            if is_spelling(language):
                self.add_text(draft, "translations", text, language)
            else:
                draft.mend(2, "reworded", "translations")

    def _written_for(self, element: Element, draft: Draft, field: str) -> list[_Form]:
        forms = self._forms(element)
        if (written := _written(forms)) != forms:
            draft.mend(2, "replaced", field)
        return written

    def _form(self, form: Element) -> list[_Form]:
        is_plain = len(form) == 1 and form[0].tag == "text"
        text = text_of(form[0] if is_plain else next(form.iterchildren("text"), form))
        return [(text, self.writing_system(form.get(b"lang", "")))] if text else []

    def _spellings(self, element: Element) -> list[str]:
        return [text for text, language in self._forms(element) if is_spelling(language)]

    def _writing_system(self, code: str) -> str:
        """A writing system of an unknown language, such as `zxx-fonipa`, must still show what it is."""
        return self.tag(code) if is_spelling(code) else self.tag(code) or code

    def _forms(self, element: Element) -> list[_Form]:
        forms = []
        for child in children(element):
            if child.tag == "form":
                forms += self._form(child)
            elif child.tag != "translation" or element.tag != "example":
                self.skip(child)
        return forms
