"""Dictionaries in TEI: FreeDict's and WikDict's, TEI Lex-0, and the guidelines' own."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from lexlink.files import FilePath
from lexlink.formats.drafts import Draft, add_parent, replaced
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import tidy
from lexlink.formats.tei import languages, layout
from lexlink.formats.tei.additions import addition_of
from lexlink.formats.tei.credits import take_credits
from lexlink.formats.tei.forms import Head, TeiForms
from lexlink.formats.tei.layout import ENTRIES, PHRASES, Run
from lexlink.formats.tei.prose import Prose
from lexlink.formats.tei.writer import source_id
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
from lexlink.lexicon import Addition, Dictionary, Entry, Sense, Translation

_LANG = LANG.decode()
_HOLDERS = ENTRIES | {"sense"}
_HEAD_PARTS = layout.FORMS | layout.GRAMMAR
_NOTHING = Sense()
# The fields that a part may fill.
_FILLED = {
    "def": ("definition",),
    "cit": ("translations", "examples"),
    "note": ("indicator",),
    "gloss": ("indicator",),
    "usg": ("indicator",),
}


_TAG = attrgetter("tag")


class _Scope(Struct, gc=False):
    """What is in force where an element stands."""

    above: Sense  # what its senses inherit
    entry: Entry | None
    lang: str  # the xml:lang
    depth: int


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return TeiReader(path, options, about).entries()


class TeiReader(TeiForms):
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

    def pass_over(self, element: Element) -> None:
        if NAMES[element.tag] == "teiHeader":
            self._header(element)
        elif (container := element.getparent()) is not self.container:
            self._enter(container)

    def record(self, element: Element) -> list[Entry]:
        self.pass_over(element)
        if NAMES[element.tag] == "teiHeader":
            return []
        self.gathered, self.headword = [], ""
        self.run_ends.clear()
        self._walk(element, _Scope(_NOTHING, None, self.around, 0))
        if self.placed is None:  # lxml frees an element slowly once its tree is dropped
            self.run_ends.clear()
        if len(self.gathered) > 1:  # a heading over homonyms is no entry itself
            filled = {entry.lemma for entry in self.gathered if entry.senses}
            self.gathered = [entry for entry in self.gathered if entry.senses or entry.lemma not in filled]
        elif not self.gathered:
            self.about.unread["entries without a headword"] += len(text_of(element))
        entries = self.parted(*filter(self.kept, self.gathered or [Entry("")]))
        if self.overruled and entries and entries[0].language == self.declared:
            note = f"entries tagged {self.overruled} read as {self.declared}, by the name or the title"
            self.about.notes[note] += 1
        return entries

    def addition(self, element: Element) -> Addition | None:
        return addition_of(element)

    def _header(self, header: Element) -> None:
        about = self.about
        about.credits += take_credits(header)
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

    def _walk(self, element: Element, scope: _Scope) -> int:
        """Read an entry or a sense and all below it. Returns how many senses the entry above gained."""
        draft, name = Draft(), NAMES[element.tag]
        for key, value in attributes(element):
            if key in (ID, "id"):
                draft.id = source_id(value) if "_x" in value else value
            elif key == _LANG:
                scope = replace(scope, lang=value)
            elif key == "n" and name == "sense":
                draft.number = value.strip(" .")
            elif key == "n" and name == "entry" and value.isdecimal() and len(value) < 3:
                draft.homograph = value
        parts = children(element)
        if name != "entryFree" and (names := layout.plain_names(tuple(map(_TAG, parts)))) is not None:
            return self._read(element, name, parts, names, draft, scope)
        return self._read_runs(element, draft, scope)

    def _read_runs(self, element: Element, whole: Draft, scope: _Scope) -> int:
        """Read an element whose parts may fall into several parts of speech, or belong to derivatives."""
        name, parts = NAMES[element.tag], layout.unwrapped(element)
        has_headword = name == "hom" and bool(scope.above.lemma)
        runs = layout.runs(parts, has_headword=has_headword, inherits_pos=bool(scope.above.pos))
        if len(runs) > 1 or parts != children(element):  # what stood in highlighting was once passed over
            filled = {field for part in parts for field in _FILLED.get(NAMES[part.tag], ())}
            whole.mend(2, "reworded" if len(runs) > 1 else "read", "pos", "labels", *sorted(filled))
        gained, first = 0, len(self.gathered)
        for run in runs:
            draft, kind = whole, name
            if run is not runs[0]:
                draft = Draft(number=whole.number, mends=whole.mends)
                kind = "re" if run.is_other_word else "sense" if name == "sense" else "hom"
                if name != "sense" and len(self.gathered) > first:
                    entry = self.gathered[first]
                    above = replace(scope.above, lemma=entry.lemma, language=entry.language)
                    scope = replace(scope, above=above, entry=entry)
            if run.is_other_word:
                draft.mends += replaced(2, "lemma", self.headword)
            holder = self._end_of(run, element) if len(runs) > 1 else element
            names = tuple(NAMES[part.tag] for part in run.parts)
            gained += self._read(holder, kind, run.parts, names, draft, scope)
        return gained

    def _end_of(self, run: Run, element: Element) -> Element:
        """The part after which a run's additions stand."""
        for part in reversed(run.parts):
            if NAMES[part.tag] and NAMES[part.tag] not in _HOLDERS and not self.addition(part):
                self.run_ends.add(part)
                return part
        return element

    def _read(
        self,
        element: Element,
        name: str,
        parts: list[Element],
        names: tuple[str, ...],
        draft: Draft,
        scope: _Scope,
    ) -> int:
        """Read parts that belong together, as the children of an element of this name."""
        above, entry, lang = scope.above, scope.entry, scope.lang
        head, inner, language = None, [], above.language
        for n, part in enumerate(names):
            child = parts[n]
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
        if draft.definitions or draft.translations:
            if (text := element.text) and not text.isspace() and element not in self.run_ends:
                self.about.unread[f"bare text in <{name}>"] += len(_bare_text(element))
        elif not inner or (name == "sense" and (element.text or "").strip()):
            self._read_bare_text(element, name, parts, draft, bool(inner))

        own = entry
        if head or name != "sense":
            own, above = self._owner(element, name, head or Head(False), draft, scope)
        if above.translations and draft.definitions and not (draft.translations or draft.indicators or inner):
            _take_for_gloss(draft, above)
        sense, gained = draft.under(above), 0
        if inner:
            first = len(own.senses) if own else 0
            sense.id = draft.id if name == "sense" else ""
            self.check_depth(scope.depth + 1, element)
            is_bare = not (name == "sense" or self.target or sense.additions or sense.number)
            is_bare = is_bare and not (sense.translations or sense.definition or sense.indicator)
            for child in inner:
                simple = self._read_simple(child, sense, own, lang) if own and is_bare else 0
                gained += simple or self._walk(child, _Scope(sense, own, lang, scope.depth + 1))
            sense.id = draft.id
            if own and (draft.definitions or draft.translations) and add_parent(own, first, sense, draft):
                sense.place, gained = self.place(element), gained + 1
        if not gained and (draft.says_something or (name == "sense" and not inner)):
            if own is None:
                self.about.notes["senses without a headword left out"] += 1
                return 0
            sense.place, gained = self.place(element), 1
            own.senses.append(sense)
        if draft.gender and own and gained and name == "sense":
            self.give_gender(own.senses[-gained:], draft.gender)
        return gained if own is entry or (own and entry and own.lemma == entry.lemma) else 0

    def _read_simple(self, element: Element, above: Sense, entry: Entry, lang: str) -> int:
        """Most of FreeDict's senses hold only plain translations, and WikDict's a sense for each gloss too.

        These are spared the whole walk. Returns how many senses there were, or 0 for anything else.
        """
        parts = children(element)
        if not parts or NAMES[parts[-1].tag] not in ("cit", "sense"):
            return 0
        translations, glosses, number = [], [], ""
        for key, value in attributes(element):
            if key != "n":
                return 0
            number = value.strip(" .")
        for child in parts:
            name, below = NAMES[child.tag], children(child)
            if not below or NAMES[below[-1].tag] not in ("quote", "def"):
                return 0
            for leaf in below:
                if len(leaf) or not (text := text_of(leaf)):
                    return 0
                path = (name, NAMES[leaf.tag])
                if path == ("cit", "quote") and child.get(b"type") == "trans" and not child.get(b"n"):
                    language = self._into(leaf.get(LANG) or child.get(LANG), lang, above.language)
                    translations.append(Translation(text, language))
                elif path == ("sense", "def") and len(below) == 1 and not (child.keys() or leaf.keys()):
                    glosses.append((text, child))
                else:
                    return 0
        if not translations or (element.text or "").strip() or NAMES[element.tag] != "sense":
            return 0
        words = tuple(translations)
        for gloss, holder in glosses or [("", element)]:
            place = self.place(holder)
            entry.senses.append(
                replace(above, translations=words, indicator=gloss, number=number, place=place)
            )
        return len(glosses) or 1

    def _read_bare_text(
        self, element: Element, name: str, parts: list[Element], draft: Draft, has_inner: bool
    ) -> None:
        """Older files put the definition straight into the sense, or after an entry's grammar."""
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
        heads = [part for part in parts if NAMES[part.tag] in _HEAD_PARTS]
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
        self, element: Element, name: str, head: Head, draft: Draft, scope: _Scope
    ) -> tuple[Entry | None, Sense]:
        """The entry that an element's senses belong to, and what they inherit."""
        entry, above = scope.entry, scope.above
        if not head.lemmas and (entry is None or name == "re" or element.get("type") == "relatedEntry"):
            head.lemmas = head.variants[:1] or head.forms[:1]
        if head.lemmas and (entry is None or name != "sense" or head.lemmas[0] != entry.lemma):
            lemma, language = (
                head.lemmas[0],
                self._language(head, scope.lang if name != "sense" else "", above),
            )
            under = entry.lemma if entry and name != "sense" and not head.is_main else ""
            entry = Entry(lemma, draft.pos, language, [], "" if name == "sense" else draft.id, (), (), under)
            entry.homograph, entry.gender = draft.homograph, draft.gender
            self.gathered.append(entry)
            # A phrase keeps the labels of the sense that it stands in, and nothing else of the headword's.
            above = Sense("", lemma, "", language, labels=above.labels if name == "cit" else ())
        elif entry is not None and name != "sense":  # a homonym
            entry = replace(
                entry, pos=draft.pos or above.pos, senses=[], id=draft.id, homograph=draft.homograph
            )
            if draft.gender or draft.pos not in ("", above.pos):
                entry.gender = draft.gender
            self.gathered.append(entry)
        if entry is not None and draft.pronunciation and (name != "sense" or not entry.pronunciation):
            entry.pronunciation = draft.pronunciation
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


def _take_for_gloss(draft: Draft, above: Sense) -> None:
    """WikDict has a sense for each gloss under its translations. Under a definition, it is a subsense."""
    if above.definition:
        draft.mend(2, "moved", "indicator")
        draft.mend(2, "reworded", "definition")
    else:
        draft.indicators, draft.definitions = draft.definitions, []


def _bare_text(element: Element) -> str:
    """The text between an element's children."""
    return tidy(" ".join([element.text or "", *(child.tail or "" for child in element)]))
