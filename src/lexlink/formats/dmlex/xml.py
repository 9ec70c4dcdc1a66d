"""DMLex's XML serialization, as the objects of its JSON one."""

from lexlink.files import FilePath
from lexlink.formats.dmlex import model
from lexlink.formats.dmlex.additions import marked_word
from lexlink.formats.marks import unmark, unmark_text
from lexlink.formats.options import ReadOptions
from lexlink.formats.xml_input import NAMES, Element, attributes, children, text_of
from lexlink.formats.xml_reader import XmlReader
from lexlink.lexicon import Addition, Dictionary, Entry

_TAGS = {
    "partOfSpeechTag": "part_of_speech_tags",
    "labelTag": "label_tags",
    "labelTypeTag": "label_type_tags",
    "sourceIdentityTag": "source_identity_tags",
}
_TEXTS = {
    "definition": "definitions",
    "example": "examples",
    "headwordExplanation": "headword_explanations",
    "headwordTranslation": "headword_translations",
}


class DmlexXml(XmlReader):
    KIND, ROOTS = "DMLex", ("lexicographicResource", "entry")
    RECORDS = frozenset({"entry", "relation", "translationLanguage", *_TAGS})

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(path, options, about)
        self.read = model.Resource()

    def resource(self) -> model.Resource:
        list(self.entries())
        root = self.document.root
        self.read.title, self.read.lang_code = root.get("title", ""), root.get("langCode", "")
        return self.read

    def record(self, element: Element) -> list[Entry]:
        name, get = NAMES[element.tag], element.get
        if name == "entry":
            self.read.entries.append(self._entry(element))
        elif name == "translationLanguage":
            self.read.translation_languages.append(get("langCode", ""))
        elif name == "relation":
            members = [
                model.Member(m.get("ref", ""), m.get("role", "")) for m in element.iterfind("{*}member")
            ]
            self.read.relations.append(model.Relation(get("type", ""), tuple(members)))
        else:
            same = tuple(each.get("uri", "") for each in element.iterfind("{*}sameAs"))
            tag = model.Tag(get("tag", ""), get("typeTag", ""), element.findtext("{*}description", ""), same)
            getattr(self.read, _TAGS[name]).append(tag)
        return []

    def _entry(self, element: Element) -> model.Entry:
        words, tags, labels, forms, senses = [], [], [], [], []
        sounds: list[str] = []
        for child in children(element):
            name = NAMES[child.tag]
            if name == "sense":
                senses.append(self._sense(child))
            elif name == "headword":
                words.append(text_of(child))
            elif name == "partOfSpeech":
                tags.append(child.get(b"tag", ""))
            elif name == "label":
                labels.append(child.get(b"tag", ""))
            elif name == "inflectedForm":
                forms.append(self._text(child))
            elif name == "pronunciation":
                sounds += _transcriptions(child)
            else:
                self.skip(child)
        id = element.get(b"id", "")
        entry = model.Entry("; ".join(words), id, tuple(tags), tuple(labels), tuple(forms), tuple(senses))
        if sounds:
            entry.pronunciations = model.pronounced(*sounds)
        entry.homograph_number = element.get(b"homographNumber", "")
        return entry

    def _sense(self, element: Element) -> model.Sense:
        self.place(element)
        indicators, labels = [], []
        texts: dict[str, list[model.Text]] = {}
        for child in children(element):
            name = NAMES[child.tag]
            if name in _TEXTS:
                texts.setdefault(name, []).append(self._text(child))
            elif name == "label":
                labels.append(child.get(b"tag", ""))
            elif name == "indicator":
                indicators.append(text_of(child))
            else:
                self.skip(child)
        sense = model.Sense(element.get(b"id", ""), "; ".join(indicators), tuple(labels))
        for name, items in texts.items():
            setattr(sense, _TEXTS[name], tuple(items))
        return sense

    def _text(self, element: Element) -> model.Text:
        words, tags, labels, translations = [], [], [], []
        sounds: list[str] = []
        for child in children(element):
            name = NAMES[child.tag]
            if name == "text":
                words.append(text_of(child))
            elif name == "partOfSpeech":
                tags.append(child.get(b"tag", ""))
            elif name == "label":
                labels.append(child.get(b"tag", ""))
            elif name == "pronunciation":
                sounds += _transcriptions(child)
            elif name == "exampleTranslation":
                translated = "; ".join(map(text_of, child.iterchildren("{*}text")))
                translations.append({"text": translated, "langCode": child.get(b"langCode", "")})
            else:
                self.skip(child)
        text = model.Text("; ".join(words), "", tuple(tags), tuple(labels))
        if sounds or translations:
            text.pronunciations, text.example_translations = model.pronounced(*sounds), tuple(translations)
        for key, value in attributes(element):
            if key == "langCode":
                text.lang_code = value
            elif key in ("definitionType", "sourceIdentity"):
                text.definition_type = text.source_identity = value
        return text

    def addition(self, element: Element) -> Addition | None:
        marked = element.get("definitionType") or element.get("sourceIdentity")
        if NAMES[element.tag] == "headwordTranslation":
            return marked_word(label.get("tag", "") for label in element.iterfind("{*}label"))
        return unmark("", marked) or unmark_text(element.get("tag") or "")


def _transcriptions(pronunciation: Element) -> list[str]:
    return list(map(text_of, pronunciation.iterchildren("{*}transcription")))
