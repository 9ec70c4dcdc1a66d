"""Dictionaries in TEI: FreeDict's and WikDict's, TEI Lex-0, and the guidelines' own."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO
from xml.sax.saxutils import quoteattr

from lxml import etree
from msgspec.structs import replace

from lexlink.files import FilePath
from lexlink.formats.marks import TRACE, unmark
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Draft, add_parent, by_part_of_speech, replaced, tidy
from lexlink.formats.tei import languages, layout
from lexlink.formats.tei.forms import Head, TeiForms
from lexlink.formats.tei.layout import ENTRIES, PHRASES, Run
from lexlink.formats.tei.prose import Prose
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
from lexlink.formats.xml_reader import settle, withdraw
from lexlink.lexicon import Addition, Dictionary, Entry, Sense

_LANG = LANG.decode()
_HOLDERS = ENTRIES | {"sense"}
_NOTHING = Sense()
# The fields that a part may fill.
_FILLED = {
    "def": ("definition",),
    "cit": ("translations", "examples"),
    "note": ("indicator",),
    "gloss": ("indicator",),
    "usg": ("indicator",),
}


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return _Tei(path, options, about).entries()


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    _Tei(path, options, Dictionary()).patch(dictionary, stream)


class _Tei(TeiForms):
    KIND, ROOTS = "TEI", ("TEI", "TEI.2", "teiCorpus", "text", "body", "div", *ENTRIES)
    RECORDS = ENTRIES | {"teiHeader"}

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.container: Element | None = None
        self.around = ""  # the xml:lang in force around the entries
        self.overruled = ""  # such an xml:lang that is plainly not the headwords'
        self.declared = ""  # the headwords' language, by the header or the file's name
        self.translated: dict[str, bool] = {}  # for each such xml:lang, whether it is the translations'
        self.gathered: list[Entry] = []  # from the present record
        self.run_ends: set[Element] = set()  # stand for senses that have no element of their own
        self._name_languages(None)

    def record(self, element: Element) -> list[Entry]:
        if NAMES[element.tag] == "teiHeader":
            self._header(element)
            return []
        if (container := element.getparent()) is not self.container:
            self._enter(container)
        self.gathered, self.headword = [], ""
        if self.run_ends:
            self.run_ends.clear()
        self._walk(element, _NOTHING, None, self.around, 0)
        if len(self.gathered) > 1:  # a heading over homonyms is no entry itself
            filled = {entry.lemma for entry in self.gathered if entry.senses}
            self.gathered = [entry for entry in self.gathered if entry.senses or entry.lemma not in filled]
        elif not self.gathered:
            self.about.unread["entries without a headword"] += len(text_of(element))
        entries = []
        for entry in self.gathered or [Entry("")]:
            if self.kept(entry):
                entries += by_part_of_speech(entry)
        if self.overruled and entries and entries[0].language == self.declared:
            note = f"entries tagged {self.overruled} read as {self.declared}, by the name or the title"
            self.about.notes[note] += 1
        return entries

    def addition(self, element: Element) -> Addition | None:
        return unmark(text_of(element), mark) if (mark := element.get("n")) else None

    def add(self, sense: Element, addition: Addition) -> None:
        if addition.field != TRACE:  # that stands on its translation, which stays as it is
            sense.append(added := self._element_for(addition, sense))
            settle(added)

    def amend(self, sense: Element, additions: Sequence[Addition]) -> None:
        if sense not in self.run_ends:
            super().amend(sense, additions)
            return
        while (following := sense.getnext()) is not None and self.addition(following):
            withdraw(following)
        for addition in reversed(additions):
            if addition.field != TRACE:
                sense.addnext(self._element_for(addition, sense))

    def _element_for(self, addition: Addition, neighbour: Element) -> Element:
        markup = addition_markup(addition, lex0=self.document.root.get("type") == "lex-0")
        namespace = quoteattr(etree.QName(neighbour).namespace or "")
        return etree.fromstring(f"<sense xmlns={namespace}>{markup}</sense>")[0]

    def _header(self, header: Element) -> None:
        about = self.about
        if (title := header.find(".//{*}titleStmt/{*}title")) is not None:
            about.title = about.title or text_of(title)
        if (terms := header.find(".//{*}availability")) is not None:
            targets = [each.get("target", "") for each in terms.iter("{*}licence")]
            about.licence = about.licence or text_of(terms) or " ".join(targets).strip()
        self._name_languages(header)

    def _name_languages(self, header: Element | None) -> None:
        # FreeDict names its files by their languages, which the older ones state nowhere else, or wrongly.
        self.named = languages.named_pair(self.path, header)
        stated = languages.Pair() if header is None else languages.stated_pair(header)
        self.declared = stated.source or self.named.source
        self.into = stated.target or self.named.target or self.into

    def _enter(self, container: Element | None) -> None:
        """Take stock of the element that holds the entries from here on."""
        if container is not None and self.container is None:
            is_lex0 = self.document.root.get("type") == "lex-0"
            is_bilingual = self.named.source != self.named.target and not is_lex0
            self.defines_by_equivalents = languages.defines_by_equivalents(container, is_bilingual)
        self.container, self.around, self.overruled = container, "", ""
        if container is None or not (language := self.tag(inherited_language(container))):
            return
        if language not in self.translated:
            self.translated[language] = languages.first_translations_languages(container) == {language} or (
                language == self.into and self.declared not in ("", language)
            )
        if self.translated[language]:  # as in Ding's files
            self.into = self.into or language
        elif self._is_wrong(language, container):
            self.overruled = language
        else:
            self.around = language

    def _is_wrong(self, language: str, container: Element) -> bool:
        """Whether the language of the whole text goes against the dictionary's name, as a template's may."""
        source = self.named.source
        is_a_part = NAMES[container.tag] == "div" and container.get(LANG)
        return bool(source) and source == self.declared != language.partition("-")[0] and not is_a_part

    def _walk(self, element: Element, above: Sense, entry: Entry | None, lang: str, depth: int) -> int:
        """Read an entry or a sense and all below it. Returns how many senses the entry above gained."""
        self.check_depth(depth, element)
        draft, name = Draft(), NAMES[element.tag]
        for key, value in attributes(element):
            if key in (ID, "id"):
                draft.id = source_id(value) if "_x" in value else value
            elif key == _LANG:
                lang = value
            elif key == "n" and name == "sense":
                draft.number = value.strip(" .")
        parts = children(element)
        names = tuple([NAMES[part.tag] for part in parts])
        if name != "entryFree" and layout.is_plain(names):
            return self._read(element, name, parts, names, draft, above, entry, lang, depth)
        return self._read_runs(element, draft, above, entry, lang, depth)

    def _read_runs(
        self, element: Element, draft: Draft, above: Sense, entry: Entry | None, lang: str, depth: int
    ) -> int:
        """Read an element whose parts may fall into several parts of speech, or belong to derivatives."""
        name, parts = NAMES[element.tag], layout.unwrapped(element)
        has_headword = name == "hom" and bool(above.lemma)
        runs = layout.runs(parts, has_headword=has_headword, inherits_pos=bool(above.pos))
        if len(runs) > 1 or parts != children(element):
            filled = {field for part in parts for field in _FILLED.get(NAMES[part.tag], ())}
            if len(runs) == 1:  # what stood in highlighting was passed over
                draft.mend(2, "read", "pos", "labels", *filled)
            else:
                draft.mend(2, "reworded", "pos", "labels", *filled)
        gained, first, whole = 0, len(self.gathered), draft
        for run in runs:
            if run is not runs[0]:
                draft = Draft(number=whole.number, mends=whole.mends)
                if name != "sense" and len(self.gathered) > first:
                    entry = self.gathered[first]
                    above = replace(above, lemma=entry.lemma, language=entry.language)
            kind = "re" if run.is_other_word else name if run is runs[0] or name == "sense" else "hom"
            if run.is_other_word:
                draft.mends += replaced(2, "lemma", self.headword)
            names = tuple([NAMES[part.tag] for part in run.parts])
            holder = self._end_of(run) if len(runs) > 1 and run.parts else element
            gained += self._read(holder, kind, run.parts, names, draft, above, entry, lang, depth)
        return gained

    def _end_of(self, run: Run) -> Element:
        """The part after which a run's additions stand."""
        own = [part for part in run.parts if NAMES[part.tag] and not self.addition(part)]
        end = next((part for part in reversed(own) if NAMES[part.tag] not in _HOLDERS), own[-1])
        self.run_ends.add(end)
        return end

    def _read(
        self,
        element: Element,
        name: str,
        parts: list[Element],
        names: tuple[str, ...],
        draft: Draft,
        above: Sense,
        entry: Entry | None,
        lang: str,
        depth: int,
    ) -> int:
        """Read parts that belong together, as the children of an element of this name."""
        head, inner, language = None, [], above.language
        for child, part in zip(parts, names):  # noqa: B905 (they are of one length, and the check is slow)
            if part in _HOLDERS:
                inner.append(child)
            elif part == "form" or part == "orth" or (part == "quote" and name == "cit"):
                head = head or Head(entry is None or _is_homograph(element, name))
                self.form(child, head, draft)
            elif child.get(b"n") and (addition := self.addition(child)):
                draft.additions.append(addition)
            elif part == "cit" and child.get(b"type") in PHRASES:
                inner.append(child)
            elif inner and draft.is_pos_stated and layout.states_pos(child, part):
                self.skip(child)  # it leads to no meaning, and is not that of the senses before it
                draft.mend(2, "reworded", "pos", "labels")
            else:
                self.part(child, part, draft, lang, language or self._language(head, lang))
        if not (draft.definitions or draft.translations):
            self._read_bare_text(element, name, parts, draft, bool(inner))
        elif (text := element.text) and not text.isspace() and element not in self.run_ends:
            self.about.unread[f"bare text in <{name}>"] += len(_bare_text(element))

        own = entry
        if head or name != "sense":
            own, above = self._owner(element, name, head or Head(False), draft, entry, above, lang)
        # WikDict's layout: translations, and under them a sense for each gloss.
        if above.translations and draft.definitions and not (draft.translations or draft.indicators or inner):
            if above.definition:
                draft.mend(2, "moved", "indicator")
                draft.mend(2, "reworded", "definition")
            else:
                draft.indicators, draft.definitions = draft.definitions, []
        sense, gained = draft.under(above), 0
        if inner:
            first = len(own.senses) if own else 0
            gained = self._read_inner(
                inner, sense if name == "sense" else replace(sense, id=""), own, lang, depth
            )
            if own and (draft.definitions or draft.translations) and add_parent(own, first, sense, draft):
                sense.place, gained = self.place(element), gained + 1
        if not gained and (draft.says_something or (name == "sense" and not inner)):
            if own is None:
                self.about.notes["senses without a headword left out"] += 1
                return 0
            sense.place, gained = self.place(element), 1
            own.senses.append(sense)
        return gained if own is entry or (own and entry and own.lemma == entry.lemma) else 0

    def _read_inner(
        self, inner: list[Element], sense: Sense, own: Entry | None, lang: str, depth: int
    ) -> int:
        gained = 0
        plain = sense.translations and not (
            sense.id or sense.indicator or sense.definition or sense.additions
        )
        for child in inner:
            if own and plain and (gloss := _plain_gloss(child)):
                own.senses.append(replace(sense, indicator=gloss, place=self.place(child)))
                gained += 1
            else:
                gained += self._walk(child, sense, own, lang, depth + 1)
        return gained

    def _read_bare_text(
        self, element: Element, name: str, parts: list[Element], draft: Draft, has_inner: bool
    ) -> None:
        """Older files put the definition straight into the sense, or after an entry's grammar."""
        if has_inner and (name != "sense" or not element.text or element.text.isspace()):
            return
        if element in self.run_ends or name != "sense":
            text = self._text_after_head(parts)
        else:
            text = Prose(self.headword, layout.STRUCTURE).of(element)
        if not any(map(str.isalpha, text)):
            return
        if name != "sense" or has_inner or draft.says_something:
            draft.mend(2, "read", "definition")
        elif text != _bare_text(element):
            draft.mend(2, "reworded", "definition")
        draft.definitions.append(text)

    def _text_after_head(self, parts: list[Element]) -> str:
        """The running text that follows the last form or part of speech."""
        heads = [
            part for part in parts if NAMES[part.tag] in layout.FORMS or NAMES[part.tag] in layout.GRAMMAR
        ]
        prose, members = Prose(self.headword, layout.STRUCTURE), set(parts)
        node: Element | None = heads[-1] if heads else None
        while node is not None and NAMES[node.tag] not in _HOLDERS:
            prose.pieces.append(node.tail or "")
            for sibling in node.itersiblings():
                if sibling not in members:
                    return prose.text().lstrip(" ,;:.")
                prose.add(sibling)
            node = node.getparent()  # out of a wrapper
        return prose.text().lstrip(" ,;:.")

    def _owner(
        self,
        element: Element,
        name: str,
        head: Head,
        draft: Draft,
        entry: Entry | None,
        above: Sense,
        lang: str,
    ) -> tuple[Entry | None, Sense]:
        """The entry that an element's senses belong to, and what they inherit."""
        if not head.lemmas and (entry is None or name == "re" or element.get("type") == "relatedEntry"):
            head.lemmas = head.variants[:1] or head.forms[:1]
        if head.lemmas and (entry is None or name != "sense" or head.lemmas[0] != entry.lemma):
            lemma, language = head.lemmas[0], self._language(head, lang if name != "sense" else "", above)
            under = entry.lemma if entry and name != "sense" and not head.is_main else ""
            entry = Entry(lemma, draft.pos, language, [], "" if name == "sense" else draft.id, (), (), under)
            if name == "entry" and (number := element.get(b"n", "")).isdecimal() and len(number) < 3:
                entry.homograph = number
            self.gathered.append(entry)
            # A phrase keeps the labels of the sense that it stands in, and nothing else of the headword's.
            above = Sense("", lemma, "", language, labels=above.labels if name == "cit" else ())
        elif entry is not None and name != "sense":  # a homonym
            entry = replace(entry, pos=draft.pos or above.pos, senses=[], id=draft.id)
            self.gathered.append(entry)
        if entry is not None and (len(head.lemmas) > 1 or head.variants or head.forms):
            spellings = dict.fromkeys((*entry.variants, *head.lemmas, *head.variants))
            entry.variants = tuple(spelling for spelling in spellings if spelling != entry.lemma)
            entry.forms = tuple(dict.fromkeys((*entry.forms, *head.forms)))
        return entry, above

    def _language(self, head: Head | None, lang: str, above: Sense | None = None) -> str:
        if head and head.language:
            return self.tag(head.language)
        return (above and above.language) or self.tag(lang) or self.declared or self.unstated


def _is_homograph(element: Element, name: str) -> bool:
    parent = element.getparent()
    return name == "hom" or (name == "entry" and parent is not None and NAMES[parent.tag] == "superEntry")


def _plain_gloss(sense: Element) -> str:
    """The text of `<sense><def>…</def></sense>`. Most of WikDict is such, and is spared the whole walk."""
    if (
        len(sense) != 1
        or NAMES[(gloss := sense[0]).tag] != "def"
        or sense.keys()
        or gloss.keys()
        or len(gloss)
    ):
        return ""
    return text_of(gloss) if NAMES[sense.tag] == "sense" else ""


def _bare_text(element: Element) -> str:
    """The text between an element's children."""
    return tidy(" ".join([element.text or "", *(child.tail or "" for child in element)]))
