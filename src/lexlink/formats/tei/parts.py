"""The parts of a TEI sense: definitions, citations, labels, grammar and cross-references."""

from msgspec import Struct

from lexlink.files import FilePath
from lexlink.formats.marks import TRACE, pointed
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Draft, tidy
from lexlink.formats.tei.languages import equivalents
from lexlink.formats.tei.layout import GRAMMAR, INFLECTED
from lexlink.formats.tei.prose import Prose
from lexlink.formats.tei.writer import TRACED
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Dictionary, LabelKind, Level, Translation
from lexlink.text.labels import label_kind
from lexlink.text.languages import same_language
from lexlink.text.pos import part_of_speech, parts_of_speech


def _by_name(**names: str) -> dict[str, str]:
    return {name: meaning for meaning, spelt in names.items() for name in spelt.split()}


_USAGE: dict[str, LabelKind] = _by_name(  # type: ignore[assignment]
    domain="dom domain",
    region="geo geographic",
    register="reg register style time temporal socioCultural attitude frequency plev acc normativity"
    " textType meaningType",
    grammar="gram",
    indicator="indicator",
)
_USAGE_WORDS = _by_name(collocates="colloc comp obj subj verb", synonyms="syn", hypernyms="hyper")
_REFERENCES = _by_name(
    synonyms="syn synonym synonymy",
    hypernyms="hyper hypernym hypernymy",
    related="see cf related hypo hyponym hyponymy meronym meronymy holonym holonymy",
)
_TRANSLATIONS = frozenset({"trans", "transl", "translation", "translationEquivalent", "equivalent"})
_EXAMPLES = frozenset({"example", "eg", "quote", "quotation", "attestation"})
_COLLOCATES = frozenset({"colloc", "collocate", "collocation"})
_QUOTES = frozenset({"quote", "q", "form"})
_LEVELS: dict[str, Level] = {"translation": "translation", "example": "example"}
_PUNCTUATION = frozenset({"pc", "metamark", "pb", "lb", "cb", ""})


class _Grammar(Struct, gc=False):
    stated: list[str]  # parts of speech
    pos: str  # the first that is stated, or else the one that a gender or a number shows


class TeiParts(XmlReader):
    ASIDE = frozenset(
        {"pron", "hyph", "syll", "stress", "etym", "bibl", "figure", "media", "idarex", "antonym", "ant"}
        | INFLECTED
        | GRAMMAR
    )

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.headword = ""  # what `oRef` stands for
        self.defines_by_equivalents = False

    def part(self, element: Element, name: str, draft: Draft, lang: str, own: str) -> None:
        """Add one child of a sense or an entry. `lang` is the xml:lang in force, `own` the headword's."""
        if name == "cit":
            kind = element.get(b"type")
            if kind in _TRANSLATIONS:
                self._translation(element, draft, lang, own)
                if kind in ("transl", "equivalent"):
                    draft.mend(2, "read", "translations", "labels")
            elif kind in _EXAMPLES:
                self._quotation(element, "examples", draft)
            elif kind in _COLLOCATES:
                self._quotation(element, "collocates", draft)
            elif kind is None:
                self._untyped_citation(element, draft, lang, own)
            else:
                self.skip(element)
        elif name == "def":
            self._definition(element, draft, lang, own)
        elif name in GRAMMAR:
            self._set_pos(draft, self._grammar(element, draft, "sense"))
        elif name == "usg":
            self._usage(element, draft, "sense")
        elif name == "xr" and (field := _REFERENCES.get(element.get("type", "related"))):
            words = [text_of(ref) for ref in children(element) if NAMES[ref.tag] == "ref"]
            getattr(draft, field).extend(filter(None, words))
        elif name == "note":
            self._note(element, draft, "sense")
        elif name == "gloss":
            self.add_label(draft, _unbracketed(self.text(element, draft, "indicator")), "indicator")
        elif name in ("trans", "tr"):  # TEI P4
            self._translation(element, draft, lang, own)
        elif name in ("eg", "q"):
            self._quotation(element, "examples", draft)
        elif name == "quote" and (text := self.text(element, draft, "examples")):
            if element.get("type") in _TRANSLATIONS:
                self.add_text(draft, "translations", text, self._into(element.get(LANG), lang, own))
            else:
                draft.examples.append(text)
            draft.mend(2, "read", "translations" if element.get("type") in _TRANSLATIONS else "examples")
        elif name == "num":
            draft.number = draft.number or text_of(element).strip(" .-)")
        elif name == "lbl" and label_kind(text := text_of(element)):
            self.add_label(draft, text, None)
        elif name == "dictScrap":
            for child in children(element):
                self.part(child, NAMES[child.tag], draft, lang, own)
        elif name not in _PUNCTUATION:
            self.skip(element)

    def text(self, element: Element, draft: Draft, field: str) -> str:
        """An element's running text, for a field of the draft. A note within it becomes a label."""
        written = text_of(element)
        if not len(element):
            return written
        prose = Prose(self.headword)
        text = prose.of(element)
        if text == tidy(written):
            return written
        draft.mend(2, "reworded", field)
        for aside in prose.asides:
            if NAMES[aside.tag] != "note" or field == "examples" or not (note := text_of(aside)):
                self.skip(aside)
            elif label_kind(note):
                self.add_label(draft, note, None)
                draft.mend(2, "read", "labels")
            else:
                self.add_label(draft, _unbracketed(note), "indicator")
                draft.mend(2, "read", "indicator")
        return text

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

    def _set_pos(self, draft: Draft, grammar: _Grammar) -> None:
        """Parts of speech that stand side by side, as in "adj. et n.", all hold."""
        if not draft.pos and len(grammar.stated) < 2:
            draft.pos, draft.is_pos_stated = grammar.pos, bool(grammar.stated)
        elif grammar.pos:
            names = [draft.pos] if draft.is_pos_stated else []
            if not (names and draft.says_something):  # one that trails the meaning is a derivative's
                names += grammar.stated
            known = dict.fromkeys(name for spelling in names for name in parts_of_speech(spelling))
            draft.pos = ", ".join(known) or (names[0] if names else grammar.pos)
            draft.is_pos_stated = bool(names)
            if draft.pos != grammar.pos:
                draft.mend(2, "reworded", "pos")

    def _untyped_citation(self, element: Element, draft: Draft, lang: str, own: str) -> None:
        """An example, unless its quote or its language says otherwise, or it only groups other parts."""
        parts = [(child, NAMES[child.tag]) for child in children(element)]
        quotes = [child for child, name in parts if name in _QUOTES]
        stated = self.tag(element.get(LANG) or (quotes[0].get(LANG) if quotes else None))
        if quotes and (quotes[0].get("type") in _TRANSLATIONS or not same_language(stated, own)):
            self._translation(element, draft, lang, own)
            draft.mend(2, "moved", "examples", "translations")
            if len(quotes) < len(parts):
                draft.mend(2, "read", "labels")
        elif quotes or not any(name in ("def", "cit") for _, name in parts):
            self._quotation(element, "examples", draft)
        else:
            for child, name in parts:
                self.part(child, name, draft, lang, own)
            draft.mend(2, "read", "definition", "translations")

    def _wanted(self, definition: Element, own: str) -> bool:
        language = self.tag(definition.get(LANG))
        return language == own or self.wants_glosses(language)

    def _translation(self, element: Element, draft: Draft, lang: str, own: str) -> None:
        words: list[tuple[str, str | None]] = []  # each with the language that is stated for it
        pos, stated, rest = "", element.get(LANG), []
        for child in children(element):
            name = NAMES[child.tag]
            if name in ("quote", "q", "tr", "orth"):
                text = self.text(child, draft, "translations") if len(child) else text_of(child)
                words.append((text, child.get(LANG) or stated))
            elif name == "form" and words and child.get("type") in INFLECTED:  # a plural, say
                self.skip(child)
                draft.mend(2, "reworded", "translations")
                if child.find("{*}gramGrp") is not None:
                    draft.mend(2, "reworded", "labels")
            elif name == "form":
                for orth in list(child.iter("{*}orth")) or [child]:
                    language = orth.get(LANG) or child.get(LANG) or stated
                    words.append((self.text(orth, draft, "translations"), language))
                rest += [(group, "gramGrp") for group in child.iterfind("{*}gramGrp")]
            else:
                rest.append((child, name))
        if not words:
            words.append((tidy(element.text or ""), stated))
        if self.target:
            words = [(text, code) for text, code in words if self.wants_glosses(self._into(code, lang, own))]
            if not words:
                return
        for child, name in rest:
            if name in GRAMMAR:
                pos = self._grammar(child, draft, "translation").pos or pos
            elif name == "usg":
                self._usage(child, draft, "translation")
            elif name in ("note", "gloss", "def"):
                self._note(child, draft, "translation")
            elif name == "cit" and child.get("type") in _COLLOCATES:
                self._quotation(child, "collocates", draft)
            elif name == "cit" and child.get("type") == "example":
                self._quotation(child, "examples", draft)
            elif name not in _PUNCTUATION:
                self.skip(child)
        for text, code in words:
            if text:
                draft.translations.append(Translation(text, self._into(code, lang, own), pos))
        if element.get(b"n") == TRACED:
            (text, _), *_ = words
            sources, sure = element.get("source", "").split(), element.get("cert", "")
            draft.additions += [pointed(TRACE, text, source, sure) for source in sources]

    def _into(self, stated: str | None, around: str, own: str) -> str:
        """A translation's language. The one in force around it counts only if it is not the headword's."""
        if stated is not None:
            return self.tag(stated)
        return language if (language := self.tag(around)) and language != own else self.into

    def _quotation(self, element: Element, field: str, draft: Draft) -> None:
        texts: list[str] = getattr(draft, field)
        if not len(element):
            texts += filter(None, [text_of(element)])
        elif NAMES[element.tag] == "q" and element.find("{*}quote") is None:
            texts += filter(None, [self.text(element, draft, field)])
            draft.mend(2, "read", field)
            return
        for child in children(element):
            name = NAMES[child.tag]
            if name in _QUOTES:
                texts += filter(None, [self.text(child, draft, field)])
            elif name == "usg":
                self._usage(child, draft, "example")
            elif name == "cit" and child.get("type") in _TRANSLATIONS:
                self.unmapped["translation of an example or collocate"] += 1
            elif name not in _PUNCTUATION:
                self.skip(child)

    def _grammar(self, element: Element, draft: Draft, level: Level) -> _Grammar:
        """Add the labels, and return the parts of speech."""
        stated: list[str] = []
        shown = ""
        for child in children(element) if NAMES[element.tag] == "gramGrp" and len(element) else (element,):
            name = NAMES[child.tag]
            if name == "gram":
                name = child.get("type", "")
            if name == "gramGrp" and len(child):
                if not stated:
                    stated += filter(None, [self._grammar(child, draft, level).pos])
            elif name in ("pos", "gramGrp"):
                if pos := self._stated_pos(child, draft):
                    stated.append(pos)
            elif name == "usg":
                self._usage(child, draft, level)
            elif name in ("note", "lbl", "pc") or not isinstance(child.tag, str):
                self.skip(child)
            elif name in _COLLOCATES and level == "sense":
                draft.collocates += filter(None, [self.text(child, draft, "collocates")])
            else:
                text = text_of(child) or child.get("value", "")
                self.add_label(draft, text, "grammar", _level(child, level))
                if name in ("gen", "gender") or (name == "number" and level == "translation"):
                    shown = "noun"
        return _Grammar(stated, stated[0] if stated else shown)

    def _stated_pos(self, element: Element, draft: Draft) -> str:
        spelling = text_of(element)
        if spelling == "s" and "s" not in self.options.mapping.pos:  # an adjective only in wordnets
            draft.mend(2, "reworded", "pos")
            return "noun"
        pos = self.pos(spelling)
        if pos == spelling and (full := element.get("norm") or element.get("expand")):
            return self.pos(full.lower())
        if not spelling and (value := element.get("value")):
            draft.mend(2, "read", "pos")
            return self.pos(value)
        return pos

    def _usage(self, element: Element, draft: Draft, level: Level) -> None:
        kind, text = element.get("type", ""), text_of(element) or element.get("norm", "")
        if len(element) and element.find(".//{*}oRef") is not None:
            text = Prose(self.headword).of(element)
            draft.mend(2, "reworded", "indicator", "collocates", "labels")
        level = _level(element, level)
        if kind in _USAGE:
            self.add_label(draft, text, _USAGE[kind], level)
        elif kind in _USAGE_WORDS and level == "sense":
            getattr(draft, _USAGE_WORDS[kind]).extend(filter(None, [text]))
        elif kind == "hint" or kind in _USAGE_WORDS:
            self.add_label(draft, text, "indicator", level)
        else:
            regional = len(element) and NAMES[element[0].tag] in ("lang", "placeName")
            self.add_label(draft, text, "region" if regional else None, level)

    def _note(self, element: Element, draft: Draft, level: Level) -> None:
        kind = element.get("type", "hint")
        if kind in ("def", "gloss") and level == "sense":
            draft.definitions += filter(None, [self.text(element, draft, "definition")])
        elif kind in ("hint", "sense", "def", "gloss"):
            text = self.text(element, draft, "indicator" if level == "sense" else "labels")
            self.add_label(draft, _unbracketed(text), "indicator", level)
        elif kind == "pos" and level == "sense":  # as in the files made from JMdict
            if not draft.pos and (pos := part_of_speech(text_of(element).partition(" which")[0])):
                draft.pos = pos
                draft.mend(2, "read", "pos")
        elif kind in ("dom", "obj", "subj"):
            self._usage(element, draft, level)
        else:
            self.skip(element)


def _level(label: Element, level: Level) -> Level:
    """Where it is not known which translation or example a label is for, its subtype gives the level."""
    return _LEVELS.get(label.get("subtype", ""), level)


def _unbracketed(text: str) -> str:
    return text[1:-1] if text.startswith("(") and text.find(")") == len(text) - 1 else text
