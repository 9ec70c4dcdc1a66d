"""Any XML, read by the XPaths of a mapping."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import lru_cache
from typing import Any

from lxml import etree

from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.drafts import Draft, add_parent
from lexlink.formats.mapping import OF_TRANSLATION
from lexlink.formats.marks import credits_in, pointed, with_details
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import tidy, with_pronunciation
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader, withdraw
from lexlink.lexicon import Addition, Dictionary, Entry, Sense, Translation
from lexlink.text.genders import gender_of_noun

NAMESPACE = "urn:lexlink:enrich"
CREDIT = f"{{{NAMESPACE}}}credit"
ADDED = f"{{{NAMESPACE}}}added"
_REGEXP = "http://exslt.org/regular-expressions"
_STRUCTURE = ("entry", "subentry", "sense", "lemma")
_OF_ITEMS = (*OF_TRANSLATION, "example_translations")  # their XPaths start at a translation or an example
_BREAKS = frozenset({"br", "lb", "p", "li", "div"})
_SPACED = ("definition", "indicator", "translations", "examples", "synonyms", "collocates")
# A string, or a name that is no attribute, variable, function, axis, prefix or prefixed name.
_STEP = re.compile(
    r"""("[^"]*"|'[^']*'|attribute::[\w.:-]+)|(?<![\w.@$-])(?<![^:]:)([^\W\d][\w.-]*+)(?!\s*[(:])"""
)


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return HouseReader(path, options, about).entries()


class HouseReader(XmlReader):
    """An XPath may lead anywhere in the document, so the whole tree is held."""

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.xpaths: dict[str, etree.XPath] = {}
        self.through: dict[str, str] = {}  # the child that a field's XPath starts with, if it is that plain
        self.earlier: dict[Element | None, list[Addition]] = {}
        self.used: set[Element] = set()
        self.gathered: list[Entry] = []
        self.respaced = False  # whether a line break parted words in the latest texts
        self.holders: list[Element | None] = []  # the elements of the latest texts
        self.possible = lru_cache(1024)(self._possible)

    def records(self, finished: bool) -> Iterable[Element]:
        root, mapping = self.document.root, self.options.mapping
        if not mapping.xpaths:
            cause = f"lexlink knows no XML whose root is <{NAMES[root.tag]}>; describe it with --mapping"
            raise self.fault(cause, root)
        # Earlier additions are set aside, out of the XPaths' reach.
        for credit in root.findall(CREDIT):
            self.about.credits += tuple(credits_in(text_of(credit)))
            withdraw(credit)
        for added in list(root.iter(ADDED)):
            self.earlier.setdefault(added.getparent(), []).extend(filter(None, [self.addition(added)]))
            withdraw(added)
        for field, xpath in mapping.xpaths.items():
            if child := re.fullmatch(r"(?:[\w.-]+:)?([^\W\d][\w.-]*)([/\[][^|]*)?", xpath):
                self.through[field] = child[1]
        namespaces, xpaths = dict(mapping.namespaces), mapping.xpaths
        if default := root.nsmap.get(None):
            namespaces["_"] = default
            xpaths = {field: _in_default_namespace(xpath) for field, xpath in xpaths.items()}
        regexp = _REGEXP in namespaces.values()  # its functions are registered anew at every evaluation
        for field, xpath in xpaths.items():
            self.xpaths[field] = etree.XPath(xpath, namespaces=namespaces, regexp=regexp)
        if not (entries := self._elements("entry", root)):
            raise self.fault(f"the mapping's entry = {mapping.xpaths['entry']!r} finds no element", root)
        return entries

    def record(self, element: Element) -> list[Entry]:
        self.used, self.gathered = set(), []
        self._walk(element, Sense(), None, 0, is_sense=False)
        self._count_unused(element)
        entries = self.gathered or [Entry("")]
        return self.parted(*filter(self.kept, entries))

    def _walk(
        self, element: Element, above: Sense, entry: Entry | None, depth: int, *, is_sense: bool
    ) -> int:
        """Read an entry or a sense and all below it. Returns how many senses the entry above gained."""
        self.check_depth(depth, element)
        fields = self.possible(frozenset([child.tag for child in children(element)]))
        own, lemmas = entry, self._texts("lemma", element) if "lemma" in fields else []
        if lemmas and not (is_sense and entry and lemmas[0][0] == entry.lemma):
            (lemma, language), *others = lemmas
            above = Sense("", lemma, "", language or above.language or self.unstated)
            own = Entry(lemma, "", above.language, [], "", tuple(text for text, _ in others))
            self.gathered.append(own)
        if own is None:
            return 0
        draft = self._draft(element, own, fields)
        if not is_sense and own is not entry:
            own.id, own.pos, own.gender = draft.id, draft.pos, draft.gender
        senses = self._elements("sense", element) if "sense" in fields else []
        subentries = self._elements("subentry", element) if "subentry" in fields else []
        sense = draft.under(above)
        if not is_sense and senses:
            sense.id = ""
        first = len(own.senses)
        gained = sum(self._walk(each, sense, own, depth + 1, is_sense=True) for each in senses)
        if gained and add_parent(own, first, sense, draft):
            sense.place, gained = self.place(element), gained + 1
        if not gained and (draft.says_something or (is_sense and not senses and not subentries)):
            sense.place, gained = self.place(element), 1
            own.senses.append(sense)
        if is_sense:
            self.give_gender(own.senses[first:], draft.gender)
        for each in subentries:
            count = len(self.gathered)
            self._walk(each, Sense(language=sense.language), None, depth + 1, is_sense=False)
            for subentry in self.gathered[count : count + 1]:
                subentry.under = own.lemma
        return gained if own is entry else 0

    def _possible(self, tags: frozenset[str]) -> list[str]:
        """The fields worth an XPath's time in an element with such children."""
        names = {NAMES[tag] for tag in tags}
        fields = [field for field in self.xpaths if field not in _OF_ITEMS]
        return [field for field in fields if field not in self.through or self.through[field] in names]

    def _draft(self, element: Element, entry: Entry, fields: list[str]) -> Draft:
        draft = Draft(additions=self.earlier.get(element, []))
        for field in fields:
            if field in _STRUCTURE or not (texts := self._texts(field, element)):
                continue
            if self.respaced and field in _SPACED:
                draft.mend(2, "reworded", field)
            if field == "pos":
                draft.pos, draft.gender = self.pos(texts[0][0]), draft.gender or gender_of_noun(texts[0][0])
            elif field == "lemma_gender":
                draft.gender = self.gender(" ".join(text for text, _ in texts))
            elif field == "lemma_pronunciation":
                for text, _ in texts:
                    entry.pronunciation = with_pronunciation(entry.pronunciation, text)
            elif field in ("id", "number"):
                setattr(draft, field, texts[0][0])
            elif field in ("variants", "forms"):
                setattr(entry, field, (*getattr(entry, field), *(text for text, _ in texts)))
            elif field == "definition":
                draft.definitions += self.in_one_language(texts, entry.language)
            else:
                self._add_items(draft, field, texts)
        return draft

    def _add_items(self, draft: Draft, field: str, texts: list[tuple[str, str]]) -> None:
        for (text, language), holder in zip(texts, self.holders, strict=True):
            count = len(draft.translations)
            self.add_text(draft, field, text, language)
            if holder is None:
                continue
            if len(draft.translations) > count:
                draft.translations[-1] = self._described(draft.translations[-1], holder)
            elif field in ("examples", "collocates") and "example_translations" in self.xpaths:
                for translation, into in self._texts("example_translations", holder):
                    self.translate_example(draft, text, translation, into)

    def _described(self, word: Translation, element: Element) -> Translation:
        for field in self.xpaths:
            for text, _ in self._texts(field, element) if field in OF_TRANSLATION else ():
                word = self.described(word, field, text)
        return word

    def _select(self, field: str, element: Element) -> list[Any]:
        try:
            result = self.xpaths[field](element)
        except etree.XPathError as error:
            raise self.fault(f"the mapping's XPath for {field} fails: {error}", element) from None
        return (
            result if isinstance(result, list) else [f"{result:g}" if isinstance(result, float) else result]
        )

    def _elements(self, field: str, element: Element) -> list[Element]:
        nodes = self._select(field, element)
        if not all(isinstance(each, Element) for each in nodes):
            raise InputError(self.path, f"the mapping's XPath for {field} must lead to elements")
        return nodes if field == "entry" else [each for each in nodes if each is not element]

    def _texts(self, field: str, element: Element) -> list[tuple[str, str]]:
        """The texts that a field's XPath leads to, each with its language if it states one."""
        texts, self.holders, self.respaced = [], [], False
        for node in self._select(field, element):
            holder: Element | None
            if isinstance(node, Element):
                text, holder = text_of(node), node
                if len(node) and (spaced := _with_breaks(node)) not in ("", text):
                    text, self.respaced = spaced, True
            else:
                text, holder = tidy(str(node)), node.getparent() if hasattr(node, "getparent") else None
            language = None
            if holder is not None:
                if holder is node or not len(holder):
                    self.used.add(holder)
                if (language := holder.get(LANG)) is None and (parent := holder.getparent()) is not element:
                    language = None if parent is None else parent.get(LANG)
            if text:
                texts.append((text, self.tag(language)))
                self.holders.append(holder)
        return texts

    def _count_unused(self, element: Element) -> None:
        for child in children(element):
            if child not in self.used:
                if text := (child.text or "").strip():
                    self.skip(child, len(text))
                if len(child):
                    self._count_unused(child)

    def addition(self, element: Element) -> Addition | None:
        if element.tag != ADDED:
            return None
        get = element.get
        added = pointed(get("field", ""), text_of(element), get("source", ""), get("confidence", ""))
        return with_details(added, get("details", ""))


def _with_breaks(element: Element) -> str:
    """An element's text with a space for each line break or paragraph, or "" if it has none."""
    if not any(NAMES[each.tag] in _BREAKS for each in element.iterdescendants()):
        return ""
    copy = deepcopy(element)
    for each in copy.iterdescendants():
        if NAMES[each.tag] in _BREAKS:
            each.text, each.tail = f" {each.text or ''}", f" {each.tail or ''}"
    return text_of(copy)


def _in_default_namespace(xpath: str) -> str:
    """XPath 1.0 knows no default namespace, so bare element names get a prefix for it."""

    def prefixed(step: re.Match[str]) -> str:
        operator = step[2] in ("and", "or", "div", "mod") and re.search(
            r"[\w)\]'\".*]\s+$", xpath[: step.start()]
        )
        return step[0] if step[1] or operator else f"_:{step[2]}"

    return _STEP.sub(prefixed, xpath)
