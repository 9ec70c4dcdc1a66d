"""What TEI says about a sense or a word: grammar, usage and notes, also within running text."""

from msgspec import Struct

from lexlink.files import FilePath
from lexlink.formats.drafts import Draft
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import tidy
from lexlink.formats.tei.prose import Prose
from lexlink.formats.word_labels import gender_and_labels
from lexlink.formats.xml_input import NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Dictionary, Label, LabelKind, Level
from lexlink.text.genders import gender_within, with_gender
from lexlink.text.labels import label_kind
from lexlink.text.pos import part_of_speech, parts_of_speech


def by_name(**names: str) -> dict[str, str]:
    return {name: meaning for meaning, spelt in names.items() for name in spelt.split()}


_USAGE: dict[str, LabelKind] = by_name(  # type: ignore[assignment]
    domain="dom domain",
    region="geo geographic",
    register="reg register style time temporal socioCultural attitude frequency plev acc normativity"
    " textType meaningType",
    grammar="gram",
    indicator="indicator",
)
_USAGE_WORDS = by_name(collocates="colloc comp obj subj verb", synonyms="syn", hypernyms="hyper")
COLLOCATES = frozenset({"colloc", "collocate", "collocation"})
_LEVELS: dict[str, Level] = {"translation": "translation", "example": "example"}


class _Grammar(Struct, gc=False):
    stated: list[str]  # parts of speech
    pos: str  # the first that is stated, or else the one that a gender or a number shows
    gender: str
    labels: tuple[Label, ...] = ()  # a translation's own, besides its gender


class TeiLabels(XmlReader):
    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.headword = ""  # what `oRef` stands for
        self.grammars: dict[tuple[object, ...], tuple[_Grammar, list[Label]]] = {}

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
                self.add_label(draft, unbracketed(note), "indicator")
                draft.mend(2, "read", "indicator")
        return text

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
            elif name in COLLOCATES and level == "sense":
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
            self.add_label(draft, unbracketed(text), "indicator", level)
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
    return _LEVELS.get(label.get(b"subtype", ""), level)


def unbracketed(text: str) -> str:
    return text[1:-1] if text.startswith("(") and text.find(")") == len(text) - 1 else text
