"""JMdict, and JMnedict, its dictionary of names."""

from collections.abc import Iterator
from functools import cached_property

from lexlink.files import FilePath
from lexlink.formats.japanese import codes
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Draft, by_part_of_speech
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Dictionary, Entry, LabelKind, Sense

_LABELS: dict[str, LabelKind] = {"field": "domain", "dial": "region", "misc": "register"}
_GLOSSES = ("gloss", "trans_det")


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    about.title, about.licence = (
        "JMdict",
        "CC BY-SA 4.0, Electronic Dictionary Research and Development Group",
    )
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
                self.add_text(draft, "translations", text, self._language(child))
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
                sentences = child.findall("ex_sent")
                draft.examples += [text_of(s) for s in sentences if self._language(s) == "ja"]
            else:
                self.skip(child)
        codes.add_codes(draft, known)
        if self.target and not draft.translations and not draft.definitions:
            draft.indicators = []
        return draft
