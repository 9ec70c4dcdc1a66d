"""The parts of a TEI sense: definitions, citations, labels, grammar and cross-references."""

from msgspec import Struct

from lexlink.files import FilePath
from lexlink.formats.drafts import Draft
from lexlink.formats.marks import TRACE, pointed
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import tidy, with_pronunciation
from lexlink.formats.tei.languages import equivalents
from lexlink.formats.tei.layout import GRAMMAR, INFLECTED
from lexlink.formats.tei.prose import Prose
from lexlink.formats.tei.writer import COLLOCATE, TRACED
from lexlink.formats.word_labels import gender_and_labels
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Dictionary, Label, LabelKind, Level, Translation
from lexlink.text.genders import gender_within, with_gender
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
    gender: str
    labels: tuple[Label, ...] = ()  # a translation's own, besides its gender


class _Word(Struct, gc=False):
    """A translation in the making."""

    text: str
    language: str | None  # as it is stated
    position: int  # how many other parts of its citation stand before it
    gender: str = ""
    labels: tuple[Label, ...] = ()
    pronunciation: str = ""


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
        self.grammars: dict[tuple[object, ...], tuple[_Grammar, list[Label]]] = {}

    def part(self, element: Element, name: str, draft: Draft, lang: str, own: str) -> None:
        """Add one child of a sense or an entry. `lang` is the xml:lang in force, `own` the headword's."""
        if name == "cit":
            kind = element.get(b"type")
            if kind in _TRANSLATIONS:
                if not self._plain_translation(element, draft, lang, own):
                    self._translation(element, draft, lang, own)
                if kind in ("transl", "equivalent"):
                    draft.mend(2, "read", "translations", "labels")
            elif kind in _EXAMPLES:
                field = "collocates" if element.get(b"n") == COLLOCATE else "examples"
                self._quotation(element, field, draft, lang, own)
            elif kind in _COLLOCATES:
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
            self.add_label(draft, _unbracketed(self.text(element, draft, "indicator")), "indicator")
        elif name in ("trans", "tr"):  # TEI P4
            self._translation(element, draft, lang, own)
        elif name in ("eg", "q"):
            self._quotation(element, "examples", draft, lang, own)
        elif name == "quote" and (text := self.text(element, draft, "examples")):
            if element.get("type") in _TRANSLATIONS:
                self.add_text(draft, "translations", text, self._into(element.get(LANG), lang, own))
            else:
                draft.examples.append(text)
            draft.mend(2, "read", "translations" if element.get("type") in _TRANSLATIONS else "examples")
        elif name == "pron":
            self.pronounce(element, draft)
        elif name == "num":
            draft.number = draft.number or text_of(element).strip(" .-)")
        elif name == "lbl" and label_kind(text := text_of(element)):
            self.add_label(draft, text, None)
        elif name == "dictScrap":
            for child in children(element):
                self.part(child, NAMES[child.tag], draft, lang, own)
        elif name not in _PUNCTUATION:
            self.skip(element)

    def pronounce(self, element: Element, word: Draft | _Word) -> None:
        if element.get(b"extent", "full") == "full":
            known, text = word.pronunciation, text_of(element)
            word.pronunciation = with_pronunciation(known, text) if known else text
        else:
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
            self._quotation(element, "examples", draft, lang, own)
        else:
            for child, name in parts:
                self.part(child, name, draft, lang, own)
            draft.mend(2, "read", "definition", "translations")

    def _wanted(self, definition: Element, own: str) -> bool:
        language = self.tag(definition.get(LANG))
        return language == own or self.wants_glosses(language)

    def _plain_translation(self, element: Element, draft: Draft, lang: str, own: str) -> bool:
        """Most citations are one word, with its grammar at most. Returns whether this one was."""
        parts = children(element)
        if self.target or not 0 < len(parts) < 3 or NAMES[parts[-1].tag] not in ("quote", "gramGrp"):
            return False
        quote, has_grammar = parts[0], NAMES[parts[-1].tag] == "gramGrp"
        if len(parts) != 1 + has_grammar or NAMES[quote.tag] != "quote" or len(quote) or element.get(b"n"):
            return False
        if not (text := text_of(quote)):
            return False
        language = self._into(quote.get(LANG) or element.get(LANG), lang, own)
        if has_grammar:
            grammar = self._usual_grammar(parts[1], draft)
            draft.translations.append(
                Translation(text, language, grammar.pos, grammar.gender, grammar.labels)
            )
        else:
            draft.translations.append(Translation(text, language))
        return True

    def _translation(self, element: Element, draft: Draft, lang: str, own: str) -> None:
        words: list[_Word] = []
        stated = element.get(LANG)
        rest: list[tuple[Element, str]] = []
        for child in children(element):
            name = NAMES[child.tag]
            if name in ("quote", "q", "tr", "orth"):
                text = self.text(child, draft, "translations") if len(child) else text_of(child)
                words.append(_Word(text, child.get(LANG) or stated, len(rest)))
            elif name == "form" and words and child.get("type") in INFLECTED:  # a plural, say
                self.skip(child)
                draft.mend(2, "reworded", "translations")
                if child.find("{*}gramGrp") is not None:
                    draft.mend(2, "reworded", "labels")
            elif name == "form":
                for orth in list(child.iter("{*}orth")) or [child]:
                    language = orth.get(LANG) or child.get(LANG) or stated
                    words.append(_Word(self.text(orth, draft, "translations"), language, len(rest)))
                rest += [(part, NAMES[part.tag]) for part in child.iterchildren("{*}gramGrp", "{*}pron")]
            elif name not in _PUNCTUATION:
                rest.append((child, name))
        if not words:
            words.append(_Word(tidy(element.text or ""), stated, 0))
        wanted = words
        if self.target:
            wanted = [word for word in words if self.wants_glosses(self._into(word.language, lang, own))]
            if not wanted:
                return
        pos = ""
        if words[0].position != words[-1].position:
            for position, part in enumerate(rest):
                described = _described(words, position, part[1], rest[0][1])
                pos = self._describe(described, [part], draft, lang, own) or pos
        elif rest:
            pos = self._describe(words, rest, draft, lang, own)
        for word in wanted:
            if word.text:
                language = self._into(word.language, lang, own)
                draft.translations.append(
                    Translation(word.text, language, pos, word.gender, word.labels, word.pronunciation)
                )
        if element.get(b"n") == TRACED:
            text = wanted[0].text
            sources, sure = element.get("source", "").split(), element.get("cert", "")
            draft.additions += [pointed(TRACE, text, source, sure) for source in sources]

    def _describe(
        self, words: list[_Word], parts: list[tuple[Element, str]], draft: Draft, lang: str, own: str
    ) -> str:
        """Give words what some parts of their citation say of them, and return their part of speech."""
        pos, gender, first = "", "", len(draft.labels)
        for part, name in parts:
            if name in GRAMMAR:
                grammar = self._usual_grammar(part, draft)
                pos = grammar.pos or pos
                gender = with_gender(gender, grammar.gender) if gender else grammar.gender
            elif name == "usg":
                self._usage(part, draft, "translation")
            elif name in ("note", "gloss", "def"):
                self._note(part, draft, "translation")
            elif name == "pron":
                for word in words:
                    self.pronounce(part, word)
            elif name == "cit" and part.get("type") in _COLLOCATES:
                self._quotation(part, "collocates", draft, lang, own)
            elif name == "cit" and part.get("type") == "example":
                self._quotation(part, "examples", draft, lang, own)
            else:
                self.skip(part)
        if labels := tuple(draft.labels[first:]):
            for word in words:
                stated = with_gender(word.gender, gender) if word.gender else gender
                word.gender, word.labels = gender_and_labels(word.labels + labels, stated)
        return pos

    def _usual_grammar(self, element: Element, draft: Draft) -> _Grammar:
        """Most translations with any grammar have one of a few genders or numbers, each read only once."""
        if len(element) != 1 or len(leaf := element[0]) or leaf.keys():
            return self._word_grammar(element, draft)
        key = (element.tag, leaf.tag, leaf.text)
        if key not in self.grammars:
            if NAMES[leaf.tag] not in ("gen", "number", "subc") or NAMES[element.tag] != "gramGrp":
                return self._word_grammar(element, draft)
            blank = Draft()
            self.grammars[key] = self._word_grammar(element, blank), blank.labels
        grammar, labels = self.grammars[key]
        draft.labels += labels
        return grammar

    def _word_grammar(self, element: Element, draft: Draft) -> _Grammar:
        first = len(draft.labels)
        grammar = self._grammar(element, draft, "translation")
        grammar.gender, grammar.labels = gender_and_labels(tuple(draft.labels[first:]), grammar.gender)
        return grammar

    def _into(self, stated: str | None, around: str, own: str) -> str:
        """A translation's language. The one in force around it counts only if it is not the headword's."""
        if stated is not None:
            return self.tag(stated)
        return language if (language := self.tag(around)) and language != own else self.into

    def _quotation(self, element: Element, field: str, draft: Draft, lang: str, own: str) -> None:
        texts: list[str] = getattr(draft, field)
        first = len(texts)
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
            elif len(texts) > first and (
                child.get(b"type") in _TRANSLATIONS if name == "cit" else name in ("trans", "tr")
            ):
                self._translate_quotation(child, texts[-1], draft, lang, own)
            elif name not in _PUNCTUATION:
                self.skip(child)

    def _translate_quotation(self, element: Element, quoted: str, draft: Draft, lang: str, own: str) -> None:
        for quote in children(element) or [element]:
            if NAMES[quote.tag] in _QUOTES or NAMES[quote.tag] == "tr" or quote is element:
                text = Prose(self.headword).of(quote) if len(quote) else text_of(quote)
                language = self._into(quote.get(LANG) or element.get(LANG), lang, own)
                self.translate_example(draft, quoted, text, language)

    def _grammar(self, element: Element, draft: Draft, level: Level) -> _Grammar:
        """Add the labels, and return the parts of speech."""
        stated: list[str] = []
        shown = gender = ""
        for child in children(element) if NAMES[element.tag] == "gramGrp" and len(element) else (element,):
            name = NAMES[child.tag]
            if name == "gram":
                name = child.get("type", "")
            if name == "gramGrp" and len(child):
                if not stated:
                    inner = self._grammar(child, draft, level)
                    stated += filter(None, [inner.pos])
                    gender = gender or inner.gender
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
                if name in ("gen", "gender"):
                    named = gender_within(text) or gender_within(child.get("norm") or child.get("expand", ""))
                    shown, gender = "noun", with_gender(gender, named) if gender else named
                elif name == "number" and level == "translation":
                    shown = "noun"
        return _Grammar(stated, stated[0] if stated else shown, gender)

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
        kind, text = element.get(b"type", ""), text_of(element) or element.get("norm", "")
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
        kind = element.get(b"type", "hint")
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


def _described(words: list[_Word], position: int, name: str, opener: str) -> list[_Word]:
    """The words that a part between several is said of: those before it, unless labels lead their words."""
    is_leading = words[0].position > 0 and name == opener
    if is_leading or position < words[0].position:
        nearest = min((word.position for word in words if word.position > position), default=None)
    else:
        nearest = max(word.position for word in words if word.position <= position)
    return [word for word in words if word.position == nearest]


def _level(label: Element, level: Level) -> Level:
    """Where it is not known which translation or example a label is for, its subtype gives the level."""
    return _LEVELS.get(label.get(b"subtype", ""), level)


def _unbracketed(text: str) -> str:
    return text[1:-1] if text.startswith("(") and text.find(")") == len(text) - 1 else text
