"""The written forms that a TEI entry or sense gives."""

from msgspec import Struct

from lexlink.formats.drafts import Draft, replaced
from lexlink.formats.reader import is_sound, is_spelling
from lexlink.formats.tei.layout import GRAMMAR, INFLECTED, OTHER_WORDS, STRUCTURE
from lexlink.formats.tei.parts import TeiParts
from lexlink.formats.tei.prose import Prose
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of

_VARIANTS = frozenset({"variant", "abbrev", "alt"})


class Head(Struct):
    is_main: bool  # whether its lemma is what `oRef` stands for, here and below
    lemmas: list[str] = []
    variants: list[str] = []
    forms: list[str] = []
    language: str | None = None


class TeiForms(TeiParts):
    def form(self, element: Element, head: Head, draft: Draft, outer: str = "") -> None:
        """Add a `form`, an `orth`, or the `quote` of a phrase. `outer` is the type of the form around it."""
        kind = element.get(b"type", "")
        if kind in OTHER_WORDS and head.lemmas:
            self.skip(element)
            draft.mend(2, "reworded", "pos", "labels")
            return
        kind = outer if outer in INFLECTED else kind or outer
        words = head.forms if kind in INFLECTED else head.variants if kind in _VARIANTS else head.lemmas
        head.language = head.language or element.get(LANG)
        if NAMES[element.tag] != "form" or not len(element):
            self._spelling(element, words, head, draft)
            return
        is_further, is_spelt = bool(head.lemmas), False
        for child in children(element):
            name = NAMES[child.tag]
            if name == "orth":
                language = child.get(LANG)
                if language and not is_spelling(language) and len(element.findall("{*}orth")) > 1:
                    if not words and words is head.lemmas:
                        draft.mends += replaced(2, "lemma", text_of(child))
                    if words is head.lemmas and not is_further and not is_sound(language):
                        self.pronounce(child, draft)
                    continue
                if not head.lemmas:
                    head.language = language or head.language
                is_headword = head.is_main and words is head.lemmas and not words
                if is_headword and not len(child) and not child.keys() and (text := text_of(child)):
                    self.headword = text  # as most are: there is nothing to write out
                    words.append(text)
                else:
                    self._spelling(child, words, head, draft)
                is_spelt = True
            elif name == "form":
                self.form(child, head, draft, kind)
                is_spelt = True
            elif name == "pron":
                # That of a variant or an inflected form is not the headword's.
                if words is head.lemmas and not (is_further and is_spelt):
                    self.pronounce(child, draft)
                else:
                    self.skip(child)
            elif words is not head.lemmas:
                self.skip(child)
            elif is_further and (child.get("type") == "geo" or (name in GRAMMAR and draft.pos)):
                # It is said of that spelling, as in "colour, U.S. color".
                draft.mend(2, "reworded", "pos", "labels")
                self.skip(child)
            else:
                self.part(child, name, draft, "", "")
        if not is_spelt and not words and (text := Prose(self.headword, STRUCTURE).of(element).strip(" ,;")):
            draft.mends += replaced(2, "lemma", self.headword)
            self._add(text, words, head)

    def _spelling(self, element: Element, words: list[str], head: Head, draft: Draft) -> None:
        written = text = text_of(element)
        if len(element):
            text = Prose(self.headword).of(element)
        is_nested = not head.is_main or bool(head.lemmas)
        if is_nested or not text or "-" in text or element.get(b"expand"):
            text = self._in_full(element, text, is_nested)
        if text != written and not words and not head.lemmas:
            draft.mends += replaced(2, "lemma", written or self.headword)
        if text:
            self._add(text, words, head)

    def _add(self, text: str, words: list[str], head: Head) -> None:
        if head.is_main and not head.lemmas and (words is head.lemmas or not self.headword):
            self.headword = text
        words.append(text)

    def _in_full(self, element: Element, text: str, is_nested: bool) -> str:
        """A form that print has cut short, such as `-y` or `~ cube` under "sugar"."""
        extent = element.get("extent", "full")
        is_cut = extent != "full" or not text or text != text.strip("-") or "~" in text
        if is_cut and (full := element.get("expand") or element.get("value") or element.get("norm")):
            return full.strip()
        if not is_nested or not self.headword or "~" in self.headword:
            return text
        if "~" in text:
            return text.replace("~", self.headword)
        if extent.startswith("suff") and self.headword not in text:
            return self.headword + text.lstrip("-")
        if extent.startswith("pref") and self.headword not in text:
            return text.rstrip("-") + self.headword
        return text
