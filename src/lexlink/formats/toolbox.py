"""Toolbox lexicons in Standard Format, with the markers of MDF or of a mapping."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.formats.drafts import Draft, replaced
from lexlink.formats.fences import without_fence
from lexlink.formats.mapping import OF_TRANSLATION
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Reader, relation_field, tidy, with_pronunciation
from lexlink.formats.toolbox_additions import set_aside
from lexlink.formats.toolbox_markers import Markers, is_aside
from lexlink.formats.word_labels import distinct_words
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.text.genders import gender_of_noun
from lexlink.text.labels import label_kind

MARKER = re.compile(r"[ \t]*\\")
# A field runs from a backslash at the start of a line to the next.
_FIELD = re.compile(r"(?<![^\r\n])[ \t]*\\(\S+)((?:[^\r\n]++|[\r\n](?![ \t]*\\))*+)")
# Character styles: |fv{word} and fv:word. Each branch starts with a letter, which the search can skip to.
_STYLE = re.compile(r"\|\w+\{([^{}]*)\}|f(?<!\wf)[venrsbil]:(?=\S)|u(?<!\wu)[cb]:(?=\S)|s(?<!\ws)c:(?=\S)")
_JOINT = re.compile(r"_|\.(?<=\w\w\.)(?=\w)")  # a gloss's words are joined so, for interlinear texts
# The fields that a marker fills. Those that are not MDF's own were passed over before revision 2.
_MENDED = {
    **{
        field: [field] for field in ("pos", "definition", "indicator", "translations", "examples", "synonyms")
    },
    "domain": ["labels"],
    "usage": ["labels", "indicator"],
    "function value": ["synonyms"],
}


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return _Toolbox(path, options, about).entries()


class _Part:
    """A part of speech or a numbered sense, with the fields that follow its marker."""

    def __init__(self, above: "_Part | None" = None, number: str = "") -> None:
        self.draft, self.above = Draft(number=number), above
        self.definitions: list[tuple[str, str]] = []
        self.leaf, self.end = True, 0
        self.example = ""  # the latest, which the next translations are of
        self.word: int | None = None  # the position of the latest translation, unless it was left out

    @property
    def glossed(self) -> bool:
        return bool(self.definitions or self.draft.translations)


class _Article:
    """An entry or a subentry. MDF puts senses under parts of speech; some lexicons do the reverse."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self.parts = entry, [_Part()]
        self.variants: list[str] = []
        self.forms: list[str] = []
        self.mdf_lemma = entry.lemma  # by MDF's markers alone

    def set_pos(self, pos: str) -> None:
        part = self.parts[-1]
        if part.glossed and (part.draft.pos or (part.above and part.above.draft.pos)):
            self.parts.append(part := _Part())
        part.draft.pos = part.draft.pos or pos

    def start_sense(self, number: str) -> None:
        last = self.parts[-1]
        group = last.above or last
        if group is last and last.glossed and number == "2":  # the first sense went unnumbered
            group = _Part()
            group.draft.pos = last.draft.pos
        group.leaf = False
        self.parts.append(_Part(group, number))

    def goes_on_with(self, number: str) -> bool:
        last = self.parts[-1].draft.number
        return last.isdecimal() and number == str(int(last[:9]) + 1)


class _Toolbox(Reader):
    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(options, about)
        self.path = path
        text = without_fence(read_text(path, options.encoding), MARKER, about.notes)
        self.text, self.earlier, credits = set_aside(text)
        about.credits = tuple(credits)
        self.markers = Markers(self.text, self)
        self.function = ""

    def entries(self) -> Iterator[Entry]:
        articles: list[_Article] = []
        article = None
        unknown: dict[str, list[int]] = defaultdict(list)  # the sizes of each marker's texts
        for match in _FIELD.finditer(self.text):
            marker, raw = match.groups()
            if (meaning := self.markers[marker]) is None:
                if raw := raw.strip():
                    unknown[marker].append(len(raw))
                continue
            field, language, is_mdf = meaning.field, meaning.language, meaning.is_mdf
            styled = ("|" in raw or ":" in raw) and field != "addition"
            text = tidy("".join(filter(None, _STYLE.split(raw))) if styled else raw.strip())
            if field == "entry":
                yield from self._finish(articles)
                articles = [article := _Article(Entry(text, "", language or self.unstated))]
            elif article is None:
                self.about.notes["fields before the first entry left out"] += 1
                continue
            elif field == "subentry" and text:
                main = articles[0].entry
                articles.append(article := _Article(Entry(text, "", main.language, under=main.lemma)))
            elif field == "sense":
                # A subentry may stand within a sense, and the next number then returns to the main entry.
                number = text.strip(".)")
                if articles[0].goes_on_with(number) and not article.goes_on_with(number):
                    article = articles[0]
                article.start_sense(number)
            elif text and field:
                self._field(article, field, text, language)
                if is_mdf and field == "lemma":
                    article.mdf_lemma = text
                elif not is_mdf and field in _MENDED:
                    article.parts[-1].draft.mend(2, "read", *_MENDED[field])
            if field == "examples":
                article.parts[-1].example = text
            if field != "addition":
                article.parts[-1].end = match.start(2) + len(raw.rstrip())
        if article is None:
            cause = f"no entry starts with \\{self.markers.entry}; name the marker that does with --mapping"
            raise InputError(self.path, cause if self.text.strip() else "the file is empty", 1)
        for marker, sizes in unknown.items():
            if not marker.startswith("_"):  # Toolbox's own
                self.unmapped[f"\\{marker}"] = len(sizes)
                self.about.unread[f"\\{marker}"] = 0 if is_aside(marker) else sum(sizes)
        yield from self._finish(articles)

    def _field(self, article: _Article, field: str, text: str, language: str) -> None:
        entry, part = article.entry, article.parts[-1]
        if field == "pos":
            article.set_pos(self.pos(text))
            draft = article.parts[-1].draft
            draft.gender = draft.gender or gender_of_noun(text)
        elif field == "definition":
            part.definitions.append((text, language))
        elif field == "examples":
            part.draft.examples.append(text)
        elif field == "example_translations":
            self.translate_example(part.draft, part.example, text, language)
        elif field == "lemma_pronunciation":
            entry.pronunciation = with_pronunciation(entry.pronunciation, text)
        elif field == "lemma_gender":
            part.draft.gender = self.gender(text)
        elif field in OF_TRANSLATION:
            if part.word is not None:
                words = part.draft.translations
                words[part.word] = self.described(words[part.word], field, text)
        elif field == "indicator":
            self.add_text(part.draft, field, text)
        elif field == "usage":  # free text, which may be a label
            self.add_text(
                part.draft,
                "labels" if label_kind(text) or self.options.mapping.label(text)[0] else "indicator",
                text,
            )
        elif field == "lemma" or (field == "spelling" and not entry.lemma):
            article.variants.append(entry.lemma)
            entry.lemma = text
        elif field == "spelling":  # the headword in another writing system
            article.variants.append(text)
        elif field in ("variants", "forms"):
            getattr(article, field).extend(_items(text))
        elif field == "homograph":
            entry.homograph = text
        elif field in ("id", "number"):
            setattr(part.draft, field, text)
        elif field == "addition":
            part.draft.additions += self.earlier[int(text) : int(text) + 1] if text.isdecimal() else ()
        elif field.startswith("function"):
            if field == "function":  # "\lf Syn = word", or "\lf Syn" and then "\lv word"
                self.function, _, text = (piece.strip() for piece in text.partition("="))
            if related := relation_field(self.function):
                getattr(part.draft, related).extend(_items(text))
            elif text:
                self.unmapped[f"\\lf {self.function}".strip()] += 1
        else:
            count = len(part.draft.translations)
            for item in _items(text):
                if field == "translations":
                    item = _JOINT.sub(" ", item).strip()
                if item.strip("*"):  # a star keeps a gloss out of the reversal
                    self.add_text(part.draft, field, item, language)
            if field == "translations":
                part.word = len(part.draft.translations) - 1 if len(part.draft.translations) > count else None

    def _finish(self, articles: list[_Article]) -> Iterator[Entry]:
        for article in articles:
            entry = article.entry
            if not self.kept(entry):
                continue
            if article.variants or article.forms:
                entry.variants = tuple(v for v in dict.fromkeys(article.variants) if v and v != entry.lemma)
                entry.forms = tuple(article.forms)
            top = Sense("", entry.lemma, "", entry.language)
            if article.mdf_lemma != entry.lemma:
                top.mends = replaced(2, "lemma", article.mdf_lemma)
            for part in article.parts:
                part.draft.definitions = self.in_one_language(part.definitions, "en")
                if part.leaf and (part.glossed or part.above):
                    part.draft.translations = list(distinct_words(part.draft.translations))
                    sense = part.draft.under(part.above.draft.under(top) if part.above else top)
                    sense.place = part.end
                    entry.senses.append(sense)
                    self.give_gender([sense], part.draft.gender or (part.above or part).draft.gender)
            entry.pos = article.parts[0].draft.pos
            yield from self.parted(entry)


def _items(text: str) -> list[str]:
    return [item for piece in text.split(";") if (item := piece.strip())]
