"""The parts of a TEI sense, each to its field: definitions, citations, labels and cross-references."""

from lexlink.formats.drafts import Draft
from lexlink.formats.tei.citations import PUNCTUATION, QUOTES, TRANSLATIONS, TeiCitations
from lexlink.formats.tei.labels import COLLOCATES, by_name, unbracketed
from lexlink.formats.tei.languages import equivalents
from lexlink.formats.tei.layout import GRAMMAR, INFLECTED
from lexlink.formats.tei.writer import COLLOCATE
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of
from lexlink.lexicon import Translation
from lexlink.text.genders import with_gender
from lexlink.text.labels import label_kind
from lexlink.text.languages import same_language

_REFERENCES = by_name(
    synonyms="syn synonym synonymy",
    hypernyms="hyper hypernym hypernymy",
    related="see cf related hypo hyponym hyponymy meronym meronymy holonym holonymy",
)
_EXAMPLES = frozenset({"example", "eg", "quote", "quotation", "attestation"})


class TeiParts(TeiCitations):
    ASIDE = frozenset(
        {"pron", "hyph", "syll", "stress", "etym", "bibl", "figure", "media", "idarex", "antonym", "ant"}
        | INFLECTED
        | GRAMMAR
    )
    defines_by_equivalents = False

    def part(self, element: Element, name: str, draft: Draft, lang: str, own: str) -> None:
        """Add one child of a sense or an entry. `lang` is the xml:lang in force, `own` the headword's."""
        if name == "cit":
            kind = element.get(b"type")
            if kind in TRANSLATIONS:
                if not self._plain_translation(element, draft, lang, own):
                    self._translation(element, draft, lang, own)
                if kind in ("transl", "equivalent"):
                    draft.mend(2, "read", "translations", "labels")
            elif kind in _EXAMPLES:
                field = "collocates" if element.get(b"n") == COLLOCATE else "examples"
                self._quotation(element, field, draft, lang, own)
            elif kind in COLLOCATES:
                self._quotation(element, "collocates", draft, lang, own)
            elif kind is None:
                self._untyped_citation(element, draft, lang, own)
            else:
                self.skip(element)
        elif name == "def":
            self._definition(element, draft, lang, own)
        elif name in GRAMMAR:
            self._set_pos(draft, grammar := self._grammar(element, draft, "sense"))
            if grammar.gender:
                draft.gender = with_gender(draft.gender, grammar.gender)
        elif name == "usg":
            self._usage(element, draft, "sense")
        elif name == "xr" and (field := _REFERENCES.get(element.get(b"type", "related"), "")):
            words = [text_of(ref) for ref in children(element) if NAMES[ref.tag] == "ref"]
            getattr(draft, field).extend(filter(None, words))
        elif name == "note":
            self._note(element, draft, "sense")
        elif name == "gloss":
            self.add_label(draft, unbracketed(self.text(element, draft, "indicator")), "indicator")
        elif name in ("trans", "tr"):  # TEI P4
            self._translation(element, draft, lang, own)
        elif name in ("eg", "q"):
            self._quotation(element, "examples", draft, lang, own)
        elif name == "quote" and (text := self.text(element, draft, "examples")):
            if element.get("type") in TRANSLATIONS:
                self.add_text(draft, "translations", text, self._into(element.get(LANG), lang, own))
            else:
                draft.examples.append(text)
            draft.mend(2, "read", "translations" if element.get("type") in TRANSLATIONS else "examples")
        elif name == "pron":
            self.pronounce(element, draft)
        elif name == "num":
            draft.number = draft.number or text_of(element).strip(" .-)")
        elif name == "lbl" and label_kind(text := text_of(element)):
            self.add_label(draft, text, None)
        elif name == "dictScrap":
            for child in children(element):
                self.part(child, NAMES[child.tag], draft, lang, own)
        elif name not in PUNCTUATION:
            self.skip(element)

    def _definition(self, element: Element, draft: Draft, lang: str, own: str) -> None:
        if not (text := self.text(element, draft, "definition")):
            return
        if self.defines_by_equivalents and (words := equivalents(text)):
            language = self._into(element.get(LANG), lang, own)
            if not same_language(language, own):
                draft.mend(2, "moved", "definition", "translations")
                if self.wants_glosses(language):
                    draft.translations += [Translation(word, language) for word in words]
                return
        if not self.target or self._wanted(element, own):
            draft.definitions.append(text)

    def _untyped_citation(self, element: Element, draft: Draft, lang: str, own: str) -> None:
        """An example, unless its quote or its language says otherwise, or it only groups other parts."""
        parts = [(child, NAMES[child.tag]) for child in children(element)]
        quotes = [child for child, name in parts if name in QUOTES]
        stated = self.tag(element.get(LANG) or (quotes[0].get(LANG) if quotes else None))
        if quotes and (quotes[0].get("type") in TRANSLATIONS or not same_language(stated, own)):
            self._translation(element, draft, lang, own)
            draft.mend(2, "moved", "examples", "translations")
            if len(quotes) < len(parts):
                draft.mend(2, "read", "labels")
        elif quotes or not any(name in ("def", "cit") for _, name in parts):
            self._quotation(element, "examples", draft, lang, own)
        else:
            for child, name in parts:
                self.part(child, name, draft, lang, own)
            draft.mend(2, "read", "definition", "translations")

    def _wanted(self, definition: Element, own: str) -> bool:
        language = self.tag(definition.get(LANG))
        return language == own or self.wants_glosses(language)
