"""What is checked of every dictionary that is read, whatever its format."""

import re

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.reader import replaced
from lexlink.lexicon import Dictionary, Entry, Sense

_WORD_CHARACTER = re.compile(r"[^\W_]")
# In any format, parts of these names do not tell of a meaning.
_ASIDE = re.compile(r"pronun|phonet|\bipa\b|etym|audio|sound|image|picture|\bur[il]|date|modified", re.I)
_MUCH = 1 / 3  # of the entries' text
_SAMPLE = 2_000  # entries
_NAMED = 5


def check_entry(path: FilePath, entry: Entry) -> None:
    """Refuse an entry that is past a limit, and empty its texts that have no letter or digit."""
    most = limits.TEXT
    if len(entry.senses) > limits.SENSES:
        raise _refusal(path, entry, f"it has {len(entry.senses):,} senses", limits.SENSES)
    if len(entry.lemma) > most:
        _check_texts(path, entry, [entry.lemma])
    # This runs for every sense, so a text that starts with a letter is looked at no further.
    for sense in entry.senses:
        for text in (sense.definition, sense.indicator, *sense.examples, *sense.synonyms, *sense.collocates):
            if text and (len(text) > most or not text[0].isalnum()):
                _check_texts(path, entry, [text])
                if not _WORD_CHARACTER.search(text):
                    _empty_placeholders(sense)
        for word in sense.translations:
            if len(text := word.text) > most or not text[:1].isalnum():
                _check_texts(path, entry, [text])
                if not _WORD_CHARACTER.search(text):
                    _empty_placeholders(sense)
        for label in sense.labels:
            if len(label.text) > most:
                _check_texts(path, entry, [label.text])


def _check_texts(path: FilePath, entry: Entry, texts: list[str]) -> None:
    for text in texts:
        if len(text) > limits.TEXT:
            raise _refusal(path, entry, f"a text has {len(text):,} characters", limits.TEXT)


def _refusal(path: FilePath, entry: Entry, cause: str, limit: int) -> InputError:
    return InputError(path, f"{cause}, and the limit is {limit:,}", f"entry {entry.lemma[:50]}")


def _empty_placeholders(sense: Sense) -> None:
    """FieldWorks writes *** for a missing gloss, and people write ? or a dash."""
    for field in ("definition", "indicator"):
        if (text := getattr(sense, field)) and not _WORD_CHARACTER.search(text):
            setattr(sense, field, "")
            sense.mends += replaced(2, field, text)
    for field in ("translations", "examples", "synonyms", "collocates"):
        items = getattr(sense, field)
        kept = tuple(item for item in items if _WORD_CHARACTER.search(str(item)))
        if len(kept) < len(items):
            setattr(sense, field, kept)
            sense.mends += replaced(2, field, *map(str, items))


def doubts(dictionary: Dictionary) -> list[str]:
    """Signs that a file was not understood: most senses have no text, or much text reached no field."""
    step = len(dictionary.entries) // _SAMPLE + 1
    entries = dictionary.entries[::step]
    senses = [sense for entry in entries for sense in entry.senses]
    signs = []
    if 2 * sum(sense.has_text for sense in senses) < len(senses):
        every = [sense.has_text for sense in dictionary.senses]
        signs.append(f"{every.count(False):,} of {len(every):,} senses have no text, and give no evidence")
    elif 2 * sum(bool(entry.senses) for entry in entries) < len(entries):
        empty = sum(not entry.senses for entry in dictionary.entries)
        signs.append(f"{empty:,} of {len(dictionary.entries):,} entries have no sense")
    if unread := sum(unread_parts(dictionary).values()):
        read = step * (sum(map(_characters, senses)) + sum(len(entry.lemma) for entry in entries))
        if (share := unread / (unread + read)) >= _MUCH:
            signs.append(f"about {share:.0%} of the entries' text reached no field")
    return [f"{dictionary.name}: {', and '.join(signs)}{blame(dictionary)}"] if signs else []


def unread_parts(dictionary: Dictionary) -> dict[str, int]:
    """The characters in each kind of part that may tell of a meaning and was not read, the most first."""
    return {name: size for name, size in dictionary.unread.most_common() if size and not _ASIDE.search(name)}


def blame(dictionary: Dictionary) -> str:
    """The end of a message: the elements, markers or columns that hold most of the unread text."""
    names = [name[:60] for name in unread_parts(dictionary)][:_NAMED]
    return f"; not read: {', '.join(names)} (see `lexlink inspect` and --mapping)" if names else ""


def _characters(sense: Sense) -> int:
    texts = (sense.definition, sense.indicator, *sense.examples, *sense.synonyms, *sense.collocates)
    texts += (*sense.hypernyms, *sense.related, *(item.text for item in sense.translations + sense.labels))
    return sum(map(len, texts))
