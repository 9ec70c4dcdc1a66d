"""JMdict, and JMnedict, its dictionary of names."""

from collections.abc import Iterator
from functools import cached_property

from lexlink.files import FilePath
from lexlink.formats.drafts import Draft, by_part_of_speech
from lexlink.formats.japanese import codes
from lexlink.formats.options import ReadOptions
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Dictionary, Entry, LabelKind, Sense, Translation

_LABELS: dict[str, LabelKind] = {"field": "domain", "dial": "region", "misc": "register"}
_GLOSSES = ("gloss", "trans_det")
_GLOSS_TYPES = {"lit": "literally", "fig": "figuratively", "tm": "trademark"}


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    about.title = "JMdict"
    about.licence = "CC BY-SA 4.0, Electronic Dictionary Research and Development Group"
    return _JMdict(path, options, about).entries()


class _JMdict(XmlReader):
    KIND, ROOTS, RECORDS = "JMdict", ("JMdict", "JMnedict"), ("entry",)
    ASIDE = ("lsource", "ant", "stagr", "info")

    @cached_property
    def codes(self) -> dict[str, str]:
        """Codes are entities, which the parser has replaced with their descriptions."""
        dtd = self.document.root.getroottree().docinfo.internalDTD
        return {entity.content: entity.name for entity in dtd.iterentities()} if dtd else {}  # type: ignore[attr-defined]

    def record(self, element: Element) -> list[Entry]:
        spellings = list(dict.fromkeys(map(text_of, element.iter("keb", "reb"))))
        entry = Entry("".join(spellings[:1]), "", "ja", [], (element.findtext("ent_seq") or "").strip())
        if not self.kept(entry):
            return []
        entry.variants, entries, pos = tuple(spellings[1:]), {entry.lemma: entry}, ""
        senses = []
        for child in children(element):
            if NAMES[child.tag] in ("sense", "trans"):
                senses.append(child)
            elif NAMES[child.tag] not in ("ent_seq", "k_ele", "r_ele"):
                self.skip(child)
        has_english = any(map(self._is_english, senses))
        for number, child in enumerate(senses, 1):
            # The other languages' senses follow the English ones, and say the same things again.
            if not self.target and has_english and not self._is_english(child):
                self.about.notes["senses in other languages than English left out"] += 1
                continue
            draft = self._draft(child)
            pos = draft.pos or pos  # it holds until another is stated
            if not draft.says_something:
                continue
            draft.id, draft.number = entry.id and f"{entry.id}-{number}", str(number)
            only = list(map(text_of, child.iterchildren("stagk")))
            lemma = only[0] if only and entry.lemma not in only else entry.lemma
            own = entries.setdefault(lemma, Entry(lemma, "", "ja", []))
            own.pronunciation = own.pronunciation or _readings(element, lemma)
            own.senses.append(draft.under(Sense("", lemma, pos, "ja")))
        return [part for each in entries.values() if each.senses for part in by_part_of_speech(each)]

    def _is_english(self, sense: Element) -> bool:
        return any(self._language(gloss) == "en" for gloss in sense.iterchildren(*_GLOSSES))

    def _language(self, gloss: Element) -> str:
        return self.tag(gloss.get(LANG, "eng"))

    def _draft(self, sense: Element) -> Draft:
        draft, known = Draft(), []
        for child in children(sense):
            name, text = NAMES[child.tag], text_of(child)
            code = self.codes.get(text, text)
            if not text or name in ("", "stagk"):
                continue
            if name in _GLOSSES and child.get("g_type") == "expl":
                draft.definitions += [text] if self.wants_glosses(self._language(child)) else []
            elif name in _GLOSSES:
                self._translate(child, text, draft)
            elif name == "name_type":
                draft.pos = "proper noun"
                draft.indicators.append(text)
            elif (name == "pos" or name in _LABELS) and codes.is_code(code):
                known.append(code)
            elif name == "pos":
                draft.pos = draft.pos or self.pos(text)
            elif name in _LABELS:
                self.add_label(draft, text, _LABELS[name])
            elif name == "s_inf":
                draft.indicators.append(text)
            elif name == "xref":
                draft.related.append(codes.referred_word(text))
            elif name == "example":
                self._example(child, draft)
            else:
                self.skip(child)
        codes.add_codes(draft, known)
        if self.target and not draft.translations and not draft.definitions:
            draft.indicators = []
        return draft

    def _translate(self, gloss: Element, text: str, draft: Draft) -> None:
        if self.wants_glosses(language := self._language(gloss) or self.into):
            word = Translation(text, language)
            if gender := gloss.get(b"g_gend"):
                word = self.described(word, "translation_gender", gender)
            if note := _GLOSS_TYPES.get(gloss.get(b"g_type", "")):
                word = self.described(word, "translation_note", note)
            draft.translations.append(word)

    def _example(self, example: Element, draft: Draft) -> None:
        sentences = [(text_of(each), self._language(each)) for each in example.iterchildren("ex_sent")]
        own = [text for text, language in sentences if language == "ja"]
        draft.examples += own
        for text, language in sentences:
            if own and language != "ja":
                self.translate_example(draft, own[0], text, language)


def _readings(entry: Element, spelling: str) -> str:
    """How a spelling in kanji is read. A reading may hold only for other spellings, or be marked as odd."""
    readings: list[str] = []
    for reading in entry.iterchildren("r_ele"):
        kana = (reading.findtext("reb") or "").strip()
        if kana == spelling:
            return ""
        only = list(map(text_of, reading.iterchildren("re_restr")))
        is_odd = reading.find("re_nokanji") is not None or (readings and reading.find("re_inf") is not None)
        if not is_odd and (not only or spelling in only):
            readings.append(kana)
    return ", ".join(readings)
