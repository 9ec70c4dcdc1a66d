"""Dictionaries in TEI: FreeDict's and WikDict's, TEI Lex-0, and the guidelines' own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO
from xml.sax.saxutils import quoteattr

from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from lexlink.files import FilePath
from lexlink.formats.marks import TRACE, unmark
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Draft, by_part_of_speech, tidy
from lexlink.formats.tei.parts import TeiParts
from lexlink.formats.tei.writer import addition_markup, source_id
from lexlink.formats.xml_input import (
    ID,
    LANG,
    NAMES,
    Element,
    attributes,
    children,
    inherited_language,
    text_of,
)
from lexlink.formats.xml_reader import settle
from lexlink.lexicon import Addition, Dictionary, Entry, Sense

_LANG = LANG.decode()
_ENTRIES = frozenset({"entry", "entryFree", "superEntry", "re", "hom"})
_PHRASES = frozenset({"idiom", "phrase", "compound", "proverb", "phrasalVerb", "mwe", "expression"})
_INFLECTED = frozenset({"inflected", "infl", "paradigm", "plural"})
_VARIANTS = frozenset({"variant", "abbrev", "alt"})
_FIRST_TRANSLATIONS = etree.XPath(
    "(*[position() <= 20]/*[local-name() = 'sense']/*[starts-with(@type, 'trans')])"
    "/descendant-or-self::*/@xml:lang"
)


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return _Tei(path, options, about).entries()


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    _Tei(path, options, Dictionary()).patch(dictionary, stream)


class _Head(Struct):
    """The forms that an entry or a sense gives."""

    lemmas: list[str] = []
    variants: list[str] = []
    forms: list[str] = []
    language: str | None = None


class _Tei(TeiParts):
    KIND, ROOTS = "TEI", ("TEI", "TEI.2", "teiCorpus", "text", "body", "div", *_ENTRIES)
    RECORDS = _ENTRIES | {"teiHeader"}

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.container: Element | None = None
        self.around = ""  # the xml:lang in force around the entries
        self.declared = ""  # the headwords' language, by the header
        self.translated: dict[str, bool] = {}  # for each such xml:lang, whether it is the translations'
        self.found: list[Entry] = []

    def record(self, element: Element) -> list[Entry]:
        if NAMES[element.tag] == "teiHeader":
            self._header(element)
            return []
        if (container := element.getparent()) is not self.container:
            self.container, self.around = container, self._around(container)
        self.found = []
        self._walk(element, _NOTHING, None, self.around, 0)
        if len(self.found) > 1:  # a heading over homonyms is no entry itself
            filled = {entry.lemma for entry in self.found if entry.senses}
            self.found = [entry for entry in self.found if entry.senses or entry.lemma not in filled]
        entries = []
        for entry in self.found or [Entry("")]:
            if self.kept(entry):
                entries += by_part_of_speech(entry)
        return entries

    def addition(self, element: Element) -> Addition | None:
        return unmark(text_of(element), mark) if (mark := element.get("n")) else None

    def add(self, sense: Element, addition: Addition) -> None:
        if addition.field == TRACE:  # it stands on its translation, which stays as it is
            return
        markup = addition_markup(addition, lex0=self.document.root.get("type") == "lex-0")
        namespace = quoteattr(etree.QName(sense).namespace or "")
        sense.append(added := etree.fromstring(f"<sense xmlns={namespace}>{markup}</sense>")[0])
        settle(added)

    def _header(self, header: Element) -> None:
        about = self.about
        if (title := header.find(".//{*}titleStmt/{*}title")) is not None:
            about.title = about.title or text_of(title)
        if (terms := header.find(".//{*}availability")) is not None:
            targets = [each.get("target", "") for each in terms.iter("{*}licence")]
            about.licence = about.licence or text_of(terms) or " ".join(targets).strip()
        # FreeDict names its files by their languages, which the older ones state nowhere else.
        pair = re.match(r"([a-z]{3})-([a-z]{3})\.", Path(self.path).name)
        if pair and "freedict" in text_of(header).lower():
            self.declared, self.into = self.tag(pair[1]), self.tag(pair[2])
        roles: dict[str, list[str]] = defaultdict(list)
        for language in header.iterfind(".//{*}langUsage/{*}language"):
            roles[language.get("role", "")].append(self.tag(language.get("ident")))
        if len(sources := roles["sourceLanguage"] or roles["objectLanguage"]) == 1:
            self.declared = sources[0]
        if len(roles["targetLanguage"]) == 1:
            self.into = roles["targetLanguage"][0]

    def _around(self, container: Element | None) -> str:
        """The language of the text as a whole, unless it is that of the translations, as in Ding's files."""
        if container is None or not (language := self.tag(inherited_language(container))):
            return ""
        if language not in self.translated:
            stated = [self.tag(code) for code in _FIRST_TRANSLATIONS(container)]  # type: ignore[union-attr]
            self.translated[language] = set(stated) == {language} or (
                language == self.into and self.declared not in ("", language)
            )
        if not self.translated[language]:
            return language
        self.into = self.into or language
        return ""

    def _walk(self, element: Element, above: Sense, entry: Entry | None, lang: str, depth: int) -> int:
        """Read an entry or a sense and all below it. Returns how many senses the entry above gained."""
        self.check_depth(depth, element)
        draft, head, inner = Draft(), None, []
        name = NAMES[element.tag]
        for key, value in attributes(element):
            if key in (ID, "id"):
                draft.id = source_id(value) if "_x" in value else value
            elif key == _LANG:
                lang = value
            elif key == "n" and name == "sense":
                draft.number = value.strip(" .")
        for child in children(element):
            part = NAMES[child.tag]
            if part == "sense" or part in _ENTRIES:
                inner.append(child)
            elif part == "form" or part == "orth":
                head = self._form(child, head or _Head(), draft, "")
            elif child.get(b"n") and (addition := self.addition(child)):
                draft.additions.append(addition)
            elif part == "cit" and child.get(b"type") in _PHRASES:
                inner.append(child)
            elif part == "quote" and name == "cit":
                head = self._form(child, head or _Head(), draft, "")
            else:
                self.part(child, part, draft, lang, above.language or self._language(head, lang))
        if name == "sense" and not inner and not draft.says_something and (text := _bare_text(element)):
            draft.definitions.append(text)

        own = entry
        if head or name != "sense":
            own, above = self._owner(element, head or _Head(), draft, entry, above, lang)
        # WikDict's layout: translations, and under them a sense for each gloss.
        if above.translations and draft.definitions and not (draft.translations or draft.indicators or inner):
            draft.indicators, draft.definitions = draft.definitions, []
        sense, gained = draft.under(above), 0
        if inner:
            if name != "sense":
                sense.id = ""
            plain = sense.translations and not (sense.id or sense.indicator or sense.additions)
            for child in inner:
                if own and plain and (gloss := _plain_gloss(child)):
                    own.senses.append(replace(sense, indicator=gloss, place=self.place(child)))
                    gained += 1
                else:
                    gained += self._walk(child, sense, own, lang, depth + 1)
            sense.id = draft.id
        if not gained and (draft.says_something or (name == "sense" and not inner)):
            if own is None:
                self.about.notes["senses without a headword left out"] += 1
                return 0
            sense.place, gained = self.place(element), 1
            own.senses.append(sense)
        return gained if own is entry or (own and entry and own.lemma == entry.lemma) else 0

    def _owner(
        self, element: Element, head: _Head, draft: Draft, entry: Entry | None, above: Sense, lang: str
    ) -> tuple[Entry | None, Sense]:
        """The entry that an element's senses belong to, and what they inherit."""
        name = NAMES[element.tag]
        if not head.lemmas and (entry is None or name == "re" or element.get("type") == "relatedEntry"):
            head.lemmas = head.variants[:1] or head.forms[:1]
        if head.lemmas and (entry is None or name != "sense" or head.lemmas[0] != entry.lemma):
            lemma, language = head.lemmas[0], self._language(head, lang if name != "sense" else "", above)
            entry = Entry(lemma, draft.pos, language, [], "" if name == "sense" else draft.id)
            self.found.append(entry)
            # A phrase keeps the labels of the sense that it stands in, and nothing else of the headword's.
            above = Sense("", lemma, "", language, labels=above.labels if name == "cit" else ())
        elif entry is not None and name != "sense":  # a homonym
            entry = replace(entry, pos=draft.pos or above.pos, senses=[], id=draft.id)
            self.found.append(entry)
        if entry is not None and (len(head.lemmas) > 1 or head.variants or head.forms):
            spellings = dict.fromkeys((*entry.variants, *head.lemmas, *head.variants))
            entry.variants = tuple(spelling for spelling in spellings if spelling != entry.lemma)
            entry.forms = tuple(dict.fromkeys((*entry.forms, *head.forms)))
        return entry, above

    def _language(self, head: _Head | None, lang: str, above: Sense | None = None) -> str:
        if head and head.language:
            return self.tag(head.language)
        return (above and above.language) or self.tag(lang) or self.declared or self.unstated

    def _form(self, element: Element, head: _Head, draft: Draft, outer: str) -> _Head:
        kind = element.get(b"type", "")
        kind = outer if outer in _INFLECTED else kind or outer
        words = head.forms if kind in _INFLECTED else head.variants if kind in _VARIANTS else head.lemmas
        head.language = head.language or element.get(LANG)
        if NAMES[element.tag] != "form" or not len(element):
            if text := text_of(element):
                words.append(text)
            return head
        for child in children(element):
            name = NAMES[child.tag]
            if name == "orth":
                if text := text_of(child):
                    if not head.lemmas:
                        head.language = child.get(LANG) or head.language
                    words.append(text)
            elif name == "form":
                self._form(child, head, draft, kind)
            elif name == "pron":
                self.unmapped["<pron>"] += 1
            elif words is head.lemmas:
                self.part(child, name, draft, "", "")
            else:
                self.skip(child)
        return head


_NOTHING = Sense()


def _plain_gloss(sense: Element) -> str:
    """The text of `<sense><def>…</def></sense>`. Most of WikDict is such, and is spared the whole walk."""
    if len(sense) != 1 or NAMES[(gloss := sense[0]).tag] != "def" or sense.keys() or gloss.keys():
        return ""
    return text_of(gloss) if NAMES[sense.tag] == "sense" else ""


def _bare_text(sense: Element) -> str:
    """Older files put the definition straight into the sense."""
    text = tidy(" ".join([sense.text or "", *(child.tail or "" for child in sense)]))
    return text if any(map(str.isalpha, text)) else ""
