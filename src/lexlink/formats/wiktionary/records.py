"""An edition's entries, in the shape that wiktextract gives them, and the senses and boxes in each.

Both formats of an edition reach the workers as batches of such records, one on a line.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec import DecodeError, Raw, Struct, ValidationError, field, json
from msgspec.structs import replace

from lexlink import limits
from lexlink.errors import InputError
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import tidy
from lexlink.lexicon import Addition, Entry, Label, Sense, Translation
from lexlink.text.boxes import POINTER, Box, read_heading
from lexlink.text.glosses import habits_of
from lexlink.text.labels import label_kind
from lexlink.text.languages import language_tag, same_language
from lexlink.text.pos import part_of_speech
from lexlink.text.sense_numbers import Key, number_key

ADDITIONS = "lexlink_additions"
SKIPPED = "broken records skipped"
_TRANSLATIONS = 20_000  # of one entry
_UNLISTED = Raw()
_DEFINITION = attrgetter("definition")


class Word(Struct, gc=False, omit_defaults=True):
    """A translation or a synonym."""

    word: str | None = None
    lang_code: str | None = None
    sense: str | None = None
    sense_index: int | str | None = None
    code: str | None = None  # what older extracts call `lang_code`
    guessed: Any = field(default=None, name="_dis1")
    iri: str = field(default="", name="lexlink_iri")
    under: tuple[int, ...] = field(default=(), name="lexlink_under")
    tags: Raw = _UNLISTED
    raw_tags: Raw = _UNLISTED
    usage: str = field(default="", name="lexlink_usage")  # DBnary's


class Example(Struct, gc=False, omit_defaults=True):
    text: str | None = None
    translation: Any = None
    english: Any = None  # what the English edition also calls it


class Form(Struct, gc=False, omit_defaults=True):
    form: str | None = None
    tags: list[str] | None = None


class Meaning(Struct, gc=False, omit_defaults=True):
    glosses: list[str] | None = None
    sense_index: int | str | None = None
    id: int | str | None = None
    examples: list[Example | str] | None = None
    raw_glosses: list[str] | None = None
    tags: list[str] | None = None
    raw_tags: list[str] | None = None
    topics: list[str] | None = None
    form_of: Any = None
    alt_of: Any = None
    synonyms: list[Word | str] | None = None
    translations: list[Word] | None = None
    additions: tuple[Addition, ...] = field(default=(), name=ADDITIONS)
    entry: str = field(default="", name="lexlink_entry")  # on a page, the IRI of the sense's own entry


class Record(Struct, gc=False, omit_defaults=True):
    word: str | None = None
    lang_code: str | None = None
    pos: str | None = None
    senses: list[Meaning] | None = None
    translations: list[Word] | None = None
    forms: list[Form | str] | None = None
    # Only a dictionary needs these lists of words, so they are left as JSON.
    synonyms: Raw = _UNLISTED
    hypernyms: Raw = _UNLISTED
    hyponyms: Raw = _UNLISTED
    tags: Raw = _UNLISTED
    sounds: Raw = _UNLISTED
    page: bool = field(default=False, name="lexlink_page")  # it repeats the senses of a page's entries


class Batch(Struct):
    """Lines of JSON. `start` numbers the first; `in_file` says that they are the file's own lines."""

    path: str
    options: ReadOptions
    start: int
    data: bytes
    in_file: bool = True


class Article(Struct, gc=False):
    """A record, its line and the boxes of its translations: first its own, then those under its senses."""

    line: int
    raw: bytes
    record: Record
    entry: Entry
    words: list[Word] = []
    translations: list[Translation] = []  # the words, tidied
    boxes: list[Box] = []


_decode = json.Decoder(Record).decode
_POINTING = {"form-of", "alt-of"}


def articles(
    batch: Batch, notes: Counter[str], *, all_senses: bool = False, boxed: bool = True
) -> Iterator[Article]:
    """Every record of a batch. One that is not wanted has no boxes, and no senses either."""
    options = batch.options
    for line, raw in enumerate(batch.data.split(b"\n"), batch.start):
        if not (raw := raw.strip().removeprefix(b"\xef\xbb\xbf")):
            continue
        try:
            if not raw.isascii():
                raw.decode()  # the decoder does not look into the fields that it skips
            record = _decode(raw)
            _check(record, raw)
        except (DecodeError, ValueError, RecursionError) as error:
            if not options.skip_broken:
                place = line if batch.in_file else f"entry {record.word}"
                raise InputError(
                    batch.path, f"{_cause(error)}; --skip-broken skips such records", place
                ) from None
            notes[SKIPPED] += 1
            continue
        pos = record.pos or ""
        language = language_tag(record.lang_code or options.language or "")
        entry = Entry(
            tidy(record.word or ""), part_of_speech(options.mapping.pos.get(pos, pos)) or pos, language
        )
        article = Article(line, raw, record, entry)
        if not options.language or same_language(language, options.language):
            article.words = _words(record)
            if article.words or all_senses:
                entry.senses = senses_of(record, entry, line)
                article.boxes = _boxes(article) if boxed else []
                if article.boxes and entry.senses and not any(map(_DEFINITION, entry.senses)):
                    notes["entries with translations, but no text in senses[].glosses"] += 1
        elif record.word:
            notes["entries in other languages passed over"] += 1
        yield article


def _check(record: Record, raw: bytes) -> None:
    senses = record.senses or ()
    if len(senses) > limits.SENSES:
        raise ValueError(f"this entry has more than {limits.SENSES:,} senses")
    if len(raw) > limits.SENSES:  # a shorter line can pass no other limit
        words = _words(record)
        if len(words) > (most := min(_TRANSLATIONS, limits.SENSES**2 // max(len(senses), 1))):
            raise ValueError(f"this entry has more than {most:,} translations")
        if len(raw) > limits.TEXT:
            texts = [text for sense in senses for text in sense.glosses or sense.raw_glosses or ()]
            if (
                max(len(t or "") for t in ("", *texts, *(t for w in words for t in (w.sense, w.word))))
                > limits.TEXT
            ):
                raise ValueError(f"a text is longer than {limits.TEXT:,} characters")


def _cause(error: Exception) -> str:
    if isinstance(error, UnicodeError):
        return "this is not UTF-8 text (name its encoding with --encoding)"
    if isinstance(error, ValidationError):
        return f"this is not a wiktextract record ({error})"
    if isinstance(error, DecodeError | RecursionError):
        return f"this is not one whole JSON object ({error})"
    return str(error)


def _words(record: Record) -> list[Word]:
    words = record.translations or []
    for position, meaning in enumerate(record.senses or ()):
        if meaning.translations:
            words = words + meaning.translations
            for word in meaning.translations:
                word.under = (position,) if word.guessed is None else ()
    return words


def senses_of(record: Record, entry: Entry, line: int) -> list[Sense]:
    senses = []
    counted: dict[tuple[str, ...], str] = {}
    children: dict[str, int] = {}
    numbered: dict[Key, Sense] = {}
    glosses: tuple[str, ...] = ()
    for position, meaning in enumerate(record.senses or ()):
        glosses = _levels(tuple(map(tidy, meaning.glosses or meaning.raw_glosses or ("",))), glosses)
        sense = Sense(str(meaning.id or ""), entry.lemma, entry.pos, entry.language, glosses[-1])
        # A sub-sense repeats the glosses above it, whether or not those are listed as senses.
        parent = number = ""
        path: tuple[str, ...] = ()
        for gloss in glosses[: limits.NESTING]:
            parent, path = number, (*path, gloss)
            if len(path) == len(glosses) or path not in counted:
                children[parent] = count = children.get(parent, 0) + 1
                counted[path] = f"{parent}.{count}" if parent else str(count)
            number = counted[path]
        sense.place, sense.parent, sense.number = (line, position), parent, number
        if len(glosses) > 1:
            sense.parent_definition = " ".join(glosses[:-1])
        if meaning.sense_index:
            sense.number = tidy(str(meaning.sense_index))
            key = number_key(sense.number)
            numbered[key] = sense
            if len(key) > 1 and (above := numbered.get(key[:-1])):
                sense.parent = above.number
                inherited = f"{above.parent_definition} {above.definition}".strip()
                sense.parent_definition = sense.parent_definition or inherited[: limits.TEXT]
        if meaning.examples:
            sense.examples = _texts([e if isinstance(e, str) else e.text for e in meaning.examples])
        if meaning.synonyms:
            sense.synonyms = _texts([s if isinstance(s, str) else s.word for s in meaning.synonyms])
        if (
            meaning.tags
            or meaning.topics
            or meaning.raw_tags
            or meaning.raw_glosses
            or meaning.form_of
            or meaning.alt_of
        ):
            sense.labels = _labels(meaning)
        sense.additions = meaning.additions
        senses.append(sense)
    return senses


def _levels(glosses: tuple[str, ...], before: tuple[str, ...]) -> tuple[str, ...]:
    """A sense's glosses, parted where a single one opens with the whole of a sense above it."""
    if before and len(glosses) == 1 and glosses[0].startswith(before[0]):
        for depth in range(len(before), 0, -1):
            above = " ".join(before[:depth]) + " "
            if above.endswith((". ", ": ")) and glosses[0].startswith(above):
                return (*before[:depth], glosses[0].removeprefix(above))
    return glosses


def _texts(texts: list[str | None]) -> tuple[str, ...]:
    return tuple(map(tidy, filter(None, texts)))


def _labels(meaning: Meaning) -> tuple[Label, ...]:
    tags, topics = meaning.tags or [], meaning.topics or []
    heads = [gloss[1:].partition(")")[0] for gloss in meaning.raw_glosses or () if gloss.startswith("(")]
    if heads and not (meaning.glosses or [""])[-1].startswith(f"({heads[-1]}"):
        # The English edition's `topics` hold every field above the editor's own label.
        written = [label for head in heads for label in head.split(", ")]
        labels = [_label(text, not topics or text in tags) for text in written]
    else:
        labels = [Label("domain", tidy(topic.replace("-", " "))) for topic in topics]
        labels += [_label(tag, True) for tag in tags if tag not in _POINTING and tag != "no-gloss"]
        labels += [_label(tag, False) for tag in meaning.raw_tags or ()]
    if meaning.form_of or meaning.alt_of or not _POINTING.isdisjoint(tags):
        labels.append(POINTER)
    return tuple(dict.fromkeys(label for label in labels if label.text))


@lru_cache(8192)
def _label(text: str, is_tag: bool) -> Label:
    # wiktextract writes the tags of places, and no others, with a capital.
    return Label(
        label_kind(text) or (("region" if text[:1].isupper() else "grammar") if is_tag else "domain"),
        tidy(text),
    )


def _boxes(article: Article) -> list[Box]:
    entry, groups = article.entry, dict[tuple[str, int | str | None, tuple[int, ...]], list[int]]()
    for position, word in enumerate(article.words):
        groups.setdefault((word.sense or "", word.sense_index, word.under), []).append(position)
    translations = article.translations = [
        Translation(tidy(w.word or ""), language_tag(w.lang_code or w.code or "")) for w in article.words
    ]
    habits = habits_of(entry.language)
    labelled = any([meaning.sense_index for meaning in article.record.senses or ()])  # noqa: C419
    boxes = []
    for (heading, index, under), members in groups.items():
        box = read_heading(tidy(heading), index, entry.senses, habits, labelled=labelled)
        box.lemma, box.pos, box.language, box.under = entry.lemma, entry.pos, entry.language, under
        if box.indicator:
            box.place, box.translations = tuple(members), tuple([translations[m] for m in members])
            boxes.append(box)
        else:
            boxes += [replace(box, place=(m,), translations=(translations[m],)) for m in members]
    return boxes
