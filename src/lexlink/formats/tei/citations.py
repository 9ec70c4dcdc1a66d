"""TEI's citations: translations, with what is said of each word, and examples with theirs."""

from msgspec import Struct

from lexlink.formats.drafts import Draft
from lexlink.formats.marks import TRACE, pointed
from lexlink.formats.reader import tidy, with_pronunciation
from lexlink.formats.tei.labels import COLLOCATES, TeiLabels
from lexlink.formats.tei.layout import GRAMMAR, INFLECTED
from lexlink.formats.tei.prose import Prose
from lexlink.formats.tei.writer import TRACED
from lexlink.formats.word_labels import gender_and_labels
from lexlink.formats.xml_input import LANG, NAMES, Element, children, text_of
from lexlink.lexicon import Label, Translation
from lexlink.text.genders import with_gender

TRANSLATIONS = frozenset({"trans", "transl", "translation", "translationEquivalent", "equivalent"})
QUOTES = frozenset({"quote", "q", "form"})
PUNCTUATION = frozenset({"pc", "metamark", "pb", "lb", "cb", ""})


class _Word(Struct, gc=False):
    """A translation in the making."""

    text: str
    language: str | None  # as it is stated
    position: int  # how many other parts of its citation stand before it
    gender: str = ""
    labels: tuple[Label, ...] = ()
    pronunciation: str = ""


class TeiCitations(TeiLabels):
    def pronounce(self, element: Element, word: Draft | _Word) -> None:
        if element.get(b"extent", "full") == "full":
            known, text = word.pronunciation, text_of(element)
            word.pronunciation = with_pronunciation(known, text) if known else text
        else:
            self.skip(element)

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
            elif name not in PUNCTUATION:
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
            elif name == "cit" and part.get("type") in COLLOCATES:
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
            if name in QUOTES:
                texts += filter(None, [self.text(child, draft, field)])
            elif name == "usg":
                self._usage(child, draft, "example")
            elif len(texts) > first and (
                child.get(b"type") in TRANSLATIONS if name == "cit" else name in ("trans", "tr")
            ):
                self._translate_quotation(child, texts[-1], draft, lang, own)
            elif name not in PUNCTUATION:
                self.skip(child)

    def _translate_quotation(self, element: Element, quoted: str, draft: Draft, lang: str, own: str) -> None:
        for quote in children(element) or [element]:
            if NAMES[quote.tag] in QUOTES or NAMES[quote.tag] == "tr" or quote is element:
                text = Prose(self.headword).of(quote) if len(quote) else text_of(quote)
                language = self._into(quote.get(LANG) or element.get(LANG), lang, own)
                self.translate_example(draft, quoted, text, language)


def _described(words: list[_Word], position: int, name: str, opener: str) -> list[_Word]:
    """The words that a part between several is said of: those before it, unless labels lead their words."""
    is_leading = words[0].position > 0 and name == opener
    if is_leading or position < words[0].position:
        nearest = min((word.position for word in words if word.position > position), default=None)
    else:
        nearest = max(word.position for word in words if word.position <= position)
    return [word for word in words if word.position == nearest]
