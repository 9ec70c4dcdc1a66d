"""Which of a sense's labels are said of one word: of a translation, or of the headword's gender."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from lexlink.lexicon import Entry, Label, Level, Sense, Translation
from lexlink.text.genders import gender_named, with_gender

# Where nothing says that they are genders, these are more often "noun", "countable" and "frequent".
_DOUBTFUL = frozenset({"n", "c", "comm", "common"})


def _gender_of(label: Label) -> str:
    return gender_named(label.text) if label.kind == "grammar" else ""


def _is_doubtful(label: Label) -> bool:
    return label.text.strip(" .").lower() in _DOUBTFUL


@lru_cache(8192)
def gender_and_labels(labels: tuple[Label, ...], stated: str = "") -> tuple[str, tuple[Label, ...]]:
    """A translation's gender and its other labels. Words that are labelled alike share one tuple."""
    gender, others = stated, []
    for label in dict.fromkeys(labels):
        if (named := _gender_of(label)) and (named in stated or not _is_doubtful(label)):
            gender = with_gender(gender, named)
        elif label.level == "translation":
            others.append(label)
    return gender, tuple(others)


def distinct_words(words: Iterable[Translation]) -> tuple[Translation, ...]:
    """Each spelling once, with all the genders that it is given."""
    distinct: dict[tuple[str, str], Translation] = {}
    for word in words:
        first = distinct.setdefault(key := (word.text, word.language), word)
        if word.gender != first.gender:
            distinct[key] = replace(first, gender=with_gender(first.gender, word.gender))
    return tuple(distinct.values())


def by_gender(entry: Entry, genders: Sequence[str]) -> list[Entry]:
    """An entry as one for each run of senses of one gender. The senses stay in their order."""
    if genders and genders[0] and set(genders) <= {genders[0], ""}:  # print gives it once, at the start
        return [replace(entry, gender=genders[0])]
    runs = groupby(zip(genders, entry.senses, strict=True), itemgetter(0))
    entries = [replace(entry, gender=gender, senses=[sense for _, sense in run]) for gender, run in runs]
    for later in entries[1:]:
        later.id = ""
    return entries or [entry]


def with_genders(entries: list[Entry], senses: Iterable[Sense]) -> list[Entry]:
    """The entries, with the genders that only their senses' labels give."""
    labels = set(chain.from_iterable(map(attrgetter("labels"), senses)))
    named = {label: gender for label in labels if label.level == "sense" and (gender := _gender_of(label))}
    if all(map(_is_doubtful, named)):
        return entries
    # Beside "m" and "f", an "n" is the neuter.
    named = {label: gender for label, gender in named.items() if gender != "common"}
    return list(chain.from_iterable(_gendered(entry, named) for entry in entries))


def _gendered(entry: Entry, named: dict[Label, str]) -> list[Entry]:
    if entry.gender or entry.pos not in ("noun", "proper noun", ""):
        return [entry]
    genders = [gender_named(" ".join(named.get(label, "") for label in s.labels)) for s in entry.senses]
    return by_gender(entry, genders) if any(genders) else [entry]


def _gender_labels(sense: Sense, gender: str, level: Level) -> list[Label]:
    """The labels in which the source spells a gender. Written so, the sense keeps its digest."""
    named = {_gender_of(label): label for label in reversed(sense.labels) if label.level == level}
    names = [gender] if gender in named else gender.split("/")
    return [named[name] for name in names] if gender and named.keys() >= set(names) else []


def entry_gender_labels(entry: Entry) -> list[Label]:
    """The labels that spell an entry's gender in each of its senses, and so can stand once in its head."""
    if not entry.gender or not entry.senses:
        return []
    labels = _gender_labels(entry.senses[0], entry.gender, "sense")
    return labels if all(label in sense.labels for sense in entry.senses for label in labels) else []


def gender_labels(sense: Sense, word: Translation) -> list[Label]:
    """Those of a sense's labels that spell a translation's gender."""
    return _gender_labels(sense, word.gender, "translation") if word.gender else []


def gender_spellings(sense: Sense, word: Translation) -> list[str]:
    return [label.text for label in gender_labels(sense, word)] or [word.gender] * bool(word.gender)


def loose_labels(sense: Sense) -> Sequence[Label]:
    """A sense's labels, without those that one of its translations has as its own."""
    if not sense.labels:
        return ()
    owned = set(_owned(sense))
    return [label for label in sense.labels if label.level != "translation" or label not in owned]


def _owned(sense: Sense) -> Iterator[Label]:
    for word in sense.translations:
        yield from word.labels
        yield from gender_labels(sense, word)
