"""An edition's records as a dictionary's entries, with what only a dictionary needs of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter

from msgspec import DecodeError, Raw, json

from lexlink.formats.drafts import with_mends
from lexlink.formats.reader import tidy
from lexlink.formats.wiktionary.records import Article, Batch, Form, Word, articles
from lexlink.formats.wiktionary.words import describe_entry
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.text.boxes import read_heading
from lexlink.text.glosses import habits_of

_NO_FORMS = {"table-tags", "inflection-template", "class", "romanization", "transliteration", "auxiliary"}
_RELATIONS = {"synonyms": "synonyms", "hypernyms": "hypernyms", "hyponyms": "related"}
_DEFINITION = attrgetter("definition")
_MOST_RELATED = 20
_BOOKKEEPING = {"tags", "raw_tags", "categories", "topics", "id", "sense_index", "senseid", "links"}
_decode_words = json.Decoder(list[Word | str] | None).decode
_decode_senses = json.Decoder(dict[str, Raw]).decode


def entries(batches: Iterator[Batch], about: Dictionary) -> Iterator[Entry]:
    """The entries as a monolingual dictionary."""
    for batch in batches:
        for article in articles(batch, about.notes, all_senses=True, boxed=False):
            if article.words:
                about.notes["translations left out (--target-language attaches them)"] += len(article.words)
            entry, record = article.entry, article.record
            if not (entry.senses and entry.lemma) or record.page:
                continue
            about.pos_spellings.add(record.pos or "")
            has_stubs = not all(map(_DEFINITION, entry.senses))
            if has_stubs:
                about.retired.update(sense.digest for sense in entry.senses if not sense.definition)
                about.unread.update(_unread_in_stubs(article))
            whole_entry(article, about.notes)
            if has_stubs:
                leave_out_stubs(entry, about.notes)
            if entry.senses:
                yield entry


def leave_out_stubs(entry: Entry, notes: Counter[str]) -> None:
    """A redirect, or a sense that nobody has defined yet, is no sense."""
    kept = [sense for sense in entry.senses if sense.definition or sense.translations or sense.indicator]
    if stubs := len(entry.senses) - len(kept):
        notes["redirects and senses without a gloss left out"] += stubs
        entry.senses = kept


def _unread_in_stubs(article: Article) -> Counter[str]:
    unread: Counter[str] = Counter()
    for sense in json.decode(_decode_senses(article.raw)["senses"], type=list[dict[str, Raw]]):
        if not sense.keys() & {"glosses", "raw_glosses"}:
            unread.update({f"senses[].{key}": len(sense[key]) for key in sense.keys() - _BOOKKEEPING})
    return unread


def whole_entry(article: Article, notes: Counter[str]) -> Entry:
    """The entry, with its forms, and with the words that it lists for its senses."""
    entry, record = article.entry, article.record
    describe_entry(article)
    if record.synonyms or record.hypernyms or record.hyponyms:
        for name, field in _RELATIONS.items():
            if listed := getattr(record, name):
                _share_out(article, listed, name, field, notes)
    if record.forms:
        forms = [Form(form) if isinstance(form, str) else form for form in record.forms]
        spelt = [(tidy(f.form), f.tags or ()) for f in forms if f.form and _NO_FORMS.isdisjoint(f.tags or ())]
        spelt = [(form, tags) for form, tags in spelt if form != entry.lemma and form.strip("-–— ")]
        entry.variants = tuple(dict.fromkeys(form for form, tags in spelt if "alternative" in tags))
        entry.forms = tuple(dict.fromkeys(form for form, tags in spelt if "alternative" not in tags))
    return entry


def _share_out(article: Article, listed: Raw, name: str, field: str, notes: Counter[str]) -> None:
    """Give the words of an entry's list, such as its synonyms, to the senses that they name."""
    try:
        words = [Word(word) if isinstance(word, str) else word for word in _decode_words(listed) or ()]
    except DecodeError:
        notes[f"broken lists of {name} left out"] += 1
        return
    senses = article.entry.senses
    named = cache(lambda gloss, index: _named_senses(article, gloss, index))
    shares: dict[int, list[str]] = {}
    for word in words:
        if text := tidy(word.word or ""):
            if not (positions := named(word.sense or "", word.sense_index)):
                notes[f"{name} that name no sense left out"] += 1
            for position in positions:
                shares.setdefault(position, []).append(text)
    for position, texts in shares.items():
        sense, own = senses[position], getattr(senses[position], field)
        fresh = [text for text in dict.fromkeys(texts) if text not in own and text != sense.lemma]
        setattr(sense, field, (*own, *fresh[: _MOST_RELATED if field == "related" else None]))
        if field == "synonyms":
            sense.mends = with_mends(sense.mends, 2, "read", field)


def _named_senses(article: Article, gloss: str, index: int | str | None) -> Sequence[int]:
    """By their numbers, or by a gloss that one of them starts with. A lone sense needs neither."""
    senses, habits = article.entry.senses, habits_of(article.entry.language)
    labelled = any(meaning.sense_index for meaning in article.record.senses or ())
    box = read_heading(tidy(gloss), index, senses, habits, labelled=labelled)
    if box.readings or box.elsewhere or box.number:
        return box.readings[0] if box.readings else ()
    if len(senses) == 1:
        return (0,)
    alike = [n for n, sense in enumerate(senses) if _starts_with(sense, box.indicator)]
    return alike if len(alike) == 1 else ()


def _starts_with(sense: Sense, gloss: str) -> bool:
    return bool(gloss) and sense.definition.casefold().startswith(gloss.casefold().rstrip("."))
