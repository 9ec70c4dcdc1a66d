"""What is checked of every dictionary that is read, whatever its format."""

import re

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.drafts import replaced
from lexlink.lexicon import Dictionary, Entry, Sense

_WORD_CHARACTER = re.compile(r"[^\W_]")
# In any format, parts of these names do not tell of a meaning.
_ASIDE = re.compile(r"pronun|phonet|\bipa\b|etym|audio|sound|image|picture|\bur[il]|date|modified", re.I)
_MUCH = 1 / 3  # of the entries' text
_SAMPLE = 500  # entries
_NAMED = 5


def check_entry(path: FilePath, entry: Entry) -> None:
    """Refuse an entry that is past a limit, and empty its texts that have no letter or digit."""
    most = limits.TEXT
    if len(entry.senses) > limits.SENSES:
        raise _refusal(path, entry, f"it has {len(entry.senses):,} senses", limits.SENSES)
    for sense in entry.senses:
        if not _is_ordinary(sense, most):
            for text in (*_texts(sense), *(label.text for label in sense.labels)):
                _check_length(path, entry, text)
            _empty_placeholders(sense)
    if len(entry.lemma) > most:
        _check_length(path, entry, entry.lemma)


def _is_ordinary(sense: Sense, most: int) -> bool:
    """Whether all its texts are short and have words. This runs for every sense, and so is spelt out."""
    search = _WORD_CHARACTER.search
    if (text := sense.definition) and (len(text) > most or not (text[0].isalnum() or search(text))):
        return False
    if (text := sense.indicator) and (len(text) > most or not (text[0].isalnum() or search(text))):
        return False
    for word in sense.translations:
        if len(text := word.text) > most or not (text[:1].isalnum() or search(text)):
            return False
    if sense.examples or sense.synonyms or sense.collocates:
        for text in sense.examples + sense.synonyms + sense.collocates:
            if len(text) > most or not (text[:1].isalnum() or search(text)):
                return False
    for label in sense.labels:  # noqa: SIM110 (a loop is quicker)
        if len(label.text) > most:
            return False
    return True


def _check_length(path: FilePath, entry: Entry, text: str) -> None:
    if len(text) > limits.TEXT:
        raise _refusal(path, entry, f"a text has {len(text):,} characters", limits.TEXT)


def _texts(sense: Sense) -> tuple[str, ...]:
    lists = sense.examples + sense.synonyms + sense.collocates
    return (sense.definition, sense.indicator, *lists, *(word.text for word in sense.translations))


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
    texts = (*_texts(sense), *sense.hypernyms, *sense.related, *(label.text for label in sense.labels))
    return sum(map(len, texts))
