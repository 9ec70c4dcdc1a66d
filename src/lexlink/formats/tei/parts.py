"""The parts of a TEI sense: definitions, citations, labels, grammar and cross-references."""

from lexlink.formats.marks import TRACE, pointed
from lexlink.formats.reader import Draft, tidy
from lexlink.formats.tei.writer import TRACED
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import LabelKind, Level, Translation
from lexlink.text.labels import label_kind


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
_TRANSLATIONS = frozenset({"trans", "translation", "translationEquivalent"})
_EXAMPLES = frozenset({"example", "eg", "quote", "quotation", "attestation", None})
_COLLOCATES = frozenset({"colloc", "collocate", "collocation"})
_GRAMMAR = frozenset(
    {"pos", "gen", "number", "subc", "gram", "case", "per", "tns", "mood", "iType", "colloc"}
)
_LEVELS: dict[str, Level] = {"translation": "translation", "example": "example"}
_PUNCTUATION = frozenset({"pc", "metamark", "pb", "lb", "cb", ""})


class TeiParts(XmlReader):
    def part(self, element: Element, name: str, draft: Draft, lang: str, own: str) -> None:
        """Add one child of a sense or an entry. `lang` is the xml:lang in force, `own` the headword's."""
        if name == "cit":
            kind = element.get(b"type")
            if kind in _TRANSLATIONS:
                self._translation(element, draft, lang, own)
            elif kind in _EXAMPLES:
                self._quotation(element, draft.examples, draft, "example")
            elif kind in _COLLOCATES:
                self._quotation(element, draft.collocates, draft, "example")
            else:
                self.skip(element)
        elif name == "def":
            if (text := text_of(element)) and (not self.target or self._wanted(element, own)):
                draft.definitions.append(text)
        elif name == "gramGrp" or name in _GRAMMAR:
            draft.pos = self._grammar(element, draft, "sense") or draft.pos
        elif name == "usg":
            self._usage(element, draft, "sense")
        elif name == "xr" and (field := _REFERENCES.get(element.get("type", "related"))):
            words = [text_of(ref) for ref in children(element) if NAMES[ref.tag] == "ref"]
            getattr(draft, field).extend(filter(None, words))
        elif name == "note":
            self._note(element, draft, "sense")
        elif name == "gloss":
            self.add_label(draft, _unbracketed(text_of(element)), "indicator")
        elif name in ("trans", "tr"):  # TEI P4
            self._translation(element, draft, lang, own)
        elif name in ("eg", "q"):
            self._quotation(element, draft.examples, draft, "example")
        elif name == "num":
            draft.number = draft.number or text_of(element).strip(" .-)")
        elif name == "lbl" and label_kind(text := text_of(element)):
            self.add_label(draft, text, None)
        elif name == "dictScrap":
            for child in children(element):
                self.part(child, NAMES[child.tag], draft, lang, own)
        elif name not in _PUNCTUATION:
            self.skip(element)

    def _wanted(self, definition: Element, own: str) -> bool:
        language = self.tag(definition.get(LANG))
        return language == own or self.wants_glosses(language)

    def _translation(self, element: Element, draft: Draft, lang: str, own: str) -> None:
        words: list[tuple[str, str | None]] = []
        pos, stated, rest = "", element.get(LANG), []
        for child in children(element):
            name = NAMES[child.tag]
            if name in ("quote", "q", "tr", "orth"):
                words.append((text_of(child), child.get(LANG) or stated))
            elif name == "form":
                spellings = list(child.iter("{*}orth")) or [child]
                words += [(text_of(o), o.get(LANG) or child.get(LANG) or stated) for o in spellings]
                rest += [(group, "gramGrp") for group in child.iterfind("{*}gramGrp")]
            else:
                rest.append((child, name))
        if not words:
            words.append((tidy(element.text or ""), stated))
        if self.target:
            words = [word for word in words if self.wants_glosses(self._into(word[1], lang, own))]
            if not words:
                return
        for child, name in rest:
            if name == "gramGrp" or name in _GRAMMAR:
                pos = self._grammar(child, draft, "translation") or pos
            elif name == "usg":
                self._usage(child, draft, "translation")
            elif name in ("note", "gloss", "def"):
                self._note(child, draft, "translation")
            elif name == "cit" and child.get("type") in _COLLOCATES:
                self._quotation(child, draft.collocates, draft, "example")
            elif name == "cit" and child.get("type") == "example":
                self._quotation(child, draft.examples, draft, "example")
            elif name not in _PUNCTUATION:
                self.skip(child)
        for text, code in words:
            if text:
                draft.translations.append(Translation(text, self._into(code, lang, own), pos))
        if element.get(b"n") == TRACED:
            sources, sure = element.get("source", "").split(), element.get("cert", "")
            draft.additions += [pointed(TRACE, words[0][0], source, sure) for source in sources]

    def _into(self, stated: str | None, around: str, own: str) -> str:
        """A translation's language. The one in force around it counts only if it is not the headword's."""
        if stated is not None:
            return self.tag(stated)
        return language if (language := self.tag(around)) and language != own else self.into

    def _quotation(self, element: Element, texts: list[str], draft: Draft, level: Level) -> None:
        if not len(element) and (text := text_of(element)):
            texts.append(text)
        for child in children(element):
            name = NAMES[child.tag]
            if name in ("quote", "q", "form"):
                if text := text_of(child):
                    texts.append(text)
            elif name == "usg":
                self._usage(child, draft, level)
            elif name == "cit" and child.get("type") in _TRANSLATIONS:
                self.unmapped["translation of an example or collocate"] += 1
            elif name not in _PUNCTUATION:
                self.skip(child)

    def _grammar(self, element: Element, draft: Draft, level: Level) -> str:
        """Add the labels, and return the part of speech that is stated or that gender or number shows."""
        pos, shown = "", ""
        for child in children(element) if NAMES[element.tag] == "gramGrp" and len(element) else (element,):
            name = NAMES[child.tag]
            if name == "gram":
                name = child.get("type", "")
            if name == "gramGrp" and len(child):
                pos = pos or self._grammar(child, draft, level)
            elif name in ("pos", "gramGrp"):
                spelling = text_of(child)
                stated = self.pos(spelling)
                if stated == spelling and (full := child.get("norm") or child.get("expand")):
                    stated = self.pos(full.lower())
                pos = pos or stated
            elif name == "usg":
                self._usage(child, draft, level)
            elif name in ("note", "lbl", "pc") or not isinstance(child.tag, str):
                self.skip(child)
            elif name in _COLLOCATES and level == "sense":
                draft.collocates += filter(None, [text_of(child)])
            else:
                self.add_label(
                    draft, text_of(child) or child.get("value", ""), "grammar", _level(child, level)
                )
                if name in ("gen", "gender") or (name == "number" and level == "translation"):
                    shown = "noun"
        return pos or shown

    def _usage(self, element: Element, draft: Draft, level: Level) -> None:
        kind, text = element.get("type", ""), text_of(element) or element.get("norm", "")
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
        kind, text = element.get("type", "hint"), text_of(element)
        if kind in ("def", "gloss") and level == "sense":
            draft.definitions += filter(None, [text])
        elif kind in ("hint", "sense", "def", "gloss"):
            self.add_label(draft, _unbracketed(text), "indicator", level)
        elif kind in ("dom", "obj", "subj"):
            self._usage(element, draft, level)
        else:
            self.skip(element)


def _level(label: Element, level: Level) -> Level:
    """Where it is not known which translation or example a label is for, its subtype gives the level."""
    return _LEVELS.get(label.get("subtype", ""), level)


def _unbracketed(text: str) -> str:
    return text[1:-1] if text.startswith("(") and text.find(")") == len(text) - 1 else text
